"""The commands as functions that give pandas tables. docs/how-to/python.md shows them in use.

`scenario` is a path, the name of a built-in scenario, or a dict shaped like the file. `settings` are dotted
keys on top of it, as with --set. A mistake raises InputError.
"""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from eccwsn import (
    advice,
    assumptions,
    costs,
    drain,
    execution,
    folder,
    paper_table,
    records,
    results,
    study,
    sweeps,
)
from eccwsn.advice.needs import Needs
from eccwsn.documents import Result
from eccwsn.errors import InputError, suggestion
from eccwsn.files import checked_folder
from eccwsn.protocol import Protocol, SchemeLike
from eccwsn.scenario.source import ScenarioLike, Source
from eccwsn.scheme_names import find_scheme
from eccwsn.tables import comparison

PathLike = str | os.PathLike[str]
Settings = Mapping[str, Any] | None


def _source(scenario: ScenarioLike, settings: Settings) -> Source:
    return Source.load(scenario).with_settings(settings, "settings")


def _frame(documents: Sequence[Result], each_run: bool) -> pd.DataFrame:
    flat = records.run_records(documents) if each_run else records.summary_records(documents)
    return pd.DataFrame(records.records_of(flat))


def _listed(names: Any) -> list[Any]:
    return [names] if isinstance(names, str | os.PathLike | Protocol) else list(names)


def compare(
    scenario: ScenarioLike = None,
    schemes: Sequence[SchemeLike] = (),
    devices: Sequence[PathLike] = (),
    *,
    settings: Settings = None,
    out: PathLike | None = None,
    jobs: int | None = None,
    each_run: bool = False,
) -> pd.DataFrame:
    """A row for each scheme on each device, or with `each_run` for each of their replications."""
    destination = checked_folder(Path(out)) if out else None
    source = _source(scenario, settings)
    documents = study.compare(source, _listed(schemes), _listed(devices), execution.local(jobs))
    if destination:
        folder.write_results(destination, documents)
    return _frame(documents, each_run)


def run(
    scenario: ScenarioLike = None,
    *,
    settings: Settings = None,
    pcap: PathLike | None = None,
    jobs: int | None = None,
) -> pd.DataFrame:
    """A row for each node. The network's figures are in the table's `attrs["summary"]`.

    `attrs["drain"]` says in a sentence what drains the first node to die.
    """
    document = study.run(_source(scenario, settings), execution.local(jobs), Path(pcap) if pcap else None)
    nodes = pd.DataFrame(records.records_of(document["nodes"]))
    nodes.attrs["summary"] = document["summary"]
    nodes.attrs["drain"] = drain.sentence(document["summary"])
    return nodes


def sweep(
    scenario: ScenarioLike = None,
    axes: Mapping[str, Any] | None = None,
    *,
    settings: Settings = None,
    out: PathLike | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    wait: str | None = None,
    each_run: bool = False,
) -> pd.DataFrame:
    """A row for each combination of `axes` and the scenario's [sweep]. Runs in `out` are not repeated.

    `axes` maps keys to lists, arrays, or ranges such as `{"from": "1 s", "to": "9 s", "count": 5}`.
    """
    documents = sweeps.sweep(
        _source(scenario, settings), axes, Path(out) if out else None, jobs, scheduler, wait
    )
    return _frame(documents, each_run)


def advise(
    scenario: ScenarioLike = None,
    *,
    security: int = 0,
    authenticated: bool = False,
    forward_secrecy: bool = False,
    constant_time: bool = False,
    post_quantum: bool = False,
    standard: bool = False,
    lifetime: str | None = None,
    latency: str | None = None,
    delivery: str | float | None = None,
    credentials: str = "raw",
    only: Sequence[str] = (),
    schemes: Sequence[SchemeLike] = (),
    settings: Settings = None,
    out: PathLike | None = None,
    jobs: int | None = None,
) -> pd.DataFrame:
    """A row for each contender, best first. `attrs` has the `winner`, `best_standard` and `verdict`."""
    needs = Needs.parse(
        security,
        authenticated,
        forward_secrecy,
        constant_time,
        lifetime,
        latency,
        delivery,
        post_quantum,
        standard,
    )
    destination = checked_folder(Path(out)) if out else None
    found = advice.advise(
        _source(scenario, settings), needs, credentials, _listed(only), _listed(schemes), jobs
    )
    if destination and found.documents:
        folder.write_results(destination, found.documents)
    table = _frame(found.documents, each_run=False)
    table.attrs.update(winner=found.winner, best_standard=found.best_standard, verdict=found.verdict)
    return table


