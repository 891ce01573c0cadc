"""A recorded hand, as users see it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from decimal import Decimal
from functools import cached_property
from typing import Any, Final, NamedTuple

from rankhands._base.errors import printable
from rankhands._base.ids import TEXTS
from rankhands._base.money import to_money
from rankhands._base.stored import Stored
from rankhands._histories.chips import BOTTOMLESS
from rankhands._histories.luck import expected, unit_of
from rankhands._histories.outcome import SettledHand
from rankhands._histories.phh.variants import CODES
from rankhands._histories.record import ARITHMETIC, HIDDEN, UNKNOWN_STACK
from rankhands._showdown import Layer, Position, Pot, Settlement
from rankhands._showdown.pots import Paid
from rankhands._showdown.reasons import explain, listed

_TEXTS: Final = {**dict(enumerate(TEXTS)), HIDDEN: "??"}
FIELDS: Final = (
    *("file", "line", "hand", "variant", "site", "id", "time", "table", "tournament", "currency", "game", "betting"),
    *("big_blind", "players", "hero", "cards", "boards", "actions", "starting_stacks", "finishing_stacks"),
    *("recorded_stacks", "recorded_winnings", "agrees", "unfinished", "winners", "pots", "rake", "returned"),
    *("collected", "cash_outs", "net", "all_in_net"),
)
"""The public attributes, which are the keys of the JSON."""


class RecordedAction(NamedTuple):
    """What one player did in a recorded hand."""

    round: int
    """The betting round, from 1. Forced bets belong to the first, and a draw to the round that follows it."""
    player: str
    kind: str
    """`ante`, `dead-blind`, `blind`, `bring-in`, `fold`, `check`, `call`, `bet`, `raise`, `discard` or `stand`."""
    amount: Decimal
    """What it adds to the pot."""
    cards: tuple[str, ...] = ()
    """The discards, with `??` for one that is not known."""


class RecordedHand(Stored):
    """A hand from a history, played again by the rules. `rankhands.histories` makes them.

    Players are those who were dealt in, from the dealer's left. Every result is the rules' own, and `agrees` says
    whether the record has the same.
    """

    file: str
    line: int
    """Where it starts in its file, from 1."""
    hand: str | None
    """Its `[name]` in a PHH file of several."""
    site: str | None
    id: str | None
    time: datetime | None
    """With a zone, if the record names one that is known."""
    table: str | None
    tournament: str | None
    currency: str | None
    """A code such as `USD`, `play money` or `tournament chips`."""
    game: str
    """As `rankhands.game` takes it."""
    betting: str
    players: tuple[str, ...]
    hero: str | None
    """The player who saved the record."""
    rake: Decimal
    """With jackpot fees and taxes."""
    agrees: bool | None
    """None where the record states no result, or none that can be checked."""
    unfinished: str | None
    """Why nobody is paid, if nobody is."""

    def __init__(self, outcome: object) -> None:
        assert isinstance(outcome, SettledHand), "use rankhands.histories"
        self._outcome, label = outcome, outcome.label
        self.file, self.line, self.hand = outcome.file, outcome.line, outcome.name
        self.site, self.id, self.time, self.table = label.site, label.id or outcome.name, label.time, label.table
        self.tournament, self.currency, self.hero = label.tournament, label.currency, label.hero
        self.game, self.betting, self.players = outcome.game, outcome.betting, outcome.names
        self.rake = to_money(outcome.rake, outcome.chip)
        self.agrees, self.unfinished = outcome.agrees, outcome.unfinished or None

    def __repr__(self) -> str:
        return (
            f"<RecordedHand {self.id or self.file!r}: {self.game}, {len(self.players)} players, agrees={self.agrees}>"
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, RecordedHand) and all(getattr(self, name) == getattr(other, name) for name in FIELDS)

    __hash__ = None  # type: ignore[assignment]

    @cached_property
    def variant(self) -> str | None:
        """PHH's code for the game, if it has one."""
        return CODES.get((self.game, self.betting))

    @cached_property
    def big_blind(self) -> Decimal:
        """Or else the button blind, or the small bet in stud."""
        outcome = self._outcome
        return to_money(int(ARITHMETIC.divide(outcome.big_blind, outcome.chip)), outcome.chip)

    @cached_property
    def cards(self) -> dict[str, tuple[str, ...]]:
        """The cards that each player is known to have ended with, from the highest."""
        held = self._outcome.held
        return {
            name: _texts(sorted(cards, reverse=True)) for name, cards in zip(self.players, held, strict=True) if cards
        }

    @cached_property
    def boards(self) -> list[tuple[str, ...]]:
        """None before the flop, and several if the hand was run more than once."""
        return [_texts(board) for board in self._outcome.boards if board]

    @cached_property
    def actions(self) -> list[RecordedAction]:
        """The forced bets, and then every turn."""
        names, chip = self.players, self._outcome.chip
        return [
            RecordedAction(number + 1, names[seat], kind, to_money(chips, chip), _texts(cards) if cards else ())
            for number, seat, kind, chips, cards in self._outcome.actions
        ]

    @cached_property
    def starting_stacks(self) -> list[Decimal]:
        """In the players' order. An unknown stack is infinite."""
        return self._stacks([0] * len(self.players))

    @cached_property
    def finishing_stacks(self) -> list[Decimal]:
        """The same, after the hand."""
        return self._stacks(self._net)

    @cached_property
    def recorded_stacks(self) -> list[Decimal] | None:
        """The finishing stacks that the record states."""
        stacks = self._outcome.recorded_stacks
        return None if stacks is None else list(stacks)

    @cached_property
    def recorded_winnings(self) -> dict[str, Decimal] | None:
        """What the record says that players won. Some sites count an uncalled bet as won."""
        return self._outcome.recorded_winnings

    @cached_property
    def returned(self) -> dict[str, Decimal]:
        """The uncalled bets, for those who had one."""
        pairs, chip = zip(self.players, self._outcome.returned, strict=True), self._outcome.chip
        return {name: to_money(chips, chip) for name, chips in pairs if chips}

    @cached_property
    def collected(self) -> dict[str, Decimal]:
        """What everyone takes from the pots, after rake. An uncalled bet is no part of a pot."""
        return self._by_name(self._outcome.collected)

    @cached_property
    def cash_outs(self) -> dict[str, Decimal]:
        """How much better off a cash-out or insurance left a player than the cards did. Below zero, if worse off."""
        return {self.players[seat]: to_money(chips, self._outcome.chip) for seat, chips in self._outcome.aside.items()}

    @cached_property
    def net(self) -> dict[str, Decimal]:
        """What everyone won or lost, with any cash-out."""
        return self._by_name(self._net)

    @cached_property
    def all_in_net(self) -> dict[str, Decimal]:
        """The same as `net`, but with each pot shared by equity if the betting ended with cards to come."""
        price_all_ins([self])
        return vars(self).get("all_in_net") or self.net.copy()

    @cached_property
    def winners(self) -> list[str]:
        """Those with a share of the main pot, in any run."""
        cuts = self._paid[1].pots[0].cuts if self._paid else ()
        return [self.players[seat] for seat in sorted({seat for cut in cuts for seat in cut.seats})]

    @cached_property
    def pots(self) -> list[Pot]:
        """After rake, with who won each part and why."""
        pots = _explained(*self._paid) if self._paid else []
        if pots and self._outcome.notes:
            pots[0] = replace(pots[0], notes=(*self._outcome.notes, *pots[0].notes))
        return pots

    def as_dict(self) -> dict[str, object]:
        """Ready for JSON, with money as exact strings."""
        values = {name: getattr(self, name) for name in FIELDS}
        for name, write in _TO_JSON.items():
            if values[name] is not None:
                values[name] = write(values[name])
        return values

    def __str__(self) -> str:
        lines = [str(pot) for pot in self.pots]
        told = [f"uncalled bet, {amount:f}, back to {name}" for name, amount in self.returned.items()]
        told += [f"rake, {self.rake:f}"] if self.rake else []
        told += [f"cashing out was worth {amount:+f} to {name}" for name, amount in self.cash_outs.items()]
        if self.unfinished:
            told = [f"the record stops before the pot is paid: {self.unfinished}"]
        return "\n".join([*lines, *map(printable, told)])

    @cached_property
    def _paid(self) -> tuple[Position, Settlement] | None:
        claims = self._outcome.claims
        return claims.settlement(self._outcome.pots) if claims else None

    @property
    def _net(self) -> list[int]:
        outcome = self._outcome
        net = [won - put_in for won, put_in in zip(outcome.collected, outcome.put_in, strict=True)]
        for seat, chips in outcome.aside.items():
            net[seat] += chips
        return net

    def _stacks(self, changes: Sequence[int]) -> list[Decimal]:
        pairs, chip = zip(self._outcome.stacks, changes, strict=True), self._outcome.chip
        return [UNKNOWN_STACK if stack == BOTTOMLESS else to_money(stack + change, chip) for stack, change in pairs]

    def _by_name(self, counts: Iterable[int]) -> dict[str, Decimal]:
        chip = self._outcome.chip
        return {name: to_money(chips, chip) for name, chips in zip(self.players, counts, strict=True)}


