"""Several boards, or several runs, as a user gives them: parted by `/`."""

from collections.abc import Sequence
from typing import Final

from rankhands._base.errors import CardError
from rankhands._base.ids import UNKNOWN, card_text
from rankhands._cards import Cards, HandLike, read_hands
from rankhands._rules import Game, rules_of

BOARD_LABEL: Final = "the board"


def board_labels(count: int) -> list[str]:
    """What messages call each of this many boards."""
    return [BOARD_LABEL] if count == 1 else [f"board {number}" for number in range(1, count + 1)]


def split_boards(game: Game, board: HandLike | None) -> list[tuple[str, HandLike]]:
    """The (label, cards) of each of the game's boards, for `read_dealt`.

    Text is parted by `/`. A list of ids or of cards holds the boards one after another, all of one size.
    """
    count = rules_of(game).sizes.board_count
    boards = _parted(board, count)
    if len(boards) != count:
        raise _wrong_number(game, len(boards))
    return list(zip(board_labels(count), boards, strict=True))


def split_runs(game: Game, board: HandLike | None) -> list[list[tuple[str, HandLike]]]:
    """`split_boards` for each run. The boards of the first run come first, and there may be fewer runs than `runs`."""
    count = rules_of(game).sizes.board_count
    boards = _parted(board, count)
    if len(boards) == count == 1:
        return [[(BOARD_LABEL, boards[0])]]
    runs, odd = divmod(len(boards), count)
    if odd or runs > game.runs:
        raise _wrong_number(game, len(boards))
    labels = board_labels(count)
    if runs > 1:
        labels = [f"{label} of run {run}" for run in range(1, runs + 1) for label in labels]
    owners = list(zip(labels, boards, strict=True))
    return [owners[start : start + count] for start in range(0, len(owners), count)]


def _parted(board: HandLike | None, count: int) -> list[HandLike]:
    if board is None:
        board = ""
    if isinstance(board, str):
        return list(board.split("/")) if board.strip() else [""] * count
    if count == 1:
        return [board]
    ids = read_hands([("the boards", board)], unknown=True)[0].ids
    size, odd = divmod(len(ids), count)
    if odd:
        raise CardError(f"the boards have {len(ids)} cards in all, which do not make {count} boards of one size")
    return [_as_text(ids[number * size : (number + 1) * size]) for number in range(count)]


def _as_text(ids: Sequence[int]) -> str:
    return " ".join("??" if card == UNKNOWN else card_text(card) for card in ids)


def _wrong_number(game: Game, given: int) -> CardError:
    count = rules_of(game).sizes.board_count
    found = "there is one board" if given == 1 else f"there are {given} boards"
    if given < count:
        return CardError(f"{found}, but {game.name} has {count}: part them with /")
    has = "one" if count == 1 else str(count)
    if game.runs > 1:
        return CardError(f"{found}, but {game.name} has {has}, and only a showdown takes up to {game.runs} runs of it")
    return CardError(f"{found}, but {game.name} has {has}: the options boards and runs change that")


def still_to_come(game: Game, label: str, first: Cards, again: Cards) -> int:
    """How many cards of a board were dealt again in a later run.

    That run may be given whole, or as its new cards alone. After `Ks 9h 4h 2c 7d`, both `Ks 9h 4h 3c 3d` and `3c 3d`
    say that the turn and the river were run again.
    """
    kept = len(first.ids) - len(again.ids)
    if not kept:
        # Each board was read on its own, so only as text is a joker the same in both.
        same = [card_text(old) == card_text(new) for old, new in zip(first.ids, again.ids, strict=True)]
        kept = [*same, False].index(False)
    if kept not in rules_of(game).sizes.boards[:-1]:
        raise CardError(
            f"{label} does not start from a street of the first run:"
            " give the cards that were already out, in the same order, and then the new ones"
        )
    return len(first.ids) - kept
