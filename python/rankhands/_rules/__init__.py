"""Games as data.

A `Game` is its options: `options.py` lists them, `catalogue.toml` has the built-in games, and `loader.py` reads names
and files. `compile.py` turns a game into `Rules`, which are made of blocks: zones, steps, wild rules, contests,
award rules and triggers. The rest of the package reads only the blocks.
"""

from rankhands._rules.awards import AwardRule, Declared, Inversion, TieStays, Trump
from rankhands._rules.checks import check_seats
from rankhands._rules.compiled import Rules, unknown_block
from rankhands._rules.contests import CardRanking, Contest, Pick, Recipe
from rankhands._rules.game import Game, Part, at_cards, last_hand, rules_of, shape_at, streets_at
from rankhands._rules.loader import GameLike, game_from_data, game_to_data, games
from rankhands._rules.loader import game as load_game
from rankhands._rules.sizes import Growth, Shape, Sizes
from rankhands._rules.streets import MAX_CARDS, Street
from rankhands._rules.triggers import ExtraCard, PayOrFold, Trigger
from rankhands._rules.wilds import (
    Bug,
    FixedWilds,
    FollowedWilds,
    LowestCardWilds,
    SharedCardWilds,
    SpoiledWilds,
    WildRule,
    Wilds,
)
from rankhands._rules.zones import BOARD, Boards, Holding, Tableau, Zone

__all__ = [
    "BOARD",
    "MAX_CARDS",
    "AwardRule",
    "Boards",
    "Bug",
    "CardRanking",
    "Contest",
    "Declared",
    "ExtraCard",
    "FixedWilds",
    "FollowedWilds",
    "Game",
    "GameLike",
    "Growth",
    "Holding",
    "Inversion",
    "LowestCardWilds",
    "Part",
    "PayOrFold",
    "Pick",
    "Recipe",
    "Rules",
    "Shape",
    "SharedCardWilds",
    "Sizes",
    "SpoiledWilds",
    "Street",
    "Tableau",
    "TieStays",
    "Trigger",
    "Trump",
    "WildRule",
    "Wilds",
    "Zone",
    "at_cards",
    "check_seats",
    "game_from_data",
    "game_to_data",
    "games",
    "last_hand",
    "load_game",
    "rules_of",
    "shape_at",
    "streets_at",
    "unknown_block",
]
