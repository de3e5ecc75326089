"""Metropolis's board and panels in a terminal."""
