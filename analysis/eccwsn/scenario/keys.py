"""The keys that the runner declares in contrib/eccwsn/runner/eccwsn-keys.cc, and writes out when built."""

import json
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import Field

from eccwsn import native, quantities
from eccwsn.errors import RunError
from eccwsn.scenario import values
from eccwsn.scenario.values import NEVER

_DIMENSIONS = {
    "s": quantities.seconds,
    "m": quantities.metres,
    "dbm": quantities.dbm,
    "db": quantities.decibels,
    "bps": quantities.bits_per_second,
    "j": quantities.joules,
    "w": quantities.watts,
    "m2": quantities.square_metres,
}


@dataclass(frozen=True, eq=False)
class Key:
    name: str  # "traffic.period"
    request_name: str  # "period_s"
    type: Literal["number", "share", "flag", "choice", "path"]
    unit: str
    default: Any  # As in a request.
    least: float
    most: float
    whole: bool
    never: bool
    choices: list[str]
    type_ids: bool
    help: str

    @property
    def table(self) -> str:
        return self.name.partition(".")[0]

    @property
    def short_name(self) -> str:
        return self.name.partition(".")[2]

    def for_request(self, value: Any) -> Any:
        """None for the default, so that a run is the same one whether or not that is spelt out."""
        if value is not None and self.unit in _DIMENSIONS:
            value = 0 if value == NEVER else _DIMENSIONS[self.unit](value)
        return None if value == self.default else value

    def _written(self, value: Any) -> Any:
        """A request's value as a scenario has it."""
        if value is None or self.type != "number":
            return value
        if self.unit in _DIMENSIONS:
            return NEVER if self.never and not value else _DIMENSIONS[self.unit].spell(value)
        return int(value) if float(value).is_integer() else value

    def _rule(self) -> tuple[Any, str]:
        """The type that checks a value, and the same in words."""
        if self.type == "flag":
            return bool, ""
        if self.type == "path":
            return values.Name, ""
        if self.type == "choice":
            choice = values.one_of(*self.choices, or_type_id=self.type_ids)
            words = [f"`{word}`" for word in self.choices] + ["a TypeId's name"] * self.type_ids
            return Annotated[str, choice], f"{', '.join(words[:-1])} or {words[-1]}"
        if self.type == "share":
            return Annotated[float, values.share(self.most)], 'a share, as `0.1` or `"10%"`'
        low, high = self._written(self.least), self._written(self.most)
        if self.unit in _DIMENSIONS:
            check = values.quantity(
                _DIMENSIONS[self.unit], low, high, NEVER if self.never else None, whole=self.whole
            )
            return Annotated[str, check], f"{low} to {high}{f', or `{NEVER}`' * self.never}"
        if self.unit == "bytes":
            size = Annotated[int, values.whole_number(low, high), values.size_or_number]
            return size, f"{low:,} to {high:,} bytes, as a number or a size"
        if self.whole:
            return Annotated[int, values.whole_number(low, high)], f"{low:,} to {high:,}"
        return Annotated[float, values.number(low, high)], f"{low:,} to {high:,}"

    def field(self) -> tuple[Any, Any]:
        """The type and the default, for pydantic."""
        annotation, takes = self._rule()
        default = self._written(self.default)
        return (
            annotation | None if default is None else annotation,
            Field(default, description=f"{self.help} Give {takes}." if takes else self.help),
        )


@cache
def declared() -> list[Key]:
    path = native.prefix() / "share/eccwsn/scenario-keys.json"
    if not path.is_file():
        raise RunError(f"{path} is missing. Build eccwsn again, with scripts/demo or `pip install .`.")
    return [Key(**row) for row in json.loads(path.read_bytes())]


@cache
def of_table(*tables: str) -> list[Key]:
    return [key for key in declared() if key.table in tables]
