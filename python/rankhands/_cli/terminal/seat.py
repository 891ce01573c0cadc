"""One person's turn: the table as they see it, and the short ways to type a move."""

from collections.abc import Collection, Iterator
from typing import Final

from rich.cells import cell_len
from rich.text import Text

from rankhands._base.errors import PokerError, printable
from rankhands._cards import read_cards
from rankhands._cli.terminal.cards import WILD_MARK, Painter
from rankhands._cli.terminal.story import padded
from rankhands._rules import BOARD, CardRanking, Holding, rules_of
from rankhands._showdown import Judge, Position
from rankhands._table import Choice, View
from rankhands._table.verbs import SIZED

_LETTERS: Final = {
    "c": ("call", "check", "bring-in", "cheese"),
    "k": ("check",),
    "f": ("fold",),
    "b": ("bet", "raise", "bid"),
    "r": ("raise", "bet"),
    "a": ("all-in",),
    "i": ("in",),
    "o": ("out",),
    "p": ("pass",),
    "s": ("stand", "slam"),
    "d": ("discard",),
    "t": ("take",),
}
_MEANINGS: Final = {
    "check": "stay in without betting",
    "call": "match the bet",
    "fold": "give up this hand",
    "bet": "as in: bet 0.50, or just 0.50; or pot, min or max",
    "raise": "name the total that you raise to, as in: raise 1.50, or just 1.50",
    "all-in": "put in your whole stack",
    "bring-in": "make the forced first bet",
    "in": "play for the pot, and match it if you lose",
    "out": "stay out of this round",
    "take": "as in: take 7h, or just 7h",
    "bid": "as in: bid 0.25, or just 0.25",
    "pass": "leave it to the others",
    "stand": "keep all your cards",
    "discard": "as in: discard 2c, or just the cards",
    "slam": "name a player and the card to force on them, as in: slam bob 2c",
    "cheese": "make the call: pay the fee, and the cards stop",
    "buy-in": "buy more chips",
    "sit-out": "skip this hand",
}


def panel(view: View, painter: Painter, bots: Collection[str]) -> Iterator[Text]:
    """The table from one seat."""
    game, stacks, bets, down, up = view.game, view.stacks, view.bets, view.down, view.up
    facts = [printable(game.name), f"pot {view.pot:f}"]
    if game.mechanism == "rollercoaster":
        facts.append(f"for {game.parts[0].name}")
    if view.wild:
        facts.append(f"wild ({WILD_MARK}): {view.wild}")
    yield Text()
    yield Text("  " + "   ".join(facts), "bold")
    labels = {name: name + " (bot)" * (name in bots and not name.lower().startswith("bot")) for name in view.players}
    folded = {event.player for event in view.history if event.kind == "fold"}
    states = {name: "folded" if name in folded else "out" for name in view.players}
    states |= {name: "all in" * (not stacks[name] and game.has_betting) for name in view.live}
    states |= {name: f"bet {bet:f} {states[name]}".strip() for name, bet in bets.items() if bet and name in view.live}
    names, notes = max(map(cell_len, labels.values())), max(map(len, states.values()))
    money = max(len(f"{stack:f}") for stack in stacks.values())
    for name in view.players:
        row = f"{'>' if name == view.to_act else ' '} {padded(labels[name], names)}  {stacks[name]:>{money}f}  "
        gone = name not in view.live
        cards = painter.hand(() if gone else down[name], up[name], view.board)
        yield Text.assemble(row, states[name].ljust(notes + 2 * bool(notes)), cards, style="dim" if gone else "")
    for label, shared in (("board", view.board), ("for sale" if game.mechanism == "bid" else "middle", view.middle)):
        if shared:
            yield Text.assemble(f"  {label}: ", painter.cards(shared))
    if hands := list(_hands(view)):
        yield painter.sentence(f"  {view.player} has: {'; '.join(hands)}", wilds=False)


