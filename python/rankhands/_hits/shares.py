"""`rankhands.hits`."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rankhands._arrays.scores import score_many
from rankhands._base.errors import CardError, PokerError
from rankhands._base.ids import JOKERS, UNKNOWN, cards_text
from rankhands._cards import HandLike
from rankhands._equity.players import read_player
from rankhands._equity.ranges import read_range
from rankhands._hands import Ranking
from rankhands._hands.scales import categories
from rankhands._hits.terms import Texture, terms_of
from rankhands._rules import Game, GameLike, load_game, rules_of
from rankhands._rules.zones import OWN, SHARED
from rankhands._showdown.validator import BOARD_LABEL, read_dealt

_LABEL = "the hand"


class HitCounts(NamedTuple):
    """What `hits` found, with what the command prints beside it."""

    shares: dict[str, float]
    hands: dict[str, int]
    """How many hands each term is true of, whatever their weights."""
    total: int
    note: str


def hits(
    hands: HandLike | Mapping[str, float],
    board: HandLike,
    game: GameLike = "holdem",
    dead: HandLike | None = "",
    **options: object,
) -> dict[str, float]:
    """The share of a range that has made each kind of hand on a board, and that has each draw.

    `hands` is a range or one hand, in hold'em or Omaha. Every term is a key, such as "top pair", "set", "flush draw"
    or "gutshot". The made hands come first and add up to 1, and the draws overlap. Shares follow the range's weights,
    and leave out hands that hold a card of the board or a dead card. Other keywords are options of the game.
    """
    return count_hits(hands, board, load_game(game, **options), "" if dead is None else dead).shares


def count_hits(given: HandLike | Mapping[str, float], board: HandLike, game: Game, dead: HandLike) -> HitCounts:
    ranking, plays_two = _how_hands_are_made(game)
    player = read_player(game, _LABEL, given)
    held, shared, out = read_dealt(game, [(_LABEL, player.cards), (BOARD_LABEL, board), ("the dead cards", dead)])
    if UNKNOWN in shared.ids or not 3 <= len(shared.ids) <= 5:
        raise CardError(f"the board has {shared.mask.bit_count()} known cards, but hits needs a flop, turn or river")
    known = [card for card in held.ids if card != UNKNOWN]
    own = len(rules_of(game).sizes.own)
    if len(held.ids) + (player.hands.cards if player.hands else 0) > own:
        raise CardError(f"{_LABEL} has too many cards: {game.name} takes {own}")
    if player.hands:
        hands = player.hands.within(game.deck & ~held.mask & ~shared.mask & ~out.mask)
    else:
        hands = read_range(cards_text(known) or "random", game).within(game.deck & ~shared.mask & ~out.mask)
    if not hands:
        raise PokerError("every hand in the range has a card that is on the board or dead")
    masks = hands.masks | np.uint64(held.mask)
    scores = score_many(masks, board=cards_text(shared.ids), game=game)
    terms = terms_of(masks, categories(scores, ranking), Texture(shared.mask, game.deck, plays_two))

    def weight_of(tiers: NDArray[np.uint32]) -> int:
        counts = np.bincount(tiers, minlength=len(hands.levels)).tolist()
        return sum(count * level for count, level in zip(counts, hands.whole_levels, strict=True))

    total = weight_of(hands.tiers)
    shares = {name: weight_of(hands.tiers[flags]) / total for name, flags in terms.items()}
    counts = {name: int(np.count_nonzero(flags)) for name, flags in terms.items()}
    return HitCounts(shares, counts, len(hands), player.note.removeprefix(f"{_LABEL}: "))


def _how_hands_are_made(game: Game) -> tuple[str, bool]:
    """The ranking, and whether exactly two own cards play. Refuses a game in which the terms would mislead."""
    rules = rules_of(game)
    contest, sizes = rules.contests[0], rules.sizes
    picks = [{(frozenset(pick.sources), pick.size) for pick in recipe} for recipe in contest.recipes]
    plays_any = picks == [{(frozenset((*OWN, SHARED)), None)}] and len(sizes.own) == 2
    plays_two = picks == [{(frozenset(OWN), 2), (frozenset([SHARED]), 3)}]
    if not (plays_any or plays_two) or len(rules.boards) != 1 or sizes.boards[-1] != 5 or not all(sizes.own):
        reason = "does not make its hands as they do"
    elif rules.wilds or rules.deck & JOKERS:
        reason = "has wild cards"
    elif not isinstance(contest.ranking, Ranking) or contest.ranking.name not in ("high", "short-deck"):
        reason = "is not played for high"
    else:
        return contest.ranking.name, plays_two
    raise PokerError(f"hits has terms for hold'em and Omaha, and {game.name} {reason}")
