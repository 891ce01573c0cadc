"""A pot as users see it, and each player's award from it."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from rankhands._base.errors import printable
from rankhands._hands import Hand


@dataclass(frozen=True)
class Award:
    """What one player won of one part of a pot, and with what."""

    part: str
    """`high`, `low half`, `spade half`, `harem`, `mutany`, `unopposed` ..."""
    player: str
    amount: Decimal
    share: Fraction
    """Of the whole pot, before rounding."""
    reason: str
    cards: tuple[str, ...]
    hand: Hand | None
    """None where no hand won: a down card, a mutany, an unopposed pot."""

    def __str__(self) -> str:
        amount = f", {self.amount:f}," if self.amount else ""
        return printable(f"{self.part}{amount} to {self.player}: {self.reason}")

    def as_dict(self) -> dict[str, object]:
        """Ready for JSON."""
        return {
            "part": self.part,
            "player": self.player,
            "amount": f"{self.amount:f}",
            "share": str(self.share),
            "reason": self.reason,
            "cards": list(self.cards),
            "hand": self.hand.as_dict() if self.hand else None,
        }


@dataclass(frozen=True)
class Pot:
    """A main or side pot. Its awards and its carry add up to its amount."""

    name: str
    amount: Decimal
    eligible: tuple[str, ...]
    """Who could win it."""
    awards: tuple[Award, ...]
    carry: Decimal
    notes: tuple[str, ...]
    """What the awards leave unsaid: a half that nobody qualified for, a mutany's losers, pots that were joined."""

    def __str__(self) -> str:
        amount = f", {self.amount:f}" if self.amount else ""
        lines = [*self.notes, *map(str, self.awards)]
        if self.carry and self.awards:
            lines.append(f"{self.carry:f} is left over")
        title = f"{self.name}{amount} ({', '.join(self.eligible) or 'nobody is in'})"
        return "\n  ".join(map(printable, [title, *lines]))

    def as_dict(self) -> dict[str, object]:
        """Ready for JSON."""
        return {
            "name": self.name,
            "amount": f"{self.amount:f}",
            "eligible": list(self.eligible),
            "awards": [award.as_dict() for award in self.awards],
            "carry": f"{self.carry:f}",
            "notes": list(self.notes),
        }
