"""A game in progress, with no screen: its moves, choices, narration, saving and undo."""
