"""Which cards make a score, and what each wild stands for. The score is already known: this only explains it."""

from collections.abc import Sequence
from itertools import permutations

from rankhands._base.ids import BITS, JOKERS
from rankhands._hands.categories import ACE, Category, Pattern
from rankhands._hands.rankings import Ranking

_SUITS_BEST_FIRST = (3, 2, 1, 0)
_OF_RANK = [tuple(rank * 4 + suit for suit in _SUITS_BEST_FIRST) for rank in range(13)]


def choose_five(ids: Sequence[int], shape: Pattern, ranking: Ranking, wild: int) -> tuple[list[int], list[int]]:
    """The cards that play, in the order of `shape.ranks`, and the card that each plays as."""
    wilds = [card for card in ids if BITS[card] & (wild | JOKERS)]
    naturals = [card for card in ids if card not in wilds] if wilds else list(ids)
    if ranking.is_badugi:
        plays_as = _badugi(shape.ranks, naturals)
    elif shape.category in (Category.FLUSH, Category.STRAIGHT_FLUSH):
        suited = ([rank * 4 + suit for rank in shape.ranks] for suit in _SUITS_BEST_FIRST)
        makeable = (five for five in suited if sum(card not in naturals for card in five) <= len(wilds))
        plays_as = max(makeable, key=lambda five: sum(card in ids for card in five))
    else:
        plays_as = _any_suits(shape.ranks, naturals, wilds)
        if ranking.flushes and len(plays_as) == 5 and len({card & 3 for card in plays_as}) == 1:
            _break_flush(plays_as, naturals, wilds)
    return _as_held(plays_as, naturals, wilds) if wilds else plays_as, plays_as


def choose_five_with_bug(
    ids: Sequence[int], shape: Pattern, ranking: Ranking, wild: int
) -> tuple[list[int], list[int]]:
    """`choose_five`, where the joker is wild only in a straight or a flush, and elsewhere an ace if one plays."""
    others = [card for card in ids if not BITS[card] & JOKERS]
    if len(others) == len(ids) or shape.category in (Category.STRAIGHT, Category.FLUSH, Category.STRAIGHT_FLUSH):
        return choose_five(ids, shape, ranking, wild)
    natural_aces = sum(card >> 2 == ACE and not BITS[card] & wild for card in others)
    if shape.ranks.count(ACE) <= natural_aces:
        return choose_five(others, shape, ranking, wild)
    place = shape.ranks.index(ACE) + shape.ranks.count(ACE) - 1
    rest = shape._replace(ranks=shape.ranks[:place] + shape.ranks[place + 1 :])
    held, plays_as = choose_five(others, rest, ranking, wild)
    (bug,) = set(ids) - set(others)
    ace = next((card for card in _OF_RANK[ACE] if card not in plays_as), _OF_RANK[ACE][0])
    return [*held[:place], bug, *held[place:]], [*plays_as[:place], ace, *plays_as[place:]]


def _badugi(ranks: Sequence[int], naturals: list[int]) -> list[int]:
    choices = ([rank * 4 + suit for rank, suit in zip(ranks, suits, strict=False)] for suits in permutations(range(4)))
    return next(cards for cards in choices if all(card in naturals for card in cards))


def _any_suits(ranks: Sequence[int], naturals: list[int], wilds: list[int]) -> list[int]:
    """For each rank a natural card, else a wild as itself, else a card that is not yet among the five."""
    chosen: list[int] = []
    held = (*naturals, *wilds)
    for rank in ranks:
        for card in held + _OF_RANK[rank]:
            if card >> 2 == rank and card not in chosen:
                chosen.append(card)
                break
        else:
            chosen.append(_OF_RANK[rank][0])
    return chosen


def _break_flush(five: list[int], naturals: list[int], wilds: list[int]) -> None:
    """Changes one suit in five cards that came out suited by chance. The score says that this can be done."""
    for place, card in enumerate(five):
        twin = next((other for other in naturals if other >> 2 == card >> 2 and other != card), None)
        if twin is not None:
            five[place] = twin
            return
    stand_ins = [place for place, card in enumerate(five) if card not in naturals]
    place = min(stand_ins, key=lambda place: five[place] in wilds, default=4)
    five[place] ^= 1


def _as_held(plays_as: list[int], naturals: list[int], wilds: list[int]) -> list[int]:
    spare = iter([card for card in wilds if card not in plays_as])
    held: list[int] = []
    for card in plays_as:
        held.append(card if card not in held and (card in naturals or card in wilds) else next(spare))
    return held