def load(out: PathLike, *, each_run: bool = False) -> pd.DataFrame:
    """The table of an earlier compare, run or sweep, from its folder."""
    return _frame(folder.read_results(Path(out)), each_run)


def sensitivity(
    scenario: ScenarioLike = None,
    keys: Sequence[str] | None = None,
    *,
    change: float = 0.2,
    settings: Settings = None,
    jobs: int | None = None,
) -> pd.DataFrame:
    """A row for each figure of the device or battery, with battery life when it is lowered and raised.

    A figure moves by the share `change`, and a voltage by a quarter of that. Without `keys` they are the
    currents, powers, energies, capacity, cut-off and what is assumed, but for counts and a cell's curves.
    """
    source = _source(scenario, settings)
    return pd.DataFrame(assumptions.sensitivity(source, execution.local(jobs), keys, change))


def cost(scheme: SchemeLike, device: PathLike, *, payload: int = 32, measure: bool = False) -> pd.DataFrame:
    """A row for each step of the scheme, with no network. Memory and provenance are in `attrs`."""
    document = costs.cost(scheme, os.fspath(device), {"traffic.payload": payload}, measure)
    steps = pd.DataFrame(document["steps"])
    steps.attrs.update((name, value) for name, value in document.items() if name != "steps")
    return steps


def table(
    schemes: Sequence[SchemeLike],
    device: PathLike = "micaz",
    *,
    sink_device: PathLike | None = None,
    payload: int = 32,
) -> pd.DataFrame:
    """A row for each scheme, phase and party. eccwsn.tables sets it as a paper's comparison table."""
    sink = sink_device and os.fspath(sink_device)
    rows = paper_table.rows(_listed(schemes), os.fspath(device), sink or None, {"traffic.payload": payload})
    frame = pd.DataFrame(rows)
    frame.attrs["legend"] = comparison.legend(rows)
    return frame


def reproduce(
    study: str | None = None, *, quick: bool = False, out: PathLike | None = None, jobs: int | None = None
) -> pd.DataFrame:
    """A row for each figure of one study, or of all: the paper's, ours, and the verdict."""
    from eccwsn import studies  # Only here, since they load Matplotlib.
    from eccwsn.studies import output

    destination = checked_folder(Path(out)) if out else None
    outcomes = list(studies.conduct(study, studies.Effort(quick, jobs)))
    if destination:
        output.write(destination, outcomes)
    return pd.DataFrame([record for outcome in outcomes for record in outcome.records])


def paired_differences(
    runs: pd.DataFrame, baseline: SchemeLike = "none", metric: str = "lifetime_days"
) -> pd.DataFrame:
    """Each scheme's `metric` less the baseline's, paired by replication.

    It takes an `each_run` table, and the baseline as you typed it. It gives a row for each scheme and
    setting, with `difference` and `difference_ci95`.
    """
    if "run" not in runs:
        raise InputError("paired differences need a row for each run. Make the table with each_run=True.")
    baseline = find_scheme(baseline, set(runs["scheme"])) or str(baseline)
    for name, known in ((metric, runs.columns), (baseline, runs["scheme"].unique())):
        if name not in known:
            raise InputError(f'the table has no "{name}". {suggestion(name, known)}')
    flat = records.records_of(runs)
    keys = ["device", *records.swept_keys(flat)]
    return pd.DataFrame(
        {
            **{key: own[0][key] for key in ("scheme", *keys)},
            "baseline": baseline,
            "metric": metric,
            **results.paired_difference(own, [run for run in setting if run["scheme"] == baseline], metric),
        }
        for setting in records.grouped(flat, keys)
        for own in records.grouped(setting, ["scheme"])
        if own[0]["scheme"] != baseline
    )
