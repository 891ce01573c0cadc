"""Could the game have dealt these cards? This is the one place that says so, for showdowns, odds and arrays.

It looks only at how many cards lie where. So a million rows need one check for each different set of counts.
"""

from collections.abc import Iterable, Mapping, Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from rankhands._base.errors import CardError, PokerError, shown
from rankhands._base.ids import BITS, JOKERS, UNKNOWN, card_text, ids_of
from rankhands._cards import Cards, HandLike, read_hands
from rankhands._rules import (
    MAX_CARDS,
    FollowedWilds,
    Game,
    Growth,
    Holding,
    LowestCardWilds,
    Shape,
    at_cards,
    check_seats,
    rules_of,
)
from rankhands._rules.steps import BuyCard
from rankhands._rules.zones import OWN_DOWN, OWN_UP
from rankhands._showdown.boards import BOARD_LABEL as BOARD_LABEL
from rankhands._showdown.boards import board_labels

_AFTER_DISCARDS = " (give the hand as it is after the discards)"


class Stage(Enum):
    """How far the deal must have gone."""

    SHOWDOWN = auto()
    """Every card that decides the pot is there, and known."""
    STREET = auto()
    """The same, but the board may stop at any street from which a hand can be made."""
    PART_WAY = auto()
    """Any card may be missing, and will come at random."""


class Count(NamedTuple):
    """How many cards were given for a seat or the board. Those in parentheses are down."""

    down: int = 0
    up: int = 0
    unknown_down: int = 0
    """How many of the down cards are `??`."""
    unknown_up: int = 0
    ranged: int = 0
    """How many more a range gives. Where it matters, they are down."""
    brings: int | None = None
    """How many of the up cards bring an extra card, as baseball's fours do. None if they were not counted."""

    @property
    def cards(self) -> int:
        """All of them."""
        return self.down + self.up + self.ranged

    @property
    def unknown(self) -> int:
        """All that are `??`."""
        return self.unknown_down + self.unknown_up


class Fit(NamedTuple):
    """What the counts say about the deal."""

    game: Game
    """In rollercoaster and Kenosha, as it stands at this number of cards."""
    shape: Shape
    """The cards at the showdown."""
    notes: tuple[str, ...] = ()
    """What had to be assumed."""
    extra: tuple[int, ...] = ()
    """Part way through a game with extra cards, how many down cards each seat has beyond the shape."""


def label_of(name: str) -> str:
    """A player's name as a message gives it."""
    return name if name.isprintable() and len(name) < 40 else shown(name)


def read_dealt(game: Game, owners: Sequence[tuple[str, HandLike]]) -> list[Cards]:
    """Reads (owner, cards) pairs that came from one deck of this game."""
    hands = read_hands(owners, unknown=True)
    others = ~game.deck
    for place, cards in enumerate(hands):
        if not (stray := cards.mask & others):
            continue
        label = owners[place][0]
        if stray & JOKERS:
            jokers = ("no jokers", "one joker")[game.jokers]
            raise CardError(f"{label} has a joker, but this deck has {jokers}: set the option jokers (--set jokers=2)")
        raise CardError(f"{label} has the {card_text(ids_of(stray)[0])}, which is not in the deck of {game.name}")
    return hands


def as_written(cards: Cards) -> Holding:
    """The cards in parentheses, and the others. Unknown cards are kept."""
    if not cards.down:
        return Holding((), cards.ids)
    down: list[int] = []
    up: list[int] = []
    for place, card in enumerate(cards.ids):
        (down if cards.down >> place & 1 else up).append(card)
    return Holding(tuple(down), tuple(up))


def count_of(holding: Holding, ranged: int = 0, extra_for: int = 0) -> Count:
    """The count of cards as they were written. For a player's cards, give `Sizes.extra_for`."""
    down, up = holding
    brings = sum(card != UNKNOWN and BITS[card] & extra_for != 0 for card in up) if extra_for and up else None
    return Count(len(down), len(up), down.count(UNKNOWN), up.count(UNKNOWN), ranged, brings)


