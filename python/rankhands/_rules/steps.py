"""Steps: what happens at the table, in order. Hold'em is a post, then deals and bets in turn, then a showdown.

A new step is a class here, which says what it is called and how many cards it takes, and a function in
`_table/steps/`, which plays it. What it asks of a player is a verb, in `_table/verbs.py`.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import ClassVar, Final

from rankhands._rules.block import RuleBlock
from rankhands._rules.qualifiers import Need
from rankhands._rules.streets import Opener
from rankhands._rules.zones import BOARD, UP, Zone

_PLACES: Final = {"owner": "down", "nobody": "down", "everybody": "up", "others": "on the forehead"}


class Step(RuleBlock):
    """What every step can tell.

    Where players move "at once", they are asked in seat order, and no move is seen until all have been made.
    """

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


class Post(Step):
    """The antes, and then the blinds."""


class DealCards(Step):
    """Cards from the deck: to each live player for a player's zone, and once for a zone of the table's."""

    runs: tuple[tuple[Zone, int], ...]
    """Each zone and how many cards it gets, in the order of dealing."""
    may_share: bool = False
    """Whether one shared card stands in for everybody's if the deck runs short."""
    less_rivals: bool = False
    """Whether there is one shared card fewer for each rival, as in Punjab."""
    rolled: bool = False
    """Roll your own: each card for `UP` is dealt down instead, and `ShowCards(1)` is played before any more come."""

    def cards_needed(self, players: int) -> int:
        if self.may_share:
            return 1
        return sum(count * (players if zone.owner == "player" else 1) for zone, count in self.runs)

    def phrase(self) -> str:
        counts: Counter[str] = Counter()
        for zone, count in self.runs:
            if zone.owner == "player" or zone == BOARD:
                counts["shared" if zone == BOARD else _PLACES[zone.seen_by]] += count
        return " and ".join(f"{count} {place}" for place, count in counts.items())

    def sentences(self) -> Iterator[str]:
        if any(zone.seen_by == "others" for zone, _ in self.runs):
            yield "You see every forehead card but your own."
        if self.rolled and any(zone == UP for zone, _ in self.runs):
            yield "Each up card is dealt down, and then everyone at once turns up a down card of their choice."


class Bet(Step):
    """A betting round."""

    opener: Opener
    big_bet: bool
    """Whether a limit game bets the larger of its stakes here."""
    follows_cards: bool = True
    """Whether the outline has it, after the cards. If not, it has a sentence."""
    needs: Need | None = None
    """What the first bet needs, from the player's own cards and any shared ones, by the game's `ranking` and with its
    wilds. Anyone may then call or raise. If everyone checks, the pot stays and play skips to `DealAgain`, if there is
    one. If no two players can bet, nobody needs to open, and the hand goes on."""

    def phrase(self) -> str:
        return "bet" if self.follows_cards else ""

    def sentences(self) -> Iterator[str]:
        if not self.follows_cards:
            yield "One betting round follows."
        if self.needs:
            yield f"The first bet needs {self.needs.words} or better. If nobody opens, the pot stays."


class ShowAllIns(Step):
    """If no two players can bet any more, the hands are turned up before the rest of the cards come."""


class Runs(Step):
    """If no two players can bet any more, the shared cards that are still to come are dealt several times.

    It stands before each deal from which only shared cards come, and the first that applies is the only one. All runs
    come from the same deck, and there are fewer if it cannot serve them. Each run keeps the cards that were already
    out, and is a whole showdown, with its own wilds and award rules, for an equal share of every pot.
    """

    times: int

    def sentences(self) -> Iterator[str]:
        yield f"If betting is over with only shared cards to come, they are run {self.times} times, for equal shares."


class DrawCards(Step):
    """Each player may change any down cards. It keeps no cards back, since discards are reshuffled."""

    most: int | None = None
    """The most cards that one player may change."""

    def phrase(self) -> str:
        return "a draw"

    def sentences(self) -> Iterator[str]:
        some = "any" if self.most is None else f"up to {self.most}"
        yield f"In a draw you discard {some} of your down cards and get as many new ones."


class DiscardCards(Step):
    """Each live player in turn, all-in players too, gives up exactly this many down cards, unseen, and gets none."""

    count: int

    def phrase(self) -> str:
        return f"discard {self.count}"


class PassCards(Step):
    """All the live players at once give this many down cards to the next live player, before seeing what they get."""

    count: int
    to_left: bool = True

    def phrase(self) -> str:
        return f"pass {self.count} {'left' if self.to_left else 'right'}"

    def sentences(self) -> Iterator[str]:
        yield "Everyone passes down cards at once, to the next live player, before looking at what they get."


class ShowCards(Step):
    """All the live players at once turn up this many down cards of their choice, which become up cards.

    They count as dealt one at a time round the table from the dealer's left, each player's in the order named.
    """

    count: int

    def phrase(self) -> str:
        return f"turn up {self.count}"

    def sentences(self) -> Iterator[str]:
        yield "Everyone chooses which down cards to turn up, and all turn them at once."


