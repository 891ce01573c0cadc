"""A board that is run more than once, through every way of asking. Each run is a showdown for an equal share."""

import random
from dataclasses import replace
from itertools import accumulate

import numpy as np

import rankhands as rh
from tests import reference
from tests.batch.tables import batch
from tests.conformance.positions import brute_rules, random_options, random_positions
from tests.conformance.ways import by_batch, by_showdown, by_showdown_many, close_to, spoken_columns, winners
from tests.showdown import brute
from tests.showdown.deals import load, path_of

RUNS = 3


class RunPosition:
    """A position, with the new cards of each board in some later runs. The ways of asking take it for a `Position`."""

    def __init__(self, rng, first, deck, runs):
        rules, self.first = first.rules, first
        self.hands, self.texts, self.spoken = first.hands, first.texts, first.spoken
        used = [*first.board, *(card for hand in first.hands.values() for pile in hand for card in pile)]
        self.unused = rng.sample([card for card in deck if card not in used], len(deck) - len(used))
        boards = brute.boards_in(rules, first.board)
        streets = [*accumulate(rules.streets[:-1], initial=0)]
        room = (len(self.unused) - 2) // ((RUNS - 1) * rules.boards)
        self.kept = rng.choice([kept for kept in streets if len(boards[0]) - kept <= room])
        self.new = [[[self.unused.pop() for _ in each[self.kept :]] for each in boards] for _ in range(runs - 1)]
        self.as_new = rng.random() < 0.5
        starts = [{board[self.kept], new[0]} for run in self.new for board, new in zip(boards, run, strict=True)]
        if any(cards <= {*reference.JOKERS} for cards in starts):  # Given whole, the two would be read as one card.
            self.as_new, self.new = True, self.new if self.kept else []

    @property
    def runs(self):
        """The whole boards of each."""
        boards = brute.boards_in(self.first.rules, self.first.board)
        return [boards, *([old[: self.kept] + new for old, new in zip(boards, run, strict=True)] for run in self.new)]

    @property
    def board_text(self):
        runs = [self.runs[0], *self.new] if self.as_new else self.runs
        return " / ".join(reference.text(board) for run in runs for board in run)

    def shares(self):
        each = [replace(self.first, board=[card for board in run for card in board]).shares() for run in self.runs]
        return [sum(shares) / len(each) for shares in zip(*each, strict=True)]


def check_runs(spec, rows=4, seed=""):
    rng = random.Random(spec + seed)
    options = random_options(rng, spec) | {"runs": RUNS}
    game, deck = load(spec, **options), reference.deck(brute_rules(spec).ranking, options["jokers"])
    firsts = random_positions(rng, spec, options, rows // 2 if brute_rules(spec).use == "omaha" else rows)
    positions = [
        RunPosition(rng, first, deck, RUNS if not row else rng.randint(1, RUNS)) for row, first in enumerate(firsts)
    ]
    expected = [position.shares() for position in positions]

    assert [by_showdown(game, position) for position in positions] == expected
    assert by_showdown_many(game, positions) == close_to(expected)
    assert by_batch(spec, options, positions) == [winners(each) for each in expected]
    if len(positions[0].runs) == RUNS and brute_rules(spec).use != "punjab":
        assert by_ids(game, positions[0]) == close_to(expected[:1])
    check_equity(rng, spec, options, positions[0])


def by_ids(game, position):
    """The first run, and then only the new cards."""
    ids = [*position.first.board, *(card for run in position.new for board in run for card in board)]
    seats = [[text] for text in position.texts.values()]
    return rh.showdown_many(game, seats, board=np.array([ids]), **spoken_columns([position])).shares


def check_equity(rng, spec, options, position):
    """One player's card is hidden, and all but three of the cards that it could be are dead. Cards speak."""
    rules = replace(position.first.rules, declared=(), follower=brute.BY_ORDER)
    position.first = replace(position.first, rules=rules, hands=position.first.playing)
    piles = [down or up for down, up in position.first.hands.values()]
    pile, outcomes = rng.choice(piles), []
    for card in [pile[-1], *position.unused[:2]]:
        pile[-1] = card
        outcomes.append(position.shares())
    pile.pop()
    players = [reference.text(each) + " ??" * (each is pile) for each in piles]
    game, board, dead = load(spec, **options), position.board_text, reference.text(position.unused[2:])
    equity = np.mean(np.array(outcomes, float), axis=0)

    assert np.array([rh.equity(players, game, board, dead, exact=True, threads=1).equity]) == close_to([equity])
    assert rh.equity_many([[hand] for hand in players], game, [board], dead, exact=True, threads=1).equity == close_to(
        [equity]
    )
    known = [hand for hand in players if "??" not in hand]
    flags = [f"--hand={seat + 1}" for seat in range(len(known))] + [
        f"--set={key}={value}" for key, value in options.items()
    ]
    flags += [f"--against={hand}" for hand in players if hand not in known]
    table = ",".join([*(f"p{seat}" for seat in range(len(known))), "board,out\n"]) + ",".join([*known, board, dead])
    (row,) = batch(table, "--equity", "--exact", "--game", path_of(spec), "--board=board", "--dead=out", *flags).rows
    found = [float(value) for name, value in row.items() if name.startswith("equity")]
    assert np.array([found]) == close_to(
        [[share for hand, share in zip(players, equity, strict=True) if hand in known]]
    )
