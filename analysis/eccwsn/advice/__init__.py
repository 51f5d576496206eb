"""Which scheme to ship: price the catalog, simulate the contenders, rank them. See docs/how-to/advise.md."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from eccwsn import execution, study
from eccwsn.advice import pruning, verdict
from eccwsn.advice.needs import Needs
from eccwsn.advice.space import Space, narrowed_catalog
from eccwsn.documents import Result, Summary
from eccwsn.endurance import frailty, life_days
from eccwsn.errors import InputError, suggestion
from eccwsn.execution import Executor
from eccwsn.native import Record, usable_cores
from eccwsn.scenario.inputs import Inputs
from eccwsn.scenario.point import Point
from eccwsn.scenario.schema import Traffic
from eccwsn.scenario.source import Source

_CREDENTIALS = ("raw", "cert", "aq")
# A scheme that drops readings saves energy, and must not win by that.
_SHARE_OF_BASELINE_DELIVERY = 0.9
# With more contenders than this, one run of each comes first, and only the finalists get all the runs.
_MOST_UNSCREENED = 16
_LONGEST_LIVED_FINALISTS = 4
# What these show can spare the next ones their run. Not the number of cores, on which no answer may depend.
_SCREENED_AT_ONCE = 8


@dataclass(frozen=True)
class Advice:
    documents: list[Result]  # The contenders' results, best first.
    verdict: str
    candidates: int  # How many schemes were priced and had the security that is needed.
    named: frozenset[str] = frozenset()  # Those that the user asked for, as results name them.

    @property
    def summaries(self) -> list[Summary]:
        return [document["summary"] for document in self.documents]

    @property
    def best_standard(self) -> str | None:
        return next(
            (each["scheme"] for each in self.summaries if each["meets_needs"] and each["standard"]), None
        )

    @property
    def winner(self) -> str | None:
        return next((summary["scheme"] for summary in self.summaries if summary["meets_needs"]), None)


class _Trials:
    """Simulates schemes in one scenario, on the same luck."""

    def __init__(self, source: Source, executor: Executor, inputs: Inputs) -> None:
        self._source, self._executor, self._inputs = source, executor, inputs
        plain = source.with_settings({"scheme": study.BASELINE, "traffic.peers": "sink"}, source.name)
        self._baseline = Point(plain, {}, self._inputs)

    def with_one_run(self) -> "_Trials":
        return _Trials(
            self._source.with_settings({"runs": 1}, self._source.name), self._executor, self._inputs
        )

    def point(self, scheme: str) -> Point:
        return Point(self._source.with_settings({"scheme": scheme}, "--scheme"), {}, self._inputs)

    def baseline(self) -> Summary:
        """Raises for a scenario that no scheme could run."""
        summary = study.simulate([self._baseline], self._executor, detailed=False)[0]["summary"]
        if life_days(summary) is None or not summary["delivery_ratio"]:
            raise InputError(
                f"{self._source.name}: even without cryptography there is no battery life to compare, or no "
                "report arrives. See why with `eccwsn run`."
            )
        return summary

    def simulate(self, points: Sequence[Point], detailed: bool = True) -> list[Result]:
        # With the baseline among them, it is no error if all the others are refused.
        return study.simulate([*points, self._baseline], self._executor, detailed=detailed)[:-1]


def _report_time_s(scheme: Record) -> float:
    return float(sum(step["time_s"][0] for step in scheme["steps"] if step["recurs"] == "each-report"))


def _contenders(space: Space, candidates: list[Record], documents: Mapping[str, Result]) -> list[Record]:
    """One that the simulator has refused has no right to exclude others, so those then get their turn."""
    refused = {name for name, document in documents.items() if document["summary"]["error"]}
    standing = [each for each in candidates if each["scheme"] not in refused]
    chosen = pruning.contenders(standing, space.scenario.traffic)
    if len(chosen) == 1:  # A runner-up, to say by how much it wins and why.
        others = [each for each in standing if each not in chosen]
        chosen += pruning.contenders(others, space.scenario.traffic)
    return chosen


def _simulate_contenders(
    trials: _Trials, space: Space, candidates: list[Record], extra: list[Point]
) -> list[Result]:
    documents: dict[str, Result] = {}
    while True:
        chosen = _contenders(space, candidates, documents)
        # The slowest to simulate go first, or one of them keeps the other cores waiting at the end.
        names = [each["scheme"] for each in sorted(chosen, key=_report_time_s, reverse=True)]
        due = {point.scheme: point for point in extra if point.scheme not in documents}
        due |= {name: trials.point(name) for name in names if name not in documents}
        if not due:
            return list(documents.values())
        documents.update(zip(due, trials.simulate(list(due.values())), strict=True))


def _rank(documents: list[Result], needs: Needs, candidates: Sequence[Record]) -> list[Result]:
    """Marks each summary, and sorts. Of equal lives, the one on the front leads."""
    priced = {each["scheme"]: each for each in candidates}
    summaries = [document["summary"] for document in documents]
    for summary in summaries:
        unmet = ["simulation"] if summary["error"] else needs.unmet(summary)
        memory = priced.get(summary["scheme"], {})
        summary["flash_bytes"], summary["ram_bytes"] = memory.get("flash_bytes"), memory.get("ram_bytes")
        summary["meets_needs"], summary["unmet_needs"] = not unmet, unmet
    front = {each["scheme"] for each in pruning.front([each for each in summaries if each["meets_needs"]])}
    for summary in summaries:
        summary["on_front"] = summary["scheme"] in front

    def place(document: Result) -> tuple[bool, tuple[float, float], bool]:
        summary = document["summary"]
        return not summary["meets_needs"], frailty(summary), not summary["on_front"]

    return sorted(documents, key=place)


def _finalists(ranked: Sequence[Summary]) -> set[str]:
    """The front, and the longest-lived: also of those that miss a need, perhaps by chance."""
    summaries = [summary for summary in ranked if not summary["error"]]
    passed = [each for each in summaries if each["meets_needs"]]
    longest = sorted(summaries, key=frailty)
    measured = [each for each in summaries if life_days(each) and each["latency_p95_s"]]
    kept = sorted(passed, key=frailty)[:_LONGEST_LIVED_FINALISTS] + longest[:_LONGEST_LIVED_FINALISTS]
    return {each["scheme"] for each in kept + pruning.front(passed or measured)}


def _hopeful(
    waiting: list[Record], ranked: list[Summary], candidates: list[Record], traffic: Traffic
) -> list[Record]:
    """Without those that would be no finalists even at their best."""
    priced = {each["scheme"]: each for each in candidates}
    simulated = [(priced[summary["scheme"]], summary) for summary in ranked]
    best_cases = pruning.best_cases(waiting, simulated, traffic)
    hopeless = {name for name, case in best_cases.items() if name not in _finalists([*ranked, case])}
    return [each for each in waiting if each["scheme"] not in hopeless]


def _screened(trials: _Trials, space: Space, candidates: list[Record], needs: Needs) -> list[Record]:
    """The candidates that are worth all of the scenario's runs."""
    traffic = space.scenario.traffic
    waiting = pruning.contenders(candidates, traffic)
    if space.scenario.runs == 1 or len(waiting) <= _MOST_UNSCREENED:
        return candidates
    trials = trials.with_one_run()
    documents: dict[str, Result] = {}
    while waiting:
        names = [each["scheme"] for each in pruning.cheapest_first(waiting, traffic)[:_SCREENED_AT_ONCE]]
        points = [trials.point(name) for name in names]
        documents.update(zip(names, trials.simulate(points, detailed=False), strict=True))
        ranked = [document["summary"] for document in _rank(list(documents.values()), needs, candidates)]
        untried = [
            each for each in _contenders(space, candidates, documents) if each["scheme"] not in documents
        ]
        waiting = _hopeful(untried, ranked, candidates, traffic)
    finalists = _finalists(ranked)
    return [each for each in candidates if each["scheme"] in finalists] or candidates


