"""Checking a whole deal, or one hand with its boards."""

from collections.abc import Sequence

from rankhands._base.errors import CardError, PokerError
from rankhands._rules import (
    FollowedWilds,
    Game,
    LowestCardWilds,
    at_cards,
    check_seats,
    rules_of,
)
from rankhands._rules.zones import OWN_DOWN, OWN_UP
from rankhands._showdown.validator.counts import Count, Fit, Stage
from rankhands._showdown.validator.hands import (
    check_growth,
    check_hand,
    check_hand_size,
    check_left_on_table,
    most_cards,
)
from rankhands._showdown.validator.part_way import validate_part_way
from rankhands._showdown.validator.refusals import check_known, check_size, counted, either
from rankhands._showdown.validator.shared_cards import by_label, check_boards, check_open_table, longest


def check_table_size(game: Game, seats: int) -> None:
    """Refuses too many or too few seats. Where the board may stand for more players, `validate` knows the rest."""
    if not rules_of(game).sizes.board_stands_for_rivals or seats > game.max_seats:
        check_seats(game, seats)


def validate(
    game: Game,
    labels: Sequence[str],
    hands: Sequence[Count],
    live: Sequence[int],
    boards: Count | Sequence[Count],
    stage: Stage = Stage.SHOWDOWN,
    dead: int = 0,
) -> Fit:
    """Refuses counts that the game could not have dealt. `dead` is how many more cards are out of the deck.

    There is a count for each of `Rules.boards`, or just one that holds for them all. Hands are as they will be at the
    end, after any discards. Only the cards that decide the pot must be there: none, if one player is left.
    """
    check_table_size(game, len(hands))
    shared = by_label(game, boards)
    if stage is Stage.PART_WAY:
        return validate_part_way(game, labels, hands, shared, dead)
    board = longest(shared)
    game = _in_its_round(game, labels, hands, live, board)
    rules, contested = rules_of(game), len(live) > 1
    sizes = rules.sizes
    shape = sizes.sharing_last if sizes.may_share_last and board.cards == 1 else sizes.shape_at(len(hands))
    for seat, (label, hand) in enumerate(zip(labels, hands, strict=True)):
        if contested and (seat in live or sizes.rivals_fill_board):
            check_hand(game, label, hand, shape)
        else:
            check_size(game, label, hand, 0, max(most_cards(game, shape), sizes.most_held + sizes.most_extra))
            if contested and sizes.board_stands_for_rivals:
                check_left_on_table(game, label, hand, shape)
    if sizes.board_stands_for_rivals:
        check_open_table(game, labels, hands if contested else None, board)
    elif contested:
        check_boards(game, shared, shape, stage)
    else:
        for label, count in shared.items():
            check_size(game, label, count, 0, shape.board)
    if contested and sizes.growth and not sizes.extra_for:
        check_growth(game, sizes.growth, {labels[seat]: hands[seat].cards for seat in live})
    return Fit(game, shape)


def validate_hand(game: Game, label: str, hand: Count, boards: Count | Sequence[Count]) -> Fit:
    """`validate` for one hand and its boards, at any street from which a hand can be made."""
    rules, shared = rules_of(game), by_label(game, boards)
    board = longest(shared)
    if rules.shares_up_cards and not (board.cards and rules.sizes.board_stands_for_rivals):
        raise PokerError(f"a hand in {game.name} is made of other players' cards too, so it has no score on its own")
    game = _in_its_round(game, [label], [hand], [0], board)
    sizes = rules_of(game).sizes
    shape = sizes.sharing_last if sizes.may_share_last and board.cards == 1 else sizes.shape_at(1)
    check_hand_size(game, label, hand, shape)
    check_known(label, hand.unknown)
    if hand.down or (rules.down_cards_matter and _wilds_read_down_cards(game)):
        check_hand(game, label, hand, shape)
    if sizes.board_stands_for_rivals:
        check_open_table(game, [label], [hand], board)
    else:
        check_boards(game, shared, shape, Stage.STREET)
    return Fit(game, shape)


def _wilds_read_down_cards(game: Game) -> bool:
    """Whether even the first part of the pot cannot be scored without knowing which cards are down."""
    rules = rules_of(game)
    readers = [rule.sources for rule in rules.wilds if isinstance(rule, LowestCardWilds)]
    readers.append(rules.contests[0].sources)
    return bool(rules.has(FollowedWilds)) or any((OWN_DOWN in each) != (OWN_UP in each) for each in readers)


def _in_its_round(game: Game, labels: Sequence[str], hands: Sequence[Count], live: Sequence[int], board: Count) -> Game:
    """A game of several rounds as it stands with these cards. With none it is in the first round."""
    sizes = rules_of(game).sizes
    if not sizes.judged_early:
        return game
    seat = max(live if len(live) > 1 else range(len(hands)), key=lambda seat: hands[seat].cards)
    held, last = hands[seat].cards + board.cards, len(sizes.own) + sizes.boards[-1]
    rounds = sorted({*sizes.earlier_rounds, last})
    # Extra cards do not count toward the size of a round.
    extra = (hands[seat].brings or 0) if hands[seat].down else 0
    dealt = next((cards for cards in rounds if held - extra <= cards <= held), held)
    if dealt in sizes.earlier_rounds and dealt != last:
        return at_cards(game, dealt)
    if dealt >= last:
        return game
    if len(live) > 1:
        with_board = ", with the shared ones" if sizes.boards[-1] else ""
        raise CardError(
            f"{labels[seat]} has {counted(dealt, 'card')}{with_board},"
            f" but {game.name} compares hands of {either(rounds)}"
        )
    return at_cards(game, next((cards for cards in sizes.earlier_rounds if cards > dealt), None))
