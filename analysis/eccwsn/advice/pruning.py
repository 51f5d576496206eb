"""Which schemes are worth simulating, and which results form the front. docs/how-to/advise.md says why."""

import math
import operator
from collections.abc import Callable, Sequence
from typing import TypeVar, cast

from eccwsn.documents import Row, Summary
from eccwsn.endurance import frailty
from eccwsn.native import Record
from eccwsn.quantities import seconds
from eccwsn.scenario.schema import Traffic
from eccwsn.scenario.values import NEVER

_Item = TypeVar("_Item")
_FORWARD_SECRECY = ("no", "weak", "yes")


def undominated(items: Sequence[_Item], costs: Callable[[_Item], Sequence[float]]) -> list[_Item]:
    """Those that no other matches or beats in every cost. Of equals, the first stays."""
    kept: list[tuple[Sequence[float], _Item]] = []
    # In this order, nothing comes before what beats it.
    for own, item in sorted(((costs(item), item) for item in items), key=operator.itemgetter(0)):
        if not any(all(map(operator.le, other, own)) for other, _ in kept):
            kept.append((own, item))
    return [item for _, item in kept]


def _weakness(scheme: Row) -> tuple[float, ...]:
    return (
        -scheme["security_bits"],
        -scheme["authenticates_sender"],
        -_FORWARD_SECRECY.index(scheme["forward_secrecy"]),
        -scheme["security_after_capture_bits"],
        -scheme["constant_time"],
        -scheme["encrypts"],
        -scheme["post_quantum"],
        -bool(scheme["standard"]),
    )


def _rates_hz(traffic: Traffic) -> dict[str, float]:
    intervals = {"each-report": traffic.period, "each-rekey": traffic.rekey, "each-renewal": traffic.renew}
    return {recurs: 1 / seconds(text) for recurs, text in intervals.items() if text != NEVER}


def _mean_current_a(steps: Sequence[Record], party: int, rates: dict[str, float]) -> float:
    return float(sum(step["charge_c"][party] * rates.get(step["recurs"], 0) for step in steps))


def _burden(scheme: Record, traffic: Traffic) -> tuple[float, ...]:
    """All that a scheme asks of the network and of each kind of node."""
    rates = _rates_hz(traffic)
    steps = scheme["steps"]
    reports = [step for step in steps if step["recurs"] == "each-report"]
    handshakes = [step for step in steps if step not in reports]
    one_off = [step for step in steps if step["recurs"] not in rates]

    burden = [sum(step["bytes_sent"] for step in reports), sum(step["bytes_sent"] for step in one_off)]
    for measure in (float, bool):  # Bytes, and messages.
        burden.append(sum(measure(step["bytes_sent"]) * rates.get(step["recurs"], 0) for step in handshakes))
    for party in range(len(steps[0]["time_s"])):
        burden += [
            _mean_current_a(steps, party, rates),
            sum(step["charge_c"][party] for step in one_off),
            sum(step["time_s"][party] for step in reports),
            max(step["time_s"][party] for step in steps),
        ]
    return tuple(burden)


def contenders(candidates: Sequence[Record], traffic: Traffic) -> list[Record]:
    """A scheme drops out only for one that is as secure, and asks no more of any node or of the air."""
    plainest_first = sorted(candidates, key=lambda scheme: (len(scheme["scheme"]), scheme["scheme"]))
    return undominated(plainest_first, lambda scheme: _weakness(scheme) + _burden(scheme, traffic))


def cheapest_first(schemes: Sequence[Record], traffic: Traffic) -> list[Record]:
    """By the common sensor's mean charge."""
    return sorted(schemes, key=lambda scheme: _mean_current_a(scheme["steps"], 0, _rates_hz(traffic)))


def best_cases(
    schemes: Sequence[Record], simulated: Sequence[tuple[Record, Summary]], traffic: Traffic
) -> dict[str, Summary]:
    """The most that each scheme can reach, where a simulated one asks no more: its results, with the scheme's
    own name and security."""
    bounds = [(_burden(priced, traffic), summary) for priced, summary in simulated if not summary["error"]]
    cases = {}
    for scheme in schemes:
        own = _burden(scheme, traffic)
        if lighter := [summary for burden, summary in bounds if all(map(operator.le, burden, own))]:
            cases[scheme["scheme"]] = cast(Summary, {**max(lighter, key=frailty), **scheme})
    return cases


def _frailty(summary: Summary) -> tuple[float, float]:
    """An endless life beats any other, whatever harvester it needs."""
    life, need = frailty(summary)
    return life, need if summary.get("never_dies") else math.inf


def front(summaries: Sequence[Summary]) -> list[Summary]:
    """Those that no other matches in life, delay and security at once. Delays count to two digits."""
    return undominated(
        summaries,
        lambda each: (*_frailty(each), float(f"{each['latency_p95_s']:.2g}"), *_weakness(each)),
    )
