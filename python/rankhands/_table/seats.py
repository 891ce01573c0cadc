"""Reading who sits at a table, and who is dealt in."""

from collections.abc import Iterable, Mapping, Sequence, Sized
from decimal import Decimal
from typing import Final

from rankhands._base.errors import PokerError, shown, unknown_name
from rankhands._base.money import chips_or_none, to_chips

MOST_SEATS: Final = 54
_LONGEST_NAME: Final = 100


def name_key(name: str) -> str:
    """A name as it is compared: players type names in any letter case."""
    if name.isascii() and name.isalnum():
        return name.lower()
    return " ".join(name.casefold().split())


def read_players(players: object, buy_in: object, fewest: int = 2) -> dict[str, object]:
    """Each name with its stack, from a mapping, from pairs, or from names alone."""
    if isinstance(players, (str, bytes)) or not isinstance(players, (dict, Iterable)):
        raise PokerError(f'the players are {shown(players)}, but must map names to stacks, as in {{"ann": "5.00"}}')
    seated: dict[str, object] = {}
    taken = set()
    items: Iterable[object] = players.items() if isinstance(players, (dict, Mapping)) else players
    for item in items:
        name, stack = item, buy_in
        if isinstance(item, (tuple, list)) and len(item) == 2:
            name, stack = item
        if not isinstance(name, str) or not name.strip() or not name.isprintable() or len(name) > _LONGEST_NAME:
            raise PokerError(f"a player's name is {shown(name)}, but must be 1 to {_LONGEST_NAME} printable characters")
        if (key := name_key(name)) in taken:
            raise PokerError(f"the name {shown(name)} is repeated")
        taken.add(key)
        seated[name] = stack
        if len(seated) > MOST_SEATS:
            break
    if not fewest <= len(seated) <= MOST_SEATS:
        raise PokerError(f"too {'few' if len(seated) < 2 else 'many'} players: a table seats 2 to {MOST_SEATS}")
    return seated


def stack_in_chips(name: str, stack: object, chip: Decimal) -> int:
    """A player's stack, as they gave it."""
    chips = chips_or_none(stack, chip)
    return to_chips(stack, chip, f"the stack of {shown(name)}") if chips is None else chips


def seat_of(name: object, names: Sequence[str]) -> int:
    """A player's place at the table."""
    if name not in names:
        raise unknown_name("player", name, names)
    return names.index(name)


def any_named(given: object) -> bool:
    """Whether there is anything in a user's names. An array or a series will not say whether it is true."""
    return len(given) > 0 if isinstance(given, (tuple, Sized)) else bool(given)


def seats_of(given: object, names: Sequence[str], what: str) -> list[int]:
    """The places of one player or of several."""
    if not isinstance(given, Iterable):
        raise PokerError(f"{what} is {shown(given)}, but must be a list of names")
    return list(dict.fromkeys(seat_of(name, names) for name in ([given] if isinstance(given, str) else given)))


def read_donations(
    donate: object, names: Sequence[str], stacks: Sequence[int], playing: Sequence[int], ante: int
) -> list[tuple[int, int]]:
    """(donor, broke player) for each donated ante. By default the largest stack in the game gives it."""
    left, donations = list(stacks), []
    for seat in seats_of(donate, names, "donate"):
        if not ante:
            raise PokerError("this game has no ante to donate")
        if stacks[seat]:
            raise PokerError(f"{names[seat]} still has chips, and only a broke player's ante is donated")
        if seat not in playing:
            raise PokerError(f"{names[seat]} cannot both sit out and be given an ante")
        named = donate[names[seat]] if isinstance(donate, Mapping) else None
        donor = max(playing, key=left.__getitem__) if named is None else seat_of(named, names)
        if donor not in playing:
            raise PokerError(f"{names[donor]} is not in this game, and so cannot donate an ante")
        if left[donor] <= ante:
            raise PokerError(f"{names[donor]} has too few chips to donate an ante and play")
        left[donor] -= ante
        donations.append((donor, seat))
    return donations
