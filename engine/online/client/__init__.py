"""The client: a connection that mends itself, and its copy of the game."""
