"""Which hands each term is true of.

A set of ranks is 13 bits, deuces lowest, as one suit of a mask is. So of two sets with no rank in common, the greater
number has the highest rank.
"""

from typing import Final, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rankhands._hands import Category

Flags: TypeAlias = NDArray[np.bool_]
_RankSets: TypeAlias = NDArray[np.uint16]

MADE_HANDS: Final = (
    *("straight flush", "four of a kind", "full house", "flush", "straight", "set", "trips", "two pair"),
    *("overpair", "top pair", "pocket pair below top pair", "middle pair", "weak pair", "ace high", "no made hand"),
)
"""Every hand is just one of these."""

_PAIRS: Final = MADE_HANDS[MADE_HANDS.index("overpair") : MADE_HANDS.index("ace high")]
_ALL_RANKS: Final = 0x1FFF
_ACE: Final = 1 << 12
_SIZE: Final = np.array([ranks.bit_count() for ranks in range(_ALL_RANKS + 1)], np.uint8)


class Texture(NamedTuple):
    """A board, and what the game makes of it."""

    board: int
    deck: int
    plays_two: bool
    """Whether a hand plays exactly two of its own cards, as in Omaha."""


def terms_of(masks: NDArray[np.uint64], categories: NDArray[np.uint8], texture: Texture) -> dict[str, Flags]:
    """For each term, whether it is true of each hand. `categories` has each hand's best five on this board."""
    own = [(masks >> np.uint64(16 * suit) & np.uint64(_ALL_RANKS)).astype(np.uint16) for suit in range(4)]
    shared = [texture.board >> 16 * suit & _ALL_RANKS for suit in range(4)]
    ranks, board_ranks = own[0] | own[1] | own[2] | own[3], shared[0] | shared[1] | shared[2] | shared[3]
    to_come = 5 - texture.board.bit_count()
    made = _made_hands(own, shared, categories)

    def is_one_of(*names: str) -> Flags:
        found: Flags = np.any([made[name] for name in names], axis=0)
        return found

    lacks_flush = ~is_one_of("straight flush", "four of a kind", "full house", "flush")
    flush, nut_flush, backdoor = (flags & lacks_flush for flags in _flush_draws(own, shared, texture))
    straight_ranks = _straight_ranks(board_ranks, texture)[ranks] * (lacks_flush & ~made["straight"] & (to_come > 0))
    above_board = _ALL_RANKS & -(1 << board_ranks.bit_length())
    draws = {
        "flush draw": flush & (to_come > 0),
        "nut flush draw": nut_flush & (to_come > 0),
        "backdoor flush draw": backdoor & (to_come > 1),
        "open-ended": straight_ranks >= 2,
        "wrap": (straight_ranks >= 3) & texture.plays_two,
        "gutshot": straight_ranks == 1,
        "overcards": is_one_of("ace high", "no made hand") & (_SIZE[ranks & above_board] >= 2) & (to_come > 0),
    }
    pair = is_one_of(*_PAIRS)
    both = {f"flush draw + {name}": draws["flush draw"] & draws[name] for name in ("open-ended", "gutshot")}
    both |= {f"{name} + pair": draws[name] & pair for name in ("flush draw", "open-ended", "gutshot")}
    return made | draws | both


def _made_hands(own: list[_RankSets], shared: list[int], categories: NDArray[np.uint8]) -> dict[str, Flags]:
    """A hand is the first of `MADE_HANDS` that fits it."""
    ranks, pocket_pairs, board_ranks, board_pairs = np.zeros_like(own[0]), np.zeros_like(own[0]), 0, 0
    for ours, theirs in zip(own, shared, strict=True):
        pocket_pairs |= ranks & ours
        ranks |= ours
        board_pairs |= board_ranks & theirs
        board_ranks |= theirs
    top = _highest(board_ranks)
    second = _highest(board_ranks ^ top)
    paired = ranks & board_ranks
    # On K-9-4-Q-Q, K9 has lost its nines to the queens.
    above_board_pair = _ALL_RANKS & -(1 << board_pairs.bit_length())
    three = categories == Category.THREE_OF_A_KIND
    fits = (
        categories == Category.STRAIGHT_FLUSH,
        categories == Category.FOUR_OF_A_KIND,
        categories == Category.FULL_HOUSE,
        categories == Category.FLUSH,
        categories == Category.STRAIGHT,
        three & (pocket_pairs & board_ranks > 0),
        three & (ranks & board_pairs > 0),
        _SIZE[paired & above_board_pair] >= 2,
        pocket_pairs > top,
        paired & top > 0,
        pocket_pairs > second,
        paired & second > 0,
        pocket_pairs | paired > 0,
        ranks & _ACE > 0,
        np.ones(len(ranks), np.bool_),
    )
    first = np.argmax(fits, axis=0)
    return {name: first == number for number, name in enumerate(MADE_HANDS)}


def _highest(ranks: int) -> int:
    return 1 << ranks.bit_length() >> 1


def _flush_draws(own: list[_RankSets], shared: list[int], texture: Texture) -> tuple[Flags, Flags, Flags]:
    """The hands that are one card from a flush, those of them with the suit's best card, and those two cards away."""
    draw, nut, backdoor = np.zeros((3, len(own[0])), np.bool_)
    for ours, theirs in zip(own, shared, strict=True):
        held = _SIZE[ours]
        plays = held >= (2 if texture.plays_two else 1)
        together = np.minimum(held, 2) + theirs.bit_count()
        draw |= plays & (together == 4)
        nut |= plays & (together == 4) & (ours & _highest(_ALL_RANKS ^ theirs) > 0)
        backdoor |= plays & (together == 3)
    return draw, nut, backdoor


def _straight_ranks(board_ranks: int, texture: Texture) -> NDArray[np.uint8]:
    """For each set of own ranks, how many ranks would give it a straight that is better than the board's own."""
    in_deck = texture.deck & _ALL_RANKS
    lowest = in_deck & -in_deck
    straights = [0b11111 << low for low in reversed(range(9)) if 1 << low >= lowest] + [_ACE | 0b1111 * lowest]
    own = np.arange(_ALL_RANKS + 1)
    count = np.zeros(len(own), np.uint8)
    for coming in (1 << rank for rank in range(13) if in_deck >> rank & 1):
        makes = np.zeros(len(own), np.bool_)
        for straight in straights:
            needed = straight & ~board_ranks & ~coming
            if not needed and not texture.plays_two:
                break  # The board has this one, so lower ones are worth nothing.
            if needed.bit_count() <= 2:
                makes |= (own & needed == needed) & (_SIZE[own & straight] >= (2 if texture.plays_two else 1))
        count += makes
    return count