def _verdict(documents: Sequence[Result], needs: Needs, space: Space) -> str:
    if passed := [document for document in documents if document["summary"]["meets_needs"]]:
        return f"{verdict.why_it_wins(passed)} {verdict.beside_the_standards(passed)}"
    if simulated := [document["summary"] for document in documents if not document["summary"]["error"]]:
        return verdict.what_binds(needs, simulated, [summary["unmet_needs"] for summary in simulated])
    if documents:
        return f"No scheme meets the needs, since none can run here: {documents[0]['summary']['error']}"
    if others := pruning.contenders(space.candidates(Needs()), space.scenario.traffic):
        return verdict.what_binds(needs, others, [needs.unmet_security(each) for each in others])
    return "No scheme meets the needs, since none of those allowed fits these nodes and has a cost on them."


def advise(
    source: Source,
    needs: Needs,
    credentials: str,
    only: Sequence[str],
    schemes: Sequence[str],
    jobs: int | None,
) -> Advice:
    """`only` narrows the catalog, and `schemes` are simulated besides whatever the cost model says."""
    if (credentials := credentials.strip().casefold()) not in _CREDENTIALS:
        raise InputError(f'credentials: no choice "{credentials}". {suggestion(credentials, _CREDENTIALS)}')
    executor = execution.remembering(execution.local(jobs))
    trials = _Trials(source, executor, Inputs())
    space = Space(source.validate(), narrowed_catalog(only), credentials, jobs or usable_cores())
    extra = [trials.point(scheme) for scheme in schemes]
    baseline = trials.baseline()
    if needs.delivery is None:
        needs = replace(needs, delivery=_SHARE_OF_BASELINE_DELIVERY * (baseline["delivery_ratio"] or 0))

    candidates = space.candidates(needs)
    finalists = _screened(trials, space, candidates, needs)
    documents = _rank(_simulate_contenders(trials, space, finalists, extra), needs, candidates)
    sentence = _verdict(documents, needs, space)
    for place, document in enumerate(documents):
        document["summary"]["verdict"] = None if place else sentence
    return Advice(documents, sentence, len(candidates), frozenset(point.scheme for point in extra))
