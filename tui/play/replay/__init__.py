"""A record watched and judged, with no screen: the replay, its analysis and review, and puzzles."""
