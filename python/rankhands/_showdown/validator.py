"""From the cards that a user typed to a `Scene`, refusing any that the game could not have dealt."""

from collections.abc import Mapping, Sequence

from rankhands._base.errors import CardError, shown
from rankhands._base.ids import JOKERS, UNKNOWN, card_text, ids_of
from rankhands._cards import Cards, HandLike, read_hands
from rankhands._rules import (
    MAX_CARDS,
    Game,
    Shape,
    at_cards,
    check_seats,
    down_cards_matter,
    may_share_last_card,
    shape_at,
)
from rankhands._showdown.reasons import Scene
from rankhands._showdown.strength import Holding

_BOARD = "the board"


def read_scene(
    game: Game, names: Sequence[str], live: Sequence[int], players: Mapping[str, HandLike | None], board: HandLike
) -> Scene:
    """Only the cards that decide the pot must be known and complete: none, if one player is left."""
    if game.use != "table" or len(names) > game.max_seats:
        check_seats(game, len(names))
    labels = [label_of(name) for name in names]
    typed = [(labels[seat], "" if (held := players.get(name)) is None else held) for seat, name in enumerate(names)]
    typed.append((_BOARD, board))
    hands, strays = read_hands(typed, unknown=True), ~game.deck
    for cards in hands:
        if cards.mask & strays:
            raise outside_deck(game, typed[hands.index(cards)][0], cards)
    shared = hands.pop()

    contested = len(live) > 1
    if game.mechanism == "rollercoaster" and game.cards is None:
        game = _in_its_round(game, hands, live)
    shape = _shape(game, len(names), shared)
    needed = range(len(names)) if contested and game.use == "others" else live if contested else ()
    apart = contested and down_cards_matter(game)
    least, most = _sizes(game, shape)
    on_turned = contested and _knocks_out(game)
    holdings = []
    for seat, cards in enumerate(hands):
        label = labels[seat]
        if on_turned and seat in needed:
            holdings.append(_known_of_no_peek(game, label, cards, most))
        elif seat in needed:
            if len(cards.ids) != most or cards.mask.bit_count() != most:
                _check_count(game, label, cards, least, most)
            holdings.append(_parted(game, label, cards, shape) if apart else Holding(cards.ids))
        else:
            _check_count(game, label, cards, 0, most, known=False)
            holdings.append(_left_on_table(game, label, cards, shape) if apart else Holding(()))

    if game.use == "table":
        _check_table(game, labels, holdings if contested else None, shared)
    else:
        _check_count(game, _BOARD, shared, shape.board if contested else 0, shape.board, known=contested)
    if contested and game.mechanism == "kenosha":
        _check_kenosha(game, {labels[seat]: len(hands[seat].ids) for seat in live})
    return Scene(game, names, holdings, live, shared.ids, _turned(hands) if on_turned else None)


def label_of(name: str) -> str:
    """A player's name as a message gives it."""
    return name if name.isprintable() and len(name) < 40 else shown(name)


def outside_deck(game: Game, label: str, cards: Cards) -> CardError:
    stray = cards.mask & ~game.deck
    if stray & JOKERS:
        jokers = ("no jokers", "one joker")[game.jokers]
        return CardError(f"{label} has a joker, but this deck has {jokers}: set the option jokers")
    return CardError(f"{label} has the {card_text(ids_of(stray)[0])}, which is not in the deck of {game.name}")


def _in_its_round(game: Game, hands: Sequence[Cards], live: Sequence[int]) -> Game:
    """Rollercoaster as it stands with these cards. With none it is a matched round, as nobody is out of the last."""
    counts = [len(cards.ids) for cards in hands]
    dealt = max((counts[seat] for seat in live if len(live) > 1), default=max(counts)) or 1
    return at_cards(game, dealt) if dealt < len(game.streets) else game


def _check_kenosha(game: Game, counts: Mapping[str, int]) -> None:
    """Live players get cards together, but for the last one, which the caller goes without."""
    most = max(counts, key=counts.__getitem__)
    short = [label for label, count in counts.items() if count < counts[most]]
    if short and not (game.card_after_call and len(short) == 1 and counts[short[0]] == counts[most] - 1):
        but = ", but for the caller, who has one fewer" if game.card_after_call else ""
        raise CardError(
            f"{short[0]} has {counts[short[0]]} cards and {most} has {counts[most]},"
            f" but live hands in {game.name} are of one size{but}"
        )


def _shape(game: Game, seats: int, shared: Cards) -> Shape:
    shape = shape_at(game, seats)
    return sharing_last_card(game, shape) if len(shared.ids) == 1 and may_share_last_card(game) else shape


