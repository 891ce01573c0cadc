"""Open Hand History: a JSON object for each hand, as specified at hh-specs.handhistory.org."""

import json
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any, Final, TypeVar

from rankhands._base.errors import PokerError, shown
from rankhands._base.money import read_amount
from rankhands._histories.games import DRAW, STUD, game_named
from rankhands._histories.record import HIDDEN, NOTHING, PLAY_MONEY, HandRecord, Origin
from rankhands._histories.sites.draft import BOARD_SIZES, Draft
from rankhands._histories.sites.words import cards_in

START: Final = r'\{\s*"ohh"\s*:'

_JSON: Final = json.JSONDecoder(parse_float=Decimal, parse_constant=Decimal)
_POSTS: Final = {
    "post ante": "ante",
    "post sb": "small",
    "post bb": "big",
    "straddle": "straddle",
    "post dead": "dead",
    "post extra blind": "post",
}
_OFF_THE_TABLE: Final = ("added chips", "add to stack", "sits down")
_READINGS: Final[tuple[tuple[str, ...], ...]] = ((), ("raise",), ("raise", "call"))
"""The actions whose amount is the player's whole bet in the round. The specification means what an action adds, but its
one example can be read either way, and programs differ."""
_Value = TypeVar("_Value")


def readings(text: str, first_line: int) -> Iterator[HandRecord]:
    """The records that one hand may stand for, the likeliest first."""
    try:
        whole, end = _JSON.raw_decode(text)
    except json.JSONDecodeError as error:
        raise PokerError(f"line {first_line + error.lineno - 1}: not valid JSON: {error.msg}") from None
    except (ValueError, ArithmeticError, RecursionError):
        raise PokerError("not valid JSON: a number is too long, or arrays are nested too deeply") from None
    if text[end:].strip(" \t\n,[]\ufeff"):
        raise PokerError(f"what follows the hand is not one: {shown(text[end:].strip())}")
    for totals in _READINGS:
        yield _OhhReader(_field(whole, "ohh", dict), totals).record()


def _field(fields: Any, name: str, kind: type[_Value], default: _Value | None = None) -> _Value:
    value = fields.get(name) if isinstance(fields, dict) else None
    if isinstance(value, Decimal) and value.is_finite() and 0 <= value < 10**18 and value == int(value):
        value = int(value)  # Some programs write every number with a point.
    if value is None or value == "":
        value = default
    if value is None:
        raise PokerError(f"the field {name} is missing")
    if kind is str and isinstance(value, int):
        value = str(value)
    if kind is int and isinstance(value, str) and value.isdecimal() and len(value) < 20:
        value = int(value)
    if not isinstance(value, kind):
        words = {dict: "an object", list: "an array", str: "text", int: "a whole number"}
        raise PokerError(f"{name} is {shown(value)}, but must be {words.get(kind)}")
    return value


def _money(fields: Mapping[str, Any], name: str) -> Decimal:
    return read_amount(fields.get(name) or 0, name)


def _objects(fields: Any, name: str) -> list[dict[str, Any]]:
    values = _field(fields, name, list, [])
    if not all(isinstance(value, dict) for value in values):
        raise PokerError(f"{name} is {shown(values)}, but must be an array of objects")
    return values


def _cards(fields: Mapping[str, Any]) -> tuple[int, ...]:
    cards = fields.get("cards") or ""
    return cards_in(" ".join(map(str, cards)) if isinstance(cards, list) else str(cards))


