"""The package's modules and the ns-3 module's folders depend one way, as docs/architecture.md says."""

import ast
import graphlib
import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
PACKAGE = ROOT / "analysis/eccwsn"
MODULE = ROOT / "contrib/eccwsn"


def table(heading):
    """The architecture's first table under a heading. A cell is a list of its names in backticks."""
    section = (ROOT / "docs/architecture.md").read_text().partition(f"## {heading}\n")[2]
    rows = re.search(r"^\|---.*\n((?:\|.*\n)+)", section, re.MULTILINE)[1].splitlines()
    return [[re.findall("`(.*?)`", cell) for cell in row.strip("|").split("|")] for row in rows]


def module_name(path):
    return ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")


def imports():
    """What each module imports of the others, inside functions too."""
    paths = {module_name(path): path for path in PACKAGE.rglob("*.py")}
    graph = {name: set() for name in paths}
    for name, path in paths.items():
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                graph[name] |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                assert node.level == 0, f"{name} has a relative import"
                dotted = (f"{node.module}.{alias.name}" for alias in node.names)
                graph[name] |= {each if each in paths else node.module for each in dotted}
    # The top module imports only on first use. Others take its path and version.
    return {name: (used & paths.keys()) - {"eccwsn", name} for name, used in graph.items()}


def part(name):
    return name.split(".")[1]


def circle_in(graph):
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        return error.args[1]
    return None


def test_no_module_imports_itself_by_way_of_others():
    graph = imports()
    assert "eccwsn.studies" in graph["eccwsn.api"]
    assert circle_in(graph) is None


def test_nor_does_a_subpackage():
    parts = {}
    for name, used in imports().items():
        if name != "eccwsn":
            parts.setdefault(part(name), set()).update(set(map(part, used)) - {part(name)})
    assert circle_in(parts) is None


def test_no_part_imports_from_a_later_row():
    rows = table("The Python package")
    row = {Path(name).stem: place for place, (names, _) in enumerate(rows) for name in names}
    graph = {name: used for name, used in imports().items() if name != "eccwsn"}
    assert row.keys() <= set(map(part, graph))
    backwards = [
        (name, used)
        for name, all_used in graph.items()
        for used in all_used
        if row.get(part(used), 0) > row.get(part(name), len(rows))
    ]
    assert not backwards


def test_the_modules_folders_include_only_what_they_may():
    headers = {path.name: path.relative_to(MODULE) for path in MODULE.rglob("*.h")}
    forbidden = {
        (path.name, name)
        for [folder], _, allowed in table("The ns-3 module")
        for path in (MODULE / folder).rglob("*.*")
        for name in re.findall(r'#include "(?!eccwsn/)(?:.*/)?(.*)"', path.read_text())
        if name in headers and {Path(folder).name, "compat", *allowed}.isdisjoint(headers[name].parts)
    }
    assert forbidden == {("eccwsn-survival.h", "eccwsn-network.h")}
