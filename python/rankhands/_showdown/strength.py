"""How strong each player is, in each part of the pot. Cards are ids, all of them known and valid."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Final, NamedTuple

from rankhands._base.ids import JOKERS, ids_of, mask_of
from rankhands._hands import RANKINGS, Hand, Ranking, rank_ids, score_mask
from rankhands._rules import HAREM_SIZE, QUEENS, Game

_HAND: Final = 5


class Holding(NamedTuple):
    """One seat's cards. A forehead card counts as up."""

    down: Sequence[int]
    up: Sequence[int] = ()


class Strength(NamedTuple):
    """One player's claim on a pot. Where the pot has one part, the greater `Strength` wins."""

    harem: int
    """The natural score of a hand that holds a harem; otherwise 0."""
    scores: tuple[int, ...]
    """One for each of `game.parts`; 0 does not qualify."""


class Usable(NamedTuple):
    """The cards that one player's hand is made from, as masks."""

    own: int
    shared: int
    wild: int
    size: int
    """How many cards make a low: five, or as many as the shortest live hand has."""


def judge(
    game: Game, holdings: Sequence[Holding], live: Sequence[int], board: Iterable[int] = ()
) -> dict[int, Strength]:
    """The strength of each live seat.

    `holdings` has every seat, since folded players' cards count in Punjab and Rohr. Elsewhere they are not read.
    """
    strengths = {}
    if _is_plain(game):
        shared, code, wild = mask_of(board), RANKINGS[game.ranking].code, game.wild_mask
        for seat in live:
            down, up = holdings[seat]
            own = mask_of(down) | mask_of(up) if up else mask_of(down)
            strengths[seat] = Strength(0, (score_mask(own | shared, code, wild),))
        return strengths
    for seat, usable in usable_cards(game, holdings, live, board).items():
        scores = [
            _best_score(game, usable, part.ranking)
            if part.ranking
            else max((part.card_scores[card] for card in holdings[seat].down), default=0)
            for part in game.parts
        ]
        is_harem = game.harem and ((usable.own | usable.shared) & QUEENS).bit_count() >= HAREM_SIZE
        strengths[seat] = Strength(_best_score(game, usable, RANKINGS[game.ranking]) if is_harem else 0, tuple(scores))
    return strengths


def score_cards(game: Game, cards: Iterable[int], ranking: Ranking) -> int:
    """The score of just these cards under the game's wilds: a hand showing, or a hand that makes the Kenosha call."""
    mask = mask_of(cards)
    usable = _with_wilds(game, mask, 0, min(_HAND, mask.bit_count()))
    return score_mask(usable.own, ranking.code, usable.wild) if usable.own else 0


def usable_cards(
    game: Game, holdings: Sequence[Holding], live: Sequence[int], board: Iterable[int]
) -> dict[int, Usable]:
    """What each live seat may make a hand from."""
    shared = mask_of(board)
    if game.use == "others":
        held = [mask_of(down) | mask_of(up) for down, up in holdings]
        own = {seat: sum(held) - held[seat] for seat in live}
    elif game.use == "table":
        shared |= mask_of(card for holding in holdings for card in holding.up)
        own = {seat: mask_of(holdings[seat].down) for seat in live}
    else:
        own = {seat: mask_of(holdings[seat].down) | mask_of(holdings[seat].up) for seat in live}
    size = min(_HAND, shared.bit_count() + min(map(int.bit_count, own.values()), default=0))
    return {seat: _with_wilds(game, mask, shared, size) for seat, mask in own.items()}


def best_hand(game: Game, usable: Usable, ranking: Ranking) -> Hand | None:
    """The hand behind a score, with as few wilds as will make it. None where there is no low."""
    score = _best_score(game, usable, ranking)
    if not score:
        return None
    masks = [mask for mask in _choices(game, usable, ranking) if score_mask(mask, ranking.code, usable.wild) == score]
    plainest = min(masks, key=lambda mask: (mask & (usable.wild | JOKERS)).bit_count())
    return rank_ids(ids_of(plainest), ranking, usable.wild)


def _is_plain(game: Game) -> bool:
    """Whether one call of the evaluator on each player's cards and the board says it all."""
    sizes_vary = game.mechanism in ("rollercoaster", "no-peek")
    return game.use == "any" and not game.harem and len(game.parts) == 1 and not sizes_vary


def _with_wilds(game: Game, own: int, shared: int, size: int) -> Usable:
    if game.harem and (own | shared) & QUEENS:
        return Usable(own, shared, 0, size) if game.exactly else Usable(own & ~JOKERS, shared & ~JOKERS, 0, size)
    return Usable(own, shared, game.wild_mask, size)


def _best_score(game: Game, usable: Usable, ranking: Ranking) -> int:
    best, code, wild = 0, ranking.code, usable.wild
    for mask in _choices(game, usable, ranking):
        score = score_mask(mask, code, wild)
        if score > best:
            best = score
    return best


def _choices(game: Game, usable: Usable, ranking: Ranking) -> list[int]:
    """The masks to score. The evaluator picks the best five of each itself."""
    every = usable.own | usable.shared
    if game.exactly:
        from_own, from_shared = game.exactly
        shared = _subsets(usable.shared, from_shared)
        masks = [mine | theirs for mine in _subsets(usable.own, from_own) for theirs in shared]
        if game.harem and every & QUEENS and every & JOKERS:
            # A blank fills one of the five places, and then counts for nothing.
            masks = [mask & ~JOKERS for mask in masks]
    elif usable.size < _HAND and not ranking.compares_any_sizes:
        masks = _subsets(every, usable.size)
    else:
        masks = [every] if every else []
    if ranking.low and game.harem:
        return [mask for mask in masks if mask.bit_count() >= usable.size]
    return masks


def _subsets(mask: int, size: int) -> list[int]:
    bits = []
    while mask:
        bits.append(mask & -mask)
        mask &= mask - 1
    return list(map(sum, combinations(bits, size)))
