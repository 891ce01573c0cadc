"""Steps: what happens at the table, in order. Hold'em is a post, then deals and bets in turn, then a showdown.

A new step is a class here, which says what it is called and how many cards it takes, and a function in
`_table/steps/`, which plays it. What it asks of a player is a verb, in `_table/verbs.py`.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import ClassVar, Final

from rankhands._rules.streets import Opener
from rankhands._rules.zones import Zone

_PLACES: Final = {"owner": "down", "nobody": "down", "everybody": "up", "others": "on the forehead"}


@dataclass(frozen=True)
class Step:
    """What every step can tell."""

    needs_rivals: ClassVar[bool] = True
    """Whether it is skipped once only one player is left."""

    def cards_needed(self, players: int) -> int:
        """How many cards the deck must keep for it, if this many players are still in."""
        return 0

    def inner(self) -> tuple["Step", ...]:
        """The steps that it repeats."""
        return ()

    def phrase(self) -> str:
        """Its words in the outline of the deal, if it has any: see `outline`."""
        return ""

    def sentences(self) -> Iterable[str]:
        """What the rules say about playing it."""
        return ()


@dataclass(frozen=True)
class Post(Step):
    """The antes, and then the blinds."""


@dataclass(frozen=True)
class DealCards(Step):
    """Cards from the deck: to each live player for a player's zone, and once for a zone of the table's."""

    runs: tuple[tuple[Zone, int], ...]
    """Each zone and how many cards it gets, in the order of dealing."""
    may_share: bool = False
    """Whether one shared card stands in for everybody's if the deck runs short."""
    less_rivals: bool = False
    """Whether there is one shared card fewer for each rival, as in Punjab."""

    def cards_needed(self, players: int) -> int:
        if self.may_share:
            return 1
        return sum(count * (players if zone.owner == "player" else 1) for zone, count in self.runs)

    def phrase(self) -> str:
        counts: Counter[str] = Counter()
        for zone, count in self.runs:
            counts["shared" if zone.owner == "table" else _PLACES[zone.seen_by]] += count
        return " and ".join(f"{count} {place}" for place, count in counts.items())

    def sentences(self) -> Iterator[str]:
        if any(zone.seen_by == "others" for zone, _ in self.runs):
            yield "You see every forehead card but your own."


@dataclass(frozen=True)
class Bet(Step):
    """A betting round."""

    opener: Opener
    big_bet: bool
    """Whether a limit game bets the larger of its stakes here."""
    follows_cards: bool = True
    """Whether the outline has it, after the cards. If not, it has a sentence."""

    def phrase(self) -> str:
        return "bet" if self.follows_cards else ""

    def sentences(self) -> Iterator[str]:
        if not self.follows_cards:
            yield "One betting round follows."


@dataclass(frozen=True)
class ShowAllIns(Step):
    """If no two players can bet any more, the hands are turned up before the rest of the cards come."""


@dataclass(frozen=True)
class DrawCards(Step):
    """Each player may change any down cards. It keeps no cards back, since discards are reshuffled."""

    def phrase(self) -> str:
        return "a draw"

    def sentences(self) -> Iterator[str]:
        yield "In a draw you discard any of your down cards and get as many new ones."


@dataclass(frozen=True)
class PickCards(Step):
    """Each player takes an up card from the middle."""

    def cards_needed(self, players: int) -> int:
        return players

    def phrase(self) -> str:
        return "1 up, picked from the middle"

    def sentences(self) -> Iterator[str]:
        yield "For a pick, one card per live player is turned up, and the lowest hand showing takes first."


@dataclass(frozen=True)
class Auction(Step):
    """Cards are sold one by one, and each buyer gives up a card. Each player starts one sale a lap."""

    laps: int
    slams: int
    """How many times the card that is given up may be forced on another player."""
    sold: int = 0
    """The sales that are already over."""

    def cards_needed(self, players: int) -> int:
        return players * self.laps - self.sold

    def sentences(self) -> Iterator[str]:
        times = "once" if self.laps == 1 else f"{self.laps} times"
        yield f"Cards are turned up and auctioned until everyone has started the bidding {times}."
        if self.slams:
            yield "The buyer pays the pot and slams a card on another player, who discards before looking."
        else:
            yield "The buyer pays the pot and discards a card."
        if self.slams > 1:
            yield "That player may slam the card that they give up on anyone else; there the chain ends."


