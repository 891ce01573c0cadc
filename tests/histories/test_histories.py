"""`rh.histories`: its sources, its errors, rake in PHH, and all-in winnings."""

import gzip
import io
import itertools
import tracemalloc
import zipfile
from decimal import Decimal

import pytest

import rankhands as rh
from rankhands._histories import batches
from rankhands._histories.hand import price_all_ins
from tests.histories.histories import BOARD, DEALT, history, settle_all, settle_text, settled
from tests.histories.site_hands import BLINDS, FORMATS, GGPOKER, POKERSTARS, RUN_OUT, SITES, WINAMAX, stars


def ids(source, **options):
    return [hand.id for hand in rh.histories(source, **options)]


def numbered(count):
    return "\n\n".join(POKERSTARS.replace("#101", f"#{number}") for number in range(count))


def test_every_kind_of_source(tmp_path):
    path = tmp_path / "a.txt"
    path.write_text(POKERSTARS)
    with zipfile.ZipFile(tmp_path / "b.zip", "w") as archive:
        archive.writestr("day/gg", GGPOKER)
        archive.writestr("read me.txt", "Your hands, as you asked.")
    (tmp_path / "c.dat").write_bytes(gzip.compress(FORMATS["Home"].encode()))
    (tmp_path / "d.png").write_bytes(b"\x89PNG")
    with path.open() as text, path.open("rb") as binary:
        assert ids([path, str(path), text, binary, path.read_bytes(), io.StringIO(POKERSTARS)]) == ["101"] * 6
    with pytest.warns(UserWarning, match=r"left out, as not a hand history: .*read me\.txt and 1 more"):
        assert [hand.site for hand in rh.histories(tmp_path)] == ["PokerStars", "GGPoker", "Home"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\r\r\n"])
def test_encodings_and_line_ends(encoding, newline, recwarn):
    text = (WINAMAX.replace("ann", "Zoë") + "\n") * 2
    hands = rh.histories(text.replace("\n", newline).encode(encoding))
    assert [(hand.players[0], hand.currency, hand.agrees) for hand in hands] == [("Zoë", "EUR", True)] * 2
    assert ["Windows-1252" in str(each.message) for each in recwarn] == [True] * (encoding == "cp1252")


@pytest.mark.parametrize("between", ["", "\ufeff", "\n", "\n\n\n", "\n\n*********** # 2 **************\n"])
def test_files_of_all_the_sites_may_be_joined(between):
    hands = settle_text(between.join(text.rstrip().removeprefix("#Game No : 101\n") for text in SITES.values()))
    assert [(hand.site, hand.agrees) for hand in hands] == [(site.split()[0], True) for site in SITES]


def test_a_hand_that_cannot_be_read_is_named_and_the_rest_go_on():
    cut, headless = POKERSTARS[:400], POKERSTARS.replace("Hand #101", "Hnad")
    text = f"{POKERSTARS}\n{cut}{POKERSTARS}\n{headless}\n{POKERSTARS}"
    first, cut_off, second, stray, third = settle_text(text)
    assert [hand.line for hand in (first, second, third)] == [1, 42, 102]
    assert str(cut_off).startswith("-, hand at line 31: ")
    assert str(stray) == "-: line 74: this is part of a hand whose start is missing or not known"
    with pytest.warns(UserWarning, match="left out: -") as warned:
        assert len(ids(io.StringIO(text))) == 3
    assert len(warned) == 2


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("missing.txt", "missing.txt: No such file"),
        (POKERSTARS, "is not a path: give the text"),
        (5, "5 is not a path or an open file"),
        (b"", "there is no hand in it"),
        (b"%PDF-1.7", "this is a PDF"),
        (POKERSTARS[:400].encode(), "hand at line 1"),
    ],
    ids=range(6),
)
def test_where_nothing_can_be_read_it_raises(source, message):
    with pytest.raises(rh.PokerError, match=message):
        ids(source)


def test_a_hand_that_is_too_long_is_passed_over():
    error, hand = settle_text(POKERSTARS + "ann has timed out\n" * 70_000 + GGPOKER)
    assert (str(error), hand.line) == ("-: line 1: a hand has at most 1,000,000 characters", 70_030)


def test_hands_are_read_as_they_are_asked_for_in_flat_memory():
    class Endless(io.TextIOBase):
        def read(self, size):
            return f"{POKERSTARS}\n" * 50

    hands = rh.histories(Endless(), threads=1)
    tracemalloc.start()
    try:
        held = []
        for _ in range(3):
            assert all(hand.agrees for hand in itertools.islice(hands, 100))
            held.append(tracemalloc.get_traced_memory()[0])
    finally:
        tracemalloc.stop()
    assert held[2] - held[1] < 50_000


