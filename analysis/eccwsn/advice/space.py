"""The schemes that the catalog allows, with the fastest multipliers and tables that fit the nodes."""

import itertools
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import NamedTuple

from eccwsn import native
from eccwsn.advice.needs import Needs
from eccwsn.advice.pruning import undominated
from eccwsn.errors import InputError, suggestion
from eccwsn.native import Record
from eccwsn.scenario.schema import Scenario
from eccwsn.scenario.values import NEVER

_KINDS = ("protocols", "curves", "kems", "multipliers")
_WINDOW_BITS = range(2, 9)
_M_ARY_BATCHES = (1, 2, 3, 5, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 1000)
# More pairs need fewer additions for the same security, so these are fastest first.
_BPV_PAIRS = (4096, 3072, 2048, 1536, 1024, 768, 512, 384, 256, 192, 160)
_DEFAULT = ""  # No option, which leaves the curve's default.


class _Method(NamedTuple):
    option: str
    constant_time: bool
    time_s: float
    flash_bytes: int
    ram_bytes: int


def _settings(multiplier: Record) -> list[str]:
    """A multiplier with each choice of its parameters, such as "m-ary:q=10:blind"."""
    choices = {
        "w": [_DEFAULT] + [f"w={bits}" for bits in _WINDOW_BITS if bits != multiplier["default_window_bits"]],
        "q": [f"q={batch}" for batch in _M_ARY_BATCHES],
        "n": [f"n={pairs}" for pairs in _BPV_PAIRS],
        "blind": ["blind", _DEFAULT],
    }
    axes = [choices.get(parameter, [_DEFAULT]) for parameter in multiplier["parameters"].split()]
    return [_joined(multiplier["name"], *options) for options in itertools.product(*axes)]


def _joined(*words: str) -> str:
    return ":".join(filter(None, words))


def _is_precomputation(multiplier: Record) -> bool:
    return "n" in multiplier["parameters"].split()


def _parties(scenario: Scenario) -> list[Record]:
    """Each kind of node in each role that it takes, the common sensor first."""
    sensors = [{"device": scenario.nodes.device, "overrides": scenario.device}]
    sensors += [{"device": name} for name in dict.fromkeys(group.device for group in scenario.groups) if name]
    roles = ("initiator", "responder") if scenario.traffic.peers == "neighbours" else ("initiator",)
    sink = {"device": scenario.nodes.sink_device, "role": "responder"}
    return [*(sensor | {"role": role} for role in roles for sensor in sensors), sink]


def narrowed_catalog(only: Sequence[str]) -> Record:
    """Of each kind that `only` names, just those. Any other stays whole, less what does not encrypt."""
    catalog, names = native.models("list"), {name.strip().casefold() for name in only}
    known = [entry["name"] for kind in _KINDS for entry in catalog[kind]]
    if unknown := sorted(names - set(known)):
        raise InputError(
            f'only: no protocol, curve or multiplier "{unknown[0]}". {suggestion(unknown[0], known)}'
        )
    whole = catalog | {"protocols": [each for each in catalog["protocols"] if each["encrypts"]]}
    return {kind: [each for each in catalog[kind] if each["name"] in names] or whole[kind] for kind in _KINDS}


def _forms(catalog: Record) -> Iterator[Record]:
    """Each protocol, or each of its variants that the curves and KEMs allow. A variant has a `stem`."""
    allowed = {"", *(each["name"] for each in catalog["curves"] + catalog["kems"])}
    for protocol in catalog["protocols"]:
        if not protocol["variants"]:
            yield protocol
        for variant in protocol["variants"]:
            # A cookie only adds a round trip to a handshake that nobody attacks.
            if {variant["curve"], variant["kem"]} <= allowed and not variant["example"].endswith(":cookie"):
                yield protocol | variant | {"stem": variant["example"]}


