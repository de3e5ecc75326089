"""Puzzles and their list in a terminal."""

LAYOUTS = {"Puzzles": "tui.puzzles.page:PuzzlesPage", "PuzzleSession": "tui.puzzles.table:PuzzleTable"}
