"""A hand that was recorded in any format, as PHH."""

import json
from collections.abc import Iterable, Iterator
from datetime import UTC
from decimal import Decimal
from itertools import groupby
from typing import Final

from rankhands._base.errors import PokerError
from rankhands._base.ids import TEXTS
from rankhands._base.money import to_money
from rankhands._histories.audit import Audit, Options, audit
from rankhands._histories.chips import BOTTOMLESS
from rankhands._histories.games import STUD
from rankhands._histories.phh import reader
from rankhands._histories.phh.variants import CODES
from rankhands._histories.record import HIDDEN, NOTHING, HandRecord
from rankhands._histories.replay import Done
from rankhands._rules import rules_of
from rankhands._rules.steps import Bet, DealCards

_VERBS: Final = {"fold": "f", "check": "cc", "call": "cc", "bring-in": "pb", "discard": "sd", "stand": "sd"}


def converted(done: Audit) -> str:
    """The fields of a hand that plays to the same result.

    Raises:
        PokerError: naming what PHH cannot hold.
    """
    record = done.record
    for lacking in _lacking(done):
        raise PokerError(f"PHH cannot hold {lacking}")
    fields = {
        **_table(done),
        "actions": _array(map(_string, _ActionWriter(done).all())),
        **_result(done),
        **_label(record),
    }
    text = "".join(f"{name} = {value}\n" for name, value in fields.items())
    try:
        again = audit([reader.read(text, 1)], Options(done.played.game.chip))
    except PokerError as error:
        raise PokerError(f"PHH cannot hold this hand as it was played: {error}") from None
    if _money_left(again) != _money_left(done):
        raise PokerError("PHH cannot hold this hand as it was played: it would be paid otherwise")
    return text


def _money_left(done: Audit) -> list[Decimal]:
    chip = done.played.game.chip
    return [to_money(won - lost, chip) for won, lost in zip(done.collected, done.played.put_in, strict=True)]


def _lacking(done: Audit) -> Iterator[str]:
    record = done.record
    if record.cancelled:
        yield "a cancelled hand"
    if (record.game, record.betting) not in CODES:
        yield f"{record.betting} {record.game}: it is none of its variants"
    if len(record.cards.boards) > 1:
        yield "more than one board"
    if record.forced.added:
        yield "money that the site adds to the pot"
    if record.stated.cashed_out or record.stated.insured:
        yield "a cash-out"


def _string(text: str) -> str:
    """JSON's strings are TOML's, but for the delete character and half of a surrogate pair."""
    return json.dumps(text.encode(errors="replace").decode(), ensure_ascii=False).replace("\x7f", "\\u007f")


def _array(items: Iterable[str]) -> str:
    return f"[{', '.join(items)}]"


def _amounts(amounts: Iterable[Decimal], like: Decimal) -> str:
    """A reader of PHH takes its kind of number from the amounts, so all have as many places as the chip."""
    places = max(0, -int(like.as_tuple().exponent))
    return _array(f"{amount:.{places}f}" if amount.is_finite() else "inf" for amount in amounts)


def _table(done: Audit) -> dict[str, str]:
    record, chip = done.record, done.played.game.chip
    forced, order = record.forced, -1 if len(record.names) == 2 else 1
    antes = [ante + dead for ante, dead in zip(forced.antes, forced.dead, strict=True)]
    fields = {
        "variant": _string(CODES[record.game, record.betting]),
        "ante_trimming_status": json.dumps(forced.antes_trimmed and not any(forced.dead)),
        "antes": _amounts(antes[::order], chip),
    }
    sizes = dict(zip(("small_bet", "big_bet"), forced.limits, strict=False)) or {"min_bet": forced.big_blind}
    if record.game in STUD:
        sizes = {"bring_in": forced.bring_in, **sizes}
    else:
        # A newcomer's post is written below zero, so that play does not open on its left.
        last = len(antes) if forced.last_blind is None or order < 0 else forced.last_blind % len(antes)
        blinds = [-blind if seat > last and blind else blind for seat, blind in enumerate(forced.blinds)]
        fields["blinds_or_straddles"] = _amounts(blinds[::order], chip)
    fields |= {name: _amounts([size], chip)[1:-1] for name, size in sizes.items()}
    return fields | {"starting_stacks": _amounts(_stacks(done, [0] * len(antes)), chip)}


def _stacks(done: Audit, changes: Iterable[int]) -> Iterator[Decimal]:
    """PHH has no cap, so a stack above it is written as the cap, which plays alike."""
    chip, cap = done.played.game.chip, done.record.forced.cap
    for stack, change in zip(done.played.stacks, changes, strict=True):
        before = Decimal("inf") if stack == BOTTOMLESS else to_money(stack, chip)
        yield min(before, cap or before) + to_money(change, chip)