def test_other_processes_give_the_same_hands_in_order(monkeypatch):
    monkeypatch.setattr(batches, "_HANDS", 2)
    monkeypatch.setattr(batches, "_HANDS_ALONE", 3)
    text = numbered(20).replace("#17:  Hold'em", "#17:  Mahjong").encode()
    alone, shared = (settle_all(text, threads=threads) for threads in (1, 2))
    assert str(alone.pop(17)) == str(shared.pop(17))
    assert alone == shared
    assert [hand.id for hand in shared] == [str(number) for number in range(20) if number != 17]


# PHH

CALLED = f"{DEALT}, p3 cbr 100, p1 cc, p2 f, {BOARD}"


@pytest.mark.parametrize(
    ("result", "agrees", "rake"),
    [
        ({"finishing_stacks": [199, 98, 0]}, True, 3),
        ({"finishing_stacks": [199, 98, 0], "winnings": [199, 0, 0]}, True, 3),
        ({"winnings": [181.8, 0, 0]}, True, "20.20"),
        ({"winnings": [181.7, 0, 0]}, False, 0),
        ({"winnings": [150, 0, 0], "_rake": 52}, True, 52),
        ({"winnings": [203, 0, 0]}, False, 0),
        ({"winnings": [0, 202, 0]}, False, 0),
        ({"finishing_stacks": [202, 98, 0], "winnings": [0, 202, 0]}, False, 0),
        ({"finishing_stacks": [202, 95, 0]}, False, 3),
        ({"winnings": [0, 0, 0]}, None, 0),
        ({"winnings": [99, -2, -100]}, True, 3),
        ({"winnings": [-100, -2, 102]}, False, 0),
    ],
)
def test_rake_and_winnings(result, agrees, rake):
    hand = settled(history(CALLED, **result))
    assert (hand.agrees, hand.rake, hand.collected["p1"]) == (agrees, Decimal(rake), 202 - Decimal(rake))


def test_a_loser_who_does_not_show_was_still_beaten():
    hand = settled(
        history(f"d dh p1 ????, d dh p2 ????, d dh p3 ????, p3 cbr 100, p1 cc, p2 f, {BOARD}, p1 sm AcAd, p3 sm ????")
    )
    assert str(hand).splitlines() == [
        "main pot, 202.00 (p1, p3)",
        "  p3 mucked, or did not show",
        "  high, 202.00, to p1: pair of aces, J-9-7 kickers",
    ]


def test_a_mucked_hand_in_a_split_pot_with_no_low():
    body = f"{BLINDS}; cy: raises $98 to $100; ann: calls $99; bob: folds; {RUN_OUT}; "
    body += "ann: shows [Kc Kd Qc Qd]; cy: mucks hand; ann collected $202 from pot"
    (pot,) = settled(stars(body, "$202 | Rake $0", game="Omaha Hi/Lo No Limit ($1/$2 USD)")).pots
    assert (pot.eligible, pot.notes) == (
        ("ann", "cy"),
        ("cy mucked, or did not show", "nobody has a low, so high takes all"),
    )


@pytest.mark.parametrize(
    ("turns", "result"),
    [
        ("p3 cbr 50, p1 cc, p2 f, d db 2s7h9s", [52, -2, -50]),
        ("p3 cbr 50, p1 cc, p2 cc, d db 2s7h9s, p2 cbr 10, p3 cc", [100, -40, -60]),
        ("p3 cbr 50, p1 cc, p2 cbr 200, p3 cc, d db 2s7h9s", [100, 100, -200]),
    ],
)
def test_a_player_with_an_unknown_stack_who_never_acts_again_was_all_in(turns, result):
    hand = settled(history(f"{DEALT}, {turns}, d db 3h, d db Js", starting_stacks=[float("inf")] * 3))
    assert (hand.unfinished, list(hand.net.values())) == (None, result)


def test_the_public_online_hands(cases):
    raked, unknown = (settle_all(path) for path in sorted((cases / "phh-online").glob("*.phhs"), reverse=True))
    assert ([hand.agrees for hand in raked], raked[1].rake) == ([True] * 21, Decimal("1.20"))
    assert [(hand.unfinished, sum(hand.net.values())) for hand in unknown] == [(None, 0)] * 32
    assert all(award.part == "high" for hand in unknown for pot in hand.pots for award in pot.awards)


# All-in winnings


