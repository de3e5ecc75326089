"""Everything that talks to the terminal, and every work-around for Textual."""
