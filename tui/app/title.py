"""The title screen. It imports the games and the other pages only when they are chosen, so it opens fast."""

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from engine.core.errors import GameError
from tui.app import routes
from tui.kit.canvas import Canvas
from tui.kit.dialogs import Menu
from tui.kit.form_page import draw_help
from tui.kit.keys import LEFT, NEXT, PREVIOUS, RIGHT
from tui.kit.listing import Listing
from tui.kit.page import Page
from tui.kit.scenery import draw_scenery
from tui.kit.tabs import draw_tabs
from tui.kit.text import cut, pad
from tui.play.background import in_background
from tui.play.installed import table_names
from tui.play.keys import CONFIRM, Key
from tui.play.questions import Choice
from tui.prefs.folders import games_folder, servers_file
from tui.prefs.settings import settings
from tui.table.plugin import load_plugin
from tui.words.i18n import N_, _, language, pgettext
from tui.words.line import Line, Words, styled
from tui.words.wording import listed, say

if TYPE_CHECKING:
    from engine.match import Match
    from tui.online.continuing import GamesOverDays

QUIT = Key("title.quit", "q", N_("Quit"))
RULES = Key("title.rules", "? f1", N_("How to play"))

_MENU_ROWS = 6
_FIRST_FRAME_SECONDS = 0.15
"""Continue's details wait this long, since loading a game would slow the first frame."""


class Column(NamedTuple):
    title: str
    commands: list[Choice]


def _latest() -> "tuple[Path, Match] | None":
    from engine.record_file import open_match
    from tui.play.latest import latest_unfinished

    try:
        return (path, open_match(path)) if (path := latest_unfinished()) else None
    except GameError:
        return None


def _has_played() -> bool:
    return games_folder().is_dir() or servers_file().exists()