def price_all_ins(hands: Iterable[RecordedHand]) -> None:
    """Works out `all_in_net` for those of these hands that luck decided, all at once."""
    priced, all_ins = [], []
    for hand in hands:
        outcome = hand._outcome
        if outcome.all_in:
            unit = unit_of(outcome.chip)
            units = int(ARITHMETIC.divide(outcome.chip, unit))
            priced.append((hand, unit, units))
            all_ins.append((outcome.all_in, units))
    for (hand, unit, units), takings in zip(priced, expected(all_ins) if all_ins else (), strict=True):
        seats = zip(hand.players, takings, hand._outcome.put_in, strict=True)
        vars(hand)["all_in_net"] = {name: to_money(taken - put_in * units, unit) for name, taken, put_in in seats}


def differs_as_noted(hand: RecordedHand) -> bool:
    """Whether a hand differs for a reason that the main pot's notes give."""
    return hand.agrees is False and bool(hand._outcome.notes)


def _texts(cards: Iterable[int]) -> tuple[str, ...]:
    return tuple([_TEXTS[card] for card in cards])


def _explained(position: Position, settlement: Settlement) -> list[Pot]:
    """The reasons are worded from the hands that were compared. The players who gave up a pot are then added."""

    def compared(layer: Layer) -> Layer:
        return Layer(layer.chips, tuple(seat for seat in layer.seats if seat in position.live) or layer.seats)

    narrowed = [Paid(tuple(map(compared, paid.layers)), paid.cuts, paid.won, paid.carry) for paid in settlement.pots]
    pots = explain(position, narrowed)
    for place, (pot, paid) in enumerate(zip(pots, settlement.pots, strict=True)):
        eligible = tuple(position.names[seat] for seat in paid.layers[0].seats)
        if unseen := [name for name in eligible if name not in pot.eligible]:
            note = f"{listed(unseen)} mucked, or did not show"
            pots[place] = replace(pot, eligible=eligible, notes=(note, *pot.notes))
    return pots


