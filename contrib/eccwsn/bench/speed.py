"""The simulator's speed, beside its peers in the same run. docs/validation/speed.md gives the method."""

import argparse
import json
import math
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import tsch_sim

SPACING_M = 40
PAYLOAD_BYTES = 32
FLOW_LABEL_BYTES = 3  # Which stock ns-3 puts in every frame, and eccwsn does not.
PERIOD_S = 300
YEAR_S = 365.25 * 86400
# Simulated time for each size, enough for 5,000 frames or more.
DURATION_S = {100: 7200, 400: 600, 1000: 600}
MOST_NODES = 10000
FIRST_DEATH = {"method": "extrapolate", "until": "first-death"}


@dataclass
class Run:
    output: str
    cpu_s: float
    peak_mb: float


def measure(command: list[str], text: str) -> Run:
    """Runs a process by itself, to have its own CPU time and memory."""
    with tempfile.TemporaryFile("w+") as source, tempfile.TemporaryFile("w+") as output:
        source.write(text)
        source.seek(0)
        process = subprocess.Popen(command, stdin=source, stdout=output)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            sys.exit(f"{command[0]} ended with status {process.returncode}")
        output.seek(0)
        return Run(output.read(), usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def measure_best(command: list[str], text: str) -> Run:
    """Repeats a short run and takes the fastest: on shared cores, CPU time can vary twofold."""
    runs = [measure(command, text)]
    while len(runs) < 5 and sum(run.cpu_s for run in runs) < 10:
        runs.append(measure(command, text))
    return min(runs, key=lambda run: run.cpu_s)


def request(
    count: int,
    mac: str,
    scheme: str,
    lifetime: dict[str, Any],
    routing: str = "tree",
    spacing_m: float = SPACING_M,
) -> str:
    """A grid of MicaZs around a gateway."""
    columns = math.ceil(math.sqrt(count))
    sink = columns // 2 * columns + columns // 2
    nodes = [
        {"id": i, "x_m": spacing_m * (i % columns), "y_m": spacing_m * (i // columns)}
        | ({"device": "gateway"} if i == sink else {"device": "micaz", "battery": "2xaa"})
        for i in range(count)
    ]
    return json.dumps(
        {
            "scheme": scheme,
            "nodes": nodes,
            "sink": sink,
            "network": {"mac": mac, "routing": routing},
            "traffic": {"period_s": PERIOD_S, "payload_bytes": PAYLOAD_BYTES},
            "lifetime": lifetime,
        }
    )


def lorawan_request(count: int, lifetime: dict[str, Any]) -> str:
    """STM32WL55s 150 m apart around a gateway, with hourly reports and a weekly EDHOC."""
    grid = json.loads(request(count, "lorawan", "edhoc", lifetime, spacing_m=150))
    for node in grid["nodes"]:
        if "battery" in node:
            node |= {"device": "stm32wl55", "battery": "lisocl2-aa"}
    grid["network"] |= {"environment": "outdoor", "tx_power_dbm": 14}
    grid["traffic"] = {"period_s": 3600, "payload_bytes": 12, "rekey_s": 7 * 86400}
    return json.dumps(grid)


class Bench:
    def __init__(self, folder: Path, scheme: str) -> None:
        self.folder = folder
        self.runner = [str(folder / "eccwsn-runner")]
        self.scheme = scheme
        self.missed = False

    def simulate(
        self, count: int, mac: str, lifetime: dict[str, Any], routing: str = "tree"
    ) -> tuple[Run, dict[str, Any]]:
        run = measure_best(self.runner, request(count, mac, self.scheme, lifetime, routing))
        return run, json.loads(run.output)

    def full(self, count: int, mac: str) -> tuple[float, int, dict[str, Any]]:
        """CPU seconds, frames sent and the result, with every packet simulated."""
        lifetime = {"method": "full", "until": "duration", "duration_s": DURATION_S[count]}
        run, result = self.simulate(count, mac, lifetime)
        summary = result["summary"]
        frames = round(summary["frames_per_report"] * summary["reports_sent"])
        self.show(f"{mac}, {count} nodes", run, frames, summary["reports_delivered"])
        return run.cpu_s, frames, result

    def stock(self, ours: dict[str, Any]) -> tuple[float, int]:
        """CPU seconds and frames sent, on the same grid and routes, with reports of the same size."""
        nodes = ours["nodes"]
        tree = "".join(f"{n['x_m']} {n['y_m']} {-1 if n['parent'] is None else n['parent']}\n" for n in nodes)
        size = PAYLOAD_BYTES + round(ours["summary"]["overhead_bytes"]) - FLOW_LABEL_BYTES
        options = [f"--bytes={size}", f"--period={PERIOD_S}s", f"--duration={DURATION_S[len(nodes)]}s"]
        run = measure_best([str(self.folder / "eccwsn-stock-network"), *options], tree)
        frames, _, delivered = map(int, run.output.split())
        self.show(f"stock ns-3, {len(nodes)} nodes", run, frames, delivered)
        return run.cpu_s, frames

    @staticmethod
    def show(name: str, run: Run, frames: int, delivered: float) -> None:
        print(f"{name:24}{run.cpu_s:7.2f} s{frames:9} frames{delivered:8.0f} reports delivered", flush=True)

    def judge(self, name: str, value: float, least: float = 0, most: float = math.inf) -> None:
        met = least <= value <= most
        self.missed |= not met
        goal = f"at least {least}" if least else f"at most {most}"
        print(f"  {name}: {value:.2f} ({goal}){'' if met else '  MISSED'}", flush=True)


def beside_stock(bench: Bench) -> None:
    frame_s = {}
    for count, speed_up in {100: 5, 400: 20, 1000: None}.items():
        cpu_s, frames, result = bench.full(count, "always-on")
        frame_s["always-on", count] = cpu_s / frames
        if speed_up:
            stock_s, stock_frames = bench.stock(result)
            bench.judge("difference in frames, %", 100 * abs(frames / stock_frames - 1), most=5)
            bench.judge("times as fast as stock ns-3", stock_s / cpu_s, least=speed_up)
        tsch_s, frames, _ = bench.full(count, "tsch")
        frame_s["tsch", count] = tsch_s / frames
        bench.judge("times as fast as always-on", cpu_s / tsch_s, least=1)
    for mac in ("always-on", "tsch"):
        bench.judge(f"{mac}, a hop's time against 100 nodes", frame_s[mac, 1000] / frame_s[mac, 100], most=2)


def beside_tsch_sim(bench: Bench) -> None:
    if not (program := os.environ.get("TSCH_SIM")):
        print("TSCH-Sim: not compared. Set TSCH_SIM to the folder of a copy, and install Node.js.")
        return
    lifetime = {"method": "full", "until": "duration", "duration_s": DURATION_S[100]}
    text = request(100, "tsch", bench.scheme, lifetime, "rpl")
    ours = measure_best(bench.runner, text)
    summary = json.loads(ours.output)["summary"]
    with tempfile.TemporaryDirectory() as scratch:
        size = PAYLOAD_BYTES + round(summary["overhead_bytes"])
        theirs = measure_best(tsch_sim.command(Path(program), Path(scratch), json.loads(text), size), "")
        delivered = tsch_sim.reports_delivered(Path(scratch))
    print(f"rpl, 100 nodes: {ours.cpu_s:.2f} s, {summary['reports_delivered']:.0f} reports delivered")
    print(f"TSCH-Sim, 100 nodes: {theirs.cpu_s:.2f} s, {delivered} reports delivered")
    bench.judge("difference in reports, %", 100 * abs(delivered / summary["reports_delivered"] - 1), most=5)
    bench.judge("times as fast as TSCH-Sim", theirs.cpu_s / ours.cpu_s, least=5)


def lives(bench: Bench) -> None:
    for count, mac, routing, most_s in (
        (1000, "always-on", "tree", 120),
        (1000, "tsch", "tree", 60),
        (1000, "tsch", "rpl", 60),
        (MOST_NODES, "tsch", "tree", 60),
    ):
        run, result = bench.simulate(count, mac, FIRST_DEATH, routing)
        days = result["summary"]["lifetime_days"]
        print(f"{mac}, {routing}, {count} nodes: first death after {days:.1f} days")
        bench.judge("CPU seconds to find it", run.cpu_s, most=most_s)
        bench.judge("MB", run.peak_mb, most=1000)

    run = measure_best(bench.runner, lorawan_request(1001, {"until": "duration", "duration_s": 10 * YEAR_S}))
    delivery = json.loads(run.output)["summary"]["delivery_ratio"]
    print(f"lorawan, 1000 nodes: {delivery:.1%} of ten years' reports delivered")
    bench.judge("CPU seconds", run.cpu_s, most=60)


def one_period(bench: Bench, count: int, mac: str) -> tuple[Run, int]:
    """The run and its frames, with a report from each sensor. In the star, all hear each other."""
    period = {"method": "full", "until": "duration", "duration_s": PERIOD_S}
    if mac == "lorawan":
        text = lorawan_request(count, period | {"duration_s": 3600})
    else:
        text = request(count, mac, bench.scheme, period, spacing_m=0.4 if mac == "sleepy" else SPACING_M)
    run = measure_best(bench.runner, text)
    summary = json.loads(run.output)["summary"]
    frames = round(summary["frames_per_report"] * summary["reports_sent"])
    bench.show(f"{mac}, {count}", run, frames, summary["reports_delivered"])
    return run, frames


def at_the_limit(bench: Bench) -> None:
    for mac in ("sleepy", "tsch", "always-on", "lpl", "thread", "point-to-point", "lorawan"):
        small, small_frames = one_period(bench, MOST_NODES // 10, mac)
        large, large_frames = one_period(bench, MOST_NODES, mac)
        growth = (large.cpu_s / large_frames) / (small.cpu_s / small_frames)
        bench.judge("a frame's time against a tenth of the nodes", growth, most=2)
        bench.judge("MB", large.peak_mb, most=1000)


def main() -> int:
    parts = {"stock": beside_stock, "tsch-sim": beside_tsch_sim, "lives": lives, "limit": at_the_limit}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where eccwsn-runner and eccwsn-stock-network are")
    parser.add_argument("--scheme", default="ecies:curve25519")
    parser.add_argument("--only", choices=parts)
    options = parser.parse_args()
    bench = Bench(options.folder, options.scheme)
    for part in [options.only] if options.only else parts:
        parts[part](bench)
    return int(bench.missed)


if __name__ == "__main__":
    sys.exit(main())
