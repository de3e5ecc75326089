"""A panel for each flow of the game."""
