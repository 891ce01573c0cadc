"""`Odds` are stored as their figures, and as the question put to `equity`, from which the outs come on demand."""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from fractions import Fraction
from typing import Any, Final, TypeAlias

from rankhands._base.ids import UNKNOWN, cards_text, ids_of
from rankhands._equity import Odds
from rankhands._equity.players import Player, read_spot
from rankhands._equity.question import board_text, stated_rank
from rankhands._equity.spot import Spot
from rankhands._ranges import Range
from rankhands._ranges.short_text import weight_text
from rankhands._rules import Game

_FIELDS_1: Final = (
    *("game", "players", "equity", "stderr", "wins", "ties", "scoops", "deals", "exact", "seed"),
    *("win_rate", "tie_rate", "scoop_rate", "categories", "low_categories", "notes"),
)
RELEASE_1: Final = {*_FIELDS_1, "outs", "_spot"}

_Place: TypeAlias = tuple[int, int, Range | Mapping[int, Fraction] | None]
"""The mask of the known cards, how many more come at random, and any range."""


def data_of(odds: Odds) -> dict[str, Any]:
    public = [field.name for field in fields(Odds) if not field.name.startswith("_")]
    return _figures(vars(odds), public) | {"spot": question_of(odds._spot)}


def question_of(spot: Spot) -> dict[str, Any]:
    """A spot as the arguments that give it."""
    question = _question(spot.game, spot.names, spot.places, spot.deck)
    question["board"] = board_text(spot.rules, [_ids(spot.places[number]) for number in spot.shared_places])
    for seat, name in enumerate(spot.names):
        ordered = [_cards(spot.places[number]) for number in spot.places_of(seat)[2:]]
        question["players"][name] = " ".join([question["players"][name], *ordered])
    if spot.earlier:
        question["follows"] = stated_rank(spot)
    return question


def spot_from(question: Mapping[str, Any]) -> Spot:
    players: dict[str, Any] = {name: _player(text) for name, text in question["players"].items()}
    return read_spot(question["game"], players, question["board"], question["dead"], question.get("follows"))


def fill(odds: Odds, data: dict[str, Any]) -> None:
    vars(odds).update({name: value for name, value in data.items() if name != "spot"})
    vars(odds)["_spot"] = spot_from(data["spot"])


def from_release_1(old: dict[str, Any]) -> dict[str, Any]:
    spot = old["_spot"]
    return _figures(old, _FIELDS_1) | {"spot": _question(spot.game, spot.names, spot.places, spot.deck)}


def _figures(attributes: Mapping[str, Any], names: Sequence[str]) -> dict[str, Any]:
    """The outs are kept only if they have been worked out already."""
    return {name: attributes[name] for name in (*names, "outs") if name in attributes}


def _question(game: Game, names: Sequence[str], places: Sequence[_Place], deck: int) -> dict[str, Any]:
    """`places` has each seat's down cards and then its up cards, and last the board."""
    players = {name: _hand(places[2 * seat], places[2 * seat + 1]) for seat, name in enumerate(names)}
    known = sum(mask for mask, _, _ in places)
    dead = game.deck & ~deck & ~known
    return {"game": game, "players": players, "board": _cards(places[-1]), "dead": cards_text(ids_of(dead))}


def _hand(down: _Place, up: _Place) -> str:
    """`(As ??) 7c`, or with a range `(Ks As:1,Qd Qc:0.5) 7c`."""
    known, _, hands = down
    if not hands:
        return f"({_cards(down)}) {_cards(up)}" if _cards(down) else _cards(up)
    if not isinstance(hands, Range):
        hands = Range.of(hands)
    weights = [weight_text(level) for level in hands.levels]
    rows = zip(hands.ids.tolist(), hands.tiers.tolist(), strict=True)
    weighted = (f"{cards_text(reversed(ids))}:{weights[tier]}" for ids, tier in rows)
    return f"({','.join(weighted)}) {cards_text(ids_of(known))} {_cards(up)}"


def _player(text: str) -> Player:
    """The reverse of `_hand`. A range's hands are taken as they stand, and not made up to whole hands."""
    if ":" not in text:
        return Player(text)
    listed, _, cards = text.removeprefix("(").partition(")")
    return Player(cards, Range.of_texts(part.partition(":")[::2] for part in listed.split(",")))


def _cards(place: _Place) -> str:
    return cards_text(_ids(place))


def _ids(place: _Place) -> list[int]:
    known, unknown, _ = place
    return [*ids_of(known), *[UNKNOWN] * unknown]
