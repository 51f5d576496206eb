import itertools
import json

import pytest

import eccwsn
from eccwsn import advice, native, results
from eccwsn.advice.pruning import undominated
from eccwsn.advice.verdict import why_it_wins

PROTOCOLS = ("ecdh", "hmqv", "signcryption")
SMALL_SPACE = (*PROTOCOLS, "secp192r1", "comb")
PAIR = {"runs": 1, "topology": {"layout": "star", "nodes": 2}}
ONLY_ECDH = ("--only=ecdh", "--only=secp192r1", "--only=comb")


def every_scheme():
    """The small space, spelt out without the advisor's help."""
    windows = [["comb", f"w={bits}"] for bits in range(2, 9)]
    for protocol, window, points in itertools.product(PROTOCOLS, windows, ([], ["uncompressed"])):
        yield ":".join([protocol, "secp192r1", *window, *points])
    for protocol, points in itertools.product(("ecdh", "hmqv"), ([], ["uncompressed"])):
        yield ":".join([protocol, "secp192r1", "static", *points])
    for window, points in itertools.product(windows, ([], ["uncompressed"])):
        yield ":".join(["hmqv:secp192r1:static", *window, *points])


def test_the_winner_is_that_of_simulating_every_scheme():
    cases = [
        # Computing is dear and flash is plentiful.
        ({"traffic.rekey": "10 min"}, True),
        # Little flash is free.
        ({"device.os.flash": "106 kB"}, True),
        # Rekeys come far more often than reports.
        ({"traffic.period": "6 hours", "traffic.rekey": "1 min"}, False),
    ]
    winners = []
    for settings, forward_secrecy in cases:
        advised = eccwsn.advise(PAIR, only=SMALL_SPACE, forward_secrecy=forward_secrecy, settings=settings)
        simulated = eccwsn.compare(PAIR, list(every_scheme()), settings=settings).dropna(
            subset="lifetime_days"
        )
        if forward_secrecy:
            simulated = simulated[simulated["forward_secrecy"] == "yes"]
        best = simulated.loc[simulated["lifetime_days"].idxmax()]

        assert advised["resolved_scheme"][0].partition(" ")[2] == best["resolved_scheme"].partition(" ")[2]
        assert advised["lifetime_days"][0] == best["lifetime_days"]
        assert len(advised) < len(simulated) / 3
        winners.append(advised.attrs["winner"])
    assert len(set(winners)) == 3, winners


def test_screening_on_one_run_keeps_the_winner_and_its_figures(monkeypatch):
    scenario = {**PAIR, "runs": 3}
    only = [*SMALL_SPACE, "ecies", "elgamal", "curve25519"]
    monkeypatch.setattr(advice, "_MOST_UNSCREENED", 1000)
    whole = eccwsn.advise(scenario, only=only)
    monkeypatch.setattr(advice, "_MOST_UNSCREENED", 1)
    screened = eccwsn.advise(scenario, only=only)

    assert len(screened) < len(whole)
    assert screened.attrs["winner"] == whole.attrs["winner"]
    assert screened["lifetime_days"][0] == whole["lifetime_days"][0]


def test_screening_skips_only_schemes_that_would_be_no_finalists(monkeypatch, simulations):
    scenario, only = {**PAIR, "runs": 2}, ["ecdh", "hmqv", "secp160r1", "secp192r1", "curve25519", "comb"]
    monkeypatch.setattr(advice, "_MOST_UNSCREENED", 1)
    tables, tried = [], []
    for at_once in (1000, 2):
        monkeypatch.setattr(advice, "_SCREENED_AT_ONCE", at_once)
        tables.append(eccwsn.advise(scenario, only=only)[["scheme", "lifetime_days", "on_front"]])
        tried.append({request["scheme"] for request in simulations})
        simulations.clear()

    assert tried[1] < tried[0]
    assert tables[1].equals(tables[0])


def test_a_finalist_does_not_repeat_its_screening_run(monkeypatch, simulations):
    monkeypatch.setattr(advice, "_MOST_UNSCREENED", 1)
    eccwsn.advise({**PAIR, "runs": 2}, only=SMALL_SPACE)
    distinct = {json.dumps(request, sort_keys=True) for request in simulations}
    assert len(distinct) == len(simulations) > 2


def test_the_table_is_the_largest_that_fits():
    only = ["ecies", "secp192r1", "m-ary"]
    table = eccwsn.advise(PAIR, only=only, settings={"nodes.device": "atmega2560"})
    [batch] = {int(word[2:]) for word in table.attrs["winner"].split(":") if word.startswith("q=")}
    assert table["flash_bytes"][0] <= (256 - 16) * 1024
    with pytest.raises(eccwsn.InputError, match="flash"):
        eccwsn.cost(f"ecies:secp192r1:m-ary:q={2 * batch}", "atmega2560")


def test_json_gives_the_contenders_best_first(command):
    summaries = command(
        "advise", "small.toml", "--authenticated", "--constant-time", *ONLY_ECDH, "--json"
    ).json
    lives = [summary["lifetime_days"] for summary in summaries]
    assert lives == sorted(lives, reverse=True)
    assert all(summary["authenticates_sender"] and summary["constant_time"] for summary in summaries)
    assert summaries[0]["on_front"]
    assert summaries[0]["verdict"].startswith(f"{summaries[0]['scheme']} wins with")