class BuyCard(Step):
    """Each live player in turn may pay to discard one card and get another: up for an up card, down for a down one.

    The fee goes into the main pot, and makes no side pot. A short stack pays what it has, so an all-in player pays
    nothing. A forehead card cannot be changed. If the deck runs out, discards are reshuffled, as in a draw.
    """

    fee: Decimal

    def phrase(self) -> str:
        return f"a buy for {self.fee:f}" if self.fee else "a free buy"

    def sentences(self) -> Iterator[str]:
        yield "In a buy you may replace one card: an up card comes up, and a down card down."
        if self.fee:
            yield "The price goes into the pot."


class Declare(Step):
    """All the live players at once declare `high`, `low` or `both`, for the award rule `Declared`."""

    def sentences(self) -> Iterator[str]:
        yield "After the last bet, everyone declares high, low or both, in secret."


class PickCards(Step):
    """Each player takes an up card from the middle."""

    def cards_needed(self, players: int) -> int:
        return players

    def phrase(self) -> str:
        return "1 up, picked from the middle"

    def sentences(self) -> Iterator[str]:
        yield "For a pick, one card per live player is turned up, and the lowest hand showing takes first."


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


class JudgeAt(Step):
    """From here on the game is judged as it stands with this many cards each: see `at_cards`."""

    cards: int | None
    """None for the last round."""


class InOrOut(Step):
    """Everyone declares in secret. Those who are in compare hands among themselves, and the losers match the pot.

    A player who is out has not folded, and plays the next round. If there has been betting, an uncalled bet goes back
    first and the rest is one pot. What is matched is the next pot, and makes no side pots.
    """

    best_pays: bool
    ante_again: bool
    punishment: bool
    as_in_guts: bool = False
    """Whether ties split the pot, a player with no chips may be in, and the game ends as soon as a pot is taken and
    nothing is paid to match it. In rollercoaster none of these is so."""
    is_last: bool = False
    """Whether the deal ends here. If so everybody sees the hands that were compared, and play skips to `DealAgain`."""

    def phrase(self) -> str:
        return "in or out" if self.as_in_guts else ""

    def sentences(self) -> Iterator[str]:
        return self._of_guts() if self.as_in_guts else self._of_rollercoaster()

    def _of_guts(self) -> Iterator[str]:
        yield "Everyone declares in or out, in secret."
        if self.best_pays:
            yield "The best hand that is in matches the pot and the others who were in share it;"
            yield "a player alone takes it."
        else:
            yield "The best hand that is in takes the pot, ties split it, and the others who were in match it."
        yield "With nobody in, the pot stays. The game ends when a pot is taken and nobody matches."
        if self.ante_again:
            yield "Everyone antes before each round."

    def _of_rollercoaster(self) -> Iterator[str]:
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


class UntilTheCall(Step):
    """Kenosha: a card and a bet are repeated until somebody pays to make the call, or the deck cannot go round."""

    card: DealCards
    bet: Bet
    fee: Decimal
    after_call: DealCards | None
    """For everyone but the caller."""
    shows_all_ins: bool = True

    def inner(self) -> tuple[Step, ...]:
        return (self.card, self.bet, ShowAllIns()) if self.shows_all_ins else (self.card, self.bet)

    def phrase(self) -> str:
        return f"{outline(self.inner())}; and so on"

    def sentences(self) -> Iterator[str]:
        yield f"After each round, a player with a pair of jacks or better may pay {self.fee:f} to make the call."
        if self.after_call:
            yield "Then everyone else gets a card down, and there is one last betting round."
        else:
            yield "Then there is one last betting round."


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


class PayPots(Step):
    """The showdown of the live players, or the last one takes everything."""

    needs_rivals: ClassVar[bool] = False


class DealAgain(Step):
    """The last step of a game that may take several hands: if a pot stayed or was matched, all the steps come again.

    If the main pot stays, all the pots do; a side pot may also stay alone. What stays is joined into one, which is in
    the next main pot. The deck is shuffled, the dealer is the same, and those who did not fold are dealt in and post
    again; one with no chips is dealt in all in. Hand number `max_hands` is played by the rules of `last_hand(game)`,
    under which the pot cannot stay. Odd chips, and a part that is carried, are no reason to deal again.
    """

    needs_rivals: ClassVar[bool] = False
    max_hands: int
    ante_after_match: bool = False
    """Whether players also post when the pot was taken and matched. They always do when it stayed."""

    def sentences(self) -> Iterator[str]:
        yield "When the pot stays, those who did not fold ante again and get a new hand."
        yield f"In hand {self.max_hands} the best hand wins, whatever it is."


def outline(steps: Iterable[Step]) -> str:
    """The deal in a few words, such as `2 down, bet; 3 shared, bet`."""
    text = ""
    for step in steps:
        if phrase := step.phrase():
            text += f", {phrase}" if isinstance(step, Bet) else f"; {phrase}"
    return text.removeprefix("; ")