def counts_in(hands: Sequence[Cards], extra_for: int = 0) -> list[Count]:
    """`count_of` each of some hands or boards, as they were read."""
    return [
        count_of(as_written(cards), 0, extra_for)
        if extra_for or UNKNOWN in cards.ids
        else _known_count(len(cards.ids), cards.down)
        for cards in hands
    ]


@lru_cache(maxsize=256)
def _known_count(cards: int, down: int) -> Count:
    return Count(down.bit_count(), cards - down.bit_count())


def check_table_size(game: Game, seats: int) -> None:
    """Refuses too many or too few seats. Where the board may stand for more players, `validate` knows the rest."""
    if not rules_of(game).sizes.board_stands_for_rivals or seats > game.max_seats:
        check_seats(game, seats)


def validate(
    game: Game,
    labels: Sequence[str],
    hands: Sequence[Count],
    live: Sequence[int],
    boards: Count | Sequence[Count],
    stage: Stage = Stage.SHOWDOWN,
    dead: int = 0,
) -> Fit:
    """Refuses counts that the game could not have dealt. `dead` is how many more cards are out of the deck.

    There is a count for each of `Rules.boards`, or just one that holds for them all. Hands are as they will be at the
    end, after any discards. Only the cards that decide the pot must be there: none, if one player is left.
    """
    check_table_size(game, len(hands))
    shared = _by_label(game, boards)
    if stage is Stage.PART_WAY:
        return _part_way(game, labels, hands, shared, dead)
    board = _longest(shared)
    game = _in_its_round(game, labels, hands, live, board)
    rules, contested = rules_of(game), len(live) > 1
    sizes = rules.sizes
    shape = sizes.sharing_last if sizes.may_share_last and board.cards == 1 else sizes.shape_at(len(hands))
    for seat, (label, hand) in enumerate(zip(labels, hands, strict=True)):
        if contested and (seat in live or sizes.rivals_fill_board):
            _check_hand(game, label, hand, shape)
        else:
            _check_size(game, label, hand, 0, max(_most_cards(game, shape), sizes.most_held + sizes.most_extra))
            if contested and sizes.board_stands_for_rivals:
                _check_left_on_table(game, label, hand, shape)
    if sizes.board_stands_for_rivals:
        _check_open_table(game, labels, hands if contested else None, board)
    elif contested:
        _check_boards(game, shared, shape, stage)
    else:
        for label, count in shared.items():
            _check_size(game, label, count, 0, shape.board)
    if contested and sizes.growth and not sizes.extra_for:
        _check_growth(game, sizes.growth, {labels[seat]: hands[seat].cards for seat in live})
    return Fit(game, shape)


def validate_hand(game: Game, label: str, hand: Count, boards: Count | Sequence[Count]) -> Fit:
    """`validate` for one hand and its boards, at any street from which a hand can be made."""
    rules, shared = rules_of(game), _by_label(game, boards)
    board = _longest(shared)
    if rules.shares_up_cards and not (board.cards and rules.sizes.board_stands_for_rivals):
        raise PokerError(f"a hand in {game.name} is made of other players' cards too, so it has no score on its own")
    game = _in_its_round(game, [label], [hand], [0], board)
    sizes = rules_of(game).sizes
    shape = sizes.sharing_last if sizes.may_share_last and board.cards == 1 else sizes.shape_at(1)
    _check_hand_size(game, label, hand, shape)
    _check_known(label, hand.unknown)
    if hand.down or (rules.down_cards_matter and _wilds_read_down_cards(game)):
        _check_hand(game, label, hand, shape)
    if sizes.board_stands_for_rivals:
        _check_open_table(game, [label], [hand], board)
    else:
        _check_boards(game, shared, shape, Stage.STREET)
    return Fit(game, shape)


def _wilds_read_down_cards(game: Game) -> bool:
    """Whether even the first part of the pot cannot be scored without knowing which cards are down."""
    rules = rules_of(game)
    readers = [rule.sources for rule in rules.wilds if isinstance(rule, LowestCardWilds)]
    readers.append(rules.contests[0].sources)
    return bool(rules.has(FollowedWilds)) or any((OWN_DOWN in each) != (OWN_UP in each) for each in readers)