@dataclass(frozen=True)
class Space:
    scenario: Scenario
    catalog: Record
    credentials: str
    workers: int

    def candidates(self, needs: Needs) -> list[Record]:
        """Priced step by step. They fit every node, and have the security that is needed."""
        commands = self.scenario.traffic.downlink != NEVER  # They need a key that both sides hold.
        protocols = [
            protocol
            for protocol in _forms(self.catalog)
            if protocol["security_bits"]
            and not replace(needs, security_bits=0, constant_time=False).unmet_security(protocol)
            and (protocol["key_exchange"] or self.scenario.traffic.peers == "sink")
            and (protocol["key_exchange"] or not protocol["needs_curve"] or not commands)
        ]
        most_bits = max((protocol["security_bits"] for protocol in protocols), default=0)
        curves = [
            curve
            for curve in self.catalog["curves"]
            if min(curve["security_bits"], most_bits) >= needs.security_bits
        ]

        stems = [{"stem": each["example"]} for each in protocols if not each["needs_curve"]]
        symmetric = self._cheapest(_parties(self.scenario), stems) if self.credentials == "raw" else []
        symmetric = [scheme for scheme in symmetric if not needs.unmet_security(scheme)]
        symmetric_bits = max((scheme["security_bits"] for scheme in symmetric), default=0)

        def on_curve(curve: Record) -> list[Record]:
            # Up to its level, a curve adds nothing to an installed key but forward secrecy.
            for_secrecy = needs.forward_secrecy or min(curve["security_bits"], most_bits) <= symmetric_bits
            useful = [each for each in protocols if each["needs_curve"]]
            useful = [each for each in useful if "stem" not in each or each["curve"] == curve["name"]]
            useful = [each for each in useful if each["forward_secrecy"] != "no" or not for_secrecy]
            exchanges = [_DEFAULT] if for_secrecy else [_DEFAULT, "static"]
            families = list(self._families(useful, curve, exchanges, needs)) if useful else []
            return self._cheapest(_parties(self.scenario), families)

        with ThreadPoolExecutor(self.workers) as pool:
            found = list(pool.map(on_curve, sorted(curves, key=lambda curve: -curve["order_bits"])))
        by_name = {scheme["scheme"]: scheme for scheme in itertools.chain(symmetric, *found)}
        return [scheme for scheme in by_name.values() if not needs.unmet_security(scheme)]

    def _cheapest(self, parties: list[Record], families: list[Record]) -> list[Record]:
        payload_bytes = self.scenario.traffic.payload
        return list(
            native.models("cheapest", parties=parties, families=families, payload_bytes=payload_bytes)[
                "schemes"
            ]
        )

    def _ranked(self, arithmetic: str, step: str, options: Sequence[str]) -> list[_Method]:
        """Fastest first, by one multiplication on the common sensor. RAM is for the whole scheme to judge."""
        sensor = _parties(self.scenario)[0]
        roomy = sensor | {"overrides": sensor["overrides"] | {"mcu.ram": "1024 kB"}}
        priced = self._cheapest([roomy], [{"stem": f"multiply:{arithmetic}:{option}"} for option in options])
        methods = [
            _Method(
                _joined(
                    *(word for word in each["scheme"].split(":")[2:] if word not in arithmetic.split(":"))
                ),
                each["constant_time"],
                next(own["time_s"][0] for own in each["steps"] if own["name"] == step),
                each["flash_bytes"] or 0,
                each["ram_bytes"] or 0,
            )
            for each in priced
        ]
        return sorted(
            methods, key=lambda method: (method.time_s, not method.constant_time, len(method.option))
        )

    def _axes(self, arithmetic: str, needs: Needs) -> Iterator[list[list[str]]]:
        """Options for the variable base, the fixed base and the precomputation, each fastest first."""
        sensor = _parties(self.scenario)[0]
        if not native.models("device", **sensor)["processor"]:
            yield []  # Only a calibration prices our multipliers.
            return
        multipliers = self.catalog["multipliers"]
        general = [option for each in multipliers if not each["has_table"] for option in _settings(each)]
        tabled = [each for each in multipliers if each["has_table"] and not _is_precomputation(each)]
        variable = self._ranked(arithmetic, "variable-base", general)
        fixed = self._ranked(
            arithmetic, "fixed-base", [option for each in tabled for option in _settings(each)]
        )
        precomputations = [[_DEFAULT], *(_settings(each) for each in multipliers if _is_precomputation(each))]

        for constant_time in dict.fromkeys((True, needs.constant_time)):
            allowed = [method for method in variable if method.constant_time or not constant_time]
            lean = undominated(allowed, lambda method: (method.time_s, method.flash_bytes, method.ram_bytes))
            # Only one of two multipliers can have a `w=`, so those without one stay in any case.
            named = [method.option for method in allowed if method in lean or "w=" not in method.option]
            tables = [method.option for method in fixed if method.constant_time or not constant_time]
            for variables, precomputation in itertools.product(([_DEFAULT], named), precomputations):
                yield [variables, [*tables, _DEFAULT], precomputation]

    def _families(
        self, protocols: Sequence[Record], curve: Record, exchanges: Sequence[str], needs: Needs
    ) -> Iterator[Record]:
        """The parser, which knows what goes together, drops the stems that make no sense."""
        plain = curve["name"]
        for arithmetic in (plain, f"{plain}:ntt") if curve["has_transform"] else (plain,):
            for axes, protocol, exchange, points in itertools.product(
                self._axes(arithmetic, needs), protocols, exchanges, (_DEFAULT, "uncompressed")
            ):
                stem = protocol.get("stem") or _joined(protocol["name"], arithmetic)
                if arithmetic == plain or "stem" not in protocol:
                    yield {"stem": _joined(stem, self.credentials, exchange, points), "axes": axes}
