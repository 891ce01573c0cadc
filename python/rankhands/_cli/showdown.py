"""`rank-hands showdown`: who wins a hand, who is paid what, and why."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from rankhands._cli.common import BoardOption, JsonFlag, SetOption, print_columns, print_json, printable, read_settings
from rankhands._errors import PokerError, shown

if TYPE_CHECKING:
    from rankhands._showdown import Showdown


def command(
    game: Annotated[str, typer.Argument(help="A game with any +modifiers, or a TOML file.", metavar="GAME")],
    players: Annotated[
        list[str],
        typer.Argument(help="Each player from the dealer's left; down cards in parentheses.", metavar="NAME=CARDS..."),
    ],
    board: BoardOption = "",
    bets: Annotated[
        list[str] | None, typer.Option("--bet", help="All that a player put in; repeat.", metavar="NAME=AMOUNT")
    ] = None,
    folded: Annotated[
        list[str] | None, typer.Option("--folded", help="A player who folded or stayed out; repeat.", metavar="NAME")
    ] = None,
    carry: Annotated[str, typer.Option("--carry", help="Left in the pot by the last hand.", metavar="AMOUNT")] = "0",
    chip: Annotated[
        str | None, typer.Option("--chip", help="The smallest chip; 0.05 by default.", metavar="AMOUNT")
    ] = None,
    fees: Annotated[
        list[str] | None,
        typer.Option("--fee", help="Bids or a call fee, which make no side pot.", metavar="NAME=AMOUNT"),
    ] = None,
    all_in: Annotated[
        list[str] | None, typer.Option("--all-in", help="In Rohr, a player who is all in.", metavar="NAME=STACK")
    ] = None,
    settings: SetOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Settle a showdown: who wins, who is paid what, and why."""
    from rankhands import _games
    from rankhands._showdown import showdown

    # JSON escapes names itself. For a terminal they are made safe before any sentence is built round them.
    safe: Callable[[str], str] = str if as_json else printable
    hands = _by_name(players, "player", "NAME=CARDS, in quotes if it has spaces", safe)
    put_in = _by_name(bets, "--bet", "NAME=AMOUNT", safe)
    out = [
        name.strip()
        for typed in map(safe, folded or ())
        for name in ([typed] if typed in hands or typed in put_in else typed.split(","))
    ]
    result = showdown(
        _games.game(game, **read_settings([*(settings or ()), *([] if chip is None else [f"chip={chip}"])])),
        hands,
        board,
        put_in,
        out,
        carry,
        fees=_by_name(fees, "--fee", "NAME=AMOUNT", safe),
        all_in=_by_name(all_in, "--all-in", "NAME=STACK", safe),
    )
    if as_json:
        print_json(result.as_dict())
    else:
        _print(result, out)


def _by_name(pairs: Sequence[str] | None, kind: str, form: str, safe: Callable[[str], str]) -> dict[str, str]:
    found: dict[str, str] = {}
    for pair in pairs or ():
        typed, _, value = pair.rpartition("=")
        name = safe(typed.strip())
        if not name:
            raise PokerError(f"{kind} {shown(pair)} has no name: write {form}")
        if name in found:
            raise PokerError(f"{kind} {shown(name)} is given twice")
        found[name] = value
    return found


def _print(result: "Showdown", folded: Sequence[str]) -> None:
    """The reasons, and then a line for each player."""
    print(result, end="\n\n")
    paid = any(result.payouts.values()) or bool(result.carry)
    parts = [part.name for part in result.game.parts] if result.hands else [""]
    rows = [["player", "gets" if paid else "share", *parts]]
    for name, payout in result.payouts.items():
        shows = list(result.hands.get(name, {}).values()) or ["out" if name in folded else ""]
        rows.append(
            [name, f"{payout:f}" if paid else str(result.shares[name]), *shows, *[""] * (len(parts) - len(shows))]
        )
    print_columns(rows, right=[1])
