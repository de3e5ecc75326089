"""Zooloretto's CPU players. docs/zooloretto-bots.md says how they think."""
