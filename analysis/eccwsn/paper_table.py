"""A paper's comparison table, as a row for each scheme, phase and party. See docs/how-to/table.md."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from eccwsn import costs, notation
from eccwsn.documents import Row
from eccwsn.errors import InputError
from eccwsn.native import Record
from eccwsn.protocol import SchemeLike
from eccwsn.records import grouped

_PHASES = {
    "once": "first contact",
    "each-renewal": "first contact",
    "each-rekey": "rekey",
    "each-report": "report",
}
_SECURITY = (
    "security_bits",
    "curve_security_bits",
    "nist_security_bits",
    "security_after_capture_bits",
    "encrypts",
    "authenticates_sender",
    "forward_secrecy",
    "constant_time",
    "detects_tampering",
    "rejects_replays",
    "post_quantum",
    "standard",
    "modelled",
)
_NEVER_CLAIMED = ("detects_tampering", "rejects_replays")  # A modelled protocol's file has no key for them.


def _total(steps: Sequence[Record], key: str) -> float | None:
    values = [step[key] for step in steps]
    return None if None in values else float(sum(values))


def _terms(steps: Sequence[Record]) -> list[Record]:
    """Each operation once, with how often it runs and its mean cost."""
    merged = []
    named = (
        term | {"operation": notation.name(term["operation"])} for step in steps for term in step["terms"]
    )
    for same in grouped(named, ["operation"]):
        operation, times = same[0]["operation"], sum(term["times"] for term in same)
        totals = {key: _total(same, key) for key in ("time_s", "energy_j")}
        merged.append(
            {"symbol": notation.symbol(operation), "operation": operation, "times": times}
            | {f"unit_{key}": None if total is None else total / times for key, total in totals.items()}
            | {"source": same[0]["source"]}
        )
    return sorted(merged, key=lambda term: notation.rank(term["operation"]))


def _rows_of(document: Row) -> Iterator[Record]:
    steps = [
        step | {"phase": "set-up" if step["name"] == "set-up" else _PHASES[step["recurs"]]}
        for step in document["steps"]
    ]
    steps.sort(key=lambda step: ["set-up", *_PHASES.values()].index(step["phase"]))
    for phase in grouped(steps, ["phase"]):
        for party in document["parties"]:
            own = [step for step in phase if step["party"] == party["name"]]
            terms, messages = _terms(own), [message for step in own for message in step["messages"]]
            yield {
                "scheme": document["scheme"],
                "phase": phase[0]["phase"],
                "party": party["name"],
                "device": party["device"],
                "curve": document["curve"],
                "notation": notation.as_text(terms),
                "time_s": _total(own, "time_s"),
                "energy_j": _total(own, "energy_j"),
                "messages": len(messages),
                "bits_sent": 8 * sum(message["bytes"] for message in messages),
                "stored_bits": party["stored_bits"],
                "table_bits": party["table_bits"],
                "payload_bytes": document["payload_bytes"],
                **{key: document[key] for key in _SECURITY},
                **dict.fromkeys(_NEVER_CLAIMED if document["modelled"] else ()),
                "terms": terms,
                "warnings": document["notes"],
            }


def rows(
    schemes: Sequence[SchemeLike],
    device: str,
    sink_device: str | None = None,
    settings: Mapping[str, Any] | None = None,
) -> list[Record]:
    if not schemes:
        raise InputError("table: name one scheme or more, such as psk ecdh ecies:curve25519.")
    documents: list[Row] = []
    for scheme in schemes:
        document = costs.cost(scheme, device, settings, sink_device=sink_device)
        if document["scheme"].startswith("multiply:"):
            raise InputError(f"{scheme} has no parties or messages to tabulate. Try `eccwsn cost {scheme}`.")
        if document in documents:
            continue
        if any(each["scheme"] == document["scheme"] for each in documents):
            raise InputError(f'table: two different schemes are named "{document["scheme"]}". Rename one.')
        documents.append(document)
    return [row for document in documents for row in _rows_of(document)]
