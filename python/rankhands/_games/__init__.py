"""Games as data. `model.py` describes a game, `options.py` lists what can be set, `catalogue.toml` has the games."""

from rankhands._games.checks import check_seats
from rankhands._games.loading import GameLike, game, game_from_data, game_to_data, games
from rankhands._games.model import (
    HAREM_SIZE,
    QUEENS,
    Game,
    Part,
    Shape,
    at_cards,
    down_cards_matter,
    may_share_last_card,
    shape_at,
    streets_at,
)
from rankhands._games.streets import MAX_CARDS, Street

__all__ = [
    "HAREM_SIZE",
    "MAX_CARDS",
    "QUEENS",
    "Game",
    "GameLike",
    "Part",
    "Shape",
    "Street",
    "at_cards",
    "check_seats",
    "down_cards_matter",
    "game",
    "game_from_data",
    "game_to_data",
    "games",
    "may_share_last_card",
    "shape_at",
    "streets_at",
]