def _hands(view: View) -> Iterator[str]:
    """The best that the player can make of the cards that they can see."""
    game, down, up = view.game, view.down, view.up
    if view.player not in view.live:
        return

    def known(cards: tuple[str, ...]) -> tuple[int, ...]:
        return read_cards([card for card in cards if card != "??"]).ids

    seat = view.players.index(view.player)
    holdings = [Holding(known(down[name]), known(up[name])) for name in view.players]
    judge = Judge.of(Position(game, view.players, holdings, [seat], {BOARD.name: known(view.board)}))
    contests = [contest for contest in rules_of(game).contests if not isinstance(contest.ranking, CardRanking)]
    for contest in contests:
        if hand := judge.best_hand(seat, contest):
            yield f"{contest.name}: {hand}" if len(contests) > 1 else str(hand)


def moves(view: View, painter: Painter) -> Text:
    """The legal moves, on one line."""
    return painter.sentence("  " + "  |  ".join(map(str, view.legal)), "cyan")


def moves_explained(view: View, painter: Painter, *, hushed: bool = False) -> Iterator[Text]:
    """The legal moves, one a line, each with its letter. Hushed, they are the same whatever the player holds."""
    legal = view.legal
    if hushed:
        at_the_call = view.game.mechanism == "kenosha"
        legal = tuple(map(Choice, ("pass", "cheese") if at_the_call else (choice.kind for choice in legal)))
    kinds = [choice.kind for choice in legal]
    for choice in legal:
        letter = next((key for key in _LETTERS if _meant(key, kinds) == choice.kind), " ")
        meaning = _MEANINGS.get(choice.kind, "")
        if choice.kind == "all-in" and "in" in kinds:
            meaning = "end the game with this hand, and stake your stack against any other all-in"
        yield Text.assemble(f"  {letter}  ", painter.sentence(str(choice), "cyan"), f": {meaning}")


def spelled_out(typed: str, view: View) -> str:
    """A letter, a bare amount or bare cards as the move that it stands for. Anything else is left as it is."""
    kinds = [choice.kind for choice in view.legal]
    typed = typed.replace(WILD_MARK, "") if typed.lower().split()[0] not in ("slam", "s") else typed
    word, _, rest = typed.rstrip(WILD_MARK).partition(" ")
    if sized_move := _by_size(typed, view):
        return sized_move
    if kind := _meant(word.lower(), kinds):
        return f"{kind} {rest}".strip()
    by_cards = next((kind for kind in kinds if kind in ("take", "discard")), None)
    if by_cards and _are_cards(typed):
        return f"{by_cards} {typed}"
    sized = next((kind for kind in kinds if kind in SIZED), None)
    return f"{sized} {typed}" if sized and typed[:1] in "$.0123456789" else f"{word} {rest}".strip()


def _by_size(typed: str, view: View) -> str | None:
    """A bet, raise or bid of `min`, `max` or `pot`. To raise the pot is to call, and then bet all that is in it."""
    *before, size = typed.lower().split() or [""]
    choice = next((choice for choice in view.legal if choice.kind in SIZED), None)
    if choice is None or choice.min is None or choice.max is None or size not in ("min", "max", "pot"):
        return None
    pot = max(view.bets.values()) + view.to_call + view.pot
    amount = {"min": choice.min, "max": choice.max, "pot": min(max(pot, choice.min), choice.max)}[size]
    verb = [_meant(word, [choice.kind]) or word for word in before if word != "the"] or [choice.kind]
    return f"{' '.join(verb)} {amount:f}"


def moves_are_public(view: View) -> bool:
    """Bets and bids hang on the chips alone. Other moves name private cards, or tell what a hand is worth."""
    return any(choice.kind in ("check", "call", "bring-in", "bid") for choice in view.legal)


def _meant(letter: str, kinds: Collection[str]) -> str | None:
    return next((kind for kind in _LETTERS.get(letter, ()) if kind in kinds), None)


def _are_cards(typed: str) -> bool:
    try:
        return bool(read_cards(typed).ids)
    except PokerError:
        return False
