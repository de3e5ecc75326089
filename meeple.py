"""The `meeple` command, and `python -m meeple`."""

import gc
import sys
from pathlib import Path


def main() -> None:
    gc.disable()  # Searching the imports for garbage would cost every start 5 ms.
    from tui import cli

    gc.freeze()
    gc.enable()
    cli.main()


if __name__ == "__main__":
    # Python has put the working folder first, where a user's own `engine.py` would hide Meeple's.
    if Path(sys.path[0]) == Path.cwd() != Path(__file__).parent:
        del sys.path[0]
    main()
