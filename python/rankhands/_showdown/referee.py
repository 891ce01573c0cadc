"""`showdown`: names, text and money in; a result with its reasons out."""

from collections.abc import Iterable, Mapping, Sequence

from rankhands._base.errors import PokerError, shown
from rankhands._base.money import Amount, to_money
from rankhands._cards import HandLike
from rankhands._rules import Game, GameLike, rules_of
from rankhands._rules.loader import game_with
from rankhands._showdown.matched_pots import all_in_round, match_round
from rankhands._showdown.players import amount_in_chips, chips_by_seat, seated
from rankhands._showdown.position import Position
from rankhands._showdown.pots import Layer, Settlement, build_pots, raked, settle_position, uncalled
from rankhands._showdown.result import Showdown, announce
from rankhands._showdown.strength import judge
from rankhands._showdown.turned import played_out
from rankhands._showdown.typed import read_position


def showdown(
    game: GameLike,
    players: Mapping[str, HandLike | None],
    board: HandLike = "",
    bets: Mapping[str, Amount] | None = None,
    folded: Iterable[str] = (),
    carry: Amount | None = 0,
    chip: Amount | None = None,
    *,
    fees: Mapping[str, Amount] | None = None,
    all_in: Mapping[str, Amount] | None = None,
    declared: Mapping[str, str] | None = None,
    follows: str | int | None = None,
    rake: Amount | None = 0,
    **options: object,
) -> Showdown:
    """Who wins a hand, who is paid what, and why.

    Args:
        game: a name with any modifiers, the path of a TOML file, or a `Game`.
        players: each player's cards, from the dealer's left, with down cards in parentheses where that matters.
        board: the shared cards. Several boards, or several runs, are parted by `/`.
        bets: all that each player put in during the hand, antes and blinds too. Without it there are only shares.
        folded: who folded or stayed out. They need not be in `players`.
        carry: what the last hand left in the pot.
        chip: the smallest chip; the game's, 0.05, by default.
        fees: bids and call fees, which go into the main pot and make no side pot.
        all_in: in Rohr, the stack of each player who declared all in.
        declared: `high`, `low` or `both` for each live player, in a game with `declare`. Without it, cards speak.
        follows: the rank that follows the queen, or `none`. Without it, the order of the up cards says.
        rake: what the house takes. Each pot pays in proportion to its size.
        options: game options, such as `odd_chip="left"`.
    """
    chosen = game_with(game, options if chip is None else {"chip": chip, **options})
    names, live = seated(players, folded, bets)
    put_in = chips_by_seat(chosen, names, bets, "bet")
    dead, house = amount_in_chips(chosen, carry, "the carry"), amount_in_chips(chosen, rake, "the rake")
    if fees is not None:
        dead += sum(chips_by_seat(chosen, names, fees, "fee").values())
    stacks = chips_by_seat(chosen, names, all_in, "stack")
    if stacks:
        live = _all_in_seats(chosen, names, live, stacks)

    hands = [players.get(name) for name in names]
    position = read_position(chosen, names, hands, live, board, follows=follows, declared=declared)
    is_matched = bool(stacks) or position.rules.losers_match
    if not live and not is_matched:
        raise PokerError("everyone has folded, so there is no showdown")
    pots, returned = _pots(position, put_in, dead, is_one_pot=is_matched or not chosen.has_betting)
    if house:
        pots = _less_rake(chosen, pots, house)
    if is_matched:
        return announce(position, _matched(position, pots[0].chips, stacks), returned, house)
    if position.on_turned:
        position = played_out(position, pots)
    return announce(position, settle_position(position, pots), returned, house)


def _pots(
    position: Position, put_in: Mapping[int, int], dead: int, *, is_one_pot: bool
) -> tuple[list[Layer], dict[int, int]]:
    """The pots, and the uncalled bet. Where nobody bets, what was put in is antes and matches, and none goes back."""
    bets = [put_in.get(seat, 0) for seat in range(len(position.names))]
    if not is_one_pot:
        return build_pots(bets, position.live, dead)
    returned = uncalled(bets) if position.game.has_betting else {}
    return [Layer(dead + sum(bets) - sum(returned.values()), tuple(position.live))], returned


def _less_rake(game: Game, pots: Sequence[Layer], rake: int) -> list[Layer]:
    total = sum(pot.chips for pot in pots)
    if rake > total:
        raise PokerError(
            f"the rake is {to_money(rake, game.chip):f}, but the pots hold only {to_money(total, game.chip):f}"
        )
    return raked(pots, rake)


def _matched(position: Position, pot: int, all_in: Mapping[int, int]) -> Settlement:
    """A round in which the losers match the pot, or pay for going all in."""
    strengths = judge(position) if len(position.live) > 1 else {}
    if all_in:
        return all_in_round(position.game, pot, strengths, all_in)
    return match_round(position.game, pot, position.live, strengths, dict.fromkeys(range(len(position.names)), pot))


def _all_in_seats(game: Game, names: Sequence[str], live: Sequence[int], stacks: Mapping[int, int]) -> list[int]:
    if not rules_of(game).all_in_ends_game:
        raise PokerError(f"only Rohr has an all-in declaration; in {game.name}, give what each player put in as bets")
    for seat in stacks:
        if seat not in live:
            raise PokerError(f"{shown(names[seat])} cannot be both out and all in")
    return sorted(stacks)
