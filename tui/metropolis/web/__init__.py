"""The Metropolis table in a browser."""
