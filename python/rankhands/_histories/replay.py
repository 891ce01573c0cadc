"""Playing a recorded hand's betting through the table's engine, which says whose turn it is and what is legal."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final, NamedTuple, TypeAlias

from rankhands._base.errors import PokerError, shown
from rankhands._histories.cards import CutShortError, Dealing, RecordedCards
from rankhands._histories.chips import BOTTOMLESS, Chips
from rankhands._histories.record import HandRecord
from rankhands._histories.turns import RecordedTurn
from rankhands._rules import Game, check_seats, unknown_block
from rankhands._rules.steps import Bet, DealCards, DrawCards, PayPots, Post, ShowAllIns
from rankhands._showdown import Layer
from rankhands._table.actions import choices
from rankhands._table.betting_round import open_round
from rankhands._table.deck import Deck
from rankhands._table.offers import Move, Offers
from rankhands._table.openers import first_to_bet, hands_showing
from rankhands._table.payout import pots_for
from rankhands._table.rulings import Rulings
from rankhands._table.stakes import Stakes
from rankhands._table.state import Play, Setup
from rankhands._table.steps.betting import post

Done: TypeAlias = tuple[int, int, str, int, tuple[int, ...]]
"""An action as it was played: its betting round, from 0; the seat; its kind; the chips that it adds; its discards."""

_FOLD: Final = Move("fold")
_CHECK: Final = Move("check")
_CALL: Final = Move("call")
_BRING_IN: Final = Move("bring-in")
_NO_DECK: Final = Deck()


class PlayedHand(NamedTuple):
    """A hand at the end of its betting, in chips."""

    game: Game
    stacks: Sequence[int]
    """At the start."""
    put_in: Sequence[int]
    """What each seat has in the pot."""
    returned: Sequence[int]
    live: tuple[int, ...]
    pots: Sequence[Layer]
    actions: Sequence[Done]
    dealing: Dealing
    unfinished: str
    """Why there are no pots, if the record stops early."""


class _Lenient(Rulings):
    def reopening_raise(self, full: int, largest: int) -> int:
        """Many houses let a short all-in be raised until somebody has made a full bet or raise."""
        return largest


_LENIENT: Final = _Lenient()


class _WasAllInError(Exception):
    """A player whose stack is not recorded turns out to have had just this many chips."""

    def __init__(self, seat: int, chips: int) -> None:
        self.seat, self.chips = seat, chips


def replay(record: HandRecord, game: Game, chips: Chips) -> PlayedHand:
    """Plays a record's turns.

    Raises:
        PokerError: naming the line or the action that breaks the rules.
    """
    stacks = [chips.of(stack) for stack in record.stacks]
    if record.cancelled:
        return PlayedHand(game, stacks, [0] * len(stacks), [0] * len(stacks), (), (), (), Dealing(), "it was cancelled")
    check_seats(game, len(record.names))
    cap, added = record.forced.cap, chips.of(record.forced.added)
    in_play = [min(stack, chips.of(cap)) for stack in stacks] if cap else stacks.copy()
    while True:
        setup = Setup(game, record.names, tuple(in_play), _stakes(record, in_play, chips), added)
        try:
            return _RecordedDeal(record, setup, chips).run(stacks)
        except _WasAllInError as found:
            in_play[found.seat] = found.chips


def _stakes(record: HandRecord, stacks: Sequence[int], chips: Chips) -> Stakes:
    forced = record.forced
    antes = dead = (0,) * len(stacks)
    if any(forced.dead):
        dead = chips.of_each(forced.dead)
    if any(forced.antes):
        posted = chips.of_each(forced.antes)
        if forced.antes_trimmed:
            matched = sorted(map(min, posted, stacks))[-2] if record.itemised else max(posted)
            antes = tuple([min(ante, matched) for ante in posted])
        else:
            dead = tuple([own + ante for own, ante in zip(dead, posted, strict=True)])
    return Stakes(
        antes=antes,
        table_antes=dead,
        blinds=chips.of_each(forced.blinds),
        least_bet=chips.of(forced.big_blind) or 1,
        straddle=0,
        limits=chips.of_each(forced.limits),
        bring_in=chips.of(forced.bring_in),
        call_fee=0,
    )


class _RecordedDeal:
    """Walks the game's steps. The record gives the cards and the moves, and the engine does the rest."""

    def __init__(self, record: HandRecord, setup: Setup, chips: Chips) -> None:
        self._record, self._chips = record, chips
        self._play = Play(setup, _NO_DECK, _LENIENT, watched=False)
        self._cards = RecordedCards(record, self._play)
        self._seat_of = {name: seat for seat, name in enumerate(record.names)}
        self._waiting = list(reversed(record.turns))
        self._folded_early: dict[int, RecordedTurn] = {}
        self._actions: list[Done] = []
        self._round = 0
        self._fixed = 0
        """The size of a bet in this round of a limit game."""

    def run(self, stacks: Sequence[int]) -> PlayedHand:
        play, unfinished = self._play, ""
        try:
            self._play_steps()
        except CutShortError as why:
            unfinished = str(why)
        if self._waiting:
            self._refuse_turns_left(unfinished)
        if self._record.itemised or not unfinished:
            self._cards.refuse_unused()
        pots, unmatched = ([], {}) if unfinished else pots_for(play, play.live)
        if unmatched:
            play.collect("return", unmatched)
        put_in = [before - after for before, after in zip(play.setup.stacks, play.stacks, strict=True)]
        returned = [-chips for chips in put_in]
        for _, seat, _, chips, _ in self._actions:
            returned[seat] += chips
        return PlayedHand(
            play.game, stacks, put_in, returned, play.live, pots, self._actions, self._cards.so_far(), unfinished
        )

    def _play_steps(self) -> None:
        play = self._play
        for step in play.to_come:
            if len(play.live) < 2:
                return
            if isinstance(step, Bet):
                self._bet(step)
                self._round += 1
            elif isinstance(step, DealCards):
                self._cards.deal(step)
            elif isinstance(step, DrawCards):
                self._draw()
            elif isinstance(step, Post):
                self._post(step)
            elif not isinstance(step, (ShowAllIns, PayPots)):
                raise unknown_block(step, "a recorded hand")

    def _post(self, step: Post) -> None:
        play, forced, actions = self._play, self._record.forced, self._actions
        post(play, step)
        if play.pot > sum(play.bets):
            for seat, before in enumerate(play.setup.stacks):
                if paid := before - play.stacks[seat] - play.bets[seat]:
                    actions.append((0, seat, "ante" if forced.antes[seat] else "dead-blind", paid, ()))
        actions += [(0, seat, "blind", bet, ()) for seat, bet in enumerate(play.bets) if bet]

    def _draw(self) -> None:
        for seat in self._play.live:
            if not self._waiting:
                raise CutShortError(f"{self._who(seat)} is to act")
            turn = self._waiting.pop()
            while self._is_idle(turn) and self._waiting:
                turn = self._waiting.pop()
            if self._seat_of[turn.player] != seat or turn.kind != "discard":
                raise self._fault(turn, f"it is {self._who(seat)}'s turn to draw")
            self._cards.draw(seat, len(turn.cards))
            self._actions.append((self._round, seat, "discard" if turn.cards else "stand", 0, turn.cards))
        self._cards.replace_discards()

    def _bet(self, step: Bet) -> None:
        play, cards, waiting, names = self._play, self._cards, self._waiting, self._record.names
        if not self._round and self._is_bomb_pot():
            return
        self._fold_all_ins(len(play.live))
        if limits := play.stakes.limits:
            step = replace(step, big_bet=True) if self._opens_on_an_unseen_pair() else step
            self._fixed = limits[step.big_bet]
        betting = open_round(play, step, self._opener(step))
        if betting is None:
            return
        while (seat := betting.next_seat()) is not None:
            cards.bet_on()
            is_next = len(waiting) > 0 and waiting[-1].player == names[seat] and not self._folded_early
            turn = waiting.pop() if is_next else self._turn_of(seat, betting.offers(seat))
            if turn.kind == "fold" and not betting.bring_in:  # Unlike the house, a casino allows it with no bet.
                move, added = _FOLD, 0
            else:
                move, added = self._move(seat, turn, betting.offers(seat))
            if turn.dealt != cards.count:
                cards.refuse_unused(before=turn.place)
                raise self._fault(turn, "the cards of this round have not all been dealt")
            kind = "bet" if move.kind == "raise" and not betting.highest else move.kind
            self._actions.append((self._round, seat, kind, added, ()))
            self._fold_all_ins(len(play.live) - (move is _FOLD))
            betting.make(seat, move)
        betting.finish()

    def _fold_all_ins(self, live: int) -> None:
        """In a tournament, a player who is away is folded even if the blind has put them all in."""
        play, waiting = self._play, self._waiting
        while waiting and waiting[-1].kind == "fold" and live > 1:
            seat = self._seat_of[waiting[-1].player]
            if play.stacks[seat] or seat not in play.live or self._record.itemised:
                return
            waiting.pop()
            play.fold(seat)
            self._actions.append((self._round, seat, "fold", 0, ()))
            live -= 1

    def _opens_on_an_unseen_pair(self) -> bool:
        """Where the up cards are not recorded, a big bet on fourth street is taken to mean that a pair is showing."""
        play = self._play
        if self._round != 1 or self._record.game != "seven-card-stud" or not self._cards.has_unknown_up_card():
            return False
        first_bet = next((turn.total for turn in self._waiting[::-1][: len(play.live)] if turn.total), None)
        return first_bet is not None and self._chips.of(first_bet) == play.stakes.limits[1]

    def _is_bomb_pot(self) -> bool:
        """Everybody antes, and the first bet is after the flop."""
        if self._record.itemised or any(self._play.bets) or not self._waiting:
            return False
        return self._waiting[-1].dealt > self._cards.count

    def _opener(self, step: Bet) -> int:
        """The record is trusted where up cards are unknown, and where houses differ: on equal hands, and heads-up."""
        play, record = self._play, self._record
        if step.opener == "blinds" and record.forced.last_blind is not None and len(play.seats) > 2:
            return (record.forced.last_blind + 1) % len(play.seats)
        seat = first_to_bet(play, step.opener) if step.opener != "left" else 0
        if not self._waiting or (recorded := self._seat_of[self._waiting[-1].player]) == seat:
            return seat
        if step.opener in ("left", "blinds"):
            open_question = not record.itemised or (step.opener == "blinds" and play.bets[0] == play.bets[1])
            return recorded if len(play.seats) == 2 and open_question else seat
        if self._cards.has_unknown_up_card():
            return recorded
        if step.opener == "showing":
            showing = hands_showing(play)
            for tied in (other for other in play.live if showing[other] == showing[seat]):
                if next((other for other in play.from_seat(tied) if play.stacks[other]), None) == recorded:
                    return tied
        return seat

    def _turn_of(self, seat: int, offers: Offers) -> RecordedTurn:
        """The record's next turn, which must be this player's. Programs add and leave out a few that change nothing."""
        waiting, name = self._waiting, self._record.names[seat]
        if seat in self._folded_early:
            return RecordedTurn(self._folded_early.pop(seat).place, name, "fold", None, self._cards.count)
        while waiting and waiting[-1].player != name:
            other = self._seat_of[waiting[-1].player]
            if self._is_idle(waiting[-1]):
                waiting.pop()
            elif waiting[-1].kind == "fold" and not self._record.itemised and self._may_fold_early(other):
                self._folded_early[other] = waiting.pop()
            else:
                return self._unwritten_turn(seat, offers)
        return waiting.pop() if waiting else self._unwritten_turn(seat, offers)

    def _may_fold_early(self, seat: int) -> bool:
        return seat in self._play.live and seat not in self._folded_early

    def _unwritten_turn(self, seat: int, offers: Offers) -> RecordedTurn:
        play, record, name = self._play, self._record, self._record.names[seat]
        place = self._waiting[-1].place if self._waiting else record.origin.first
        if "check" in offers and play.bets[seat] >= self._deepest_against(seat):
            return RecordedTurn(
                place, name, "check", None, self._cards.count
            )  # A blind that puts everyone else all in.
        if all(turn.player != name for turn in self._waiting):
            if name in record.left:
                return RecordedTurn(place, name, "fold", None, self._cards.count)
            # A player whose stack is not recorded, and who never acts again, was all in.
            if play.setup.stacks[seat] == BOTTOMLESS and play.put_in[seat]:
                if "check" in offers and self._round:
                    return RecordedTurn(place, name, "check", None, self._cards.count)
                if self._waiting or self._cards.are_left():
                    raise _WasAllInError(seat, BOTTOMLESS - play.stacks[seat])
        if self._waiting:
            raise self._fault(self._waiting[-1], f"it is {self._who(seat)}'s turn")
        raise CutShortError(f"{self._who(seat)} is to act")

    def _is_idle(self, turn: RecordedTurn) -> bool:
        """Some programs have a player check when everyone else is all in."""
        play, seat = self._play, self._seat_of[turn.player]
        if turn.kind not in ("check", "call") or turn.total is not None or len(play.live) < 2:
            return False
        spent = [put + ante for put, ante in zip(play.put_in, play.stakes.table_antes, strict=True)]
        with_chips = [other for other in play.live if spent[other] < play.setup.stacks[other]]
        return with_chips == [seat] and (play.stakes.blinds[seat] > 0 or turn.kind == "check")

    def _refuse_turns_left(self, unfinished: str) -> None:
        for turn in reversed(self._waiting):
            if not self._is_idle(turn) and not (unfinished and turn.kind == "discard"):
                raise self._fault(turn, unfinished or "the betting is over")

    def _move(self, seat: int, turn: RecordedTurn, offers: Offers) -> tuple[Move, int]:
        """The move, and the chips that it adds."""
        kind, play = turn.kind, self._play
        if turn.total is None:
            if "check" in offers and kind in ("check", "call"):
                return _CHECK, 0
            if kind in offers:
                return _CALL if kind == "call" else _BRING_IN, offers[kind].most
            raise self._illegal(turn, seat, offers)

        total = self._chips.of(turn.total)
        added, owed = total - play.bets[seat], "call" if "call" in offers else "bring-in"
        price = offers[owed].most if owed in offers else 0
        is_all_in = added == play.stacks[seat]
        # Sites write some calls as bets, and some bring-ins as calls. PHH must say what it means.
        if added == price > 0 and (not self._record.itemised or (is_all_in and owed == "call")):
            return _CALL if owed == "call" else _BRING_IN, added
        if kind == "call" and 0 < added < price and total >= self._deepest_against(seat):
            return _CALL, added  # Against a short big blind, the last player need only match the others.
        if kind != "call" and total > max(play.bets) and self._may_raise_to(total, seat, offers, is_all_in=is_all_in):
            return Move("raise", total), added
        if play.setup.stacks[seat] == BOTTOMLESS and added > 0 and all(turn.player != t.player for t in self._waiting):
            raise _WasAllInError(seat, BOTTOMLESS - play.stacks[seat] + added)
        raise self._illegal(turn, seat, offers)

    def _may_raise_to(self, total: int, seat: int, offers: Offers, *, is_all_in: bool) -> bool:
        """A raise may be short if it puts every opponent all in."""
        if is_all_in and "all-in" in offers:
            return True
        limit = offers.get("raise") or offers.get("bet")
        if limit is None or (total > limit.most and not self._fits_whole_blinds(total, seat, limit.most)):
            return False
        is_full = total in (limit.least, limit.most) if limit.ends_only else total >= limit.least
        # After any short all-in, PokerStars makes the next raise up to a whole number of bets.
        rounds_up = self._fixed and total % self._fixed == 0 and max(self._play.bets) % self._fixed
        return bool(is_full or rounds_up) or total >= self._deepest_against(seat)

    def _fits_whole_blinds(self, total: int, seat: int, most: int) -> bool:
        """Before the flop, many houses work out a pot-limit raise as if a short blind had been posted in full."""
        play = self._play
        if self._round or play.game.betting != "pot-limit" or total > play.stacks[seat] + play.bets[seat]:
            return False
        unposted = sum(max(blind - bet, 0) for blind, bet in zip(play.stakes.blinds, play.bets, strict=True))
        return total <= most + unposted

    def _deepest_against(self, seat: int) -> int:
        play = self._play
        return max(play.stacks[other] + play.bets[other] for other in play.live if other != seat)

    def _who(self, seat: int) -> str:
        return f"p{seat + 1}" if self._record.itemised else shown(self._record.names[seat]).strip("'")

    def _fault(self, turn: RecordedTurn, why: str) -> PokerError:
        return self._record.origin.fault(turn.place, why)

    def _illegal(self, turn: RecordedTurn, seat: int, offers: Offers) -> PokerError:
        legal = ", ".join(map(str, choices(offers, self._record.names, self._chips.chip)))
        return self._fault(turn, f"not legal; {self._who(seat)} may: {legal}")