def _by_label(game: Game, boards: Count | Sequence[Count]) -> dict[str, Count]:
    labels = board_labels(rules_of(game).sizes.board_count)
    return dict.fromkeys(labels, boards) if isinstance(boards, Count) else dict(zip(labels, boards, strict=True))


def _longest(boards: Mapping[str, Count]) -> Count:
    return boards[BOARD_LABEL] if len(boards) == 1 else max(boards.values(), key=lambda board: board.cards)


def _in_its_round(game: Game, labels: Sequence[str], hands: Sequence[Count], live: Sequence[int], board: Count) -> Game:
    """A game of several rounds as it stands with these cards. With none it is in the first round."""
    sizes = rules_of(game).sizes
    if not sizes.judged_early:
        return game
    seat = max(live if len(live) > 1 else range(len(hands)), key=lambda seat: hands[seat].cards)
    held, last = hands[seat].cards + board.cards, len(sizes.own) + sizes.boards[-1]
    rounds = sorted({*sizes.earlier_rounds, last})
    # Extra cards do not count toward the size of a round.
    extra = (hands[seat].brings or 0) if hands[seat].down else 0
    dealt = next((cards for cards in rounds if held - extra <= cards <= held), held)
    if dealt in sizes.earlier_rounds and dealt != last:
        return at_cards(game, dealt)
    if dealt >= last:
        return game
    if len(live) > 1:
        with_board = ", with the shared ones" if sizes.boards[-1] else ""
        raise CardError(
            f"{labels[seat]} has {_counted(dealt, 'card')}{with_board},"
            f" but {game.name} compares hands of {_either(rounds)}"
        )
    return at_cards(game, next((cards for cards in sizes.earlier_rounds if cards > dealt), None))


def _either(sizes: Sequence[int]) -> str:
    *earlier, last = sizes
    return f"{', '.join(map(str, earlier))} or {last}" if earlier else f"{last or 'none'}"


def _most_cards(game: Game, shape: Shape) -> int:
    sizes = rules_of(game).sizes
    return min(MAX_CARDS, (sizes.growth.most if sizes.growth else shape.own) + sizes.most_extra)


def _check_hand_size(game: Game, label: str, hand: Count, shape: Shape) -> None:
    cards, rules = hand.cards, rules_of(game)
    if cards == shape.own:
        return
    _check_size(game, label, hand, shape.own, _most_cards(game, shape))
    if hand.brings is None or rules.sizes.growth or rules.has(BuyCard):
        return
    if cards > shape.own + hand.brings + hand.unknown_up:
        raise _unbrought(game, label, cards, shape.own + hand.brings)


def _unbrought(game: Game, label: str, cards: int, most: int) -> CardError:
    return CardError(
        f"{label} has {cards} cards, but {game.name} gives that hand {most}:"
        f" only an up card of these brings an extra one: {game.extra_card}"
    )


def _check_hand(game: Game, label: str, hand: Count, shape: Shape) -> None:
    rules = rules_of(game)
    _check_hand_size(game, label, hand, shape)
    # In no peek, the cards in parentheses were never turned, and may be unknown.
    _check_known(label, hand.unknown_up if rules.turned_cards_decide and hand.up else hand.unknown)
    if not rules.down_cards_matter:
        return
    if shape.down and not hand.down:
        raise no_parentheses(game, label)
    if hand.up != shape.up and not rules.sizes.growth:
        raise CardError(
            f"{label} has {hand.down} down (in parentheses) and {hand.up} up,"
            f" but {game.name} takes {shape.down} down and {shape.up} up"
        )


def _check_size(game: Game, label: str, count: Count, least: int, most: int) -> None:
    if not least <= count.cards <= most:
        wanted = f"{most or 'none'}" if least in (0, most) else f"{least} to {most}"
        raise _miscount(game, label, count.cards, wanted, too_few=count.cards < least)


