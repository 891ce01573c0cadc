"""`Game`: the public face of a game, as its options. `rules_of` gives the blocks that they compile to."""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from decimal import Decimal
from functools import cached_property
from operator import attrgetter
from typing import Final, Literal

from rankhands._base.ids import JOKER_IDS, mask_of
from rankhands._base.stored import Stored
from rankhands._hands import RANKINGS, Ranking
from rankhands._rules.compile import compile_rules
from rankhands._rules.compiled import Rules
from rankhands._rules.contests import CardRanking
from rankhands._rules.parts import terms_of
from rankhands._rules.rounds import Round, rounds_of
from rankhands._rules.sizes import Shape
from rankhands._rules.steps import BuyCard, DrawCards
from rankhands._rules.streets import MAX_CARDS, Opener, Street, read_deal
from rankhands._rules.values import exact_counts

Mechanism = Literal["streets", "rohr", "rollercoaster", "bid", "kenosha", "no-peek"]


@dataclass(frozen=True)
class Part:
    """One way to win. Unless the game's file says otherwise, a pot is divided equally between the parts in which
    somebody scores above 0, and the first part always counts: if everyone scores 0 there, they tie.
    """

    name: str
    """`high`, `low`, `spade` ..."""
    ranking: Ranking | None = None
    """Scores the player's hand. None where a single down card wins."""
    card_scores: tuple[int, ...] = ()
    """Where a down card wins: the score of each of the 54 ids. A player scores the best of their down cards."""


