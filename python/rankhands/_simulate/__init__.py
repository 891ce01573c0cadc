"""How a game plays.

`trials.py` plays deals by one of `policies.py`, `counts.py` counts, and `findings.py` reports. `variants.py` lines up
the findings of several games, and `plot.py` draws them.
"""

from rankhands._simulate.findings import Simulation
from rankhands._simulate.trials import simulate

__all__ = ["Simulation", "simulate"]