def _miscount(game: Game, label: str, cards: int, wanted: str, *, too_few: bool) -> CardError:
    rules, note = rules_of(game), ""
    if rules.sizes.may_share_last:
        note = " (or one shared card as everyone's last, if the deck ran short)"
    elif too_few and rules.turned_cards_decide:
        note = " (put any that were never turned in parentheses, as ?? if unknown)"
    elif not too_few and rules.sizes.most_held > len(rules.sizes.own) and not label.startswith(("board ", BOARD_LABEL)):
        note = _AFTER_DISCARDS
    elif rules.sizes.rivals_fill_board:
        note = " here (folded players keep their seats and their cards)"
    return CardError(f"{label} has {_counted(cards, 'card')}, but {game.name} takes {wanted}{note}")


def _counted(cards: int, kind: str) -> str:
    return f"{cards} {kind}{'' if cards == 1 else 's'}"


def _check_known(label: str, unknown: int) -> None:
    if unknown:
        raise CardError(f"{label} has an unknown card (??), but the showdown needs it")


def no_parentheses(game: Game, label: str) -> CardError:
    """The error for a hand whose down cards matter, and are not marked."""
    return CardError(f"{game.name} needs to know which of {label}'s cards are down: put those in parentheses")


def _check_boards(game: Game, boards: Mapping[str, Count], shape: Shape, stage: Stage) -> None:
    allowed = [*_early_boards(game), shape.board] if stage is Stage.STREET else [shape.board]
    for label, board in boards.items():
        if board.cards not in allowed:
            raise _miscount(game, label, board.cards, _either(allowed), too_few=board.cards < shape.board)
        _check_known(label, board.unknown)
    if len(boards) > 1 and len({board.cards for board in boards.values()}) > 1:
        found = " and ".join(str(board.cards) for board in boards.values())
        raise CardError(f"the boards have {found} cards, but {game.name} deals them together")


def _early_boards(game: Game) -> Iterable[int]:
    """The sizes at which a board may stop before its last street. Omaha needs three shared cards for a hand."""
    rules = rules_of(game)
    if rules.sizes.rivals_fill_board:
        return ()
    needed = 0
    for pick in (pick for contest in rules.contests for recipe in contest.recipes for pick in recipe):
        if pick.size and all(each.whose == "table" for each in pick.sources):
            line = sorted(place for each in pick.sources for place in each.places)
            needed = max(needed, line[pick.size - 1] + 1 if line else pick.size)
    return (size for size in rules.sizes.boards[:-1] if size >= needed)


def _check_growth(game: Game, growth: Growth, counts: dict[str, int]) -> None:
    """Live players get cards together, but for the last one, which the caller may go without."""
    most = max(counts, key=counts.__getitem__)
    short = [label for label, count in counts.items() if count < counts[most]]
    if short and not (growth.caller_is_short and len(short) == 1 and counts[short[0]] == counts[most] - 1):
        but = ", but for the caller, who has one fewer" if growth.caller_is_short else ""
        raise CardError(
            f"{short[0]} has {counts[short[0]]} cards and {most} has {counts[most]},"
            f" but live hands in {game.name} are of one size{but}"
        )


def _check_left_on_table(game: Game, label: str, hand: Count, shape: Shape) -> None:
    """The up cards of a player who is out, which the others still use."""
    if hand.up > shape.up:
        if not hand.down:
            raise no_parentheses(game, label)
        raise CardError(f"{label} has {hand.up} up cards, but {game.name} takes {shape.up}")
    if hand.unknown_up:
        raise CardError(f"{label} has an unknown up card (??), but everyone uses it in {game.name}")


