"""Stores what one release writes and answers, for every later release to be held to.

It never replaces a file: a fixture that fails has found a broken promise. When a release changes a stored format,
install that release, and add a folder beside the others with the kinds that changed. The tests read them all.

    python -m tests.stored.make version-5 pickles deals

`version-1` was made by 840e241, `version-2` has the first pickles of public data, and `version-3` has the keys
and deal steps of the home games. `version-4` has a game whose boards have names.
`xzcat version-1/plays.json.xz` shows a fixture; pickles are in hexadecimal.
"""

import contextlib
import io
import json
import pickle
import random
import shlex
import sys
import tempfile
from importlib.metadata import entry_points
from pathlib import Path

import rankhands as rh
from tests.stored.facts import (
    FOLDER,
    facts,
    finish,
    json_lines,
    outcome,
    play_on,
    run,
    save,
    scores,
    take,
    verdict,
    write,
)

DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
STACKS = {"ann": "5.00", "bob": "1.15", "cy": "19.50", "di": "3.00"}
MODIFIERS = ["red-wild", "black-wild", "deuces-wild", "hi-lo", "harem", "mutany"]
RANKINGS = ["high", "house-low", "ace-to-five", "ace-to-six", "deuce-to-seven", "eight-or-better", "badugi"]
VARIANTS = [
    "holdem+red-wild+jokers=2",
    "holdem+hi-lo+mutany",
    "holdem+min-raise=true+odd-chip=left+straddles=0.20+big-blind-ante=0.10",
    "holdem+betting=limit+max-bets=3+heads-up-blinds=dealer-big",
    "holdem+chip=0.01+ante=0.03+ante-trimming=false+min-bet=0.20",
    "omaha-hi-lo+betting=pot-limit",
    "short-deck+blinds=none+ante=0.10+button-blind=0.10",
    "razz+betting=limit+bring-in=0.10",
    "stud-hi-lo+bring-in=0.05+odd-chip=left",
    "chicago+harem",
    "five-card-draw+deuces-wild+draws=2",
    "punjab-5+black-wild",
    "rohr+harem+match-cap=0.50+max-hands=6",
    "rohr+red-wild+max-hands=4",
    "rollercoaster+ante-every-time=true+punishment=true",
    "rollercoaster+mutany",
    "bid-double-slam+laps=2+final-bet=true",
    "kenosha+call-fee=0.25+deuces-wild",
    "kenosha-open+hi-lo",
    "no-peek+harem",
    "no-peek+hi-lo",
]
GAMES = [*rh.games(), *VARIANTS]
MECHANISMS = [
    *("holdem", "chicago", "rohr", "rollercoaster", "bid-slam", "bid-double-slam", "kenosha", "kenosha-open"),
    *("no-peek", "badugi", "choose-your-own", "punjab-5", "blind-mans-bluff", "razz+betting=limit+bring-in=0.10"),
]
GAME_FILES = {
    "bayou.toml": """name = "Bayou"\nabout = "Threes are wild."\ninventor = "A host"\npersonal-use = true
deal = "ddu | bb | b |"\nmechanism = "streets"\nseats = "3-6"\njokers = 1\nranking = "high"\nuse = "any"\nwild = [3, 9]
split = "low-card"\nsplit-cards = "hearts"\nsplit-name = "heart"\nharem = true\nmutany = false\nante = 0.10
opener = "dealer"\nfirst-opener = "left"\n""",
    "casino.toml": """base = "omaha+hi-lo"\nlow = "ace-to-six"\nuse = "3+2"\nchip = "1c"\nodd-chip = "left"
blinds = "0.10/0.25"\nbetting = "limit"\nstakes = "0.25/0.50"\nmax-bets = 5\nmin-raise = true\nmin-bet = 0.25
big-blind-ante = 0.25\nante-trimming = false\nstraddles = [0.50]\nheads-up-blinds = "dealer-big"\n""",
    "button.toml": 'base = "short-deck"\nblinds = "none"\nante = "$0.10"\nbutton-blind = 0.20\n',
    "stud.toml": 'deal = "ddu | u | p | d |"\nshared-last-card = true\nbring-in = 0.10\nmutany = true\n',
    "draw.toml": 'deal = "ddddd | x |"\ndraws = 2\nranking = "deuce-to-seven"\n',
    "foreheads.toml": 'deal = "f | bbbbbb |"\nuse = "others"\n',
    "guts.toml": 'mechanism = "rohr"\ndeal = "dddu"\nuse = "table"\nmatch-cap = 2\nmax-hands = 7\n',
    "coaster.toml": 'base = "rollercoaster"\nante-every-time = true\npunishment = true\ncards = 3\n',
    "auction.toml": 'mechanism = "bid"\ndeal = "dddd"\nlaps = 2\nfinal-bet = true\nslams = 1\n',
    "cheese.toml": 'base = "kenosha"\ncall-fee = "50c"\ncard-after-call = true\n',
    "blind.toml": 'mechanism = "no-peek"\ndeal = "dddddd |"\n',
    "heir.toml": 'base = "bayou.toml"\nwild = "2"\n',
}
HOME_FILES = {
    "named.toml": """base = "holdem"\nboards = 2\nboard-names = ["top", "bottom"]
[[part]]\n[[part]]\nranking = "eight-or-better"\nboard = "bottom"\n""",
    "steps.toml": """deal = "ddddu | (pass 2) / (pass 1 right) | (discard 1) / (show 1) | x | (buy 0.25) / (buy) |"
max-draw = 1\nbug = true\nhand-to-open = "king high"\nhand-to-win = "pair of nines"\nmax-hands = 3\n""",
    "parts.toml": """deal = "dddd | bbb | b | b |"\nboards = 2\nwild-shared-card = 5
[lines]\nfront = [1, 2, 3]\nback = [3, 4, 5]
[[part]]\nname = "cross"\nuse = "at most 2"\nshares = 3
[[part]]\nname = "omaha"\nuse = "2+3"\nboard = 1\nlines = "all"\nneeds = "kings up"\nunclaimed = "others"
[[part]]\nname = "low"\nranking = "ace-to-five"\nlines = "back"\nneeds = "seven low"\nunclaimed = "carry"
[[part]]\nname = "club"\nranking = "low-card"\ncards = "clubs"\naces = "high"\nboard = 2\n""",
    "sides.toml": """deal = "dddu | du | du |"\nmax-hands = 3
[[part]]\nname = "hand"\nuse = "own"\nneeds-card = "hearts"\nunclaimed = "deal-again"
[[part]]\nname = "hole"\nuse = "down"\nranking = "badugi-aces-high"\nneeds = "badugi"
[[part]]\nname = "door"\nuse = "up"\nranking = "high-card"\n""",
    "wilds.toml": """base = "seven-card-stud+hi-lo"\nseats = 5\nfollow-the = "kings"\nlow-hole-wild = true
roll-your-own = true\ndeclare = true\n""",
    "triggers.toml": """base = "five-card-stud"\npay-or-fold = "3: pot / 9,T: 0.10"\nextra-card = "4,5"
little-ones = true\ncard-to-win = "spades"\nmax-hands = 3\n""",
    "rounds.toml": """deal = "dd / (in or out) / d / (in or out) / dd |"\nwild-by-round = "2 / none / 5"
ranking-by-round = "high / ace-to-five / high"\n""",
    "runs.toml": """base = "short-deck"\nranking = "short-deck-trips"\nruns = 2
full-big-blind = true\njoin-pots = false\n""",
    "limit.toml": 'base = "seven-card-stud"\nbetting = "limit"\nhalf-bet-rule = true\nopen-pair-big-bet = true\n',
}
HOME_HANDS = {
    "named.toml": [("Kc Qd", "Ah 2d", "Ks 9h 4d 3c 7d / As 5d 3d 4c 8s")],
    "steps.toml": [("(Jk Kc) Kd 2h", "(Kh Ks) Qd 3h", ""), ("(Jk 8c) 8d 2h", "(7h 7s) Qd 3h", "")],
    "parts.toml": [("Ac 2d Kh Ks", "3c 9d 9h Qs", "9s Kd 4h 5s 7c / Qd Qh Jc Ts 8d")],
    "sides.toml": [
        ("(Ah Ac 2d 3s 4c) Ad 9c 8d", "(Kc Kd 5c 6d 7c) Ks Jc Td", ""),
        ("(As Ac 2d 3s 4c) Ad 9c 8d", "(Kh Kd 5c 6d 7c) Ks Jc Td", ""),
    ],
    "wilds.toml": [("(2c 9d Jh) Ks 2d 8c Qh", "(7c 3d Ah) 7h 4s 5c Td", "")],
    "triggers.toml": [
        ("(As 8d) 4c 4d Ah Kc (Jd)", "(Ks) Kd Qc Qd 7h", ""),
        ("(Ah) 2c Ad Kc Jd", "(Ks) Kd Qc 8d 7h", ""),
    ],
    "rounds.toml": [("2c 7d", "Ac Kd", ""), ("2c 7d 3h", "Ac Kd 4h", ""), ("5c 7d 7h 2s 9c", "Ac Ad 4h Ks Qc", "")],
    "runs.toml": [("Ac 6d", "Kc Kd", "7h 8s 9c Kh Qd / Jd Qs")],
    "limit.toml": [],
}
"""Ann's cards, Bob's and the board, for showdowns in which each file's keys decide who is paid."""
COMMAND_FILES = GAME_FILES | {
    "hands.csv": "id,hand\n007,As Ks Qs Js Ts\n008,2c 2d 5h 9s Kd\n",
    "flips.csv": "hand1,hand2,board\nAc 2c Tc 7s,Kc Kd 9c 9d,3c 4d 8h Ks Qs\n",
    "hand.phh": """variant = "NT"\nantes = [0, 0, 0]\nblinds_or_straddles = [1, 2, 0]\nmin_bet = 2
starting_stacks = [40, 100, 100]\nplayers = ["ann", "bob", "cy"]\nfinishing_stacks = [120, 120, 0]
actions = ["d dh p1 AcAd", "d dh p2 ????", "d dh p3 QcQd", "p3 cbr 100", "p1 cc", "p2 cc", "p2 sm KcKd",
"d db 2s7h9s", "d db 3h", "d db Js"]\n""",
}
COMMANDS = [
    "rank 2c 2d As Ks Qs 9h 4d --wild deuces --json",
    "rank AhKh AdKd 7c7d --board 'Qh 7s 2s 9c 9d' --json",
    "showdown chicago ann='(As Kd) 7c 8c 9d 2s (3h)' bob='(Qs Qd) 7d 8d 4d 2c (Qh)' --bet ann=1.50,bob=0.95 --json",
    "equity AhKh QsQd --board 'Qh 7h 2c 3d' --json",
    "equity AcAs QQ+,AKs --game holdem+red-wild --board 'Kc 7d 2h' --exact --json",
    "frequencies 5 --wild deuces --json",
    "games bayou.toml --json",
    "games rohr --json",
    "batch hands.csv --json",
    "batch hands.csv --summary --json",
    "batch flips.csv --game omaha-hi-lo --json",
    "settle hand.phh --json",
]
COMMANDS_THAT_VARY = [
    "games --json",
    "info --json",
    "bench --hands 100 --seconds 0 --ranking high --json",
    "simulate rohr --seats 3 --deals 5 --policy random --seed 1 --threads 1 --json",
    "play cowboy --bots 2 --deals 1 --seed 1 --no-log --json",
]
"""Their figures hang on the machine, on samples or on bots, so only their keys are held."""
SHOWDOWNS = {
    "side pots": (
        ["omaha-hi-lo", {"ann": "Ac 2c Tc 7s", "bob": "Kc Kd 9c 9d", "cy": "Jc Jd Th 9s"}, "3c 4d 8h Ks Qs"],
        {"bets": {"ann": "0.55", "bob": "2.00", "cy": "2.50", "di": "0.10"}, "folded": ["di"], "carry": "0.05"},
    ),
    "shares only": (["holdem", {"ann": "Ac Kd", "bob": "Ad Kc"}, "3c 4d 8h Ks Qs"], {}),
    "uncontested": (["holdem", {"ann": None, "bob": None}], {"bets": {"ann": 2, "bob": 1}, "folded": ["bob"]}),
    "three queens": (["holdem+harem", {"ann": "Qc Qd", "bob": "Kc Jd"}, "Qs 4d 4h 4s 9s"], {"carry": 1}),
    "harem wilds": (["holdem+harem", {"ann": "Qc Kd", "bob": "Kc Jd"}, "2s 4d 4h 8s 9s"], {"carry": 1}),
    "mutany": (["cowboy+mutany", {"ann": "Ac", "bob": "Kc", "cy": "2d"}], {"carry": "0.25"}),
    "chicago": (
        ["chicago", {"ann": "(As Kd) 7c 8c 9d 2s (3h)", "bob": "(Qs Qd) 7d 8d 4d 2c (Qh)"}],
        {"bets": {"ann": "1.50", "bob": "0.95", "cy": "0.25"}, "folded": ["cy"]},
    ),
    "jokers": (["five-card-draw+jokers=2", {"ann": "Jk Jk 2c 3d 9h", "bob": "Ac Ad Ah Ks Kd"}], {"carry": 1}),
    "rohr match": (
        ["rohr", {"ann": "(7s 7d) 2c", "bob": "(As Ad) 9h", "cy": "(?? ??) 7c"}],
        {"folded": ["cy"], "carry": "0.60"},
    ),
    "rohr all in": (
        ["rohr", {"ann": "(7s 7d) 2c", "bob": "(As Ad) 9h", "cy": "(?? ??) 7c"}],
        {"folded": ["cy"], "carry": "0.60", "all_in": {"ann": "3.00", "bob": "4.50"}},
    ),
    "rohr nobody in": (
        ["rohr", {"ann": "(7s 7d) 2c", "bob": "(As Ad) 9h", "cy": "(?? ??) 7c"}],
        {"folded": ["ann", "bob", "cy"], "carry": "0.60"},
    ),
    "tie stays": (["rollercoaster", {"ann": "Kc", "bob": "Kd"}], {"carry": "0.10"}),
    "low round": (["rollercoaster", {"ann": "Kc 2d", "bob": "5d 4d"}], {"carry": "0.10"}),
    "no peek turned": (
        ["no-peek+harem", {"ann": "Kc Kd 2c 3d 7h (Qs 9d)", "bob": "Ac Ad 4c 5d 8h 9c Td"}],
        {"bets": {"ann": 1, "bob": 1}},
    ),
    "no peek side pot": (
        ["no-peek", {"ann": "Ac Ad Ah (2c 3d 7h 9d)", "bob": "Kc Kd 4c 5d 8h 9c Td", "cy": "Qc Qd 4d 5h 8s 9s Th"}],
        {"bets": {"ann": 1, "bob": 2, "cy": 2}},
    ),
    "kenosha fee": (
        ["kenosha-open+hi-lo", {"ann": "(2c 3d) 9h", "bob": "(Ac 4d) 5h (Kd)"}],
        {"bets": {"ann": 1, "bob": 1}, "fees": {"ann": 1}},
    ),
}


