"""Zooloretto's board and panels in a terminal."""
