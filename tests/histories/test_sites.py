"""Each site's text: what is read, what is refused, and what the audit catches."""

import json
import random
import re
from datetime import UTC, datetime
from decimal import Decimal, localcontext

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rankhands as rh
from rankhands._histories.sites.words import amount
from tests.histories import as_pokerstars
from tests.histories.histories import settle_all, settle_text, settled
from tests.histories.site_hands import (
    BLINDS,
    FORMATS,
    PARTYPOKER,
    POKER888,
    POKERSTARS,
    RUN_OUT,
    SITES,
    action,
    ohh_fields,
    stars,
)

every_format = pytest.mark.parametrize("site", FORMATS)
every_site = pytest.mark.parametrize("site", SITES)
GG = "Poker Hand #HD1: "


def net(text):
    hand = settled(text)
    assert hand.agrees is True
    return [float(amount) for amount in hand.net.values()]


@every_format
def test_one_hand_is_the_same_in_every_format(site):
    hand = settled(FORMATS[site])
    assert (hand.site, hand.table, hand.hero) == (site.split()[0], "Vega II", "ann")
    assert (hand.game, hand.betting, hand.big_blind, hand.players) == ("holdem", "no-limit", 2, ("ann", "bob", "cy"))
    assert "101" in hand.id
    assert hand.currency == ("EUR" if site == "Winamax" else "USD")
    assert (hand.time if hand.time.tzinfo else hand.time.replace(tzinfo=UTC)) == datetime(
        2020, 3, 4, 10, 6, 7, tzinfo=UTC
    )
    assert hand.boards == [("2s", "7h", "9s", "3h", "Js")]
    assert [(each.player, each.kind, each.amount) for each in hand.actions] == [
        *[("ann", "blind", 1), ("bob", "blind", 2), ("cy", "raise", 150), ("ann", "call", 39), ("bob", "call", 98)]
    ]
    assert (hand.agrees, hand.rake, hand.returned) == (True, 3, {"cy": 50})
    assert hand.collected == {"ann": 117, "bob": 0, "cy": 120}
    assert hand.net == {"ann": 77, "bob": -100, "cy": 20}
    assert [(pot.amount, pot.awards[0].player) for pot in hand.pots] == [(117, "ann"), (120, "cy")]


@every_format
def test_the_result_is_the_rules_own(site):
    """With a king on the river the record pays the wrong player."""
    hand = settled(FORMATS[site].replace("Js", "Ks"))
    assert (hand.agrees, hand.winners, hand.collected["ann"]) == (False, ["cy"], 0)


@every_format
@pytest.mark.parametrize("paid", ["121", "80"])
def test_a_winner_who_is_paid_too_much_or_too_little_is_caught(site, paid):
    assert settled(FORMATS[site].replace("117", paid)).agrees is False


@every_format
@pytest.mark.parametrize(
    "names",
    [
        ("a: b", "a: b: folds", "[x] (1)"),
        ("Seat 1", "Total pot", "Dealt to"),
        ("10", "10 calls", "x:"),
        ("Zoë $5 ($1)", "张 三", "/\\o[As]"),
    ],
)
def test_names_may_hold_anything(site, names):
    others = dict(zip(("ann", "bob", "cy"), names, strict=True))
    spelled = (lambda name: json.dumps(name)[1:-1]) if site == "Home" else str
    hand = settled(re.sub(r"\b(ann|bob|cy)\b", lambda name: spelled(others[name[0]]), FORMATS[site]))
    assert (hand.agrees, hand.net) == (True, dict(zip(names, (77, -100, 20), strict=True)))


@every_site
@pytest.mark.parametrize("line", ["cy tips the dealer $5", "The house adds 10 to the pot"])
def test_a_line_that_may_move_money_is_never_passed_over(site, line):
    lines = SITES[site].splitlines()
    lines.insert(-3, line)
    with pytest.raises(
        rh.PokerError, match=rf"line {len(lines) - 3}, '{re.escape(line)}': this line is not understood"
    ):
        settled("\n".join(lines))


@every_site
def test_a_hand_that_is_cut_off_anywhere_is_never_taken_for_another_result(site):
    text = SITES[site]
    for end in range(0, len(text), 7):
        for hand in settle_text(text[:end]):
            if not isinstance(hand, rh.PokerError) and hand.agrees:
                assert hand.winners == ["ann"], text[:end]


