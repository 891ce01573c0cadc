"""Finds the layout that the user left unsaid. It refuses what is in doubt, and notes what it only guessed."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain

from rankhands._base.errors import PokerError, shown, unknown_name
from rankhands._base.text import Note
from rankhands._batch import looks
from rankhands._batch.layout import MAX_HANDS, ColumnChoice, Layout, flags_for
from rankhands._batch.sample import Sample
from rankhands._batch.spellings import CELLS
from rankhands._rules import Game, rules_of, shape_at

_FIVE = 5
_OMAHA = 4
_FLOP = 3
_FEW_ROWS = 60


def find_layout(sample: Sample, choice: ColumnChoice, game: Game | None, note: Note) -> Layout:
    """The layout that the user chose, with whatever was left unsaid worked out from names and the first rows."""
    if choice.cells is not None and choice.cells not in CELLS:
        raise unknown_name("kind of cell", choice.cells, CELLS)
    board = sample.chosen(choice.board) if choice.board else ()
    if board != sample.named_boards and sorted(board) == sorted(sample.named_boards):
        raise PokerError(f"the game has its boards in another order: use --board {sample.spec(*sample.named_boards)}")
    if choice.hands:
        layout = Layout(tuple(map(sample.chosen, choice.hands)), board)
        layout = layout._replace(cells=sample.pairing(layout.columns) or "text")
    elif choice.cells == "ids":
        raise PokerError("--cells ids needs --hand, to say which columns hold the ids")
    else:
        layout = _guess(sample, board)
        if choice.split is not None and len(layout.hands) > 1:
            layout = layout._replace(hands=(tuple(chain(*layout.hands)),))
        if not _goes_without_saying(sample, layout):
            note(f"the columns are read as if by {flags_for(sample, layout)}")
    layout = layout._replace(cells=next((cells for cells in CELLS if cells == choice.cells), layout.cells))
    layout = layout._replace(dead=sample.aside, runs_apart=_has_runs_apart(sample, layout, game))
    for column, count in Counter([*layout.columns, *layout.dead]).items():
        if count > 1:
            raise PokerError(f"column {sample.label(column)} is named twice")
    if "-" in layout.cells and any(len(group) % 2 for group in (*layout.hands, layout.board)):
        raise PokerError("suits and ranks come in pairs, so each hand needs an even number of columns")
    if choice.split is not None and (len(layout.hands) > 1 or not 1 <= choice.split <= MAX_HANDS):
        raise PokerError(f"--split cuts one run of cards into 1 to {MAX_HANDS} hands: name that run with one --hand")
    if len(layout.hands) > MAX_HANDS:
        raise PokerError(f"a row has {len(layout.hands)} hands, and the limit is {MAX_HANDS}")
    size = sample.size(layout.hands[0], layout.cells)
    if len(layout.hands) == 1:
        layout = _cut(layout, size, choice, game)
        if choice.split is None and not choice.hands:
            _refuse_merged_hands(sample, layout)
    if game is None and layout.board and size == _OMAHA * layout.split:
        note("any five of a hand's four cards and the board play; --game omaha takes exactly two from the hand")
    return layout


def _has_runs_apart(sample: Sample, layout: Layout, game: Game | None) -> bool:
    """Whether the board's columns are runs, as `board1,board2` are and `flop,turn,river` are not."""
    if game is None or game.runs == 1 or layout.cells != "text" or len(layout.board) <= game.boards:
        return False
    return sample.largest(layout.board[0]) >= shape_at(game, max(layout.seats, game.min_seats)).board


def _goes_without_saying(sample: Sample, layout: Layout) -> bool:
    """Whether the names say what the columns are, or there is only one way to take them."""
    own = list(chain(*layout.hands))
    keys = [sample.keys[column] for column in own]
    if sample.names is None:
        return len(layout.hands) == 1 and (len(layout.columns) == 1 or len(own) == len(sample.keys))
    if len(layout.hands) > 1:
        return _are_rivals([sample.keys[group[0]] for group in layout.hands])
    return len(own) == 1 or layout.cells != "text" or _are_named_as_cards(keys)