@dataclass(frozen=True, repr=False)
class Game(Stored):
    """A game with all of its rules settled. Get one from `rankhands.game`.

    Each field but the first four is the option of that name, which docs/reference/game-files.md describes.
    In a game that is made by hand, each value is checked at once, and how they combine when it is first used.
    """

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

    # More casino conventions. A new field goes last, since `Game` takes its fields by position too.
    full_big_blind: bool = False
    half_bet_rule: bool = False
    open_pair_big_bet: bool = False
    join_pots: bool = True

    # Boards and parts.
    boards: int = 1
    runs: int = 1
    lines: str = ""
    part: tuple[tuple[tuple[str, str | int], ...], ...] = ()
    """For each `[[part]]` table, its keys and their values."""
    declare: bool = False
    ranking_by_round: str = ""

    # Wilds that follow from the cards.
    bug: bool = False
    follow_the: str = ""
    wild_shared_card: int | None = None
    low_hole_wild: bool = False
    little_ones: bool = False
    wild_by_round: str = ""

    # Choices, and what cards allow, cost or bring.
    max_draw: int | None = None
    roll_your_own: bool = False
    hand_to_open: str = ""
    hand_to_win: str = ""
    card_to_win: str = ""
    pay_or_fold: str = ""
    extra_card: str = ""

    board_names: str = ""

    def __post_init__(self) -> None:
        from rankhands._rules.options import read_fields  # Late, since the options are about games.

        vars(self).update(read_fields(self))
        if self.bug and not self.jokers:
            vars(self)["jokers"] = 1

    def __hash__(self) -> int:
        return self._hash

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
            showing = showing or street.up > 0 or street.step == "show"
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
        """The ways to win, board by board. Where there are several rounds they follow `cards`: see `at_cards`."""
        return tuple(
            Part(contest.name, card_scores=contest.ranking.scores)
            if isinstance(contest.ranking, CardRanking)
            else Part(contest.name, contest.ranking)
            for contest in self._rules.contests
        )

    @cached_property
    def deck(self) -> int:
        """The mask of the cards in play, jokers too."""
        return RANKINGS[self.ranking].deck | mask_of(JOKER_IDS[: self.jokers])

    @cached_property
    def wild_mask(self) -> int:
        """The mask of the wild cards, without jokers, and without any rank that depends on the deal.

        Under harem it has the jacks and kings, and a queen voids it.
        """
        mask = 0
        for rule in self._rules.wilds:
            mask |= rule.cards
        return mask

    @cached_property
    def exactly(self) -> tuple[int, int] | None:
        """How many own and shared cards a hand must use, as Omaha's (2, 3), or None if any will do."""
        return exact_counts(self.use)

    @cached_property
    def has_betting(self) -> bool:
        """Whether there are betting rounds. Without them there is one pot and no uncalled bet."""
        return any(street.bet for street in self.streets)

    @cached_property
    def matched(self) -> bool:
        """Whether the losers of this game's showdown match the pot."""
        if self.mechanism == "rollercoaster":
            return self.cards is not None and self.cards < len(self.streets)
        return self.mechanism == "rohr" or (self._rounds[self._round].in_or_out and not self._is_last_hand)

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
        rules, shape = self._rules, shape_at(self, 1)
        deck = self.deck.bit_count() - rules.sizes.extra_for.bit_count()
        if self.use == "others":
            room = shape.board + 1 if shape.board * self.boards < deck else 0
        elif self.cards is not None:
            room = (deck - shape.board * self.boards) // max(shape.own, rules.sizes.most_held)
        else:
            for_table, for_one = (sum(step.cards_needed(players) for step in rules.steps) for players in (0, 1))
            to_draw = 1 if rules.has(DrawCards) or rules.has(BuyCard) else 0
            room = (deck - for_table - to_draw) // (for_one - for_table)
        if self.use == "table" and shape.up:
            room = min(room, (MAX_CARDS - shape.down - rules.sizes.most_extra) // shape.up)
        return min(room, self.seats[1])

    @cached_property
    def _hash(self) -> int:
        """A game is a key of caches that every deal asks, and has too many fields to hash each time."""
        return hash(tuple(getattr(self, field.name) for field in fields(Game)))

    @cached_property
    def _letters(self) -> str:
        """The letters of the deal, without its marks and its words."""
        return "".join(street.cards for street in read_deal(self.deal)) if self.deal else ""

    @cached_property
    def _rounds(self) -> tuple[Round, ...]:
        return rounds_of(self.streets)

    @cached_property
    def _round(self) -> int:
        """The place in `_rounds` of the round that is being judged: the one that `cards` names, or else the last."""
        sizes = [each.held.cards for each in self._rounds]
        return sizes.index(self.cards) if self.cards in sizes else len(sizes) - 1

    @cached_property
    def _may_deal_again(self) -> bool:
        needs_something = self.hand_to_open or self.hand_to_win or self.card_to_win
        by_a_part = any(terms_of(table).unclaimed == "deal-again" for table in self.part)
        return bool(needs_something) or by_a_part or self._rounds[-1].in_or_out

    @property
    def _is_last_hand(self) -> bool:
        return self.max_hands == 1 and self._may_deal_again

    @cached_property
    def _rules(self) -> Rules:
        from rankhands._rules.checks import check_deal

        check_deal(self)
        return compile_rules(self)

    @cached_property
    def _checked(self) -> "Game":
        from rankhands._rules.checks import checked

        return checked(self)

    @cached_property
    def _by_cards(self) -> dict[int | None, "Game"]:
        return {}


rules_of: Final[Callable[[Game], Rules]] = attrgetter("_rules")
"""The blocks that a game compiles to."""


def playable(game: Game) -> Game:
    """`game`, which a user may have made by hand, if its rules have a meaning together."""
    return game._checked


def shape_at(game: Game, seats: int) -> Shape:
    """The cards at a showdown of this many seats. Without `cards`, Kenosha gives its fewest, rollercoaster its most."""
    return game._rules.sizes.shape_at(seats)


def streets_at(game: Game, seats: int) -> tuple[Street, ...]:
    """`game.streets` at a table of this size. In Punjab each other player's card takes the place of a shared one."""
    if game.use != "others":
        return game.streets
    return tuple(replace(street, cards=street.cards.replace("b", "", seats - 1)) for street in game.streets)


def last_hand(game: Game) -> Game:
    """The game as hand number `max-hands` is played: nothing is needed to open or to win, and nobody is in or out."""
    return replace(game, max_hands=1)


def at_cards(game: Game, cards: int | None) -> Game:
    """Kenosha, or a game of several rounds, as it stands when each player has this many cards. None is the end."""
    if cards not in game._by_cards:
        game._by_cards[cards] = replace(game, cards=cards)
    return game._by_cards[cards]
