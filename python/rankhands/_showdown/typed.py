"""From what a user typed to a `Position`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from numbers import Integral
from typing import Final

from rankhands._base.errors import CardError, PokerError, UnknownNameError, nearest, shown
from rankhands._base.ids import RANK_NAMES, RANK_PLURALS, RANKS, UNKNOWN, rank_mask
from rankhands._cards import Cards, HandLike
from rankhands._rules import MAX_CARDS, Boards, Declared, FollowedWilds, Game, Holding, Rules, rules_of
from rankhands._showdown.boards import new_cards, split_runs
from rankhands._showdown.position import DECLARATIONS, Declaration, Position, Run, followed
from rankhands._showdown.shown import listed
from rankhands._showdown.validator import (
    Count,
    Stage,
    as_written,
    check_table_size,
    counts_in,
    label_of,
    no_parentheses,
    read_dealt,
    validate,
)

_RANKS_BY_NAME: Final = {
    **{name.lower(): rank for names in (RANKS, RANK_NAMES, RANK_PLURALS) for rank, name in enumerate(names)},
    "10": 8,
    "two": 0,
    "twos": 0,
    "deuce": 0,
    "deuces": 0,
}
_PASSED: Final[dict[tuple[object, ...], tuple[Game, Game]]] = {}
"""Counts that were valid, by the `id` of their game, which is slow to hash. Holding it keeps that `id` its own."""
_MOST_PASSED: Final = 512


def read_position(
    game: Game,
    names: Sequence[str],
    hands: Sequence[HandLike | None],
    live: Sequence[int],
    board: HandLike | None,
    stage: Stage = Stage.SHOWDOWN,
    *,
    follows: object = None,
    declared: object = None,
) -> Position:
    """Refuses any cards that the game could not have dealt. `follows` and `declared` are as for `showdown`."""
    seats, contested = len(names), len(live) > 1
    check_table_size(game, seats)
    first, *later = split_runs(game, board)
    labels = list(map(label_of, names))
    owners = [(labels[seat], "" if cards is None else cards) for seat, cards in enumerate(hands)] + first
    read, extra_for = read_dealt(game, owners), rules_of(game).sizes.extra_for
    counts = counts_in(read[:seats], extra_for)
    game = _validated(game, labels, counts, live, counts_in(read[seats:]), stage)
    rules = rules_of(game)
    holdings = _as_held(rules, read[:seats]) if contested else [Holding(())] * seats
    boards = {name: _known(read[place].ids) for place, name in enumerate(rules.boards, seats)}
    position = Position(game, names, holdings, live, boards)
    if contested and rules.turned_cards_decide:
        position = position._replace(on_turned=True, partly_known=[seat for seat in live if counts[seat].unknown])
    if contested and later:
        position = position._replace(reruns=list(map(Run, _later_runs(game, owners, read[seats:], later))))
    if contested and extra_for:
        position = position._replace(assumed=list(_lacking_extra_cards(rules, labels, counts, live)))
    if follows is not None:
        position = _with_follows(position, lambda _: read_follows(game, follows))
    elif contested and rules.wilds_change and rules.has(FollowedWilds) is not None:
        _check_order_is_known(game, labels, list(map(as_written, read[:seats])), boards)
        position = _with_follows(position, partial(followed, rules, holdings))
        position = position._replace(assumed=[*position.assumed, *_lacking_up_cards(rules, labels, counts)])
    return position if declared is None else position._replace(declared=_declarations(game, names, live, declared))


def _lacking_extra_cards(
    rules: Rules, labels: Sequence[str], hands: Sequence[Count], live: Sequence[int]
) -> Iterator[str]:
    """Only parentheses can say that a four was up."""
    for seat in live:
        hand, due = hands[seat], len(rules.sizes.own) + (hands[seat].brings or 0)
        if hand.down and hand.cards < min(due, MAX_CARDS) and hand.brings and not rules.sizes.growth:
            yield f"{labels[seat]}'s up cards bring that hand to {due} cards, but it is judged on {hand.cards}"


def _lacking_up_cards(rules: Rules, labels: Sequence[str], hands: Sequence[Count]) -> Iterator[str]:
    bare = [label for label, hand in zip(labels, hands, strict=True) if not hand.cards]
    if bare and not all(rules.sizes.own):
        yield f"no up cards were given for {listed(bare)}: if there were any, they may change which rank is wild"


def _with_follows(position: Position, follows_on: Callable[[Boards], int | None]) -> Position:
    reruns = [Run(run.boards, follows_on(run.boards)) for run in position.reruns]
    return position._replace(follows=follows_on(position.boards), reruns=reruns)


def _validated(
    game: Game,
    labels: Sequence[str],
    hands: Sequence[Count],
    live: Sequence[int],
    boards: Sequence[Count],
    stage: Stage,
) -> Game:
    """The game as `validate` finds it. Only a refusal needs the labels, so counts that passed are not checked again."""
    key = (id(game), stage, *hands, *boards, *live)
    if (passed := _PASSED.get(key)) is None:
        if len(_PASSED) >= _MOST_PASSED:
            _PASSED.clear()
        passed = _PASSED[key] = (game, validate(game, labels, hands, live, boards, stage).game)
    return passed[1]


def _as_held(rules: Rules, hands: Sequence[Cards]) -> list[Holding]:
    """The known cards, down or up. Parentheses count only where they can change the result."""
    if not (rules.turned_cards_decide or rules.down_cards_matter):
        if any(rules.sizes.own):
            return [Holding(_known(cards.ids)) for cards in hands]
        return [Holding((), _known(cards.ids)) for cards in hands]
    written = list(map(as_written, hands))
    if rules.turned_cards_decide:
        written = [holding if holding.up else Holding((), holding.down) for holding in written]
    return [Holding(_known(down), _known(up)) for down, up in written]


def _known(cards: Sequence[int]) -> Sequence[int]:
    return tuple(card for card in cards if card != UNKNOWN) if UNKNOWN in cards else cards


def _later_runs(
    game: Game,
    owners: Sequence[tuple[str, HandLike]],
    first: Sequence[Cards],
    later: Sequence[Sequence[tuple[str, HandLike]]],
) -> list[dict[str, Sequence[int]]]:
    """The whole boards of each run after the first. `owners` has all the cards that were dealt before those."""
    new = [each for run in new_cards(game, first, later) for each in run]
    dealt = iter(read_dealt(game, [*owners, *(each.owner for each in new)])[len(owners) :])
    kept = len(first[0].ids) - len(new[0].ids)
    boards = list(zip(rules_of(game).boards, first, strict=True))
    return [{name: before.ids[:kept] + next(dealt).ids for name, before in boards} for _ in later]


def read_follows(game: Game, follows: object) -> int | None:
    """The rank that a user says follows the queen, such as `7` or `sevens`, or None for `none`."""
    if not rules_of(game).has(FollowedWilds):
        raise PokerError(f"follows has no meaning in {game.name}, where no wild rank follows a card")
    key = str(follows).strip().lower() if isinstance(follows, (str, Integral)) else ""
    if key == "none":
        return None
    if key not in _RANKS_BY_NAME:
        raise PokerError(f"follows is {shown(follows)}, but must be a rank, such as 7 or K, or none")
    if not game.deck & rank_mask(_RANKS_BY_NAME[key]):
        raise PokerError(f"follows is {shown(follows)}, which is not in the deck of {game.name}")
    return _RANKS_BY_NAME[key]


def _check_order_is_known(game: Game, labels: Sequence[str], written: Sequence[Holding], boards: Boards) -> None:
    """The rank that follows the queen is found from every up card, those of folded players too."""
    sizes, say = rules_of(game).sizes, "say which rank follows, as in follows=7 or follows=none"
    if not sizes.up_cards_tell_all:
        raise PokerError(f"the cards of {game.name} do not show in which order they came up: {say}")
    if sizes.board_stands_for_rivals and any(boards.values()):
        raise PokerError(f"up cards that are given as the board have no place in the order: give their seats, or {say}")
    ups = sizes.own.count(False)
    for label, (down, up) in zip(labels, written, strict=True) if ups else ():
        if len(up) > ups and not sizes.growth and rules_of(game).down_cards_matter:
            if not down:
                raise no_parentheses(game, label)
            raise CardError(f"{label} has {len(up)} up cards, but {game.name} takes {ups}")
        if UNKNOWN in up:
            raise CardError(f"{label} has an unknown up card (??), which may change what is wild: give it, or {say}")


def read_declaration(word: object, whose: str) -> Declaration:
    """`high`, `low` or `both`, in any letter case."""
    for declaration in DECLARATIONS:
        if isinstance(word, str) and word.strip().lower() == declaration:
            return declaration
    raise PokerError(f"{whose} declared {shown(word)}, but must declare high, low or both")


def _declarations(game: Game, names: Sequence[str], live: Sequence[int], typed: object) -> dict[int, Declaration]:
    if not isinstance(typed, Mapping):
        raise PokerError(f'declared is {shown(typed)}, but must map names to declarations, as in {{"ann": "both"}}')
    if not typed:
        return {}
    if not rules_of(game).has(Declared):
        raise PokerError(f"nobody declares high or low in {game.name}: that takes the modifier declare")
    declared = {}
    for name, word in typed.items():
        if name not in names:
            match = nearest(name, names) if isinstance(name, str) else None
            hint = f": did you mean {shown(match)}?" if match else ""
            raise UnknownNameError(f"there is a declaration for {shown(name)}, who is not a player{hint}")
        if names.index(name) not in live:
            raise PokerError(f"{label_of(name)} has folded, and so cannot declare")
        declared[names.index(name)] = read_declaration(word, label_of(name))
    silent = [names[seat] for seat in live if seat not in declared]
    if silent:
        raise PokerError(f"{label_of(silent[0])} has not declared: every live player must, or nobody, and cards speak")
    return declared