def _cut(layout: Layout, size: int, choice: ColumnChoice, game: Game | None) -> Layout:
    """One run of `size` cards as several hands, or as a hand and its board."""
    if choice.split is not None and choice.split > 1:
        return layout._replace(split=choice.split)
    shape = None if game is None else shape_at(game, game.min_seats)
    if shape and shape.board and not layout.board:
        return layout._replace(own=shape.own)
    each = _FIVE if shape is None else shape.own
    fixed = game is None or rules_of(game).sizes.growth is None
    unasked = choice.split is None and not choice.hands
    if unasked and fixed and size > each and size % each == 0 and not layout.board:
        return layout._replace(split=size // each)
    return layout


def _refuse_merged_hands(sample: Sample, layout: Layout) -> None:
    """Refuses to run together, or to cut elsewhere, the hands that most cells of a lone column set apart."""
    column, *others = layout.hands[0]
    filled = [] if others else sample.filled(column)[:_FEW_ROWS]
    found = [hands for hands in map(looks.hands_in, filled) if hands[0]]
    if 4 * len(found) <= 3 * len(filled):
        return
    hands, size = found[0]
    if hands != layout.split and not (layout.own == size >= _FLOP and hands == 2):
        raise PokerError(
            f"column {sample.label(column)} seems to hold {hands} hands of {size} cards: add --split {hands} if "
            "every row has just those, or --split 1 if they are one hand; or give each hand and the board a column"
        )


def _guess(sample: Sample, board: tuple[int, ...]) -> Layout:
    free = [column for column in range(len(sample.keys)) if column not in (*board, *sample.aside)]
    found = [column for column in free if looks.holds_cards(sample.cells[column])]
    if any(sample.largest(column) > 1 for column in found):
        found = [column for column in found if not looks.is_serial(sample.cells[column])]
    if named := {column for column in found if sample.keys[column] == "hand" or sample.keys[column].startswith("hole")}:
        found = [column for column in found if not _holds_names(sample, column)]
        if not named & sample.number_lists:
            found = [column for column in found if not _holds_figures(sample, column)]
    if not found and (pairs := _pairs(sample, free)):
        return pairs._replace(board=board)
    found = _with_named(sample, found, free)
    if not found:
        raise PokerError(
            f"found no cards in the {sample.listed(free)}: "
            "name the columns of the hand with --hand, and add --cells ids if they hold ids"
        )
    if not board:
        board = _board(sample, found)
        if len(boards := [column for column in board if sample.largest(column) >= _FLOP]) > sample.boards * sample.runs:
            raise PokerError(
                f"the {sample.listed(boards)} each hold a board: name the one to use with --board "
                f"{sample.spec(boards[-1])}, and each hand with --hand"
            )
    own = [column for column in found if column not in board]
    layout = Layout(_hands(sample, own, board), board) if own else Layout((board,))
    _refuse_near_cards(sample, layout)
    _refuse_figures(sample, layout)
    return layout


def _holds_figures(sample: Sample, column: int) -> bool:
    """Whether a column has lists of numbers, such as the bets `[1, 2]`, and a name that does not make them cards."""
    key = sample.keys[column]
    is_named = looks.names_cards(key) or looks.stages(key) or looks.RIVAL.match(key) or key[-1:].isdigit()
    return column in sample.number_lists and not is_named


def _refuse_figures(sample: Sample, layout: Layout) -> None:
    """Refuses to seat such a column among hands that are written as text."""
    others = tuple(group for group in layout.hands if not _holds_figures(sample, group[0]))
    if len(others) < len(layout.hands) and set(chain(*others)) - sample.number_lists:
        figures = [group[0] for group in layout.hands if group not in others]
        raise PokerError(
            f"the numbers in the {sample.listed(figures)} may be ids of cards: take them in with "
            f"{flags_for(sample, layout)}, or leave them out with {flags_for(sample, layout._replace(hands=others))}"
        )


def _holds_names(sample: Sample, column: int) -> bool:
    """Whether a column only happens to spell cards, as the players JD, KC and Asad do."""
    key = sample.keys[column]
    if looks.names_cards(key) or looks.stages(key) or key[-1:].isdigit():
        return False
    if "flop" in sample.keys[max(0, column - 2) : column] and not {"turn", "river"} <= set(sample.keys):
        return False  # As in `hole,flop,t,r`.
    filled = sample.filled(column)
    return all(count < 2 or looks.is_word(cell) for cell, count in zip(filled, looks.card_counts(filled), strict=True))


def _refuse_near_cards(sample: Sample, layout: Layout) -> None:
    """Refuses to leave out a column that may be cards with a slip in each row, as the last of `As,Ks,Qs,Js,1s` is."""
    keys = [sample.keys[column] for group in layout.hands for column in group]
    if sample.names is not None and not layout.board and (len(keys) == 1 or _are_named_as_cards(keys)):
        return
    has_lone_cards = any(sample.largest(column) == 1 for column in layout.columns)
    for column in sorted(set(range(len(sample.keys))) - {*layout.columns, *sample.aside}):
        filled, is_suspect = sample.filled(column), sample.names is None and column > min(layout.columns)
        if not filled or looks.is_serial(filled) or looks.LABEL.search(sample.keys[column]):
            continue
        # One card has no place among whole hands, so there `Al` is only a name.
        fits = has_lone_cards or min(map(len, filled)) > 3
        if fits and all(looks.is_nearly_cards(cell) or (is_suspect and _is_two_letters(cell)) for cell in filled):
            raise PokerError(
                f"column {sample.label(column)} holds {shown(filled[0])}, which may be a slip for cards: "
                f"correct it, or leave it out with {flags_for(sample, layout)}"
            )


def _is_two_letters(cell: str) -> bool:
    return len(cell.strip()) == 2 and cell.strip().isalpha()


def _with_named(sample: Sample, found: list[int], free: list[int]) -> list[int]:
    """Adds the columns that are named like cards, but that have few or none in the first rows."""
    stems = {_stem(sample.keys[column]) for column in found} - {""}
    patterns = {_pattern(sample.keys[column]) for column in found}
    more = []
    for column in set(free) - set(found):
        key, filled = sample.keys[column], sample.filled(column)
        figures = bool(filled) and all(map(looks.is_number, filled))
        sibling = key[-1:].isdigit() and (_stem(key) in stems or _pattern(key) in patterns) and not figures
        some = not filled or any(looks.meant_counts(filled))
        if sibling or (looks.names_cards(key) and not figures and (some or not found or key == "board")):
            more.append(column)
    alone = len(free) == 1 and not all(map(looks.is_number, sample.cells[free[0]]))
    return sorted(found + more) or (free if alone else [])


def _pairs(sample: Sample, free: list[int]) -> Layout | None:
    keys = sample.keys
    if not any(looks.SUIT.fullmatch(key) for key in keys):
        if len(free) < 2 * _FIVE:
            return None
        for run in (free[: len(free) // 2 * 2], free[: 2 * _FIVE]):
            order = sample.pairing(run)
            # With a column to spare, ranks first might be a row number and then suits first.
            if order == "suit-rank" or (order and run == free):
                return Layout((tuple(run),), cells=order)
        return None
    suits = [column for column in free if looks.SUIT.fullmatch(keys[column])]
    ranks = {re.sub(r"\D", "", keys[column]): column for column in free if looks.RANK.fullmatch(keys[column])}
    numbers = [re.sub(r"\D", "", keys[column]) for column in suits]
    if len(set(numbers)) < len(numbers) or not set(numbers) <= set(ranks):
        return None
    pairs = [(suit, ranks[number]) for suit, number in zip(suits, numbers, strict=True)]
    return Layout((tuple(chain(*pairs)),), cells="suit-rank") if pairs else None


def _board(sample: Sample, found: list[int]) -> tuple[int, ...]:
    if len(sample.named_boards) == sample.boards:
        return sample.named_boards
    if sample.names is not None:
        return tuple(column for column in found if re.fullmatch(rf"b\d|{looks.BOARD.pattern}", sample.keys[column]))
    sizes = list(map(sample.largest, found))
    for ending in ([3, 1, 1], [5], [4], [3]):
        own = sizes[: -len(ending)]
        if sizes[len(own) :] == ending and len(set(own)) == 1 and own[0] > 1 and [own[0]] != ending:
            return tuple(found[len(own) :])
    return ()


def _hands(sample: Sample, own: list[int], board: tuple[int, ...]) -> tuple[tuple[int, ...], ...]:
    if len(own) == 1:
        return (tuple(own),)
    keys, sizes = [sample.keys[column] for column in own], set(map(sample.largest, own)) - {0}
    groups: list[tuple[int, ...]] = []
    if sizes <= {1}:
        stems = [tuple(c for c in own if _stem(sample.keys[c]) == stem) for stem in dict.fromkeys(map(_stem, keys))]
        if len(stems) in (1, len(own)) and not (board and len(own) > 6):
            groups = [tuple(own)]
        elif len(set(map(len, stems))) == 1 and 1 < len(stems) < len(own):
            groups = stems
    elif (1 not in sizes and _are_rivals(keys)) or (len(sizes) == 1 and (sample.names is None or board)):
        groups = [(column,) for column in own]
    names = [sample.names[group[0]] for group in groups] if sample.names else []
    if groups and not any(map(looks.ASIDE.search, keys)) and not (len(groups) > 1 and _are_stages(names)):
        return tuple(groups)
    first, second = map(sample.spec, own[:2])
    raise PokerError(
        f"the {sample.listed(own)} all hold cards: name one hand with --hand {first} or --hand {sample.spec(*own)}, "
        f"several with --hand {first} --hand {second}, and shared cards with --board"
    )


def _stem(key: str) -> str:
    return key.rstrip("0123456789")


def _pattern(key: str) -> str:
    """What `p1c1` and `p2c1` share."""
    return re.sub(r"\d+", "#", key)


def _are_named_as_cards(keys: Sequence[str]) -> bool:
    """Whether names say that their columns are cards, as `hand` or `c1,c2,c3` do."""
    numbered = len(keys) > 1 and len(set(map(_stem, keys))) == 1 and all(key[-1:].isdigit() for key in keys)
    return all(map(looks.names_cards, keys)) or (numbered and bool(_stem(keys[0])))


def _are_stages(names: Sequence[str]) -> bool:
    """Whether names may be parts of one player's hand: `down,up` and `draw1,draw2` may, but not `p1_up,p2_up`."""
    stages = list(map(looks.stages, names))
    return len(set(stages)) > 1 or any(_stem(looks.plain(name)) in own for name, own in zip(names, stages, strict=True))


def _are_rivals(keys: Sequence[str]) -> bool:
    """Whether names say that their columns are the hands of different players."""
    numbered = len(set(map(_pattern, keys))) == 1 and len(set(keys)) == len(keys)
    lettered = len({key[:-1] for key in keys}) == 1 and bool(re.fullmatch(r"hand|player|seat|cards", keys[0][:-1]))
    return numbered or lettered or all(looks.RIVAL.match(key) for key in keys)
