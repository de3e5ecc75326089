"""Zooloretto's words, questions and drafts. Nothing here draws."""
