"""One hand, written by us in each site's way: ann's aces beat cy's kings, with a side pot to cy from bob's queens.

Blinds are 1 and 2. ann is all in for 40, bob for 100, and cy, who has 150, gets 50 back. The rake is 3.
"""

import json

POKERSTARS = """\
PokerStars Hand #101:  Hold'em No Limit ($1/$2 USD) - 2020/03/04 11:06:07 CET [2020/03/04 5:06:07 ET]
Table 'Vega II' 6-max Seat #5 is the button
Seat 1: ann ($40 in chips)
Seat 3: bob ($100 in chips)
Seat 5: cy ($150 in chips)
Seat 6: dee ($80 in chips) is sitting out
ann: posts small blind $1
bob: posts big blind $2
*** HOLE CARDS ***
Dealt to ann [Ac Ad]
cy: raises $148 to $150 and is all-in
ann: calls $39 and is all-in
bob: calls $98 and is all-in
Uncalled bet ($50) returned to cy
*** FLOP *** [2s 7h 9s]
*** TURN *** [2s 7h 9s] [3h]
*** RIVER *** [2s 7h 9s 3h] [Js]
*** SHOW DOWN ***
bob: shows [Qc Qd] (a pair of Queens)
cy: shows [Kc Kd] (a pair of Kings)
cy collected $120 from side pot
ann: shows [Ac Ad] (a pair of Aces)
ann collected $117 from main pot
*** SUMMARY ***
Total pot $240 Main pot $117. Side pot $120. | Rake $3
Board [2s 7h 9s 3h Js]
Seat 1: ann (small blind) showed [Ac Ad] and won ($117) with a pair of Aces
Seat 3: bob (big blind) showed [Qc Qd] and lost with a pair of Queens
Seat 5: cy (button) showed [Kc Kd] and won ($120) with a pair of Kings
"""

GGPOKER = """\
Poker Hand #HD101: Hold'em No Limit ($1/$2) - 2020/03/04 10:06:07
Table 'Vega II' 6-max Seat #5 is the button
Seat 1: ann ($40 in chips)
Seat 3: bob ($100 in chips)
Seat 5: cy ($150 in chips)
ann: posts small blind $1
bob: posts big blind $2
*** HOLE CARDS ***
Dealt to ann [Ac Ad]
Dealt to bob
Dealt to cy
cy: raises $148 to $150 and is all-in
ann: calls $39 and is all-in
bob: calls $98 and is all-in
Uncalled bet ($50) returned to cy
cy: shows [Kc Kd]
ann: shows [Ac Ad]
bob: shows [Qc Qd]
*** FLOP *** [2s 7h 9s]
*** TURN *** [2s 7h 9s] [3h]
*** RIVER *** [2s 7h 9s 3h] [Js]
*** SHOWDOWN ***
ann collected $117 from pot
cy collected $120 from pot
*** SUMMARY ***
Total pot $240 | Rake $2 | Jackpot $0.5 | Bingo $0 | Fortune $0 | Tax $0.5
Board [2s 7h 9s 3h Js]
"""

WINAMAX = """\
Winamax Poker - CashGame - HandId: #7-101-1583316367 - Holdem no limit (1€/2€) - 2020/03/04 10:06:07 UTC
Table: 'Vega II' 6-max (real money) Seat #5 is the button
Seat 1: ann (40€)
Seat 3: bob (100€)
Seat 5: cy (150€)
*** ANTE/BLINDS ***
ann posts small blind 1€
bob posts big blind 2€
Dealt to ann [Ac Ad]
*** PRE-FLOP ***
cy raises 148€ to 150€ and is all-in
ann calls 39€ and is all-in
bob calls 98€ and is all-in
*** FLOP *** [2s 7h 9s]
*** TURN *** [2s 7h 9s][3h]
*** RIVER *** [2s 7h 9s 3h][Js]
*** SHOW DOWN ***
ann shows [Ac Ad] (One pair : Aces)
bob shows [Qc Qd] (One pair : Queens)
cy shows [Kc Kd] (One pair : Kings)
ann collected 117€ from main pot
cy collected 120€ from side pot 1
cy collected 50€ from side pot 2
*** SUMMARY ***
Total pot 287€ | Rake 3€
Board: [2s 7h 9s 3h Js]
"""