def test_chat_and_comings_and_goings():
    chatter = [
        'bob said, "cy collected $500 from pot"',
        'eve9 [observer] said, "PokerStars Hand #5: Hold\'em"',
        "eve9 joins the table at seat #2",
        "ann has timed out while disconnected",
        "cy wins the $5 bounty for eliminating bob",
        "bob finished the tournament in 3rd place and received $1.60.",
    ]
    assert net(POKERSTARS.replace("ann: calls", "\n".join([*chatter, "ann: calls"]))) == [77, -100, 20]
    assert net(PARTYPOKER.replace("ann is all", "bob: I win 500\neve9 has joined the table.\nann is all")) == [
        77,
        -100,
        20,
    ]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *[("1,192.48", "1192.48"), ("1.192,48", "1192.48"), ("1 192,48", "1192.48"), ("1\xa0192", "1192")],
        *[("1.200", "1200"), ("1,200", "1200"), ("0,25", "0.25"), ("0.125", "0.125"), ("12,34,567", "1234567")],
        *[("1'000.5", "1000.5"), ("1,234,567", "1234567"), ("133.5", "133.5")],
    ],
)
def test_amounts(text, value):
    assert amount(text) == Decimal(value)


@pytest.mark.parametrize("text", ["1,2,3", "1.5.0", "1 5", "9" * 40])
def test_what_is_no_amount(text):
    with pytest.raises(rh.PokerError, match="is not an amount"):
        amount(text)


def test_cards_and_money_in_another_language():
    swedish = re.sub(r"\$(\d+)", r"\1,00 $", POKER888).replace("Ac, Ad", "Ec, Ed").replace("Qc, Qd", "Dc, Dd")
    assert net(swedish.replace("Js", "Kns")) == [77, -100, 20]


FOLDS = "ann: folds; bob: folds"


@pytest.mark.parametrize(
    ("body", "total", "result"),
    [
        (  # The small blind is dead, and the big one is live.
            f"{BLINDS}; dee: posts small & big blinds $3; cy: folds; dee: raises $4 to $6; {FOLDS}; "
            "Uncalled bet ($4) returned to dee; dee collected $6 from pot",
            "$6 | Rake $0",
            [-1, -2, 0, 3],
        ),
        (
            f"{BLINDS}; dee: posts small blind $1; cy: folds; dee: folds; ann: folds; "
            "Uncalled bet ($1) returned to bob; bob collected $3 from pot",
            "$3 | Rake $0",
            [-1, 2, 0, -1],
        ),
        (  # Play opens on the straddler's left.
            f"{BLINDS}; cy: posts straddle $4; dee: folds; {FOLDS}; "
            "Uncalled bet ($2) returned to cy; cy collected $5 from pot",
            "$5 | Rake $0",
            [-1, -2, 3, 0],
        ),
        (  # There is no small blind.
            "ann: posts big blind $2; bob: folds; cy: folds; dee: raises $2 to $4; ann: folds; "
            "Uncalled bet ($2) returned to dee; dee collected $4 from pot",
            "$4 | Rake $0",
            [-2, 0, 0, 2],
        ),
        (  # ann leaves before her turn.
            f"{BLINDS}; ann: folds; ann leaves the table; cy: folds; dee: folds; "
            "Uncalled bet ($1) returned to bob; bob collected $2 from pot",
            "$2 | Rake $0",
            [-1, 1, 0, 0],
        ),
        (  # A bomb pot.
            "; ".join(f"{name}: posts the ante $5" for name in ("ann", "bob", "cy", "dee"))
            + "; *** FLOP *** [2s 7h 9s]; ann: bets $9; bob: folds; cy: folds; dee: folds; "
            "Uncalled bet ($9) returned to ann; ann collected $19 from pot",
            "$20 | Rake $1",
            [14, -5, -5, -5],
        ),
    ],
)
def test_forced_bets(body, total, result):
    assert net(stars(body, total, stacks=[100] * 4)) == result


