"""Remakes the weights of the games' value networks: `python -m training GAME`. See docs/training.md."""
