"""A night of deals, with no input or output. The terminal and the browser are its clients, and hold no rule.

`night.py` has the `Night`, which writes each step to the file of `log.py`; `playback.py` plays such a file again.
Who is there is in `roster.py`, what the host asked for in `plan.py`, and which game comes next in `agenda.py`.
`seen.py` and `sight.py` say what one viewer is shown, and `moves.py` and `sizes.py` help with a turn.
"""
