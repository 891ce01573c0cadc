"""`Rules` as plain numbers, for the judge in C. Each tuple here is a struct of csrc/judge/rules.h, field by field.

src/rules.pxi reads them, and refuses more blocks of a kind than C has room for.
"""

import weakref
from typing import Final, NamedTuple

from rankhands._hands import Ranking
from rankhands._rules import (
    AwardRule,
    CardRanking,
    Contest,
    FixedWilds,
    Inversion,
    Rules,
    SpoiledWilds,
    TieStays,
    Trump,
    WildRule,
    unknown_block,
)
from rankhands._rules.zones import Source, Sources

ALL_CARDS: Final = -1

_BEST_HAND, _BEST_CARD = range(2)
_FIXED_WILDS, _SPOILED_WILDS = range(2)
_TRUMP, _INVERSION, _TIE_STAYS = range(3)
_PLAYERS_SOURCES: Final = (Source("own", "down"), Source("own", "up"), Source("rivals", "down"), Source("rivals", "up"))
_WHERE: Final = "the tile judge"


class EncodedContest(NamedTuple):
    """An `rh_contest`."""

    kind: int
    ranking: int
    cards: int
    worth: tuple[int, ...]
    qualifier: int
    weight: int
    group: int
    recipes: tuple[tuple[tuple[int, int], ...], ...]
    """The sources and the size of each pick of each recipe."""


class EncodedWildRule(NamedTuple):
    """An `rh_wild_rule`."""

    kind: int
    cards: int
    spoilers: int = 0
    sources: int = 0


class EncodedAwardRule(NamedTuple):
    """An `rh_award_rule`."""

    kind: int
    cards: int = 0
    needed: int = 0
    contest: int = 0


class EncodedRules(NamedTuple):
    """An `rh_rules`."""

    deck: int
    boards: int
    parts: int
    """How many of the contests win a part of the pot. Any after those are read only by an award rule."""
    contests: tuple[EncodedContest, ...]
    wilds: tuple[EncodedWildRule, ...]
    awards: tuple[EncodedAwardRule, ...]


_ENCODED: Final[dict[int, EncodedRules]] = {}
"""By the `id` of each `Rules` that is still alive. Hashing one would take longer than judging a tile."""


def encode(rules: Rules) -> EncodedRules:
    """What the judge in C needs of some rules. A block that it does not know raises `NotImplementedError`."""
    if id(rules) not in _ENCODED:
        _ENCODED[id(rules)] = _rules(rules)
        weakref.finalize(rules, _ENCODED.pop, id(rules), None)
    return _ENCODED[id(rules)]


def _rules(rules: Rules) -> EncodedRules:
    scored = list(rules.contests)
    awards = tuple(_award_rule(award, scored) for award in rules.awards)
    groups = list(dict.fromkeys(contest.group for contest in scored))
    return EncodedRules(
        deck=rules.deck,
        boards=len(rules.boards),
        parts=len(rules.contests),
        contests=tuple(_contest(rules, contest, groups.index(contest.group)) for contest in scored),
        wilds=tuple(_wild_rule(rules, rule) for rule in rules.wilds),
        awards=awards,
    )


def _sources(rules: Rules, sources: Sources) -> int:
    """One bit for each source."""
    known = (*_PLAYERS_SOURCES, *(Source("table", name) for name in rules.boards))
    for source in sources:
        if source not in known:
            raise unknown_block(source, _WHERE)
    return sum(1 << known.index(source) for source in set(sources))


def _contest(rules: Rules, contest: Contest, group: int) -> EncodedContest:
    recipes = tuple(
        tuple((_sources(rules, pick.sources), ALL_CARDS if pick.size is None else pick.size) for pick in recipe)
        for recipe in contest.recipes
    )
    terms = (contest.qualifier, contest.weight, group, recipes)
    match contest.ranking:
        case Ranking(code=code):
            return EncodedContest(_BEST_HAND, code, 0, (0,) * 13, *terms)
        case CardRanking(cards, worth):
            return EncodedContest(_BEST_CARD, 0, cards, worth, *terms)
        case _:
            raise unknown_block(contest.ranking, _WHERE)


def _wild_rule(rules: Rules, rule: WildRule) -> EncodedWildRule:
    match rule:
        case FixedWilds():
            return EncodedWildRule(_FIXED_WILDS, rule.cards)
        case SpoiledWilds():
            return EncodedWildRule(_SPOILED_WILDS, rule.cards, rule.spoilers, _sources(rules, rule.sources))
        case _:
            raise unknown_block(rule, _WHERE)


def _award_rule(award: AwardRule, scored: list[Contest]) -> EncodedAwardRule:
    match award:
        case Trump():
            return EncodedAwardRule(_TRUMP, award.cards, award.count, _place_among(scored, award.contest))
        case Inversion():
            return EncodedAwardRule(_INVERSION)
        case TieStays():
            return EncodedAwardRule(_TIE_STAYS)
        case _:
            raise unknown_block(award, _WHERE)


def _place_among(scored: list[Contest], contest: Contest) -> int:
    """The number of a contest that gives the same scores as this one, which is added if there is none."""
    for number, other in enumerate(scored):
        if (other.ranking, other.recipes) == (contest.ranking, contest.recipes):
            return number
    scored.append(contest)
    return len(scored) - 1