def some_actions(deal, rng, *, misdeal=False, shove=0):
    """Plays a deal out at random, with few folds so that it gets somewhere, and returns the actions."""
    if misdeal:
        with contextlib.suppress(rh.PokerError):
            deal.misdeal(deal.players[0])
    while not deal.over:
        view = deal.view(deal.to_act)
        action = view.random_action(rng)
        if action.kind in ("fold", "all-in", "raise"):
            action = view.random_action(rng)
        if any(choice.kind == "buy-in" for choice in view.legal) and rng.random() < 0.5:
            action = "buy-in"
        if shove and any(choice.kind == "all-in" for choice in view.legal) and rng.random() < shove:
            action = "all-in"
        deal.act(action)
    return [str(action) for action in deal.actions]


def plays(games=GAMES, shove=0):
    for seed, game in enumerate(games):
        rng, table, deals = random.Random(seed), rh.Table(STACKS, seed=seed), []
        for number in range(3):
            broke = [name for name, stack in table.stacks.items() if not stack]
            for name in broke:
                table.buy_in(name)
            actions = some_actions(
                rh.Table.from_dict(table.as_dict()).deal(game), rng, misdeal=number == 1, shove=shove
            )
            seen = finish(table.deal(game), actions)
            deals.append({"buy_in": broke, "actions": actions, "seen": seen, "table": table.as_dict()})
        yield game, {"game": game, "stacks": STACKS, "seed": seed, "deals": deals, "after": play_on(table)}


