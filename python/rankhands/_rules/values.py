"""Readers for the values of options. Each takes what Python, TOML or a shell gives, and the option's name."""

import numbers
import re
from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import TypeAlias

from rankhands._base.errors import PokerError, shown, unknown_name
from rankhands._base.money import read_amount, tidy
from rankhands._cards import wild_mask
from rankhands._hands import RANKINGS
from rankhands._rules.lines import read_lines
from rankhands._rules.qualifiers import need_text
from rankhands._rules.streets import deal_text, read_deal

Reader: TypeAlias = Callable[[object, str], object]
Written: TypeAlias = str | int | bool | list[dict[str, str | int]]
"""A value as JSON and TOML hold it."""

_YES, _NO = ("true", "yes", "on", "1"), ("false", "no", "off", "0")
_MAX_TEXT = 2000
_MAX_PRICES = 13
_THE_POT = ("", "pot", "the-pot", "match", "match-the-pot")
_SYNONYMS = {"fixed-limit": "limit", "hi-lo": "low"}
_JOINERS = str.maketrans("", "", "\u200c\u200d")
"""Unseen, but part of emoji and of some scripts."""


def spelled(name: str) -> str:
    """A name as the tables spell it: in lower case, with `-` between its words."""
    return "-".join(name.lower().split()).replace("_", "-")


def _word(value: object) -> str:
    """A text or a small number in the form that it is compared in. Anything else matches nothing."""
    if isinstance(value, str):
        return spelled(value)
    return str(value).lower() if isinstance(value, numbers.Integral) and abs(int(value)) < 10**9 else "?"


def is_none(value: object) -> bool:
    """Whether the value switches an option off."""
    return value is None or _word(value) in ("", "none")


def text(value: object, name: str) -> str:
    """Free text, on one line."""
    if not isinstance(value, str) or len(value) > _MAX_TEXT:
        raise PokerError(f"{name} is {shown(value)}, but must be text of at most {_MAX_TEXT} characters")
    line = " ".join(value.split())
    if not line.translate(_JOINERS).isprintable():
        raise PokerError(f"{name} is {shown(value)}, which has a control character")
    return line


def flag(value: object, name: str) -> bool:
    """True or false."""
    if _word(value) not in _YES + _NO:
        raise PokerError(f"{name} is {shown(value)}, but must be true or false")
    return _word(value) in _YES


def whole(least: int, most: int) -> Callable[[object, str], int]:
    """A reader of whole numbers in this range."""

    def read(value: object, name: str) -> int:
        if not re.fullmatch(r"[0-9]{1,9}", _word(value)) or not least <= int(_word(value)) <= most:
            written = f"{value:.20}" if isinstance(value, Decimal) else shown(value)  # TOML's 0.5 is a Decimal.
            raise PokerError(f"{name} is {written}, but must be a whole number from {least} to {most}")
        return int(_word(value))

    return read


def one_of(*choices: str) -> Reader:
    """A reader of these words."""

    def read(value: object, name: str) -> str:
        word = "none" if value is None else _SYNONYMS.get(_word(value), _word(value))
        if word not in choices:
            raise unknown_name(f"value for {name},", value, choices)
        return word

    return read


def optional(reader: Reader) -> Reader:
    """A reader that also takes `none`."""
    return lambda value, name: None if is_none(value) else reader(value, name)


def amount(value: object, name: str) -> Decimal:
    """Money; `none` is nothing."""
    return Decimal(0) if is_none(value) else tidy(read_amount(value, name))


def amounts(value: object, name: str) -> tuple[Decimal, ...]:
    """`0.05/0.10`, or a list. Empty if they are all nothing."""
    items = value.split("/") if isinstance(value, str) else value if isinstance(value, list | tuple) else [value]
    found = () if is_none(value) else tuple(tidy(read_amount(item, name)) for item in items)
    return found if any(found) else ()


def _small_and_big(found: tuple[Decimal, ...], value: object, name: str) -> tuple[Decimal, ...]:
    if len(found) != 2 or found[0] > found[1]:
        raise PokerError(f"{name} is {shown(value)}, but must be a small and a big amount, as in 0.25/0.50")
    return found


def blinds(value: object, name: str) -> tuple[Decimal, ...]:
    """The small and the big blind, or neither. One amount is a big blind with no small one."""
    found = amounts(value, name)
    return found and _small_and_big((Decimal(0), *found) if len(found) == 1 else found, value, name)


def stakes(value: object, name: str) -> tuple[Decimal, ...]:
    """The small and the big bet. One amount is both."""
    found = amounts(value, name)
    if not found or not all(found):
        raise PokerError(f"{name} is {shown(value)}, but a bet must be more than zero")
    return _small_and_big(found * 2 if len(found) == 1 else found, value, name)


def seats(value: object, name: str) -> tuple[int, int]:
    """`3-17`, `[3, 17]`, or the most alone."""
    items = re.split("[-/\u2013]| to ", value) if isinstance(value, str) else value
    counts = [whole(2, 54)(item, name) for item in (items if isinstance(items, list | tuple) else [items])]
    if len(counts) not in (1, 2) or counts[0] > counts[-1]:
        raise PokerError(f"{name} is {shown(value)}, but must be the fewest and the most players, as in 2-7")
    return (counts[0] if len(counts) == 2 else 2), counts[-1]


def card_set(value: object, name: str) -> str:
    """A set of cards, named as wilds are, in a comma list or a list."""
    if is_none(value):
        return ""
    items = sorted(value, key=str) if isinstance(value, set | frozenset) else value
    words = [text(item, name) for item in (items if isinstance(items, list | tuple) else [items])]
    spec = ",".join(dict.fromkeys(piece.strip() for word in words for piece in word.split(",")))
    try:
        wild_mask(spec or None)
    except PokerError as error:
        raise type(error)(f"{name}: {error}") from None
    return spec