WINNING = """\
Hand #101 - Holdem(No Limit) - $1.00/$2.00 - 2020/03/04 10:06:07 UTC
Vega II 6-max Seat #5 is the button
Seat 1: ann ($40.00)
Seat 3: bob ($100.00)
Seat 5: cy ($150.00)
Seat 6: dee ($80.00)
ann posts the small blind $1.00
bob posts the big blind $2.00
dee waits for big blind
*** HOLE CARDS ***
Dealt to ann [Ac Ad]
cy raises $150.00 to $150.00 and is all-in
ann calls $39.00 and is all-in
bob calls $98.00 and is all-in
Uncalled bet ($50.00) returned to cy
*** FLOP *** [2s 7h 9s]
Main pot $117.00 | Rake $3.00
Side pot(1) $120.00 | Rake $0.00
*** TURN *** [2s 7h 9s] [3h]
*** RIVER *** [2s 7h 9s 3h] [Js]
*** SHOW DOWN ***
ann shows [Ac Ad] (a pair of Aces [Ad Ac Js 9s 7h])
bob shows [Qc Qd] (a pair of Queens [Qd Qc Js 9s 7h])
cy shows [Kc Kd] (a pair of Kings [Kd Kc Js 9s 7h])
ann collected $117.00 from main pot
cy collected $120.00 from side pot-1
*** SUMMARY ***
Total pot $237.00 | Rake $2.75 | JP Fee $0.25
Board [2s 7h 9s 3h Js]
"""

WINNING_2014 = """\
Game started at: 2020/3/4 10:6:7
Game ID: 101 1/2 Vega II (Hold'em)
Seat 5 is the button
Seat 1: ann (40).
Seat 3: bob (100).
Seat 5: cy (150).
Player ann has small blind (1)
Player bob has big blind (2)
Player ann received card: [Ac]
Player ann received card: [Ad]
Player bob received a card.
Player bob received a card.
Player cy received a card.
Player cy received a card.
Player cy allin (150)
Player ann allin (39)
Player bob allin (98)
Uncalled bet (50) returned to cy
*** FLOP ***: [2s 7h 9s]
*** TURN ***: [2s 7h 9s] [3h]
*** RIVER ***: [2s 7h 9s 3h] [Js]
------ Summary ------
Pot: 237. Rake 2.75. JP fee 0.25
Board: [2s 7h 9s 3h Js]
*Player ann shows: One pair of As [Ac Ad]. Bets: 40. Collects: 117. Wins: 77.
Player bob shows: One pair of Qs [Qc Qd]. Bets: 100. Collects: 0. Loses: 100.
*Player cy shows: One pair of Ks [Kc Kd]. Bets: 100. Collects: 120. Wins: 20.
Game ended at: 2020/3/4 10:7:7
"""

POKER888 = """\
#Game No : 101
***** 888poker Hand History for Game 101 *****
$1/$2 Blinds No Limit Holdem - *** 04 03 2020 10:06:07
Table Vega II 6 Max (Real Money)
Seat 5 is the button
Total number of players : 3
Seat 1: ann ( $40 )
Seat 3: bob ( $100 )
Seat 5: cy ( $150 )
ann posts small blind [$1]
bob posts big blind [$2]
** Dealing down cards **
Dealt to ann [ Ac, Ad ]
cy raises [$150]
ann calls [$39]
bob calls [$98]
** Dealing flop ** [ 2s, 7h, 9s ]
** Dealing turn ** [ 3h ]
** Dealing river ** [ Js ]
** Summary **
ann shows [ Ac, Ad ]
bob shows [ Qc, Qd ]
cy shows [ Kc, Kd ]
ann collected [ $117 ]
cy collected [ $120 ]
"""

PARTYPOKER = """\
***** Hand History for Game 101 *****
$200 USD NL Texas Hold'em - Wednesday, March 04, 05:06:07 EST 2020
Table Vega II (Real Money)
Seat 5 is the button
Total number of players : 3/6
Seat 5: cy ( $150 USD )
Seat 1: ann ( $40 USD )
Seat 3: bob ( $100 USD )
ann posts small blind [$1 USD].
bob posts big blind [$2 USD].
** Dealing down cards **
Dealt to ann [  Ac Ad ]
cy is all-In  [$150 USD]
ann is all-In  [$39 USD]
bob is all-In  [$98 USD]
** Dealing Flop ** [ 2s, 7h, 9s ]
** Dealing Turn ** [ 3h ]
** Dealing River ** [ Js ]
cy shows [ Kc, Kd ]a pair of Kings.
ann shows [ Ac, Ad ]a pair of Aces.
bob doesn't show [ Qc, Qd ]a pair of Queens.
cy wins $50 USD from the side pot 2 with a pair of Kings.
cy wins $120 USD from the side pot 1 with a pair of Kings.
ann wins $117 USD from the main pot with a pair of Aces.
"""

