"""Games as data. `game.py` describes a game, `options.py` lists what can be set, `catalogue.toml` has the games."""

from rankhands._rules.checks import check_seats
from rankhands._rules.game import (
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
from rankhands._rules.loader import GameLike, game_from_data, game_to_data, games
from rankhands._rules.loader import game as load_game
from rankhands._rules.streets import MAX_CARDS, Street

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
    "game_from_data",
    "game_to_data",
    "games",
    "load_game",
    "may_share_last_card",
    "shape_at",
    "streets_at",
]
