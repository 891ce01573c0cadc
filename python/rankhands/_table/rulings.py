"""A decision on which houses differ, and for which no game has an option."""

from typing import Final


class Rulings:
    """These follow the game's own rules. To replay a hand that was recorded elsewhere, a subclass may overrule them."""

    def reopening_raise(self, full: int, largest: int) -> int:
        """What a player who has acted must face to raise again, given a full raise and the largest one made."""
        return full


BY_THE_RULES: Final = Rulings()
