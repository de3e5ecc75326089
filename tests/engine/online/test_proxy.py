"""A proxy whose server is stopped, or that points elsewhere."""

import pytest
from websockets.asyncio.server import serve

from engine.core.errors import GameError
from tests.engine.online.rig import until


@pytest.mark.parametrize("status", [502, 503, 504])
async def test_it_is_named_as_such_and_tried_until_the_server_is_back(rig, status):
    ada, _ = await rig.start()
    await rig.kill()
    tries = []

    def answer(connection, request):
        tries.append(request)
        return connection.respond(status, "")

    async with serve(None, "127.0.0.1", rig.port, process_request=answer):
        await until(lambda: len(tries) > 2)
        with pytest.raises(GameError, match=r"A proxy answers at .*, but the server behind it does not"):
            await type(ada)(rig.address, ada.who).connect()
    await rig.serve()
    await until(lambda: ada.connection)
    await ada.sync()
    assert ada.game.seat == 0


async def test_a_redirect_is_not_followed(rig):
    ada = await rig.client()

    def answer(connection, request):
        response = connection.respond(302, "")
        response.headers["Location"] = f"http://{rig.address.place}"
        return response

    async with serve(None, "127.0.0.1", 0, process_request=answer) as proxy:
        with pytest.raises(GameError, match="not a Meeple server"):
            await rig.client(address=ada.address._replace(port=proxy.sockets[0].getsockname()[1]))
