"""From the cards that a user typed to a `Position`."""

from collections.abc import Sequence

from rankhands._base.ids import UNKNOWN
from rankhands._cards import HandLike
from rankhands._rules import BOARD, Game, Holding, Rules, rules_of
from rankhands._showdown.position import Position
from rankhands._showdown.validator import (
    BOARD_LABEL,
    Stage,
    as_written,
    check_table_size,
    count_of,
    label_of,
    read_dealt,
    validate,
)


def read_position(
    game: Game,
    names: Sequence[str],
    hands: Sequence[HandLike | None],
    live: Sequence[int],
    board: HandLike | None,
    stage: Stage = Stage.SHOWDOWN,
) -> Position:
    """Refuses any cards that the game could not have dealt."""
    check_table_size(game, len(names))
    labels = [label_of(name) for name in names]
    owners = zip((*labels, BOARD_LABEL), (*hands, board), strict=True)
    *held, shared = read_dealt(game, [(label, "" if cards is None else cards) for label, cards in owners])
    written = [as_written(cards) for cards in held]
    fit = validate(game, labels, list(map(count_of, written)), live, count_of(as_written(shared)), stage)
    rules, contested = rules_of(fit.game), len(live) > 1
    holdings = [_as_held(rules, holding) if contested else Holding(()) for holding in written]
    boards = {BOARD.name: _known(shared.ids)}
    return Position(fit.game, names, holdings, live, boards, contested and rules.turned_cards_decide)


def _as_held(rules: Rules, written: Holding) -> Holding:
    """The known cards, down or up. Parentheses count only where they can change the result."""
    down, up = _known(written.down), _known(written.up)
    if rules.turned_cards_decide:
        return Holding(down, up) if written.up else Holding((), down)
    if rules.down_cards_matter:
        return Holding(down, up)
    return Holding((*down, *up)) if any(rules.sizes.own) else Holding((), (*down, *up))


def _known(cards: Sequence[int]) -> Sequence[int]:
    return tuple(card for card in cards if card != UNKNOWN) if UNKNOWN in cards else cards
