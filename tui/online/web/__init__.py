"""Play in a browser: `textual-serve` runs one copy of the app for each visitor."""