def call(line):
    """What the command prints, without the cost of a process."""
    (command,) = entry_points(group="console_scripts", name="rank-hands")
    with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.suppress(SystemExit):
        command.load()(shlex.split(line))
    return out.getvalue()


def nights(folder):
    for seed, game in enumerate(["", *GAMES]):
        log = folder / f"{seed}.jsonl"
        call(f"play {game} --bots 3 --deals {2 if game else 6} --seed {seed} --log {log}")
        yield game or "dealer's choice", {"log": log.read_text(), "replay": json.loads(call(f"replay {log} --json"))}


def some_cards(game, rng, unknown=0):
    """Three whole hands and a board, less some cards that are still to come."""
    rules = rh.game(game)
    streets = [*rules.streets, *rules.streets[-1:] * 2] if rules.mechanism == "kenosha" else rules.streets
    deck = DECK[16:] if rules.ranking == "short-deck" else DECK.copy()
    rng.shuffle(deck)
    shared = sum(street.board for street in streets) - 2 * (rules.use == "others")
    board = [deck.pop() for _ in range(shared * rules.boards)]
    shown, discarded = (sum(street.count for street in streets if street.step == step) for step in ("show", "discard"))
    hands = {}
    for seat, name in enumerate(["ann", "bob", "cy"]):
        down = [deck.pop() for street in streets for _ in range(street.down)]
        up = [deck.pop() for street in streets for _ in range(street.up + street.forehead)]
        down, up = down[discarded + shown :], [*up, *down[:shown]]
        down += [deck.pop() for card in up if card[0] == rules.extra_card]
        if seat < unknown and not board:
            (down or up)[-1] = "??"
        hands[name] = f"({' '.join(down)}) {' '.join(up)}" if down and up else " ".join(down + up)
    each = [board[number * shared : (number + 1) * shared - unknown] for number in range(rules.boards)]
    return hands, " / ".join(" ".join(cards) for cards in each)