def ranks_as_text(cards: object) -> object:
    """In a file, `wild = [3, 9]` names ranks. In Python, numbers would be card ids."""
    if isinstance(cards, list):
        return [str(card) if _is_rank(card) else card for card in cards]
    return str(cards) if _is_rank(cards) else cards


def _is_rank(value: object) -> bool:
    return isinstance(value, int) and 2 <= value <= 10


def items(listed: str) -> list[str]:
    """The items of a text that parts them with `/`."""
    return [item.strip() for item in listed.split("/")] if listed else []


def by_round(reader: Reader) -> Callable[[object, str], str]:
    """A reader of one value for each round, as a list or parted by `/`."""

    def read(value: object, name: str) -> str:
        if is_none(value):
            return ""
        given = value if isinstance(value, list | tuple) else items(text(value, name))
        if len(given) == 1:
            raise PokerError(f"{name} is {shown(value)}, but must have a value for each round, parted by /")
        return text(" / ".join(str(reader(ranks_as_text(item), name) or "none") for item in given), name)

    return read


def hand(value: object, name: str) -> str:
    """A hand that is needed, such as `pair of jacks`."""
    return "" if is_none(value) else need_text(text(value, name), name)


def _entries(value: object, name: str) -> str:
    """A text such as `down: 1 5 3 / across: 4 5 2`, from itself, from a list, or from a table."""

    def flat(item: object) -> str:
        words = item if isinstance(item, list | tuple) else [item]
        return " ".join(_word(word) if isinstance(word, int) else _number_or_text(word, name) for word in words)

    if isinstance(value, Mapping):
        return text(" / ".join(f"{flat(key)}: {flat(item)}" for key, item in value.items()), name)
    return text(" / ".join(map(flat, value)) if isinstance(value, list | tuple) else flat(value), name)


def _number_or_text(value: object, name: str) -> str:
    return str(value) if isinstance(value, Decimal | float) else text(value, name)


def lines(value: object, name: str) -> str:
    """Lines of shared cards."""
    if isinstance(value, list | tuple) and all(isinstance(item, int) for item in value):
        value = [value] if value else None
    return "" if is_none(value) else " / ".join(map(str, read_lines(_entries(value, name), name)))


def lines_with_cards(value: object, name: str) -> str:
    """The game's own lines. Only a part may give a line by its name alone."""
    found = lines(value, name)
    for line in read_lines(found):
        if not line.places:
            raise PokerError(f"{name} has {shown(line.name)} with no cards: write it as in {shown(f'{line}: 1 5 3')}")
    return found


def prices(value: object, name: str) -> str:
    """Cards and what each costs, as in `3: pot / 9: 0.50`. Cards alone cost the pot."""
    entries, found = [] if is_none(value) else items(_entries(value, name)), []
    if len(entries) > _MAX_PRICES:
        raise PokerError(f"{name} has {len(entries)} prices, and the most is {_MAX_PRICES}")
    for entry in entries:
        cards, _, price = entry.partition(":")
        cost = "pot" if _word(price) in _THE_POT else f"{tidy(read_amount(price.strip(), name)):f}"
        if is_none(cards) or not wild_mask(card_set(cards.strip(), name)):
            raise PokerError(f"{name} has {shown(entry)}, which names no cards: write it as in 3: pot / 9: 0.50")
        found.append(f"{card_set(cards.strip(), name)}: {cost}")
    return text(" / ".join(found), name)


def deal(value: object, name: str) -> str:
    """A deal such as `dd | bbb | b | b |`."""
    return deal_text(read_deal(text(value, name)))


def use(value: object, name: str) -> object:
    """Which cards make a hand."""
    if counted := re.fullmatch(r"(at-most|exactly)-([1-5])", _word(value)):
        return f"at most {counted[2]}" if counted[1] == "at-most" else f"{counted[2]}+{5 - int(counted[2])}"
    counts = re.fullmatch(r"([1-5])-?\+-?([0-4])", _word(value))
    if counts and int(counts[1]) + int(counts[2]) == 5:
        return f"{counts[1]}+{counts[2]}"
    if "+" in _word(value):
        raise PokerError(f"{name} is {shown(value)}, but the own and the shared cards must make five, as in 2+3")
    if _word(value).startswith("at-least"):
        raise PokerError(f"{name} is {shown(value)}, but can only say exactly how many, as in 2+3, or at most how many")
    return one_of("any", "2+3", "at most 2", "own", "down", "up", "table", "others")(value, name)


def exact_counts(use: str) -> tuple[int, int] | None:
    """How many own and shared cards a `use` such as `2+3` takes."""
    own, plus, shared = use.partition("+")
    return (int(own), int(shared)) if plus else None


def most_own(use: str) -> int | None:
    """How many own cards a `use` such as `at most 2` allows."""
    return int(use[-1]) if use.startswith("at most") else None


ranking: Reader = one_of(*RANKINGS)
low_ranking: Reader = one_of(*(name for name, each in RANKINGS.items() if each.low))


def written(value: object) -> Written:
    """An option's value as JSON and TOML hold it, and as its reader takes it back."""
    if isinstance(value, tuple) and value and isinstance(value[0], tuple):
        return [dict(table) for table in value]
    if isinstance(value, tuple):
        return ("-" if value and isinstance(value[0], int) else "/").join(
            str(written(item)) for item in value
        ) or "none"
    if isinstance(value, Decimal):
        return f"{value:f}"
    return value if isinstance(value, int) else str(value or "none")
