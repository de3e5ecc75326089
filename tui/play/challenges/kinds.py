"""Leads to a ladder or a daily game, from the title screen or from a saved game."""

import re
from functools import partial

from engine import load_game
from engine.match import Match
from tui.play.challenges.daily import Daily, DailySession
from tui.play.challenges.ladder import Ladder, RungSession
from tui.play.installed import table_names
from tui.play.local import LocalSession
from tui.play.questions import Choice, Question, menu
from tui.words.i18n import _

_SESSIONS = {r"rung-[0-9]{1,3}": RungSession, r"daily-[0-9]{4}(-[0-9]{2}){2}": DailySession}


def choose() -> Question:
    games = [game for game in table_names() if load_game(game).rungs]
    found = [kind(game) for kind in (Daily, Ladder) for game in games]
    choices = [
        Choice(f"{it.id}-{it.game.name}", partial(type(it), it.game.name), it.title, note=it.standing())
        for it in found
    ]
    return menu(_("Daily game, ladder"), choices)


def session_kind(match: Match) -> type[LocalSession]:
    """A record whose challenge makes no sense here is an ordinary game."""
    people = [player for player in match.players if player.level is None]
    if len(people) == 1 and people[0].profile and match.game.rungs:
        for pattern, kind in _SESSIONS.items():
            if re.fullmatch(pattern, match.header.challenge or ""):
                return kind
    return LocalSession
