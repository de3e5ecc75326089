"""Play line by line, for a screen reader, a Braille display or a pipe."""
