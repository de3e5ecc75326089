"""`serve.py PORT FILE`: a server with no pauses, in a process that a test can kill."""

import asyncio
import sys
from pathlib import Path

from engine.online.server.listening import listening_socket
from engine.online.server.server import Server
from engine.online.wire.limits import Limits, Rate


async def main():
    bound = listening_socket("127.0.0.1", int(sys.argv[1]))
    limits = Limits(pace=0, messages=Rate(10**6, 1), grace_seconds=10**4, greeting_seconds=120)
    await Server(Path(sys.argv[2]), limits=limits).listen(bound)
    print(bound.getsockname()[1], flush=True)
    await asyncio.Event().wait()


asyncio.run(main())
