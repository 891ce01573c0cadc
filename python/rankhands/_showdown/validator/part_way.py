"""A deal with cards still to come: is there room for those given, and can the deck serve the rest?"""

from collections.abc import Mapping, Sequence

from rankhands._base.errors import CardError, PokerError
from rankhands._rules import (
    Game,
    Shape,
    at_cards,
    check_seats,
    rules_of,
)
from rankhands._showdown.validator.counts import Count, Fit
from rankhands._showdown.validator.hands import check_hand_size
from rankhands._showdown.validator.refusals import AFTER_DISCARDS, counted, no_parentheses
from rankhands._showdown.validator.shared_cards import longest


def validate_part_way(
    game: Game, labels: Sequence[str], hands: Sequence[Count], boards: Mapping[str, Count], dead: int
) -> Fit:
    """`validate` at `Stage.PART_WAY`."""
    fit = _fit_to_come(game, hands, longest(boards), dead)
    game, shape, rules = fit.game, fit.shape, rules_of(fit.game)
    extras = [_extra_so_far(game, label, hand, shape) for label, hand in zip(labels, hands, strict=True)]
    discards = AFTER_DISCARDS if rules.sizes.most_held > len(rules.sizes.own) else ""
    for label, hand, extra in zip(labels, hands, extras, strict=True):
        nothing_said = not hand.down and hand.up == hand.unknown_up <= shape.own
        if not rules.down_cards_matter:
            _check_room(game, label, "card", hand.cards, shape.own + extra, discards)
        elif shape.down and not hand.down + hand.ranged and hand.up > hand.unknown_up:
            raise no_parentheses(game, label)
        else:
            _check_room(game, label, "down card", hand.down + hand.ranged, shape.down + extra, discards)
            _check_room(game, label, "up card", 0 if nothing_said else hand.up, shape.up)
    for label, board in boards.items():
        _check_room(game, label, "card", board.cards, shape.board)
    known = sum(count.down + count.up - count.unknown for count in (*hands, *boards.values()))
    wanted = len(hands) * shape.own + sum(extras) + len(boards) * shape.board - known
    left = game.deck.bit_count() - dead - known
    if wanted > left:
        raise PokerError(
            f"the deck cannot serve {len(hands)} players: {wanted} more cards are needed, and {left} are left"
        )
    return fit._replace(extra=tuple(extras)) if rules.sizes.extra_for else fit


def _extra_so_far(game: Game, label: str, hand: Count, shape: Shape) -> int:
    """The extra cards of a hand: those that are written, or that its up cards bring if parentheses tell them apart."""
    sizes = rules_of(game).sizes
    if not sizes.extra_for:
        return 0
    if hand.cards > shape.own:
        check_hand_size(game, label, hand, shape)
    brought = (hand.brings or 0) if hand.down + hand.ranged else 0
    return min(sizes.most_extra, max(brought, hand.cards - shape.own))


def _check_room(game: Game, label: str, kind: str, cards: int, room: int, note: str = "") -> None:
    if cards > room:
        raise CardError(f"{label} has {counted(cards, kind)}, but {game.name} takes {room or 'none'}{note}")


def _fit_to_come(game: Game, hands: Sequence[Count], board: Count, dead: int) -> Fit:
    """The showdown that a deal which is part way through will come to."""
    sizes, seats = rules_of(game).sizes, len(hands)
    if sizes.growth and not sizes.growth.settled:
        # Such a hand has no size of its own, but hands that are all written out to one size give it.
        written = {0 if hand.ranged else hand.cards for hand in hands}
        if len(written) > 1 or min(written) < len(sizes.own):
            raise PokerError(f"a hand in {game.name} has no fixed size: give it with the option cards, as in cards=7")
        game = at_cards(game, written.pop())
        sizes = rules_of(game).sizes
    shape = sizes.shape_at(seats)
    if sizes.board_stands_for_rivals:
        check_seats(game, seats + -(-board.cards // shape.up))
        if seats < 2:
            raise PokerError("too few players: equity needs two or more")
        return Fit(game, shape._replace(board=board.cards))
    if sizes.may_share_last and (board.cards == 1 or seats * shape.own > game.deck.bit_count() - dead):
        return Fit(game, sizes.sharing_last, ("One shared card is everyone's last, as when the deck runs short.",))
    if sizes.judged_early or game.cards is not None:
        return Fit(game, shape, (f"Hands are judged at {counted(shape.own, 'card')}: the option cards changes that.",))
    return Fit(game, shape)
