"""The rows that set a game up, at home and in the lobby: its clock, its sets of rules, and each rule."""

from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from engine.core.errors import GameError
from engine.core.game import AnyGame
from tui.play.ending import minutes_words
from tui.play.inputs import PickOne, switch
from tui.play.plugin import SetupChoices, load_game_plugin
from tui.play.questions import Choice, Entry, Prompt, Question, confirm
from tui.play.rule_changes import changes_line
from tui.play.setup.rule_sets import LONGEST_NAME, RuleSets, change_sets, name_key, read_sets, remember_rules
from tui.prefs.settings import settings
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, styled
from tui.words.wording import say, tell

MINUTES = (5, 10, 15, 20, 30, 45, 60, 90, 120, 180)


class OfferedSet(NamedTuple):
    name: Words
    about: Words
    options: dict[str, Any]


class SetupRows:
    """They edit `choices` in place."""

    def __init__(self, game: AnyGame, choices: SetupChoices) -> None:
        self.game, self.choices = game, choices
        self.plugin = load_game_plugin(game.name)
        self._unsaved: dict[str, Any] | None = None
        """Rules that are in no set. They stay on offer while the sets are looked through."""
        self._read()

    def _read(self) -> None:
        self._saved, self._fault = RuleSets(), None
        try:
            self._saved = read_sets(self.game)
        except GameError as fault:
            self._fault = fault

    def recall(self) -> None:
        """Begin from the rules that were last played by, at home or online."""
        if self._saved.last is not None:
            self.choices.options = self.game.spell_out(self._saved.last)

    def finish(self, players: int) -> None:
        """The game is about to start."""
        self.plugin.setup_rows(self.choices, players)
        if self.game.rule_sets:
            with suppress(GameError):
                remember_rules(self.game, self.choices.options)

    def rows(self, players: int, timed: bool = True) -> list[Entry]:
        clock = self.clock_rows() if timed and self.game.time_call() else []
        own = self.plugin.setup_rows(self.choices, players)
        if not self.game.rule_sets:
            return clock + own
        return [*clock, self._set_row(), *own, *(self._saving_rows() if settings.writable else [])]

    def clock_rows(self) -> list[PickOne]:
        choices = self.choices
        lengths = sorted({*MINUTES, choices.minutes or MINUTES[0]})
        clock = PickOne(
            "timed-game",
            _("Timed game"),
            [(None, _("off")), *((minutes, minutes_words(minutes)) for minutes in lengths)],
            choices.minutes,
            partial(setattr, choices, "minutes"),
            help=_(
                "When time is up, the scores decide. The clock stops while the game is paused or put away."
            ),
        )
        ending = switch(
            "finish-the-round",
            _("Finish the round"),
            choices.finish_round,
            partial(setattr, choices, "finish_round"),
            help=_("When time is up, the round is played out, so that everyone has had as many turns."),
        )
        return [clock, ending] if choices.minutes else [clock]

    def _sets(self) -> list[OfferedSet]:
        game, offered = self.game, []
        for name, options in game.rule_sets.items():
            title, about = self.plugin.set_words(name)
            offered.append(OfferedSet(title, about, game.variant(options)))
        offered += [
            OfferedSet(entry.name, styled(entry.name, "bold"), game.variant(entry.options))
            for entry in self._saved.sets
        ]
        if (now := game.variant(self.choices.options)) not in [entry.options for entry in offered]:
            self._unsaved = now
        if self._unsaved is not None:
            offered.append(OfferedSet(_("house rules"), "", self._unsaved))
        return offered

    def _set_row(self) -> Entry:
        sets, now = self._sets(), self.game.variant(self.choices.options)
        chosen = [entry.options for entry in sets].index(now)
        about = [sets[chosen].about, styled(changes_line(self.game.name, now), "info")]
        return PickOne(
            "rules",
            styled(_("Rules"), "bold"),
            [(index, entry.name) for index, entry in enumerate(sets)],
            chosen,
            lambda index: setattr(self.choices, "options", dict(sets[index].options)),
            help=styled(tell(self._fault), "bad") if self._fault else Line.join(" ", filter(None, about)),
        )

    def _saving_rows(self) -> list[Entry]:
        now = self.game.variant(self.choices.options)
        if name := next((it.name for it in self._saved.sets if self.game.variant(it.options) == now), None):
            words = say("The saved set {name:quoted} is deleted. Its games are kept.", name=name)
            ask = confirm(_("Delete this set"), [words], _("Delete"), partial(self._change, name, None))
            return [Choice("delete-set", lambda: ask, ask.title, help=words)]
        if now in map(self.game.variant, self.game.rule_sets.values()):
            return []
        about = _("Give these rules a name, and they are offered beside the other sets.")
        prompt = Prompt(_("Save these rules"), about, self._save, limit=LONGEST_NAME)
        return [Choice("save-set", lambda: prompt, prompt.title, help=about)]

    def _save(self, name: str) -> Question | None:
        fixed = [word for key in self.game.rule_sets for word in (key, self.plugin.set_words(key)[0])]
        if not name_key(name):
            raise GameError(N_("Type a name for these rules."))
        if name_key(name) in map(name_key, [*fixed, _("house rules")]):
            raise GameError(N_("{name:quoted} is the name of a built-in set. Choose another."), name=name)
        self._read()
        save = partial(self._change, name, self.game.variant(self.choices.options))
        if name_key(name) in [name_key(entry.name) for entry in self._saved.sets]:
            words = say("There is already a set called {name:quoted}.", name=name)
            return confirm(_("Save these rules"), [words], _("Replace"), save)
        save()
        return None

    def _change(self, name: str, options: dict[str, Any] | None) -> None:
        change_sets(self.game, name, options)
        self._unsaved = None
        self._read()
