"""The pickled form of each `Stored` class. Its keys are released: add to them, and never rename one."""
