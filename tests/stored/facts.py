"""What a user can see of a result, as JSON. `make.py` stores it, and the tests look again and compare.

Only the public interface and the command are used here, so that this runs on any release.
"""

import enum
import functools
import json
import lzma
import os
import shlex
import subprocess
import sysconfig
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import numpy as np

import rankhands as rh

FOLDER = Path(__file__).parent
COMMAND = Path(sysconfig.get_path("scripts")) / "rank-hands"


def write(path, data):
    with path.open("xb") as file:
        file.write(lzma.compress(json.dumps(data, indent=1).encode()))


@functools.cache
def read(kind):
    """One kind of fixture from every stored version, by names such as `version-1/holdem`."""
    return {
        f"{path.parent.name}/{name}": case
        for path in sorted(FOLDER.glob(f"version-*/{kind}.json.xz"))
        for name, case in json.loads(lzma.decompress(path.read_bytes())).items()
    }


def differences(pinned, found, where=""):
    """Where `found` has lost or changed something that is in `pinned`. It may have more keys."""
    if isinstance(pinned, dict) and isinstance(found, dict) and pinned:
        for key, value in pinned.items():
            if key in found:
                yield from differences(value, found[key], f"{where}.{key}")
            else:
                yield f"{where}.{key} is gone"
    elif isinstance(pinned, list) and isinstance(found, list) and len(pinned) == len(found):
        for place, pair in enumerate(zip(pinned, found, strict=True)):
            yield from differences(*pair, f"{where}[{place}]")
    elif pinned != found or type(pinned) is not type(found):
        yield f"{where} was {pinned!r:.300}, and is {found!r:.300}"


def facts(value):
    """Every public attribute of a value, all the way down, with its text and its `as_dict`."""
    if isinstance(value, np.ndarray):
        return {"dtype": str(value.dtype), "values": value.tolist()}
    if isinstance(value, Decimal | Fraction | enum.Enum):
        return f"{type(value).__name__} {value}"
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, BaseException):
        return {"type": type(value).__name__, "text": str(value), "row": value.row}
    if isinstance(value, Mapping):
        return {str(key): facts(each) for key, each in value.items()}
    if type(value) in (list, tuple):
        return [facts(each) for each in value]
    attributes = {name: getattr(value, name) for name in dir(value) if not name.startswith("_")}
    found = {name: facts(each) for name, each in attributes.items() if not callable(each) and name != "game"}
    if "game" in attributes:
        found["game"] = _rules(attributes["game"])
    if "as_dict" in attributes:
        found["as_dict"] = value.as_dict()
    if isinstance(value, rh.Deal):
        found["views"] = [value.view(player).as_dict() for player in (None, *value.players)]
    if isinstance(value, rh.Action | rh.Choice | rh.Event | rh.Hand | rh.Payment | rh.Pot | rh.Showdown):
        found["text"] = str(value)
    return found | {"type": type(value).__name__}


def _rules(game):
    return game if isinstance(game, str) else {name: facts(getattr(game, name)) for name in game.__match_args__}


def take(deal, action):
    """Take a recorded action. A misdeal is the host's to call."""
    if action.startswith("misdeal "):
        deal.misdeal(*action.split()[1:])
    else:
        deal.act(action)


def finish(deal, actions):
    """What is seen as these actions play a deal out."""
    views = []
    for action in actions:
        views.append(deal.view(deal.to_act).as_dict())
        take(deal, action)
    return {
        "views": views,
        "over": deal.over,
        "last_views": [deal.view(player).as_dict() for player in (None, *deal.players)],
        "shuffles": deal.shuffles,
        "actions": [str(action) for action in deal.actions],
        "events": [event.as_dict() for event in deal.events],
        "sentences": [str(event) for event in deal.events],
    }


def play_on(table):
    """A table as it stands, the cards that it deals next if it has a seed, and how it cashes out."""
    state = table.as_dict()
    table.call_off()
    has_seed_and_rivals = state["seed"] is not None and sum(map(bool, table.stacks.values())) > 1
    shuffles = table.deal("cowboy", chip=state["unit"], ante=state["unit"]).shuffles if has_seed_and_rivals else None
    table.call_off()
    return {"state": state, "shuffles": shuffles, "cash_out": table.cash_out().as_dict()}


def outcome(game, stacks, seed, actions):
    """Where the cards and the money end up when these actions play a seeded deal out."""
    table = rh.Table(stacks, seed=seed)
    deal = table.deal(game)
    for action in actions:
        take(deal, action)
    return {"over": deal.over, "shuffles": deal.shuffles, "stacks": facts(table.stacks), "carry": facts(table.carry)}


def verdict(game, ann, bob, board):
    """Who is paid what from a pot that divides evenly."""
    result = rh.showdown(game, {"ann": ann, "bob": bob}, board, carry="12.00")
    return {name: facts(getattr(result, name)) for name in ("shares", "payouts", "carry", "matches")}


def scores(ranking, wild, hands):
    """All that is stored of some hands of one size."""
    masks = rh.to_masks(hands)
    many = rh.score_many(hands, ranking, wild)
    return {
        "masks": masks.tolist(),
        "scores": many.tolist(),
        "scores_of_masks": rh.score_many(np.array(masks), ranking, wild).tolist(),
        "scores_one_by_one": [rh.score(hand, ranking, wild) for hand in hands],
        "categories": rh.categories(many, ranking).tolist(),
        "hands": [rh.rank(hand, ranking, wild).as_dict() for hand in hands],
    }


def save(files, folder):
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")


def run(line, folder):
    """What the installed command prints."""
    environment = os.environ | {"PYTHONUTF8": "1"}
    done = subprocess.run(
        [COMMAND, *shlex.split(line)], cwd=folder, env=environment, capture_output=True, encoding="utf-8", timeout=120
    )
    assert done.returncode == 0, f"{line}: {done.stderr}"
    return done.stdout


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]
