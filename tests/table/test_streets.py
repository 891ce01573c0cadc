"""A stacked deal of each game of streets, and of each ruling on them."""

import pytest

import rankhands as rh
from tests.table.referee import every_game
from tests.table.scripts import NAMES, check_down, kinds, play, refused, sees, stacks, start, told

STUD = ["Ac Ad Ah Kc Kd 2c 3d", "Qs 7d 2d 3h 4h 6d 9c"]
BOARD = "Qc 7s 4c 9s 2s"

CHECKED_DOWN = [
    ("holdem", ["Ac Ad", "Kh Kd"], BOARD, "5.10 4.90"),
    ("holdem+red-wild", ["Ac Ad", "Kh Kd"], BOARD, "4.90 5.10"),
    ("holdem+black-wild", ["Ad Ah", "8d 3c"], "Qh 7d 4h 9s 2d", "4.90 5.10"),
    ("holdem+deuces-wild", ["Ac Kd", "2h 3d"], BOARD, "4.90 5.10"),
    ("holdem+mutany", ["Ac Ad", "Kh Kd"], BOARD, "4.90 5.10"),
    ("holdem+harem", ["Kc Jd", "Qh Qd"], "Qc Ks Js 9s 2s", "4.90 5.10"),
    ("holdem+hi-lo", ["Ac Ad", "6h 3d"], BOARD, "5.00 5.00"),
    ("short-deck", ["Ac Ad", "6s Ts"], "As 7s 7c 9s Kd", "4.90 5.10"),
    ("omaha", ["As Kd Qd Jh", "3h 3d 8c Td"], "3s 7s 4s 9s 2c", "4.90 5.10"),
    ("omaha-5", ["As Kd Qd Jh Ks", "3h 3d 8c Td Th"], "3s 7s 4s 9s 2c", "5.10 4.90"),
    ("omaha-6", ["As Kd Qd Jh Kh Kc", "3h 3d 8c Td Th 2d"], "3s 7s 4s 9s 2c", "4.90 5.10"),
    ("omaha-hi-lo", ["Ac 3d Kh Jd", "Qh Qd Tc Th"], BOARD, "5.00 5.00"),
    ("five-card-stud", ["Ac Ad 3c 4d 9h", "Kc Qd Jc 9d 2h"], "", "5.05 4.95"),
    ("shady-stud", ["Ac Ad 3c 4d 9h", "Kc Qd Jc Td 9s"], "", "4.95 5.05"),
    ("seven-card-stud", STUD, "", "5.05 4.95"),
    ("chicago", STUD, "", "5.00 5.00"),
    ("chicago", [STUD[0], "7d 2d Qs 3h 4h 6d 9c"], "", "5.05 4.95"),
    ("newark", STUD, "", "5.00 5.00"),
    ("skokie", [STUD[0], "7d 2d 3h 4h 6d 9c Qs"], "", "5.00 5.00"),
    ("stud-hi-lo", STUD, "", "5.00 5.00"),
    ("razz", STUD, "", "4.95 5.05"),
    ("cowboy", ["Kd", "Ac"], "", "4.95 5.05"),
    ("cowboy", ["As", "Ac"], "", "5.00 5.00"),
    ("blind-mans-bluff", ["Ad", "Kc"], "", "5.05 4.95"),
    ("punjab-5", ["Ad", "2c"], "Ac 9h 7s 4d", "4.95 5.05"),
    ("punjab-7", ["2c", "Ad"], "Ac 9h 7s 4d Jh Qs", "5.05 4.95"),
    ("five-card-draw", ["7c 5d 4h 3s 2c", "8c 6d 4d 3h 2d"], "", "4.95 5.05"),
    ("deuce-to-seven", ["7c 5d 4h 3s 2c", "Ac 5h 4d 3h 2d"], "", "5.05 4.95"),
    ("badugi", ["Ac 2c 3h 4s", "Kc Qd Jh Ts"], "", "4.95 5.05"),
    ("follow-the-queen", ["Ac Ad Ah Kc Kd 2c Qh", "7s 7h Qs 7d 9h 9d 3c"], "", "5.05 4.95"),
    ("follow-the-queen", ["Ac Ad Qh Kc Kd 2c 4h", "7s 7h 7d 3d 9h 9d 3c"], "", "4.95 5.05"),
    ("low-hole-wild", ["Ac Ad Ah Kc Kd 2c 3d", "4s 9d 4d 4h 9h 6d Tc"], "", "4.95 5.05"),
    ("kings-and-little-ones", ["Ac Ad Ah Qc Qd 7c 3d", "Ks Kd 2d 2h 9h 6d Tc"], "", "4.95 5.05"),
    ("baseball", ["Ac Ad Ah Kc Kd 2c 5d", "9s 3d Qd Qh 7h 6d Tc"], "", "4.95 5.05"),
    ("spit-in-the-ocean", ["Ac Ad Kc Qd", "7c 7d 2h 3s"], "7s", "4.95 5.05"),
    ("pineapple", ["Ac Kd Qh", "2h 3d 8c"], BOARD, "4.90 5.10"),
    ("crazy-pineapple", ["Ac Kd Qh", "2h 3d 8c"], BOARD, "4.90 5.10"),
    ("irish", ["Ac Kd Qh Qd", "2h 3d 8c 8d"], BOARD, "4.90 5.10"),
    ("tahoe", ["Ac Ad Ah", "7h 7d 8c"], BOARD, "4.90 5.10"),
    ("anaconda", ["Ac Ad Ah As Kc Kd Kh", "2c 3d 5h 7s 9c Jd Qh"], "", "5.05 4.95"),
    ("cincinnati", ["Ac Ad Ah Kc 3d", "7h 7d 4d 5h 6h"], BOARD, "4.95 5.05"),
    ("iron-cross", ["Ac Ad Ah Kc 3d", "7h 7d 4d 5h Jh"], BOARD, "5.05 4.95"),
    ("courchevel", ["As Kd Qd Jh Ks", "3h 3d 8c Td Th"], "3s 7s 4s 9s 2c", "5.10 4.90"),
    ("big-o", ["Ac 3d Kh Jd Jh", "Qh Qd Tc Th Td"], BOARD, "5.00 5.00"),
    ("bomb-pot", ["Ac Ad 2c 3d", "Kc Kd 2h 3h"], "Ah 7s 9d Kh 7c 9h Js Jc 5s 5d", "5.00 5.00"),
    ("low-chicago", ["As Ad Ah Kc Kd 2c 3d", "Qs 7d 2d 3h 4h 6d 9c"], "", "5.00 5.00"),
    ("black-mariah", ["Qs Ad Ah Kc Kd 2c 3d", "Js 7d 2d 3h 4h 6d 9c"], "", "5.05 4.95"),
    ("drawmaha", ["Ac Ad Kh Jd 3d", "Qh 7d 8c Th 5d"], BOARD, "5.00 5.00"),
    ("badacey", ["Ac 2c 3c 4c 5c", "Kc Qd Jh Ts 9s"], "", "5.00 5.00"),
    ("badeucy", ["7c 5d 4h 3s 2c", "Ac 5h 4d 3h 2s"], "", "5.05 4.95"),
    ("archie", ["8c 8d Kh Qs Jc", "8h 6d 4d 3h 2d"], "", "4.95 5.05"),
    ("guts", ["Ac Kd", "As Kh"], "", "5.00 5.00"),
]
NEED_AN_OPENER = {"jacks-or-better", "trips-to-win"}
"""Nobody can check these down. test_home_games.py plays them."""


