"""`OddsByHand` are stored as their figures, and as the question, from which the histograms come on demand."""

from dataclasses import fields
from typing import Any, Final

from rankhands._equity.by_hand import OddsByHand
from rankhands._equity.players import read_spot
from rankhands._stored.forms.odds import _player, _question

RELEASE_1: Final[set[str]] = set()


def data_of(study: OddsByHand) -> dict[str, Any]:
    spot = study._spot
    public = {field.name: getattr(study, field.name) for field in fields(OddsByHand) if not field.name.startswith("_")}
    return public | {"spot": _question(spot.game, spot.names, spot.places, spot.deck)}


def fill(study: OddsByHand, data: dict[str, Any]) -> None:
    vars(study).update({name: value for name, value in data.items() if name != "spot"})
    spot = data["spot"]
    players: dict[str, Any] = {name: _player(text) for name, text in spot["players"].items()}
    vars(study)["_spot"] = read_spot(spot["game"], players, spot["board"], spot["dead"])
