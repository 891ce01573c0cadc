"""Several boards, or several runs, as a user gives them: parted by `/`."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from rankhands._base.errors import CardError
from rankhands._base.ids import UNKNOWN, card_text, cards_text
from rankhands._cards import Cards, HandLike, read_hands
from rankhands._rules import Game, rules_of

BOARD_LABEL: Final = "the board"


def board_labels(game: Game) -> list[str]:
    """What messages call each of the game's boards."""
    sizes = rules_of(game).sizes
    return [BOARD_LABEL] if sizes.board_count == 1 else list(map(sizes.board_in_words, range(sizes.board_count)))


def split_boards(game: Game, board: HandLike | None) -> list[tuple[str, HandLike]]:
    """The (label, cards) of each of the game's boards, for `read_dealt`.

    Text is parted by `/`. A list of ids or of cards holds the boards one after another, all of one size.
    """
    count = rules_of(game).sizes.board_count
    boards = _parted(board, count)
    if len(boards) != count:
        raise _wrong_number(game, len(boards))
    return list(zip(board_labels(game), boards, strict=True))


def split_runs(game: Game, board: HandLike | None) -> list[list[tuple[str, HandLike]]]:
    """`split_boards` for each run. The boards of the first run come first, and there may be fewer runs than `runs`."""
    count = rules_of(game).sizes.board_count
    boards = _parted(board, count) if game.runs == 1 else _parted_runs(game, board)
    if len(boards) == count == 1:
        return [[(BOARD_LABEL, boards[0])]]
    runs, odd = divmod(len(boards), count)
    if odd or runs > game.runs:
        raise _wrong_number(game, len(boards), takes_runs=True)
    labels = board_labels(game)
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
    return _equal_parts(ids, count)


def _equal_parts(ids: Sequence[int], count: int) -> list[HandLike]:
    size, odd = divmod(len(ids), count)
    if odd:
        raise CardError(f"the boards have {len(ids)} cards in all, which do not make {count} boards of one size")
    return [cards_text(ids[number * size : (number + 1) * size]) for number in range(count)]


def _parted_runs(game: Game, board: HandLike | None) -> list[HandLike]:
    """Text may leave the last runs blank. Ids stand in the order dealt: the first run, and then only new cards."""
    sizes = rules_of(game).sizes
    count = sizes.board_count
    if board is None or isinstance(board, str):
        texts = (board or "").split("/")
        while len(texts) > count and not texts[-1].strip():
            texts.pop()
        return _parted("/".join(texts), count)
    ids = read_hands([(BOARD_LABEL if count == 1 else "the boards", board)], unknown=True)[0].ids
    first = count * sizes.boards[-1]
    new = new_ids_in_a_run(game, len(ids))
    runs = [ids[:first], *(ids[start : start + new] for start in range(first, len(ids), new))] if new else [ids]
    return [each for run in runs for each in _equal_parts(run, count)]


def new_ids_in_a_run(game: Game, ids: int) -> int:
    """Of so many ids, how many are in each run after the first. They hold all of the game's runs, or else just one: 0.

    Hold'em that is run twice from the flop has seven ids, and two are new.
    """
    sizes = rules_of(game).sizes
    each, odd = divmod(ids - sizes.board_count * sizes.boards[-1], sizes.board_count * (game.runs - 1))
    is_from_a_street = sizes.boards[-1] - each in sizes.boards[:-1] and not sizes.rivals_fill_board
    return each * sizes.board_count if is_from_a_street and not odd else 0


def _wrong_number(game: Game, given: int, *, takes_runs: bool = False) -> CardError:
    count = rules_of(game).sizes.board_count
    found = "there is one board" if given == 1 else f"there are {given} boards"
    if given < count:
        return CardError(f"{found}, but {game.name} has {count}: part them with /")
    has = "one" if count == 1 else str(count)
    if game.runs > 1:
        runs = f"up to {game.runs} runs" if takes_runs else "just one run here"
        return CardError(f"{found}, but {game.name} has {has}, and takes {runs}")
    return CardError(f"{found}, but {game.name} has {has}: the options boards and runs change that")


class NewCards(NamedTuple):
    """The cards of one board that were dealt again in a later run."""

    label: str
    ids: Sequence[int]

    @property
    def owner(self) -> tuple[str, str]:
        """For `read_dealt`."""
        return self.label, cards_text(self.ids)


def new_cards(
    game: Game, first: Sequence[Cards], later: Sequence[Sequence[tuple[str, HandLike]]], *, unknown: bool = False
) -> list[list[NewCards]]:
    """By run and board, for the `later` runs of `split_runs`. With `unknown`, they may have `??`."""
    runs = [
        [
            _new_in(game, label, before, read_hands([(label, typed)], unknown=unknown)[0])
            for (label, typed), before in zip(run, first, strict=True)
        ]
        for run in later
    ]
    if len({len(each.ids) for run in runs for each in run}) > 1:
        raise CardError("the runs start from different streets, but all must start from where the betting ended")
    return runs


def _new_in(game: Game, label: str, first: Cards, again: Cards) -> NewCards:
    # Each board was read on its own, so only as text is a joker the same in both.
    same = [old != UNKNOWN and card_text(old) == card_text(new) for old, new in zip(first.ids, again.ids, strict=False)]
    kept = cards_kept(game, len(first.ids), len(again.ids), [*same, False].index(False))
    if kept is None and len(first.ids) < rules_of(game).sizes.boards[-1] and not rules_of(game).sizes.rivals_fill_board:
        raise CardError(
            "the first run stops short, but must be whole where there is a later one (in equity, pad it with ??)"
        )
    if kept is None:
        raise CardError(
            f"{label} does not start from a street of the first run:"
            " give the cards that were already out, in the same order, and then the new ones"
        )
    return NewCards(label, again.ids[kept - len(first.ids) :])


def cards_kept(game: Game, first: int, again: int, alike: int) -> int | None:
    """How many cards of a board a later run keeps, or None if it could not have been dealt.

    The board has `first` cards in the first run. The later one is given as `again` cards, and so many at its start are
    `alike`. It may be whole, or its new cards alone: after `Ks 9h 4h 2c 7d`, both `Ks 9h 4h 3c 3d` and `3c 3d` keep
    three.
    """
    sizes = rules_of(game).sizes
    kept = alike if again == first else first - again
    is_whole = first == sizes.boards[-1] or sizes.rivals_fill_board
    return kept if is_whole and kept < first and kept in sizes.boards[:-1] else None