def written(amount: Decimal) -> str:
    """Money as exact text."""
    return f"{amount:f}" if amount.is_finite() else "inf"


def _written_list(amounts: Iterable[Decimal]) -> list[str]:
    return list(map(written, amounts))


def _written_by_name(amounts: Mapping[str, Decimal]) -> dict[str, str]:
    return {name: f"{amount:f}" for name, amount in amounts.items()}


def _written_actions(actions: Iterable[RecordedAction]) -> list[dict[str, object]]:
    return [
        {"round": number, "player": player, "kind": kind, "amount": f"{amount:f}", "cards": list(cards)}
        for number, player, kind, amount, cards in actions
    ]


_TO_JSON: Final[dict[str, Callable[[Any], object]]] = {
    "time": datetime.isoformat,
    "players": list,
    "winners": list,
    "cards": lambda cards: {name: list(held) for name, held in cards.items()},
    "boards": lambda boards: list(map(list, boards)),
    "actions": _written_actions,
    "pots": lambda pots: [pot.as_dict() for pot in pots],
    **dict.fromkeys(("big_blind", "rake"), written),
    **dict.fromkeys(("starting_stacks", "finishing_stacks", "recorded_stacks"), _written_list),
    **dict.fromkeys(("recorded_winnings", "returned", "collected", "cash_outs", "net", "all_in_net"), _written_by_name),
}