def modified_games():
    for game in rh.games():
        yield game
        for modifier in MODIFIERS:
            with contextlib.suppress(rh.PokerError):
                rh.game(f"{game}+{modifier}")
                yield f"{game}+{modifier}"


def showdowns():
    rng, cases = random.Random(1), dict(SHOWDOWNS)
    for game in modified_games():
        for number, bets in enumerate([{"ann": "0.55", "bob": "2.00", "cy": "2.00"}, dict.fromkeys(["ann", "bob"], 1)]):
            cases[f"{game} {number}"] = [game, *some_cards(game, rng)], {"bets": {"cy": 1} | bets}
    for name, (arguments, keywords) in cases.items():
        result = rh.showdown(*arguments, **keywords)
        yield name, {"arguments": arguments, "keywords": keywords, "result": result.as_dict(), "text": str(result)}


def equities():
    rng = random.Random(2)
    for number, game in enumerate(modified_games()):
        hands, board = some_cards(game, rng, unknown=1 + number % 2)
        size = len(hands["ann"].split())
        keywords = {"game": game, "board": board, "exact": True} | ({"cards": size} if "kenosha" in game else {})
        yield game, {"players": hands, "keywords": keywords, "result": rh.equity(hands, **keywords).as_dict()}


def hands():
    rng = random.Random(3)
    for ranking in [*RANKINGS, "short-deck"]:
        deck = DECK[16:] if ranking == "short-deck" else DECK
        for wild, jokers in [(None, []), ("9,J", ["Jk", "Jk"])]:
            for size in (1, 3, 4, 5, 7, 9):
                dealt = [" ".join(rng.sample(deck + jokers, size)) for _ in range(25)]
                with contextlib.suppress(rh.PokerError):
                    seen = scores(ranking, wild, dealt)
                    yield f"{ranking} {wild} {size}", {"arguments": [ranking, wild, dealt], "seen": seen}


