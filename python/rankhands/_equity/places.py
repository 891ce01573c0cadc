"""Where the cards of a spot lie, once the validator has passed them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from rankhands._base.errors import PokerError
from rankhands._base.ids import BITS, UNKNOWN, ids_of, mask_of, rank_mask
from rankhands._equity.spot import Place, Spot, sides_of
from rankhands._ranges import Range
from rankhands._rules import FollowedWilds, Holding, Rules, Shape, rules_of
from rankhands._rules.steps import TurnUntilAhead
from rankhands._rules.zones import UP
from rankhands._showdown.encoded import SingleCards
from rankhands._showdown.typed import read_follows
from rankhands._showdown.validator import Fit


class Seat(NamedTuple):
    """A hand as it was written, with any `??`, and a range for some more."""

    cards: Holding
    hands: Range | None = None

    @property
    def ranged(self) -> int:
        return self.hands.cards if self.hands else 0


def spot_of(
    fit: Fit,
    names: Sequence[str],
    seats: Sequence[Seat],
    boards: Sequence[Sequence[int]],
    deck: int,
    follows: object = None,
) -> Spot:
    """The spot, whose ranges may still have hands that the deck does not hold. `follows` is as for `equity`."""
    rules, shape = rules_of(fit.game), fit.shape
    places: list[Place] = []
    notes: list[str] = []
    for seat, extra in zip(seats, fit.extra or [0] * len(seats), strict=True):
        places += _own_places(rules, shape, seat, extra, notes)
    by_name = dict(zip(rules.boards, boards, strict=True))
    for pile in rules.piles:
        cards = by_name[pile.pile]
        in_pile = [card for place, card in enumerate(cards) if place in pile.places] if pile.places else cards
        size = sum(place < shape.board for place in pile.places) if pile.places else shape.board
        places.append(_place(in_pile, size))
    spot = Spot(fit.game, tuple(names), tuple(places), deck, tuple(dict.fromkeys(notes)))
    if follows is not None or rules.has(FollowedWilds) is not None:
        spot = _with_order(spot, shape, seats, follows)
    return _with_spare_cards(spot, shape) if rules.sizes.extra_for else spot


def _place(ids: Sequence[int], size: int, hands: Range | None = None) -> Place:
    place = Place(sum(BITS[card] for card in ids if card != UNKNOWN), 0, hands)
    return place._replace(unknown=size - place.ranged - place.known.bit_count())


def _own_places(rules: Rules, shape: Shape, seat: Seat, extra: int, notes: list[str]) -> list[Place]:
    down, up = seat.cards
    if sides_of(rules) == 1:
        return [_place((*down, *up), shape.own + extra, seat.hands), Place(0, 0)]
    fits = 0 < len(down) + seat.ranged <= shape.down + extra and len(up) <= shape.up
    if fits or rules.down_cards_matter:
        return [_place(down, shape.down + extra, seat.hands), _place(up, shape.up)]
    # Up cards matter only for the extra cards that they bring. Those that are written count as the first ones dealt.
    held = _place((*down, *up), 0, seat.hands)
    written = held.known.bit_count() + held.ranged
    ups = min(shape.up, rules.sizes.own[written:].count(False))
    if held.known & rules.sizes.extra_for and written < shape.own + rules.sizes.most_extra:
        notes.append("A hand whose down cards are not in parentheses gets no extra card for those that are written.")
    return [held._replace(unknown=shape.own + extra - written - ups), Place(0, ups)]


def _with_order(spot: Spot, shape: Shape, seats: Sequence[Seat], follows: object) -> Spot:
    """Gives each up card a place of its own, and says in which order those and the shared cards come."""
    stated = None if follows is None else read_follows(spot.game, follows)
    rules, places, first = spot.rules, list(spot.places), 2 * len(seats)
    holdings, up_cards = [], []
    for number, seat in enumerate(seats if UP in rules.zones else ()):
        if spot.sides == 1 and seat.hands:
            raise PokerError(f"the up cards of {spot.game.name} come in order, so a range cannot stand for them")
        written = [*(seat.cards.down if spot.sides == 1 else ()), *seat.cards.up, *[UNKNOWN] * shape.up]
        zones = range(len(places) - first, len(places) - first + shape.up)
        places[2 * number + spot.sides - 1] = Place(0, 0)
        places += [_place([card], 1) for card in written[: shape.up]]
        holdings.append(Holding((), zones))
        up_cards += [(zone, number) for zone in zones]
    boards = {name: [zone for zone, pile in enumerate(rules.piles) if pile.pile == name] for name in rules.boards}
    order = rules.sizes.face_up_order(holdings, boards)
    if rules.sizes.board_stands_for_rivals and shape.board:
        if follows is None:
            raise PokerError(f"the board of {spot.game.name} does not show when its cards came up: give follows")
        order.remove(0)
    known = [places[first + zone].known for zone in order if places[first + zone].known]
    notes, earlier = spot.notes, None
    if follows is not None:
        order = [zone for zone in order if places[first + zone].unknown]
        earlier = _leading_to(rules, stated, known[-1] if known else 0)
    elif rules.has(TurnUntilAhead):
        notes += ("The cards do not show which rank follows, so none does: follows changes that.",)
    elif known and not rules.sizes.up_cards_tell_all:
        notes += ("The up cards came in the order given: follows states the wild rank instead.",)
    layout = SingleCards(tuple(order), up_cards=tuple(up_cards))
    return replace(spot, places=tuple(places), notes=notes, layout=layout, earlier=earlier)


def _leading_to(rules: Rules, rank: int | None, latest: int) -> tuple[int, int]:
    """Two cards, as masks, after which this rank follows. With none, the `latest` may be a queen that still waits."""
    rule = rules.has(FollowedWilds)
    assert rule is not None
    if rank is None:
        return 0, latest & rule.cards
    return mask_of(ids_of(rule.cards)[:1]), mask_of(ids_of(rank_mask(rank) & ~rule.cards)[:1])


def _with_spare_cards(spot: Spot, shape: Shape) -> Spot:
    """Adds as many cards as could still be brought. The judge gives each to a seat that is owed one, or to nobody."""
    extra_for, all_are_turned = spot.rules.sizes.extra_for, spot.rules.has(TurnUntilAhead) is not None
    owed = chances = 0
    for seat in range(len(spot.names)):
        own = [spot.places[number] for number in spot.places_of(seat)]
        showing = own if all_are_turned or spot.judged_as(2 * seat) % 2 else own[1:]
        brought = sum((place.known & extra_for).bit_count() for place in showing)
        owed += max(0, shape.own + brought - sum(place.size for place in own))
        chances += sum(place.unknown + place.ranged for place in showing)
    unseen = (spot.deck & extra_for).bit_count()
    later = unseen if all_are_turned and chances + owed else min(unseen, chances)
    spares = min(owed + later, spot.deck.bit_count() - sum(place.unknown + place.ranged for place in spot.places))
    layout = spot.layout._replace(spares=spares, hand=shape.own, extra_for=extra_for, down_cards_too=all_are_turned)
    return replace(spot, places=(*spot.places, *[Place(0, 1)] * spares), layout=layout)