@pytest.mark.parametrize(("game", "hands", "rest", "result"), CHECKED_DOWN)
def test_a_hand_checked_down(game, hands, rest, result):
    table, deal = start(every_game().get(game, game), hands, rest)
    check_down(deal)
    assert stacks(table) == result


def test_every_game_of_plain_streets_is_above():
    plain = {name for name, game in rh.games().items() if game.mechanism == "streets" and "p" not in game.deal}
    assert plain - NEED_AN_OPENER <= {game for game, *_ in CHECKED_DOWN}


@pytest.mark.parametrize(
    ("game", "rounds"),
    [("holdem", 4), ("shady-stud", 3), ("skokie", 3), ("chicago", 5), ("cowboy", 1), ("punjab-5", 2), ("badugi", 4)],
)
def test_the_number_of_betting_rounds(game, rounds):
    _, deal = start(game, ["", ""])
    check_down(deal)
    assert len(told(deal, "check") + told(deal, "call")) == 2 * rounds


def test_cards_go_round_from_the_dealers_left_and_none_is_burnt():
    table = rh.Table(NAMES[:3])
    deal = table.deal("holdem", deck="2c 3c 4c 5c 6c 7c 8c 9c Tc Jc Qc")
    assert [sees(deal, name, name) for name in NAMES[:3]] == ["2c 5c", "3c 6c", "4c 7c"]
    assert sees(deal, "ann", "bob") == "?? ??"
    check_down(deal)
    assert deal.view(None).board == ("8c", "9c", "Tc", "Jc", "Qc")