def tables():
    """Tables in each state that `as_dict` tells apart."""
    yield "new", rh.Table(["ann", "bob"])
    yield "big chips", rh.Table({"ann": 100, "bob": 250}, seed=-7, chip=5, buy_in=50)
    for game in ["holdem+chip=0.01", "chicago", "rohr"]:
        table = rh.Table(STACKS | {"ed": "25.00"}, seed=5)
        some_actions(table.deal(game), random.Random(5))
        yield f"after {game}", table
    table = rh.Table(["ann", "bob", "cy"], seed=6)
    deal = table.deal("cowboy", deck="Ac Ad 2c")
    while not deal.over:
        deal.act("check")
    yield "with a carry", table
    table = rh.Table(STACKS, seed=7)
    table.deal("holdem").act("raise 0.50")
    yield "in mid-deal", table


def error_of(work, *arguments):
    try:
        work(*arguments)
    except rh.PokerError as error:
        return error
    raise AssertionError("no error")


def values():
    """A value of every public type, as it is before anything has been asked of it."""
    for category in rh.Category:
        yield f"Category {category.name}", category
    yield "Hand", rh.rank("2c 2d As Ks Qs 9h 4d", wild="deuces")
    yield "Hand low", rh.rank("Ac 2d 3h 4s 7c", "ace-to-five")
    yield "Hand no low", rh.rank("Kc Kd Qh 4s 7c", "eight-or-better")
    yield "PokerError", error_of(rh.game, "chicago+hi-lo")
    yield "CardError", error_of(rh.rank, "As As")
    yield "CardError in a row", error_of(rh.score_many, ["As Ks", "As Zz"])
    yield "UnknownNameError", error_of(rh.game, "holdum")
    yield "IllegalActionError", error_of(rh.Table(STACKS).deal("holdem").act, "check")
    yield "Game by hand", rh.Game("mine", deal="dd | b |", wild="2")
    for game in GAMES:
        yield f"Game {game}", rh.game(game)
    yield "Street", rh.game("seven-card-stud").streets
    yield "Part", [*rh.game("chicago").parts, *rh.game("omaha-hi-lo").parts]
    yield "Showdowns", rh.showdown_many("holdem+hi-lo", [["As 2d", "7c 7d"], "Kc Kd"], "3c 4d 8h Ks 9s")
    yield "OddsByHand", rh.equity_by_hand("QQ+,AKs:0.5", "random", board="Qh 7h 2c 3d")
    yield "ManyOdds", rh.equity_many([["As 2d", "7c 7d"], "QQ+"], board=["3c 4d 8h", ""], samples=1000, seed=1)
    yield "Combos", rh.combos("QQ+,AKs:0.5")
    yield "Frequencies", rh.frequencies(5, wild="deuces")
    yield "Frequencies sampled", rh.frequencies(7, exact=False, samples=1000, seed=1)
    yield "Simulation", rh.simulate("chicago", [2, 4], 20, policy="call", seed=1, threads=1)
    yield "Simulation of rohr", rh.simulate("rohr", 3, 5, policy="random", seed=1, threads=1)
    yield "Odds with outs", rh.equity(["AhKh", "QsQd"], board="Qh 7h 2c 3d")
    yield "Odds without outs", rh.equity({"ann": "AhKh", "bob": "QsQd"}, board="Qh 7h 2c")
    yield "Odds of ranges", rh.equity(["AhKh", "QQ+,AKs:0.5"], "holdem+red-wild", "Qh 7h 2c 3d", dead="9s")
    yield "Odds at random", rh.equity(["AhKh", "random"], board="Qh 7h 2c 3d")
    yield "Odds sampled", rh.equity(["AhKh", "QQ+"], exact=False, samples=1000, seed=1)
    yield "Odds of a range down", rh.equity(["(As Kd) 7c", "(QQ+) 9h"], "chicago", samples=1000, seed=1)
    yield "Odds of rohr", rh.equity(["(7s ??) 2c", "(As Ad) 9h"], "rohr", "7c")
    for game in ["omaha-hi-lo", "chicago+harem", "razz", "punjab-5", "badugi", "rollercoaster", "holdem+mutany"]:
        hands, board = some_cards(game, random.Random(4), unknown=1)
        yield f"Odds of {game}", rh.equity(hands, game, board)
    for name, (arguments, keywords) in SHOWDOWNS.items():
        yield f"Showdown {name}", rh.showdown(*arguments, **keywords)
    for game in rh.games():
        result = rh.showdown(game, *some_cards(game, random.Random(5)), bets={"ann": "0.55", "bob": 2, "cy": 2})
        yield f"Showdown of {game}", result
    yield "RecordedHand", list(rh.histories(io.StringIO(COMMAND_FILES["hand.phh"])))
    yield "Pot", rh.showdown(*SHOWDOWNS["side pots"][0], **SHOWDOWNS["side pots"][1]).pots
    yield "Award", rh.showdown(*SHOWDOWNS["chicago"][0], **SHOWDOWNS["chicago"][1]).pots[0].awards
    for seed, game in enumerate(MECHANISMS):
        table = rh.Table(STACKS, seed=seed)
        actions = some_actions(rh.Table(STACKS, seed=seed).deal(game), random.Random(seed))
        deal, views = table.deal(game), []
        for action in actions:
            views.append(deal.view(deal.to_act))
            deal.act(action)
        views = list({tuple(choice.kind for choice in view.legal): view for view in views}.values())
        yield f"View of {game}", [*views, deal.view(None), deal.view("ann")]
        yield f"Choice of {game}", [view.legal for view in views]
        yield f"Action of {game}", deal.actions
        yield f"Event of {game}", deal.events[-12:]
    yield "CashOut", table.cash_out()
    yield "Payment", table.cash_out().payments


