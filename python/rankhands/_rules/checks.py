"""Refusals: rules that have no meaning together, and a table of the wrong size."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Final

from rankhands._base.errors import PokerError
from rankhands._hands import RANKINGS
from rankhands._rules import values
from rankhands._rules.game import Game, at_cards, rules_of, shape_at
from rankhands._rules.options import OPTIONS, is_set
from rankhands._rules.part_checks import part_faults, use_faults, winner_faults
from rankhands._rules.qualifiers import need_of
from rankhands._rules.rounds import held_after
from rankhands._rules.streets import MAX_CARDS, read_deal, street_text

_NEED_A_MEANING: Final = (
    *("boards", "runs", "lines", "declare", "ranking-by-round", "follow-the", "wild-shared-card", "low-hole-wild"),
    "board-names",
    *("wild-by-round", "roll-your-own", "hand-to-open", "hand-to-win", "card-to-win", "pay-or-fold", "extra-card"),
)
"""Options that a game may not have outside their scope, even from a modifier or its base. The others lie idle."""
_MAX_CONTESTS: Final = 15
_MAX_PILES: Final = 16
_MAX_RECIPES: Final = 16
"""These three are what csrc/judge/rules.h has room for, with one contest kept for a trump."""
_DEALS: Final = {
    "rohr": (r"[du]+", "one street of down and up cards with no betting, as in ddu"),
    "rollercoaster": (r"d( / d)+", "one down card a street with no betting, as in d / d / d"),
    "bid": (r"d+", "one street of down cards with no betting, as in ddddd"),
    "kenosha": (r"[du]+ \| [du] \|", "a first street and the one card that repeats, as in dd | d |"),
    "no-peek": (r"d+ \|", "one street of down cards, as in ddddddd |"),
}
"""The deals that each mechanism can play."""


def checked(game: Game, given: Iterable[str] = ()) -> Game:
    """`game`, if its rules have a meaning together and each of the options `given` has one in it."""
    # Each group of faults is looked for only once those before it are ruled out, and relies on that.
    check_deal(game)
    for in_round in (game, *(at_cards(game, cards) for cards in rules_of(game).sizes.earlier_rounds)):
        for faults in (use_faults, winner_faults, _size_faults):
            _refuse_any(game, faults(in_round))
    _refuse_any(game, _choice_faults(game))
    _check_scopes(game, given)
    return game


def check_deal(game: Game) -> None:
    """Refuse a deal that cannot be played, and options that it has no place for. Any other game can be compiled."""
    for faults in (_deal_faults, _step_faults):
        _refuse_any(game, faults(game))
    _check_scopes(game, filter(partial(is_set, game), _NEED_A_MEANING))
    for faults in (_round_faults, part_faults):
        _refuse_any(game, faults(game))


def _check_scopes(game: Game, keys: Iterable[str]) -> None:
    for key in keys:
        scope = OPTIONS[key].scope
        if not scope.holds(game):
            raise PokerError(f"option {key} has no meaning in {game.name}: it is for {scope.games}")


def _refuse_any(game: Game, faults: Iterator[str]) -> None:
    if fault := next(faults, None):
        raise PokerError(f"{game.name} cannot be played: {fault}")


def check_seats(game: Game, seats: int) -> None:
    """Refuse a table that is too small or too large for the game."""
    if not game.min_seats <= seats <= game.max_seats:
        fault = "few" if seats < game.min_seats else "many"
        raise PokerError(f"too {fault} players: {game.name} seats {game.min_seats} to {game.max_seats}, not {seats}")


def _deal_faults(game: Game) -> Iterator[str]:
    if not game.deal:
        yield 'it needs a deal, such as deal = "dd | bbb | b | b |", or a base game'
    if game.mechanism in _DEALS:
        pattern, wanted = _DEALS[game.mechanism]
        if not re.fullmatch(pattern, game.deal):
            yield f"the {game.mechanism} mechanism deals {wanted}"
    if not re.match(r"[a-z]*[dufp]", game.deal):
        yield "its first street gives the players no cards"
    if "x" in game._letters.partition("d")[0]:
        yield "it has a draw before any down card"
    if game.mechanism in ("rohr", "rollercoaster") and (game.hand_to_win or game.card_to_win):
        yield "a hand or a card to win has no meaning in Rohr and rollercoaster, whose last pot cannot stay"
    if game.final_bet and game.mechanism != "bid":
        yield "final-bet is for bid poker"
    if game.blinds and not game.has_betting:
        yield "blinds need a betting round: set blinds to none"
    if game.cards is not None:
        if not OPTIONS["cards"].scope.holds(game):
            yield f"cards is for {OPTIONS['cards'].scope.games}"
        least, most = len(game.streets[0].cards), MAX_CARDS if game.mechanism == "kenosha" else len(game.streets)
        if game.mechanism == "streets":
            if game.cards not in (sizes := [each.held.cards for each in game._rounds]):
                yield f"cards is {game.cards}, but its rounds have {', '.join(map(str, sizes))}, shared ones included"
        elif not least <= game.cards <= most:
            yield f"cards is {game.cards}, but a hand holds {least} to {most}"


def _step_faults(game: Game) -> Iterator[str]:
    streets = read_deal(game.deal)
    for number, street in enumerate(streets):
        before = held_after(streets[:number]).own
        if street.count > sum(before):
            yield f"{street_text(street)} needs {street.count} down, and a player has only {sum(before)} by then"
        if street.step == "discard" and street.count == len(before):
            yield f"{street_text(street)} leaves a player with no cards"
        if street.draw and not any(before):
            yield "it has a draw when no down card is left"
        if street.step == "buy" and len(before) == sum(each.forehead for each in streets[:number]):
            yield "it has a buy when players have no down or up card"


def _round_faults(game: Game) -> Iterator[str]:
    by_round = {"wild-by-round": game.wild_by_round, "ranking-by-round": game.ranking_by_round}
    listed = {key: values.items(text) for key, text in by_round.items() if text}
    for key, each in listed.items():
        if len(each) != len(game._rounds):
            yield f"{key} has {len(each)} values, but there are {len(game._rounds)} rounds, counting any showdown"
    # A round is known by its number of cards, but for the last one.
    known: dict[int, object] = {}
    for number, (_, held, _) in enumerate(game._rounds[:-1]):
        terms = (held.own, [each[number] for each in listed.values()])
        if known.setdefault(held.cards, terms) != terms:
            yield f"two of its rounds have {held.cards} cards but different rules, so a hand cannot say which it is in"
    if game.hand_to_open and not need_of(game.hand_to_open, RANKINGS[game.ranking]):
        yield f"hand-to-open is {game.hand_to_open}, which has no meaning in a game that is ranked {game.ranking}"


def _choice_faults(game: Game) -> Iterator[str]:
    if game.hand_to_open and (game.blinds or game.button_blind or game.bring_in):
        yield "a hand to open has no meaning where a blind or a bring-in makes the first bet"
    if game.hand_to_open and "f" in game._letters:
        yield "a hand to open has no meaning where players cannot see their own cards"
    if game.bug and game.jokers > 1:
        yield "the bug has no meaning with two jokers: it is the deck's only one"
    shared = shape_at(game, 1).board
    if game.cards is None and (game.wild_shared_card or 0) > shared:
        yield f"wild-shared-card is {game.wild_shared_card}, but only {shared} are shared"


def _size_faults(game: Game) -> Iterator[str]:
    rules, shape = rules_of(game), shape_at(game, 1)
    cards = max(shape.own, rules.sizes.most_held) + rules.sizes.most_extra + shape.board
    if cards > MAX_CARDS:
        yield f"a hand would have {cards} cards, and the most is {MAX_CARDS}"
    if len(rules.contests) > _MAX_CONTESTS:
        yield f"its pot would have {len(rules.contests)} parts on all its boards, and the most is {_MAX_CONTESTS}"
    if len(rules.piles) > _MAX_PILES:
        yield f"it matters where {len(rules.piles)} of its shared cards lie, and the most is {_MAX_PILES}"
    if rules.trump and len(rules.trump.contest.recipes) > _MAX_RECIPES:
        yield f"a harem could be made in more than {_MAX_RECIPES} ways, over all its parts, boards and lines"
    if game.max_seats < game.min_seats:
        yield f"its cards cannot serve {game.min_seats} players"
