"""From the players, board and dead cards that a user typed to a `Spot`."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from fractions import Fraction
from itertools import islice
from typing import NamedTuple, TypeAlias

from rankhands._base.errors import CardError, PokerError, shown
from rankhands._base.ids import BITS, UNKNOWN
from rankhands._cards import Cards, HandLike, read_cards, read_hands
from rankhands._equity.ranges import read_range
from rankhands._equity.spot import Place, Spot
from rankhands._rules import Game, Shape, at_cards, check_seats, down_cards_matter, may_share_last_card, shape_at
from rankhands._showdown.validator import label_of, no_parentheses, outside_deck, sharing_last_card

PlayerLike: TypeAlias = HandLike | Mapping[str, float]
PlayersLike: TypeAlias = Iterable[PlayerLike] | Mapping[str, PlayerLike]

_BOARD, _DEAD = "the board", "the dead cards"
_MOST_PLAYERS = 1000
_RANGE_DOWN = re.compile(r"\s*\(([^()]*)\)([^()]*)")


class _Player(NamedTuple):
    cards: HandLike
    hands: Mapping[int, Fraction] | None = None


def read_spot(game: Game, players: PlayersLike, board: HandLike, dead: HandLike) -> Spot:
    """Refuses any spot that the game could not have dealt."""
    names, typed = _seats(players)
    if game.use != "table" or len(names) > game.max_seats:
        check_seats(game, len(names))
    labels = [label_of(name) for name in names]
    read = [_player(game, label, text) for label, text in zip(labels, typed, strict=True)]
    owners = [*zip(labels, (player.cards for player in read), strict=True), (_BOARD, board), (_DEAD, dead)]
    *held, shared, out = everything = read_hands(owners, unknown=True)
    deck = game.deck
    for (label, _), cards in zip(owners, everything, strict=True):
        if cards.mask & ~game.deck:
            raise outside_deck(game, label, cards)
        deck &= ~cards.mask

    game = _with_hand_size(game, read, held)
    shape, notes = _shape(game, len(names), shared, game.deck.bit_count() - len(out.ids))
    places = [
        place
        for label, cards, player in zip(labels, held, read, strict=True)
        for place in _places(game, label, cards, player.hands, shape)
    ]
    places.append(_place(game, _BOARD, "cards", shared.ids, shape.board))
    wanted = sum(place.unknown + place.ranged for place in places)
    left = deck.bit_count() - out.ids.count(UNKNOWN)
    if wanted > left:
        raise PokerError(
            f"the deck cannot serve {len(names)} players: {wanted} more cards are needed, and {left} are left"
        )
    if any(place.unknown for place in places[:-1]):
        notes.extend(_caveats(game))
    if game.mechanism == "no-peek" and game.harem:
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


def _with_hand_size(game: Game, players: Sequence[_Player], held: Sequence[Cards]) -> Game:
    """Kenosha has no hand size of its own, but hands that are all written out to one size give it."""
    if game.mechanism != "kenosha" or game.cards is not None:
        return game
    sizes = {0 if player.hands else len(cards.ids) for player, cards in zip(players, held, strict=True)}
    if len(sizes) > 1 or min(sizes) < shape_at(game, len(held)).own:
        raise PokerError(f"a hand in {game.name} has no fixed size: give it with the option cards, as in cards=7")
    return at_cards(game, sizes.pop())


def _shape(game: Game, seats: int, shared: Cards, deck: int) -> tuple[Shape, list[str]]:
    shape = shape_at(game, seats)
    if game.use == "table":
        # The board stands for the up cards of the players who are out.
        check_seats(game, seats + -(-len(shared.ids) // shape.up))
        if seats < 2:
            raise PokerError("too few players: equity needs two or more")
        return shape._replace(board=len(shared.ids)), []
    if may_share_last_card(game) and (len(shared.ids) == 1 or seats * shape.own > deck):
        return sharing_last_card(game, shape), ["One shared card is everyone's last, as when the deck runs short."]
    if game.mechanism in ("kenosha", "rollercoaster"):
        return shape, [f"Hands are judged at {shape.own} card{'s' * (shape.own > 1)}: the option cards changes that."]
    return shape, []


def _places(
    game: Game, label: str, cards: Cards, hands: Mapping[int, Fraction] | None, shape: Shape
) -> tuple[Place, Place]:
    if not down_cards_matter(game):
        return _place(game, label, "cards", cards.ids, shape.own, hands), Place(0, 0)
    if cards.mask and shape.down and not cards.down and not hands:
        raise no_parentheses(game, label)
    down = [card for at, card in enumerate(cards.ids) if cards.down >> at & 1]
    up = [card for at, card in enumerate(cards.ids) if not cards.down >> at & 1]
    if not cards.mask and not cards.down and len(up) <= shape.own:
        up = []
    return _place(game, label, "down cards", down, shape.down, hands), _place(game, label, "up cards", up, shape.up)


def _place(
    game: Game, label: str, kind: str, ids: Sequence[int], size: int, hands: Mapping[int, Fraction] | None = None
) -> Place:
    place = Place(sum(BITS[card] for card in ids if card != UNKNOWN), 0, hands)
    count = len(ids) + place.ranged
    if count > size:
        has = f"{count} {kind.removesuffix('s') if count == 1 else kind}"
        raise CardError(f"{label} has {has}, but {game.name} takes {size or 'none'}")
    return place._replace(unknown=size - place.ranged - place.known.bit_count())


def _caveats(game: Game) -> Iterator[str]:
    if any(street.draw for street in game.streets):
        yield "The missing cards come at random, in one draw: nobody chooses what to keep."
    elif game.mechanism == "bid" or any(street.pick for street in game.streets):
        yield "The missing cards come at random, though at the table the players choose them."