def _check_open_table(game: Game, labels: Sequence[str], hands: Sequence[Count] | None, board: Count) -> None:
    """Where every up card is shared, the board stands for the up cards of players who are out or not named."""
    each = rules_of(game).sizes.shape_at(len(labels)).up
    if hands is None:
        check_seats(game, max(len(labels), 1 + board.cards // each))
        return
    _check_size(game, BOARD_LABEL, board, 0, MAX_CARDS)
    _check_known(BOARD_LABEL, board.unknown)
    lacking = [max(0, game.streets[0].up - hand.up) for hand in hands]
    if sum(lacking) > board.cards:
        label = next(label for label, count in zip(labels, lacking, strict=True) if count)
        raise CardError(f"{label}'s up card is missing, but everyone uses it in {game.name}: give it, as in (?? ??) 7c")
    on_table = board.cards + sum(hand.up for hand in hands)
    check_seats(game, max(len(labels), -(-on_table // each)))


def _part_way(game: Game, labels: Sequence[str], hands: Sequence[Count], boards: Mapping[str, Count], dead: int) -> Fit:
    fit = _fit_to_come(game, hands, _longest(boards), dead)
    game, shape, rules = fit.game, fit.shape, rules_of(fit.game)
    extras = [_extra_so_far(game, label, hand, shape) for label, hand in zip(labels, hands, strict=True)]
    discards = _AFTER_DISCARDS if rules.sizes.most_held > len(rules.sizes.own) else ""
    for label, hand, extra in zip(labels, hands, extras, strict=True):
        nothing_said = not hand.down and hand.up == hand.unknown_up <= shape.own
        if not rules.down_cards_matter:
            _check_room(game, label, "card", hand.cards, shape.own + extra, discards)
        elif shape.down and not hand.down + hand.ranged and hand.up > hand.unknown_up:
            raise no_parentheses(game, label)
        else:
            _check_room(game, label, "down card", hand.down + hand.ranged, shape.down + extra, discards)
            _check_room(game, label, "up card", 0 if nothing_said else hand.up, shape.up)
    for label, board in boards.items():
        _check_room(game, label, "card", board.cards, shape.board)
    known = sum(count.down + count.up - count.unknown for count in (*hands, *boards.values()))
    wanted = len(hands) * shape.own + sum(extras) + len(boards) * shape.board - known
    left = game.deck.bit_count() - dead - known
    if wanted > left:
        raise PokerError(
            f"the deck cannot serve {len(hands)} players: {wanted} more cards are needed, and {left} are left"
        )
    return fit._replace(extra=tuple(extras)) if rules.sizes.extra_for else fit


def _extra_so_far(game: Game, label: str, hand: Count, shape: Shape) -> int:
    """The extra cards of a hand: those that are written, or that its up cards bring if parentheses tell them apart."""
    sizes = rules_of(game).sizes
    if not sizes.extra_for:
        return 0
    if hand.cards > shape.own:
        _check_hand_size(game, label, hand, shape)
    brought = (hand.brings or 0) if hand.down + hand.ranged else 0
    return min(sizes.most_extra, max(brought, hand.cards - shape.own))


def _check_room(game: Game, label: str, kind: str, cards: int, room: int, note: str = "") -> None:
    if cards > room:
        raise CardError(f"{label} has {_counted(cards, kind)}, but {game.name} takes {room or 'none'}{note}")


def _fit_to_come(game: Game, hands: Sequence[Count], board: Count, dead: int) -> Fit:
    """The showdown that a deal which is part way through will come to."""
    sizes, seats = rules_of(game).sizes, len(hands)
    if sizes.growth and not sizes.growth.settled:
        # Such a hand has no size of its own, but hands that are all written out to one size give it.
        written = {0 if hand.ranged else hand.cards for hand in hands}
        if len(written) > 1 or min(written) < len(sizes.own):
            raise PokerError(f"a hand in {game.name} has no fixed size: give it with the option cards, as in cards=7")
        game = at_cards(game, written.pop())
        sizes = rules_of(game).sizes
    shape = sizes.shape_at(seats)
    if sizes.board_stands_for_rivals:
        check_seats(game, seats + -(-board.cards // shape.up))
        if seats < 2:
            raise PokerError("too few players: equity needs two or more")
        return Fit(game, shape._replace(board=board.cards))
    if sizes.may_share_last and (board.cards == 1 or seats * shape.own > game.deck.bit_count() - dead):
        return Fit(game, sizes.sharing_last, ("One shared card is everyone's last, as when the deck runs short.",))
    if sizes.judged_early or game.cards is not None:
        return Fit(game, shape, (f"Hands are judged at {_counted(shape.own, 'card')}: the option cards changes that.",))
    return Fit(game, shape)
