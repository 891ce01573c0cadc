"""`rank-hands serve [GAME]`: a night on everybody's phone."""

import shlex
import sys
from contextlib import ExitStack, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from rankhands._base.errors import PokerError, printable
from rankhands._cli import night_options as shared
from rankhands._cli.common import JsonFlag, SeedOption, SetOption, note, print_json
from rankhands._cli.parameters import Flag

if TYPE_CHECKING:
    from rankhands._night.night import Night
    from rankhands._web.links import Links

_LIBRARIES = ("starlette", "uvicorn", "websockets", "segno", "ifaddr")


def command(
    game: shared.GameArgument = None,
    players: shared.PlayersOption = None,
    bots: shared.BotsOption = None,
    deals: Annotated[int | None, Flag("--deals", help="End the night after this many deals.", min=1)] = None,
    buy_in: shared.BuyInOption = None,
    settings: SetOption = None,
    seed: SeedOption = None,
    log: shared.LogOption = None,
    overwrite: shared.OverwriteFlag = False,
    no_log: shared.NoLogFlag = False,
    resume: shared.ResumeOption = None,
    rotation: shared.RotationOption = None,
    free_rebuys: shared.FreeRebuysFlag = False,
    port: Annotated[
        int | None, Flag("--port", help="The port; 8052 if it is free, and 0 picks any.", min=0, max=65535)
    ] = None,
    lan: Annotated[bool, Flag("--lan", help="Let in other devices on this network.")] = False,
    url: Annotated[
        str | None, Flag("--url", help="The address of a proxy in front of it, for the links.", metavar="URL")
    ] = None,
    pace: Annotated[
        float, Flag("--pace", help="The pause before a bot's move.", metavar="SECONDS", min=0, max=60)
    ] = 0.7,
    as_json: JsonFlag = False,
) -> None:
    """Start a table that friends join in a browser. It runs until Ctrl-C."""
    if missing := [name for name in _LIBRARIES if find_spec(name) is None]:
        raise PokerError(f"serve needs {', '.join(missing)}: install with pip install 'rank-hands[web]'")
    if not pace >= 0:
        raise PokerError("--pace must be a number of seconds")
    from rankhands._web import addresses, server
    from rankhands._web.links import Links
    from rankhands._web.menu import Menu
    from rankhands._web.room import Room

    proxy, on_the_network = url and addresses.read_url(url), addresses.lan_addresses() if lan else []
    with ExitStack() as stack:
        # A port that is taken must not leave a new log behind. An old log says which port its links have.
        listener = None if resume else stack.enter_context(addresses.listen(port, lan=lan))
        night, log = shared.open_night(
            stack,
            *(game, players, bots, deals, buy_in, settings, seed, log, overwrite, no_log, resume),
            rotation=rotation,
            free_rebuys=free_rebuys,
        )
        if listener is None:
            listener = stack.enter_context(addresses.listen(_port_of(night) if port is None else port, lan=lan))
        port = listener.getsockname()[1]
        site = addresses.site_at(port, on_the_network, proxy)
        _remember(night, port, site.url)
        room = Room(night, Links(night, site.url), Menu(Path()), pace)
        flags = " --lan" * lan + (f" --url {proxy}" if proxy else "")
        go_on = f"rank-hands serve --resume {shlex.quote(str(log))}{flags}" if log else None
        _announce(room.links, log, go_on, is_local=not (lan or proxy), as_json=as_json)
        if len(on_the_network) > 1 and not proxy:
            note(f"if phones cannot reach {on_the_network[0]}, put {' or '.join(on_the_network[1:])} in its place")
        with suppress(KeyboardInterrupt):
            server.run(room, site, listener)
        _sum_up(night, log, None if night.is_over else go_on, as_json=as_json)


def _port_of(night: "Night") -> int | None:
    """The port of a night's links, if it has been served before."""
    kept = night.keys.get("port", "")
    return int(kept) if kept.isdecimal() and int(kept) <= 65535 else None


def _remember(night: "Night", port: int, site: str) -> None:
    if night.keys.get("site", site) != site:
        note(f"the links started with {night.keys['site']}, and now start with {site}: send them again")
    night.set_key("port", str(port))
    night.set_key("site", site)


def _announce(links: "Links", log: Path | None, go_on: str | None, *, is_local: bool, as_json: bool) -> None:
    urls = {f"{link}_url": links.url(link) for link in ("join", "host", "watch")}
    urls["referee_url"] = links.url("watch", "referee")
    if as_json:
        print_json(urls | {"log": log and str(log)})
    else:
        if "utf" in (sys.stdout.encoding or "").lower():
            import segno

            segno.make(urls["join_url"]).terminal(compact=True, border=2)
        print(f"Friends join at    {urls['join_url']}")
        print(f"The host's page    {urls['host_url']}   (keep this one to yourself)")
        print(f"A screen for a TV  {urls['watch_url']}")
        print(f"The referee        {urls['referee_url']}")
        if is_local:
            print("Only this machine can open these. To let phones in, start again with --lan.")
        print(printable(f"Ctrl-C stops the table. Go on later with: {go_on}" if go_on else "Ctrl-C stops the table."))
    sys.stdout.flush()


def _sum_up(night: "Night", log: Path | None, go_on: str | None, *, as_json: bool) -> None:
    from rankhands._cli.terminal import story
    from rankhands._cli.terminal.screen import Screen

    if as_json:
        print_json(shared.outcome(night, log))
        return
    if night.cash_out().net:
        Screen(asks=False).show(story.settlement(night))
    if go_on:
        print(printable(f"You can go on with: {go_on}"))
