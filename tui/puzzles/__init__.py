"""Puzzles, and second tries at one's own slips."""

LAYOUTS: dict[str, str] = {}
