"""Bots. `bot.py` decides from one player's view, by the chances in `chances.py`."""

from rankhands._bots.bot import Bot

__all__ = ["Bot"]
