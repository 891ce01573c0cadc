"""Steps combine, an unknown one is refused, and so is a bad game that was made by hand."""

import dataclasses

import pytest

import rankhands as rh
from rankhands._bots.bot import MOVES
from rankhands._rules import game_from_data, game_to_data, options, rules_of, steps
from rankhands._table.steps import PLAYED_BY
from rankhands._table.verbs import VERBS


def with_steps(*some):
    game = dataclasses.replace(rh.game("cowboy"), name="mine")
    vars(game)["_rules"] = dataclasses.replace(rules_of(game), steps=some)
    return game


def test_the_table_plays_every_kind_of_step_and_some_game_has_each():
    kinds = {each for each in vars(steps).values() if isinstance(each, type) and issubclass(each, steps.Step)}
    deal = "dddd / (pass 1) / (show 1) / (discard 1) / (buy) | b |"
    invented = rh.game("holdem+hi-lo+declare", deal=deal, runs=2, hand_to_win="pair")
    in_games = {type(step) for game in (*rh.games().values(), invented) for step in rules_of(game).every_step}
    assert kinds - {steps.Step} == set(PLAYED_BY) == in_games


def test_an_unknown_step_is_refused():
    class Juggle(steps.Step):
        pass

    game = with_steps(*rules_of(rh.game("cowboy")).steps[:2], Juggle())
    with pytest.raises(NotImplementedError, match="Juggle"):
        rh.Table(["ann", "bob"]).deal(game)


def test_steps_of_different_mechanisms_combine():
    post, five_down, auction, pay = rules_of(rh.game("bid-poker")).steps
    bet = steps.Bet("left", big_bet=False)
    game = with_steps(post, five_down, bet, auction, steps.PickCards(), steps.DrawCards(), bet, pay)
    table = rh.Table(["ann", "bob", "cy"], seed=1)
    deal = table.deal(game)
    for action in ["bet 0.10", "fold", "call", "pass", "pass", "pass", "pass"]:
        deal.act(action)
    for _ in range(2):
        deal.act(f"take {deal.view(None).middle[0]}")
    for action in ["stand", "stand", "check", "check"]:
        deal.act(action)
    assert [event.kind for event in deal.events].count("auction") == 2
    assert deal.over
    assert [len(deal.view(None).cards[name]) for name in deal.players] == [6, 5, 6]
    assert sum(table.stacks.values()) + table.carry == 15


def test_the_bots_moves_are_for_verbs():
    assert set(MOVES) <= set(VERBS)


@pytest.mark.parametrize("key", [key for key in options.OPTIONS if key != "split-name"])
@pytest.mark.parametrize("value", ["nope", -1, object()])
def test_a_game_made_by_hand_refuses_a_bad_value_at_once(key, value):
    with pytest.raises(rh.PokerError, match=key.replace("-", ".")):
        rh.Game("x", **{"deal": "d |", options.field_of(key): value})


@pytest.mark.parametrize(
    "fields",
    [{}, {"deal": "bbb |"}, {"deal": "d |", "mechanism": "kenosha"}, {"deal": "d |", "use": "table"}],
    ids=str,
)
def test_a_game_made_by_hand_that_cannot_be_played_is_refused_when_used(fields):
    game = rh.Game("x", **fields)
    for use in (rh.game, rh.Table(["ann", "bob"]).deal, lambda game: rh.equity(["As", "Ks"], game)):
        with pytest.raises(rh.PokerError, match="x cannot be played"):
            use(game)


def test_a_game_made_by_hand_reads_values_as_a_file_does():
    assert rh.Game("x", deal="DD|b|", ranking="Short Deck", ante="0.10") == rh.game(
        rh.Game("x", deal="dd | b |"), ranking="short-deck", ante="0.10"
    )


def test_a_later_option_is_stored_only_where_it_is_set(monkeypatch):
    assert set(game_to_data(rh.game("holdem"))) >= options._IN_RELEASE_1
    monkeypatch.setattr(options, "_IN_RELEASE_1", options._IN_RELEASE_1 - {"slams"})
    assert "slams" not in game_to_data(rh.game("bid-poker"))
    assert game_to_data(rh.game("bid-slam"))["slams"] == 1
    for game in rh.games().values():
        assert game_from_data(game_to_data(game)) == game
