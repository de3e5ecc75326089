"""What `meeple simulate` prints: its progress, its table or JSON, and the forfeits."""

import json
import sys
from collections.abc import Iterator
from typing import Any

from engine.arena import Forfeit, Standing, Tally
from engine.arena.archive import Archive
from engine.core.errors import GameError
from engine.core.game import AnyGame, Options
from engine.core.phrases import printable
from engine.record_file import record_data, record_text
from tui.cli.progress import aligned
from tui.prefs.folders import data_folder
from tui.prefs.settings import settings
from tui.words.i18n import N_, _
from tui.words.wording import say, say_n, tell

CHART_CELLS = 20


class Progress:
    """Keeps the latest tally, and draws a bar if standard error is a terminal."""

    def __init__(self, games: int) -> None:
        self.games = games
        self.tally: Tally | None = None
        self._bar: Any = None
        self._faulty: set[int] = set()

    def show(self, tally: Tally) -> None:
        # Not before the first call: the bar has a thread, and the workers must be forked without it.
        if self.tally is None and sys.stderr.isatty() and not settings.plain:
            self._open()
        for forfeit in tally.forfeits:
            # Said at once, since a bot that hangs in every game makes the run last for hours.
            if forfeit.entrant not in self._faulty and tally.games < self.games:
                self._faulty.add(forfeit.entrant)
                template = N_("{bot} has forfeited a game, and the run goes on. {fault}")
                label = tally.players[forfeit.entrant].label
                print(say(template, bot=label, fault=forfeit.fault), file=sys.stderr)
        self.tally = tally
        if self._bar:
            rates = " ".join(f"{player.win_rate:.0%}" for player in tally.players)
            self._bar.update(self._bar.task_ids[0], completed=tally.games, description=rates)

    def _open(self) -> None:
        from rich import console, progress

        self._bar = progress.Progress(
            progress.BarColumn(bar_width=30),
            progress.MofNCompleteColumn(),
            progress.TimeRemainingColumn(),
            progress.TextColumn("{task.description}"),
            console=console.Console(stderr=True),
            transient=True,
            refresh_per_second=4,
        )
        self._bar.add_task("", total=self.games)
        self._bar.start()

    def close(self) -> None:
        if self._bar:
            self._bar.stop()


class Report:
    def __init__(self, game: AnyGame, tally: Tally, planned: int, seed: int, options: Options) -> None:
        self.game, self.tally, self.planned, self.seed, self.options = game, tally, planned, seed, options
        self.forfeits = [self._with_file(forfeit) for forfeit in tally.forfeits]

    def _with_file(self, forfeit: Forfeit) -> Forfeit:
        """A forfeit's record is saved even when the others are not."""
        if forfeit.file:
            return forfeit
        archive = Archive(data_folder() / "forfeits", self.game.name, self.seed)
        try:
            archive.check()
            return forfeit._replace(file=str(archive.save(forfeit.number, record_text(forfeit.record))))
        except GameError:
            return forfeit

    def data(self) -> dict[str, Any]:
        tally = self.tally
        return {
            "games": tally.games,
            "moves": tally.moves,
            "seconds": round(tally.seconds, 3),
            "players": [
                {
                    "kind": player.label,
                    "wins": player.wins,
                    "win_rate": player.win_rate,
                    "interval": player.interval,
                    "mean_score": player.mean_score,
                    "forfeits": player.forfeits,
                }
                for player in tally.players
            ],
            "game": self.game.name,
            "options": self.options,
            "seed": self.seed,
            "interrupted": tally.games < self.planned,
            "rounds": tally.rounds,
            "knockouts": tally.knockouts,
            "endings": {ending: tally.endings[ending] for ending in ("rules", "move-cap", "forfeit")},
            "forfeits": [
                {
                    "number": forfeit.number,
                    "player": forfeit.entrant,
                    "seat": forfeit.seat,
                    "fault": str(forfeit.fault),
                    "position": forfeit.position,
                    "file": forfeit.file,
                }
                for forfeit in self.forfeits
            ],
        }

    def table(self) -> Iterator[str]:
        tally = self.tally
        yield str(
            say_n(
                "{game}: {count:,} game, seed {seed}, {moves:,} moves in {seconds:.1f} s",
                "{game}: {count:,} games, seed {seed}, {moves:,} moves in {seconds:.1f} s",
                tally.games,
                game=_(self.game.title),
                seed=self.seed,
                moves=tally.moves,
                seconds=tally.seconds,
            )
        )
        yield ""
        head = [_("Entrant"), _("Games won"), _("Share won"), _("95% interval"), _("Mean score"), ""]
        rows = [_row(number, player) for number, player in enumerate(tally.players, 1)]
        yield from aligned([head, *rows], "lrrrrl", 0)
        if notes := [*map(str, self._notes())]:
            yield from ["", *notes]

    def _notes(self) -> Iterator[object]:
        tally = self.tally
        if tally.knockouts:
            yield say("Games that ended with one player left: {count:,}", count=tally.knockouts)
        if capped := tally.endings["move-cap"]:
            yield say("Games ended by score at the cap on moves: {count:,}", count=capped)
        for player in tally.players:
            if player.forfeits:
                yield say("Games that {bot} forfeited: {count:,}", bot=player.label, count=player.forfeits)
        if tally.games < self.planned:
            yield say("Stopped after {done:,} of {planned:,} games.", done=tally.games, planned=self.planned)

    def forfeit_lines(self) -> Iterator[object]:
        """Each entrant's first forfeit, in full."""
        first = {forfeit.entrant: forfeit for forfeit in reversed(self.forfeits)}
        for entrant, forfeit in sorted(first.items()):
            template = N_("{bot} forfeited game {number:,} after {moves:,} moves.")
            label, moves = self.tally.players[entrant].label, len(forfeit.record.moves)
            yield say(template, bot=label, number=forfeit.number, moves=moves)
            yield tell(forfeit.fault)
            yield from map(printable, forfeit.trace.splitlines())
            yield say("Position: {position}", position=json.dumps(forfeit.position))
            yield say("Record: {record}", record=forfeit.file or json.dumps(record_data(forfeit.record)))
            yield ""


def _row(number: int, player: Standing) -> list[str]:
    low, high = player.interval
    return [
        f"{number} {printable(player.label)}",
        f"{player.wins:,.1f}",
        f"{player.win_rate:.1%}",
        f"{low:.1%} - {high:5.1%}",
        f"{player.mean_score:,.1f}",
        "" if settings.plain else "█" * round(player.win_rate * CHART_CELLS),
    ]
