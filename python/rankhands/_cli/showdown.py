"""`rank-hands showdown`: who wins a hand, who is paid what, and why."""

import re
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Annotated

from rankhands._base.errors import PokerError, shown
from rankhands._cli.common import (
    BoardOption,
    GameArgument,
    JsonFlag,
    SetOption,
    WildOption,
    print_columns,
    print_json,
    read_settings,
)
from rankhands._cli.hands import one_word_a_hand
from rankhands._cli.parameters import Argument, Flag
from rankhands._cli.wilds import print_game_wilds

if TYPE_CHECKING:
    from rankhands._showdown import Showdown


def command(
    game: GameArgument,
    players: Annotated[
        list[str],
        Argument(help="Each player from the dealer's left; down cards in parentheses.", metavar="NAME=CARDS..."),
    ],
    board: BoardOption = "",
    bets: Annotated[
        list[str] | None, Flag("--bet", help="All that a player put in; repeat.", metavar="NAME=AMOUNT")
    ] = None,
    folded: Annotated[
        list[str] | None, Flag("--folded", help="A player who folded or stayed out; repeat.", metavar="NAME")
    ] = None,
    carry: Annotated[str, Flag("--carry", help="Left in the pot by the last hand.", metavar="AMOUNT")] = "0",
    chip: Annotated[str | None, Flag("--chip", help="The smallest chip; 0.05 by default.", metavar="AMOUNT")] = None,
    fees: Annotated[
        list[str] | None,
        Flag("--fee", help="Bids or a call fee, which make no side pot.", metavar="NAME=AMOUNT"),
    ] = None,
    all_in: Annotated[
        list[str] | None, Flag("--all-in", help="In Rohr, a player who is all in.", metavar="NAME=STACK")
    ] = None,
    declared: Annotated[
        list[str] | None,
        Flag("--declare", help="High, low or both, for each live player; repeat.", metavar="NAME=WHAT"),
    ] = None,
    follows: Annotated[
        str | None, Flag("--follows", help="The rank that follows the queen, or none.", metavar="RANK")
    ] = None,
    rake: Annotated[str, Flag("--rake", help="What the house takes from the pots.", metavar="AMOUNT")] = "0",
    wild: WildOption = None,
    settings: SetOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Settle a showdown: who wins, who is paid what, and why."""
    from rankhands._rules import load_game
    from rankhands._showdown import showdown

    players = one_word_a_hand(players)
    if not any("=" in player for player in players):
        players = [f"p{number}={cards}" for number, cards in enumerate(players, 1)]
    hands = _by_name(players, "player", "NAME=CARDS, in quotes if it has spaces")
    put_in = _for_players(bets, "--bet", hands)
    out = [
        _as_seated(name.strip(), [*hands, *put_in])
        for typed in folded or ()
        for name in ([typed] if typed in hands or typed in put_in else typed.split(","))
    ]
    flags = [f"{option}={value}" for option, value in {"chip": chip, "wild": wild}.items() if value is not None]
    result = showdown(
        load_game(game, **read_settings([*(settings or ()), *flags])),
        hands,
        board,
        put_in,
        out,
        carry,
        fees=_for_players(fees, "--fee", hands),
        all_in=_for_players(all_in, "--all-in", hands),
        declared=_for_players(declared, "--declare", hands, "NAME=high, low or both"),
        follows=follows,
        rake=rake,
    )
    if as_json:
        print_json(result.as_dict())
    else:
        _print(result, out)
        print_game_wilds(result.game)


def _for_players(
    typed: Sequence[str] | None, flag: str, names: Collection[str], form: str = "NAME=AMOUNT"
) -> dict[str, str]:
    """One flag may hold a comma list, as in `ann=1,000,bob=2`."""
    pairs: list[str] = []
    for text in typed or ():
        is_list = text.count("=") > 1 and text.rpartition("=")[0].strip() not in names
        pairs += re.split(r",(?=[^,=]*=)", text) if is_list else [text]
    return _by_name(pairs, flag, form, names)


def _as_seated(typed: str, seated: Collection[str]) -> str:
    """`Ann` is the player `ann`, unless there is an `Ann` or an `ANN` too."""
    alike = {name for name in seated if name.casefold() == typed.casefold()}
    return alike.pop() if len(alike) == 1 else typed


def _by_name(pairs: Sequence[str], kind: str, form: str, seated: Collection[str] = ()) -> dict[str, str]:
    found: dict[str, str] = {}
    for pair in pairs:
        typed, _, value = pair.rpartition("=")
        name = _as_seated(typed.strip(), seated)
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
    parts = list(next(iter(result.hands.values()), [""]))
    rows = [["player", "gets" if paid else "share", *parts]]
    for name, payout in result.payouts.items():
        shows = list(result.hands.get(name, {}).values()) or ["out" if name in folded else ""]
        rows.append(
            [name, f"{payout:f}" if paid else str(result.shares[name]), *shows, *[""] * (len(parts) - len(shows))]
        )
    print_columns(rows, right=[1])
