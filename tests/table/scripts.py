"""Scripted deals. The players are ann, bob, cy and so on, and the last of them deals."""

from itertools import zip_longest

import pytest

import rankhands as rh

NAMES = ["ann", "bob", "cy", "di", "ed", "flo", "gus", "hal", "ivy", "jo"]


def round_the_table(*hands):
    """The deck that deals these hands one card at a time."""
    return " ".join(card for cards in zip_longest(*map(str.split, hands), fillvalue="") for card in cards)


def start(game, hands, rest="", stacks=None, **options):
    """A table, and a deal in which each player gets these cards, and `rest` comes next."""
    stacks = stacks.split() if stacks else ["5.00"] * len(hands)
    table = rh.Table(dict(zip(NAMES, stacks, strict=False)), seed=1, chip=options.get("chip", "0.05"))
    return table, table.deal(game, deck=f"{round_the_table(*hands)} {rest}", **options)


def play(deal, script):
    """`ann bet 0.50, bob fold`: each action, after checking whose turn it is."""
    for line in script.split(","):
        name, action = line.split(maxsplit=1)
        assert deal.to_act == name, line
        deal.act(action)


def check_down(deal):
    """Check, call, pay, pass or stand to the end. Where cards must be chosen, they are the last ones."""
    while not deal.over:
        choice = deal.view(deal.to_act).legal[0]
        if choice.cards:
            deal.act(rh.Action(choice.kind, cards=choice.cards[-choice.max_cards :]))
        else:
            deal.act(min(kinds(deal) & {"check", "call", "pay", "pass", "stand", "in"}))


def kinds(deal):
    return {choice.kind for choice in deal.view(deal.to_act).legal}


def legal(deal):
    return ", ".join(map(str, deal.view(deal.to_act).legal))


def stacks(table):
    """The stacks in seat order, and after a `+` any carry."""
    return " ".join(map(str, table.stacks.values())) + (f" + {table.carry}" if table.carry else "")


def sees(deal, viewer, owner):
    return " ".join(deal.view(viewer).cards[owner])


def told(deal, kind):
    return [str(event) for event in deal.events if event.kind == kind]


def refused(deal, action, message=""):
    """The action raises, says what is legal and changes nothing."""
    before = [deal.view(name).as_dict() for name in deal.players], deal.events, deal.actions
    with pytest.raises(rh.IllegalActionError) as error:
        deal.act(action)
    assert message in str(error.value)
    assert str(error.value).endswith(f"{deal.to_act} may: {legal(deal)}")
    assert ([deal.view(name).as_dict() for name in deal.players], deal.events, deal.actions) == before
