"""A `Game` is stored as its fields. One that came after the pickle was written takes its default."""

from dataclasses import fields
from typing import Any, Final

from rankhands._rules import Game

_FIELDS_1: Final = (
    *("name", "about", "inventor", "personal_use", "deal", "mechanism", "seats", "jokers", "draws"),
    *("shared_last_card", "cards", "ranking", "use", "wild", "split", "low", "split_cards", "split_name", "harem"),
    *("mutany", "chip", "odd_chip", "ante", "blinds", "betting", "stakes", "max_bets", "min_raise", "opener"),
    *("first_opener", "min_bet", "bring_in", "big_blind_ante", "ante_trimming", "straddles", "button_blind"),
    *("heads_up_blinds", "match_cap", "max_hands", "ante_every_time", "punishment", "laps", "final_bet", "slams"),
    *("call_fee", "card_after_call"),
)
_CACHED_1: Final = ("streets", "parts", "deck", "wild_mask", "exactly", "has_betting", "matched", "max_seats")
RELEASE_1: Final = {*_FIELDS_1, *_CACHED_1, "_shape", "_by_cards"}


def data_of(game: Game) -> dict[str, Any]:
    return {field.name: getattr(game, field.name) for field in fields(Game)}


def fill(game: Game, data: dict[str, Any]) -> None:
    vars(game).update({field.name: data.get(field.name, field.default) for field in fields(Game)})


def from_release_1(old: dict[str, Any]) -> dict[str, Any]:
    return {name: old[name] for name in _FIELDS_1}
