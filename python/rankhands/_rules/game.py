"""The one description of a game, from which showdowns, odds and the table all work."""

from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from typing import Literal, NamedTuple

from rankhands._base.ids import BITS, JOKER_IDS, mask_of, rank_mask
from rankhands._cards import wild_mask
from rankhands._hands import RANKINGS, Ranking
from rankhands._rules.streets import MAX_CARDS, Opener, Street, read_deal

Mechanism = Literal["streets", "rohr", "rollercoaster", "bid", "kenosha", "no-peek"]

QUEENS = rank_mask(10)
HAREM_WILDS = rank_mask(9) | rank_mask(11)
HAREM_SIZE = 3


@dataclass(frozen=True)
class Part:
    """One way to win. A pot is divided equally between the parts in which somebody scores above 0.

    The first part always counts, so if everyone scores 0 there, they tie.
    """

    name: str
    """`high`, `low`, `spade` ..."""
    ranking: Ranking | None = None
    """Scores the player's hand. None where a single down card wins."""
    card_scores: tuple[int, ...] = ()
    """Where a down card wins: the score of each of the 54 ids. A player scores the best of their down cards."""


class Shape(NamedTuple):
    """How many cards each player holds at the showdown, and how many are shared."""

    down: int
    up: int
    """Forehead cards too."""
    board: int

    @property
    def own(self) -> int:
        return self.down + self.up