def sharing_last_card(game: Game, shape: Shape) -> Shape:
    """The cards at a showdown for which the deck ran short."""
    last = game.streets[-1]
    return Shape(shape.down - last.down, shape.up - last.up, 1)


def _sizes(game: Game, shape: Shape) -> tuple[int, int]:
    if game.mechanism != "kenosha":
        return shape.own, shape.own
    return shape.own, MAX_CARDS if game.cards is None else min(MAX_CARDS, shape.own + game.card_after_call)


def _check_count(game: Game, label: str, cards: Cards, least: int, most: int, *, known: bool = True) -> None:
    count = len(cards.ids)
    if not least <= count <= most:
        wanted = f"{most or 'none'}" if least in (0, most) else f"{least} to {most}"
        note = ""
        if may_share_last_card(game):
            note = " (or one shared card as everyone's last, if the deck ran short)"
        elif count < least and _knocks_out(game):
            note = " (put any that were never turned in parentheses, as ?? if unknown)"
        elif game.use == "others":
            note = " here (folded players keep their seats and their cards)"
        has = f"{count} card{'' if count == 1 else 's'}"
        raise CardError(f"{label} has {has}, but {game.name} takes {wanted}{note}")
    if known and UNKNOWN in cards.ids:
        raise CardError(f"{label} has an unknown card (??), but the showdown needs it")


def _split(cards: Cards) -> Holding:
    down = tuple(card for place, card in enumerate(cards.ids) if cards.down >> place & 1)
    return Holding(down, tuple(card for place, card in enumerate(cards.ids) if not cards.down >> place & 1))


def no_parentheses(game: Game, label: str) -> CardError:
    return CardError(f"{game.name} needs to know which of {label}'s cards are down: put those in parentheses")


def _parted(game: Game, label: str, cards: Cards, shape: Shape) -> Holding:
    holding = _split(cards)
    if shape.down and not holding.down:
        raise no_parentheses(game, label)
    if game.mechanism != "kenosha" and len(holding.down) != shape.down:
        raise CardError(
            f"{label} has {len(holding.down)} down (in parentheses) and {len(holding.up)} up,"
            f" but {game.name} takes {shape.down} down and {shape.up} up"
        )
    return holding


def _left_on_table(game: Game, label: str, cards: Cards, shape: Shape) -> Holding:
    """The cards of a player who is out that the others still use."""
    if game.use != "table":
        return Holding(())
    holding = _split(cards)
    if len(holding.up) > shape.up:
        if not holding.down:
            raise no_parentheses(game, label)
        raise CardError(f"{label} has {len(holding.up)} up cards, but {game.name} takes {shape.up}")
    if UNKNOWN in holding.up:
        raise CardError(f"{label} has an unknown up card (??), but everyone uses it in {game.name}")
    return Holding((), holding.up)


def _check_table(game: Game, labels: Sequence[str], holdings: Sequence[Holding] | None, shared: Cards) -> None:
    """Where every up card is shared, the board stands for the up cards of players who are out or not named."""
    each = shape_at(game, len(labels)).up
    if holdings is None:
        check_seats(game, max(len(labels), 1 + len(shared.ids) // each))
        return
    _check_count(game, _BOARD, shared, 0, MAX_CARDS)
    lacking = [max(0, game.streets[0].up - len(holding.up)) for holding in holdings]
    if sum(lacking) > len(shared.ids):
        label = next(label for label, count in zip(labels, lacking, strict=True) if count)
        raise CardError(f"{label}'s up card is missing, but everyone uses it in {game.name}: give it, as in (?? ??) 7c")
    on_table = len(shared.ids) + sum(len(holding.up) for holding in holdings)
    check_seats(game, max(len(labels), -(-on_table // each)))


def _knocks_out(game: Game) -> bool:
    """Whether this is no peek in which the turned cards decide the main pot."""
    return game.mechanism == "no-peek" and not game.mutany and game.split == "none"


def _known_of_no_peek(game: Game, label: str, cards: Cards, size: int) -> Holding:
    """The cards in parentheses were never turned, so they may be unknown."""
    _check_count(game, label, cards, size, size, known=UNKNOWN in (_split(cards).up or cards.ids))
    return Holding(tuple(card for card in cards.ids if card != UNKNOWN))


def _turned(hands: Sequence[Cards]) -> list[Holding]:
    """In no peek, parentheses round some of a hand mark the cards that were never turned."""
    return [Holding(_split(cards).up or cards.ids) for cards in hands]