def test_a_cap_is_as_good_as_all_in():
    body = f"{BLINDS}; cy: raises $38 to $40 and has reached the $40 cap; ann: calls $39 and has reached the $40 cap; "
    body += f"bob: folds; {RUN_OUT}; ann: shows [Ac Ad]; cy: shows [Kc Kd]; ann collected $80 from pot"
    hand = settled(stars(body, "$82 | Rake $2", game="Hold'em No Limit ($1/$2 - $40 Cap -  USD)"))
    assert (hand.agrees, hand.finishing_stacks) == (True, [140, 98, 60])
    with pytest.raises(rh.PokerError, match="the pot is paid, but ann is to act"):
        settled(stars(body, "$82 | Rake $2"))


def test_a_player_who_is_away_is_folded_though_all_in():
    body = "ann: posts small blind $1 and is all-in; bob: posts big blind $2; cy: raises $2 to $4; "
    body += f"{FOLDS}; Uncalled bet ($2) returned to cy; cy collected $5 from pot"
    assert net(stars(body, "$5 | Rake $0", stacks=(1, 100, 100))) == [-1, -2, 3]


TURNED = f"{BLINDS}; cy: folds; ann: calls $1; bob: checks; *** FLOP *** [2s 7h 9s]; ann: checks; bob: checks; "
TURNED += "*** TURN *** [2s 7h 9s] [3h]; ann: bets $98 and is all-in; bob: calls $98 and is all-in; "
SHOWN = "ann: shows [Ac Ad]; bob: shows [Kc Kd]"


def test_running_it_three_times():
    rivers = zip(("FIRST", "SECOND", "THIRD"), ("Js", "Ks", "4c"), strict=True)
    body = TURNED + "; ".join(f"*** {run} RIVER *** [2s 7h 9s 3h] [{card}]" for run, card in rivers) + f"; {SHOWN}; "

    def paying(ann, bob):
        return settled(stars(f"{body}ann collected ${ann} from pot; bob collected ${bob} from pot", "$200 | Rake $0"))

    hand = paying("133.34", "66.66")
    assert (hand.agrees, [board[-1] for board in hand.boards]) == (True, ["Js", "Ks", "4c"])
    assert [(award.part, award.player) for award in hand.pots[0].awards] == [
        ("run 1 high", "ann"),
        ("run 2 high", "bob"),
        ("run 3 high", "ann"),
    ]
    assert [paying(*paid).agrees for paid in [("133.33", "66.67"), ("133.35", "66.65"), (100, 100)]] == [
        True,
        False,
        False,
    ]
    with pytest.raises(rh.PokerError, match="the Js is repeated"):
        settled(
            stars(
                body.replace("[4c]", "[Js]").replace("[Ks]", "[Js]") + "ann collected $200 from pot", "$200 | Rake $0"
            )
        )


@pytest.mark.parametrize(
    ("start", "lines", "result", "worth"),
    [
        ("PokerStars Hand #1: ", "ann cashed out the hand for $185 | Cash Out Fee $2", [85, -100, 0], {"ann": -11}),
        (GG, "ann: Pays Cashout Risk ($11); ann collected $196 from pot", [85, -100, 0], {"ann": -11}),
        (GG, "bob: Receives Cashout ($8.50); ann collected $196 from pot", [96, -91.5, 0], {"bob": 8.5}),
    ],
)
def test_cashing_out(start, lines, result, worth):
    text = stars(f"{TURNED}*** RIVER *** [2s 7h 9s 3h] [Js]; {SHOWN}; {lines}", "$200 | Rake $4", start=start)
    hand = settled(text)
    assert (net(text), hand.cash_outs, hand.collected["ann"]) == (result, worth, 196)
    assert hand.all_in_net == {"ann": Decimal("87.09"), "bob": Decimal("-91.09"), "cy": 0}  # bob has 2 outs of 44.


def test_a_pot_is_raked_no_more_than_the_record_says():
    moved = POKERSTARS.replace("$117", "$119").replace("$120", "$118")
    moved = moved.replace("Main pot $119. Side pot $118.", "Main pot $117. Side pot $120.")
    assert settled(moved).agrees is False
    unstated = moved.replace(" Main pot $117. Side pot $120.", "")
    assert settled(unstated).collected == {"ann": 119, "bob": 0, "cy": 118}
    assert settled(unstated.replace("$119", "$121").replace("$118", "$116")).agrees is False