class _OhhReader:
    def __init__(self, hand: dict[str, Any], totals: tuple[str, ...]) -> None:
        self._hand, self._totals = hand, totals
        self._texts: list[str] = []
        self._draft = Draft(Origin("action", 1, self._texts), _field(hand, "site_name", str, "") or None)
        self._names: dict[str, str] = {}

    def record(self) -> HandRecord:
        self._read_table()
        self._read_label()
        for street in _objects(self._hand, "rounds"):
            self._read_round(street)
        self._read_pots()
        draft = self._draft
        if draft.game.startswith("omaha") and (size := max(map(len, draft.held.values()), default=0)) in (5, 6):
            draft.game, _ = game_named(f"{size} card {draft.game}", draft.betting)
        draft.whole = True
        return draft.record()

    def _player(self, fields: dict[str, Any], key: str) -> str:
        """The name that an id stands for, if any."""
        return self._names.get(_field(fields, key, str, ""), "")

    def _read_table(self) -> None:
        hand, draft = self._hand, self._draft
        limit = _field(hand, "bet_limit", dict)
        words = f"{_field(hand, 'game_type', str)} {_field(limit, 'bet_type', str)}"
        draft.game, draft.betting = game_named(words)
        if draft.game in DRAW:
            raise PokerError("Open Hand History has no way to record a draw")
        draft.button = _field(hand, "dealer_seat", int, 0)
        draft.posts.cap = _money(limit, "bet_cap") or None
        blinds = _money(hand, "small_blind_amount"), _money(hand, "big_blind_amount")
        draft.posts.stakes = blinds if draft.game in STUD else blinds[1:]
        for player in _objects(hand, "players"):
            name = self._names[_field(player, "id", str)] = _field(player, "name", str)
            draft.seat(_field(player, "seat", int), name, _money(player, "starting_stack"))

    def _read_label(self) -> None:
        hand, label = self._hand, self._draft.label
        label.id, label.table, label.currency = (
            _field(hand, name, str, "") or None for name in ("game_number", "table_name", "currency")
        )
        if label.currency == "PPC":
            label.currency = PLAY_MONEY
        if hand.get("tournament"):
            label.tournament = _field(hand.get("tournament_info"), "tournament_number", str, "unnumbered")
        label.hero = self._player(hand, "hero_player_id") or None
        try:
            time = datetime.fromisoformat(str(hand.get("start_date_utc")))
            label.time = time if time.tzinfo else time.replace(tzinfo=UTC)
        except ValueError:
            label.time = None

    def _read_round(self, fields: dict[str, Any]) -> None:
        """A street that comes again belongs to another run."""
        draft, street, cards = self._draft, _field(fields, "street", str).lower(), _cards(fields)
        if street in BOARD_SIZES and cards:
            run = next((run for run, board in enumerate(draft.boards) if len(board) < BOARD_SIZES[street]), None)
            draft.share(street, cards, len(draft.boards) if run is None else run)
        elif draft.turns and street != "preflop":
            draft.new_round()
        for action in _objects(fields, "actions"):
            name = self._player(action, "player_id")
            self._texts.append(
                " ".join(str(word) for word in (name, action.get("action"), action.get("amount")) if word)
            )
            draft.place = len(self._texts)
            try:
                self._read_action(action, name)
            except PokerError as error:
                raise draft.origin.fault(draft.place, error) from None

    def _read_action(self, action: dict[str, Any], name: str) -> None:
        draft, kind, money = self._draft, _field(action, "action", str).lower(), _money(action, "amount")
        if kind == "add to pot" and not name:
            draft.posts.added += money
        elif kind in _OFF_THE_TABLE:
            return
        elif not name:
            raise PokerError(f"no player has the id {shown(action.get('player_id'))}")
        elif kind in _POSTS or kind == "add to pot":
            draft.post(name, _POSTS.get(kind, "dead"), money)
        elif kind in ("bet", "raise", "call"):
            bet = draft.bet_to if kind in self._totals else draft.put_in
            bet(name, "call" if kind == "call" else "raise", money)
        elif kind in ("post bring-in", "bring in", "bring-in"):
            draft.put_in(name, "bring-in", money)
        else:
            self._read_free_action(kind, name, _cards(action))

    def _read_free_action(self, kind: str, name: str, cards: tuple[int, ...]) -> None:
        draft = self._draft
        if kind == "fold":
            draft.fold(name)
        elif kind == "check":
            draft.check(name)
        elif kind in ("dealt cards", "dealt card"):
            hidden = (HIDDEN, HIDDEN) if draft.game in STUD and len(cards) == 1 and name not in draft.dealt else ()
            draft.deal_more(name, hidden + cards)
        elif kind == "shows cards":
            draft.show(name, cards)
        elif kind == "mucks cards":
            draft.muck(name, cards)
        elif kind == "stands up":
            draft.left.add(name)
        else:
            raise PokerError("this action is not understood, and may move money")

    def _read_pots(self) -> None:
        draft, pots = self._draft, _objects(self._hand, "pots")
        states_rake = all(pot.get("rake") is not None for pot in pots)
        for pot in pots:
            if states_rake:
                draft.rake(_money(pot, "rake") + _money(pot, "jackpot"))
            for win in _objects(pot, "player_wins"):
                name = self._player(win, "player_id")
                if not name:
                    raise PokerError(f"a pot is won by the id {shown(win.get('player_id'))}, which no player has")
                if cashed := _money(win, "cashout_amount"):
                    draft.cashed_out[name] = draft.cashed_out.get(name, NOTHING) + cashed
                else:
                    draft.win(name, _money(win, "win_amount"))
                if bonus := _money(win, "bonus_amount"):
                    draft.insure(name, bonus)
        if not draft.won and not draft.cashed_out:
            draft.stated.won = None