def pickles():
    for name, value in values():
        fresh = pickle.dumps(value)
        seen = facts(value)
        forms = {"fresh": fresh, "used": pickle.dumps(value), "protocol 2": pickle.dumps(value, 2)}
        yield name, {"pickles": {form: data.hex() for form, data in forms.items()}, "seen": seen}


def deals_to_pickle():
    """Each is a name, a table, and the arguments of its `deal`."""
    for seed, game in enumerate([*MECHANISMS, "holdem+chip=0.01", "rollercoaster+mutany"]):
        yield game, rh.Table(STACKS, seed=seed), {"game": game}
    yield "misdeal", rh.Table(STACKS, seed=1), {"game": "seven-card-stud+jokers=2", "deck": "Jk 2c 3c 4c Jk"}
    yield "no seed", rh.Table(STACKS), {"game": "omaha"}
    yield "reshuffles", rh.Table(list("abcdefghi"), seed=2), {"game": "deuce-to-seven"}
    yield "pizza", rh.Table({"ann": 30, "bob": 30}, seed=3), {"game": "cowboy", "deck": "Ac Kd"}
    guests = {"game": "five-card-stud", "sit_out": ["bob"], "donate": {"ed": "ann"}}
    yield "guests", rh.Table(STACKS | {"ed": 0}, seed=4), guests
    yield "replay", rh.Table(STACKS), {"game": "holdem", "shuffles": [" ".join(DECK)]}
    yield "after a carry", dict(tables())["with a carry"], {"game": "skokie"}
    yield "coarse chip", rh.Table(["ann", "bob", "cy"], seed=8), {"game": "cowboy", "chip": "0.25", "ante": "0.25"}