@pytest.mark.parametrize("site", ["PokerStars", "GGPoker", "Winamax"])
@pytest.mark.parametrize("won", [117, 118])
def test_the_summary_is_checked_too(site, won):
    hand = settled(re.sub(r"Seat 1: .* won .*\n", "", SITES[site]) + f"Seat 1: ann won ({won})\n")
    assert (hand.agrees, hand.collected["ann"], hand.recorded_winnings["ann"]) == (won == 117, 117, won)


@pytest.mark.parametrize("site", ["PokerStars", "GGPoker", "Winamax", "Winning"])
@pytest.mark.parametrize("total", ["236", "238", "241", "240.0001"])
def test_a_wrong_total_is_caught(site, total):
    hand = settled(re.sub(r"(Total pot \$?)[\d.]+", rf"\g<1>{total}", SITES[site]))
    assert (hand.agrees, hand.net) == (False, {"ann": 77, "bob": -100, "cy": 20})
    assert re.fullmatch(r"the summary has a total pot of 2\S+, but the bets make 240.00", hand.pots[0].notes[0])


@pytest.mark.parametrize("site", [site for site in SITES if "Board" in SITES[site] and "party" not in site])
@pytest.mark.parametrize("board", ["2s 7h 9s 3h Jd", "2s 7h 9s 3h", "7h 9s 3h Js", "2s 7h 9s Js 3h 3h"])
def test_a_wrong_copy_of_the_board_is_caught(site, board):
    hand = settled(re.sub(r"(Board:? )\[.*\]", rf"\1[{board}]", SITES[site]))
    assert (hand.agrees, hand.boards) == (False, [("2s", "7h", "9s", "3h", "Js")])
    assert hand.pots[0].notes[0] == f"the summary has the board {board}, which was not dealt"


def test_a_wrong_board_that_decides_nothing_is_only_noted():
    body = f"{BLINDS}; cy: folds; ann: calls $1; bob: checks; *** FLOP *** [2s 7h 9s]; ann: folds"
    hand = settled(stars(f"{body}; bob collected $4 from pot", "$4 | Rake $0\nBoard [2s 7h 9d]"))
    assert (hand.agrees, hand.pots[0].notes) == (True, ("the summary has the board 2s 7h 9d, which was not dealt",))


@pytest.mark.parametrize(
    ("listed", "agrees"),
    [
        ("FIRST Board [2s 7h 9s 3h Js]\nSECOND Board [2s 7h 9s 3h 4d]", True),
        ("FIRST Board [7h 2s 9s 3h Js]\nSECOND Board [4d]", True),
        ("Board [2s 7h 9s 3h Js]\nBoard [2s 7h 9s 3h 4d]", True),
        ("Board 1 [2s 7h 9s 3h 4d]\nBoard 2 [2s 7h 9s 3h Js]", False),
        ("SECOND Board [4c]", False),
        ("THIRD Board [4d]", False),
    ],
)
def test_the_summary_lists_each_run(listed, agrees):
    body = (
        f"{BLINDS}; cy: folds; ann: raises $98 to $100; bob: calls $98; {RUN_OUT}; "
        "*** SECOND RIVER *** [2s 7h 9s 3h] [4d]; ann: shows [Ac Ad]; bob: shows [Kc Kd]; ann collected $200 from pot"
    )
    assert settled(stars(body, f"$200 | Rake $0\n{listed}")).agrees is agrees


def test_a_small_blind_that_is_written_after_the_big_one_is_live():
    body = "ann: posts big blind $2; bob: posts small blind $1; bob: folds; Uncalled bet ($1) returned to ann"
    hand = settled(stars(f"{body}; ann collected $2 from pot", "$2 | Rake $0", (100, 100)))
    assert (hand.agrees, hand.returned, hand.collected["ann"]) == (True, {"ann": 1}, 2)
    assert [each.kind for each in hand.actions] == ["blind", "blind", "fold"]


