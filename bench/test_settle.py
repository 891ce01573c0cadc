"""`rank-hands settle` against pokerkit, from the file on disk to the finishing stacks."""

import io
import warnings
from contextlib import redirect_stdout, suppress

import pytest

import rankhands as rh
from bench.measure import Job
from rankhands._cli.app import main
from tests.histories.as_pokerstars import cash_game

HANDS = 3000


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
    ours = Job(lambda: [hand.finishing_stacks for hand in rh.histories(paths, threads=1)], theirs.count)
    race("settle histories: stacks", ours, theirs, seconds=6)


def test_the_command(race, both_read):
    """With the reasons for every pot and the all-in winnings, which pokerkit does not give."""
    paths, theirs = both_read

    def settle():
        with redirect_stdout(io.StringIO()) as out, pytest.raises(SystemExit, match="0"):
            main(["settle", "--json", "--threads", "1", *paths])
        assert out.getvalue().count("\n") == theirs.count

    race("settle histories: the command, --json", Job(settle, theirs.count), theirs, seconds=6)


@pytest.fixture(scope="module")
def pokerstars(tmp_path_factory):
    """A file of PokerStars hands that are all different, and pokerkit's job of reading and playing its first hands."""
    pokerkit = pytest.importorskip("pokerkit")
    path, text = tmp_path_factory.mktemp("hands") / "pokerstars.txt", cash_game(HANDS)
    path.write_text(text)
    start = text[: text.index("PokerStars Hand #151:")]

    def read_and_play():
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            stacks = [list(history)[-1].stacks for history in pokerkit.HandHistory.from_pokerstars(start)]
        assert len(stacks) == 150

    return path, Job(read_and_play, 150, "pokerkit")


def test_pokerstars(race, pokerstars):
    path, theirs = pokerstars

    def read_and_audit():
        assert len([hand.finishing_stacks for hand in rh.histories(path, threads=1) if hand.agrees]) == HANDS

    race("settle histories: PokerStars text", Job(read_and_audit, HANDS), theirs, seconds=8)
