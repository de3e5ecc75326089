"""The colours that screens ask for by name, in each theme."""

_NAMES = ("dark", "light", "contrast", "terminal")
_COLOURS = {
    # Backgrounds
    "ground": ("#12151c", "#f7f5ef", "#000000", "default"),
    "panel": ("#1b202b", "#ebe8df", "#000000", "default"),
    "raised": ("#272e3d", "#dcd8cc", "#262626", "default"),
    "select": ("#36405a", "#c5d2ee", "#0000c0", "blue"),
    "lit": ("#5a4d1e", "#f5df8e", "#5f4b00", "bright_black"),
    "paper": ("#f2eee2", "#ffffff", "#ffffff", "bright_white"),
    "grass": ("#1c3324", "#dcebd5", "#002600", "default"),
    "earth": ("#35241c", "#efdfcf", "#261300", "default"),
    # Text and lines
    "text": ("#e3e6ee", "#20242e", "#ffffff", "default"),
    "dim": ("#8d95a8", "#5d6473", "#d0d0d0", "default"),
    "faint": ("#4a5368", "#a5a499", "#9e9e9e", "bright_black"),
    "ink": ("#12151c", "#12151c", "#000000", "black"),
    "gold": ("#ffd166", "#e0a100", "#ffff00", "yellow"),
    "good": ("#6ee7a0", "#14763c", "#00ff5f", "green"),
    "bad": ("#ff7b7b", "#c0262d", "#ff5f5f", "bright_red"),
    "info": ("#8ab4ff", "#2456b8", "#5fd7ff", "cyan"),
}

THEMES = {
    theme: {name: colours[index] for name, colours in _COLOURS.items()} for index, theme in enumerate(_NAMES)
}

STANDS_OUT = frozenset({"gold", "select", "lit", "bad"})
"""Backgrounds that become reverse video where there is no colour."""