@dataclass(frozen=True, repr=False)
class Game:
    """A game with all of its rules settled. Get one from `rankhands.game`.

    Each field but the first four is the option of that name, which docs/inventing.md describes.
    """

    __module__ = "rankhands"

    name: str
    about: str = ""
    inventor: str = ""
    personal_use: bool = False

    # The cards.
    deal: str = ""
    mechanism: Mechanism = "streets"
    seats: tuple[int, int] = (2, 54)
    jokers: int = 0
    draws: int = 1
    shared_last_card: bool = False
    cards: int | None = None

    # Who wins.
    ranking: str = "high"
    use: str = "any"
    wild: str = ""
    split: Literal["none", "low", "high-card", "low-card"] = "none"
    low: str = "house-low"
    split_cards: str = "spades"
    split_name: str = "down card"
    harem: bool = False
    mutany: bool = False

    # The money.
    chip: Decimal = Decimal("0.05")
    odd_chip: Literal["carry", "left"] = "carry"
    ante: Decimal = Decimal("0.05")
    blinds: tuple[Decimal, ...] = ()
    betting: Literal["no-limit", "pot-limit", "limit"] = "no-limit"
    stakes: tuple[Decimal, ...] = (Decimal("0.25"), Decimal("0.50"))
    max_bets: int = 4
    min_raise: bool = False
    opener: Literal["showing", "left", "dealer"] = "showing"
    first_opener: Literal["same", "showing", "left", "dealer"] = "same"

    # Casino conventions.
    min_bet: Decimal = Decimal(0)
    bring_in: Decimal = Decimal(0)
    big_blind_ante: Decimal = Decimal(0)
    ante_trimming: bool = True
    straddles: tuple[Decimal, ...] = ()
    button_blind: Decimal = Decimal(0)
    heads_up_blinds: Literal["dealer-small", "dealer-big"] = "dealer-small"

    # Options of one mechanism.
    match_cap: Decimal | None = None
    max_hands: int = 100
    ante_every_time: bool = False
    punishment: bool = False
    laps: int = 1
    final_bet: bool = False
    slams: int = 0
    call_fee: Decimal = Decimal("1.00")
    card_after_call: bool = False

    def __repr__(self) -> str:
        return f"<Game {self.name}>"

    def __str__(self) -> str:
        return self.name

    @cached_property
    def streets(self) -> tuple[Street, ...]:
        """The deal, street by street, with each draw repeated `draws` times and each round's opener settled.

        In Kenosha the last street repeats. In bid poker the auctions come between the cards and the betting round.
        Where hands are made of the other players' cards, `streets_at` gives the number of shared cards.
        """
        written = [each for street in read_deal(self.deal) for each in [street] * (self.draws if street.draw else 1)]
        if self.final_bet:
            written[-1] = replace(written[-1], bet=True)
        first_big_bet = max(1, sum(street.bet for street in written) // 2)
        streets, rounds, showing = [], 0, False
        for street in written:
            showing = showing or street.up > 0
            streets.append(replace(street, opener=self._opener(rounds, showing), big_bet=rounds >= first_big_bet))
            rounds += street.bet
        return tuple(streets)

    def _opener(self, rounds_before: int, showing: bool) -> Opener:
        opener = self.opener
        if rounds_before == 0:
            if self.blinds or self.button_blind:
                return "blinds"
            if self.bring_in:
                return "bring-in"
            if self.first_opener != "same":
                opener = self.first_opener
        return "left" if opener == "showing" and not showing else opener

    @cached_property
    def parts(self) -> tuple[Part, ...]:
        """The one or two ways to win. In rollercoaster they follow `cards`: see `at_cards`."""
        low = Part("low", RANKINGS[self.low])
        if self.mechanism == "rollercoaster" and self.matched and self.cards and self.cards % 2 == 0:
            return (low,)
        ranking = RANKINGS[self.ranking]
        main = Part("low" if ranking.low else "high", ranking)
        if self.split == "none":
            return (main,)
        if self.split == "low":
            return main, low
        qualify = wild_mask(self.split_cards)
        # By rank, deuce to ace. For the lowest card the ace is low.
        worth = range(1, 14) if self.split == "high-card" else (*range(12, 0, -1), 13)
        scores = tuple(worth[card >> 2] if qualify & BITS[card] else 0 for card in range(52))
        return main, Part(self.split_name, card_scores=(*scores, 0, 0))

    @cached_property
    def deck(self) -> int:
        """The mask of the cards in play, jokers too."""
        return RANKINGS[self.ranking].deck | mask_of(JOKER_IDS[: self.jokers])

    @cached_property
    def wild_mask(self) -> int:
        """The mask of the wild cards, without jokers. Under harem it has the jacks and kings, and a queen voids it."""
        return wild_mask(self.wild or None) | (HAREM_WILDS if self.harem else 0)

    @cached_property
    def exactly(self) -> tuple[int, int] | None:
        """How many own and shared cards a hand must use, as Omaha's (2, 3), or None if any will do."""
        own, plus, shared = self.use.partition("+")
        return (int(own), int(shared)) if plus else None

    @cached_property
    def has_betting(self) -> bool:
        """Whether there are betting rounds. Without them there is one pot and no uncalled bet."""
        return any(street.bet for street in self.streets)

    @cached_property
    def matched(self) -> bool:
        """Whether the losers of this game's showdown match the pot."""
        if self.mechanism == "rollercoaster":
            return self.cards is not None and self.cards < len(self.streets)
        return self.mechanism == "rohr"

    @property
    def ties_stay(self) -> bool:
        """Whether a tie for best in a matched round leaves the pot where it is."""
        return self.mechanism == "rollercoaster" and not self.mutany

    @property
    def min_seats(self) -> int:
        """The fewest players."""
        return self.seats[0]

    @cached_property
    def max_seats(self) -> int:
        """The most players: what `seats` allows and the deck can serve."""
        deck, shape = self.deck.bit_count(), self._shape
        if self.use == "others":
            room = shape.board + 1
        elif self.mechanism == "bid":
            room = deck // (shape.own + self.laps)
        elif may_share_last_card(self):
            room = (deck - 1) // (shape.own - 1)
        else:
            spare = any(street.draw for street in self.streets)
            room = (deck - shape.board - spare) // shape.own
        if self.use == "table":
            room = min(room, (MAX_CARDS - shape.down) // shape.up)
        return min(room, self.seats[1])

    @cached_property
    def _shape(self) -> Shape:
        steps = "".join(street.cards for street in self.streets)
        if self.mechanism == "kenosha":
            first, repeated = (street.cards for street in self.streets)
            steps = first + repeated * ((self.cards or 0) - len(first))
        elif self.cards is not None:
            steps = steps[: self.cards]
        whole = Street(steps, bet=False)
        return Shape(whole.down, whole.up + whole.forehead, whole.board)

    @cached_property
    def _by_cards(self) -> dict[int, "Game"]:
        return {}


def shape_at(game: Game, seats: int) -> Shape:
    """The cards at a showdown of this many seats. Without `cards`, Kenosha gives its fewest, rollercoaster its most."""
    shape = game._shape
    return shape._replace(board=shape.board - (seats - 1)) if game.use == "others" else shape


def streets_at(game: Game, seats: int) -> tuple[Street, ...]:
    """`game.streets` at a table of this size. In Punjab each other player's card takes the place of a shared one."""
    if game.use != "others":
        return game.streets
    return tuple(replace(street, cards=street.cards.replace("b", "", seats - 1)) for street in game.streets)


def at_cards(game: Game, cards: int) -> Game:
    """Rollercoaster or Kenosha as it stands when each player has this many cards."""
    if cards not in game._by_cards:
        game._by_cards[cards] = replace(game, cards=cards)
    return game._by_cards[cards]


def may_share_last_card(game: Game) -> bool:
    """Whether one shared card stands in for the last street when the deck cannot serve everyone."""
    return (
        game.shared_last_card
        and (game.mechanism, game.use) == ("streets", "any")
        and game.streets[-1].cards in ("d", "u")
        and game._shape.own > 1
        and not game._shape.board
        and not any(street.draw for street in game.streets)
    )


def down_cards_matter(game: Game) -> bool:
    """Whether a hand cannot be judged without knowing which of its cards are down."""
    judged_apart = game.use == "table" or game.parts[-1].ranking is None
    return judged_apart and any(street.up or street.forehead for street in game.streets)
