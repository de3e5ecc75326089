"""`python -m meeple`, which is the same as the `meeple` command."""

import sys
from pathlib import Path

if __name__ == "__main__":
    # Python has put the working folder first, where a user's own `engine.py` would hide Meeple's.
    if Path(sys.path[0]) == Path.cwd() != Path(__file__).parent:
        del sys.path[0]
    from tui.cli import main

    main()
