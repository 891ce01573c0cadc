"""Files of hands: tables, and hand histories."""
