"""Who plays: profiles, characters and line-ups."""