@pytest.mark.parametrize("raises", ["raises to $6", "raises $4 to $6", "completes it to $6"])
def test_a_raise_is_known_by_its_total(raises):
    body = f"{BLINDS}; cy: {raises}; ann: folds; bob: folds; Uncalled bet ($4) returned to cy; cy collected $5 from pot"
    assert net(stars(body, "$5 | Rake $0")) == [-1, -2, 3]


@pytest.mark.parametrize("mark", ["[ADM ID: M7A3E8C0]", "[AAMS ID: M7A3E8C0]"])
def test_the_regulators_number_in_a_header(mark):
    hand = settled(POKERSTARS.replace("USD) - ", f"USD) {mark} - "))
    assert (hand.agrees, hand.big_blind, hand.time) == (True, 2, settled(POKERSTARS).time)


@pytest.mark.parametrize(
    ("stacks", "to", "is_legal"),
    [
        ((50, 1, 50), 6, True),
        ((50, 1, 50), 7, True),
        ((50, 1, 7), 7, True),
        ((50, 1, 6), 7, False),
        ((50, 1, 50), 8, False),
    ],
)
def test_a_pot_limit_raise_may_count_a_short_blind_as_whole(stacks, to, is_legal):
    body = (
        f"ann: posts small blind $1; bob: posts big blind $1 and is all-in; cy: raises ${to - 2} to ${to}; ann: folds; "
        f"{RUN_OUT}; cy: shows [Ac Ad]; bob: shows [Qc Qd]; cy collected $3 from pot"
    )
    text = stars(body, "$3 | Rake $0", stacks, "Hold'em Pot Limit ($1/$2 USD)")
    if is_legal:
        assert settled(text).agrees
    else:
        with pytest.raises(rh.PokerError, match="not legal"):
            settled(text)


def test_a_cancelled_hand_moves_no_money():
    hand = settled(stars("ann: posts small blind $1; Hand cancelled", "$0 | Rake $0"))
    assert (hand.agrees, hand.unfinished, hand.net) == (None, "it was cancelled", {"ann": 0})


def test_a_tournament_whose_blinds_are_not_written():
    text = """***** Hand History for Game 1 *****
NL Texas Hold'em $1 USD Buy-in Trny: 77 Level: 3  Blinds(500/1.000) - Monday, August 30, 15:50:00 EDT 2010
Table Turbo #1 (Real Money)
Seat 3 is the button
Seat 1: ann ( 7,000 )
Seat 2: bob ( 7,000 )
Seat 3: cy ( 7,000 )
** Dealing down cards **
cy raises [2,000]
ann folds
bob folds
cy wins 3,500 chips
"""
    hand = settled(text)
    assert (hand.tournament, hand.currency, net(text)) == ("77", "tournament chips", [-500, -1000, 1500])
    assert settled(text.replace("3,500", "3,450")).agrees is False  # A tournament has no rake.


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "ann: calls $39",
            "ann: calls $38",
            "line 12, 'ann: calls $38 and is all-in': not legal; ann may: fold, call (39.00)",
        ),
        ("ann: calls $39 and is all-in\n", "", "line 12, 'bob: calls $98 and is all-in': it is ann's turn"),
        ("[Qc Qd] (a", "[Qc Js] (a", "the Js is repeated"),
        ("[Qc Qd] (a", "[Qc Qh] (a", "'bob' has 3 different cards, but was dealt 2"),
        ("[Qc Qd] (a", "[Qc 1d] (a", "line 19, 'bob: shows [Qc 1d] (a pair of Queens)': '1d' is not a card"),
        ("[2s 7h 9s] [3h]", "[2s 7h 8s] [3h]", "this is not the board that was dealt"),
        ("*** RIVER *** [2s 7h 9s 3h] [Js]\n", "", "the pot is paid, but the board is not complete"),
        ("Seat 3: bob ($100", "Seat 3: ann ($100", "'ann' is listed twice"),
        ("Hold'em", "Mahjong", "the game 'Mahjong No Limit' is not known"),
        ("Hold'em", "6+ Hold'em", "is not in the deck"),
        ("| Rake $3", "| Rake $3 | Tip $1", "this line is not understood"),
        ("cy collected", "dee collected", "'dee' is paid, but was not in the hand"),
        ("Vega II", "V" * 2000, "a line has at most 2,000 characters"),
    ],
)
def test_a_fault_is_named(old, new, message):
    with pytest.raises(rh.PokerError) as error:
        settled(POKERSTARS.replace(old, new))
    assert str(error.value).startswith("-, hand at line 1: ")
    assert message in str(error.value)


