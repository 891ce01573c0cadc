"""Hand histories. `replay.py` plays a recorded hand by the rules, and `audit.py` compares that with the record."""
