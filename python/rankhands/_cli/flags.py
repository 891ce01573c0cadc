"""What every command does with its flags, so that nothing typed is dropped or misplaced.

Left to itself, Typer keeps only the last of a repeated flag, and takes one word for a flag's value: the rest of
`--board Qh 7h 2c` would be players.
"""

from collections.abc import Sequence
from typing import Final

from rankhands._base.errors import PokerError, shown
from rankhands._cli.hands import count_cards
from rankhands._cli.parameters import Parameter
from rankhands._cli.wilds import is_wild_word

_JOINTS: Final = {"CARDS": " ", "WILDS": ",", "COLUMNS": ","}
"""The kinds of flag whose values add up, by the word that help shows for them, and what goes between the values."""

_WHOLE_BOARD: Final = 5


class _Use:
    """One use of a flag, and the bare words between it and the next."""

    def __init__(self, option: Parameter | None, name: str, value: str | None = None) -> None:
        """`option` is None if the command has no such flag."""
        self.option, self.name, self.value = option, name, value
        self.after: list[str] = []

    @property
    def kind(self) -> str | None:
        return None if self.option is None else self.option.metavar

    def words(self) -> list[str]:
        return [self.name] if self.value is None else [self.name, self.value]


class CommandLine:
    """The words after a command's name, with each flag once and its whole value in one word."""

    def __init__(self, command: str, parameters: Sequence[Parameter], args: list[str]) -> None:
        self._command = command
        self._arguments = arguments = [each for each in parameters if each.is_argument]
        self._required = {each.name for each in parameters if each.is_required}
        end = args.index("--") if "--" in args else len(args)
        first_words, flags = _parted(args[:end], parameters)
        for flag in flags:
            if flag.kind == "GAME" and flag.value is not None:
                flag.value, *flag.after = _with_game_joined([flag.value, *flag.after])
            elif flag.kind == "CARDS":
                _take_single_cards(flag)
        if arguments and arguments[0].metavar in ("GAME", "[GAME]"):
            first_words = _with_game_joined(first_words)
        for flag in flags:
            if flag.kind in ("CARDS", "WILDS") and flag.value is not None:
                elsewhere = [*first_words, *(word for other in flags if other is not flag for word in other.after)]
                self._settle_what_follows(flag, elsewhere)
        self._bare = [*first_words, *(word for flag in flags for word in flag.after)]
        self._flags, self._from_dashes = _once_each(flags), args[end:]

    def words(self) -> list[str]:
        """For Typer to read."""
        return [*self._bare, *(word for flag in self._flags for word in flag.words()), *self._from_dashes]

    def values(self) -> dict[str, object] | None:
        """The keywords for the command's function, just as Typer would give them; None unless all is plainly well."""
        given: dict[Parameter, list[object]] = {}
        bare = [*self._bare, *self._from_dashes[1:]]
        for argument in self._arguments:
            taken = bare if argument.is_list else bare[:1]
            given[argument], bare = list(map(argument.plain_value, taken)), bare[len(taken) :]
        for flag in self._flags:
            if flag.option is None:
                return None
            value = flag.name in flag.option.flags if flag.value is None else flag.option.plain_value(flag.value)
            given.setdefault(flag.option, []).append(value)
        values = {each.name: found if each.is_list else found[0] for each, found in given.items() if found}
        is_plain = not any(None in found for found in given.values())
        return values if is_plain and not bare and self._required <= values.keys() else None

    def _settle_what_follows(self, flag: _Use, elsewhere: list[str]) -> None:
        """In `AhKh QsQd --board 2h7h9h Qc3d` the last word may be more of the board, or a third player."""
        takes_hands = any(argument.is_list for argument in self._arguments)
        hands_elsewhere = len(elsewhere) - sum(not argument.is_list for argument in self._arguments)
        fewest_hands = 0 if not takes_hands else 1 if self._command == "rank" else 2
        if hands_elsewhere < fewest_hands:
            return
        while flag.after:
            word, joint = flag.after[0], _JOINTS[flag.kind or ""]
            cards = count_cards(word)
            if flag.kind == "WILDS" and not cards and is_wild_word(word):
                flag.value = f"{flag.value} {flag.after.pop(0)}"
            elif not cards or (flag.name == "--board" and _is_past_the_board(flag.value or "", cards, elsewhere)):
                return
            elif not takes_hands:
                flag.value = f"{flag.value}{joint}{flag.after.pop(0)}"
            else:
                raise PokerError(
                    f"{shown(word)} may be a hand, or more cards for {flag.name}: write {flag.name}"
                    f" {shown(f'{flag.value}{joint}{word}')}, or put every hand before {flag.name}"
                )


def _is_past_the_board(board: str, cards: int, hands: list[str]) -> bool:
    """Whether the board is whole, or else this many cards are too many for it and are what another hand has."""
    shared = count_cards(board) or 0
    return shared >= _WHOLE_BOARD or (shared + cards > _WHOLE_BOARD and cards in map(count_cards, hands))


def _parted(args: list[str], parameters: Sequence[Parameter]) -> tuple[list[str], list[_Use]]:
    """The bare words before the first flag, and the flags."""
    options = {name: each for each in parameters for name in (*each.flags, *each.opposites)}
    first_words: list[str] = []
    flags: list[_Use] = []
    words = iter(args)
    for word in words:
        if not word.startswith("-") or word == "-":
            (flags[-1].after if flags else first_words).append(word)
            continue
        name, equals, value = word.partition("=") if word.startswith("--") else (word[:2], word[2:3], word[2:])
        option = options.get(name)
        if option is None or (option.is_switch and equals):
            flags.append(_Use(None, word))  # Typer will say what is wrong with it.
        elif option.is_switch:
            flags.append(_Use(option, name))
        else:
            flags.append(_Use(option, name, value if equals else next(words, None)))
            if flags[-1].value is None:
                raise PokerError(f"{name} needs a value")
    return first_words, flags


def _take_single_cards(flag: _Use) -> None:
    """`--board Qh 7h 2c` is one board."""
    if count_cards(flag.value or "") == 1:
        while flag.after and count_cards(flag.after[0]) == 1:
            flag.value = f"{flag.value} {flag.after.pop(0)}"


def _with_game_joined(words: list[str]) -> list[str]:
    """`chicago deuces wild` without quotes is one game."""
    if len(words) < 2:
        return words
    from rankhands._rules.names import LONGEST_NAME, spec_of

    for length in range(min(len(words), LONGEST_NAME), 1, -1):
        name = " ".join(words[:length])
        if "=" not in name and spec_of(name):
            return [name, *words[length:]]
    return words


def _once_each(flags: list[_Use]) -> list[_Use]:
    """Adds up the values of a repeated flag, or refuses them. A flag that is a list may come any number of times."""
    kept: list[_Use] = []
    for flag in flags:
        first = next((other for other in kept if other.option is flag.option), None)
        if first is None or flag.option is None or flag.option.is_list:
            kept.append(flag)
        elif flag.kind in _JOINTS:
            first.value = _JOINTS[flag.kind].join(filter(None, (first.value, flag.value)))
        elif flag.value != first.value:
            raise PokerError(f"{flag.name} is given twice, as {shown(first.value)} and {shown(flag.value)}: keep one")
        elif (flag.name in flag.option.flags) != (first.name in flag.option.flags):
            raise PokerError(f"{first.name} and {flag.name} are opposites: keep one")
    return kept
