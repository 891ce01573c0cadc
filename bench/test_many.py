"""`equity_many`, and one `equity` call on a river, beside loops over the first release, eval7 and poker-equity.

The first release is timed if RANKHANDS_RELEASE_PYTHON names a Python that has it installed.
"""

import os

import pytest

import rankhands as rh
from bench.measure import Job, random_ids
from bench.release import release_job

ROWS = 1_000_000
STREETS = {"before the flop": 0, "on the flop": 3, "on the turn": 4, "on the river": 5}


def texts(shown, rows=300):
    cards = random_ids(ROWS, 9)[:rows]
    columns = (cards[:, :2], cards[:, 2:4], cards[:, 4 : 4 + shown])
    return list(zip(*(rh.to_text(column).tolist() for column in columns), strict=True))


def one_call_each(rows):
    return [rh.equity([first, second], board=board, threads=1) for first, second, board in rows]


def release_rate(rows):
    with release_job(one_call_each, rows, count=len(rows)) as job:
        return len(rows) / min(job.seconds() for _ in range(5))


def peer_rates(rows):
    """eval7 cannot count every deal, so it is given as many random ones, up to 10,000."""
    eval7, peer = pytest.importorskip("eval7"), pytest.importorskip("poker_equity")
    deals = min(10_000, rh.equity(rows[0][:2], board=rows[0][2]).deals)

    def by_eval7():
        for first, second, board in rows:
            hand, rival, shared = ([eval7.Card(card) for card in text.split()] for text in (first, second, board))
            eval7.py_hand_vs_range_monte_carlo(hand, [(tuple(rival), 1.0)], shared, deals)

    def by_poker_equity():
        for *hands, board in ([text.replace(" ", "") for text in row] for row in rows):
            peer.exact_from_text("holdem", hands, board=board)

    rates = {"eval7": Job(by_eval7, len(rows)).rate(), "poker-equity": Job(by_poker_equity, len(rows)).rate()}
    if "RANKHANDS_RELEASE_PYTHON" in os.environ:
        rates["the first release"] = release_rate(rows)
    return rates


@pytest.mark.parametrize("street", STREETS)
def test_a_million_all_ins(record, street):
    cards, shown = random_ids(ROWS, 9), STREETS[street]
    job = Job(lambda: rh.equity_many([cards[:, :2], cards[:, 2:4]], board=cards[:, 4 : 4 + shown], threads=1), ROWS)
    ours = job.rate() if shown > 3 else ROWS / job.seconds()
    for name, theirs in peer_rates(texts(shown, 100 if shown else 4)).items():
        record(f"equity_many, {street}", f"a loop over {name}", ours, theirs, "spots/s")


def test_one_call_on_a_river(record):
    rows = texts(5)
    ours = Job(lambda: one_call_each(rows), len(rows))
    rate = ours.rate()
    for name, theirs in peer_rates(rows).items():
        record("one equity call on a river", name, rate, theirs, "spots/s")
