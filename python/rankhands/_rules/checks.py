"""Refusals: rules that have no meaning together, and a table of the wrong size."""

import re
from collections.abc import Iterable, Iterator
from typing import Final

from rankhands._base.errors import PokerError
from rankhands._hands import RANKINGS
from rankhands._rules.game import Game, shape_at
from rankhands._rules.options import OPTIONS
from rankhands._rules.streets import MAX_CARDS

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
    for faults in (_use_faults, _winner_faults, _size_faults):
        _refuse_any(game, faults(game))
    for key in given:
        scope = OPTIONS[key].scope
        if not scope.holds(game):
            raise PokerError(f"option {key} has no meaning in {game.name}: it is for {scope.games}")
    return game


def check_deal(game: Game) -> None:
    """Refuse a deal that the game's mechanism cannot play. Any other game can at least be compiled."""
    _refuse_any(game, _deal_faults(game))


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
    if "x" in game.deal.partition("d")[0]:
        yield "it has a draw before any down card"
    if game.final_bet and game.mechanism != "bid":
        yield "final-bet is for bid poker"
    if game.blinds and not game.has_betting:
        yield "blinds need a betting round: set blinds to none"
    if game.cards is not None:
        if not OPTIONS["cards"].scope.holds(game):
            yield f"cards is for {OPTIONS['cards'].scope.games}"
        least, most = len(game.streets[0].cards), MAX_CARDS if game.mechanism == "kenosha" else len(game.streets)
        if not least <= game.cards <= most:
            yield f"cards is {game.cards}, but a hand holds {least} to {most}"


def _use_faults(game: Game) -> Iterator[str]:
    shape = shape_at(game, 1)
    if game.exactly and (game.mechanism != "streets" or shape.own < game.exactly[0] or shape.board < game.exactly[1]):
        yield f"use = {game.use} needs plain streets with {game.exactly[0]} own and {game.exactly[1]} shared cards"
    if game.use == "others" and not re.fullmatch(r"f( [|/] )?b+( \|)?", game.deal):
        yield "use = others needs one forehead card and then one street of shared cards, as in f | bbbbb |"
    if game.use == "table" and (not shape.up or set("bf") & set(game.deal) or game.mechanism == "kenosha"):
        yield "use = table needs a fixed number of up cards, and no shared or forehead cards"


def _winner_faults(game: Game) -> Iterator[str]:
    ranking = RANKINGS[game.ranking]
    if ranking.low and game.split == "low":
        yield "hi-lo has no meaning in a game that is already played for low"
    if ranking.low and game.harem:
        yield "harem has no meaning in a game that is played for low"
    if game.split != "none" and game.mechanism in ("rohr", "rollercoaster"):
        yield f"{'hi-lo' if game.split == 'low' else 'a split'} has no meaning where pots are matched"
    if game.mutany and game.mechanism == "rohr":
        yield "mutany has no meaning in Rohr, where the losers of an all-in pay the best hand"
    if game.mechanism == "kenosha" and ranking.low:
        yield "the call needs a pair of jacks, which has no meaning in a game that is played for low"
    if game.mechanism == "rollercoaster" and ranking.low:
        yield "its rounds go high and low in turn, so set low, not ranking"
    for each in (ranking, RANKINGS[game.low]) if OPTIONS["low"].scope.holds(game) else (ranking,):
        if not each.wilds and (game.wild_mask or game.jokers):
            yield f"wild cards and jokers have no meaning in {each.name}"
    if game.split.endswith("-card"):
        if "d" not in game.deal:
            yield "a down card wins half of the pot, but none is dealt"
        if not any(game.parts[1].card_scores) or not game.split_name:
            yield "a down card wins half of the pot, but split-cards or split-name is empty"
        if game.split_name == game.parts[0].name:
            yield f"split-name is {game.split_name}, which is what the other half is called"


def _size_faults(game: Game) -> Iterator[str]:
    shape = shape_at(game, 1)
    if shape.own + shape.board > MAX_CARDS:
        yield f"a hand would have {shape.own + shape.board} cards, and the most is {MAX_CARDS}"
    if game.max_seats < game.min_seats:
        yield f"its cards cannot serve {game.min_seats} players"
