"""What belongs to the user: folders, settings and language."""
