"""Pickles that outlive the code that wrote them. docs/internals/pickles.md says how to keep them working.

A pickle names each class by its module. So public classes live at `rankhands` (`home.py`), and those with private
insides are written as public data (`states.py`, and a module for each in `forms/`). Release 1 wrote private classes
too: `finder.py` and `release_1.py` stand in for them.
"""
