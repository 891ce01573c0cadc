"""Imports point one way, and ranking one hand imports next to nothing."""

import ast
import re
import subprocess
import sys
from collections import defaultdict
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path
from typing import get_origin

import rankhands as rh

ROOT = Path(__file__).resolve().parents[1]
PACKAGE = ROOT / "python" / "rankhands"
COMPILED = sorted((ROOT / "src").glob("*.pyx"))
FRONT = "__init__"
LAYERS = [
    {"_base"},
    {path.stem for path in COMPILED},
    {"_cards"},
    {"_hands"},
    {"_rules"},
    {"_showdown"},
    {"_arrays"},
    {"_ranges"},
    {"_equity", "_frequencies"},
    {"_hits", "_table"},
    {"_bots"},
    {"_night", "_simulate", "_histories", "_batch"},
    {"_stored", "_web"},
    {FRONT},
    {"_cli", "__main__"},
]
LEVEL = {part: level for level, parts in enumerate(LAYERS) for part in parts}
SOURCES = sorted(PACKAGE.rglob("*.py")) + COMPILED


def part_of(path):
    """The top-level module or subpackage that holds a file."""
    return path.stem if path.suffix == ".pyx" else Path(path.relative_to(PACKAGE).parts[0]).stem


def imported_parts(source, package):
    """The parts of `rankhands` that Python source imports: late, and for type checking, too."""
    names = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            names += [f"{module}.{alias.name}" for alias in node.names]
    inside = [[*name.split("."), FRONT][1] for name in names if name.split(".")[0] == "rankhands"]
    return {part if re.fullmatch(r"_[a-z]\w*", part) else FRONT for part in inside}


def imports_of(path):
    source = path.read_text(encoding="utf-8")
    if path.suffix == ".pyx":
        found = set(re.findall(r"^\s*(?:from|c?import) rankhands(?:\.| c?import )(\w+)", source, re.MULTILINE))
    else:
        found = imported_parts(source, ".".join(path.relative_to(PACKAGE.parent).parts[:-1]))
    return found - {part_of(path)}


def test_every_form_of_import_is_seen():
    source = "import os, rankhands._equity.x\nfrom .. import _table\ndef late():\n  from rankhands import score"
    assert imported_parts(source, "rankhands._hands") == {"_equity", "_table", FRONT}


def test_every_module_has_a_layer():
    assert {part_of(path) for path in SOURCES} - set(LEVEL) == set()


def test_imports_point_one_way():
    upward = [
        f"{path.relative_to(ROOT)} imports {part}"
        for path in SOURCES
        for part in imports_of(path)
        if LEVEL[part] > LEVEL[part_of(path)]
    ]
    assert upward == []


def test_parts_of_one_layer_make_no_circle():
    graph = TopologicalSorter()
    for path in SOURCES:
        graph.add(part_of(path), *imports_of(path))
    assert "_core" in graph.static_order()


def test_the_c_core_needs_neither_python_nor_threads_nor_libm():
    for path in (ROOT / "csrc").rglob("*.[ch]"):
        assert not re.search(r'#\s*include\s*[<"](Python|pthread|threads|math)\.h', path.read_text("utf-8")), path


def test_ranking_one_hand_imports_nothing_heavy():
    script = "import sys, rankhands as rh; rh.rank('As Ks 2d', wild='deuces').description; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "rankhands._core" in loaded
    assert not {"numpy", "rich", "typer", "pyarrow", "rankhands._rules"} & set(loaded)


def test_every_public_name_is_there_and_documented():
    assert set(rh.__all__) <= set(dir(rh))
    defined = [name for name in rh.__all__ if not get_origin(getattr(rh, name))]  # An alias has no docstring.
    assert [name for name in defined if not getattr(rh, name).__doc__] == []


def test_no_class_name_has_two_meanings():
    homes = defaultdict(list)
    for path in SOURCES:
        if path != PACKAGE / "_stored" / "release_1.py":  # It stands in for the classes that old pickles name.
            for name in re.findall(r"^ *(?:cdef )?class ([A-Z]\w*)", path.read_text(encoding="utf-8"), re.MULTILINE):
                homes[name].append(str(path.relative_to(ROOT)))
    assert "Game" in homes
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}
