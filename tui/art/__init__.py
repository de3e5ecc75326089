"""Pixel art and colours, as data that any front can draw."""
