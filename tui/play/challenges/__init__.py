"""The ladder and the daily game: set tables, whose results the profile remembers."""