def test_the_callers_decimal_context_rounds_nothing():
    with localcontext(prec=2):
        hand = settled(
            POKERSTARS.replace("($150 in", "($1234.56 in").replace("$148 to $150 and is all-in", "$148 to $150")
        )
        assert (hand.agrees, hand.finishing_stacks[2], hand.net["ann"]) == (True, Decimal("1254.56"), 77)


@pytest.mark.parametrize("words", as_pokerstars.GAMES)
def test_hands_that_the_table_plays_come_back_from_their_text(words):
    for number in range(15):
        rng = random.Random(number)
        names = ["ann", "bob b", "cy:", "dee", "e"][: rng.randint(2, 5)]
        stacks = [Decimal(rng.choice([rng.randrange(11, 400), 2000])).scaleb(-2) for _ in names]
        text, after = as_pokerstars.played(words, number, names, stacks)
        (hand,) = settle_text(text)
        assert not isinstance(hand, rh.PokerError), f"{hand}\n{text}"
        assert (hand.agrees, dict(zip(hand.players, hand.finishing_stacks, strict=True))) == (True, after), text
        assert sum(hand.all_in_net.values()) == 0, text


def ohh(**changes):
    return json.dumps({"ohh": ohh_fields() | changes})


@pytest.mark.parametrize("joined", ["{}\n\n{}", "{}\n{}", "[{},{}]", "[\n{},\n{}\n]\n"])
def test_open_hand_histories_are_stored_in_several_ways(joined):
    assert [hand.id for hand in settle_text(joined.format(ohh(), ohh(game_number=102)))] == ["101", "102"]


@pytest.mark.parametrize(("raised", "called"), [(7, 6), (8, 6), (8, 8)])
def test_an_amount_in_open_hand_history_is_what_is_added_or_the_whole_bet(raised, called):
    preflop = [action(0, "Post SB", 1), action(1, "Post BB", 2), action(2, "Fold")]
    preflop += [action(0, "Raise", raised), action(1, "Call", called)]
    flop = {"street": "Flop", "cards": ["2s", "7h", "9s"], "actions": [action(0, "Bet", 5), action(1, "Fold")]}
    pots = [{"amount": 16, "rake": 1, "player_wins": [{"player_id": 0, "win_amount": 15}]}]
    assert net(ohh(rounds=[{"street": "Preflop", "actions": preflop}, flop], pots=pots)) == [7, -8, 0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (ohh()[:-9], "not valid JSON"),
        (ohh(bet_limit=None), "the field bet_limit is missing"),
        (ohh(players=[1]), "must be an array of objects"),
        (
            ohh(rounds=[{"street": "Preflop", "actions": [action(0, "Tips", 1)]}]),
            "action 1, 'ann Tips 1': this action is",
        ),
        (ohh(rounds=[{"street": "Preflop", "actions": [action(9, "Fold")]}]), "no player has the id 9"),
        (ohh(big_blind_amount=-2), "cannot be negative"),
    ],
    ids=range(6),
)
def test_a_fault_in_open_hand_history_is_named(text, message):
    with pytest.raises(rh.PokerError, match=message):
        settled(text)


def test_open_hand_history_with_a_point_in_every_number():
    assert net(re.sub(r"(?<=: )(\d+)(?=[,}])", r"\1.0", ohh())) == [77, -100, 20]


def test_open_hand_history_with_no_result():
    hand = settled(ohh(pots=[]))
    assert (hand.agrees, hand.collected) == (None, {"ann": 120, "bob": 0, "cy": 120})


PIECES = [*"0159.,[]():$ \n", "ann", "cy", "Js", "Ac", "folds", "999999", "0.001", "null", "-1", "FIRST "]


def damaged(text, rng):
    lines = text.split("\n")
    for _ in range(rng.randint(1, 3)):
        place, other = (
            rng.randrange(len(lines)),
            rng.choice(rng.choice([lines, rng.choice(list(SITES.values())).split("\n")])),
        )
        words = re.split(r"(\W)", lines[place])
        words[rng.randrange(len(words))] = rng.choice(PIECES)
        lines[place : place + 1] = rng.choice([[], [other], [other, lines[place]], *[["".join(words)]] * 3]) or [""]
    return "\n".join(lines)


