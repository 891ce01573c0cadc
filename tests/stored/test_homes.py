"""Public classes live at `rankhands`, and whatever a public signature names is public too."""

import ast
import functools
import inspect
import pickle
import subprocess
import sys
import textwrap
import typing
from pathlib import Path

import pytest

import rankhands as rh

CLASSES = [name for name in rh.__all__ if isinstance(getattr(rh, name), type)]
MADE_BY_THE_PACKAGE = ("Combos", "Deal", "View")
"""Users never call these classes, so their `__init__` may name private types."""


@pytest.mark.parametrize("name", CLASSES)
def test_a_class_lives_at_the_top_and_its_source_is_found(name):
    found = getattr(rh, name)
    assert found.__module__ == "rankhands"
    assert f"{found.__module__}.{found.__qualname__}" == f"rankhands.{name}"
    assert pickle.dumps(found, 0).startswith(f"crankhands\n{name}\n".encode())
    assert pickle.loads(pickle.dumps(found)) is found
    assert f"class {name}" in inspect.getsource(found)
    assert set(typing.get_type_hints(found)) >= set(inspect.get_annotations(found))


def test_a_class_is_at_home_before_anybody_asks_for_it_by_name():
    script = """
        import rankhands as rh
        result = rh.showdown("cowboy", {"ann": "Ac", "bob": "Kc"})
        for each in (result, result.game, result.game.streets[0], result.pots[0], result.pots[0].awards[0].hand):
            print(type(each).__module__)
    """
    done = subprocess.run([sys.executable, "-c", textwrap.dedent(script)], capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["rankhands"] * 5


def annotations_in(node):
    """Those of a function, or of the public fields and methods of a class."""
    if isinstance(node, ast.FunctionDef):
        yield from (each.annotation for each in ast.walk(node.args) if isinstance(each, ast.arg))
        yield node.returns
        return
    for member in node.body:
        if isinstance(member, ast.AnnAssign) and not member.target.id.startswith("_"):
            yield member.annotation
        elif isinstance(member, ast.FunctionDef):
            is_called = member.name == "__init__" and node.name not in MADE_BY_THE_PACKAGE
            if is_called or not member.name.startswith("_"):
                yield from annotations_in(member)


def names_in(annotation):
    for node in ast.walk(annotation):
        if isinstance(node, ast.Name | ast.Attribute):
            yield node.id if isinstance(node, ast.Name) else node.attr
        elif isinstance(node, ast.Constant) and isinstance(node.value, str) and node is annotation:
            yield from names_in(ast.parse(node.value))


@functools.cache
def definitions():
    """Every class and alias at the top of a module of the package, by name. A class has None; an alias, its value."""
    found = {}
    for path in Path(rh.__file__).parent.rglob("*.py"):
        for node in ast.parse(path.read_text(encoding="utf-8")).body:
            if isinstance(node, ast.ClassDef):
                found[node.name] = None
            elif isinstance(node, ast.AnnAssign) and ast.unparse(node.annotation) == "TypeAlias":
                found[node.target.id] = node.value
            elif isinstance(node, ast.Assign) and isinstance(node.value, ast.Subscript | ast.BinOp):
                found[ast.unparse(node.targets[0])] = node.value
    return found


def test_whatever_a_public_signature_names_is_exported():
    named = {}
    for name in rh.__all__:
        value = inspect.unwrap(getattr(rh, name))
        if inspect.isclass(value) or inspect.isfunction(value):
            annotations = annotations_in(ast.parse(inspect.getsource(value)).body[0])
        else:
            annotations = [definitions().get(name)]
        named |= {used: name for each in annotations if each for used in names_in(each) if used in definitions()}
    assert {"Street", "Part", "GameLike", "HandLike", "Amount"} <= set(named)
    assert {used: by for used, by in named.items() if used not in rh.__all__} == {}