def test_the_front_is_a_table_a_plot_and_a_reason(command, workspace):
    outcome = command("advise", "small.toml", "--forward-secrecy", *ONLY_ECDH)
    assert outcome.status == 0
    assert "96 bits AFC" in outcome.out
    assert "because its busiest node spends less on cryptography" in outcome.out.splitlines()[-1]
    assert (workspace / "results/front.png").stat().st_size > 0


@pytest.mark.parametrize(
    ("need", "binds", "does_not"),
    [
        ("--lifetime=90 years", "a life of 32,872 days (the nearest, ecdh:secp192r1:static, lasts", "delay"),
        ("--latency=1 ms", "a delay within 1.00 ms", "life"),
        ("--security=128", "128 bits of security (the nearest, ecdh:secp192r1", "authentication"),
    ],
)
def test_the_need_that_binds_is_named(command, need, binds, does_not):
    easy = ("--authenticated", "--lifetime=1 day", "--latency=1 min")
    outcome = command("advise", "small.toml", *easy, need, *ONLY_ECDH, "--json")
    assert outcome.status == 1
    assert binds in outcome.err
    assert does_not not in outcome.err


@pytest.mark.parametrize(
    ("lives", "ending"),
    [
        ([1100, 1100], "10% longer than b, mainly because its busiest node spends less on cryptography"),
        ([1300, 900], "10% longer than b, which is within chance"),
        ([1000.01, 1000.01], "but b is within 0.1%, so either will do"),
    ],
)
def test_only_a_lead_that_matters_gets_a_reason(lives, ending):
    def result(scheme, lives, crypto_uw):
        power = dict.fromkeys(results.POWER_PARTS, 1) | {"power_crypto_uw": crypto_uw}
        return {
            "summary": {"scheme": scheme, "lifetime_days": sum(lives) / 2} | power,
            "runs": [{"run": run, "lifetime_days": days} for run, days in enumerate(lives)],
        }

    assert ending in why_it_wins([result("a", lives, 1), result("b", [1000, 1000], 2)])


def test_a_scheme_that_drops_readings_cannot_win():
    settings = {"traffic.period": "200 ms", "nodes.device": "telosb"}
    table = eccwsn.advise(PAIR, only=["ecies", "secp192r1", "comb"], settings=settings)
    assert table.attrs["winner"] is None
    assert "a delivery of 90.0%" in table.attrs["verdict"]


def test_a_device_known_from_published_times_gets_no_multiplier():
    table = eccwsn.advise(PAIR, forward_secrecy=True, settings={"nodes.device": "nrf52840"})
    assert table.attrs["winner"] == "ecdh:curve25519"
    multipliers = {each["name"] for each in native.models("list")["multipliers"]}
    assert not multipliers & {word for scheme in table["scheme"] for word in scheme.split(":")}


def test_forward_secrecy_binds_on_what_a_captured_table_leaves():
    only, weak = ["ecdh", "secp192r1", "bpv", "comb"], "ecdh:secp192r1:bpv"
    table = eccwsn.advise(PAIR, forward_secrecy=True, only=only, schemes=[weak])
    assert "bpv" not in table.attrs["winner"]
    named = table.set_index("scheme").loc[weak]
    assert (named["security_after_capture_bits"], named["unmet_needs"]) == (49, ["forward-secrecy"])
    assert "96 bits AFC (NIST 80, 49 after capture)" in eccwsn.tables.markdown(table)


def test_a_scheme_of_ones_own_choice_is_simulated_and_judged():
    table = eccwsn.advise(PAIR, authenticated=True, only=["psk"], schemes=["ecies:secp192r1"])
    assert list(table["scheme"]) == ["psk", "ecies:secp192r1"]
    assert list(table["unmet_needs"]) == [[], ["authenticated"]]


def test_a_scheme_that_was_asked_for_is_printed_also_if_it_loses_or_does_not_fit(command):
    too_big = "ecies:secp256r1:bpv:n=4096"  # 4,096 points of 64 bytes, in 128 kB of flash.
    asked = ("--scheme=ECIES:secp192r1", f"--scheme={too_big}")
    text = command("advise", "small.toml", "--authenticated", "--only=psk", *asked).out
    [row] = [line for line in text.splitlines() if line.startswith("ecies:secp192r1 ")]
    assert row.split()[-1] == "authenticated"
    assert "not on the front: ecies:secp192r1, " in text and "Not simulated: " in text


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ("--lifetime=2", "lifetime: 2 has no unit"),
        ("--latency=-1 s", "out of range"),
        ("--delivery=99", "not a share"),
        ("--security=-1", "not a number of bits"),
        ("--only=ecdj", 'Did you mean "ecdh"?'),
        ("--credentials=certs", 'Did you mean "cert"?'),
        ("--scheme=pks", 'no protocol "pks"'),
    ],
)
def test_a_mistake_is_refused_before_any_simulation(command, simulations, mistake, message):
    outcome = command("advise", "small.toml", mistake)
    assert (outcome.status, simulations) == (2, [])
    assert message in outcome.err


def test_only_what_is_matched_in_every_cost_drops_out():
    costs = {"a": (1, 5), "b": (2, 2), "same as b": (2, 2), "worse than b": (2, 3), "c": (5, 1)}
    assert undominated(list(costs), costs.get) == ["a", "b", "c"]
