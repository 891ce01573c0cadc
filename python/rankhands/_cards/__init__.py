"""Reading cards and sets of wild cards."""

from rankhands._cards.forms import Cards, HandLike, read_cards, read_hands
from rankhands._cards.wild_names import WildLike, wild_mask

__all__ = ["Cards", "HandLike", "WildLike", "read_cards", "read_hands", "wild_mask"]
