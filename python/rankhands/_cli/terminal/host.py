"""Running a night: whose turn it is, and who may see what."""

from collections.abc import Iterator
from contextlib import nullcontext

from rich.text import Text

from rankhands._base.errors import PokerError, UnknownNameError
from rankhands._cli.terminal import manual, seat, story
from rankhands._cli.terminal.between import HELP, Interval, Stop, game_named, player_named, split, stop_if_asked
from rankhands._cli.terminal.cards import WILD_MARK, Painter
from rankhands._cli.terminal.screen import Screen
from rankhands._night.night import Night
from rankhands._night.sight import Sight
from rankhands._rules import rules_of
from rankhands._rules.zones import FOREHEAD
from rankhands._table import Deal, Event, IllegalActionError, View

_MENDS = ("misdeal", "call-off")


def host(night: Night, screen: Screen) -> None:
    """Play until the deals that were asked for are over, or the players stop."""
    try:
        while not night.is_complete:
            _Hand(night, screen, night.deal or Interval(night, screen).deal()).play()
    except Stop:
        return


class _Hand:
    """One deal. A lone person is told all that they may know, and a night of bots hides nothing. Where people share
    the screen it tells only what everybody may know, and each sees their own cards behind a curtain."""

    def __init__(self, night: Night, screen: Screen, deal: Deal) -> None:
        self._night, self._screen, self._deal = night, screen, deal
        self._painter = Painter(night.table.players, symbols=screen.symbols)
        self._sight = Sight(deal.game, deal.players)
        self._shared = len(night.people) > 1
        self._told = 0

    def play(self) -> None:
        night, screen, deal = self._night, self._screen, self._deal
        screen.show(story.heading(night.finished + 1, night.dealer, deal))
        while not deal.over:
            if deal.to_act in night.bots:
                night.act(night.bot_action())
            else:
                self._tell()
                self._turn(deal.view(deal.to_act))
        if night.deal is None:
            screen.say(story.CALLED_OFF)
        else:
            night.settle()
            self._tell()
        screen.show([story.stacks_line(night.table.stacks, night.table.carry)])

    def _tell(self) -> None:
        events, people = self._deal.events[self._told :], self._night.people
        self._told += len(events)
        if people:
            viewer = None if self._shared else people[0]
            events = tuple(seen for event in events for seen in self._as_seen(event, viewer))
        self._screen.show(story.told(events, self._painter, self._sight))

    def _as_seen(self, event: Event, viewer: str | None) -> Iterator[Event]:
        """A player who folds looks at their forehead card, which all the others have seen."""
        yield event.as_seen_by(viewer)
        rules, player = rules_of(self._deal.game), event.player
        looks = event.kind == "fold" and rules.folder_looks and FOREHEAD in rules.zones
        if looks and player and viewer in (None, player):
            yield Event("show", player, cards=self._deal.view(player).up[player])

    def _turn(self, view: View) -> None:
        screen, public = self._screen, self._deal.view(None)
        secret = self._shared and (view.cards != public.cards or view.simultaneous or rules_of(view.game).losers_match)
        curtained = secret and screen.is_live
        hushed = secret and not curtained and not seat.moves_are_public(view)
        if screen.is_live and not secret and (forced := _only_move(view)):
            self._night.act(forced)
            return
        if curtained and not self._hand_over(view):
            return
        with screen.curtain() if curtained else nullcontext():
            table = list(seat.panel(public if secret and not curtained else view, self._painter, self._night.bots))
            if curtained:
                screen.show(self._recap(view, screen.size[1] - len(table) - 4))
            screen.show(table)
            if secret and not curtained:
                screen.say(f"  {view.player}: type look to see your cards{' and moves' * hushed}", "cyan")
            if not hushed:
                screen.show([seat.moves(view, self._painter)])
            while not self._answer(screen.ask(f"{view.player}> ", secret=secret), view, hushed=hushed):
                pass
        screen.accept()

    def _hand_over(self, view: View) -> bool:
        """Waits for Enter alone, since whoever types anything else is still looking. False if the deal has changed."""
        screen = self._screen
        while True:
            screen.drop_stray_keys()
            word, rest = split(screen.ask(f"{view.player}'s turn. Others look away, then press Enter> "))
            if not word:
                return True
            if word in _MENDS:
                if self._mend(word, rest):
                    return False
            elif not self._aside(word, rest):
                if word in HELP:
                    screen.show(manual.rules_of(self._deal.game, screen.size[0]))
                screen.say("Enter alone shows your cards and moves; or type rules, stacks, misdeal, call-off or quit.")

    def _recap(self, view: View, room: int) -> Iterator[Text]:
        """The end of the story so far, with what this player alone saw."""
        events: list[Event] = [event.as_seen_by(view.player) for event in self._deal.events]
        lines = list(story.told(events, self._painter, Sight(self._deal.game, view.players)))
        yield from lines[max(0, len(lines) - max(room, 0)) :]

    def _answer(self, typed: str, view: View, *, hushed: bool) -> bool:
        """Whether the turn is over. Hushed help and refusals leave out the legal moves, which are private."""
        night, screen, (word, rest) = self._night, self._screen, split(typed)
        if word in HELP:
            screen.show(manual.rules_of(self._deal.game, screen.size[0]))
            screen.say(f"{view.player} may:", "bold")
            screen.show(seat.moves_explained(view, self._painter, hushed=hushed))
            screen.say("At any turn:", "bold")
            screen.show(manual.commands(manual.IN_A_DEAL))
        elif word in ("look", "l", "table", "cards"):
            screen.show([*seat.panel(view, self._painter, night.bots), seat.moves(view, self._painter)])
        elif word.replace(WILD_MARK, "") in _MENDS:
            return self._mend(word, rest)
        elif not typed:
            screen.refuse("type a move, or help")
        elif not self._aside(word, rest):
            try:
                night.act(seat.spelled_out(typed, view))
                return True
            except PokerError as error:
                screen.refuse("that is not legal now: type look or help" if hushed else error)
        return False

    def _mend(self, word: str, rest: str) -> bool:
        """A misdeal, or calling the deal off. False if it is refused."""
        if word.replace(WILD_MARK, "") == "misdeal":
            return self._misdeal(rest)
        if rest:
            self._screen.refuse("call-off gives up the deal for everyone, and takes nothing after it")
            return False
        self._night.call_off()
        return True

    def _misdeal(self, typed: str) -> bool:
        """No card may be named, since a wrong guess would tell what the player does not hold."""
        try:
            self._night.misdeal(player_named(self._night, typed))
        except IllegalActionError as error:
            self._screen.refuse(error.reason)  # The legal moves may be private.
        except UnknownNameError as error:
            self._screen.refuse(f"type misdeal and a name: {error}")
        else:
            return True
        return False

    def _aside(self, word: str, rest: str) -> bool:
        """Carry out a command that gives nothing away, if this is one."""
        screen, table = self._screen, self._night.table
        try:
            stop_if_asked(word, rest)
            if word == "stacks":
                screen.show([story.stacks_line(table.stacks, table.carry)])
            elif word == "rules":
                game = game_named(self._night, rest) if rest else self._deal.game
                screen.show(manual.rules_of(game, screen.size[0]))
        except PokerError as error:
            screen.refuse(error)
            return True
        return word in ("stacks", "rules")


def _only_move(view: View) -> str | None:
    """The move that is not worth asking for: the last card in the middle, or a pass without the hand to call."""
    choice, *others = view.legal
    if not others and choice.kind == "take" and len(choice.cards) == 1:
        return f"take {choice.cards[0]}"
    return "pass" if not others and choice.kind == "pass" and not choice.cards else None
