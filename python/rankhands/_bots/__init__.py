"""Bots. A decision goes this way, and no step of it names a game.

outlook.py    the view as masks: the cards that are known, and how many are hidden or still to come
story.py      what each rival has done, as a range: "the best fifth of their hands"
samples.py    random cards by the array, and the judge
holdings.py   some hands that a rival may hold, from the weakest to the strongest
chances.py    random deals, with each rival's hand drawn from their range, and who wins each
turn.py       all of those, for one turn
bets.py       what to do with chips
cards.py      what to do with cards
bot.py        which of those a turn calls for
"""

from rankhands._bots.bot import Bot

__all__ = ["Bot"]
