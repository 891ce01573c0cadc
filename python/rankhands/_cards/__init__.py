"""Reading cards and sets of wild cards."""

from rankhands._cards.reading import Cards, HandLike, read_cards, read_hands
from rankhands._cards.wilds import WildLike, wild_mask

__all__ = ["Cards", "HandLike", "WildLike", "read_cards", "read_hands", "wild_mask"]
