"""Other Python evaluators, each by its fastest call. Cards are turned into a peer's own type before the clock starts.

Each peer gives a function and, for a hand, that function's arguments.
"""

from collections import deque
from itertools import starmap

import pytest

from bench.measure import Job, random_ids
from tests.reference import TEXTS


def phevaluator():
    module = pytest.importorskip("phevaluator")
    return {
        "ids": (module.evaluate_7cards, tuple),
        "text": (module.evaluate_7cards, lambda hand: as_texts(hand)[0]),
    }


def phevaluator_private():
    """The C function under the public call. It takes ids only."""
    return {"ids": (pytest.importorskip("phevaluator._pheval").evaluate_7cards, tuple)}


def treys():
    module = pytest.importorskip("treys")
    cards, evaluate = [module.Card.new(text) for text in TEXTS[:52]], module.Evaluator().evaluate
    return {
        "ids": (evaluate, lambda hand: ([cards[card] for card in hand], [])),
        "text": (lambda texts: evaluate(list(map(module.Card.new, texts)), []), as_texts),
    }


def eval7():
    module = pytest.importorskip("eval7")
    cards = [module.Card(text) for text in TEXTS[:52]]
    return {
        "ids": (module.evaluate, lambda hand: ([cards[card] for card in hand],)),
        "text": (lambda texts: module.evaluate(list(map(module.Card, texts))), as_texts),
    }


def pokerkit():
    module = pytest.importorskip("pokerkit")
    cards = list(module.Card.parse("".join(TEXTS[:52])))
    return {
        "ids": (module.StandardHighHand.from_game, lambda hand: (tuple(cards[card] for card in hand),)),
        "text": (module.StandardHighHand.from_game, lambda hand: (joined(hand),)),
    }


def poker_equity():
    """It reads text only, and has no call for one hand: that is a batch of one."""
    call = (pytest.importorskip("poker_equity").score_batch, lambda hand: ("high", [joined(hand)]))
    return {"ids": call, "text": call}


PEERS = {
    "phevaluator": phevaluator,
    "phevaluator's private C call": phevaluator_private,
    "eval7": eval7,
    "poker-equity": poker_equity,
    "treys": treys,
    "pokerkit": pokerkit,
}
HANDS_TIMED = {"treys": 1000, "pokerkit": 100}


def joined(hand):
    return "".join(TEXTS[card] for card in hand)


def as_texts(hand):
    return ([TEXTS[card] for card in hand],)


def calls(function, arguments_of, hands=10_000, name="rank-hands"):
    """One call for each random seven-card hand, with no Python loop around it to add to its cost."""
    arguments = [arguments_of(hand) for hand in random_ids(hands).tolist()]
    return Job(lambda: deque(starmap(function, arguments), maxlen=0), hands, name)


def single_calls(peer, form):
    forms = PEERS[peer]()
    if form not in forms:
        pytest.skip(f"{peer} takes no {form}")
    return calls(*forms[form], HANDS_TIMED.get(peer, 10_000), peer)


def loop(peer):
    """The peer's quickest way to a list of scores."""
    hands = random_ids(HANDS_TIMED.get(peer, 10_000)).tolist()
    if peer == "poker-equity":
        score_batch, texts = pytest.importorskip("poker_equity").score_batch, list(map(joined, hands))
        return Job(lambda: score_batch("high", texts), len(hands), "poker-equity, batch")
    function, arguments_of = PEERS[peer]()["ids"]
    arguments = list(map(arguments_of, hands))
    return Job(lambda: [function(*each) for each in arguments], len(hands), f"{peer}, loop")
