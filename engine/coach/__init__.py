"""What can be learned from a game: its analysis and its review."""
