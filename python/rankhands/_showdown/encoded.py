"""`Rules` as plain numbers, for the judge in C. Each tuple here is a struct of csrc/judge/rules.h, field by field.

src/rules.pxi reads them, and refuses more blocks of a kind than C has room for.
"""

import weakref
from typing import Final, NamedTuple

from rankhands._hands import Ranking
from rankhands._rules import (
    AwardRule,
    Bug,
    CardRanking,
    Contest,
    Declared,
    FixedWilds,
    FollowedWilds,
    Inversion,
    LowestCardWilds,
    Rules,
    SharedCardWilds,
    SpoiledWilds,
    TieStays,
    Trump,
    WildRule,
    unknown_block,
)
from rankhands._rules.zones import Source, Sources

ALL_CARDS: Final = -1
DECLARATIONS: Final = {"high": 1, "low": 2, "both": 3}

_BEST_HAND, _BEST_CARD = range(2)
_FIXED_WILDS, _SPOILED_WILDS, _BUG, _FOLLOWED_WILDS, _SHARED_CARD_WILDS, _LOWEST_CARD_WILDS = range(6)
_UNCLAIMED: Final = ("others", "carry", "deal-again")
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
    needs_card: int
    unclaimed: int
    other_half: int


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


class SingleCards(NamedTuple):
    """An `rh_single_cards`: what the table's zones after `Rules.piles` hold, a card each."""

    face_up: tuple[int, ...] = ()
    follower_is_stated: bool = False
    up_cards: tuple[tuple[int, int], ...] = ()
    """Each zone that holds a seat's up card, with that seat."""
    spares: int = 0
    hand: int = 0
    extra_for: int = 0
    down_cards_too: bool = False


class EncodedRules(NamedTuple):
    """An `rh_rules`."""

    deck: int
    boards: int
    parts: int
    """How many of the contests win a part of the pot. Any after those are read only by an award rule."""
    contests: tuple[EncodedContest, ...]
    wilds: tuple[EncodedWildRule, ...]
    awards: tuple[EncodedAwardRule, ...]
    layout: SingleCards = SingleCards()

    def with_zones(self, count: int, layout: SingleCards) -> "EncodedRules":
        """The same, with so many more zones on the table."""
        return self._replace(boards=self.boards + count, layout=layout)

    def for_the_lead(self) -> "EncodedRules":
        """The same, but the first contest is won by whoever leads in it, whether or not they would be paid."""
        first = self.contests[0]._replace(qualifier=0, needs_card=0)
        trumps = tuple(award for award in self.awards if award.kind == _TRUMP)
        return self._replace(contests=(first, *self.contests[1:]), awards=trumps)


def player_source(source: Source) -> int:
    """Some of the players' cards, as `rh_sources`."""
    return 1 << _PLAYERS_SOURCES.index(source)


def zone_source(zone: int) -> int:
    """One of the table's zones, as `rh_sources`."""
    return 1 << len(_PLAYERS_SOURCES) + zone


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
    awards = tuple(_award_rule(award, scored) for award in rules.awards if not isinstance(award, Declared))
    declared = rules.has(Declared)
    lows = dict(declared.halves) if declared else {}
    groups = list(dict.fromkeys(contest.group for contest in scored))
    contests = [_contest(rules, each, groups.index(each.group), lows.get(number)) for number, each in enumerate(scored)]
    return EncodedRules(
        deck=rules.deck,
        boards=len(rules.piles),
        parts=len(rules.contests),
        contests=tuple(contests),
        wilds=tuple(_wild_rule(rules, rule) for rule in rules.wilds),
        awards=awards,
    )


def _sources(rules: Rules, sources: Sources) -> int:
    """One bit for each of the players' sources, and for each pile of shared cards."""
    bits = 0
    for source in sources:
        if source in _PLAYERS_SOURCES:
            bits |= player_source(source)
        elif source.whose == "table" and source.pile in rules.boards:
            bits |= sum(map(zone_source, rules.piles_in(source)))
        else:
            raise unknown_block(source, _WHERE)
    return bits


def _contest(rules: Rules, contest: Contest, group: int, low: int | None) -> EncodedContest:
    recipes = tuple(
        tuple((_sources(rules, pick.sources), ALL_CARDS if pick.size is None else pick.size) for pick in recipe)
        for recipe in contest.recipes
    )
    unclaimed, other_half = _UNCLAIMED.index(contest.unclaimed), 0 if low is None else low + 1
    terms = (contest.qualifier, contest.weight, group, recipes, contest.needs_card, unclaimed, other_half)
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
        case Bug():
            return EncodedWildRule(_BUG, 0)
        case FollowedWilds():
            return EncodedWildRule(_FOLLOWED_WILDS, rule.cards)
        case SharedCardWilds():
            return EncodedWildRule(_SHARED_CARD_WILDS, 0, 0, _sources(rules, rule.sources))
        case LowestCardWilds():
            return EncodedWildRule(_LOWEST_CARD_WILDS, 0, 0, _sources(rules, rule.sources))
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
