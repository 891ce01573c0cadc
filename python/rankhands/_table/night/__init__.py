"""What is built on the engine: bots, the log of a night, and simulations.

`bot.py` decides from one player's view, by the chances in `chances.py`. `evening.py` plays a night and writes each step
to the file of `logfile.py`, and `replaying.py` plays such a file again. `simulating.py` plays deals by one of
`policies.py`, counts them in `tally.py`, and reports them as `findings.py`.
"""

from rankhands._table.night.bot import Bot
from rankhands._table.night.findings import Simulation
from rankhands._table.night.simulating import simulate

__all__ = ["Bot", "Simulation", "simulate"]
