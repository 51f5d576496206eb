"""The runner's contract, as docs/reference/runner.md gives it. Usage: test_runner.py RUNNER"""

import json
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

MANUAL = Path(__file__).resolve().parents[4] / "docs/reference/results.md"


def request(sensors=3, spacing_m=10, **changes):
    nodes = [{"id": "sink", "device": "gateway"}]
    nodes += [
        {"id": i, "x_m": spacing_m * i, "device": "micaz", "battery": "2xaa"} for i in range(1, sensors + 1)
    ]
    return {"scheme": "ecdh:secp192r1", "nodes": nodes, "sink": 0} | changes


def run(document):
    text = document if isinstance(document, str) else json.dumps(document)
    return subprocess.run([RUNNER], input=text, capture_output=True, text=True, check=False)


def result(document):
    finished = run(document)
    if finished.returncode != 0:
        raise AssertionError(finished.stderr)
    return json.loads(finished.stdout)


def count_frames(capture, display_filter):
    command = ["tshark", "-n", "-r", capture, "-o", "6lowpan.context0:fd00::/64"]
    command += ["-o", "udp.check_checksum:TRUE", "-Y", display_filter]
    return len(subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines())


class RunnerTest(unittest.TestCase):
    def test_a_seed_gives_the_same_bytes_and_another_seed_or_run_does_not(self):
        lossy = request(network={"mac": "tsch", "loss": 0.2, "shadowing_db": 4})
        first = run(lossy).stdout
        self.assertIn("lifetime_days", first)
        self.assertEqual(first, run(lossy).stdout)
        self.assertNotEqual(first, run(lossy | {"seed": 2}).stdout)
        self.assertNotEqual(first, run(lossy | {"run": 1}).stdout)

    def test_schemes_meet_the_same_shadowing(self):
        shadowed = request(12, 15, network={"mac": "always-on", "shadowing_db": 8})
        trees = [
            [node["parent"] for node in result(shadowed | change)["nodes"]]
            for change in ({"scheme": "none"}, {"scheme": "ecdh:secp192r1"}, {"run": 1})
        ]
        self.assertEqual(trees[0], trees[1])
        self.assertNotEqual(trees[0], trees[2])

    def test_batches_of_one_period_find_the_same_life(self):
        network = {"mac": "tsch", "loss": 0.1}
        usual, short = (
            result(request(4, 50, network=network | {"attributes": attributes}))["summary"]["lifetime_days"]
            for attributes in ({}, {"ns3::EccwsnSampler::MaxBatchFrames": "1"})
        )
        self.assertNotEqual(short, usual)
        self.assertAlmostEqual(short / usual, 1, delta=0.02)

    def test_a_capture_is_the_same_without_the_shortcuts(self):
        for mac in ("tsch", "always-on", "lpl"):
            with self.subTest(mac), tempfile.TemporaryDirectory() as folder:
                captures = [Path(folder, name) for name in ("true", "false")]
                for capture in captures:
                    attributes = {"ns3::EccwsnMac::Shortcuts": capture.name}
                    network = {"mac": mac, "loss": 0.1, "attributes": attributes}
                    lifetime = {"method": "full", "until": "duration", "duration_s": 600}
                    result(request(6, 55, pcap=str(capture), network=network, lifetime=lifetime))
                self.assertGreater(captures[0].stat().st_size, 10000)
                self.assertEqual(captures[0].read_bytes(), captures[1].read_bytes())

    def test_every_key_of_the_result_is_in_the_manual(self):
        document = result(request())
        words = set(re.findall(r"\w+", MANUAL.read_text()))
        for record in (document, document["summary"], document["nodes"][1], document["assumptions"][0]):
            self.assertEqual(set(record) - words, set())

    def test_figures_that_do_not_exist_are_null(self):
        document = result(request(2, 60, scheme="psk"))
        sink, near, far = document["nodes"]
        self.assertIsNone(document["summary"]["handshake_mean_s"])
        self.assertEqual((sink["lifetime_days"], sink["hops"], sink["battery"]), (None, 0, None))
        self.assertEqual((near["state"], near["parent"]), ("dead", "sink"))
        self.assertEqual((far["state"], far["hops"], far["lifetime_days"]), ("unreachable", None, None))

    def test_measured_links_replace_distance(self):
        pairs = [(0, 2), (2, 0), (1, 2), (2, 1)]
        links = [{"from": a, "to": b, "channel": 11, "pdr": 0.9, "rssi_dbm": -70} for a, b in pairs]
        nodes = result(request(2, network={"mac": "always-on", "links": links}))["nodes"]
        self.assertEqual([node["hops"] for node in nodes], [0, 2, 1])

    def test_progress_rises_to_one(self):
        for lifetime in ({}, {"method": "full", "until": "duration", "duration_s": 7200}):
            lines = run(request(progress=True, lifetime=lifetime)).stderr.splitlines()
            shares = [float(line.removeprefix("progress ")) for line in lines]
            self.assertEqual(shares, sorted(shares))
            self.assertGreater(len(shares), 2)
            self.assertEqual(shares[-1], 1)

    def test_a_mistake_gives_one_message_and_status_2(self):
        mistakes = {
            "not JSON": "{",
            "must be an object": "[]",
            'Did you mean "period_s"': request(traffic={"periods": 1}),
            "traffic.period_s": request(traffic={"period_s": 1e300}),
            "traffic.period": request(traffic={"period_s": 0}),
            "whole number": request(network={"tx_power_dbm": 0.5}),
            "network.loss": request(network={"loss": "none"}),
            "network.attributes": request(network={"attributes": {"ns3::Nothing::Here": "1"}}),
            "QueueFrames": request(network={"attributes": {"ns3::EccwsnCsmaMac::QueueFrames": "many"}}),
            "PollInterval": request(network={"attributes": {"ns3::EccwsnSleepyMac::PollInterval": "2 sec"}}),
            "sink": request(sink=9),
            "nodes": request(0),
            "secp192r1": request(scheme="ecdh:secp129r1"),
            "format": request(format=2),
            "events.node": request(events=[{"node": 7, "at_s": 1, "action": "fail"}]),
            "lifetime.duration_s": request(lifetime={"until": "duration"}),
            "capture": request(pcap="/no/such/folder/air.pcap"),
        }
        for text, mistake in mistakes.items():
            with self.subTest(text):
                finished = run(mistake)
                self.assertEqual((finished.returncode, finished.stdout), (2, ""), finished.stderr)
                self.assertEqual(len(finished.stderr.splitlines()), 1)
                self.assertIn(text, finished.stderr)

    def test_tshark_decodes_captures_down_to_udp(self):
        faults = "_ws.malformed || wpan.fcs_ok == 0 || udp.checksum.status == 0"
        for mac, spacing_m in (("sleepy", 10), ("always-on", 55), ("tsch", 55), ("point-to-point", 10)):
            with self.subTest(mac), tempfile.TemporaryDirectory() as folder:
                capture = f"{folder}/air.pcap"
                document = request(3, spacing_m, pcap=capture, network={"mac": mac})
                document["traffic"] = {"payload_bytes": 150, "rekey_s": 300}
                document["lifetime"] = {"method": "full", "until": "duration", "duration_s": 1800}
                summary = result(document)["summary"]
                self.assertEqual(count_frames(capture, faults), 0)
                reports = count_frames(capture, "udp.dstport == 0xf0b0 && udp.checksum.status == 1")
                self.assertGreaterEqual(reports, summary["reports_delivered"])
                self.assertGreater(summary["reports_delivered"], 80)


if __name__ == "__main__":
    RUNNER = sys.argv.pop(1)
    unittest.main()
