"""What one client is sent. Every card in it comes from that client's own view, or from events as it saw them."""

import json
import re
from collections import deque
from collections.abc import Collection, Iterator, Sequence
from decimal import Decimal
from typing import Final

from rankhands._night.seen import seen, view_of
from rankhands._night.sight import Sight, shared_rows
from rankhands._night.sizes import sizes
from rankhands._table import Choice, Deal, Event, View
from rankhands._table.colours import COLOURS
from rankhands._table.verbs import SIZED, VERBS
from rankhands._web.client import Client
from rankhands._web.commands import Asker, allowed, turn_of
from rankhands._web.room import Room
from rankhands._web.showdowns import showdown_data

_STORY_LINES: Final = 120
_LABELS: Final = {"all-in": "All in", "stand": "Stand pat", "cheese": "Make the call"}
"""Other buttons have the verb as it is typed."""
_NEW_ROUND: Final = ("down", "up", "board", "hand")
_WINNINGS: Final = ("win", "share")
_HIDDEN_CARDS: Final = re.compile(r"\?\?(?: \?\?)*")


def _in_words(event: Event) -> str:
    """`ann discards ?? ??` becomes `ann discards 2 cards`. The name is left alone, whatever it holds."""

    def counted(hidden: re.Match[str]) -> str:
        count = hidden[0].count("??")
        return f"{count} cards" if count > 1 else "a card"

    sentence = str(event)
    if "??" not in event.cards:
        return sentence
    name = event.player if event.player and sentence.startswith(event.player) else ""
    return name + _HIDDEN_CARDS.sub(counted, sentence.removeprefix(name))


class Story:
    """A deal as one viewer has seen it so far. It is kept, so that each event is put into words once."""

    def __init__(self, deal: Deal, viewer: str | None) -> None:
        self.deal, self._viewer, self._told = deal, viewer, 0
        self.lines: deque[str] = deque(maxlen=_STORY_LINES)
        self.line_count = 0
        """Of those that have dropped out of `lines` too."""
        self._before: tuple[str, str | None] | None = None
        self.said: dict[str, str] = {}
        self.won: dict[str, Decimal] = {}
        self.folded: set[str] = set()
        self.showdown: dict[str, object] | None = None

    def catch_up(self, showdowns: dict[int, dict[str, object]]) -> None:
        """`showdowns` is shared by all who saw the same one."""
        for event in seen(self.deal, self._viewer, self._told):
            self._follow(event)
            if event.showdown:
                if id(event.showdown) not in showdowns:
                    showdowns[id(event.showdown)] = showdown_data(event.showdown)
                self.showdown = showdowns[id(event.showdown)]
        self._told = len(self.deal.events)

    def _follow(self, event: Event) -> None:
        kind, player, sentence = event.kind, event.player, _in_words(event)
        if kind != "down" or event.cards[0] != "??":
            self.lines.append(sentence)
            self.line_count += 1
        is_a_draw = kind == "down" and self._before == ("discard", player)  # All want to see how many were drawn.
        self._before = kind, player
        if kind in _NEW_ROUND and not is_a_draw:
            self.said.clear()
        if kind == "hand":
            self.folded.clear()
        if player is None:
            return
        if kind == "fold":
            self.folded.add(player)
        elif kind in _WINNINGS and event.amount:
            self.won[player] = self.won.get(player, 0) + event.amount
        elif kind in VERBS and kind != "show":
            self.said[player] = sentence.removeprefix(player).strip()


