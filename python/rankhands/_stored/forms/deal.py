"""A `Deal` is stored as how it began, its shuffles and its actions, and is played again as it is opened."""

from collections.abc import Iterable, Sequence
from typing import Any, Final

from rankhands._base.ids import TEXTS, cards_text
from rankhands._base.money import to_chips, to_money
from rankhands._cards import read_cards
from rankhands._stored import release_1
from rankhands._table import Action, Deal
from rankhands._table.croupier import Croupier
from rankhands._table.entries import Entry
from rankhands._table.stakes import stakes_at
from rankhands._table.state import Setup

RELEASE_1: Final = {
    *("_setup", "_is_replay", "_stacked", "_seed", "_seats", "_when_over", "_moves", "_called_off", "_last_words"),
    "_last_acted",
}


def data_of(deal: Deal) -> dict[str, Any]:
    chip, croupier = deal.game.chip, deal._croupier
    return _start(croupier.setup, croupier.seats) | {
        "seed": croupier.seed,
        "shuffles": [cards_text(order) for order in croupier.known_orders()],
        "actions": [str(action) for action in deal.actions],
        "replay": croupier.is_replay,
        "missed_blinds": [deal.players[seat] for seat in croupier.setup.missed_blinds],
        "ties_as_one_pot": not croupier.setup.parts_apart,
        "called_off": deal._called_off,
        "pizza": {deal.players[entry.seat or 0]: to_money(entry.chips or 0, chip) for entry in croupier.last_words},
        "table": None if deal.over else croupier.when_over.__self__,  # type: ignore[attr-defined]
    }


def fill(deal: Deal, data: dict[str, Any]) -> None:
    game, names = data["game"], tuple(data["stacks"])
    setup = Setup(
        game,
        names,
        tuple(to_chips(stack, game.chip) for stack in data["stacks"].values()),
        stakes_at(game, len(names)),
        to_chips(data["carry"], game.chip),
        to_chips(data["buy_in"], game.chip),
        tuple((names.index(donor), names.index(player)) for player, donor in data["donate"].items()),
        parts_apart=not data.get("ties_as_one_pot"),
        missed_blinds=tuple(map(names.index, data.get("missed_blinds", ()))),
    )
    pizza = [Entry("pizza", names.index(name), to_chips(stack, game.chip)) for name, stack in data["pizza"].items()]
    shuffles = [read_cards(order).ids for order in data["shuffles"]]
    # If the deal is over, its table has had the chips already, and must not be told again.
    croupier = Croupier(setup, shuffles, data["seed"], data["onlookers"], lambda play: pizza, is_replay=True)
    Deal.__init__(deal, croupier)
    if deal.over:
        croupier.close()
    for action in data["actions"]:
        deal.act(action)
    croupier.is_replay = data["replay"]
    if data["called_off"]:
        deal._call_off()
    if not deal.over:
        croupier.when_over = data["table"]._close


def from_release_1(old: dict[str, Any]) -> dict[str, Any]:
    setup = release_1.read_as(release_1.Setup, old["_setup"])
    moves = [release_1.read_as(release_1.Move, move) for move in old["_moves"]]
    return _start(setup, old["_seats"]) | {
        "seed": old["_seed"],
        "shuffles": [cards_text(order) for order in old["_stacked"]],
        "actions": [_action_1(move, setup) for move in moves],
        "replay": old["_is_replay"],
        "called_off": old["_called_off"],
        "pizza": {setup.names[seat]: to_money(chips, setup.game.chip) for _, seat, chips, *_ in old["_last_words"]},
        "table": old["_when_over"].__self__,
    }


def _start(setup: Setup | release_1.Setup, viewers: Iterable[str | None]) -> dict[str, Any]:
    names: Sequence[str] = setup.names
    chip = setup.game.chip
    return {
        "game": setup.game,
        "stacks": {name: to_money(stack, chip) for name, stack in zip(names, setup.stacks, strict=True)},
        "carry": to_money(setup.carry, chip),
        "buy_in": to_money(setup.buy_in, chip),
        "donate": {names[seat]: names[donor] for donor, seat in setup.donations},
        "onlookers": [name for name in viewers if name is not None and name not in names],
    }


def _action_1(move: release_1.Move, setup: release_1.Setup) -> str:
    amount = to_money(move.chips, setup.game.chip) if move.kind in ("bet", "raise", "bid") else None
    player = setup.names[move.seat] if move.kind in ("slam", "misdeal") else None
    return str(Action(move.kind, amount, tuple(TEXTS[card] for card in move.cards), player))
