"""What a client may ask for. One table says when each is allowed, both to refuse it and to draw its button."""

from collections.abc import Callable, Mapping
from typing import Final, NamedTuple, Self

from rankhands._base.errors import PokerError, shown, unknown_name
from rankhands._night.night import Night
from rankhands._night.plan import LONGEST_CLOCK
from rankhands._table import IllegalActionError
from rankhands._table.seats import name_key
from rankhands._web.client import Client
from rankhands._web.links import Link, digest
from rankhands._web.message import Message
from rankhands._web.room import Room

LONGEST_NAME: Final = 24
"""What a phone has room for."""
_SHORTEST_CLOCK: Final = 5


class Asker(NamedTuple):
    """Who asks."""

    room: Room
    link: Link
    name: str | None
    seat: str | None
    """The digest of the token that they hold, even for a seat that they have left."""

    @classmethod
    def of(cls, room: Room, client: Client) -> Self:
        return cls(room, client.link, room.name_of(client), client.seat)

    @property
    def night(self) -> Night:
        return self.room.night

    @property
    def former_name(self) -> str | None:
        """Of the seat that they have cashed out of, if they have taken no other."""
        if self.name or not self.seat:
            return None
        return next((name for name in self.night.table.buy_ins if self.room.links.was_given(name, self.seat)), None)

    @property
    def player(self) -> str:
        """The name, where the command's conditions have made sure of one."""
        return self.name or ""


class Condition(NamedTuple):
    """Something that a command needs, and the refusal if it is not so."""

    holds: Callable[[Asker], bool]
    refusal: str


def _deals_next(asker: Asker) -> bool:
    """The host may always deal. Anybody at the table may do it for a bot, or for a dealer who has no page open."""
    dealer = asker.night.next_dealer
    stands_in = asker.name is not None and (dealer not in asker.room.present or dealer in asker.night.away)
    return asker.link == "host" or stands_in or (asker.name is not None and asker.name == dealer)


_OPEN: Final = Condition(lambda asker: not asker.night.is_over, "the night is over")
_HOST: Final = Condition(lambda asker: asker.link == "host", "only the host can do that")
_GUEST: Final = Condition(lambda asker: asker.link != "watch", "this link is for watching: ask for the one to join")
_STANDING: Final = Condition(lambda asker: asker.name is None, "you have a seat already")
_SEATED: Final = Condition(lambda asker: asker.name is not None, "sit down first")
_STAYING: Final = Condition(lambda asker: asker.name not in asker.night.leaving, "you have cashed out")
_IN_A_DEAL: Final = Condition(lambda asker: asker.night.deal is not None, "no deal is in progress")
_BETWEEN: Final = Condition(lambda asker: asker.night.deal is None, "wait until this deal is over")
_DEALER: Final = Condition(_deals_next, "it is not your deal")
_AWAITED: Final = Condition(lambda asker: asker.name in asker.night.waiting_for(), "it is not your turn")
_MAY_BUY: Final = Condition(
    lambda asker: asker.night.may_buy_in(asker.player), "only a player with nothing left buys in again"
)
_BROKE: Final = Condition(
    lambda asker: not asker.night.table.stacks[asker.player], "only a broke player's ante is donated"
)


class Order(NamedTuple):
    """One thing that changes the night."""

    needs: tuple[Condition, ...]
    do: Callable[[Asker, Message], object]
    answers_a_turn: bool = False


def _player(asker: Asker, message: Message) -> str:
    name = message.text("player")
    if name not in asker.night.table.players:
        raise unknown_name("player", name, asker.night.table.players)
    return name


def _sit(asker: Asker, message: Message) -> str:
    """Returns the seat's token. A seat that waits under this name is taken; otherwise a new one is made."""
    typed, night, links = " ".join(message.text("name").split()), asker.night, asker.room.links
    name = next((name for name in night.table.buy_ins if name_key(name) == name_key(typed)), None)
    if name is None and not 0 < len(typed) <= LONGEST_NAME:
        raise PokerError(f"a name has 1 to {LONGEST_NAME} characters")
    is_seated = name in night.table.players
    if name in night.bots or (name and is_seated and links.is_taken(name)):
        raise PokerError(f"{shown(name)} is taken: type another name or, if it is you, ask the host to free the seat")
    # A name comes back with its chips. One that left in the terminal has had no phone.
    if name and not is_seated and links.is_taken(name) and not links.was_given(name, asker.seat):
        raise PokerError(f"{shown(name)} has cashed out, and can come back only on the same phone: type another name")
    return links.give_seat(name if name and is_seated else night.join(typed))


def _move(asker: Asker, message: Message) -> None:
    asker.night.choose(asker.player, message.text("action"))


