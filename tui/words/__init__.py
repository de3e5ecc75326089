"""Sentences as styled spans, in the viewer's language and currency. Nothing here knows of cells."""
