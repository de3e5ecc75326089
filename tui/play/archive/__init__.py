"""The saved games of this machine, and the ranking and statistics drawn from them, with no screen."""
