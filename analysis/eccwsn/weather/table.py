"""Weather from a plain table: a time, an irradiance and a temperature, under a header."""

import csv
import re
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from eccwsn.errors import InputError
from eccwsn.quantities import SECONDS_PER_DAY, seconds
from eccwsn.topology.positions import number_in
from eccwsn.weather.series import Weather, check_length, checked

_SEPARATORS = "\t;|, "
_MOST_TITLE_LINES = 100
_HOURS_OF_A_YEAR = (8760, 8784)
_UNIT_WORDS = r"k?wh? ?m ?2|w per m2|lux|lx|(?:deg|degrees)? ?(?:c|f|k|celsius|fahrenheit|kelvin)"
_NAMES = {
    "light": r"ghi|g h|poa(?: global)?|light|(?:global )?(?:horizontal )?(?:solar )?(?:irradiance|radiation)",
    "temperature": r"t2m|dry bulb|temp air|(?:air |ambient )?temp(?:erature)?",
}
_UNITS: dict[str, dict[str, Callable[[float], float]]] = {
    "light": {r"|w ?m ?2|w per m2": float, r"kw ?m ?2": lambda value: 1000 * value},
    "temperature": {
        r"|(deg|degrees)? ?(c|celsius)": float,
        r"(deg|degrees)? ?(f|fahrenheit)": lambda value: (value - 32) / 1.8,
        r"k|kelvin": lambda value: value - 273.15,
    },
}
_MOMENT = re.compile(r"(date ?time|time ?stamp|date|time)\b.*")
_ELAPSED = re.compile(r"(?:(?:time|elapsed|t) )?(\w+)")
_CALENDAR = ("year", "month", "day", "hour", "minute")


class _Table(NamedTuple):
    path: Path
    header_line: int
    headings: list[str]  # As typed.
    lines: list[int]
    rows: list[list[str]]
    separator: str

    def cells(self, column: int) -> list[str]:
        return [row[column] if column < len(row) else "" for row in self.rows]


def _words(heading: str) -> str:
    return " ".join(re.findall(r"[a-z0-9]+", heading.casefold().replace("²", "2")))


def _unit_of(kind: str, heading: str) -> str | None:
    """None unless the heading names a column of this kind. Whatever is in brackets is its unit."""
    match = re.fullmatch(rf"(?:{_NAMES[kind]})(?: (?:in )?({_UNIT_WORDS}))?", _words(heading))
    if match:
        return match[1] or ""
    parts = re.fullmatch(r"([^(\[]*)[(\[]([^)\]]*)[)\]]", heading)
    return _words(parts[2]) if parts and re.fullmatch(_NAMES[kind], _words(parts[1])) else None


def _split(line: str, separator: str) -> list[str]:
    cells = next(csv.reader([line.strip(" ")], delimiter=separator, skipinitialspace=True), [])
    return [cell.strip() for cell in cells]


def _table(path: Path, text: str) -> _Table:
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip(_SEPARATORS)]
    check_length(path, len(lines) - _MOST_TITLE_LINES)

    def candidates() -> Iterator[tuple[tuple[int, int], int, list[str], str]]:
        for place, (_, line) in enumerate(lines[: min(_MOST_TITLE_LINES, len(lines) - 1)]):
            for separator in _SEPARATORS:
                headings = _split(line.lstrip("# "), separator)
                named = sum(_unit_of(kind, each) is not None for kind in _NAMES for each in headings)
                if named and (separator != " " or len(headings) == len(lines[-1][1].split())):
                    yield (named, place), place, headings, separator

    if not (found := max(candidates(), key=lambda each: each[0], default=None)):
        raise InputError(
            f"{path}: neither TMY nor EPW, and no header names its light or temperature. "
            'Name the columns as in "time,ghi,temperature".'
        )
    _, place, headings, separator = found
    rows = {number: _split(line, separator) for number, line in lines[place + 1 :] if line[0] != "#"}
    rows = {number: row for number, row in rows.items() if any(row) and row != headings}
    while len(headings) > 1 and rows and _is_remark(rows[next(reversed(rows))]):
        rows.popitem()
    for number, row in rows.items():
        if any(row[len(headings) :]):
            way_out = " With decimal commas, separate columns by semicolons." if separator == "," else ""
            raise InputError(f"{path}:{number}: {len(row)} columns where {len(headings)} belong.{way_out}")
    return _Table(path, lines[place][0], headings, list(rows), list(rows.values()), separator)


def _is_remark(row: list[str]) -> bool:
    return not row[0][:1].isdigit() and all(number_in(cell) is None for cell in row)


