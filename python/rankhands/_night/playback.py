"""Playing a log again by the rules, from its cards and actions, and checking what it says was paid."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from functools import partial
from itertools import zip_longest
from typing import Any, Final, NamedTuple

from rankhands._base.errors import PokerError, shown, unknown_name
from rankhands._base.file_kinds import LOG_WITHOUT_START, kind_of
from rankhands._base.money import read_amount
from rankhands._cards import read_cards
from rankhands._night.log import LogError, LogFile, LogLine, LogReader
from rankhands._night.night import FORMAT, VERSION, Night
from rankhands._night.plan import Plan
from rankhands._rules import game_from_data
from rankhands._rules.options import OPTIONS, key_of
from rankhands._table.deal import Deal
from rankhands._table.table import Table

_KINDS: Final = {str: "text", list: "a list", dict: "an object", int: "a whole number", bool: "true or false"}
_AT_ANY_TIME: Final = ("plan", "join", "leave", "away", "skip", "key", "end")
_BETWEEN_DEALS: Final = ("buy-in", "donate", "call")
_WITHIN_A_DEAL: Final = ("action", "choice", *_AT_ANY_TIME)
_TYPES: Final = ("deal", "result", "call-off", *_WITHIN_A_DEAL, *_BETWEEN_DEALS)


class MismatchError(LogError):
    """The log says that a deal paid one thing, and the rules pay another."""

    line = 0


class PlayedDeal(NamedTuple):
    """A deal of the log, as far as it goes."""

    number: int
    line: int
    dealer: str
    deal: Deal
    status: str
    """`finished`, `called off` or `unfinished`."""


class Movement(NamedTuple):
    """Chips that come to the table, or go."""

    player: str
    verb: str
    """`buys in for`, `joins with` or `leaves with`."""
    amount: Decimal

    def __str__(self) -> str:
        return f"{self.player} {self.verb} {self.amount:f}"


class Replay:
    """Iterating plays the log's `night` up to its last complete record, and gives each deal and `Movement` on the way.

    A deal that was paid wrongly is given, and then `MismatchError` is raised.
    """

    def __init__(self, reader: LogReader) -> None:
        self._reader, self._lines = reader, iter(reader)
        first = next(self._lines, None)
        if first is None:
            raise reader.fault(reader.torn or 1, "the log ends before it says who is playing, so no night had begun")
        with self._at(first) as record:
            self.night = _night_of(record)
        self._made: Mapping[str, Any] = {}
        self._movements: list[Movement] = []
        self.night.write = self._keep

    def __iter__(self) -> Iterator[PlayedDeal | Movement]:
        table = self.night.table
        for line, rest in _with_actions(self._lines):
            seated = table.players
            if line.record.get("type") == "deal":
                yield from self._deal(line, rest)
            else:
                with self._at(line) as record:
                    self._change(record)
            movements, self._movements = self._movements, []
            yield from movements
            gone = {*seated, *(movement.player for movement in movements)}
            yield from (Movement(name, "leaves with", stack) for name, stack in table.left.items() if name in gone)

    def _keep(self, record: Mapping[str, object]) -> None:
        self._made = record

    @contextmanager
    def _at(self, line: LogLine) -> Iterator[dict[str, Any]]:
        try:
            yield line.record
        except PokerError as error:
            raise self._reader.fault(line.number, error) from None

    def _change(self, record: dict[str, Any]) -> None:
        """Any record that is no part of a deal."""
        night, field = self.night, partial(_field, record)
        match kind := _type_of(record):
            case "plan":
                night.change_plan(_plan_of(field("plan", dict)))
            case "buy-in":
                bought = night.buy_in(field("player", str), _money(record, "amount"), any_amount=True)
                self._movements.append(Movement(record["player"], "buys in for", bought))
            case "join":
                name = night.join(field("player", str), _money(record, "stack"), bot=field("bot", bool))
                self._movements.append(Movement(name, "joins with", night.table.stacks[name]))
            case "leave":
                night.leave(field("player", str))
            case "away":
                night.set_away(field("player", str), field("on", bool))
            case "skip":
                night.set_skipping(field("player", str), field("on", bool))
            case "donate":
                night.set_donated(field("player", str), field("on", bool), field("donor", str, optional=True))
            case "call":
                night.call_game(game_from_data(field("game", dict)))
            case "key":
                night.set_key(field("name", str), field("value", str, optional=True))
            case "end":
                night.end(field("on", bool))
            case _:
                raise PokerError(f"{kind} comes where no deal is in progress")

    def _deal(self, first: LogLine, rest: list[LogLine]) -> Iterator[PlayedDeal]:
        night, shuffles = self.night, []
        for line in (first, *rest):
            with self._at(line) as record:
                shuffles += _shuffles_of(record)
        with self._at(first) as record:
            game = game_from_data(_field(record, "game", dict))
            sit_out, donate = _field(record, "sit_out", list), _field(record, "donate", dict)
            parts_apart = not _field(record, "ties_as_one_pot", bool, optional=True)
            dealer = _field(record, "dealer", str, optional=True)
            deal = night.begin(game, sit_out, donate, shuffles, dealer=dealer, parts_apart=parts_apart)
            self._check_shuffles(record)
        number, status, difference = night.finished + 1, "unfinished", None
        for line in rest:
            with self._at(line) as record:
                kind = _type_of(record)
                if kind == "action":
                    self._act(deal, record)
                elif kind == "call-off":
                    night.call_off()
                    status = "called off"
                elif kind == "choice":
                    self._keep_choice(deal, record)
                elif kind in _AT_ANY_TIME:
                    self._change(record)
                elif kind == "result" and deal.over:
                    difference = _difference(record, night.settle())
                else:
                    waiting = "has no result" if deal.over else f"waits for {deal.to_act} to act"
                    raise PokerError(f"{kind} comes while the deal of line {first.number} {waiting}")
        if deal.over and status == "unfinished":
            status = "finished"
        yield PlayedDeal(number, first.number, night.dealer, deal, status)
        if difference:
            error = MismatchError(self._reader.fault(line.number, f"deal {number} was paid wrongly: {difference}"))
            error.line = line.number
            raise error

    def _act(self, deal: Deal, record: dict[str, Any]) -> None:
        player = _field(record, "player", str)
        if not deal.over and player != deal.to_act:
            raise PokerError(f"{shown(player)} acts, but it is {deal.to_act}'s turn")
        self.night.act(_field(record, "action", str))
        self._check_shuffles(record)

    def _keep_choice(self, deal: Deal, record: dict[str, Any]) -> None:
        if (player := _field(record, "player", str)) == deal.to_act:
            raise PokerError(f"{player}'s move is kept for later, but it is their turn")
        self.night.choose(player, _field(record, "move", str))

    def _check_shuffles(self, record: dict[str, Any]) -> None:
        """The engine would make up any cards that the log lacks."""
        if _shuffles_of(record) != self._made.get("shuffles", []):
            raise PokerError("its shuffles are not the cards that are shuffled at this point")


def resume(log: LogFile) -> tuple[Night, int | None]:
    """The night of a log, ready to go on, and the number of any torn line. A damaged log is left as it is."""
    reader = log.reader()
    replay = Replay(reader)
    for _ in replay:
        pass
    log.mend(reader)
    replay.night.write = log.append
    replay.night.play_on()
    return replay.night, reader.torn


def _with_actions(lines: Iterable[LogLine]) -> Iterator[tuple[LogLine, list[LogLine]]]:
    """Each deal with the lines up to its end, since the engine takes all its shuffles at once; other lines alone."""
    deal: list[LogLine] = []
    for line in lines:
        kind = line.record.get("type")
        if not deal and kind != "deal":
            yield line, []
            continue
        deal.append(line)
        if len(deal) > 1 and kind not in _WITHIN_A_DEAL:
            yield deal[0], deal[1:]
            deal = []
    if deal:
        yield deal[0], deal[1:]


def _field(record: object, key: str, kind: type, *, optional: bool = False) -> Any:
    if not isinstance(record, dict):
        raise PokerError(f"{shown(record)} should be an object with {key!r} in it")
    value = record.get(key)
    if value is None and not optional:
        raise PokerError(f"{key!r} is missing")
    if value is not None and kind is not object and type(value) is not kind:
        written = shown(float(value) if isinstance(value, Decimal) else value)
        raise PokerError(f"{key!r} is {written}, but must be {_KINDS[kind]}")
    return value


def _money(record: object, key: str) -> Decimal:
    return read_amount(_field(record, key, object), shown(key))


def _type_of(record: dict[str, Any]) -> str:
    if "format" in record:
        raise PokerError("a second night starts here, but a log holds one")
    kind: str = _field(record, "type", str)
    if kind not in _TYPES:
        raise unknown_name("type of record", kind, _TYPES)
    return kind


def _shuffles_of(record: dict[str, Any]) -> list[str]:
    shuffles: list[str] = _field(record, "shuffles", list, optional=True) or []
    for order in shuffles:
        if not isinstance(order, str):
            raise PokerError(f"a shuffle is {shown(order)}, but must be text")
        read_cards(order)
    return shuffles


def _night_of(header: dict[str, Any]) -> Night:
    if header.get("format") != FORMAT:
        if kind_of(json.dumps(header, default=str).encode()) == LOG_WITHOUT_START:
            raise PokerError(f"this is {LOG_WITHOUT_START}")
        raise PokerError(f'this is not a night\'s log, which starts with "format": "{FORMAT}"')
    version = _field(header, "version", int)
    if version > VERSION:
        raise PokerError(f"the log has format version {shown(version)}, newer than {VERSION}: upgrade rank-hands")
    if version < 1:
        raise PokerError(f"there is no format version {shown(version)}")
    seats = _field(header, "players", list)
    players = [(_field(seat, "name", str), _money(seat, "stack")) for seat in seats]
    seed = _field(header, "seed", int, optional=True)
    table = Table._of_any_size(players, seed, _money(header, "chip"), _money(header, "buy_in"))
    bots = [seat["name"] for seat in seats if _field(seat, "bot", bool)]
    return Night(table, bots, _plan_of(_field(header, "plan", dict)), _field(header, "luck", str, optional=True))


def _plan_of(data: dict[str, Any]) -> Plan:
    game, options = _field(data, "game", dict, optional=True), _field(data, "options", dict)
    check_options({name: _field(options, name, str) for name in options})
    return Plan(
        None if game is None else game_from_data(game),
        options,
        _field(data, "deals", int, optional=True),
        tuple(map(game_from_data, _field(data, "rotation", list, optional=True) or ())),
        _field(data, "clock", int, optional=True),
        bool(_field(data, "free_rebuys", bool, optional=True)),
    )


def check_options(options: Mapping[str, str]) -> None:
    """Refuse a house rule that no game could have."""
    for name, value in options.items():
        if key_of(name) not in OPTIONS:
            raise unknown_name("option", key_of(name), OPTIONS)
        OPTIONS[key_of(name)].read(value, key_of(name))


def _difference(logged: dict[str, Any], due: dict[str, Any]) -> str | None:
    """The first way in which a logged result is not the one that the rules give."""
    for ours, theirs in zip_longest(_payouts(due), _payouts(logged)):
        if ours != theirs:
            return f"the log has {_said(theirs)}, but the rules give {_said(ours)}"
    stacks = _field(logged, "stacks", dict)
    if strangers := [name for name in stacks if name not in due["stacks"]]:
        raise unknown_name("player", strangers[0], due["stacks"])
    for name, stack in due["stacks"].items():
        if _money(stacks, name) != Decimal(stack):
            return f"the log leaves {name} with {_money(stacks, name):f}, but the rules leave {stack}"
    if _money(logged, "carry") != Decimal(due["carry"]):
        return f"the log carries {_money(logged, 'carry'):f}, but the rules carry {due['carry']}"
    return None


def _payouts(result: dict[str, Any]) -> list[tuple[str, str, Decimal]]:
    listed = _field(result, "payouts", list)
    return [(_field(each, "kind", str), _field(each, "player", str), _money(each, "amount")) for each in listed]


def _said(payout: tuple[str, str, Decimal] | None) -> str:
    return "no further payout" if payout is None else f"a {payout[0]} of {payout[2]:f} for {payout[1]}"
