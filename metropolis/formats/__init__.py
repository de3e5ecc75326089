"""How moves, positions and figures are read and written."""
