"""The terminal stars a card just where it is wild for its player, as far as the viewer can see."""

import random
import re

import pytest

import rankhands as rh
from rankhands._cli.terminal import seat, story
from rankhands._cli.terminal.cards import Painter
from rankhands._night.sight import Sight
from tests.table.scripts import NAMES, start

PAINTER = Painter(NAMES, symbols=False)
RANKS = {"deuces": "2", "kings": "K"}


def with_wilds(name):
    for modifiers in ("+harem+deuces-wild+jokers=2", "+deuces-wild+jokers=2"):
        try:
            return rh.game(name + modifiers)
        except rh.PokerError:
            continue
    return rh.game(name)


def starred(view, name):
    """By the rulebook: which of the cards in a player's row are wild."""
    game, own = view.game, (view.cards if name in view.live else view.up)[name]
    others = [card for other in view.players if other != name for card in view.up[other]]
    usable = {"others": others, "table": [*view.cards[name], *others]}.get(game.use, view.cards[name])
    shared = [card for board in view.boards for card in board]
    if game.harem and any(card[0] == "Q" for card in (*usable, *shared)):
        return []
    ranks = "".join(RANKS.get(word, word) for word in game.wild.split(","))
    if game.follow_the:
        since = "".join(card[0] if card != "Jk" else "-" for card in view.face_up).split("Q")
        ranks += "Q" + (since[-1][:1] if len(since) > 1 else "")
    if game.wild_shared_card and shared[:1] != ["Jk"]:
        ranks += shared[0][0]
    lowest_of = view.down[name] if game.low_hole_wild else view.cards[name] if game.little_ones else ()
    if "??" not in lowest_of:
        naturals = [card[0] for card in lowest_of if card != "Jk" and card[0] not in ranks]
        ranks += min(naturals, key="23456789TJQKA".index, default="")
    return [card for card in own if card == "Jk" or card[0] in ranks + "JK" * game.harem]


def stars(line):
    return re.findall(r"(\w\w)\*", str(line))


def told(deal, viewer):
    events = [event.as_seen_by(viewer) for event in deal.events]
    return [str(line) for line in story.told(events, PAINTER, Sight(deal.game, deal.players))]


@pytest.mark.parametrize("name", rh.games())
def test_the_panel_and_the_story_mark_what_is_wild(name):
    game = with_wilds(name)
    for seed in range(3):
        deal, rng = rh.Table(NAMES[:3], seed=seed).deal(game), random.Random(seed)
        sights, heard = {viewer: Sight(game, deal.players) for viewer in (None, *deal.players)}, 0
        while not deal.over and len(deal.actions) < 30:
            for viewer, sight in sights.items():
                view = deal.view(viewer)
                list(story.told([event.as_seen_by(viewer) for event in deal.events[heard:]], PAINTER, sight))
                rows = list(seat.panel(view, PAINTER, ()))[2:5] if viewer == deal.to_act else None
                for place, player in enumerate(view.players):
                    if rows:
                        assert stars(rows[place]) == starred(view, player)
                    # A player remembers the cards that they slammed or passed, but the story does not say them again.
                    if player in view.live and (player == viewer or not (game.slams or "pass" in game.deal)):
                        wilds = sight.wild_cards(player)
                        assert [card for card in view.cards[player] if card in wilds] == starred(view, player)
            heard = len(deal.events)
            deal.act(deal.view(deal.to_act).random_action(rng))


def test_a_jack_that_is_turned_after_a_queen_is_not_wild():
    _, deal = start("no-peek+harem", ["Ac 2d 3h 4c 7d 8h 9c", "Qs Jd As 5d 6c 8d 9d"])
    deal.act("check")
    deal.act("check")
    assert "bob turns up Jd" in told(deal, None)


def test_in_rohr_a_rivals_up_queen_spoils_a_jack_and_a_hidden_one_does_not():
    _, deal = start("rohr+harem", ["Jd 2c 3c", "4d 5d Qs", "7h 8h 9h"])
    assert "ann gets (Jd 2c) 3c" in told(deal, "ann")
    _, deal = start("rohr+harem", ["Jd 2c 3c", "4d Qs Kd", "7h 8h 9h"])
    assert {"ann gets (Jd* 2c) 3c", "bob gets (?? ??) Kd*"} <= set(told(deal, "ann"))
    assert "bob gets (4d Qs) Kd" in told(deal, "bob")


def test_the_story_says_when_the_wild_rank_changes():
    _, deal = start("five-card-stud+follow-the-queen", ["2c Qs 3c", "4c 7d Qh"])
    deal.act("check")
    deal.act("check")
    rule = "Wild (*): queens and the rank that follows"
    assert [line for line in told(deal, None) if "Wild" in line] == [f"{rule} (now sevens)", rule]
    assert "bob gets (??) 7d*" in told(deal, None)


def test_the_story_follows_the_wilds_from_round_to_round():
    rules = rh.Game("rounds", deal="d / (in or out) / d / (in or out)", wild_by_round="3 / 5")
    _, deal = start(rules, ["3c 5c", "3d 5d"])
    deal.act("out")
    deal.act("out")
    assert {"ann gets (3c*)", "ann gets (5c*)", "Wild (*): fives"} <= set(told(deal, "ann"))


def test_the_panel_shows_each_board_and_line():
    rules = rh.Game("cross", deal="dd / bbb |", boards=2, lines="left: 1 2 / right: 2 3", wild="deuces")
    _, deal = start(rules, ["Ac Ad", "Kc Kd"], "2c 3c 4c 5d 6d 7d")
    rows = {str(row).strip() for row in seat.panel(deal.view("ann"), PAINTER, ())}
    assert {"board 1: 2c* 3c 4c", "board 2: 5d 6d 7d", "board 2, right: 6d 7d"} <= rows
