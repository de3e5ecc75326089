"""Where the games' data lies."""

from pathlib import Path

RULES_FOLDER = Path(__file__).parents[2] / "rules"
"""It is found by its path, since `import rules` would find a `rules.py` of the user's first."""
