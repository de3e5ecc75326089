"""The user's saved games: the latest one, the browser, and the statistics drawn from them."""

LAYOUTS: dict[str, str] = {}
