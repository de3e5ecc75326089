"""Puzzles, and second tries at one's own slips."""
