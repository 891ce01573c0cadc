"""Between deals: players with no chips buy in, and the dealer names the game."""

from contextlib import suppress

from rankhands._base.errors import PokerError, UnknownNameError, unknown_name
from rankhands._cli.terminal import manual, story
from rankhands._cli.terminal.screen import Screen
from rankhands._night.night import Night
from rankhands._rules import Game
from rankhands._rules.names import spec_of
from rankhands._table import Deal
from rankhands._table.actions import name_key

_QUIT = ("quit", "q", "exit", "cash-out")
HELP = ("help", "h", "?")


class Stop(Exception):
    """The players want to stop."""


def split(typed: str) -> tuple[str, str]:
    """A command's word, and what follows it."""
    words = typed.split(maxsplit=2)
    if len(words) > 1 and f"{words[0]}-{words[1]}".lower() in ("sit-out", "buy-in", "call-off", "cash-out"):
        return f"{words[0]}-{words[1]}".lower(), "".join(words[2:])
    word, *rest = typed.split(maxsplit=1) or [""]
    return word.lower(), "".join(rest)


def stop_if_asked(word: str, rest: str) -> None:
    """`cash out bob` is about Bob alone, and must not end the night for everybody."""
    if word in _QUIT and rest:
        raise PokerError(
            f"{word} ends the night for everyone, and takes nothing after it."
            " One player may skip a deal: type sit-out NAME before it"
        )
    if word in _QUIT:
        raise Stop


def game_named(night: Night, typed: str) -> Game:
    """The game that a dealer types, who may leave out the `+` before a modifier."""
    name, plus, changes = typed.partition("+")
    try:
        # Spelled out, the betting that `PLO` names overrules the house's.
        return night.plan.by_house_rules((spec_of(name) or name) + plus + changes)
    except UnknownNameError:
        words = typed.split()
        for length in range(1, len(words)):
            with suppress(UnknownNameError):
                return night.plan.by_house_rules("+".join([" ".join(words[:length]), *words[length:]]))
        raise


def player_named(night: Night, typed: str) -> str:
    """The player whose name is typed, in any letter case."""
    known = {name_key(name): name for name in night.table.players}
    if name_key(typed) not in known:
        raise unknown_name("player", typed, night.table.players)
    return known[name_key(typed)]


class Interval:
    """One pause between deals."""

    def __init__(self, night: Night, screen: Screen) -> None:
        self._night, self._screen, self._table = night, screen, night.table
        self._sit_out: list[str] = []
        self._donate: dict[str, str | None] = {}

    def deal(self) -> Deal:
        """The next deal, begun."""
        night, screen = self._night, self._screen
        self._see_to_the_broke()
        dealer, offered = self._table.dealer, self._offer()
        if not night.people:
            return night.begin(offered)
        # People need a moment to read the last showdown, but a pipe is asked only what it must say.
        must_name = night.plan.game is None and dealer not in night.bots
        ask = must_name or (screen.is_live and night.last_game is not None)
        while True:
            game = self._ask_game(dealer, offered) if ask else offered
            try:
                deal = night.begin(game, self._sit_out, self._donate)
            except PokerError as error:
                screen.refuse(error)
                ask, self._donate = True, {}
                self._see_to_the_broke()
                continue
            screen.accept()
            return deal

    def _offer(self) -> Game:
        """What is dealt unless somebody names another game."""
        night = self._night
        if night.plan.game:
            return night.plan.game
        if self._table.dealer not in night.bots and night.last_game:
            return night.last_game
        names = list(manual.fitting(self._players()))
        if self._table.dealer in night.bots:
            chance = night.chance().random
            names.sort(key=lambda _: chance())
        for name in names:
            with suppress(PokerError):
                game = night.plan.by_house_rules(name)
                night.spare_table().deal(game, donate=self._donate)
                return game
        return night.last_game or night.plan.by_house_rules("cowboy")

    def _players(self) -> int:
        stacks = self._table.stacks
        return sum(name not in self._sit_out and bool(stacks[name] or name in self._donate) for name in stacks)

    def _see_to_the_broke(self) -> None:
        night, screen = self._night, self._screen
        for name in [name for name, stack in self._table.stacks.items() if not stack]:
            if name in night.bots:
                screen.say(f"{name} buys in for {night.buy_in(name):f}")
                continue
            price = self._table.as_dict()["buy_in"]
            screen.say(f"{name} has no chips: buy-in ({price}), donate (be given the ante), sit-out or quit", "cyan")
            while True:
                typed = screen.ask(f"{name}> ")
                try:
                    self._broke(name, *split(typed))
                    break
                except PokerError as error:
                    screen.refuse(error)

    def _broke(self, name: str, word: str, rest: str) -> None:
        stop_if_asked(word, rest)
        if word in ("buy-in", "buyin", "rebuy", "b"):
            self._screen.say(f"{name} buys in for {self._night.buy_in(name, rest or None):f}")
        elif word in ("donate", "d"):
            self._donate[name] = player_named(self._night, rest) if rest else None
        elif word not in ("sit-out", "out", "s") or name_key(rest) not in ("", name_key(name)):
            raise PokerError(f"{name} may: buy-in [AMOUNT], donate [FROM], sit-out, quit")

    def _ask_game(self, dealer: str, offered: Game) -> Game:
        screen = self._screen
        screen.say("")
        screen.drop_stray_keys()
        while True:
            typed = screen.ask(f"{dealer} deals. Enter for {offered.name}, or a game, help or quit> ")
            try:
                if game := self._answer(typed, offered):
                    return game
            except PokerError as error:
                screen.refuse(error)

    def _answer(self, typed: str, offered: Game) -> Game | None:
        screen, (word, rest) = self._screen, split(typed)
        stop_if_asked(word, rest)
        if word in HELP:
            screen.show(manual.commands(manual.BETWEEN_DEALS))
        elif word == "games":
            screen.show(manual.games_for(self._players()))
        elif word == "rules":
            screen.show(manual.rules_of(game_named(self._night, rest) if rest else offered, screen.size[0]))
        elif word == "stacks":
            screen.show([story.stacks_line(self._table.stacks, self._table.carry)])
        elif word == "sit-out":
            name = player_named(self._night, rest)
            away = name not in self._sit_out
            self._sit_out = [*self._sit_out, name] if away else [each for each in self._sit_out if each != name]
            screen.say(f"{name} {'sits out' if away else 'plays'} the next deal")
        else:
            return game_named(self._night, typed) if typed else offered
        return None
