"""Leagues: who meets whom, the standings, and tables that need nobody to run them."""
