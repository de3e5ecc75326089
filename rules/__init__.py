"""What the games say, as data: boards, decks, tiles, skins and rule books."""

from pathlib import Path

FOLDER = Path(__file__).parent
