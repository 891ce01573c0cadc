"""Between deals: people come and go, those with no chips buy in, and the dealer names the game."""

from rankhands._base.errors import PokerError
from rankhands._cli.terminal import manual, people, story
from rankhands._cli.terminal.people import player_named
from rankhands._cli.terminal.screen import Screen
from rankhands._night.night import Night
from rankhands._rules import Game
from rankhands._table import Deal
from rankhands._table.seats import name_key

_QUIT = ("quit", "q", "exit", "cash-out")
_TWO_WORDS = ("sit-out", "buy-in", "call-off", "cash-out", "add-bot", "free-rebuys")
HELP = ("help", "h", "?")


class Stop(Exception):
    """The players want to stop."""


def split(typed: str) -> tuple[str, str]:
    """A command's word, and what follows it."""
    words = typed.split(maxsplit=2)
    if len(words) > 1 and f"{words[0]}-{words[1]}".lower() in _TWO_WORDS:
        return f"{words[0]}-{words[1]}".lower(), "".join(words[2:])
    word, *rest = typed.split(maxsplit=1) or [""]
    return word.lower(), "".join(rest)


def stop_if_asked(word: str, rest: str) -> None:
    """`quit bob` is about Bob alone, and must not end the night for everybody."""
    if word in _QUIT and not rest:
        raise Stop
    if word in _QUIT and word != "cash-out":
        raise PokerError(f"{word} ends the night for everyone, and takes nothing after it. For one player: leave NAME")


class Interval:
    """One pause between deals."""

    def __init__(self, night: Night, screen: Screen) -> None:
        self._night, self._screen, self._table = night, screen, night.table

    def deal(self) -> Deal:
        """The next deal, begun."""
        night, screen = self._night, self._screen
        self._see_to_the_broke()
        if not night.people and night.plan.deals is not None and len(night.present) > 1:
            return night.start()
        game = self._ask_game() if self._must_ask() else night.next_game()
        while reason := night.why_not_start(game):
            screen.refuse(reason)
            for name in sorted(night.donated):
                night.set_donated(name, False)
            self._see_to_the_broke()
            game = self._ask_game()
        deal = night.start(game)
        screen.accept()
        for name in sorted(night.donated - night.away):
            screen.say(f"{name} is not given the ante in this deal, and sits out")
        return deal

    def _must_ask(self) -> bool:
        """People need a moment to read the last showdown, but a pipe is asked only what it must say."""
        night = self._night
        is_settled = night.called or night.plan.game or night.plan.rotation or night.next_dealer in night.bots
        nobody_is_here = night.away.issuperset(night.people)
        return not is_settled or nobody_is_here or (self._screen.is_live and night.last_game is not None)

    def _see_to_the_broke(self) -> None:
        night, screen = self._night, self._screen
        for name, amount in night.rebuy_bots().items():
            screen.say(f"{name} buys in for {amount:f}")
        for name in night.people:
            if self._table.stacks[name] or name in night.away or name in night.donated:
                continue
            choices = f"buy-in ({night.usual_buy_in:f}), donate (be given the ante), sit-out, leave or quit"
            screen.say(f"{name} has no chips: {choices}", "cyan")
            while True:
                typed = screen.ask(f"{name}> ")
                try:
                    self._broke(name, *split(typed))
                    break
                except PokerError as error:
                    screen.refuse(error)

    def _broke(self, name: str, word: str, rest: str) -> None:
        stop_if_asked(word, rest)
        is_about_them = name_key(rest) in ("", name_key(name))
        if word in ("buy-in", "buyin", "rebuy", "b"):
            self._buy_in(name, rest)
        elif word in ("donate", "d"):
            self._night.set_donated(name, True, player_named(self._night, rest) if rest else None)
        elif word in ("leave", "away", "cash-out") and is_about_them:
            people.carry_out(self._night, self._screen, word, name)
        elif word not in ("sit-out", "out", "s") or not is_about_them:
            raise PokerError(f"{name} may: buy-in [AMOUNT], donate [FROM], sit-out, away, leave, quit")

    def _buy_in(self, name: str, amount: str) -> None:
        self._screen.say(f"{name} buys in for {self._night.buy_in(name, amount or None, any_amount=True):f}")

    def _ask_game(self) -> Game:
        night, screen = self._night, self._screen
        screen.say("")
        screen.drop_stray_keys()
        while night.next_dealer:
            typed = screen.ask(
                f"{night.next_dealer} deals. Enter for {night.next_game().name}, or a game, help or quit> "
            )
            try:
                if game := self._answer(typed):
                    return game
            except PokerError as error:
                screen.refuse(error)
        raise Stop

    def _answer(self, typed: str) -> Game | None:
        night, screen, (word, rest) = self._night, self._screen, split(typed)
        stop_if_asked(word, rest)
        if word in HELP:
            screen.show(manual.commands(manual.BETWEEN_DEALS))
        elif word == "games":
            screen.show(manual.games_for(night.fitting_games()))
        elif word == "rules":
            game = night.plan.game_named(rest, files=True) if rest else night.next_game()
            screen.show(manual.rules_of(game, screen.size[0]))
        elif word == "stacks":
            screen.show([story.stacks_line(self._table.stacks, self._table.carry)])
        elif word == "call":
            game = night.call_game(night.plan.game_named(rest, files=True))
            screen.say(f"The next game is {game.name}. Anybody may skip it: skip NAME")
        elif word in ("buy-in", "rebuy"):
            name, _, amount = rest.partition("=")
            self._buy_in(player_named(night, name), amount.strip())
        elif word in ("rotation", "free-rebuys"):
            self._change_plan(word, rest)
        elif not people.carry_out(night, screen, word, rest):
            return night.plan.game_named(typed, files=True) if typed else night.next_game()
        return None

    def _change_plan(self, word: str, rest: str) -> None:
        night, screen = self._night, self._screen
        if word == "rotation":
            if rest:
                night.change_plan(night.plan.with_rotation(rest, files=True))
            screen.say(f"The rotation is: {', '.join(game.name for game in night.plan.rotation) or 'none'}")
        elif rest.lower() in ("", "on", "off"):
            night.change_plan(night.plan._replace(free_rebuys=rest.lower() != "off"))
            screen.say(f"{'Anybody' if night.plan.free_rebuys else 'Only a player with nothing left'} may buy chips")
        else:
            raise PokerError("type free-rebuys on, or free-rebuys off")
