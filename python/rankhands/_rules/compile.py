"""From a game's options to its `Rules`. Only this package knows what `mechanism`, `use` and `harem` mean."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Final

from rankhands._base.ids import rank_mask
from rankhands._cards import wild_mask
from rankhands._hands import RANKINGS
from rankhands._rules.awards import AwardRule, Inversion, TieStays, Trump
from rankhands._rules.compiled import Rules
from rankhands._rules.contests import CardRanking, Contest, Pick, Recipe
from rankhands._rules.mechanisms import steps_of, zone_of
from rankhands._rules.sizes import Growth, Sizes
from rankhands._rules.streets import MAX_CARDS
from rankhands._rules.wilds import FixedWilds, SpoiledWilds, WildRule
from rankhands._rules.zones import BOARD, OWN, OWN_DOWN, RIVALS_UP, SHARED, Sources

if TYPE_CHECKING:
    from rankhands._rules.game import Game

_JACKS, _QUEENS, _KINGS = rank_mask(9), rank_mask(10), rank_mask(11)
_WORTH: Final = {"high-card": tuple(range(1, 14)), "low-card": (*range(12, 0, -1), 13)}
"""Of each rank, deuce to ace. For the lowest card the ace is low."""


def compile_rules(game: "Game") -> Rules:
    """The blocks of a game whose options have been checked."""
    sizes = _sizes(game)
    return Rules(
        deck=game.deck,
        zones=tuple(dict.fromkeys([*(zone_of(game, letter) for letter in _letters(game)), BOARD])),
        steps=steps_of(game, sizes),
        sizes=sizes,
        wilds=tuple(_wilds(game)),
        contests=tuple(_contests(game)),
        awards=tuple(_awards(game)),
        losers_match=game.matched,
    )


def _letters(game: "Game") -> str:
    """A letter for each card that the streets deal. A draw only changes cards."""
    return "".join(street.cards for street in game.streets if not street.draw)


def _sizes(game: "Game") -> Sizes:
    letters, growth = _letters(game), None
    if game.mechanism == "kenosha":
        first, repeated = (street.cards for street in game.streets)
        letters = first + repeated * ((game.cards or 0) - len(first))
        most = MAX_CARDS if game.cards is None else min(MAX_CARDS, len(letters) + game.card_after_call)
        growth = Growth(repeated == "d", most, game.cards is not None, game.card_after_call)
    elif game.cards is not None:
        letters = letters[: game.cards]
    own = tuple(letter == "d" for letter in letters if letter != "b")
    boards = [0]
    for street in game.streets:
        if street.board:
            boards.append(boards[-1] + street.board)
    plain_stud = (game.mechanism, game.use) == ("streets", "any") and not set("bx") & set(game.deal)
    return Sizes(
        own,
        tuple(boards),
        rivals_fill_board=game.use == "others",
        board_stands_for_rivals=game.use == "table",
        may_share_last=game.shared_last_card and plain_stud and game.streets[-1].cards in ("d", "u") and len(own) > 1,
        growth=growth,
        judged_early=game.mechanism == "rollercoaster" and game.cards is None,
    )


def _usable(game: "Game") -> Sources:
    if game.use == "others":
        return RIVALS_UP, SHARED
    return (*OWN, RIVALS_UP, SHARED) if game.use == "table" else (*OWN, SHARED)


def _recipes(game: "Game") -> tuple[Recipe, ...]:
    if game.exactly:
        own, shared = game.exactly
        return ((Pick(OWN, own), Pick((SHARED,), shared)),)
    return ((Pick(_usable(game)),),)


def _wilds(game: "Game") -> Iterator[WildRule]:
    if game.wild:
        yield FixedWilds(wild_mask(game.wild), game.wild)
    if game.harem:
        yield SpoiledWilds(
            _JACKS | _KINGS,
            _QUEENS,
            _usable(game),
            label="jacks and kings unless you have a queen",
            sentence="Jacks and kings, but a player who has a queen has no wilds of any kind.",
            note="a queen, so no wilds",
        )


def _contests(game: "Game") -> Iterator[Contest]:
    is_low_round = game.mechanism == "rollercoaster" and game.matched and (game.cards or 1) % 2 == 0
    ranking = RANKINGS[game.low if is_low_round else game.ranking]
    yield Contest("low" if ranking.low else "high", ranking, _recipes(game), qualifier=0)
    if game.split == "low":
        yield Contest("low", RANKINGS[game.low], _recipes(game))
    elif game.split != "none":
        best_card = CardRanking(wild_mask(game.split_cards or None), _WORTH[game.split])
        yield Contest(game.split_name, best_card, ((Pick((OWN_DOWN,)),),))


def _awards(game: "Game") -> Iterator[AwardRule]:
    if game.harem:
        harem = Contest("harem", RANKINGS[game.ranking], _recipes(game))
        yield Trump(_QUEENS, 3, harem, "Three queens are a harem, which takes the whole pot.")
    if game.mutany:
        sentence = "But it is a mutany: whoever would have won is out, and the other live players share the pot."
        yield Inversion("mutany", sentence)
    if game.matched and game.ties_stay:
        yield TieStays()
