"""Online play on the screen: connecting, hosting, the lobby, and the table as a server's client."""

LAYOUTS: dict[str, str] = {}