def _result(done: Audit) -> dict[str, str]:
    chip = done.played.game.chip
    fields = {"players": _array(map(_string, done.record.names))}
    if done.agrees and not done.unfinished:
        changes = [won - lost for won, lost in zip(done.collected, done.played.put_in, strict=True)]
        fields["finishing_stacks"] = _amounts(_stacks(done, changes), chip)
        fields["winnings"] = _amounts((to_money(chips, chip) for chips in done.collected), chip)
    elif won := done.record.stated.won:  # Then the PHH differs from the rules as the record does.
        fields["winnings"] = _amounts((won.get(name, NOTHING) for name in done.record.names), chip)
    if done.rake:
        fields["_rake"] = f"{to_money(done.rake, chip):f}"
    return fields


def _label(record: HandRecord) -> dict[str, str]:
    label = record.label
    currency = None if label.tournament else label.currency
    texts = {"venue": label.site, "hand": label.id, "table": label.table, "currency": currency}
    texts |= {"_tournament": label.tournament, "_hero": label.hero}
    fields = {name: _string(text) for name, text in texts.items() if text}
    if label.id and label.id.isascii() and label.id.isdigit() and label.id[0] != "0" and len(label.id) < 19:
        fields["hand"] = label.id
    if time := label.time:
        if time.tzinfo:
            time = time.astimezone(UTC)
            fields["time_zone"] = '"UTC"'
        fields |= {"year": str(time.year), "month": str(time.month), "day": str(time.day), "time": f"{time:%H:%M:%S}"}
    return fields


def _texts(cards: Iterable[int]) -> str:
    return "".join("??" if card == HIDDEN else TEXTS[card] for card in cards)


class _ActionWriter:
    """PHH deals every card by an action. Those that the record never saw dealt are unknown, until they are shown."""

    def __init__(self, done: Audit) -> None:
        self._done, self._cards = done, done.record.cards
        self._live = list(range(len(done.record.names)))
        self._left = list(done.played.stacks)
        self._own = self._shared = 0
        self._draws = any(kind in ("discard", "stand") for _, _, kind, _, _ in done.played.actions)

    def all(self) -> Iterator[str]:
        played = self._done.played
        rounds = {number: list(actions) for number, actions in groupby(played.actions, lambda action: action[0])}
        number = 0
        for step in rules_of(played.game).steps:
            if isinstance(step, DealCards) and len(self._live) > 1:
                yield from self._deal(step)
            elif isinstance(step, Bet):
                yield from self._round(rounds.get(number, []))
                number += 1
        for seat in self._live if len(self._live) > 1 and not played.unfinished else ():
            held = self._cards.held[seat]
            known = len(held) == self._own and seat not in self._cards.mucked
            if known or seat in self._cards.mucked:
                yield f"p{seat + 1} sm {_texts(held)}" if known else f"p{seat + 1} sm"
            else:
                yield f"p{seat + 1} sm {'??' * self._own}"

    def _deal(self, step: DealCards) -> Iterator[str]:
        dealing = self._done.played.dealing
        own = min(sum(count for zone, count in step.runs if zone.owner == "player"), dealing.own - self._own)
        shared = sum(count for zone, count in step.runs if zone.owner == "table") or (step.may_share and not own)
        for seat in self._live if own else ():
            yield f"d dh p{seat + 1} {_texts(self._pile(seat)[self._own : self._own + own])}"
        self._own += own
        if cards := self._cards.boards[0][self._shared : self._shared + shared]:
            yield f"d db {_texts(cards)}"
        self._shared += shared

    def _pile(self, seat: int) -> list[int]:
        """A site's record of a draw game keeps only the last hand of each player."""
        record, unknown = self._done.record, [HIDDEN] * self._done.played.dealing.own
        if self._draws and not record.itemised:
            return unknown
        is_dealt_at_once = record.game not in STUD and not self._draws
        return [*(self._cards.held[seat] if is_dealt_at_once else self._cards.dealt[seat]), *unknown]

    def _round(self, actions: list[Done]) -> Iterator[str]:
        chip, bets = self._done.played.game.chip, dict.fromkeys(self._live, 0)
        owed: list[str] = []
        for _, seat, kind, chips, cards in actions:
            player = f"p{seat + 1}"
            if kind not in ("discard", "stand"):
                yield from owed
                owed.clear()
            bets[seat] += chips if kind not in ("ante", "dead-blind") else 0
            self._left[seat] -= chips
            if kind in ("bet", "raise"):
                # PHH has no raise that nobody can call. It comes back, so it is as good as a call.
                price = max(bet for other, bet in bets.items() if other != seat)
                counts = any(self._left[other] + bets[other] > price for other in self._live if other != seat)
                yield f"{player} cbr {to_money(bets[seat], chip):f}" if counts else f"{player} cc"
            elif kind == "discard":
                yield f"{player} sd {'??' * len(cards)}"
                owed.append(f"d dh {player} {'??' * len(cards)}")
            elif kind in _VERBS:
                yield f"{player} {_VERBS[kind]}"
            if kind == "fold":
                self._live.remove(seat)
        yield from owed
