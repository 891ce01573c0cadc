"""From the players, board and dead cards that a user typed to a `Spot`."""

import re
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import replace
from itertools import islice
from typing import NamedTuple, TypeAlias

from rankhands._base.errors import CardError, PokerError, shown
from rankhands._base.ids import cards_text
from rankhands._cards import Cards, HandLike, read_cards, read_hands
from rankhands._equity.notes import EACH_RUN, assumptions
from rankhands._equity.places import Seat, spot_of
from rankhands._equity.ranges import RangeLike, cautions_about, meaning_of, read_range
from rankhands._equity.spot import Spot
from rankhands._ranges import Range
from rankhands._ranges.syntax import in_parentheses
from rankhands._rules import Game, rules_of
from rankhands._showdown.boards import new_cards, split_boards, split_runs
from rankhands._showdown.validator import (
    Stage,
    as_written,
    check_table_size,
    count_of,
    label_of,
    read_dealt,
    validate,
)

PlayerLike: TypeAlias = HandLike | Mapping[str, float]
PlayersLike: TypeAlias = Iterable[PlayerLike] | Mapping[str, PlayerLike]

DEAD_LABEL = "the dead cards"
_MOST_PLAYERS = 1000
_GOES_ON_AS_RANGE = re.compile(r"[:!@$|;()%+*]|^\s*,(?!\s*(10|[2-9tjqka])[cdhs♣♦♥♠])", re.IGNORECASE)
"""What follows parentheses in `(AA,KK):xxyy`, and not in `(QQ+) 7c`."""
_LATER_DOWN_CARDS = re.compile(r"(?<=[cdhsk♣♦♥♠?]) *(\([\w♣♦♥♠?, ]+\) *)+$", re.IGNORECASE)
"""The end of `(QQ+) 7c 8c 9d 2s (3h)`."""
_SIGN_OF_A_RANGE = re.compile(r"[:+%!@$]")


class Player(NamedTuple):
    """One seat, as it was read."""

    cards: HandLike
    """The cards that are known, and any `??`."""
    hands: Range | None = None
    """A range for some more."""
    note: str = ""
    """How the text was read, where it might have been meant in another way."""


def read_spot(
    game: Game,
    players: PlayersLike,
    board: HandLike,
    dead: HandLike,
    follows: object = None,
    also_dead: Sequence[tuple[str, HandLike]] = (),
) -> Spot:
    """Refuses any spot that the game could not have dealt. Each of `also_dead` has its label, for errors."""
    names, typed = _seats(players)
    check_table_size(game, len(names))
    labels = [label_of(name) for name in names]
    read = [read_player(game, label, text) for label, text in zip(labels, typed, strict=True)]
    hands = zip(labels, (player.cards for player in read), strict=True)
    owners = [*hands, *split_boards(game, board)]
    everything = read_dealt(game, [*owners, (DEAD_LABEL, dead), *also_dead])
    held, out = everything[: len(owners)], sum(len(cards.ids) for cards in everything[len(owners) :])
    deck, boards = game.deck & ~sum(cards.mask for cards in everything), held[len(names) :]
    seats = [Seat(as_written(cards), player.hands) for cards, player in zip(held, read, strict=False)]
    extra_for = rules_of(game).sizes.extra_for
    counts = [count_of(seat.cards, seat.ranged, extra_for) for seat in seats]
    shared = [count_of(as_written(cards)) for cards in boards]
    fit = validate(game, labels, counts, range(len(names)), shared, Stage.PART_WAY, out)
    spot = spot_of(fit, names, seats, [cards.ids for cards in boards], deck, follows)
    notes = (*fit.notes, *(player.note for player in read if player.note), *spot.notes, *assumptions(spot))
    return replace(spot, notes=notes).without_blocked_hands()


def spots_by_run(game: Game, players: PlayersLike, board: HandLike, dead: HandLike, follows: object) -> list[Spot]:
    """`read_spot` for each run of the board. In each, the new cards of the other runs are dead."""
    if game.runs == 1:
        return [read_spot(game, players, board, dead, follows)]
    first, *later = split_runs(game, board)
    before = read_hands(first, unknown=True)
    if not later:
        return [read_spot(game, players, " / ".join(cards_text(cards.ids) for cards in before), dead, follows)]
    names, hands = _seats(players)
    seated = dict(zip(names, hands, strict=True))
    runs = new_cards(game, before, later, unknown=True)
    kept = len(before[0].ids) - len(runs[0][0].ids)
    labelled = [[(label, cards_text(cards.ids[kept:])) for (label, _), cards in zip(first, before, strict=True)]]
    labelled += [[each.owner for each in run] for run in runs]

    spots = []
    for run in labelled:
        boards = [f"{cards_text(cards.ids[:kept])} {new}" for cards, (_, new) in zip(before, run, strict=True)]
        others = [owner for other in labelled if other is not run for owner in other]
        spot = read_spot(replace(game, runs=1), seated, " / ".join(boards), dead, follows, others)
        spots.append(replace(spot, notes=(*spot.notes, EACH_RUN)))
    return spots