class States:
    """Makes each state once, however many clients share it."""

    def __init__(self, room: Room) -> None:
        self._room, self._night = room, room.night
        self._stories: dict[str | None, Story] = {}
        self._showdowns: dict[int, dict[str, object]] = {}
        self._deal: Deal | None = None

    def text_for(self, client: Client) -> str:
        """As JSON."""
        room = self._room
        asker = Asker.of(room, client)
        key = asker.link, asker.name or asker.former_name
        if key not in room.drawn:
            room.drawn[key] = json.dumps(self._state(asker))
        return room.drawn[key]

    def _state(self, asker: Asker) -> dict[str, object]:
        room, night, plan = self._room, self._night, self._night.plan
        deal, you = night.last_deal, asker.name
        view, story = (view_of(deal, you), self._story(deal, you)) if deal else (None, None)
        sight = Sight.of(view) if view else None
        choices = night.choices_of(you) if you and night.deal else ()
        return {
            "type": "state",
            "link": asker.link,
            "you": you,
            "may": allowed(asker),
            "turn": turn_of(asker),
            "join_url": None if asker.link == "watch" else room.links.url("join"),
            "watch_url": room.links.url("watch"),
            "referee_url": room.links.url("watch", "referee"),
            "chips": [{"colour": colour, "value": f"{value:f}"} for colour, value in COLOURS.items()],
            "buy_in": f"{night.usual_buy_in:f}",
            "clock": plan.clock,
            "rotation": [game.name for game in plan.rotation],
            "free_rebuys": plan.free_rebuys,
            "seats": list(self._seats(view, story, sight)),
            "deal": self._deal_data(view, story, sight) if view and story and sight else None,
            "choices": [_choice_data(choice, view) for choice in choices] if view else [],
            "at_once": bool(night.deal and view and view.simultaneous),
            "next": None if night.deal or night.is_over else self._next_data(),
            "called_off": night.was_called_off,
            "left": self._left_data(asker.former_name),
            "result": night.cash_out().as_dict() if night.is_over else None,
        }

    def _story(self, deal: Deal, viewer: str | None) -> Story:
        if deal is not self._deal:
            self._deal, self._stories, self._showdowns = deal, {}, {}
        viewer = viewer if viewer in deal.players else None
        story = self._stories[viewer] = self._stories.get(viewer) or Story(deal, viewer)
        story.catch_up(self._showdowns)
        return story

    def _seats(self, view: View | None, story: Story | None, sight: Sight | None) -> Iterator[dict[str, object]]:
        room, night = self._room, self._night
        present, awaited, bought = room.present, night.waiting_for(), night.table.buy_ins
        down, up, bets, live = (view.down, view.up, view.bets, view.live) if view else ({}, {}, {}, ())
        for name, stack in night.table.stacks.items():
            wild = sight.wild_cards(name) if sight and name in down else frozenset()
            is_shown = name in live or (view is not None and name == view.player)
            hidden = _cards(down.get(name, ()), wild, is_down=True) if is_shown else []
            yield {
                "name": name,
                "bot": name in night.bots,
                "stack": f"{stack:f}",
                "bought": f"{bought[name]:f}",
                "here": name in present or name in night.bots,
                "taken": room.links.is_taken(name),
                "dealer": name == (night.dealer if night.deal else night.next_dealer),
                "awaited": name in awaited,
                "live": name in live,
                "away": name in night.away,
                "skipping": name in night.skipping,
                "donated": name in night.donated,
                "status": self._status(name, stack, live, story),
                "bet": f"{bets[name]:f}" if night.deal and bets.get(name) else None,
                "said": story.said.get(name, "") if story and night.deal else "",
                "won": f"{story.won[name]:f}" if story and name in story.won and not night.deal else None,
                "cards": hidden + _cards(up.get(name, ()), wild),
            }

    def _status(self, name: str, stack: Decimal, live: Collection[str], story: Story | None) -> str:
        night, deal = self._night, self._night.deal
        for status, names in (("leaving", night.leaving), ("away", night.away), ("skipping", night.skipping)):
            if name in names:
                return status
        if deal is None:
            return "" if stack else "no chips"
        if name not in deal.players:
            return "next deal" if stack else "no chips"
        if name not in live:
            return "folded" if story and name in story.folded else "out"
        return "" if stack or not deal.game.has_betting else "all in"

    def _deal_data(self, view: View, story: Story, sight: Sight) -> dict[str, object]:
        night, wild = self._night, sight.wild_cards(view.player)
        boards = [{"label": label, "cards": _cards(cards, wild)} for label, cards in shared_rows(view)]
        return {
            "number": night.finished + (night.deal is not None),
            "game": story.deal.game.name,
            "over": night.deal is None,
            "pot": f"{view.pot:f}",
            "wild": view.wild,
            "playing_for": [part.name for part in view.game.parts],
            "seconds_left": self._room.seconds_left,
            "boards": boards,
            "story": list(story.lines),
            "told": story.line_count,
            "you_have": list(sight.best_hands(view.player)) if view.player and view.player in view.live else [],
            "showdown": story.showdown,
        }

    def _left_data(self, name: str | None) -> dict[str, str] | None:
        if name is None:
            return None
        result = self._night.cash_out()
        return {"name": name, "stack": f"{result.stacks[name]:f}", "net": f"{result.net[name]:f}"}

    def _next_data(self) -> dict[str, object]:
        night, game = self._night, self._night.next_game()
        return {"game": game.name, "about": game.about, "dealer": night.next_dealer, "why_not": night.why_not_start()}


def _cards(cards: Sequence[str], wild: Collection[str], *, is_down: bool = False) -> list[dict[str, object]]:
    return [{"card": card, "down": is_down, "wild": card in wild} for card in cards]


def _choice_data(choice: Choice, view: View) -> dict[str, object]:
    kind, player = choice.kind, view.player or ""
    stack = view.stacks[player]
    data: dict[str, object] = {"kind": kind, "label": _LABELS.get(kind, kind.replace("-", " ").capitalize())}
    limits = choice.as_dict()
    if kind in SIZED:
        data |= limits | {"step": f"{view.game.chip:f}", "all_in_at": f"{stack + view.bets[player]:f}"}
        data["sizes"] = [{"label": label, "amount": f"{amount:f}"} for label, amount in sizes(view, choice)]
        return data
    if choice.min is not None:
        data["price"] = limits.pop("min")
        del limits["max"]
    takes_all = kind != "buy-in" and bool(choice.min) and choice.min == stack
    return data | limits | {"is_all_in": kind == "all-in" or takes_all}
