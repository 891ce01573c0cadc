"""Who wins each of some deals. Bad rows are marked, and nothing is raised for them."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from rankhands._arrays.counts import Checker
from rankhands._arrays.piles import Flags, Masks, Piles
from rankhands._rules import Rules, rules_of
from rankhands._showdown.turned import turning_is_safe


class Verdicts(NamedTuple):
    """What some rows come to. The values of a bad row mean nothing."""

    scores: NDArray[np.uint32]
    """By row, seat and part."""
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


def judge_piles(checker: Checker, piles: Piles, out: Verdicts) -> Flags:
    """Checks and judges every row, and returns the bad ones. `piles` is used up."""
    bad, rounds, unscored = checker.check(piles)
    for game, rows in rounds:
        rules = rules_of(game)
        cards = piles.in_round(checker.rules, rules)
        if rows is not None:
            _judge_some(rules, cards, rows, out)
        elif rules.turned_cards_decide:
            bad |= _play_out(rules, cards, out)
        else:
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


def _play_out(rules: Rules, piles: Piles, out: Verdicts) -> Flags:
    """`played_out` of _showdown/turned.py, for all rows at once. Returns those whose end cannot be known."""
    down, up = piles.masks[0 : piles.held : 2], piles.masks[1 : piles.held : 2]
    if piles.unknown is None and not down.any():
        piles.judge(rules).decide(piles, *out)
        return np.zeros(piles.rows, np.bool_)
    hidden = np.zeros((1, 1), np.bool_) if piles.unknown is None else piles.unknown[0 : piles.held : 2] != 0
    winners = np.empty((piles.rows, len(rules.contests)), np.uint64) if out.winners is None else out.winners
    piles.judge(rules).decide(turned_only(piles), out.scores, out.shares, winners)

    has_more = ((down != 0) | hidden) & (up != 0)
    if not has_more.any():
        return np.zeros(piles.rows, np.bool_)
    leads = winners[:, 0] >> np.arange(piles.seats, dtype=np.uint64)[:, None] & np.uint64(1) != 0
    goes_on = np.asarray((has_more & ~leads).any(axis=0))
    if not turning_is_safe(rules):
        return goes_on
    _judge_some(rules, piles, goes_on, out)
    return np.asarray(goes_on & hidden.any(axis=0))
