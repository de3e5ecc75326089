"""The first question. It imports the games and all else only when they are chosen, so it opens fast."""

import asyncio
from functools import partial
from typing import TYPE_CHECKING

from engine.core.errors import GameError
from tui.play.background import in_background
from tui.play.installed import table_names
from tui.play.keys import Key
from tui.play.plugin import load_game_plugin
from tui.play.questions import Choice, Draft, FromFiles, Notice, Question, menu, nothing
from tui.play.routes import lazily, route
from tui.prefs.folders import games_folder, servers_file
from tui.prefs.settings import settings
from tui.words.i18n import N_, _, language, pgettext
from tui.words.line import Words, styled
from tui.words.wording import listed, say

if TYPE_CHECKING:
    from engine.match import Match
    from tui.play.online.continuing import GamesOverDays

QUIT = Key("title.quit", "q", N_("Quit"))
RULES = Key("title.rules", "? f1", N_("How to play"))

_FIRST_FRAME_SECONDS = 0.15
"""Continue's details wait this long, since loading a game would slow the first frame."""
_resume = lazily("local:LocalSession.resume")


def _latest() -> "Match | None":
    from engine.record_file import open_match
    from tui.play.latest import latest_unfinished

    try:
        return open_match(path) if (path := latest_unfinished()) else None
    except GameError:
        return None


def _games_over_days() -> "GamesOverDays | None":
    if not servers_file().exists():
        return None
    from tui.play.online.continuing import games_over_days

    return games_over_days()


def _has_played() -> bool:
    return games_folder().is_dir() or servers_file().exists()


def _switch_language() -> None:
    settings.change(language="ja" if language() == "en" else "en")


class Title(FromFiles):
    def __init__(self) -> None:
        self.may_continue = _has_played()
        self._plugins = {game: load_game_plugin(game) for game in table_names()}
        self._latest: Match | None = None
        self._over_days: GamesOverDays | None = None
        self._looking: asyncio.Task[None] | None = None

    def opened(self) -> None:
        self.resumed()

    def resumed(self) -> None:
        self.stop_looking()
        if _has_played():
            self._looking = self.front.spawn(self._look_for_latest())

    def stop_looking(self) -> None:
        if self._looking:
            self._looking.cancel()

    async def _look_for_latest(self) -> None:
        await asyncio.sleep(_FIRST_FRAME_SECONDS)
        self._latest = await in_background(_latest)
        self._over_days = await in_background(_games_over_days)
        if servers_file().exists():
            from tui.play.online.seat_secrets import take_damage

            if damage := take_damage():
                self.front.notice(damage)
        self.may_continue = bool(self._latest or self._over_days)
        if self._over_days:
            self.front.redraw()
            await self._over_days.ask_servers()

    def _continue_help(self) -> Words:
        if not self.may_continue:
            return _("There is no unfinished game to go on with.")
        if self._over_days:
            return self._over_days.help()
        if self._latest is None:
            return _("Go on with your latest game.")
        from tui.players.cast import Cast

        match, cast = self._latest, Cast(self._latest.players)
        names = [cast.label(seat) for seat in range(len(match.players))]
        return say(
            "{game}, round {round}: {players}",
            game=_(match.game.title),
            round=match.state.round,
            players=listed(names),
        )

    def _continue(self) -> Draft | Notice:
        from tui.play.latest import latest_unfinished

        path = latest_unfinished()
        if over_days := _games_over_days():
            return over_days.menu(partial(_resume, path) if path else None)
        self.may_continue = path is not None
        return _resume(path) if path else Notice(self._continue_help(), "gold")

    def _games(self, draft: str) -> list[Choice]:
        return [
            Choice(f"game-{game}", partial(lazily(draft), game), _(plugin.title), help=_(plugin.blurb))
            for game, plugin in self._plugins.items()
        ]

    def groups(self) -> dict[str, list[Choice]]:
        """The question's choices under their headings."""
        go_on = styled(_("Continue"), "" if self.may_continue else "faint")
        count = self._over_days and self._over_days.waiting
        waiting = styled(f"● {count}", "gold") if count else ""
        guide = _("Guided first game")
        learn = _("New here? Learn a game by playing it, in about five minutes.")
        books = _("The rule books, with worked examples.")
        choose_book = partial(menu, _(RULES.name), self._games("books:RuleBook"))
        # The arrow says that this is the language to change to, which is named so that its readers see it.
        other = "日本語→English" if language() != "en" else "→ Japanese" if settings.ascii else "→ 日本語"
        switch = _("Switch between English and Japanese.")
        return {
            pgettext("title", "Play"): [
                Choice("continue", self._continue, go_on, note=waiting, help=self._continue_help()),
                *self._games("setup.new_game:NewGame"),
                *map(route, ("online", "host", "challenges")),
            ],
            _("Explore"): [
                Choice("guide", lambda: menu(guide, self._games("guided:GuidedSession")), guide, help=learn),
                Choice(RULES, choose_book, brief=_("help"), help=books),
                *map(route, ("puzzles", "saved", "ranking", "statistics")),
            ],
            _("Options"): [
                *map(route, ("profiles", "settings", "effects", "sound")),
                Choice("language", _switch_language, _("Language"), note=other, help=switch),
                Choice(
                    QUIT,
                    nothing,
                    brief=_("quit"),
                    help=_("Every game is saved after each move."),
                    closes=True,
                ),
            ],
        }

    def question(self) -> Question:
        choices = [choice for group in self.groups().values() for choice in group]
        obvious = choices[0 if self.may_continue else 1].id
        return Question("title", "MEEPLE", [_("Board games in the terminal")], choices, obvious)
