"""A `Showdown` is stored as all that it says, so it keeps its words and holds no card that they do not name."""

from collections.abc import Sequence
from dataclasses import fields
from fractions import Fraction
from typing import Any, Final

from rankhands._rules import Holding
from rankhands._rules.zones import BOARD
from rankhands._showdown import Layer, Position, Settlement, Showdown, announce
from rankhands._showdown.pots import Paid
from rankhands._showdown.winners import Cut
from rankhands._stored import release_1
from rankhands._stored.release_1 import read_as

_FIELDS_1: Final = ("game", "winners", "payouts", "carry", "returned", "matches", "forfeits")
_REASONS: Final = ("shares", "pots", "hands")
RELEASE_1: Final = {*_FIELDS_1, *_REASONS, "_scene", "_settlement"}
_WHY: Final[dict[str, Any]] = {"best": "best", "harem": "trump", "mutany": "inversion", "unopposed": "unopposed"}


def data_of(showdown: Showdown) -> dict[str, Any]:
    public = [field.name for field in fields(Showdown) if not field.name.startswith("_")]
    return {name: getattr(showdown, name) for name in (*public, *_REASONS)}


def fill(showdown: Showdown, data: dict[str, Any]) -> None:
    no_rake = 0 * data["carry"]
    vars(showdown).update(dict.fromkeys(field.name for field in fields(Showdown)) | {"rake": no_rake} | data)


def from_release_1(old: dict[str, Any]) -> dict[str, Any]:
    """Release 1 stored who won, but its reasons only if they had been asked for. The rest are worded now."""
    settlement = read_as(release_1.Settlement, old["_settlement"])
    pots = tuple(_paid(read_as(release_1.Paid, pot)) for pot in settlement.pots)
    worded = announce(
        _position(old["_scene"]), Settlement(settlement.payouts, settlement.carry, pots, settlement.stays)
    )
    return data_of(worded) | {name: old[name] for name in (*_FIELDS_1, *_REASONS) if name in old}


def _position(scene: release_1.Scene) -> Position:
    """Release 1 called every card down unless it mattered, and kept no peek's turned cards apart."""
    has_down_cards = any(street.down for street in scene.game.streets)
    holdings = []
    for seat, (down, up) in enumerate(scene.holdings):
        turned = scene.turned[seat].down if scene.turned else () if has_down_cards else down
        face_up = [card for card in down if card in turned]
        holdings.append(Holding([card for card in down if card not in face_up], [*up, *face_up]))
    boards = {BOARD.name: scene.board}
    return Position(scene.game, scene.names, holdings, scene.live, boards, on_turned=bool(scene.turned))


def _paid(pot: release_1.Paid) -> Paid:
    layers = [read_as(release_1.Layer, layer) for layer in pot.layers]
    cuts = _cuts(pot.cuts) if pot.won else tuple(cut._replace(portion=Fraction(0)) for cut in _cuts(pot.cuts))
    return Paid(tuple(Layer(each.chips, each.seats) for each in layers), cuts, pot.won, pot.carry)


def _cuts(rows: Sequence[Sequence[Any]]) -> tuple[Cut, ...]:
    """In release 1 the cuts of a pot were all of one size."""
    cuts = [read_as(release_1.Cut, row) for row in rows]
    return tuple(Cut(_WHY[cut.why], cut.seats, cut.part, Fraction(1, len(cuts)), _cuts(cut.deposed)) for cut in cuts)
