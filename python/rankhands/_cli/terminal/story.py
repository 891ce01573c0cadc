"""What happens at the table, in lines to print."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import groupby
from typing import Final

from rich.cells import cell_len
from rich.text import Text

from rankhands._base.errors import printable
from rankhands._cli.settlement import payment_lines, verdict, winners_first
from rankhands._cli.terminal.cards import WILD_MARK, Painter
from rankhands._night.night import Night
from rankhands._night.sight import Sight
from rankhands._showdown import Showdown, workings_of
from rankhands._showdown.reasons import listed, shown_for
from rankhands._table import Deal, Event

CALLED_OFF: Final = "The deal is called off, and every chip goes back."
_DEALT: Final = ("down", "up", "forehead")
_STYLES: Final = {
    **dict.fromkeys(("win", "share"), "bold green"),
    **dict.fromkeys(("match", "forfeit", "pay"), "magenta"),
    **dict.fromkeys(("all-in", "cheese", "pizza", "hand", "run"), "bold"),
    **dict.fromkeys(("fold", "out", "pass", "blind", "return", "carry"), "dim"),
}


def padded(text: str, width: int) -> str:
    """Filled out to this many cells of a terminal."""
    return text + " " * (width - cell_len(text))


def heading(number: int, dealer: str, deal: Deal) -> Iterator[Text]:
    """The start of a deal."""
    yield Text()
    yield Text(f"Deal {number}: {dealer} deals {printable(deal.game.name)}", "bold underline")
    if wild := Sight(deal.game, deal.players).wild:
        yield _wild_line(wild)


def _wild_line(wild: str) -> Text:
    return Text(printable(f"Wild ({WILD_MARK}): {wild or 'nothing'}"), "yellow")


def told(events: Iterable[Event], painter: Painter, sight: Sight) -> Iterator[Text]:
    """Events, of which any that are private have been hidden already. `sight` has followed those before them."""
    for kind, run in groupby(events, lambda event: "dealt" if event.kind in _DEALT else event.kind):
        group = list(run)
        if kind == "dealt":
            yield from _dealt(group, painter, sight)
        elif kind == "ante" and len(group) > 1 and len({event.amount for event in group}) == 1:
            yield Text(f"{listed([event.player or '' for event in group])} ante {group[0].amount:f}", "dim")
        elif kind == "show" and all("??" in event.cards for event in group):
            yield Text(f"{listed([event.player or '' for event in group])} show one another their cards")
        elif kind == "showdown":
            for event in group:
                sight.follow(event)
                yield from _explained(event.showdown, painter) if event.showdown else ()
        else:
            for event in group:
                sight.follow(event)
                wilds = sight.wild_cards(event.player, turned_only=kind == "turn") if event.cards else ()
                sentence = painter.sentence(str(event), _STYLES.get(kind, ""), wilds)
                yield Text.assemble("\n", sentence) if kind == "hand" else sentence
        if kind in ("dealt", "board", "turn", "take") and (wild := sight.news_of_wilds()) is not None:
            yield _wild_line(wild)


def _dealt(events: Sequence[Event], painter: Painter, sight: Sight) -> Iterator[Text]:
    hands: dict[str, tuple[list[str], list[str]]] = {}
    for event in events:
        sight.follow(event)
        hands.setdefault(event.player or "", ([], []))[event.kind != "down"].extend(event.cards)
    hidden = [name for name, (down, up) in hands.items() if not up and set(down) == {"??"}]
    together = hidden if len(hidden) > 1 and len({len(hands[name][0]) for name in hidden}) == 1 else []
    width = max(cell_len(name) for name in hands)
    where = " on the forehead" if all(event.kind == "forehead" for event in events) else ""
    for name, (down, up) in hands.items():
        if name not in together:
            yield Text.assemble(f"{padded(name, width)} gets ", painter.hand(down, up, sight.wild_cards(name)), where)
    if together:
        yield Text.assemble(f"{listed(together)} each get ", painter.hand(*hands[together[0]], ()))


def _explained(showdown: Showdown, painter: Painter) -> Iterator[Text]:
    """Where one player is left, the event that pays them says all."""
    if not showdown.hands:
        yield from _last_hand_standing(showdown, painter)
        return
    yield Text("Showdown", "bold")
    width = max(map(cell_len, showdown.hands))
    for name, parts in showdown.hands.items():
        shows = "; ".join(f"{part}: {hand}" if len(parts) > 1 else hand for part, hand in parts.items())
        yield painter.sentence(f"  {padded(name, width)}  {printable(shows)}")
    for line in "\n".join(map(str, showdown.pots)).splitlines():
        yield painter.sentence(f"  {printable(line)}")


def _last_hand_standing(showdown: Showdown, painter: Painter) -> Iterator[Text]:
    """In no peek the winner's cards are face up, even if nobody else is left."""
    position, _ = workings_of(showdown)
    if position.on_turned and position.holdings[seat := position.live[0]].up:
        hand = shown_for(position.for_main_pot(), seat, 0).reason
        yield painter.sentence(f"{position.names[seat]} is left, with {hand}")


def stacks_line(stacks: Mapping[str, Decimal], carry: Decimal) -> Text:
    """What everyone has."""
    each = ", ".join(f"{name} {stack:f}" for name, stack in stacks.items())
    return Text(f"Stacks: {each}" + (f"; {carry:f} is carried" if carry else ""), "cyan")


def settlement(night: Night) -> Iterator[Text]:
    """Who is up or down, and the fewest payments."""
    result, unfinished = night.cash_out(), night.deal is not None and not night.deal.over
    deals = night.finished + (night.deal is not None and night.deal.over)
    title = f"After {deals} deal{'s' * (deals != 1)}" + ", without the unfinished one" * unfinished
    yield Text()
    yield Text(title, "bold underline")
    names = max(map(cell_len, result.net), default=0)
    money = max((len(f"{stack:f}") for stack in result.stacks.values()), default=0)
    for name in winners_first(result):
        net = result.net[name]
        colour = "green" if net > 0 else "red" if net else ""
        yield Text.assemble(f"  {padded(name, names)}  {result.stacks[name]:>{money}f}  ", (verdict(net), colour))
    yield from map(Text, payment_lines(result))