PARTYPOKER_2019 = """\
***** Hand History For Game 101abc *****
1/2 Texas Holdem Game Table (NL) - Wed Mar 04 05:06:07 EST 2020
Table Vega II (Real Money) -- Seat 5 is the button
Total number of players : 3/6
Seat 1: ann ($40)
Seat 3: bob ($100)
Seat 5: cy ($150)
ann posts small blind (1)
bob posts big blind (2)
** Dealing down cards **
Dealt to ann [ Ac, Ad ]
cy raises 150 to 150
cy is all-In.
ann calls (39)
bob calls (98)
Creating Main Pot with $ 117 with ann
** Dealing Flop ** :  [ 2s, 7h, 9s ]
** Dealing Turn ** :  [ 3h ]
** Dealing River ** :  [ Js ]
** Summary **
Main Pot: $117 Side Pot 1: $120 Rake: $3
Board: [ 2s, 7h, 9s, 3h, Js ]
ann balance $117, bet $40, collected $117, net +$77[ Ac, Ad ] [ a pair of aces -- Ac,Ad,Js,9s,7h ]
bob balance $0, lost $100[ Qc, Qd ] [ a pair of queens -- Qc,Qd,Js,9s,7h ]
cy balance $170, bet $150, collected $170, net +$20[ Kc, Kd ] [ a pair of kings -- Kc,Kd,Js,9s,7h ]
"""


def action(player, kind, amount=0, cards=None):
    return {"player_id": player, "action": kind, "amount": amount} | ({"cards": cards.split()} if cards else {})


def ohh_fields():
    posts = [action(0, "Post SB", 1), action(1, "Post BB", 2), action(0, "Dealt Cards", cards="Ac Ad")]
    shows = [action(seat, "Shows Cards", cards=cards) for seat, cards in enumerate(("Ac Ad", "Qc Qd", "Kc Kd"))]
    seats = enumerate([("ann", 1, 40), ("bob", 3, 100), ("cy", 5, 150)])
    return {
        "spec_version": "1.4.6",
        "site_name": "Home",
        "game_number": "101",
        "table_name": "Vega II",
        "start_date_utc": "2020-03-04T10:06:07Z",
        "game_type": "Holdem",
        "currency": "USD",
        "dealer_seat": 5,
        "bet_limit": {"bet_type": "NL", "bet_cap": 0},
        "small_blind_amount": 1,
        "big_blind_amount": 2,
        "hero_player_id": 0,
        "players": [{"id": n, "name": name, "seat": seat, "starting_stack": stack} for n, (name, seat, stack) in seats],
        "rounds": [
            {
                "street": "Preflop",
                "actions": [*posts, action(2, "Raise", 150), action(0, "Call", 39), action(1, "Call", 98)],
            },
            {"street": "Flop", "cards": ["2s", "7h", "9s"], "actions": []},
            {"street": "Turn", "cards": ["3h"], "actions": []},
            {"street": "River", "cards": ["Js"], "actions": []},
            {"street": "Showdown", "actions": shows},
        ],
        "pots": [
            {"amount": 120, "rake": 2.5, "jackpot": 0.5, "player_wins": [{"player_id": 0, "win_amount": 117}]},
            {"amount": 120, "rake": 0, "player_wins": [{"player_id": 2, "win_amount": 120}]},
        ],
    }


SITES = {
    "PokerStars": POKERSTARS,
    "GGPoker": GGPOKER,
    "Winamax": WINAMAX,
    "Winning": WINNING,
    "Winning 2014": WINNING_2014,
    "888poker": POKER888,
    "partypoker": PARTYPOKER,
    "partypoker 2019": PARTYPOKER_2019,
}
FORMATS = SITES | {"Home": json.dumps({"ohh": ohh_fields()}, indent=1) + "\n"}


def stars(body, total, stacks=(100, 100, 100), game="Hold'em No Limit ($1/$2 USD)", start="PokerStars Hand #1: "):
    """ann, bob, cy and dee, as many as there are stacks, with the last on the button. `;` parts the body's lines."""
    seats = (
        f"Seat {n}: {name} (${stack} in chips)" for n, (name, stack) in enumerate(zip(NAMES, stacks, strict=False), 1)
    )
    head = [f"{start}{game} - 2020/03/04 5:06:07 ET", f"Table 'Vega' 6-max Seat #{len(stacks)} is the button", *seats]
    return "\n".join([*head, *body.split("; "), "*** SUMMARY ***", f"Total pot {total}", ""])


NAMES = ("ann", "bob", "cy", "dee")
BLINDS = "ann: posts small blind $1; bob: posts big blind $2"
RUN_OUT = "*** FLOP *** [2s 7h 9s]; *** TURN *** [2s 7h 9s] [3h]; *** RIVER *** [2s 7h 9s 3h] [Js]"
