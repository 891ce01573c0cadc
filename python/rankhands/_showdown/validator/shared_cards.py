"""Checks of the boards."""

from collections.abc import Iterable, Mapping, Sequence

from rankhands._base.errors import CardError
from rankhands._rules import (
    MAX_CARDS,
    Game,
    Shape,
    check_seats,
    rules_of,
)
from rankhands._showdown.boards import BOARD_LABEL, board_labels
from rankhands._showdown.validator.counts import Count, Stage
from rankhands._showdown.validator.refusals import check_known, check_size, either, miscount


def by_label(game: Game, boards: Count | Sequence[Count]) -> dict[str, Count]:
    """The count of each of the game's boards, by what messages call it."""
    labels = board_labels(game)
    return dict.fromkeys(labels, boards) if isinstance(boards, Count) else dict(zip(labels, boards, strict=True))


def longest(boards: Mapping[str, Count]) -> Count:
    """The count of the board with the most cards."""
    return boards[BOARD_LABEL] if len(boards) == 1 else max(boards.values(), key=lambda board: board.cards)


def check_boards(game: Game, boards: Mapping[str, Count], shape: Shape, stage: Stage) -> None:
    """Boards must be known, of one size, and as far on as the stage asks."""
    allowed = [*_early_boards(game), shape.board] if stage is Stage.STREET else [shape.board]
    for label, board in boards.items():
        if board.cards not in allowed:
            raise miscount(game, label, board.cards, either(allowed), too_few=board.cards < shape.board)
        check_known(label, board.unknown)
    if len(boards) > 1 and len({board.cards for board in boards.values()}) > 1:
        found = " and ".join(str(board.cards) for board in boards.values())
        raise CardError(f"the boards have {found} cards, but {game.name} deals them together")


def _early_boards(game: Game) -> Iterable[int]:
    """The sizes at which a board may stop before its last street. Omaha needs three shared cards for a hand."""
    rules = rules_of(game)
    if rules.sizes.rivals_fill_board:
        return ()
    needed = 0
    for pick in (pick for contest in rules.contests for recipe in contest.recipes for pick in recipe):
        if pick.size and all(each.whose == "table" for each in pick.sources):
            line = sorted(place for each in pick.sources for place in each.places)
            needed = max(needed, line[pick.size - 1] + 1 if line else pick.size)
    return (size for size in rules.sizes.boards[:-1] if size >= needed)


def check_open_table(game: Game, labels: Sequence[str], hands: Sequence[Count] | None, board: Count) -> None:
    """Where every up card is shared, the board stands for the up cards of players who are out or not named."""
    each = rules_of(game).sizes.shape_at(len(labels)).up
    if hands is None:
        check_seats(game, max(len(labels), 1 + board.cards // each))
        return
    check_size(game, BOARD_LABEL, board, 0, MAX_CARDS)
    check_known(BOARD_LABEL, board.unknown)
    lacking = [max(0, game.streets[0].up - hand.up) for hand in hands]
    if sum(lacking) > board.cards:
        label = next(label for label, count in zip(labels, lacking, strict=True) if count)
        raise CardError(f"{label}'s up card is missing, but everyone uses it in {game.name}: give it, as in (?? ??) 7c")
    on_table = board.cards + sum(hand.up for hand in hands)
    check_seats(game, max(len(labels), -(-on_table // each)))
