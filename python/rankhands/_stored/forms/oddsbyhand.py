"""`OddsByHand` are stored as their figures, and as the question, from which the histograms come on demand."""

from dataclasses import fields
from typing import Any, Final

from rankhands._equity.by_hand import OddsByHand
from rankhands._stored.forms.odds import question_of, spot_from

RELEASE_1: Final[set[str]] = set()


def data_of(study: OddsByHand) -> dict[str, Any]:
    public = {field.name: getattr(study, field.name) for field in fields(OddsByHand) if not field.name.startswith("_")}
    return public | {"spot": question_of(study._spot)}


def fill(study: OddsByHand, data: dict[str, Any]) -> None:
    vars(study).update({name: value for name, value in data.items() if name != "spot"})
    vars(study)["_spot"] = spot_from(data["spot"])
