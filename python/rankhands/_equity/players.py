"""From the players, board and dead cards that a user typed to a `Spot`."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from fractions import Fraction
from itertools import islice
from typing import NamedTuple, TypeAlias

from rankhands._base.errors import CardError, PokerError, shown
from rankhands._base.ids import BITS, UNKNOWN
from rankhands._cards import Cards, HandLike, read_cards
from rankhands._equity.ranges import read_range
from rankhands._equity.spot import Place, Spot
from rankhands._rules import Game, Rules, SpoiledWilds, rules_of, shape_at
from rankhands._rules.steps import Auction, DrawCards, PickCards, TurnUntilAhead
from rankhands._showdown.validator import (
    BOARD_LABEL,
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

_DEAD = "the dead cards"
_MOST_PLAYERS = 1000
_RANGE_DOWN = re.compile(r"\s*\(([^()]*)\)([^()]*)")


class _Player(NamedTuple):
    cards: HandLike
    hands: Mapping[int, Fraction] | None = None


def read_spot(game: Game, players: PlayersLike, board: HandLike, dead: HandLike) -> Spot:
    """Refuses any spot that the game could not have dealt."""
    names, typed = _seats(players)
    check_table_size(game, len(names))
    labels = [label_of(name) for name in names]
    read = [_player(game, label, text) for label, text in zip(labels, typed, strict=True)]
    owners = [*zip(labels, (player.cards for player in read), strict=True), (BOARD_LABEL, board), (_DEAD, dead)]
    *held, shared, out = everything = read_dealt(game, owners)
    deck = game.deck & ~sum(cards.mask for cards in everything)
    written = [as_written(cards) for cards in held]
    counts = [count_of(hand, Place(0, 0, player.hands).ranged) for hand, player in zip(written, read, strict=True)]
    fit = validate(game, labels, counts, range(len(names)), count_of(as_written(shared)), Stage.PART_WAY, len(out.ids))
    game, shape, notes = fit.game, fit.shape, list(fit.notes)
    rules, places = rules_of(game), []
    for (down, up), player in zip(written, read, strict=True):
        if rules.down_cards_matter:
            places += [_place(down, shape.down, player.hands), _place(up, shape.up)]
        else:
            places += [_place((*down, *up), shape.own, player.hands), Place(0, 0)]
    places.append(_place(shared.ids, shape.board))
    if any(place.unknown for place in places[:-1]):
        notes.extend(_caveats(rules))
    if rules.has(TurnUntilAhead) and rules.has(SpoiledWilds):
        notes.append("Every card counts here, as if all were turned.")
    return Spot(game, tuple(names), tuple(places), deck, tuple(notes)).without_blocked_hands()


def _seats(players: PlayersLike) -> tuple[list[str], list[PlayerLike]]:
    if isinstance(players, str | bytes | Set) or not isinstance(players, Iterable):
        raise PokerError(f"players must be a list of hands and ranges, such as ['AsKs', 'QQ+'], not {shown(players)}")
    if isinstance(players, Mapping):
        return [str(name) for name in players], list(players.values())
    typed = list(islice(players, _MOST_PLAYERS))
    return [f"player {seat}" for seat in range(1, len(typed) + 1)], typed


def _player(game: Game, label: str, typed: PlayerLike) -> _Player:
    """Text that spells cards is a hand, or part of one. Other text is a range, which in stud may stand for the down
    cards alone: `(QQ+) 7c`."""
    if isinstance(typed, Mapping):
        typed = ",".join(f"{hand}:{weight}" for hand, weight in typed.items())
        if not typed:
            raise PokerError(f"{label}: the range has no hands")
    if not isinstance(typed, str):
        return _Player(typed)
    down_and_up = _RANGE_DOWN.fullmatch(typed)
    text, up = down_and_up.groups() if down_and_up else (typed, "")
    if text.strip().lower() == "random":
        return _Player(f"(??) {up}" if up.strip() else "")
    try:
        cards = read_cards(text, unknown=True)
    except CardError as card_error:
        if _meant_as_cards(text):
            raise CardError(f"{label}: {card_error}") from None
    else:
        if not _is_range_too(game, text, cards):
            return _Player(typed)
    try:
        return _Player(up, read_range(text, game.deck))
    except PokerError as error:
        raise type(error)(f"{label}: {error}") from None


def _meant_as_cards(text: str) -> bool:
    """Whether text that is not good cards should be refused as cards, and not tried as a range."""
    if re.search(r"[,:+%-]", text):
        return False
    return bool(re.search(r"[(?]|^\s*(10|[2-9tjqka])[cdhs♣♦♥♠]", text, re.IGNORECASE))


def _is_range_too(game: Game, text: str, cards: Cards) -> bool:
    """`AsKs,QdQc` and `Ah5h-Ah2h` spell cards, but are ranges unless they are just one whole hand; `JK` is no joker
    in a deck without jokers."""
    if text.strip().upper() == "JK":
        return not game.jokers and text.strip() != "Jk"
    parts = re.split("[,-]", text)
    if len(parts) < 2 or len(cards.ids) == shape_at(game, 1).own:
        return False
    try:
        return all(len(read_cards(part).ids) >= 2 for part in parts)
    except CardError:
        return False


def _place(ids: Sequence[int], size: int, hands: Mapping[int, Fraction] | None = None) -> Place:
    place = Place(sum(BITS[card] for card in ids if card != UNKNOWN), 0, hands)
    return place._replace(unknown=size - place.ranged - place.known.bit_count())


def _caveats(rules: Rules) -> Iterator[str]:
    if rules.has(DrawCards):
        yield "The missing cards come at random, in one draw: nobody chooses what to keep."
    elif rules.has(Auction) or rules.has(PickCards):
        yield "The missing cards come at random, though at the table the players choose them."
