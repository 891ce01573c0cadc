"""The engine: a state machine with no input or output, whose only chance is the order of the cards.

    table = Table({"ann": "5.00", "bob": "5.00", "cy": "5.00"}, seed=1)
    deal = table.deal("rohr", sit_out=(), donate=())    # and any game option; broke players sit out
    while not deal.over:
        view = deal.view(deal.to_act)                   # `deal.view(None)` is what everybody may see
        deal.act(view.random_action(rng))               # an `Action`, or text; `view.legal` has the `Choice`s
    table.buy_in("cy")                                  # between deals; inside Rohr, `buy-in` is an action
    table.cash_out()                                    # who is up or down, and the fewest payments

To narrate: `deal.events` only grows. `event.as_seen_by(name)` hides what that player (or `None`, everybody) may not
know, `str(event)` is a sentence, and an event of kind `showdown` holds the explained `Showdown`.

To record: `table.as_dict()` before the deal, its arguments (`game_to_data(deal.game)`, `sit_out`, `donate`), the texts
in `deal.shuffles` and `str(action)` for each of `deal.actions`. An action may add a shuffle. `deal.misdeal` records
the action `misdeal NAME CARD`, which only a replay's `act` takes. `table.call_off()` gives up a deal, and leaves the
table as it was before it.

To replay: `Table.from_dict(state).deal(game, shuffles=recorded, ...)`, then `act` each text. The generator is used only
once the recorded shuffles run out, and then gives what it would have given the first time.

Inside, cards are ids, money is whole chips and seats count from 0 at the dealer's left. `state.py` holds the state of
one deal, and `steps/` plays the game's steps on it. `verbs.py` lists what a player can do. `Table`, `Deal` and `View`
speak in names, money and text. Their work is done in `bank.py`, `croupier.py` and `snapshot.py`, which are compiled.
"""

from rankhands._table.actions import Action, Choice, IllegalActionError
from rankhands._table.deal import Deal
from rankhands._table.events import Event
from rankhands._table.payments import CashOut, Payment
from rankhands._table.table import Table
from rankhands._table.view import View

__all__ = ["Action", "CashOut", "Choice", "Deal", "Event", "IllegalActionError", "Payment", "Table", "View"]
