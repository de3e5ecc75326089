"""Asks a server for a player's own tables, and hangs up."""

import asyncio
from contextlib import suppress

from engine.core.errors import GameError
from engine.online.client.connecting import NO_ANSWER, NOT_MEEPLE, open_connection
from engine.online.client.keyring import Secret
from engine.online.wire import news, requests
from engine.online.wire.refusals import Refused

SECONDS = 4
"""A shell's prompt may be waiting."""


async def glance(secret: Secret) -> list[news.Summary]:
    try:
        async with asyncio.timeout(SECONDS):
            return await _glance(secret)
    except TimeoutError:
        raise GameError(NO_ANSWER, address=secret.location) from None


async def _glance(secret: Secret) -> list[news.Summary]:
    opened = await open_connection(secret.address, None, {}, [secret])
    try:
        if not (opened.proves and opened.secret):
            return []
        who = requests.Who(name="?")
        hello = requests.Hello(version=requests.VERSION, who=who, secret=opened.secret, glance=True)
        message = None
        with suppress(ConnectionError, ValueError):
            opened.connection.send(hello.model_dump_json(exclude_none=True))
            while not isinstance(message, news.Tables | news.Refusal):
                message = news.read_news(await opened.connection.receive())
    finally:
        opened.connection.close()
    if isinstance(message, news.Tables):
        return message.yours
    if not isinstance(message, news.Refusal):
        raise GameError(NOT_MEEPLE, address=secret.location)
    if message.code == "password-needed":  # One who has a seat needs none.
        return []
    raise Refused.received(message.code, message.values)