def check_that_no_chip_is_lost(text):
    for hand in settle_text(text):
        if not isinstance(hand, rh.PokerError):
            json.dumps(hand.as_dict())
            assert bool(hand.pots) != bool(hand.unfinished), text
            assert min(hand.collected.values(), default=0) >= 0, text
            if not hand.unfinished:
                assert sum(hand.collected.values()) == sum(pot.amount for pot in hand.pots), text
                assert sum(hand.net.values()) + hand.rake >= sum(hand.cash_outs.values()), text


@given(st.sampled_from(list(FORMATS.values())), st.integers(0, 2**32))
def test_a_damaged_hand_is_refused_or_settled_without_losing_a_chip(text, seed):
    check_that_no_chip_is_lost(damaged(text, random.Random(seed)))


EDITED = {
    "ggpoker/CashGame/GeneralHands/MultiplePosts.txt": "its bets make a pot of 14.30, not 13.30",
    "pokerstars/CashGame/ExtraHands/UncontestedWinnerFlash.txt": "its bets make a pot of 0.25, not 0.20",
    "pokerstars/CashGame/ExtraHands/UtcTimestampFormat.txt": "3.30 and a rake of 0.36 are more than the pot of 3.60",
    "pokerstars/CashGame/Limits/AnteTable.txt": "its bets make a pot of 0.90, not 0.50",
    "winning/CashGame/HandActionTests/PostingDead.txt": "the pot lacks the dead blind",
}
UNREADABLE = {
    "888poker/CashGame/ValidHandTests/InValidHand_1.txt": "the board has 3 known cards here",
    "partypoker/CashGame/Limits/Limit6.txt": "cut off",
    "partypoker/CashGame/PlayerTests/WithAnonomous.txt": "'WolfgangCutler raises [$5 USD]'",
    "partypoker/CashGame/ValidHandTests/InValidHand_1.txt": "cut off",
    "pokerstars/CashGame/PlayerTests/WithSittingOut.txt": "'Blahdieblah: posts big blind $0.16'",
    "pokerstars/CashGame/StreetTests/River.txt": "the 5d is repeated",
    "pokerstars/CashGame/ValidHandTests/InValidHand_1.txt": "cut off",
    "winamax/CashGame/HandActionTests/PostingDead.txt": "'Dbrz34 calls 0.50€': not legal",
    "winamax/CashGame/ValidHandTests/InValidHand_1.txt": "no hand starts",
}


@pytest.mark.filterwarnings("ignore:left out", "ignore:text that is not")
def test_every_whole_and_valid_public_sample_agrees(cases):
    found = settle_all(cases / "sites")
    hands = [hand for hand in found if not isinstance(hand, rh.PokerError)]
    errors = [str(error) for error in found if isinstance(error, rh.PokerError)]
    assert {hand.file for hand in hands if hand.agrees is False} == {str(cases / "sites" / name) for name in EDITED}
    assert [hand.unfinished for hand in hands if hand.agrees is None] == ["it was cancelled"]
    assert len(hands) > 300
    for error, (name, why) in zip(errors, UNREADABLE.items(), strict=True):
        assert error.startswith(str(cases / "sites" / name))
        assert why in error
    assert all(sum(hand.net.values()) + hand.rake == sum(hand.cash_outs.values()) for hand in hands)


@pytest.mark.parametrize(
    ("stacks", "turns", "pot"),
    [
        ((100, 1.5, 100), "cy: calls $2; ann: folds; Uncalled bet ($0.50) returned to cy", 4),
        ((100, 1.5, 100), "cy: calls $1.50; ann: folds", 4),
        ((100, 1.5, 1.75), "cy: calls $1.75 and is all-in; ann: calls $0.75", 5),
    ],
)
def test_houses_differ_on_a_short_big_blind(stacks, turns, pot):
    body = f"ann: posts small blind $1; bob: posts big blind $1.50 and is all-in; {turns}; {RUN_OUT}; "
    assert settled(stars(f"{body}cy: shows [Ac Ad]; cy collected ${pot} from pot", f"${pot} | Rake $0", stacks)).agrees


