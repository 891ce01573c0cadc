"""One hand as its record tells it, whatever the format. Every reader makes a `HandRecord`, and the replay reads it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Context, Decimal
from typing import Final, NamedTuple

from rankhands._base.errors import PokerError, shown
from rankhands._base.ids import JOKER_IDS
from rankhands._histories.turns import RecordedTurn

MAX_CHARACTERS: Final = 1_000_000
"""In one hand."""
HIDDEN: Final = JOKER_IDS[0]
"""Stands for every card that is never known. No site deals jokers, and no hand that holds one is judged."""
UNKNOWN_STACK: Final = Decimal("inf")
NOTHING: Final = Decimal(0)
CENT: Final = Decimal("0.01")
WHOLE: Final = Decimal(1)
ARITHMETIC: Final = Context(prec=150)
"""Sums of money are made in this context, since the caller's own may round."""
TOURNAMENT_CHIPS: Final = "tournament chips"
PLAY_MONEY: Final = "play money"


class Origin(NamedTuple):
    """The lines or the actions of a record, for messages that point at one."""

    word: str
    """`line` or `action`."""
    first: int
    texts: Sequence[str]

    def fault(self, place: int, why: object) -> PokerError:
        """An error that names and quotes a line or an action."""
        return PokerError(f"{self.word} {place}, {shown(self.texts[place - self.first].strip())}: {why}")


@dataclass(slots=True)
class Label:
    """What tells a hand from others. None of it bears on the result."""

    site: str | None = None
    id: str | None = None
    time: datetime | None = None
    table: str | None = None
    tournament: str | None = None
    currency: str | None = None
    hero: str | None = None
    """The player who saved the record."""


@dataclass(slots=True)
class Forced:
    """The forced bets, seat by seat, and the sizes of the others."""

    antes: Sequence[Decimal]
    blinds: Sequence[Decimal]
    """Every bet that is made before the cards and counts towards a call: straddles and newcomers' posts too."""
    dead: Sequence[Decimal]
    """Missed blinds, which do not count towards a call."""
    antes_trimmed: bool
    """Whether a player who is short of the ante wins only as much of each other ante."""
    big_blind: Decimal
    """Also the least bet. In stud, the small bet."""
    last_blind: int | None = None
    """The seat on whose left play opens, where that is not simply the largest blind."""
    limits: Sequence[Decimal] = ()
    """The small and the big bet of a limit game."""
    bring_in: Decimal = NOTHING
    cap: Decimal | None = None
    """The most that a player may put in during the hand."""
    added: Decimal = NOTHING
    """What the site drops into the pot."""


@dataclass(slots=True)
class KnownCards:
    """The cards, with all that is learnt of them by the end of the hand."""

    dealt: Sequence[Sequence[int]]
    """To each seat, in order. A site leaves out those that nobody saw."""
    held: Sequence[Collection[int]]
    """The known cards of each seat at the end."""
    boards: Sequence[Sequence[int]]
    """One, or one for each run. Each is whole, with the cards that the runs have in common."""
    shown: frozenset[int] | set[int] = frozenset()
    mucked: Sequence[int] = ()
    """The seats, in the order in which they mucked."""
    unseen: frozenset[tuple[int, int]] | set[tuple[int, int]] = frozenset()
    """The seat, and the place in `dealt`, of each card that was not known when it was dealt."""
    places: Sequence[Sequence[int]] = ()
    """Where the record deals each card of each seat, and last of the board, if it itemises them."""


class ListedBoard(NamedTuple):
    """A summary's copy of a board."""

    run: int | None
    """From 0, if it says which."""
    cards: tuple[int, ...]


@dataclass(slots=True)
class Stated:
    """The result that the record states, by player. The replay never looks at it."""

    won: Mapping[str, Decimal] | None = None
    """After rake. None if the record does not say."""
    summary: Mapping[str, Decimal] = field(default_factory=dict)
    """What a summary says that some players won, where that is not what the lines before it say."""
    returned: Mapping[str, Decimal] = field(default_factory=dict)
    won_has_returned: bool = False
    """Whether the site counts an uncalled bet as won."""
    stacks: Sequence[Decimal] | None = None
    rake: Decimal | None = None
    """With jackpot fees and taxes."""
    total: Decimal | None = None
    """The summary's total pot."""
    boards: Sequence[ListedBoard] = ()
    pots: Sequence[Decimal] = ()
    """The main pot and the side pots, after rake."""
    cashed_out: Mapping[str, Decimal] = field(default_factory=dict)
    """What the site paid a player in place of any share of the pot."""
    insured: Mapping[str, Decimal] = field(default_factory=dict)
    """What the site paid a player, or took if it is below zero, beside their share of the pot."""


@dataclass(slots=True)
class HandRecord:
    """One recorded hand. Seats run from the dealer's left, and only those who were dealt in have one."""

    label: Label
    origin: Origin
    game: str
    """As `load_game` takes it."""
    betting: str
    names: tuple[str, ...]
    stacks: Sequence[Decimal]
    forced: Forced
    turns: Sequence[RecordedTurn]
    cards: KnownCards
    stated: Stated
    chip: Decimal = CENT
    itemised: bool = False
    """Whether every card is dealt by an action of its own, known or not, and the hand may stop anywhere: PHH."""
    left: frozenset[str] | set[str] = frozenset()
    """Who left the table. Some sites write no fold for them."""
    cancelled: bool = False
