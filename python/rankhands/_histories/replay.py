"""Playing a recorded hand through the table's engine, which deals the recorded cards and checks every turn."""

from collections.abc import Sequence
from typing import Final

from rankhands._base.money import quick_chips
from rankhands._histories.phh.history import History
from rankhands._histories.phh.steps import HIDDEN, Steps
from rankhands._rules import Game
from rankhands._rules.streets import Opener
from rankhands._showdown import Layer
from rankhands._table.actions import choices
from rankhands._table.deck import Deck
from rankhands._table.openers import after_the_blinds, hands_showing
from rankhands._table.payout import narrowed
from rankhands._table.rulings import Rulings
from rankhands._table.state import Play
from rankhands._table.steps import flow_of
from rankhands._table.turns import Move, Offers

_BOARD: Final = -1
_FOLD, _CHECK, _CALL, _BRING_IN, _STAND, _ALL_IN = map(Move, ("fold", "check", "call", "bring-in", "stand", "all-in"))


class _CutShortError(Exception):
    """The record does not say enough for the hand to go on."""


class _RecordedDeck(Deck):
    """Gives each seat the cards that the record dealt it."""

    def __init__(self, steps: Steps) -> None:
        super().__init__()
        self.steps = steps
        self.used = [0] * len(steps.cards)
        self.dealt = 0
        self.folded: set[int] = set()

    def __len__(self) -> int:
        """In stud, the deck has run out when the record has only a shared card left."""
        return 0 if self.steps.cards[_BOARD] and self.used[:_BOARD] == list(map(len, self.steps.cards[:_BOARD])) else 52

    def shuffle(self, cards: Sequence[int]) -> None:
        """The record has done that."""

    def turn(self, count: int) -> tuple[int, ...]:
        return self._next(_BOARD, count)

    def deal(self, seats: Sequence[int], count: int) -> list[tuple[int, ...]]:
        return [self._next(seat, count) for seat in seats]

    def _next(self, seat: int, count: int) -> tuple[int, ...]:
        first, mucked = self.used[seat], self.steps.mucked
        cards = tuple(self.steps.cards[seat][first : first + count])
        missing = count - len(cards)
        if missing and seat not in mucked and len({*mucked, *self.folded}) < len(self.used) - 2:
            raise _CutShortError("the board is not complete" if seat == _BOARD else f"p{seat + 1} is owed a card")
        self.used[seat] += count - missing
        self.dealt += count - missing
        # Nobody records the cards that would have come after an all-in hand was mucked.
        return cards + (HIDDEN,) * missing if missing else cards