def deals():
    def stored(table, deal, rest):
        both = pickle.dumps((table, deal))
        alone = pickle.dumps(deal)
        table, deal = pickle.loads(both)
        before = {"table": facts(table), "deal": facts(deal)}
        after = {"deal": finish(deal, rest), "table": play_on(table)}
        return {"with_table": both.hex(), "alone": alone.hex(), "actions": rest, "before": before, "after": after}

    for name, table, keywords in deals_to_pickle():
        deal = table.deal(**keywords)
        misdeal = name in ("misdeal", "replay")
        actions = some_actions(pickle.loads(pickle.dumps(deal)), random.Random(name), misdeal=misdeal)
        for place, action in enumerate(actions):
            if place == len(actions) // 2:
                yield f"{name}, in play", stored(table, deal, actions[place:])
            take(deal, action)
        yield f"{name}, over", stored(table, deal, [])
    table = rh.Table(STACKS, seed=9)
    first = table.deal("holdem")
    first.act("call")
    table.call_off()
    yield "called off", stored(table, first, [])
    second = table.deal("chicago")
    some_actions(second, random.Random(9))
    some_actions(table.deal("cowboy"), random.Random(9))
    table.deal("holdem").act("call")
    yield "an earlier deal of a table in play", stored(table, second, [])


