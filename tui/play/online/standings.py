"""The server's own ranking."""

from collections.abc import Callable

from engine.online.client.client import Client
from engine.online.wire.news import News, Ranking, Standing
from engine.online.wire.requests import AskRanking
from tui.play.inputs import PickOne
from tui.play.online.turns import game_title
from tui.play.questions import Draft, Question
from tui.players.cast import bot_name, level_name, local_name
from tui.words.i18n import _
from tui.words.line import Words
from tui.words.ratings import provisional_note, rating_figure, rating_words
from tui.words.wording import say


def cells(row: Standing, rating: Callable[[int, bool], Words] = rating_figure) -> dict[str, Words]:
    name: Words = say("CPU {level}", level=level_name(row.name)) if row.cpu else local_name(row.name)
    name = bot_name(row.name) if row.bot else name
    name = say("{name} (you)", name=name) if row.you else name
    wins = f"{round(row.wins, 1):g}"
    return {
        "place": f"{row.place}.",
        "name": name,
        "rating": rating(row.rating, row.provisional),
        "games": str(row.games),
        "wins": wins,
    }


class ServerRanking(Draft):
    def __init__(self, client: Client) -> None:
        self.client, self.games = client, client.welcome.games[:4] or [""]
        self.standings: list[Standing] | None = None

    def opened(self) -> None:
        self.client.listeners.append(self._hear)
        self._choose(self.games[0])
        self._opening = True

    def closed(self) -> None:
        self.client.listeners.remove(self._hear)

    def _choose(self, game: str) -> None:
        self.front.spawn(self.client.ask(AskRanking(game=game or "?")))
        self.game, self.standings, self._opening = game, None, False

    def _hear(self, message: News | None) -> None:
        if isinstance(message, Ranking) and message.game == self.game:
            self.standings = message.standings
            with_results = [game for game in self.games if game in message.ranked]
            if self._opening and with_results and not message.standings:
                self._choose(with_results[0])
            self._opening = False

    def note(self) -> Words:
        return provisional_note() if any(row.provisional for row in self.standings or ()) else ""

    def question(self) -> Question:
        lines: list[Words] = [
            say("{place} {name}: rating {rating}, games {games}, wins {wins}", **cells(row, rating_words))
            for row in self.standings or ()
        ]
        if self.standings == []:
            lines = [_("No game of this kind has been finished here yet.")]
        game = PickOne(
            "game", _("Game"), [(it, game_title(it)) for it in self.games], self.game, self._choose
        )
        return Question("server-ranking", _("This server's ranking"), lines, [game])