@pytest.mark.parametrize(
    ("short", "raised", "is_legal"), [(5, 20, True), (5, 25, True), (15, 35, True), (15, 20, True), (15, 30, False)]
)
def test_houses_differ_on_a_short_all_in_under_limit_betting(short, raised, is_legal):
    body = "ann: posts small blind $10; bob: posts big blind $20; cy: calls $20; ann: calls $10; bob: checks; "
    body += RUN_OUT.replace(";", f"; ann: bets ${short}; bob: raises $1 to ${raised}; cy: folds;", 1)
    body += f"; ann: shows [Ac Ad]; ann collected ${60 + 2 * short} from pot"
    game = "Hold'em Limit ($20/$40 USD)"
    (hand,) = settle_text(stars(body, f"${60 + 2 * short} | Rake $0", (20 + short, 100, 100), game))
    assert hand.agrees if is_legal else "not legal; bob may" in str(hand)


@pytest.mark.parametrize(("fourth", "is_legal"), [("[Kd] [Kc]", True), ("[Kd] [Qc]", False), ("[Kd] [X]", True)])
def test_the_big_bet_on_an_open_pair(fourth, is_legal):
    body = "*** 3rd STREET ***; Dealt to ann [2c]; Dealt to bob [Kd]; ann: brings in for $1; bob: calls $1; "
    body += f"*** 4th STREET ***; Dealt to ann [2c] [7d]; Dealt to bob {fourth}; bob: bets $4; ann: folds; "
    (hand,) = settle_text(
        stars(f"{body}bob collected $2 from pot", "$2 | Rake $0", (9, 9), "7 Card Stud Limit ($2/$4 USD)")
    )
    assert hand.agrees if is_legal else "not legal; bob may: check, bet 2.00" in str(hand)


@pytest.mark.parametrize(("stakes", "currency"), [("$1/$2 USD", "USD"), ("1/2", "play money")])
@pytest.mark.parametrize(
    ("bob", "cy", "agrees"),
    [("2.50", "2.50", True), (3, 2, True), (2, 3, True), (4, 1, False), ("2.60", "2.40", False)],
)
def test_a_tie_is_split_to_the_cent_or_to_whole_chips(stakes, currency, bob, cy, agrees):
    body = f"{BLINDS}; cy: calls $2 and is all-in; ann: folds; {RUN_OUT}; bob: shows [Ac Kd]; cy: shows [Ad Kc]; "
    body += f"bob collected ${bob} from pot; cy collected ${cy} from pot"
    hand = settled(stars(body, "$5 | Rake $0", (9, 9, 2), f"Hold'em No Limit ({stakes})"))
    assert (hand.currency, hand.agrees, hand.collected["bob"] == Decimal(bob)) == (currency, agrees, agrees)


@pytest.mark.parametrize("winner", ["ann", "bob"])
def test_in_short_deck_houses_differ_on_three_of_a_kind_and_a_straight(winner):
    body = f"{BLINDS}; cy: folds; ann: raises $98 to $100; bob: calls $98; "
    body += "*** FLOP *** [9s Th Jd]; *** TURN *** [6c]; *** RIVER *** [6d]; ann: shows [Qc Kc]; bob: shows [6h As]; "
    hand = settled(
        stars(f"{body}{winner} collected $200 from pot", "$200 | Rake $0", game="6+ Hold'em No Limit ($1/$2 USD)")
    )
    assert (hand.agrees, hand.winners) == (True, [winner])
    assert rh.game(hand.game).ranking == {"ann": "short-deck", "bob": "short-deck-trips"}[winner]
    assert hand.all_in_net != hand.net


@pytest.mark.parametrize("site", [site for site in SITES if "Uncalled" in SITES[site]])
def test_a_wrong_uncalled_bet_is_named(site):
    hand = settled(re.sub(r"(Uncalled bet \(\$?)50", r"\g<1>40", SITES[site]))
    assert (hand.agrees, hand.returned) == (False, {"cy": 50})
    assert re.fullmatch(r"the record returns an uncalled bet of 40\S* to cy, but .* 50.00", hand.pots[0].notes[0])