def _seats(players: PlayersLike) -> tuple[list[str], list[PlayerLike]]:
    if isinstance(players, str | bytes | Set) or not isinstance(players, Iterable):
        raise PokerError(f"players must be a list of hands and ranges, such as ['AsKs', 'QQ+'], not {shown(players)}")
    if isinstance(players, Mapping):
        return [str(name) for name in players], list(players.values())
    typed = list(islice(players, _MOST_PLAYERS))
    return [f"player {seat}" for seat in range(1, len(typed) + 1)], typed


def read_player(game: Game, label: str, typed: PlayerLike | Player) -> Player:
    """Text that spells cards is a hand, or part of one. Other text is a range, which in stud may stand for the down
    cards alone: `(QQ+) 7c`. `random` is no range, but a hand with no known cards."""
    if isinstance(typed, Player):
        return typed
    if isinstance(typed, Mapping):
        return _ranged(game, label, typed)
    if not isinstance(typed, str):
        return Player(typed)
    text, up = in_parentheses(typed) or (typed, "")
    if up and _GOES_ON_AS_RANGE.search(_LATER_DOWN_CARDS.sub("", up)):
        text, up = typed, ""
    if text.strip().lower() in ("random", "*"):
        return Player(f"(??) {up}" if up.strip() else "")
    if _SIGN_OF_A_RANGE.search(text):
        return _ranged(game, label, text, up, down_only=text != typed)
    try:
        cards = read_cards(text, unknown=True)
    except CardError as card_error:
        try:
            return _ranged(game, label, text, up, down_only=text != typed)
        except PokerError:
            if _meant_as_cards(text):
                raise CardError(f"{label}: {card_error}") from None
            raise
    return _cards_or_range(game, label, typed, text, up, cards)


def _cards_or_range(game: Game, label: str, typed: str, text: str, up: str, cards: Cards) -> Player:
    """`AsKs,QdQc` and `Ah5h-Ah2h` spell cards, but are ranges unless they are just one whole hand. So is `AsKs QdQc`
    in hold'em. `JK` is no joker in a deck without jokers."""
    own = len(rules_of(game).sizes.own)
    if text.strip().upper() == "JK":
        is_range = not game.jokers and text.strip() != "Jk"
    elif len(cards.ids) < 4:
        is_range = False
    elif _are_hands(re.split("[,-]", text.strip().removesuffix(",")), range(2, len(cards.ids))):
        is_range = len(cards.ids) != own
        if not is_range:
            note = f"{label}: {shown(text)} is read as one hand. For a range, give a weight, as in AsAh:1,KsKh."
            return Player(typed, None, note)
    else:
        is_range = not rules_of(game).sizes.growth and own > 1 and _are_hands(text.split(), range(own, own + 1))
        is_range = is_range and len(cards.ids) > own
    return _ranged(game, label, text, up, down_only=text != typed) if is_range else Player(typed)


def _are_hands(texts: Sequence[str], sizes: range) -> bool:
    try:
        return all(len(read_cards(text).ids) in sizes for text in texts)
    except CardError:
        return False


def _ranged(game: Game, label: str, given: RangeLike, up: str = "", *, down_only: bool = False) -> Player:
    try:
        beside = read_cards(up, unknown=True).mask.bit_count()
        hands = read_range(given, game, down_only=down_only, beside=beside)
    except PokerError as error:
        raise type(error)(f"{label}: {error}") from None
    sizes = rules_of(game).sizes
    if hands.cards + beside == len(sizes.own) and all(sizes.own) and not sizes.growth:
        up = up.replace("??", "")  # The range has filled those places.
    looks_like_cards = isinstance(given, str) and _meant_as_cards(given)  # As `AsK` and `AsKs QdQc` do.
    cautions = cautions_about(given, hands) if isinstance(given, str) else []
    if hands.cards == len(sizes.own) == 2 and not sizes.growth and not looks_like_cards and not cautions:
        return Player(up, hands)
    name = f"{shown(given)} is read as a range of" if isinstance(given, str) else "the range is read as"
    meaning = meaning_of(hands, game, down_only=down_only, beside=beside)
    note = f"{label}: {name} {meaning}: {len(hands):,} in a full deck."
    return Player(up, hands, " ".join([note, *cautions]))


def _meant_as_cards(text: str) -> bool:
    """Whether text that is neither good cards nor a good range should be refused as cards."""
    if re.search(r"[,:;+%!@$*|-]", text):
        return False
    return bool(re.search(r"[(?]|^\s*(10|[2-9tjqka])[cdhs♣♦♥♠]", text, re.IGNORECASE))
