"""Setting a game up: its seats, its clock and its rules."""