def shares(hands, board, dead=""):
    """By dealing every way that the board can fall."""
    seen = f"{' '.join(hands)} {board} {dead}".split()
    left = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs" if rank + suit not in seen]
    falls = list(itertools.combinations(left, 5 - len(board.split())))
    won = [0] * len(hands)
    for fall in falls:
        scores = [rh.score(f"{hand} {board} {' '.join(fall)}") for hand in hands]
        for seat, score in enumerate(scores):
            won[seat] += (score == max(scores)) / scores.count(max(scores)) / len(falls)
    return won


def test_each_pot_is_priced_among_its_own_players_after_rake():
    body = f"{BLINDS}; cy: calls $2; ann: calls $1; bob: checks; *** FLOP *** [2s 7h 9s]; ann: bets $38 and is all-in; "
    body += "bob: raises $60 to $98 and is all-in; cy: calls $98 and is all-in; *** TURN *** [2s 7h 9s] [3h]; "
    body += "*** RIVER *** [2s 7h 9s 3h] [Jd]; ann: shows [As Ks]; bob: shows [Qs 8s]; cy: shows [9c 9d]; "
    body += "cy collected $237 from pot"
    hand = settled(stars(body, "$240 Main pot $117. Side pot $120. | Rake $3", stacks=(40, 100, 100)))
    main, side = shares(["As Ks", "Qs 8s", "9c 9d"], "2s 7h 9s"), [0, *shares(["Qs 8s", "9c 9d"], "2s 7h 9s", "As Ks")]
    expected = [117 * one + 120 * other - put_in for one, other, put_in in zip(main, side, (40, 100, 100), strict=True)]
    assert list(map(float, hand.all_in_net.values())) == pytest.approx(expected, abs=0.011)
    assert sum(hand.all_in_net.values()) == sum(hand.net.values()) == -3


ALL_IN = f"{BLINDS}; cy: raises $8 to $10 and is all-in; ann: calls $9; "
CHECKED = RUN_OUT.replace(";", "; ann: checks; bob: checks;") + "; ann: checks; bob: checks"


@pytest.mark.parametrize(
    ("rest", "total"),
    [
        (f"bob: folds; {RUN_OUT}; ann: shows [Ac Ad]; cy: mucks hand; ann collected $22 from pot", 22),
        (
            f"bob: calls $8; {CHECKED}; ann: shows [Ac Ad]; bob: shows [Kc Kd]; cy: shows [Qc Qd]; "
            "ann collected $30 from pot",
            30,
        ),
    ],
)
def test_nothing_is_adjusted_if_a_hand_is_unknown_or_the_betting_reaches_the_river(rest, total):
    hand = settled(stars(ALL_IN + rest, f"${total} | Rake $0", stacks=(100, 100, 10)))
    assert (hand.agrees, hand.all_in_net) == (True, hand.net)


def test_an_all_in_on_sixth_street():
    """bob has 9 flush cards, but the Th that cy showed is gone: 8 of the 39 cards that nobody has seen."""
    script = "d dh p1 AcAd2s, d dh p2 3h4hKh, d dh p3 ????Th, p1 pb, p2 cc, p3 f"
    script += ", d dh p1 7c, d dh p2 Qc, p2 cc, p1 cc, d dh p1 8d, d dh p2 9h, p2 cc, p1 cc"
    script += ", d dh p1 Jd, d dh p2 6s, p2 cbr 8, p1 cc, d dh p1 5c, d dh p2 2d"
    fields = {"variant": "F7S", "antes": [1, 1, 1], "bring_in": 1, "small_bet": 4, "big_bet": 8}
    hand = settled(history(script, starting_stacks=[10, 10, 10], **fields))
    assert (hand.net["p2"], hand.all_in_net["p2"]) == (-10, round(Decimal(21 * 8) / 39 - 10, 2))


def test_a_sampled_all_in_is_priced_alike_alone_and_among_others():
    thirds = ["d dh p1 AcAd2s, d dh p2 3h4hKh, d dh p3 9c9dTh", "d dh p1 AcKd2s, d dh p2 3h3dKh, d dh p3 9c8dTh"]
    later = ", ".join(
        f"d dh p{place % 3 + 1} {rank}{suit}" for place, (rank, suit) in enumerate(itertools.product("567", "cdhs"))
    )
    fields = {"variant": "F7S", "antes": [1000] * 3, "bring_in": 1, "small_bet": 4, "big_bet": 8}
    text = "".join(
        f"[{n}]\n" + history(f"{third}, {later}", starting_stacks=[1000] * 3, **fields)
        for n, third in enumerate(thirds)
    )
    together = settle_text(text)
    price_all_ins(together)
    assert [hand.all_in_net for hand in together] == [hand.all_in_net for hand in settle_text(text)]
    assert all(hand.all_in_net != hand.net for hand in together)