class TitlePage(Page):
    def __init__(self) -> None:
        super().__init__()
        self.games = table_names()
        self.column = 0
        self.may_continue = _has_played()
        self.listings = [Listing(0 if self.may_continue else 1), Listing(), Listing()]
        self.latest: Match | None = None
        self.over_days: GamesOverDays | None = None
        self._looking: asyncio.Task[None] | None = None

    def heading(self) -> Words:
        return "MEEPLE"

    def status(self) -> Words:
        return _("Board games in the terminal")

    def opened(self) -> None:
        self.resumed()

    def resumed(self) -> None:
        if self._looking:
            self._looking.cancel()
        if _has_played():
            self._looking = self.spawn(self._look_for_latest())

    async def _look_for_latest(self) -> None:
        await asyncio.sleep(_FIRST_FRAME_SECONDS)
        if self.app.page is self:
            found = await in_background(_latest)
            self.latest = found[1] if found else None
            self.over_days = await in_background(self._games_over_days)
            if servers_file().exists() and (damage := routes.damage_to_seats()):
                self.notice(damage)
            self.may_continue = bool(found or self.over_days)
            if not self.may_continue and self.listings[0].cursor == 0:
                self.listings[0].cursor = 1
            if self.over_days:
                self.redraw()
                await self.over_days.ask_servers()

    def _games_over_days(self) -> "GamesOverDays | None":
        return routes.games_over_days(self) if servers_file().exists() else None

    def _continue_help(self) -> Words:
        if not self.may_continue:
            return _("There is no unfinished game to go on with.")
        if self.over_days:
            return self.over_days.help()
        if self.latest is None:
            return _("Go on with your latest game.")
        from tui.players.cast import Cast

        match, cast = self.latest, Cast(self.latest.players)
        names = [cast.label(seat) for seat in range(len(match.players))]
        return say(
            "{game}, round {round}: {players}",
            game=_(match.game.title),
            round=match.state.round,
            players=listed(names),
        )

    def _columns(self) -> list[Column]:
        app, plugins = self.app, {game: load_plugin(game) for game in self.games}
        go_on = styled(_("Continue"), "" if self.may_continue else "faint")
        waiting = self.over_days and self.over_days.waiting
        # The arrow says that this is the language to change to, which is named so that its readers see it.
        other = "→ Japanese" if settings.ascii else "→ 日本語"
        play = [
            Choice(
                "entry",
                self._continue,
                go_on,
                note=styled(f"● {waiting}", "gold") if waiting else "",
                help=self._continue_help(),
            ),
            *(
                Choice(
                    "entry", partial(self._open, routes.set_up, game), _(plugin.title), help=_(plugin.blurb)
                )
                for game, plugin in plugins.items()
            ),
            routes.online.command(app),
            routes.host.command(app),
        ]
        explore = [
            Choice(
                "guided-first-game",
                partial(self._choose_game, _("Guided first game"), routes.guide),
                _("Guided first game"),
                help=_("New here? Learn a game by playing it, in about five minutes."),
            ),
            Choice(
                "how-to-play",
                self._choose_rules,
                _("How to play"),
                help=_("The rule books, with worked examples."),
            ),
            *(
                page.command(app)
                for page in (routes.puzzles, routes.saved, routes.ranking, routes.statistics)
            ),
        ]
        options = [
            *(page.command(app) for page in (routes.profiles, routes.settings, routes.effects, routes.sound)),
            Choice(
                "language",
                self._switch_language,
                _("Language"),
                note=other if language() == "en" else "日本語→English",
                help=_("Switch between English and Japanese."),
            ),
            Choice("quit", app.exit, _("Quit"), help=_("Every game is saved after each move.")),
        ]
        return [
            Column(pgettext("title", "Play"), play),
            Column(_("Explore"), explore),
            Column(_("Options"), options),
        ]

    def _draw_upright(self, canvas: Canvas) -> None:
        """One column at a time, under tabs."""
        columns = self._columns()
        menu = canvas.sub(0, canvas.height - (_MENU_ROWS + 1) * canvas.touch)
        draw_scenery(canvas.sub(height=canvas.height - menu.height - 3), self.app.palette)
        draw_help(
            canvas.sub(0, canvas.height - menu.height - 3, height=3).inset(1),
            self._current(columns).help,
            "text",
        )
        tabs = [
            (index, pad(column.title, canvas.width // 3 - 3, "centre"))
            for index, column in enumerate(columns)
        ]
        draw_tabs(menu.sub(1), tabs, self.column, partial(setattr, self, "column"))
        self._draw_column(menu.sub(0, canvas.touch).fill("panel"), self.column, columns[self.column].commands)

    def draw(self, canvas: Canvas) -> None:
        if canvas.upright:
            self._draw_upright(canvas)
            return
        margin = 0 if canvas.height < 30 else 1
        menu_top = canvas.height - _MENU_ROWS - 4 - 2 * margin
        draw_scenery(canvas.sub(height=menu_top - margin), self.app.palette)
        menu = canvas.sub(0, menu_top).middle(min(canvas.width - 2, 102), canvas.height - menu_top)
        columns, width = self._columns(), menu.width // 3
        for index, column in enumerate(columns):
            box = menu.sub(index * width, 0, width, _MENU_ROWS + 2)
            box.frame(column.title, "gold" if index == self.column else "faint")
            self._draw_column(box.inset(1, 1), index, column.commands)
        draw_help(
            menu.sub(0, _MENU_ROWS + 2 + margin, height=2).inset(2), self._current(columns).help, "text"
        )

    def _draw_column(self, canvas: Canvas, column: int, commands: list[Choice]) -> None:
        listing = self.listings[column]

        def draw_row(row: Canvas, index: int) -> None:
            focused = column == self.column and index == listing.cursor
            end = row.sub(width=row.width - 1).right(0, commands[index].note, "dim")
            row.put(0, 0, cut(commands[index].label, end), "bold" if focused else "")

        if column == self.column:
            listing.draw(canvas, len(commands), draw_row, lambda: commands[listing.cursor].run())
        else:
            for index, row in listing.rows(canvas, len(commands)):
                draw_row(row.on_click(partial(self._click, column, index)).sub(2), index)

    def _click(self, column: int, index: int) -> None:
        self.column, self.listings[column].cursor = column, index
        self._current(self._columns()).run()

    def _current(self, columns: list[Column]) -> Choice:
        commands, listing = columns[self.column].commands, self.listings[self.column]
        listing.count, listing.cursor = len(commands), min(listing.cursor, len(commands) - 1)
        return commands[listing.cursor]

    def _move(self, step: int) -> None:
        row = self.listings[self.column].cursor
        self.column = (self.column + step) % len(self.listings)
        self.listings[self.column].cursor = row

    def actions(self) -> list[Choice]:
        return [
            Choice(CONFIRM, self._current(self._columns()).run),
            *self.listings[self.column].actions(),
            Choice(LEFT, partial(self._move, -1), brief=_("select")),
            Choice(RIGHT, partial(self._move, 1), brief=_("select")),
            Choice(NEXT, partial(self._move, 1), listed=False),
            Choice(PREVIOUS, partial(self._move, -1), listed=False),
            Choice(RULES, self._choose_rules, brief=_("help")),
            Choice(QUIT, self.app.exit, brief=_("quit")),
        ]

    def _continue(self) -> None:
        from tui.play.latest import latest_unfinished

        path = latest_unfinished()
        if over_days := self._games_over_days():
            over_days.open_menu((lambda: self.app.open_page(routes.resume(path))) if path else None)
        elif path is None:
            self.may_continue, self.listings[0].cursor = False, 1
            self.notice(_("There is no unfinished game to go on with."), "gold")
        else:
            self.app.open_page(routes.resume(path))

    def _open(self, page: Callable[[str], Page], game: str) -> None:
        self.app.open_page(page(game))

    def _choose_rules(self) -> None:
        self._choose_game(_("How to play"), routes.rule_book)

    def _choose_game(self, title: Words, page: Callable[[str], Page]) -> None:
        def rows() -> list[Choice]:
            return [
                Choice(
                    "entry", menu.closing(partial(self._open, page, game)), Line(_(load_plugin(game).title))
                )
                for game in self.games
            ]

        menu = Menu(title, rows, 34)
        self.open_dialog(menu)

    def _switch_language(self) -> None:
        settings.change(language="ja" if language() == "en" else "en")
