"""The Textual app, and the routes between its pages."""

import os

# Textual reads this as it is imported. At its own 60, a key would wait up to 17 ms for its frame.
os.environ.setdefault("TEXTUAL_FPS", "1000")