def _series(table: _Table, kind: str) -> list[float]:
    units = {column: _unit_of(kind, heading) for column, heading in enumerate(table.headings)}
    named = [(column, unit) for column, unit in units.items() if unit is not None]
    if not named:
        return []
    where, (column, unit) = f"{table.path}:{table.header_line}", named[0]
    if len(named) > 1:
        both = " and ".join(f'"{table.headings[each]}"' for each, _ in named)
        raise InputError(f"{where}: {both} could each be the {kind}. Keep one.")
    convert = next((each for form, each in _UNITS[kind].items() if re.fullmatch(form, unit)), None)
    if not convert:
        usual = "W/m²" if kind == "light" else "°C"
        raise InputError(f'{where}: the unit of "{table.headings[column]}" is not known. Give {usual}.')
    values = []
    for line, cell in zip(table.lines, table.cells(column), strict=True):
        if table.separator != ";" and re.fullmatch(r"[1-9]\d{0,2},\d{3}", cell):
            raise InputError(f'{table.path}:{line}: "{cell}" has a comma. Use a decimal point, or none.')
        if (number := number_in(cell)) is None:
            raise InputError(
                f'{table.path}:{line}: the {kind} is "{cell}", not a plain number. Fill any gaps.'
            )
        values.append(convert(number))
    return values


def _readings_of_dates(texts: list[str]) -> Iterator["pd.Series[float]"]:
    """In seconds, for each way to read them. Only their steps count, and few ways make those equal."""
    with warnings.catch_warnings(action="ignore"):
        if all(re.fullmatch(r"\d\d?:\d\d(:\d\d)?", text) for text in texts):
            clock = [text if text.count(":") == 2 else f"{text}:00" for text in texts]
            of_day = pd.Series(pd.to_timedelta(clock).total_seconds())
            yield of_day + SECONDS_PER_DAY * (of_day.diff() < 0).cumsum()
        for options in ({"format": "ISO8601"}, {"format": "%Y%m%d:%H%M"}, {}, {"dayfirst": True}):
            midnights = pd.Series(texts).str.contains(r"\b24:00(?::00)?$")
            plain = pd.Series(texts).str.replace(r"\b24:00((?::00)?)$", r"00:00\1", regex=True)
            moments = pd.to_datetime(plain, errors="coerce", utc=True, **options)
            yield (moments - moments.min()).dt.total_seconds() + SECONDS_PER_DAY * midnights


def _readings_of_time(table: _Table) -> list["pd.Series[float]"]:
    """Empty if no column tells the time."""
    columns = {_words(heading): table.cells(column) for column, heading in enumerate(table.headings)}
    numbers = {name: pd.Series(map(number_in, cells), dtype=float) for name, cells in columns.items()}
    if {"month", "day"} <= columns.keys():
        parts = pd.DataFrame({"year": 2001} | {name: numbers[name] for name in _CALENDAR if name in columns})
        moments = pd.to_datetime(parts, errors="coerce")
        return [(moments - moments.min()).dt.total_seconds()]
    dated = [name for name in columns if _MOMENT.fullmatch(name) and numbers[name].isna().all()]
    counts = {
        scale: numbers[name]
        for name in columns
        if (match := _ELAPSED.fullmatch(name)) and (scale := seconds.scale(match[1])) and name not in dated
    }
    elapsed = sum(scale * count for scale, count in counts.items())
    if dated:
        dated.sort(key=lambda name: not name.startswith("date"))
        texts = [" ".join(cells) for cells in zip(*(columns[name] for name in dated), strict=True)]
        return [reading + elapsed for reading in _readings_of_dates(texts)]
    return [elapsed] if isinstance(elapsed, pd.Series) else []


def _step_s(table: _Table) -> float:
    if not (readings := _readings_of_time(table)):
        if len(table.rows) not in _HOURS_OF_A_YEAR:
            raise InputError(
                f"{table.path}:{table.header_line}: {len(table.rows):,} rows are not the hours of a year, "
                'and no column has dates or a unit of time. Add "time", as in 2025-01-31 14:00, or "hour".'
            )
        return 3600.0
    first_faults = []
    for reading in readings:
        steps = reading.diff().iloc[1:].round(3)
        step_s = float(steps.median()) if steps.notna().any() else 0
        # A typical year takes each month from another year, and hours of the day start again.
        may_jump = len(table.rows) * step_s == 365 * SECONDS_PER_DAY
        off = steps - step_s
        fits = (off == 0) | (off == -SECONDS_PER_DAY) & (reading.max() <= SECONDS_PER_DAY)
        fits |= may_jump & (off % SECONDS_PER_DAY == 0)
        if step_s >= 1 and fits.all():
            return step_s
        first_faults.append(int(fits.argmin()) + 1 if step_s >= 1 else 0)
    raise InputError(
        f"{table.path}:{table.lines[max(first_faults)]}: this time is not one step after the one before. "
        "Give equal steps in rising order, with no gaps and no summer time, as in 2025-01-31 14:00."
    )


def read_table(path: Path, text: str) -> Weather:
    try:
        table = _table(path, text)
    except csv.Error as error:
        raise InputError(f"{path}: not a table: {error}.") from None
    if len(table.rows) < 2:
        raise InputError(f"{path}: fewer than two rows below its header. Give a day or more.")
    light, temperatures = _series(table, "light"), _series(table, "temperature")
    return checked(path, _step_s(table), light, temperatures, table.lines)
