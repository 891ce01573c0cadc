"""Modifiers: functions from a game to a game, joined to its name with `+`."""

from collections.abc import Callable
from dataclasses import replace
from typing import Final, NamedTuple

from rankhands._base.errors import PokerError
from rankhands._rules.game import Game
from rankhands._rules.options import by_key, key_of, with_options


class Modifier(NamedTuple):
    """A change to any game, and what it does in a few words."""

    apply: Callable[[Game], Game]
    about: str


def _sets(**options: object) -> Callable[[Game], Game]:
    return lambda game: with_options(game, by_key(options.items()))


def _hi_lo(game: Game) -> Game:
    if game.split != "none" or len(game.part) > 1:
        raise PokerError(f"{game.name}+hi-lo has no meaning: {game.name} already splits the pot")
    return replace(game, split="low")


_CASINO: Final = {
    "min-raise": True,
    "odd-chip": "left",
    "full-big-blind": True,
    "half-bet-rule": True,
    "open-pair-big-bet": True,
    "join-pots": False,
}

MODIFIERS: Final = {
    "red-wild": Modifier(_sets(wild="red"), "Hearts and diamonds are wild."),
    "black-wild": Modifier(_sets(wild="black"), "Spades and clubs are wild."),
    "deuces-wild": Modifier(_sets(wild="deuces"), "Deuces are wild."),
    "hi-lo": Modifier(_hi_lo, "The best high and the best low share the pot."),
    "harem": Modifier(_sets(harem=True), "Jacks and kings are wild unless you have a queen; three queens win."),
    "mutany": Modifier(_sets(mutany=True), "The best hand loses, and the others share the pot."),
    "casino": Modifier(_sets(**_CASINO), "Casino rules for raises, short all-ins and odd chips."),
    "follow-the-queen": Modifier(_sets(follow_the="queens"), "Queens are wild, and the rank after the last one up."),
    "low-hole-wild": Modifier(_sets(low_hole_wild=True), "The rank of your lowest down card is wild for you."),
    "little-ones": Modifier(_sets(little_ones=True), "The rank of your lowest card is wild for you."),
    "bug": Modifier(_sets(bug=True), "One joker: an ace, or the card that completes a straight or a flush."),
    "double-board": Modifier(_sets(boards=2), "Two boards, each for half of the pot."),
    "declare": Modifier(_sets(declare=True), "In a high-low game, everyone declares high, low or both."),
    "roll-your-own": Modifier(_sets(roll_your_own=True), "You choose which of your cards to turn up."),
}
_ALIASES: Final = {
    **dict.fromkeys(["hilo", "high-low", "hi/lo", "high/low"], "hi-lo"),
    "fucknut": "red-wild",
    "blacknut": "black-wild",
}
"""Read as input. Nothing prints or suggests them."""


def modifier_named(typed: str) -> str | None:
    """The key in `MODIFIERS` that this name stands for, if any."""
    key = _ALIASES.get(key_of(typed), key_of(typed))
    return key if key in MODIFIERS else None


def modified(game: Game, modifier: str) -> Game:
    """`game` with a modifier, which joins its name."""
    changed = MODIFIERS[modifier].apply(game)
    return game if changed == game else replace(changed, name=f"{game.name}+{modifier}")
