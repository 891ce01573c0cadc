"""What is wrong with a row that was marked as bad. The readers and the validator of one deal find the words."""

from collections.abc import Callable, Sequence

from rankhands._arrays.order import check_order_tells
from rankhands._arrays.piles import Flags
from rankhands._arrays.seating import dealt_in, is_ids, validate_row
from rankhands._base.errors import CardError, PokerError, in_row
from rankhands._cards import HandLike
from rankhands._rules import Game, rules_of
from rankhands._showdown.boards import new_cards, split_boards, split_runs
from rankhands._showdown.turned import played_out
from rankhands._showdown.typed import read_position
from rankhands._showdown.validator import Stage, as_written, count_of, read_dealt, validate_hand


def check_deal(
    game: Game,
    labels: Sequence[str],
    hands: Sequence[HandLike],
    board: HandLike,
    *,
    alone: bool = False,
    order: int = 0,
    follows: object = None,
    takes_runs: bool = True,
) -> list[bool]:
    """Raises whatever is wrong with one row. If nothing is, says which seats have cards.

    `alone` is as for `Checker`. In a hand of ids, bit i of `order` says that card i is down.
    """
    first, *later = split_runs(game, board) if takes_runs else [split_boards(game, board)]
    owners = [*zip(labels, hands, strict=True), *first]
    read = read_dealt(game, owners)
    if later:
        read_dealt(game, [*owners, *(each.owner for run in new_cards(game, read[len(hands) :], later) for each in run)])
    held = [cards._replace(down=order) if is_ids(hand) else cards for hand, cards in zip(hands, read, strict=False)]
    counts = [count_of(as_written(cards), 0, rules_of(game).sizes.extra_for) for cards in held]
    shared = [count_of(as_written(cards)) for cards in read[len(hands) :]]
    if alone:
        validate_hand(game, labels[0], counts[0], shared)
        return [True]
    validate_row(game, labels, counts, shared)
    if follows is None:
        check_order_tells(game, "say which rank follows, with follows", has_board=shared[0].cards > 0)
    seated = dealt_in(game, counts)
    live = [place for place, seat in enumerate(seated) if counts[seat].cards]
    if rules_of(game).turned_cards_decide and len(live) > 1:
        names, cards = [labels[seat] for seat in seated], [hands[seat] for seat in seated]
        played_out(read_position(game, names, cards, live, board, Stage.STREET, follows=follows), ())
    return [count.cards > 0 for count in counts]


def refuse_first(bad: Flags, start: int, check: Callable[[int], object]) -> None:
    """Raises the fault of the first bad row, if there is one, in a slice that begins at row `start`."""
    if not bad.any():
        return
    row = start + int(bad.argmax())
    try:
        check(row)
    except PokerError as error:
        raise in_row(error, row) from None
    # The row was an iterator that is now used up, or another thread has changed it.
    raise in_row(CardError("these cards could not have been dealt"), row)
