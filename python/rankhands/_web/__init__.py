"""The night in a browser. It holds no rule: `_night` decides, and `page/` draws what it is sent.

docs/internals/browser.md has the messages.

    addresses.py     where the server listens, and the names that it answers to
    server.py        the routes, and the checks on every request
    conversation.py  each message of a socket; message.py checks its fields, and client.py has the limits
    links.py         the tokens of links and seats
    room.py          the night, its clients and its clock
    commands.py      what a client may ask for, and when
    state.py         what one client is sent; showdowns.py has a showdown's part
    menu.py          the games on offer
    referee.py       hands that were played with real cards
"""
