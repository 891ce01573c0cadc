"""Hands that were played with real cards: who won or, while cards are to come, the odds."""

from collections.abc import Mapping
from typing import Final, NamedTuple

from rankhands._base.errors import CardError, PokerError, shown
from rankhands._base.ids import TEXTS, ids_of
from rankhands._cards import read_cards
from rankhands._equity.single import equity
from rankhands._rules import Declared, FollowedWilds, Game, rules_of, shape_at
from rankhands._showdown.referee import showdown
from rankhands._web.message import Message
from rankhands._web.showdowns import showdown_data

_SAMPLES: Final = 200_000
_MOST_PLAYERS: Final = 26


class _Entry(NamedTuple):
    cards: str
    bet: str | None
    folded: bool
    declared: str | None


def shape_of(game: Game, players: int) -> dict[str, object]:
    """Which cards the page should ask for."""
    rules, shape = rules_of(game), shape_at(game, max(game.min_seats, min(players, game.max_seats)))
    return {
        "type": "shape",
        "game": game.name,
        "min_seats": game.min_seats,
        "down": shape.down,
        "up": shape.up,
        "grows": bool(rules.sizes.growth or rules.sizes.most_extra),
        "down_matters": rules.down_cards_matter,
        "board_labels": [rules.sizes.board_label(number).capitalize() for number in range(len(rules.boards))],
        "board": shape.board,
        "declares": rules.has(Declared) is not None,
        "follows": rules.has(FollowedWilds) is not None,
        "deck": [TEXTS[card] for card in ids_of(game.deck)],
    }


def ruling(game: Game, message: Message) -> dict[str, object]:
    """The showdown if all the cards are there, and otherwise the odds."""
    entries, board = _entries(message), message.optional_text("board") or ""
    bets = {name: entry.bet for name, entry in entries.items() if entry.bet}
    if bets and (unsaid := [name for name, entry in entries.items() if not (entry.bet or entry.folded)]):
        raise PokerError(f"say what {unsaid[0]} put in, or leave every amount empty")
    try:
        result = showdown(
            game,
            {name: entry.cards or None for name, entry in entries.items()},
            board,
            bets or None,
            [name for name, entry in entries.items() if entry.folded],
            declared={name: entry.declared for name, entry in entries.items() if entry.declared} or None,
            follows=message.optional_text("follows"),
        )
    except CardError:  # If the fault is not just that cards are missing, `equity` names it too.
        return _odds(game, entries, board)
    return {"type": "referee", "showdown": showdown_data(result), "odds": None, "notes": []}


def _entries(message: Message) -> dict[str, _Entry]:
    entries: dict[str, _Entry] = {}
    for player in message.parts("players", _MOST_PLAYERS):
        name, cards = player.text("name").strip(), player.optional_text("cards") or ""
        if name in entries:
            raise PokerError(f"two players are called {shown(name)}")
        read_cards(cards)  # A range is refused here, as it could take seconds to read.
        entries[name] = _Entry(
            cards, player.optional_text("bet"), player.flag("folded"), player.optional_text("declared")
        )
    return entries


def _odds(game: Game, entries: Mapping[str, _Entry], board: str) -> dict[str, object]:
    live = {name: entry.cards or "random" for name, entry in entries.items() if not entry.folded}
    dead = " ".join(
        TEXTS[card] for each in entries.values() if each.folded for card in ids_of(read_cards(each.cards).mask)
    )
    odds = equity(live, game, board, dead, samples=_SAMPLES, seed=0, threads=1)
    how = f"all {odds.deals:,} deals" if odds.exact else f"{odds.deals:,} random deals"
    notes = [f"Cards are missing, so this is each player's share of the pot over {how}.", *odds.notes]
    shares = [{"name": name, "equity": f"{share:.1%}"} for name, share in zip(odds.players, odds.equity, strict=True)]
    return {"type": "referee", "showdown": None, "odds": shares, "notes": notes}