def _act_for(asker: Asker, message: Message) -> None:
    """The host does not choose the move, and so need not see the cards."""
    name = _player(asker, message)
    if name not in asker.night.waiting_for():
        raise PokerError(f"it is not {name}'s turn")
    asker.night.choose(name, asker.night.default_action(name))


def _misdeal(asker: Asker, message: Message) -> None:
    try:
        asker.night.misdeal(_player(asker, message))
    except IllegalActionError as error:
        raise PokerError(error.reason) from None  # The rest of it lists somebody else's moves.


def _set_clock(asker: Asker, message: Message) -> None:
    asker.night.change_plan(asker.night.plan._replace(clock=message.number("seconds", _SHORTEST_CLOCK, LONGEST_CLOCK)))


def _set_rotation(asker: Asker, message: Message) -> None:
    asker.night.change_plan(asker.night.plan.with_rotation(message.text("games")))


def _free_rebuys(asker: Asker, message: Message) -> None:
    asker.night.change_plan(asker.night.plan._replace(free_rebuys=message.flag("on")))


def _call_game(asker: Asker, message: Message) -> None:
    asker.night.call_game(asker.room.menu.game(message.text("game"), asker.night.plan))


_PLAYER: Final = (_OPEN, _SEATED, _STAYING)
ORDERS: Final[Mapping[str, Order]] = {
    "sit": Order((_OPEN, _GUEST, _STANDING), _sit),
    "move": Order((_SEATED, _IN_A_DEAL, _AWAITED), _move, answers_a_turn=True),
    "call": Order((_OPEN, _BETWEEN, _DEALER), _call_game),
    "deal": Order((_OPEN, _BETWEEN, _DEALER), lambda asker, _: asker.night.start(), answers_a_turn=True),
    "skip": Order((*_PLAYER, _BETWEEN), lambda asker, said: asker.night.set_skipping(asker.player, said.flag("on"))),
    "away": Order(_PLAYER, lambda asker, said: asker.night.set_away(asker.player, said.flag("on"))),
    "buy-in": Order(
        (*_PLAYER, _BETWEEN, _MAY_BUY),
        lambda asker, said: asker.night.buy_in(asker.player, said.optional_text("amount")),
        answers_a_turn=True,
    ),
    "donate": Order(
        (*_PLAYER, _BETWEEN, _BROKE), lambda asker, said: asker.night.set_donated(asker.player, said.flag("on"))
    ),
    "leave": Order(_PLAYER, lambda asker, _: asker.night.leave(asker.player)),
    "add-bot": Order((_HOST, _OPEN), lambda asker, _: asker.night.join("", bot=True)),
    "remove": Order((_HOST, _OPEN), lambda asker, said: asker.night.leave(_player(asker, said))),
    "send-away": Order((_HOST, _OPEN), lambda asker, said: asker.night.set_away(_player(asker, said), said.flag("on"))),
    "release": Order((_HOST, _OPEN), lambda asker, said: asker.room.links.free_seat(_player(asker, said))),
    "act-for": Order((_HOST, _IN_A_DEAL), _act_for, answers_a_turn=True),
    "misdeal": Order((_HOST, _IN_A_DEAL), _misdeal, answers_a_turn=True),
    "call-off": Order((_HOST, _IN_A_DEAL), lambda asker, _: asker.night.call_off(), answers_a_turn=True),
    "clock": Order((_HOST, _OPEN), _set_clock),
    "rotation": Order((_HOST, _OPEN), _set_rotation),
    "free-rebuys": Order((_HOST, _OPEN), _free_rebuys),
    "end": Order((_HOST, _OPEN, _BETWEEN), lambda asker, _: asker.night.end()),
}


def allowed(asker: Asker) -> list[str]:
    """The orders that this client could give now."""
    return [word for word, order in ORDERS.items() if all(each.holds(asker) for each in order.needs)]


def turn_of(asker: Asker) -> str:
    """What a message must name to answer the present turn.

    Between deals it holds the game and the asker's buy-ins too. So nobody deals a game that they have not seen, and a
    double tap buys chips once.
    """
    night = asker.night
    if night.deal is not None:
        return night.turn
    return f"{night.turn} {night.next_game().name} {night.table.buy_ins.get(asker.player, '')}"


def carry_out(room: Room, client: Client, word: str, message: Message) -> None:
    """Give an order, or raise `PokerError` having changed nothing."""
    order, asker = ORDERS[word], Asker.of(room, client)
    if order.answers_a_turn and message.text("turn") != turn_of(asker):
        raise PokerError("the table has moved on since you tapped, so nothing was done")
    for condition in order.needs:
        if not condition.holds(asker):
            raise PokerError(condition.refusal)
    with room.changing():
        token = order.do(asker, message)
        if word == "sit":
            client.seat = digest(str(token))
            client.reply({"type": "seated", "seat": token})
        elif word == "call":
            client.reply({"type": "called"})
    if word in ("move", "deal"):
        client.forgive()
