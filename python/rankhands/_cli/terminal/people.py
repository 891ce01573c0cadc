"""The commands by which people come and go. They can be typed at any prompt."""

from collections.abc import Iterable

from rankhands._base.errors import PokerError, unknown_name
from rankhands._cli.settlement import verdict
from rankhands._cli.terminal.screen import Screen
from rankhands._night.night import Night
from rankhands._table.seats import name_key


def player_named(night: Night, typed: str) -> str:
    """The player whose name is typed, in any letter case."""
    known = {name_key(name): name for name in night.table.players}
    if name_key(typed) not in known:
        raise unknown_name("player", typed, night.table.players)
    return known[name_key(typed)]


def carry_out(night: Night, screen: Screen, word: str, rest: str) -> bool:
    """Whether this was such a command."""
    if word in ("join", "add-bot"):
        name, equals, stack = (part.strip() for part in rest.partition("="))
        if word == "join" and not name:
            raise PokerError("type join and a name, as in: join di, or join di=10.00")
        name = night.join(name, stack if equals else None, bot=word == "add-bot")
        screen.say(f"{name} joins with {night.table.stacks[name]:f}" + ", from the next deal" * bool(night.deal))
    elif word == "leave" or (word == "cash-out" and rest):
        night.leave(name := player_named(night, rest))
        if night.deal:
            screen.say(f"{name} leaves after this deal")
        say_goodbye(night, screen, [name])
    elif word in ("away", "back"):
        night.set_away(name := player_named(night, rest), word == "away")
        screen.say(f"{name} sits out until: back {name}" if word == "away" else f"{name} is back")
    elif word in ("skip", "sit-out") and rest:
        name = player_named(night, rest)
        night.set_skipping(name, name not in night.skipping)
        screen.say(f"{name} {'sits out' if name in night.skipping else 'plays'} the next deal")
    else:
        return False
    return True


def say_goodbye(night: Night, screen: Screen, names: Iterable[str]) -> None:
    """How each of these players came out, if they have left."""
    for name in names:
        if (stack := night.table.left.get(name)) is not None:
            net = stack - night.table.buy_ins[name]
            screen.say(f"{name} leaves with {stack:f}, {verdict(net)}; the payments at the end will count it")
