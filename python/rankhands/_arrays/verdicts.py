"""Who wins each of some deals. Bad rows are marked, and nothing is raised for them."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from rankhands._arrays.counts import Checker
from rankhands._arrays.piles import Flags, Masks, Piles
from rankhands._rules import Game, Rules, rules_of
from rankhands._showdown.encoded import encode
from rankhands._showdown.turned import Turning


class Verdicts(NamedTuple):
    """What some rows come to. The values of a bad row mean nothing."""

    scores: NDArray[np.uint32]
    """By row, seat and part. Where there may be several runs, those are the parts of `part_names`."""
    shares: NDArray[np.float64] | None
    """By row and seat."""
    winners: Masks | None
    """By row and part, with a bit for each seat that is paid that part. A harem or a mutany is paid as the first,
    unless the game has a part that carries."""

    @classmethod
    def blank(cls, rows: int, seats: int, parts: int, *, shares: bool, winners: bool) -> Self:
        """Unfilled arrays, with or without the two that are optional."""
        return cls(
            np.empty((rows, seats, parts), np.uint32),
            np.empty((rows, seats)) if shares else None,
            np.empty((rows, parts), np.uint64) if winners else None,
        )


def part_names(game: Game) -> tuple[str, ...]:
    """The game's parts, and then the same again for each later run, as in `("high", "run 2 high")`."""
    names = [contest.name for contest in rules_of(game).contests]
    return (*names, *(f"run {run} {name}" for run in range(2, game.runs + 1) for name in names))


def judge_piles(checker: Checker, piles: Piles, out: Verdicts) -> Flags:
    """Checks and judges every row, and returns the bad ones. `piles` is used up."""
    parts = len(checker.rules.contests)
    if out.scores.shape[2] == parts:
        return _judge_run(checker, piles, out)
    bad = piles.with_every_run().misdealt(checker.rules.deck)
    runs: list[tuple[Flags | slice, Piles]] = [(slice(None), piles)]
    runs += [(slice(None) if run.rows.all() else run.rows, piles.in_run(run)) for run in piles.later_runs]
    for each in out:
        if each is not None:
            each[:] = 0
    for number, (rows, cards) in enumerate(runs):
        found = Verdicts.blank(cards.rows, cards.seats, parts, shares=True, winners=out.winners is not None)
        own = slice(number * parts, (number + 1) * parts)
        bad[rows] |= _judge_run(checker, cards, found)
        out.scores[rows, :, own] = found.scores
        if out.shares is not None and found.shares is not None:
            out.shares[rows] += found.shares
        if out.winners is not None and found.winners is not None:
            out.winners[rows, own] = found.winners
    if out.shares is not None and piles.later_runs:
        out.shares[:] /= 1 + np.sum([run.rows for run in piles.later_runs], axis=0)[:, None]
    return bad


def _judge_run(checker: Checker, piles: Piles, out: Verdicts) -> Flags:
    bad, rounds, unscored = checker.check(piles)
    for game, rows in rounds:
        rules = rules_of(game)
        cards = piles.in_round(checker.rules, rules)
        if rows is not None:
            _judge_some(rules, cards, rows, out)
            continue
        if rules.turned_cards_decide:
            bad |= _play_out(rules, cards)
        cards.judge(rules).decide(cards, *out)
    if unscored is not None:
        out.scores[unscored] = 0
    return bad


def turned_only(piles: Piles) -> Piles:
    """No peek's piles without the cards that were never turned. A hand with none turned is taken to be all turned."""
    turned = piles._replace(masks=piles.masks.copy())
    down, up = turned.masks[0 : piles.held : 2], turned.masks[1 : piles.held : 2]
    np.copyto(up, down, where=up == 0)
    down[:] = 0
    return turned


def _judge_some(rules: Rules, piles: Piles, rows: Flags, out: Verdicts) -> None:
    chosen = piles.only(rows)
    found = Verdicts.blank(
        chosen.rows, piles.seats, len(rules.contests), shares=out.shares is not None, winners=out.winners is not None
    )
    chosen.judge(rules).decide(chosen, *found)
    places = np.flatnonzero(rows)
    out.scores[places] = found.scores
    if out.shares is not None and found.shares is not None:
        out.shares[places] = found.shares
    if out.winners is not None and found.winners is not None:
        out.winners[places] = found.winners


def _play_out(rules: Rules, piles: Piles) -> Flags:
    """Leaves in no peek's piles only the cards that `Turning` says count. Returns the rows that are stuck."""
    down, up = piles.masks[0 : piles.held : 2], piles.masks[1 : piles.held : 2]
    if piles.unknown is None and not down.any():
        return np.zeros(piles.rows, np.bool_)
    turned = turned_only(piles)
    found = Verdicts.blank(piles.rows, piles.seats, len(rules.contests), shares=False, winners=True)
    turned.judge(rules, encode(rules).for_the_lead()).decide(turned, *found)
    assert found.winners is not None
    unturned = _as_bits((down != 0) & (up != 0))
    unknown = np.zeros_like(unturned) if piles.unknown is None else _as_bits(piles.unknown[0 : piles.held : 2] != 0)
    turning = Turning(rules, found.winners[:, 0], unturned, unknown)
    np.copyto(piles.masks, turned.masks, where=turning.behind == 0)
    return np.asarray(turning.stuck != 0)


def _as_bits(flags: Flags) -> Masks:
    """Flags by seat and row, as a bit for each seat in each row."""
    bits = flags << np.arange(len(flags), dtype=np.uint64)[:, None]
    return np.asarray(np.bitwise_or.reduce(bits, axis=0))
