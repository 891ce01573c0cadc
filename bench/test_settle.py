"""`rank-hands settle` against pokerkit, from the file on disk to the finishing stacks."""

import io
import warnings
from contextlib import redirect_stdout, suppress

import pytest

from bench.measure import Job
from rankhands._cli.app import main
from rankhands._histories.audit import settle_files


def by_pokerkit(pokerkit, paths):
    stacks = []
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for path in paths:
            with path.open("rb") as file:
                many = path.suffix == ".phhs"
                for history in pokerkit.HandHistory.load_all(file) if many else [pokerkit.HandHistory.load(file)]:
                    *_, state = history
                    stacks.append(state.stacks)
    return stacks


@pytest.fixture(scope="module")
def both_read(cases):
    """The public histories that pokerkit does not refuse, and its job of playing them."""
    pokerkit = pytest.importorskip("pokerkit")
    paths, hands = [], 0
    for path in sorted((cases / "phh").rglob("*.phh*")):
        with suppress(ValueError):
            hands += len(by_pokerkit(pokerkit, [path]))
            paths.append(path)
    return list(map(str, paths)), Job(lambda: by_pokerkit(pokerkit, paths), hands, "pokerkit")


def test_stacks(race, both_read):
    paths, theirs = both_read
    ours = Job(lambda: [hand.finishing_stacks for hand in settle_files(paths)], theirs.count)
    race("settle histories: stacks", ours, theirs, target=10, seconds=6)


def test_the_command(race, both_read):
    """With the reasons for every pot, which pokerkit does not give."""
    paths, theirs = both_read

    def settle():
        with redirect_stdout(io.StringIO()) as out, pytest.raises(SystemExit, match="0"):
            main(["settle", "--json", *paths])
        assert out.getvalue().count("\n") == theirs.count

    race("settle histories: the command, --json", Job(settle, theirs.count), theirs, target=10, seconds=6)
