"""Pig, a folk dice game: a whole plug-in, with its rules in `game` and its screen in `table`."""