@dataclass(frozen=True)
class JudgeAt(Step):
    """From here on the game is judged as it stands with this many cards each: see `at_cards`."""

    cards: int


@dataclass(frozen=True)
class InOrOut(Step):
    """Everyone declares in secret. Those who are in compare hands among themselves, and the losers match the pot."""

    best_pays: bool
    ante_again: bool
    punishment: bool

    def sentences(self) -> Iterator[str]:
        yield "After each card but the last, everyone declares in or out, in secret."
        if self.best_pays:
            yield "The best hand that is in matches the pot and the others who were in share it;"
            yield "a player alone takes it."
        else:
            yield "The best hand that is in takes the pot and the others who were in match it; on a tie the pot stays."
        yield "After the last card everyone shows."
        if self.ante_again:
            yield "Everyone antes before each card."
        if self.punishment:
            yield "If one player is in, or none, all the others match the pot."


@dataclass(frozen=True)
class UntilTheCall(Step):
    """Kenosha: a card and a bet are repeated until somebody pays to make the call, or the deck cannot go round."""

    card: DealCards
    bet: Bet
    fee: Decimal
    after_call: DealCards | None
    """For everyone but the caller."""

    def inner(self) -> tuple[Step, ...]:
        return self.card, self.bet, ShowAllIns()

    def phrase(self) -> str:
        return f"{outline(self.inner())}; and so on"

    def sentences(self) -> Iterator[str]:
        yield f"After each round, a player with a pair of jacks or better may pay {self.fee:f} to make the call."
        if self.after_call:
            yield "Then everyone else gets a card down, and there is one last betting round."
        else:
            yield "Then there is one last betting round."


@dataclass(frozen=True)
class UntilAllIn(Step):
    """Rohr: hand after hand from one deck, each with its ante and its payout, until somebody declares all in."""

    hand: DealCards
    max_hands: int

    def cards_needed(self, players: int) -> int:
        return self.hand.cards_needed(players)

    def inner(self) -> tuple[Step, ...]:
        return (self.hand,)

    def phrase(self) -> str:
        return self.hand.phrase()

    def sentences(self) -> Iterator[str]:
        yield "Everyone declares out, in or all in, in secret."
        yield "The best hand that is in takes the pot, the others who were in match it, and another hand is dealt."
        yield (
            "An all-in ends the game: the best all-in hand takes the pot, and each other all-in player pays it the"
            " smaller of their two stacks."
        )
        yield f"After {self.max_hands} hands the pot is shared equally."


@dataclass(frozen=True)
class TurnUntilAhead(Step):
    """No peek: each player in turn shows cards until they lead, and then opens a betting round."""

    bet: Bet
    knocks_out: bool
    """Whether a player who runs out of cards while behind is out. Then only turned cards count for the main pot."""
    queens_spoil: bool

    def sentences(self) -> Iterator[str]:
        yield "Nobody looks."
        yield "In turn, each player turns cards until they beat the best hand showing, and opens a betting round."
        if not self.knocks_out:
            yield "Nobody is put out, and all the cards count at the end."
            return
        yield "A player who runs out while behind is out."
        if self.queens_spoil:
            yield "Only turned cards count, so a queen can make a hand worse."


@dataclass(frozen=True)
class PayPots(Step):
    """The showdown of the live players, or the last one takes everything."""

    needs_rivals: ClassVar[bool] = False


def outline(steps: Iterable[Step]) -> str:
    """The deal in a few words, such as `2 down, bet; 3 shared, bet`."""
    text = ""
    for step in steps:
        if phrase := step.phrase():
            text += f", {phrase}" if isinstance(step, Bet) else f"; {phrase}"
    return text.removeprefix("; ")