def bots():
    bot, view = rh.Bot(3, samples=50), rh.Table(STACKS, seed=1).deal("cowboy").view("di")
    yield "new", {"pickle": pickle.dumps(bot).hex(), "repr": repr(bot)}
    bot.act(view)
    yield "used", {"pickle": pickle.dumps(bot).hex(), "repr": repr(bot)}


def stored_tables():
    for name, table in tables():
        stored = {"pickle": pickle.dumps(table).hex(), "state": table.as_dict(), "seen": facts(table)}
        yield name, stored | {"from_dict": play_on(rh.Table.from_dict(table.as_dict())), "after": play_on(table)}


def game_files(folder):
    for name in GAME_FILES:
        yield name, {"files": GAME_FILES, "name": name, "seen": facts(rh.game(folder / name))}


def home_files(folder):
    save(HOME_FILES, folder)
    for name, text in HOME_FILES.items():
        game, deals = rh.game(folder / name), []
        for seed in range(12):
            deal = rh.Table(STACKS, seed=seed).deal(game)
            actions = some_actions(deal, random.Random(seed), shove=0.3 * (seed % 3 == 0))
            deals.append({"seed": seed, "actions": actions, "outcome": outcome(game, STACKS, seed, actions)})
        showdowns = [{"cards": cards, "verdict": verdict(game, *cards)} for cards in HOME_HANDS[name]]
        case = {"files": {name: text}, "name": name, "seen": facts(game), "stacks": STACKS}
        yield name, case | {"deals": deals, "showdowns": showdowns}


def commands(folder):
    for line in [*COMMANDS, *COMMANDS_THAT_VARY]:
        printed = json_lines(run(line, folder))
        yield line, {"files": COMMAND_FILES, "line": line, "varies": line in COMMANDS_THAT_VARY, "printed": printed}


def main(version, *wanted):
    target = FOLDER / version
    target.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        save(COMMAND_FILES, folder)
        # Pickles come first, before the games' cached properties have been used.
        kinds = {"pickles": pickles(), "deals": deals(), "bots": bots(), "tables": stored_tables(), "plays": plays()}
        kinds |= {"showdowns": showdowns(), "equities": equities(), "hands": hands()}
        kinds |= {"game-files": game_files(folder), "commands": commands(folder), "nights": nights(folder)}
        kinds["all-ins"] = plays([*MECHANISMS, "rohr+harem", "no-peek+harem", "omaha-hi-lo"], shove=0.4)
        kinds["home-files"] = home_files(folder)
        for kind in wanted or kinds:
            write(target / f"{kind}.json.xz", dict(kinds[kind]))


if __name__ == "__main__":
    main(*sys.argv[1:])