class RecordedPlay(Play, Rulings):
    """A hand played again from its record. `unfinished` says why, if the record stops before the pot is paid."""

    def __init__(self, history: History, game: Game) -> None:
        self._history, self._steps = history, history.steps
        self._deck = _RecordedDeck(history.steps)
        super().__init__(history.setup(game), self._deck, self, watched=False)
        self._waiting = self._steps.turns[::-1]
        self.unfinished = ""
        try:
            self._play_turns()
        except _CutShortError as why:
            self.unfinished = str(why)
            for number, seat, verb, *_ in reversed(self._waiting):
                if verb != "sd" and not self._is_idle_check(seat, verb):
                    raise self._steps.fault(number, why) from None

    def opener(self, play: Play, seat: int, opener: Opener) -> int:
        """The record is trusted where up cards are unknown, and where houses differ: on equal hands or blinds."""
        if opener == "blinds" and (newcomers := self._history.newcomers):
            return after_the_blinds([0 if other in newcomers else bet for other, bet in enumerate(self.bets)])
        if not self._waiting or (recorded := self._waiting[-1][1]) == seat or opener == "left":
            return seat
        if opener == "blinds":
            return recorded if len(self.seats) == 2 and self.bets[0] == self.bets[1] else seat
        if any(self._had_unknown_up_card(other) for other in self.live):
            return recorded
        if opener == "showing":
            showing = hands_showing(self)
            for tied in (other for other in self.live if showing[other] == showing[seat]):
                if next((other for other in self.from_seat(tied) if self.stacks[other]), None) == recorded:
                    return tied
        return seat

    def _had_unknown_up_card(self, seat: int) -> bool:
        dealt = "".join(street.cards for street in self.game.streets)[: self._deck.used[seat]]
        return any(step == "u" and (seat, place) in self._steps.dealt_unknown for place, step in enumerate(dealt))

    def reopening_raise(self, full: int, largest: int) -> int:
        """Many houses let a short all-in be raised until somebody has made a full bet or raise."""
        return largest

    def claimed(self, play: Play, pots: list[Layer]) -> list[Layer]:
        """A mucked hand gives up its claim, and so does one that is never known, against one that is shown."""
        steps, hands = self._steps, self.felt.hands
        if not steps.mucked and not steps.dealt_unknown:
            return pots

        def claimants(pot: Layer) -> list[int]:
            seats = [seat for seat in pot.seats if seat not in steps.mucked]
            if len(seats) < 2:
                return seats or [max(pot.seats, key=steps.mucked.index)]
            known = [seat for seat in seats if HIDDEN not in (*hands[seat].down, *hands[seat].up)]
            if HIDDEN in self.felt.board or (known != seats and steps.shown.isdisjoint(known)):
                raise _CutShortError("the cards that decide the pot are not known")
            return known

        return narrowed(pots, claimants)

    def _play_turns(self) -> None:
        flow, steps, waiting, deck = flow_of(self), self._steps, self._waiting, self._deck
        turn = next(flow, None)
        while waiting:
            number, seat, verb, amount, cards, dealt = step = waiting.pop()
            if turn is None or seat != turn[0] or (verb == "cc" and "stand" in turn[1]):
                if self._is_idle_check(seat, verb):
                    continue
                if turn and "check" in turn[1] and self.bets[turn[0]] >= self._deepest_against(turn[0]):
                    # Some programs pass over a blind that already puts everyone else all in.
                    waiting += [step, (number, turn[0], "cc", "", (), dealt)]
                    continue
                raise steps.fault(number, f"it is p{turn[0] + 1}'s turn" if turn else "the betting is over")
            move = self._move(seat, verb, amount, cards, turn[1])
            if move is None:
                legal = ", ".join(map(str, choices(turn[1], self.setup.names, self.game.chip)))
                raise steps.fault(number, f"not legal; p{seat + 1} may: {legal}")
            if dealt != deck.dealt and verb != "sd":
                self._refuse_unused_cards(before=number)
                raise steps.fault(number, "the cards of this round have not all been dealt")
            if move is _FOLD:
                deck.folded.add(seat)
            try:
                turn = flow.send(move)
            except StopIteration:
                turn = None
        if deck.dealt != steps.dealt:
            self._refuse_unused_cards(before=len(steps.actions) + 1)
        if turn:
            self.unfinished = f"p{turn[0] + 1} is to act"

    def _is_idle_check(self, seat: int, verb: str) -> bool:
        """Some programs have a blind check when everyone else is all in."""
        start, antes = self.setup.stacks, self.stakes.table_antes
        with_chips = [other for other in self.live if self.put_in[other] + antes[other] < start[other]]
        return verb == "cc" and len(self.live) > 1 and with_chips == [seat] and self.stakes.blinds[seat] > 0

    def _refuse_unused_cards(self, before: int) -> None:
        pairs = zip(self._steps.numbers, self._deck.used, strict=True)
        first = min([numbers[used] for numbers, used in pairs if used < len(numbers)], default=before)
        if first < before:
            raise self._steps.fault(first, "these cards are not due")

    def _move(self, seat: int, verb: str, amount: str, cards: tuple[int, ...], offers: Offers) -> Move | None:
        """None if it is not legal. Unlike the house, a casino lets a player fold with nothing to call."""
        if verb == "cc":
            return _CALL if "call" in offers else _CHECK if "check" in offers else None
        if verb == "f":
            return _FOLD if "call" in offers or "check" in offers else None
        if verb == "cbr":
            return self._raise(seat, quick_chips(amount, self.game.chip) or 0, offers)
        if verb == "pb":
            return _BRING_IN if "bring-in" in offers else None
        return None if "stand" not in offers else Move("discard", 0, cards) if cards else _STAND

    def _raise(self, seat: int, total: int, offers: Offers) -> Move | None:
        """A raise may be short if it puts every opponent all in."""
        if "all-in" in offers and total == self.stacks[seat] + self.bets[seat]:
            return Move("raise", total) if total > max(self.bets) else _ALL_IN
        limit = offers.get("raise") or offers.get("bet")
        if limit is None or total > limit.most:
            return None
        if total < limit.least and (total < self._deepest_against(seat) or total <= max(self.bets)):
            return None
        return Move("raise", total)

    def _deepest_against(self, seat: int) -> int:
        return max(self.stacks[other] + self.bets[other] for other in self.live if other != seat)