@pytest.mark.parametrize(
    ("game", "up", "opener"),
    [
        ("seven-card-stud", "9s Kc Qs", "bob"),
        ("seven-card-stud", "Kh Kc Ks", "cy"),
        ("seven-card-stud", "Kd Kh Kc", "bob"),
        ("seven-card-stud+deuces-wild", "Ks 2c Qs", "bob"),
        ("seven-card-stud+mutany", "9s Kc Qs", "bob"),
        ("razz", "9s Kc Ad", "cy"),
        ("razz", "9d 9s Kd", "bob"),
        ("stud-hi-lo", "9s Kc 8d", "bob"),
    ],
)
def test_the_best_card_showing_opens(game, up, opener):
    _, deal = start(
        game, [f"{down} {card}" for down, card in zip(["3c 4c", "3d 4d", "3h 4h"], up.split(), strict=True)]
    )
    assert deal.to_act == opener


def test_of_equal_hands_the_suit_of_the_highest_card_opens():
    _, deal = start("five-card-stud", ["2c 9s Kd", "2d 9c Kh"])
    play(deal, "ann check, bob check, bob check")


@pytest.mark.parametrize("game", ["five-card-stud", "shady-stud"])
def test_the_dealers_left_opens_the_first_round_of_five_card_stud(game):
    _, deal = start(game, ["2c 3c 4c", "2d Ad 5d"])
    play(deal, "ann check, bob check, bob check")


def test_a_down_queen_does_not_change_who_opens_under_harem():
    _, deal = start("seven-card-stud+harem", ["2c 3c Kd", "Qs 3d Jh"])
    assert deal.to_act == "bob"


def test_the_turn_goes_left_from_a_best_hand_that_is_all_in():
    _, deal = start("seven-card-stud", ["2c 3c 4c", "2d 3d Ad", "2h 3h 5h"], stacks="5 0.05 5")
    assert deal.to_act == "cy"


def test_eight_stud_players_share_a_last_card_that_is_nobodys_down_card():
    cards = [rank + suit for suit in "cdhs" for rank in "23456789TJQKA"]
    table = rh.Table(NAMES[:8])
    deal = table.deal("chicago", deck=[*cards[:48], "As"])
    check_down(deal)
    assert deal.view(None).board == ("As",)
    assert {len(hand) for hand in deal.view(None).cards.values()} == {6}
    assert "nobody has a spade" in str(deal.showdowns[0])


def test_after_folds_the_deck_serves_a_last_card_each():
    _, deal = start("seven-card-stud", [""] * 8)
    for action in ["bet 0.05", "fold", "fold"]:
        deal.act(action)
    check_down(deal)
    view = deal.view(None)
    assert (view.board, {len(view.cards[name]) for name in view.live}) == ((), {7})


def test_folded_up_cards_are_dead():
    _, deal = start("seven-card-stud", ["2c 3c Ac", "2d 3d 9d", "2h 3h 5h"])
    play(deal, "ann bet 0.05, bob fold")
    assert (deal.view("cy").dead, deal.view("bob").dead) == (("9d",), ("2d", "3d", "9d"))


def test_in_blind_mans_bluff_you_see_your_own_card_only_once_folded():
    _, deal = start("indian", ["Ad", "Kc", "2h"])
    assert [sees(deal, "ann", name) for name in NAMES[:3]] == ["??", "Kc", "2h"]
    assert set(deal.view(None).cards.values()) == {("??",)}
    play(deal, "cy bet 0.50, ann fold")
    assert (sees(deal, "ann", "ann"), sees(deal, "bob", "bob")) == ("Ad", "??")


def test_in_punjab_the_dealer_opens_twice_and_a_folded_card_stays_in_play():
    table, deal = start("punjab-5", ["9d", "Kc", "2h"], "9c 7s 4d")
    play(deal, "cy bet 0.50, ann fold")
    assert (deal.view("bob").board, sees(deal, "ann", "ann"), deal.view("bob").dead) == ((), "??", ())
    play(deal, "bob call")
    assert deal.view("bob").board == ("9c", "7s", "4d")
    play(deal, "cy check, bob check")
    assert stacks(table) == "4.95 4.45 5.60"
    assert "pair of nines" in str(deal.showdowns[0])


