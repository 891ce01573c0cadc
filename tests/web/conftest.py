from contextlib import ExitStack, closing

import pytest

from rankhands._web import client
from tests.web.served import Phone, served


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def table(stack, monkeypatch):
    """Starts a server. These phones talk faster than people may."""
    monkeypatch.setattr(client, "MESSAGES_A_SECOND", 10**6)
    return lambda *arguments, **options: stack.enter_context(served(*arguments, **options))


@pytest.fixture
def phone(stack):
    """Opens a link and, given a name, sits down."""

    def opened(url, name=None, **options):
        made = stack.enter_context(closing(Phone(url, **options)))
        return made.do("sit", name=name) if name else made

    return opened
