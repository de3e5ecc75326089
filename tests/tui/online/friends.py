"""Real apps at the tables of a real server."""

from contextlib import AsyncExitStack, asynccontextmanager
from weakref import WeakSet

from engine.online.wire import requests
from tests.tui.driver import running
from tui.metropolis.play.keys import PASS
from tui.online.forms import OnlineForm
from tui.online.lobby import LobbyPage
from tui.online.waiting_room import WaitingRoomPage
from tui.play.keys import YES
from tui.play.online.joining import Destination, JoinForm
from tui.play.online.people import person_called
from tui.table.page import Table

SYNC = requests.Kept(record="none")
_opened = WeakSet()


def client_of(user):
    return next(page for page in user.app.pages if isinstance(page, LobbyPage)).draft.client


def played(user):
    return user.page.match.record().moves


async def reaches(user, kind):
    await user.until(lambda: isinstance(user.page, kind))


async def caught_up(*users):
    """What each has sent is answered, and each screen shows all that followed from it."""
    for user in (*users, *users):
        await client_of(user).ask(SYNC)
    for user in users:
        await user.settle()


async def answer(user, *keys):
    """Press keys, once the table asks this person."""
    await user.until(lambda: user.page.acting is not None)
    for key in keys:
        await user.press(key)
        await caught_up(user)


@asynccontextmanager
async def online(rig, name="Ada", code=None, size=(80, 24)):
    """An app as `meeple join` opens it. Beside an open one, it is another person's."""
    if not (rig.server or rig.process):
        await rig.serve()
    profile = person_called(name) if any(app.pages for app in _opened) else None
    async with running(
        OnlineForm(JoinForm(Destination(rig.address, code, name=name, profile=profile))), size
    ) as user:
        _opened.add(user.app)
        await reaches(user, WaitingRoomPage if code else LobbyPage)
        await caught_up(user)
        await user.until(lambda: not code or client_of(user).table.seat is not None)
        yield user


@asynccontextmanager
async def at_table(rig, game="metropolis", *, position=None, dice=(), bare=(), size=(80, 24), **setup):
    """Ada and Ben in apps, in a game that has begun, and after them bare clients with these names."""
    rig.stage(position, dice)
    async with AsyncExitStack() as apps:
        ada = await apps.enter_async_context(online(rig, size=size))
        await client_of(ada).ask(
            requests.Create(setup=requests.Setup(game=game, seats=2 + len(bare), **setup))
        )
        code = client_of(ada).table.code
        ben = await apps.enter_async_context(online(rig, "Ben", code, size))
        await ben.press("enter")
        clients = [await rig.client(name) for name in bare]
        for client in clients:
            for request in (requests.Enter(code=code), requests.Sit(), requests.Ready()):
                await client.ask(request)
        await caught_up(ben, ada)
        await ada.press("enter")
        for user in (ada, ben):
            await reaches(user, Table)
        await caught_up(ada, ben)
        yield ada, ben, *clients


async def play_out(*users):
    """Until the game is over, everyone passes in auctions, and otherwise says yes or presses Enter."""
    tables = [user.page for user in users]

    def asked():
        return [user for user in users if user.page.acting is not None]

    def over():
        return all(table.session.game.finished for table in tables)

    for _question in range(600):
        await users[0].until(lambda: asked() or over())
        if over():
            return await caught_up(*users)
        for user in asked():
            assert user.sheet.overflow == []
            keys = {action.key for action in user.page.panel.actions() if action.why_not is None}
            await user.press("n" if PASS in keys else "y" if YES in keys else "enter")
    raise AssertionError(f"The game does not get past:\n{asked()[0].text}")
