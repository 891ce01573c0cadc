"""Where the cards lie, and who knows which."""

from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple

from rankhands._base.ids import BITS, UNKNOWN
from rankhands._rules import BOARD, Holding
from rankhands._rules.zones import quick_mask

ONLOOKER: Final = -1
"""The seat of somebody who sees only what everybody sees."""
NO_CARDS: Final = Holding((), ())
_ALL_DOWN: Final = [Holding((UNKNOWN,) * count) for count in range(8)]
"""Another player's hand as it most often looks, by its size."""


class DealtRun(NamedTuple):
    """The cards as one run of the last shared cards left them."""

    boards: Mapping[str, tuple[int, ...]]
    up_order: tuple[int, ...]


class Felt:
    """A player sees a card in a hand only while sure that it is there, and remembers it until it is shuffled."""

    def __init__(self, seats: int) -> None:
        self.hands = [NO_CARDS] * seats
        self.boards: Mapping[str, tuple[int, ...]] = {}
        """The table's zones, by name. It is replaced and never changed, so a view or a showdown may keep it."""
        self.up_order: tuple[int, ...] = ()
        """The up cards and the shared cards, in the order in which they came. It keeps any that have gone."""
        self.earlier_runs: tuple[DealtRun, ...] = ()
        self.middle: tuple[int, ...] = ()
        """Cards turned up to be picked or sold."""
        self._face_up = 0
        self._peeked = [0] * (seats + 1)
        self._peeked_at: list[tuple[int, ...]] = [()] * (seats + 1)
        self._remembered = [0] * (seats + 1)
        self._hands_for: list[list[Holding] | None] = [None] * (seats + 1)
        """What `hands_for` has worked out since the hands, or anybody's sight of them, last changed."""

    @property
    def this_run(self) -> DealtRun:
        """The shared cards as they lie."""
        return DealtRun(self.boards, self.up_order)

    @property
    def board(self) -> tuple[int, ...]:
        """The shared cards of a game with one board."""
        return self.boards.get(BOARD.name, ())

    def give(self, seat: int, down: tuple[int, ...] = (), up: tuple[int, ...] = ()) -> None:
        """Add cards to a hand. Nobody sees them yet."""
        held = self.hands[seat]
        self.hands[seat] = Holding(tuple(held.down) + down, tuple(held.up) + up)
        self._look_again()

    def give_face_up(self, seat: int, cards: tuple[int, ...]) -> None:
        """Add cards to a hand for everybody to see."""
        self.give(seat, up=cards)
        self.up_order += cards
        self._face_up |= quick_mask(cards)

    def take(self, seat: int, cards: Sequence[int]) -> None:
        """Take cards out of a hand."""
        down, up = map(list, self.hands[seat])
        for card in cards:
            (down if card in down else up).remove(card)
        self.hands[seat] = Holding(tuple(down), tuple(up))
        self._look_again()

    def count_as_down(self) -> None:
        """From here on, every card in a hand is a down card."""
        self.hands[:] = [Holding((*hand.up, *hand.down)) for hand in self.hands]
        self._look_again()

    def expose(self, cards: Sequence[int]) -> None:
        """Let everybody see these cards."""
        self._face_up |= quick_mask(cards)
        self._look_again()

    def share(self, zone: str, cards: tuple[int, ...]) -> None:
        """Turn up shared cards."""
        boards = dict(self.boards)
        boards[zone] = boards.get(zone, ()) + cards
        self.boards = boards
        self.up_order += cards
        self._face_up |= quick_mask(cards)

    def run_again(self, start: DealtRun) -> None:
        """Put this run aside, and go back to the shared cards that all the runs start from."""
        self.earlier_runs += (self.this_run,)
        self.boards, self.up_order = start

    def peek(self, viewer: int, owner: int, cards: Sequence[int]) -> None:
        """Let one player see cards in a hand."""
        self._peeked[viewer] |= quick_mask(cards)
        self._hands_for[viewer] = None
        if owner not in self._peeked_at[viewer]:
            self._peeked_at[viewer] += (owner,)

    def mix(self, seat: int) -> None:
        """Others lose track of a player's down cards, as they do when some of them are given up face down."""
        mask = quick_mask(self.hands[seat].down)
        for viewer in range(len(self._peeked)):
            self._remembered[viewer] |= self.seen(viewer) & mask
            self._peeked[viewer] &= ~mask
        self._face_up &= ~mask
        self._look_again()

    def forget(self, cards: Sequence[int]) -> None:
        """These cards are shuffled back into the deck."""
        keep = ~quick_mask(cards)
        self._face_up &= keep
        self._peeked = [mask & keep for mask in self._peeked]
        self._remembered = [mask & keep for mask in self._remembered]
        self._look_again()

    def clear(self) -> None:
        """Muck every hand, and the shared cards."""
        self.hands = [NO_CARDS] * len(self.hands)
        self.boards, self.up_order, self.earlier_runs = {}, (), ()
        self._look_again()

    def is_face_up(self, cards: Sequence[int]) -> bool:
        """Whether everybody sees all of these."""
        return not quick_mask(cards) & ~self._face_up

    def showing(self, seat: int) -> list[int]:
        """A player's up cards that everybody sees, and so not one on the forehead."""
        return [card for card in self.hands[seat].up if self.is_face_up((card,))]

    def seen(self, viewer: int) -> int:
        """The mask of the cards that a player knows to be out of the deck."""
        return self._face_up | self._peeked[viewer] | self._remembered[viewer]

    def _look_again(self) -> None:
        for viewer in range(len(self._hands_for)):
            self._hands_for[viewer] = None

    def hands_for(self, viewer: int) -> list[Holding]:
        """Every hand, with the cards that this player cannot see unknown. It never changes, so a view may keep it."""
        hands = self._hands_for[viewer]
        if hands is not None:
            return hands
        if viewer == ONLOOKER:
            hands = [_masked(hand, self._face_up) for hand in self.hands]
        else:
            hands = self.hands_for(ONLOOKER).copy()
            for owner in self._peeked_at[viewer]:
                hands[owner] = _masked(self.hands[owner], self._face_up | self._peeked[viewer])
        self._hands_for[viewer] = hands
        return hands


def _masked(hand: Holding, visible: int) -> Holding:
    down, up = hand.down, hand.up
    held = quick_mask(down) | quick_mask(up)
    if not held & ~visible:
        return hand
    if not held & visible:
        return _unseen(len(down), len(up))
    return Holding(
        [card if BITS[card] & visible else UNKNOWN for card in down],
        [card if BITS[card] & visible else UNKNOWN for card in up],
    )


def _unseen(down: int, up: int) -> Holding:
    return _ALL_DOWN[down] if not up and down < len(_ALL_DOWN) else Holding((UNKNOWN,) * down, (UNKNOWN,) * up)
