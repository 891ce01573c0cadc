"""Running a night: whose turn it is, and who may see what."""

from collections.abc import Iterator
from contextlib import nullcontext

from rich.text import Text

from rankhands._base.errors import PokerError, UnknownNameError
from rankhands._cli.terminal import manual, people, seat, story
from rankhands._cli.terminal.between import HELP, Interval, Stop, split, stop_if_asked
from rankhands._cli.terminal.cards import WILD_MARK, Painter
from rankhands._cli.terminal.people import player_named
from rankhands._cli.terminal.screen import Screen
from rankhands._night.night import Night
from rankhands._night.seen import is_private, moves_are_public, seen
from rankhands._night.sight import Sight
from rankhands._table import Deal, IllegalActionError, View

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
        self._people = night.people
        self._told = 0

    @property
    def _shared(self) -> bool:
        """Somebody who has just joined is looking at the screen too."""
        return len(self._night.people) > 1

    def play(self) -> None:
        night, screen, deal = self._night, self._screen, self._deal
        screen.show(story.heading(night.finished + 1, night.dealer, deal))
        seated = night.table.players
        while not deal.over:
            if move := night.unasked(forced=screen.is_live):
                night.choose(*move)
            else:
                self._tell()
                self._turn(deal.view(deal.to_act))
        if night.deal is None:
            screen.say(story.CALLED_OFF)
        else:
            night.settle()
            self._tell()
        people.say_goodbye(night, screen, seated)
        screen.show([story.stacks_line(night.table.stacks, night.table.carry)])

    def _tell(self) -> None:
        deal, start = self._deal, self._told
        self._told = len(deal.events)
        viewer = self._people[0] if len(self._people) == 1 and not self._shared else None
        events = seen(deal, viewer, start) if self._people else deal.events[start:]
        self._screen.show(story.told(events, self._painter, self._sight))

    def _turn(self, view: View) -> None:
        screen, public = self._screen, self._deal.view(None)
        secret = self._shared and is_private(view, public)
        curtained = secret and screen.is_live
        hushed = secret and not curtained and not moves_are_public(view)
        if screen.is_live and not secret and [str(choice) for choice in view.legal] == ["pass"]:
            self._night.choose(view.player or "", "pass")  # Nobody is watching who could learn from its speed.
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
            elif self._aside(word, rest):
                if self._has_gone(view):
                    return False
            else:
                if word in HELP:
                    screen.show(manual.rules_of(self._deal.game, screen.size[0]))
                screen.say("Enter alone shows your cards and moves; or type rules, stacks, misdeal, call-off or quit.")

    def _recap(self, view: View, room: int) -> Iterator[Text]:
        """The end of the story so far, with what this player alone saw."""
        events = seen(self._deal, view.player)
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
        elif self._aside(word, rest):
            return self._has_gone(view)
        else:
            try:
                night.choose(view.player or "", seat.spelled_out(typed, view))
                return True
            except PokerError as error:
                screen.refuse("that is not legal now: type look or help" if hushed else error)
        return False

    def _has_gone(self, view: View) -> bool:
        return view.player in self._night.away or view.player in self._night.leaving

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
                game = self._night.plan.game_named(rest, files=True) if rest else self._deal.game
                screen.show(manual.rules_of(game, screen.size[0]))
            else:
                return people.carry_out(self._night, screen, word, rest)
        except PokerError as error:
            screen.refuse(error)
        return True
