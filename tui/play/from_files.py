"""Drafts that show what is in files, which a game played meanwhile may change."""

from tui.play.questions import Draft


class FromFiles(Draft):
    loading = False
    """While it is, an answer would come too early."""

    def resumed(self) -> None:
        """What it opened has closed."""
