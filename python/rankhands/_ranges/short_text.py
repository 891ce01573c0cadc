"""A range as short text that reads back to the same hands and weights."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Context
from fractions import Fraction
from itertools import groupby, permutations
from math import comb, prod
from typing import Final

from rankhands._base.ids import BITS, JOKER_IDS, RANKS, TEXTS
from rankhands._ranges.weighted import Range

_DIGITS: Final = Context(prec=90)
_ACE: Final = len(RANKS) - 1


def short_text(hands: Range) -> str:
    """The greatest weight first: `QQ+,AKs,A5s-A2s:0.5`."""
    words = []
    for level, masks in sorted(zip(hands.levels, hands.by_weight().values(), strict=True), key=lambda each: -each[0]):
        ids = Range.of(dict.fromkeys(masks.tolist(), level)).ids.tolist()
        names = list(_names(sorted(map(tuple, ids), reverse=True)))
        if hands.cards == 2:
            names = _with_spans(names)
        words += [name if level == 1 else f"{name}:{weight_text(level)}" for name in names]
    return ",".join(words)


def weight_text(weight: Fraction) -> str:
    """Weights are written as decimals, so they have a decimal that is exact."""
    return str(_DIGITS.divide(weight.numerator, weight.denominator)).lower()


def _names(hands: list[tuple[int, ...]]) -> Iterator[str]:
    """Hands are named by their ranks alone where all suits are there, as in `AAKK`; else by how their suits go, as in
    `AxAyKxKy`, where every choice of those suits is there; else one by one."""
    by_ranks: dict[tuple[int, ...], list[tuple[int, ...]]] = defaultdict(list)
    for hand in hands:
        by_ranks[tuple(card >> 2 for card in hand)].append(hand)
    for ranks, alike in sorted(by_ranks.items(), reverse=True):
        if alike[0][0] in JOKER_IDS:
            yield from dict.fromkeys(map(_cards, alike))
        elif len(ranks) <= 4 and len(alike) == prod(comb(4, ranks.count(rank)) for rank in set(ranks)):
            yield "".join(RANKS[rank] for rank in ranks)
        else:
            yield from _by_suits(alike)


def _by_suits(hands: list[tuple[int, ...]]) -> Iterator[str]:
    by_shape: dict[tuple[int, ...], list[tuple[int, ...]]] = defaultdict(list)
    for hand in hands:
        mask = sum(BITS[card] for card in hand)
        by_shape[tuple(sorted(mask >> 16 * suit & 0xFFFF for suit in range(4)))].append(hand)
    for shape, alike in by_shape.items():
        if len(alike) < len(set(permutations(shape))):
            yield from map(_cards, alike)
            continue
        hand = alike[0]
        variable = dict(zip(dict.fromkeys(card & 3 for card in hand), "xyzw", strict=False))
        if len(hand) == 2:
            yield RANKS[hand[0] >> 2] + RANKS[hand[1] >> 2] + ("s" if len(variable) == 1 else "o")
        else:
            yield "".join(RANKS[card >> 2] + variable[card & 3] for card in hand)


def _cards(hand: tuple[int, ...]) -> str:
    text = "".join(TEXTS[card] for card in hand)
    return "joker" if text == "Jk" else text  # Alone, `Jk` is a jack and a king.


def _with_spans(names: list[str]) -> list[str]:
    """Pairs, then suited hands, then offsuit ones, then single hands. `AKs` and `AKo` are joined where their runs are
    the same."""
    kinds = {name for name in names if len(name) < 4}
    kinds |= {name + suits for name in kinds if len(name) == 2 and name[0] != name[1] for suits in "so"}
    words = [
        _span(RANKS[first] * 2, RANKS[last] * 2, first == _ACE)
        for first, last in _runs([rank for rank in range(len(RANKS)) if RANKS[rank] * 2 in kinds])
    ]
    by_suits: dict[str, list[str]] = {"": [], "s": [], "o": []}
    for high in reversed(range(len(RANKS))):
        top = RANKS[high]
        runs = {suits: _runs([low for low in range(high) if top + RANKS[low] + suits in kinds]) for suits in "so"}
        both = [run for run in runs["s"] if run in runs["o"]]
        for suits, found in {"": both, **runs}.items():
            for first, last in found:
                if not suits or (first, last) not in both:
                    ends = (top + RANKS[low] + suits for low in (first, last))
                    by_suits[suits].append(_span(next(ends), next(ends), first == high - 1))
    return [*words, *by_suits[""], *by_suits["s"], *by_suits["o"], *(name for name in names if len(name) == 4)]


def _runs(ranks: list[int]) -> list[tuple[int, int]]:
    """The highest and lowest of each unbroken run, highest run first."""
    falling = enumerate(sorted(ranks, reverse=True))
    runs = [[rank for _, rank in run] for _, run in groupby(falling, key=sum)]  # Along a run, place + rank is constant.
    return [(run[0], run[-1]) for run in runs]


def _span(first: str, last: str, reaches_top: bool) -> str:
    return first if first == last else f"{last}+" if reaches_top else f"{first}-{last}"
