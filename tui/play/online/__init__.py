"""Online play with no screen: joining, hosting, the lobby, the waiting room and a game on a server."""
