"""A named tuple that C makes, against the same class as Python makes it."""

import sys
from typing import NamedTuple

import pytest

from rankhands._tuples import make_quickly


def new_class():
    class Stack(NamedTuple):
        name: str
        chips: int
        bets: tuple[int, ...] = ()
        seat: int | None = None

    return Stack


def outcome(cls, given, named):
    try:
        made = cls(*given, **named)
    except TypeError as error:
        return str(error)
    return type(made) is cls, repr(made), hash(made), made._replace(chips=0)


@pytest.mark.parametrize("named", [{}, {"seat": 2}, {"chips": 1, "bets": (5,)}, {"colour": "red"}])
@pytest.mark.parametrize("count", range(6))
def test_every_call_gives_what_it_would_have(count, named):
    plain, quick, given = new_class(), new_class(), ("ann", 30, (1, 2), 4, "too many")[:count]
    make_quickly(quick)
    assert outcome(quick, given, named) == outcome(plain, given, named)


def test_a_subclass_keeps_its_own_new():
    quick = new_class()
    make_quickly(quick)

    class Doubled(quick):
        def __new__(cls, name, chips):
            return super().__new__(cls, name, 2 * chips)

    assert (type(Doubled("ann", 4)), Doubled("ann", 4).chips) == (Doubled, 8)


def test_no_reference_is_lost_or_kept():
    quick, name = new_class(), object()
    make_quickly(quick)
    before = sys.getrefcount(name)
    made = [quick(name, 1), quick(name, chips=1)]
    assert sys.getrefcount(name) == before + len(made)
    made.clear()
    assert sys.getrefcount(name) == before
