"""The routes, the checks on every request, and running them."""

import asyncio
import io
import socket
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import Final

import segno
import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from rankhands._web.addresses import Site, origin_of
from rankhands._web.client import LONGEST_MESSAGE
from rankhands._web.conversation import Conversations
from rankhands._web.links import LINKS
from rankhands._web.room import MOST_CLIENTS, Room

_PAGE: Final = Path(__file__).with_name("page")
_TYPES: Final = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
"""Said here, because on Windows the system's own list may call a script plain text."""
_POLICY: Final = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self' {sockets};"
    " base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS: Final = {"X-Content-Type-Options": "nosniff", "Referrer-Policy": "same-origin", "Cache-Control": "no-store"}
_SPARE_CONNECTIONS: Final = 200
"""For the page's files, beside the sockets."""


class _Guard:
    """Refuses a request that names another host or comes from another site's page, and adds the content policy."""

    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app, self._site = app, site
        # Older browsers do not count a socket as 'self'.
        sockets = " ".join(sorted(origin.replace("http", "ws", 1) for origin in site.origins))
        self._headers = _HEADERS | {"Content-Security-Policy": _POLICY.format(sockets=sockets)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._refusal(Headers(scope=scope))
        refuse = PlainTextResponse(refusal, 403) if scope["type"] == "http" else WebSocketClose(1008, refusal)
        await (refuse if refusal else self._app)(scope, receive, partial(self._send, send))

    def _refusal(self, headers: Headers) -> str:
        if not self._site.answers_to(headers.get("host", "")):
            return "This table does not answer to that name. Behind a proxy, the host must start it with --url."
        if "origin" in headers and origin_of(headers["origin"]) not in self._site.origins:
            return "Only the table's own page may connect to it."
        return ""

    async def _send(self, send: Send, message: Message) -> None:
        if message["type"] == "http.response.start":
            MutableHeaders(scope=message).update(self._headers)
        await send(message)


def application(room: Room, site: Site) -> ASGIApp:
    """Everything that is served."""
    files = {path.name: (path.read_bytes(), _TYPES[path.suffix]) for path in _PAGE.iterdir() if path.suffix in _TYPES}
    picture = io.BytesIO()
    segno.make(room.links.url("join")).save(picture, kind="svg", omitsize=True, light="#fff", border=3)

    def for_links(found: tuple[bytes, str], *links: str) -> Callable[[Request], Awaitable[Response]]:
        async def endpoint(request: Request) -> Response:
            if room.links.link_of(request.path_params["token"]) not in links:
                return await missing(request)
            return Response(found[0], media_type=found[1])

        return endpoint

    async def file(request: Request) -> Response:
        found = files.get(request.path_params["name"])
        return Response(found[0], media_type=found[1]) if found else await missing(request)

    async def missing(_: Request, __: Exception | None = None) -> Response:
        return PlainTextResponse("There is no table at this link. Ask the host for the link to join.", 404)

    routes = [
        *(Route(f"/{link}/{{token}}", for_links(files["index.html"], link)) for link in LINKS),
        Route("/referee/{token}", for_links(files["referee.html"], *LINKS)),
        Route("/qr/{token}", for_links((picture.getvalue(), _TYPES[".svg"]), "join", "host")),
        Route("/page/{name}", file),
        WebSocketRoute("/socket/{token}", Conversations(room).hold),
    ]
    return _Guard(Starlette(routes=routes, exception_handlers={404: missing}), site)


def server_for(room: Room, site: Site) -> uvicorn.Server:
    """It logs no requests, since their paths hold the tokens."""
    config = uvicorn.Config(
        application(room, site),
        lifespan="off",
        log_level="error",
        access_log=False,
        server_header=False,
        proxy_headers=False,
        ws_max_size=LONGEST_MESSAGE,
        ws_per_message_deflate=False,
        limit_concurrency=sum(MOST_CLIENTS.values()) + _SPARE_CONNECTIONS,
        timeout_graceful_shutdown=2,
    )
    server = uvicorn.Server(config)
    room.on_failure = lambda: setattr(server, "should_exit", True)
    return server


async def serve(server: uvicorn.Server, room: Room, listener: socket.socket) -> None:
    """Until the server is told to exit. Raises whatever stopped the night, such as a full disk."""
    with room.changing():
        pass  # A night that was resumed may be waiting for a bot, or to be settled.
    await server.serve([listener])
    if room.failure:
        raise room.failure


def run(room: Room, site: Site, listener: socket.socket) -> None:
    """Serve until Ctrl-C, which raises `KeyboardInterrupt` once the sockets are closed."""
    asyncio.run(serve(server_for(room, site), room, listener))
