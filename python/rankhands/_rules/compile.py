"""From a game's options to its `Rules`. Only this package knows what `mechanism`, `use` and `harem` mean."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import groupby
from typing import TYPE_CHECKING, Final

from rankhands._base.ids import rank_mask
from rankhands._cards import wild_mask
from rankhands._hands import Ranking
from rankhands._rules import values
from rankhands._rules.awards import AwardRule, Declared, Inversion, TieStays, Trump
from rankhands._rules.card_words import all_of_these, one_of_these
from rankhands._rules.compiled import Rules
from rankhands._rules.contests import Contest
from rankhands._rules.mechanisms import steps_of, zone_of
from rankhands._rules.rounds import held_after
from rankhands._rules.sizes import Growth, Sizes
from rankhands._rules.streets import MAX_CARDS, Street
from rankhands._rules.triggers import ExtraCard, PayOrFold, Trigger
from rankhands._rules.ways_to_win import contests_of
from rankhands._rules.wilds import (
    Bug,
    FixedWilds,
    FollowedWilds,
    LowestCardWilds,
    SharedCardWilds,
    SpoiledWilds,
    WildRule,
)
from rankhands._rules.zones import OWN, OWN_DOWN, UP, Source, board_zones

if TYPE_CHECKING:
    from rankhands._rules.game import Game

_JACKS, _QUEENS, _KINGS = rank_mask(9), rank_mask(10), rank_mask(11)
_LOW_HOLE: Final = LowestCardWilds(
    (OWN_DOWN,),
    "the rank of your lowest down card",
    "The rank of your lowest down card that is not wild already, ace high, is wild for you.",
)
_LITTLE_ONES: Final = LowestCardWilds(
    OWN,
    "the rank of your lowest card",
    "The rank of the lowest of your own cards that is not wild already, ace high, is wild for you.",
)


def compile_rules(game: "Game") -> Rules:
    """The blocks of a game whose options have been checked."""
    sizes = _sizes(game)
    contests = tuple(contests_of(game, sizes))
    letters = "".join("u" if street.step == "show" else street.cards for street in game.streets if not street.draw)
    return Rules(
        deck=game.deck,
        zones=tuple(dict.fromkeys([*(zone_of(game, letter) for letter in letters), *board_zones(game.boards)])),
        steps=steps_of(game, sizes),
        sizes=sizes,
        wilds=tuple(_wilds(game, contests)),
        contests=contests,
        awards=tuple(_awards(game, contests)),
        losers_match=game.matched,
        triggers=tuple(_triggers(game)),
    )


def _sizes(game: "Game") -> Sizes:
    streets, growth = game.streets[: game._rounds[game._round].streets], None
    earlier = [each.held.cards for each in game._rounds[:-1] if not game._is_last_hand]
    if game.mechanism == "kenosha":
        first, repeated = game.streets
        streets = (first, *[repeated] * ((game.cards or 0) - len(first.cards)))
        most = MAX_CARDS if game.cards is None else min(MAX_CARDS, game.cards + game.card_after_call)
        growth = Growth(repeated.cards == "d", most, game.cards is not None, game.card_after_call)
    elif game.mechanism == "rollercoaster":
        streets, earlier = streets[: game.cards], list(range(1, len(streets)))
    held, boards = held_after(streets), [0]
    for street in streets:
        if street.board:
            boards.append(boards[-1] + street.board)
    steps = {street.step for street in game.streets if street.step}
    plain_stud = (game.mechanism, game.use) == ("streets", "any") and not set("bx") & set(game._letters) and not steps
    ends_with_a_card = game.streets[-1].cards in ("d", "u") and len(held.own) > 1
    return Sizes(
        held.own,
        tuple(boards),
        rivals_fill_board=game.use == "others",
        board_stands_for_rivals=game.use == "table",
        may_share_last=game.shared_last_card and plain_stud and ends_with_a_card,
        growth=growth,
        earlier_rounds=tuple(dict.fromkeys(earlier)) if game.cards is None else (),
        board_count=game.boards,
        board_names=tuple(values.items(game.board_names)),
        most_held=held.most,
        extra_for=wild_mask(game.extra_card or None) & game.deck,
        face_up=tuple(zone for street in streets for zone in _face_up(game, street)),
        up_cards_tell_all=game.mechanism != "no-peek" and not ("buy" in steps and False in held.own),
    )


def _face_up(game: "Game", street: Street) -> Iterator[str]:
    if street.step == "show":
        yield from [UP.name] * street.count
    for letter, run in groupby(street.cards):
        count = len(list(run))
        if letter == "b":
            yield from (zone.name for zone in board_zones(game.boards) for _ in range(count))
        elif letter in "upf":
            yield from [zone_of(game, letter).name] * count


def _hands(contests: tuple[Contest, ...]) -> list[Contest]:
    return [contest for contest in contests if isinstance(contest.ranking, Ranking)]


def _wilds(game: "Game", contests: tuple[Contest, ...]) -> Iterator[WildRule]:
    of_round = values.items(game.wild_by_round)[game._round] if game.wild_by_round else "none"
    if fixed := ",".join(cards for cards in (game.wild, of_round) if not values.is_none(cards)):
        yield FixedWilds(wild_mask(fixed), all_of_these(fixed))
    if game.bug:
        yield Bug()
    if game.follow_the:
        yield FollowedWilds(
            wild_mask(game.follow_the),
            f"{all_of_these(game.follow_the)} and the rank that follows",
            f"Every {one_of_these(game.follow_the)}, and the rank of the next card face up after the latest one.",
        )
    if number := game.wild_shared_card:
        yield SharedCardWilds(
            tuple(Source("table", zone.name, (number - 1,)) for zone in board_zones(game.boards)),
            f"the rank of shared card {number}",
            f"Shared card {number}{' of each board' if game.boards > 1 else ''}, and every card of its rank.",
        )
    if game.low_hole_wild:
        yield _LOW_HOLE
    if game.little_ones:
        yield _LITTLE_ONES
    if game.harem:
        yield SpoiledWilds(
            _JACKS | _KINGS,
            _QUEENS,
            tuple(dict.fromkeys(source for contest in _hands(contests) for source in contest.sources)),
            label="jacks and kings unless you have a queen",
            sentence="Jacks and kings, but a player who has a queen has no wilds of any kind.",
            note="a queen, so no wilds",
        )


def _awards(game: "Game", contests: tuple[Contest, ...]) -> Iterator[AwardRule]:
    if game.declare:
        sides = [(each.group, isinstance(each.ranking, Ranking) and each.ranking.low) for each in contests]
        in_order = sorted(range(len(contests)), key=sides.__getitem__)
        yield Declared(tuple(zip(in_order[::2], in_order[1::2], strict=False)))
    if game.harem:
        recipes = tuple(dict.fromkeys(recipe for contest in _hands(contests) for recipe in contest.recipes))
        harem = Contest("harem", contests[0].ranking, recipes)
        yield Trump(_QUEENS, 3, harem, "Three queens are a harem, which takes the whole pot.")
    if game.mutany:
        sentence = "But it is a mutany: whoever would have won is out, and the other live players share the pot."
        yield Inversion("mutany", sentence)
    if game.matched and game.ties_stay:
        yield TieStays()


def _triggers(game: "Game") -> Iterator[Trigger]:
    for entry in values.items(game.pay_or_fold):
        cards, price = entry.split(": ")
        yield PayOrFold(wild_mask(cards), cards, None if price == "pot" else Decimal(price))
    if game.extra_card:
        yield ExtraCard(wild_mask(game.extra_card), game.extra_card)
