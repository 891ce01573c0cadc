"""From piles of cards back to text that `equity` reads as the same piles."""

from collections.abc import Sequence

from rankhands._base.ids import RANKS, cards_text, ids_of
from rankhands._equity.spot import Spot
from rankhands._rules import Rules


def board_text(rules: Rules, piles: Sequence[Sequence[int]]) -> str:
    """The boards, given the ids in each of `Rules.piles`, with any `??`."""
    texts = []
    for board in rules.boards:
        placed = []
        for pile, cards in zip(rules.piles, piles, strict=True):
            beyond = range(rules.sizes.boards[-1], rules.sizes.boards[-1] + len(cards))
            placed += list(zip((*pile.places, *beyond), cards, strict=False)) if pile.pile == board else []
        texts.append(cards_text(card for _, card in sorted(placed)))
    return " / ".join(texts)


def stated_rank(spot: Spot) -> str | None:
    """The argument `follows` of a spot."""
    if spot.earlier is None:
        return None
    leader, follower = spot.earlier
    return RANKS[ids_of(follower)[0] >> 2] if leader and follower else "none"
