"""How long `eccwsn advise` takes for a laboratory of 54 nodes. Exits with 1 on a miss."""

import os
import sys
import tempfile
from functools import partial
from pathlib import Path

from studies import eccwsn, report, seconds

TARGET_S = 20
LABORATORY = """
topology = { layout = "random", nodes = 54, spacing = "5 m" }
network = { mac = "tsch", environment = "indoor" }
traffic.period = "31 s"
"""
QUESTIONS = {
    "with the usual needs": ("--security=128", "--authenticated", "--forward-secrecy", "--constant-time"),
    "with no needs, so on the whole catalog": (),
}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        Path("lab.toml").write_text(LABORATORY)
        met = [
            report(
                f"Advice for 54 nodes, {name}",
                seconds(partial(eccwsn, "advise", "lab.toml", *needs)),
                "s",
                TARGET_S,
            )
            for name, needs in QUESTIONS.items()
        ]
        sys.exit(not all(met))
