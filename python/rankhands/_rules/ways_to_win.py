"""From a game's parts, boards and lines to its contests."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Final

from rankhands._cards import wild_mask
from rankhands._hands import RANKINGS
from rankhands._rules import values
from rankhands._rules.contests import CardRanking, Contest, Pick, Recipe
from rankhands._rules.lines import Line, read_lines
from rankhands._rules.parts import CARD_RANKINGS, PartTerms, terms_of
from rankhands._rules.qualifiers import need_of
from rankhands._rules.sizes import Sizes
from rankhands._rules.zones import OWN, OWN_DOWN, OWN_UP, RIVALS_UP, Source, Sources, board_zones

if TYPE_CHECKING:
    from rankhands._rules.game import Game

_WORTH: Final = {
    ("high-card", "high"): tuple(range(1, 14)),
    ("high-card", "low"): (*range(2, 14), 1),
    ("low-card", "high"): tuple(range(13, 0, -1)),
    ("low-card", "low"): (*range(12, 0, -1), 13),
}
"""Of each rank, deuce to ace, by the ranking and by where aces go."""
OWN_ONLY: Final[dict[str, Sources]] = {"own": OWN, "down": (OWN_DOWN,), "up": (OWN_UP,)}
_WITH_SHARED: Final[dict[str, Sources]] = {"any": OWN, "table": (*OWN, RIVALS_UP), "others": (RIVALS_UP,)}


def parts_of(game: "Game") -> list[PartTerms]:
    """Every part with all of its terms: those of `[[part]]` or else the one hand, and then what `split` adds."""
    parts = [terms_of(table) for table in game.part] or [PartTerms()]
    if game.hand_to_win or game.card_to_win:
        needs, card = game.hand_to_win or parts[0].needs, game.card_to_win or parts[0].needs_card
        parts[0] = parts[0]._replace(needs=needs, needs_card=card, unclaimed="deal-again")
    if game.split == "low":
        parts.append(PartTerms("low", game.low))
    elif game.split != "none":
        parts.append(PartTerms(game.split_name, game.split, game.split_cards or "none"))
    return [_filled(game, part) for part in parts]


def board_number(game: "Game", name: str) -> int:
    """From 1; or 0 if no board has this name."""
    names = values.items(game.board_names.casefold())
    return names.index(name.casefold()) + 1 if name.casefold() in names else 0


def _filled(game: "Game", part: PartTerms) -> PartTerms:
    if part.board_name:
        part = part._replace(board=board_number(game, part.board_name))
    ranking = part.ranking or _ranking_now(game)
    if ranking in CARD_RANKINGS:
        aces, name = part.aces or ranking.removesuffix("-card"), part.name or ranking.replace("-", " ")
        return part._replace(name=name, cards=part.cards or "all", aces=aces, use=part.use or "down")
    name = part.name or ("low" if RANKINGS[ranking].low else "high")
    return part._replace(name=name, ranking=ranking, use=part.use or game.use)


def _ranking_now(game: "Game") -> str:
    if game.mechanism == "rollercoaster" and game.matched and (game.cards or 1) % 2 == 0:
        return game.low
    return values.items(game.ranking_by_round)[game._round] if game.ranking_by_round else game.ranking


def lines_of(game: "Game", part: PartTerms) -> tuple[Line, ...]:
    """The lines among which a part chooses, if it has any. One that names no line of the game has no places."""
    if part.use in OWN_ONLY or part.lines == "all":
        return ()
    of_game = read_lines(game.lines)
    named = {line.name: line for line in of_game}
    return tuple(line if line.places else named.get(line.name, line) for line in read_lines(part.lines)) or of_game


def contests_of(game: "Game", sizes: Sizes) -> Iterator[Contest]:
    """Each part on each of its boards, board by board."""
    parts = parts_of(game)
    for group, zone in enumerate(board_zones(game.boards)):
        for number, part in enumerate(parts):
            if game._is_last_hand and part.unclaimed == "deal-again":
                part = part._replace(needs="", needs_card="", unclaimed="others")
            if part.board in (0, group + 1):
                name = f"{sizes.board_label(group)} {part.name}" if game.boards > 1 and not part.board else part.name
                lines = lines_of(game, part)
                shared = [Source("table", zone.name, line.places) for line in lines] or [Source("table", zone.name)]
                recipes = tuple(_recipe(part.use, source, sizes) for source in shared)
                yield _contest(part._replace(name=name), recipes, lines, group, is_first=number == 0)


def _contest(
    part: PartTerms, recipes: tuple[Recipe, ...], lines: tuple[Line, ...], group: int, *, is_first: bool
) -> Contest:
    is_card = part.ranking in CARD_RANKINGS
    need = need_of(part.needs, RANKINGS[part.ranking]) if part.needs and not is_card else None
    always_claimed = is_first and part.unclaimed == "others"
    return Contest(
        part.name,
        CardRanking(wild_mask(part.cards), _WORTH[part.ranking, part.aces]) if is_card else RANKINGS[part.ranking],
        recipes,
        qualifier=need.score if need else 0 if always_claimed else 1,
        weight=part.shares,
        group=group,
        needs=need.words if need else "",
        needs_card=wild_mask(part.needs_card or None),
        unclaimed=part.unclaimed,
        lines=tuple(line.name or str(line) for line in lines),
    )


def _recipe(use: str, shared: Source, sizes: Sizes) -> Recipe:
    if use in OWN_ONLY:
        return (Pick(OWN_ONLY[use]),)
    if exactly := values.exact_counts(use):
        return Pick(OWN, exactly[0]), Pick((shared,), exactly[1])
    if most := values.most_own(use):
        return Pick(OWN, min(most, len(sizes.own))), Pick((shared,))
    return (Pick((*_WITH_SHARED[use], shared)),)
