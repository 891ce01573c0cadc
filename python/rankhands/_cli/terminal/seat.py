"""One person's turn: the table as they see it, and the short ways to type a move."""

from collections.abc import Collection, Iterator

from rich.cells import cell_len
from rich.text import Text

from rankhands._base.errors import PokerError, printable
from rankhands._cards import read_cards
from rankhands._cli.terminal.cards import WILD_MARK, Painter
from rankhands._cli.terminal.story import padded
from rankhands._night.sight import Sight, shared_rows
from rankhands._night.sizes import of_the_pot
from rankhands._rules import rules_of
from rankhands._rules.steps import JudgeAt
from rankhands._table import Choice, View
from rankhands._table.verbs import SIZED, VERBS


def panel(view: View, painter: Painter, bots: Collection[str]) -> Iterator[Text]:
    """The table from one seat."""
    game, stacks, bets, down, up = view.game, view.stacks, view.bets, view.down, view.up
    rules, sight = rules_of(game), Sight.of(view)
    facts = [printable(game.name), f"pot {view.pot:f}"]
    if rules.has(JudgeAt):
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
        cards = painter.hand(() if gone else down[name], up[name], sight.wild_cards(name))
        yield Text.assemble(row, states[name].ljust(notes + 2 * bool(notes)), cards, style="dim" if gone else "")
    for label, shared in shared_rows(view):
        yield Text.assemble(printable(f"  {label}: "), painter.cards(shared, sight.wild_cards(view.player)))
    if view.player in view.live and (hands := list(sight.best_hands(view.player))):
        yield painter.sentence(f"  {view.player} has: {'; '.join(hands)}")


def moves(view: View, painter: Painter) -> Text:
    """The legal moves, on one line."""
    return painter.sentence("  " + "  |  ".join(map(str, view.legal)), "cyan", Sight.of(view).wild_cards(view.player))


def moves_explained(view: View, painter: Painter, *, hushed: bool = False) -> Iterator[Text]:
    """The legal moves, one a line, each with its letter. Hushed, they are the same whatever the player holds."""
    legal, wilds = view.legal, Sight.of(view).wild_cards(view.player)
    kinds = [choice.kind for choice in legal]
    passes_cards = any(choice.kind == "pass" and choice.cards for choice in legal)
    if hushed:  # Whether a player may make the call, or open, tells what they hold.
        may_call = "pass" in kinds and not passes_cards
        legal = tuple(map(Choice, ("pass", "cheese") if may_call else ("check", "bet") if "check" in kinds else kinds))
    for choice in legal:
        verb = VERBS[choice.kind]
        letter, meaning = verb.letters[0] if verb.letters else " ", verb.meaning
        if choice.kind == "all-in" and "in" in kinds:
            meaning = "end the game with this hand, and stake your stack against any other all-in"
        elif passes_cards:
            meaning = "give cards to the next player, as in: pass 2c 9d, or just the cards"
        yield Text.assemble(f"  {letter:2} ", painter.sentence(str(choice), "cyan", wilds), f": {meaning}")


def spelled_out(typed: str, view: View) -> str:
    """A letter, a bare amount or bare cards as the move that it stands for. Anything else is left as it is."""
    kinds = [choice.kind for choice in view.legal]
    names_a_player = "slam" in kinds and typed.lower().split()[0] in ("slam", "s")
    typed = typed if names_a_player else typed.replace(WILD_MARK, "")
    word, _, rest = typed.rstrip(WILD_MARK).partition(" ")
    if sized_move := _by_size(typed, view):
        return sized_move
    if kind := _meant(word.lower(), kinds):
        return f"{kind} {rest}".strip()
    by_cards = next((choice.kind for choice in view.legal if choice.cards and not choice.players), None)
    if by_cards and _are_cards(typed):
        return f"{by_cards} {typed}"
    sized = next((kind for kind in kinds if kind in SIZED), None)
    return f"{sized} {typed}" if sized and typed[:1] in "$.0123456789" else f"{word} {rest}".strip()


def _by_size(typed: str, view: View) -> str | None:
    """A bet, raise or bid of `min`, `max` or `pot`."""
    *before, size = typed.lower().split() or [""]
    choice = next((choice for choice in view.legal if choice.kind in SIZED), None)
    if choice is None or choice.min is None or choice.max is None or size not in ("min", "max", "pot"):
        return None
    pot = of_the_pot(view)
    amount = {"min": choice.min, "max": choice.max, "pot": min(max(pot, choice.min), choice.max)}[size]
    verb = [_meant(word, [choice.kind]) or word for word in before if word != "the"] or [choice.kind]
    return f"{' '.join(verb)} {amount:f}"


def _meant(letter: str, kinds: Collection[str]) -> str | None:
    return next((kind for kind in kinds if letter in VERBS[kind].letters), None)


def _are_cards(typed: str) -> bool:
    try:
        return bool(read_cards(typed).ids)
    except PokerError:
        return False
