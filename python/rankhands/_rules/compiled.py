"""`Rules`: a game as blocks. Everything that judges, deals or explains a game reads these, and never its options."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TypeVar

from rankhands._base.ids import JOKERS
from rankhands._rules.awards import AwardRule, Trump
from rankhands._rules.contests import Contest, paid, portions
from rankhands._rules.sizes import Sizes
from rankhands._rules.steps import DrawCards, Step, TurnUntilAhead, UntilAllIn
from rankhands._rules.triggers import Trigger
from rankhands._rules.wilds import (
    NO_WILDS,
    Bug,
    FixedWilds,
    FollowedWilds,
    LowestCardWilds,
    SharedCardWilds,
    SpoiledWilds,
    WildRule,
    Wilds,
)
from rankhands._rules.zones import DOWN, OWN_DOWN, OWN_UP, RIVALS_UP, Source, Sources, Tableau, Zone

_Block = TypeVar("_Block")


def unknown_block(block: object, where: str) -> NotImplementedError:
    """The error for code that meets a block which it was never taught. It must not go on as if there were none."""
    return NotImplementedError(f"{where} does not know the block {type(block).__name__}")


@dataclass(frozen=True)
class Rules:
    """Get them from `rules_of(game)`."""

    deck: int
    zones: tuple[Zone, ...]
    steps: tuple[Step, ...]
    sizes: Sizes
    wilds: tuple[WildRule, ...]
    contests: tuple[Contest, ...]
    """Board by board. `paid` says what happens when some are not claimed."""
    awards: tuple[AwardRule, ...] = ()
    losers_match: bool = False
    """Whether those who lose this showdown match the pot."""
    triggers: tuple[Trigger, ...] = ()

    def wilds_for(self, tableau: Tableau, seat: int) -> Wilds:
        """What is wild for this seat."""
        wilds = NO_WILDS
        for rule in self.wilds:
            wilds = rule.apply(wilds, tableau, seat)
        return wilds

    def has(self, kind: type[_Block]) -> _Block | None:
        """The first step, wild rule, award rule or trigger of this kind, if there is one."""
        blocks = (*self.every_step, *self.wilds, *self.awards, *self.triggers)
        return next((block for block in blocks if isinstance(block, kind)), None)

    @cached_property
    def every_step(self) -> tuple[Step, ...]:
        """The steps, each followed by those that it repeats."""
        return tuple(each for step in self.steps for each in (step, *step.inner()))

    @cached_property
    def all_in_ends_game(self) -> bool:
        """Whether players may declare all in, and play for their stacks."""
        return self.has(UntilAllIn) is not None

    @cached_property
    def has_draws(self) -> bool:
        """Whether players ever change cards in a draw."""
        return self.has(DrawCards) is not None

    @cached_property
    def turned_cards_decide(self) -> bool:
        """Whether the main pot goes to the best cards that were turned up, as in no peek. Side pots count them all."""
        turning = self.has(TurnUntilAhead)
        return turning is not None and turning.knocks_out

    @cached_property
    def down(self) -> Zone:
        """Where a down card goes that replaces another."""
        return next((zone for zone in self.zones if zone.is_down), DOWN)

    @cached_property
    def folder_looks(self) -> bool:
        """Whether a player who folds may look at any forehead card of theirs: yes, unless the others still play it."""
        return not self.shares_up_cards

    def paid(self, claimed: tuple[int, ...]) -> tuple[int, ...]:
        """The contests that are paid when these are claimed: see `contests.paid`. With none, the pot stays."""
        return paid(self.contests, claimed)

    def portions(self, claimed: tuple[int, ...]) -> tuple[Fraction, ...]:
        """The portion of the pot that goes to each of these contests, when they are the ones that are paid."""
        if claimed not in self._portions:
            self._portions[claimed] = portions(self.contests, claimed)
        return self._portions[claimed]

    @cached_property
    def _portions(self) -> dict[tuple[int, ...], tuple[Fraction, ...]]:
        return {}

    def payments(self, claimed: tuple[int, ...]) -> dict[int, Fraction]:
        """Each contest that is `paid` when these are claimed, with its one of the `portions`. Do not change it."""
        if (found := self._payments.get(claimed)) is None:
            parts = self.paid(claimed)
            found = self._payments[claimed] = dict(zip(parts, self.portions(parts), strict=True)) if parts else {}
        return found

    @cached_property
    def _payments(self) -> dict[tuple[int, ...], dict[int, Fraction]]:
        return {}

    @cached_property
    def trump(self) -> Trump | None:
        """The holding that takes the whole pot, if there is one."""
        return self.has(Trump)

    @cached_property
    def boards(self) -> tuple[str, ...]:
        """The names of the table's zones."""
        return tuple(zone.name for zone in self.zones if zone.owner == "table")

    @cached_property
    def piles(self) -> Sources:
        """The shared cards, board by board, in the fewest piles within which the order does not matter to any source.

        Hold'em has one, its whole board. Iron cross has three: the places (0, 2), (1, 3) and (4,). Where a rank
        follows the queen, every card is a pile.
        """
        piles: list[Source] = []
        for board in self.boards:
            lines = [each.places for sources in self.readings for each in sources if each.pile == board and each.places]
            if self.has(FollowedWilds):
                lines += [(place,) for place in range(self.sizes.boards[-1])]
            alike: dict[tuple[bool, ...], list[int]] = {}
            for place in range(self.sizes.boards[-1]):
                alike.setdefault(tuple(place in line for line in lines), []).append(place)
            parted = [Source("table", board, tuple(places)) for places in alike.values()]
            piles += parted if len(parted) > 1 else [Source("table", board)]
        return tuple(piles)

    def piles_in(self, source: Source) -> tuple[int, ...]:
        """The numbers of the `piles` that make up a source of the table's."""
        on_board = [(number, pile) for number, pile in enumerate(self.piles) if pile.pile == source.pile]
        return tuple(number for number, pile in on_board if not source.places or {*pile.places} <= {*source.places})

    @cached_property
    def wilds_change(self) -> bool:
        """Whether a card may be wild in one deal or for one player, and not for another."""
        return not all(isinstance(rule, FixedWilds | Bug) for rule in self.wilds)

    @cached_property
    def wild_labels(self) -> tuple[str, ...]:
        """Each reason for a card to be wild, in a few words."""
        jokers = ["jokers"] if self.deck & JOKERS and not self.has(Bug) else []
        return (*(rule.label for rule in self.wilds), *jokers)

    @cached_property
    def readings(self) -> tuple[Sources, ...]:
        """Each set of sources that some block reads as one."""
        contests = (*self.contests, self.trump.contest) if self.trump else self.contests
        found = [pick.sources for contest in contests for recipe in contest.recipes for pick in recipe]
        found += [(OWN_DOWN,) for contest in contests if contest.needs_card]
        for rule in self.wilds:
            if isinstance(rule, SpoiledWilds | SharedCardWilds | LowestCardWilds):
                found.append(rule.sources)
            elif not isinstance(rule, FixedWilds | Bug | FollowedWilds):
                raise unknown_block(rule, "Rules.readings")
        return tuple(dict.fromkeys(found))

    def reads(self, source: Source) -> bool:
        """Whether any block looks at these cards."""
        return any(each._replace(places=()) == source for sources in self.readings for each in sources)

    @cached_property
    def shares_up_cards(self) -> bool:
        """Whether a player's up cards play for the others, even after a fold."""
        return self.reads(RIVALS_UP)

    @cached_property
    def down_cards_matter(self) -> bool:
        """Whether a hand cannot be judged without knowing which of its cards are down."""
        one_without_other = any((OWN_DOWN in sources) != (OWN_UP in sources) for sources in self.readings)
        has_both = len({zone.is_down for zone in self.zones if zone.owner == "player"}) > 1
        return has_both and (one_without_other or self.shares_up_cards or self.has(FollowedWilds) is not None)
