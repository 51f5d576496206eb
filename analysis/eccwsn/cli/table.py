"""The command `table`."""

import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import eccwsn
from eccwsn.cli import options
from eccwsn.errors import InputError


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    CSV = "csv"
    MARKDOWN = "markdown"
    LATEX = "latex"


_SUFFIXES = {Format.JSON: "json", Format.CSV: "csv", Format.MARKDOWN: "md", Format.LATEX: "tex"}


def table(
    schemes: Annotated[list[str], Argument(metavar="SCHEME...", help="Schemes, or protocols' files.")],
    device: options.Device = "micaz",
    sink_device: Annotated[str | None, Option(metavar="D", help="By default the sensor's.")] = None,
    form: Annotated[Format, Option("--format", case_sensitive=False, help="What to print.")] = Format.TEXT,
    settings: options.Settings = None,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="Also write table.json, .csv, .md and .tex.")
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Make a paper's comparison table: operations, time, energy, messages, storage and security."""
    from eccwsn import paper_table, results, tables
    from eccwsn.cli import display
    from eccwsn.files import checked_folder, write_atomically
    from eccwsn.scenario.source import parse_settings
    from eccwsn.tables import comparison

    if as_json and form not in (Format.TEXT, Format.JSON):
        raise InputError(f"table: choose one of --json and --format {form}.")
    form, destination = Format.JSON if as_json else form, out and checked_folder(out)
    rows = paper_table.rows(schemes, device, sink_device, parse_settings(settings or []))
    document = {
        "format": results.FORMAT,
        "version": eccwsn.__version__,
        "rows": rows,
        "legend": comparison.legend(rows),
    }
    texts = {
        Format.JSON: json.dumps(document, indent=2) + "\n",
        Format.CSV: tables.csv(rows),
        Format.MARKDOWN: tables.markdown(rows),
        Format.LATEX: tables.latex(rows),
    }
    if destination:
        for each, text in texts.items():
            write_atomically(destination / f"table.{_SUFFIXES[each]}", text)
    if form != Format.TEXT:
        print(texts[form], end="")
        return
    for part in comparison.tables(rows):
        display.table(part, part.title)
        display.warnings(part.warnings)
    if destination:
        display.note(f"Wrote table.json, .csv, .md and .tex to {destination}.")