def test_a_draw():
    table, deal = start("five-card-draw", ["Ac Ad 3c 4d 9h", "Kc Kd Jc 9d 2h"], "2s 5s Kh 7c 8c")
    play(deal, "ann check, bob check")
    refused(deal, "discard Kc", "the Kc is not one of the cards")
    refused(deal, "discard", "takes 1 to 5 cards")
    play(deal, "ann discard 3c 4d, bob discard Jc 9d 2h")
    assert (sees(deal, "ann", "ann"), deal.view("ann").dead) == ("Ac Ad 9h 2s 5s", ("3c", "4d"))
    assert [str(event) for event in deal.view("ann").history][-1] == "bob discards ?? ?? ??"
    check_down(deal)
    assert stacks(table) == "4.95 5.05"


def draw_everything(deal):
    hand = deal.view(deal.to_act).hand
    deal.act(f"discard {' '.join(hand)}")
    return set(hand)


def test_when_the_deck_runs_out_the_earlier_discards_are_reshuffled():
    _, deal = start("deuce-to-seven", [""] * 8)
    for _ in range(8):
        deal.act("check")
    earlier, own = draw_everything(deal) | draw_everything(deal), draw_everything(deal)
    assert set(deal.shuffles[1].split()) == earlier
    assert deal.view("cy").hand == (*deal.shuffles[0].split()[-2:], *deal.shuffles[1].split()[:3])
    assert (set(deal.view("cy").dead), deal.view("ann").dead) == (own, ())


@pytest.mark.parametrize("folds", [0, 1])
def test_with_no_earlier_discards_folded_hands_are_reshuffled_or_else_ones_own(folds):
    _, deal = start("five-card-draw", [""] * 10)
    folded = set(deal.view("jo").hand)
    for action in ["bet 0.05", *["call"] * (9 - folds), *["fold"] * folds]:
        deal.act(action)
    own = draw_everything(deal)
    assert set(deal.shuffles[1].split()) == (folded if folds else own)


def test_all_in_hands_stay_down_until_the_last_draw():
    _, deal = start("five-card-draw", ["Ac Ad 3c 4d 9h", "Kc Kd Jc 9d 2h"])
    play(deal, "ann all-in, bob call, ann stand")
    assert sees(deal, "bob", "ann") == "?? ?? ?? ?? ??"
    play(deal, "bob stand")
    assert sees(deal, "bob", "ann") == "Ac Ad 3c 4d 9h"


def test_an_invented_game_keeps_cards_for_the_streets_after_a_draw():
    _, deal = start("five-card-draw", [""] * 9, deal="ddddd / x | bbbbb |")
    while "discard" in kinds(deal):
        draw_everything(deal)
    check_down(deal)
    view = deal.view(None)
    assert len({card for hand in (*view.cards.values(), view.board) for card in hand}) == 50


def test_in_choose_your_own_the_lowest_hand_takes_first_and_all_in_players_too():
    hands = ["Kc Kd 9c", "2c 3c Ad", "4h 5h 9h"]
    table, deal = start("choose-your-own", hands, "Ks As 2d  Kh 7d 8s  Qd Js 6c  Tc Td Th", stacks="5 0.05 5")
    play(deal, "cy check, ann check")
    assert deal.view("ann").middle == ("Ks", "As", "2d")
    refused(deal, "take 3c", "not one of the cards")
    play(deal, "bob take As, ann take Ks, cy take 2d, cy check, ann check")
    play(deal, "cy take 7d, ann take Kh, bob take 8s, cy check, ann check")
    play(deal, "cy take Qd, bob take Js, ann take 6c")
    check_down(deal)
    assert (sees(deal, None, "ann"), stacks(table)) == ("Kc Kd Tc 9c Ks Kh 6c", "5.10 0.00 4.95")


def test_choose_your_own_5_turns_one_card_for_each_live_player():
    table, deal = start("choose-your-own-5", ["Kc 2c", "3c 4d", "4h Ah"], "Ks As  Kh 7d  Qd Js")
    play(deal, "cy bet 0.05, ann call, bob fold, cy take Ks, ann take As, cy check, ann check")
    play(deal, "ann take Kh, cy take 7d, cy check, ann check, ann take Qd, cy take Js")
    check_down(deal)
    assert stacks(table) == "5.15 4.95 4.90"
