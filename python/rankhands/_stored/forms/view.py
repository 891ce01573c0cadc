"""A `View` is stored as its public attributes, so its pickle holds nothing that its player may not know."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import cycle
from typing import Any, Final

from rankhands._base.ids import JOKER_IDS, TEXTS, UNKNOWN, card_text, ids_of, mask_of
from rankhands._base.money import to_chips, to_money
from rankhands._rules import Holding, rules_of
from rankhands._stored import release_1
from rankhands._table import Choice, Event, View
from rankhands._table.entries import Entry
from rankhands._table.felt import ONLOOKER, DealtRun
from rankhands._table.offers import Limit
from rankhands._table.snapshot import Snapshot

_ATTRIBUTES: Final = (
    *("game", "player", "players", "live", "to_act", "pot", "stacks", "bets"),
    *("down", "up", "board", "middle", "dead", "history", "legal"),
    *("to_call", "boards", "face_up", "simultaneous"),
)
RELEASE_1: Final = {
    *("_bets", "_board", "_game", "_hands", "_history", "_live", "_middle", "_names"),
    *("_offers", "_player", "_pot", "_seat", "_seen", "_stacks", "_to_act"),
}


def data_of(view: View) -> dict[str, Any]:
    return {name: getattr(view, name) for name in _ATTRIBUTES}


def fill(view: View, data: dict[str, Any]) -> None:
    names, chip = data["players"], data["game"].chip
    now = view._now = Snapshot()
    now.game, now.chip, now.names, now.player = data["game"], chip, names, data["player"]
    now.seat = names.index(data["player"]) if data["player"] in names else ONLOOKER
    now.to_act = _seat(data["to_act"], names)
    now.live = tuple(map(names.index, data["live"]))
    now.pot = to_chips(data["pot"], chip)
    now.stacks = [to_chips(data["stacks"][name], chip) for name in names]
    now.bets = [to_chips(data["bets"][name], chip) for name in names]
    owed = to_chips(data.get("to_call", 0), chip)
    now.full_blind = owed and now.bets[now.seat] + owed
    now.history = [_entry(event, names, chip) for event in data["history"]]
    now.history_size = len(now.history)
    now.offers = {choice.kind: _limit(choice, names, chip) for choice in data["legal"]}

    # Text does not tell the two jokers apart. Those in play take ids from one end, and dead ones from the other.
    jokers = cycle(JOKER_IDS)
    zones = rules_of(data["game"]).boards
    boards = [_ids(board, jokers) for board in data.get("boards", [data["board"]])]
    runs = [dict(zip(zones, boards[first:], strict=False)) for first in range(0, len(boards), len(zones))]
    *earlier, now.boards = runs
    now.earlier_runs = tuple(DealtRun(run, ()) for run in earlier)
    now.middle = _ids(data["middle"], jokers)
    down = {name: _ids(data["down"][name], jokers) for name in data["live"]}
    up = {name: _ids(data["up"][name], jokers) for name in sorted(names, key=lambda name: name not in down)}
    down |= {name: _ids(data["down"][name], jokers) for name in names if name not in down}
    now.hands = [Holding(down[name], up[name]) for name in names]
    now.up_order = _ids(data.get("face_up", ()), cycle(JOKER_IDS))
    now.at_once = data.get("simultaneous", False)
    now.seen = mask_of(_ids(data["dead"], reversed(JOKER_IDS)))


def _ids(texts: Iterable[str], jokers: Iterator[int]) -> tuple[int, ...]:
    return tuple(UNKNOWN if text == "??" else next(jokers) if text == "Jk" else TEXTS.index(text) for text in texts)


def _seat(name: str | None, names: Sequence[str]) -> int | None:
    return None if name is None else names.index(name)


def _entry(event: Event, names: Sequence[str], chip: Decimal) -> Entry:
    chips = None if event.amount is None else to_chips(event.amount, chip)
    cards = _ids(event.cards, cycle(JOKER_IDS))
    return Entry(event.kind, _seat(event.player, names), chips, cards, other=_seat(event.other, names))


def _limit(choice: Choice, names: Sequence[str], chip: Decimal) -> Limit:
    if choice.cards:
        cards, seats = _ids(choice.cards, cycle(JOKER_IDS)), tuple(map(names.index, choice.players))
        return Limit(choice.min_cards, choice.max_cards, cards, seats, fee=to_chips(choice.min or 0, chip))
    return Limit(to_chips(choice.min or 0, chip), to_chips(choice.max or 0, chip), ends_only=bool(choice.amounts))


def from_release_1(old: dict[str, Any]) -> dict[str, Any]:
    names, chip = old["_names"], old["_game"].chip
    hands = dict(zip(names, old["_hands"], strict=True))
    return {
        "game": old["_game"],
        "player": old["_player"],
        "players": names,
        "live": tuple(names[seat] for seat in old["_live"]),
        "to_act": None if old["_to_act"] is None else names[old["_to_act"]],
        "pot": to_money(old["_pot"], chip),
        "stacks": {name: to_money(chips, chip) for name, chips in zip(names, old["_stacks"], strict=True)},
        "bets": {name: to_money(chips, chip) for name, chips in zip(names, old["_bets"], strict=True)},
        "down": {name: _texts(hand[0]) for name, hand in hands.items()},
        "up": {name: _texts(hand[1]) for name, hand in hands.items()},
        "board": _texts(old["_board"]),
        "middle": _texts(old["_middle"]),
        "dead": _dead_1(old),
        "history": tuple(_event_1(entry, names, chip) for entry in old["_history"]),
        "legal": tuple(_choice_1(kind, limit, names, chip) for kind, limit in old["_offers"].items()),
    }


def _texts(cards: Iterable[int]) -> tuple[str, ...]:
    return tuple(map(card_text, cards))


def _dead_1(old: dict[str, Any]) -> tuple[str, ...]:
    """Release 1 kept every card that the player had seen, in play or not."""
    folded_cards_count = old["_game"].use in ("others", "table")
    in_play = {*old["_board"], *old["_middle"]}
    for seat, hand in enumerate(old["_hands"]):
        if seat in old["_live"]:
            in_play.update(hand[0])
        if seat in old["_live"] or folded_cards_count:
            in_play.update(hand[1])
    return _texts(card for card in ids_of(old["_seen"]) if card not in in_play)


def _event_1(entry: Sequence[Any], names: Sequence[str], chip: Decimal) -> Event:
    kind, seat, chips, cards, _, other = entry
    amount = None if chips is None else to_money(chips, chip)
    return Event(kind, names[seat], amount, _texts(cards), None if other is None else names[other])


def _choice_1(kind: str, row: Sequence[Any], names: Sequence[str], chip: Decimal) -> Choice:
    limit = release_1.read_as(release_1.Limit, row)
    if limit.cards:
        return Choice(kind, None, None, _texts(limit.cards), limit.most, tuple(names[seat] for seat in limit.seats))
    return Choice(kind, to_money(limit.least, chip), to_money(limit.most, chip)) if limit.most else Choice(kind)
