"""The players that a user names at a showdown: their seats, and their amounts in chips."""

import re
from collections.abc import Iterable, Mapping, Sequence

from rankhands._base.errors import PokerError, UnknownNameError, nearest, shown
from rankhands._base.money import chips_or_none, to_chips
from rankhands._rules import Game


def amount_in_chips(game: Game, amount: object, what: str) -> int:
    """An amount that may be left out, as None."""
    return 0 if amount is None else to_chips(amount, game.chip, what)


def seated(players: object, folded: object, bets: object) -> tuple[list[str], list[int]]:
    """Everyone's name in seat order, and the seats that are live."""
    if not isinstance(players, (dict, Mapping)):
        raise PokerError(f'players is {shown(players)}, but must map names to cards, as in {{"ann": "As Kd"}}')
    if folded is None or isinstance(folded, str):
        folded = [] if folded is None else [folded]
    if not isinstance(folded, (tuple, list, Iterable)):
        raise PokerError(f"folded is {shown(folded)}, but must be a list of names")
    out = list(folded)
    for name in (*players, *out):
        if not isinstance(name, str) or not name.strip():
            raise PokerError(f"a player's name is {shown(name)}, but must be text, and not blank")
    if not players and not out:
        raise PokerError("there are no players")
    if not out:
        return list(players), list(range(len(players)))
    out_of_it = dict.fromkeys(out)
    unseated = [name for name in out_of_it if name not in players]
    # A slip in a folded name would leave that player in, with a hand that may win.
    for name in unseated:
        if not (isinstance(bets, Mapping) and name in bets):
            for meant in players:
                if meant not in out_of_it and _is_slip(name, meant):
                    raise UnknownNameError(
                        f"{shown(name)} folded, but is not a player: did you mean {shown(meant)}?"
                        " If not, give them a bet, or a seat with no cards"
                    )
    return [*players, *unseated], [seat for seat, name in enumerate(players) if name not in out_of_it]


def _is_slip(typed: str, name: str) -> bool:
    """Whether two names differ only in case, or by a letter added, swapped or, inside a long name, changed."""
    short, long = sorted((typed.strip().casefold(), name.strip().casefold()), key=len)
    if short == long:
        return True
    if len(long) < 3 or re.findall(r"\d+", short) != re.findall(r"\d+", long):
        return False
    at = next((place for place, letter in enumerate(short) if letter != long[place]), len(short))
    if len(short) < len(long):
        return short[at:] == long[at + 1 :]
    swapped = short[at:] == long[at : at + 2][::-1] + long[at + 2 :]
    return swapped or (len(long) > 4 and 0 < at < len(long) - 1 and short[at + 1 :] == long[at + 1 :])


def chips_by_seat(game: Game, names: Sequence[str], amounts: object, kind: str) -> dict[int, int]:
    """Amounts by name, as chips by seat."""
    if amounts is None:
        return {}
    if not isinstance(amounts, (dict, Mapping)):
        raise PokerError(f"the {kind}s are {shown(amounts)}, but must map names to amounts")
    seats, chips = {name: seat for seat, name in enumerate(names)}, {}
    for name, amount in amounts.items():
        if name not in seats:
            match = nearest(name, names) if isinstance(name, str) else None
            hint = f"did you mean {shown(match)}?" if match else "give their cards, or list them as folded"
            raise UnknownNameError(f"there is a {kind} for {shown(name)}, who is not a player: {hint}")
        count = chips_or_none(amount, game.chip)
        chips[seats[name]] = to_chips(amount, game.chip, f"the {kind} of {shown(name)}") if count is None else count
    return chips
