"""The game menu: a few rows, of which some open a group."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from tui.play import routes
from tui.play.keys import BACK
from tui.play.questions import Choice, Draft, Question, nothing
from tui.play.rule_changes import rule_changes, rules_line
from tui.play.running_game import RunningGame
from tui.words.i18n import N_, _
from tui.words.line import Line

_GROUPS = {
    N_("Pause or rest"): ("pause", "rest"),
    N_("Chat and people"): ("say", "who", "online.invite", "online.device"),
    N_("Study this game"): ("analyse", "review", "learn"),
    N_("Try other moves"): ("try", "branch"),
    N_("End or extend the game"): ("minutes", "last", "stop", "resign"),
    N_("Settings and effects"): ("settings", "effects", "sound"),
    N_("Ranking, players, online play"): ("ranking", "statistics", "profiles", "online"),
}
"""The ids of each one's rows. A row that is in none, or alone in its group, stands in the menu itself."""


@dataclass(eq=False)
class GameMenu(Draft):
    session: RunningGame
    rows: Callable[[], Sequence[Choice]]
    group: str | None = None
    """The one that is open."""
    came_from: str | None = None

    def question(self) -> Question:
        pages = [it.id for it in routes.menu_choices(self.session.uses_files)]
        rows = {it.id: replace(it, closes=it.id not in pages) for it in self.rows() if it.why_not is None}
        groups = {name: [rows[id] for id in ids if id in rows] for name, ids in _GROUPS.items()}
        if self.group:
            up = partial(replace, self, group=None, came_from=self.group)
            back = Choice(BACK, up, _("Back to the menu"), closes=True)
            return Question("game-menu", _(self.group), (), [*groups[self.group], back])
        for name, members in groups.items():
            if len(members) > 1:
                opener = Choice(name, partial(replace, self, group=name), Line(_(name), "…"), closes=True)
                rows |= {it.id: opener for it in members}
        offered = [
            Choice("back", nothing, _("Back to the game"), closes=True),
            *{it.id: it for it in rows.values()}.values(),
        ]
        game, options = self.session.match.game.name, self.session.match.header.options
        lines = [rules_line(game, options)] if rule_changes(game, options) else []
        return Question("game-menu", _("Game menu"), lines, offered, self.came_from)
