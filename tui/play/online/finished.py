"""An online game that has ended, as the lobby lists it."""

from engine.online.client.mirror import Mirror
from engine.online.wire.news import Finished
from tui.play.ending import headline, result_lines
from tui.play.online.turns import game_title
from tui.play.plugin import load_game_plugin
from tui.players.cast import Cast
from tui.words.line import Line, Words, styled
from tui.words.wording import local_time


class FinishedGame:
    def __init__(self, finished: Finished) -> None:
        self.game = Mirror.of_finished(finished.record, finished.seat)
        self.match = match = self.game.match
        self.narrator = load_game_plugin(match.game.name).narrator(Cast(match.players))
        self.date = local_time(match.header.updated or "")

    def title(self) -> Line:
        return Line(styled(game_title(self.match.game.name), "bold"), " ", styled(self.date[:10], "dim"))

    def outcome(self) -> Line:
        return headline(self.match, self.narrator)

    def lines(self) -> list[Words]:
        """With everyone's place and score."""
        return [self.title(), *(result_lines(self.match, self.narrator) or [self.outcome()])]
