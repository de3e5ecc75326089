"""Zooloretto's part of the coach: it rates moves by `bots.advice`, and gives the reasons."""
