"""A `Bot` is stored as its random numbers and its effort."""

from typing import Any, Final

from rankhands._bots import Bot

RELEASE_1: Final = {"_rng", "_samples"}


def data_of(bot: Bot) -> dict[str, Any]:
    return {"random": bot._rng, "samples": bot._samples}


def fill(bot: Bot, data: dict[str, Any]) -> None:
    Bot.__init__(bot, samples=data["samples"])
    bot._rng = data["random"]


def from_release_1(old: dict[str, Any]) -> dict[str, Any]:
    return {"random": old["_rng"], "samples": old["_samples"]}
