"""Only `_rules` knows what the options of a game mean. Everything else reads its blocks."""

import ast
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[2] / "python" / "rankhands"
PRIVATE = {"mechanism", "use", "harem", "mutany", "exactly", "matched", "wild_mask", "ties_stay"}
# `_stored` reads what earlier releases wrote, by the rules of those releases.
MAY_READ = ("_rules", "_stored")


def reads(source):
    """The lines that read one of the options. `split` is also a method of text, so it counts only on a game."""
    lines = set()
    for node in ast.walk(ast.parse(source)):
        names = []
        if isinstance(node, ast.Attribute):
            of_a_game = node.attr == "split" and ast.unparse(node.value).endswith("game")
            names = ["mechanism" if of_a_game else node.attr]
        elif isinstance(node, ast.Call) and ast.unparse(node.func).endswith(("getattr", "attrgetter")):
            names = [each.value for each in node.args if isinstance(each, ast.Constant)]
        elif isinstance(node, ast.MatchClass):
            names = node.kwd_attrs
        if PRIVATE.intersection(names):
            lines.add(node.lineno)
    return sorted(lines)


def test_every_way_of_reading_an_option_is_seen():
    source = "g.use\ngetattr(g, 'harem')\nattrgetter('mechanism')\nview.game.split\ntext.split()\nuse = 'harem'"
    assert reads(source + "\nmatch g:\n case Game(use='any'): pass") == [1, 2, 3, 4, 8]


def test_only_the_rules_know_what_the_options_mean():
    paths = [path for path in PACKAGE.rglob("*.py") if path.relative_to(PACKAGE).parts[0] not in MAY_READ]
    assert len(paths) > 100
    assert [f"{path.relative_to(PACKAGE)}:{line}" for path in paths for line in reads(path.read_text("utf-8"))] == []
