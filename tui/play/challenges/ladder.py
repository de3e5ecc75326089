"""A ladder of short games against ever stronger rivals. A win opens the next rung."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from engine.core.game import AnyGame
from engine.match import Match
from engine.record import Result
from engine.stats.ratings import marks
from tui.play.challenges.challenge import Challenge, ChallengeSession
from tui.play.local import LocalSession, new_seed
from tui.play.questions import Choice, Question
from tui.players.characters import CHARACTERS, TEMPERAMENTS
from tui.players.progress import Learner
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, styled
from tui.words.wording import listed, say


class Rivals(NamedTuple):
    characters: tuple[str, ...]
    greeting: str
    """The first of them says it."""

    @property
    def names(self) -> list[str]:
        return [_(CHARACTERS[it].name) for it in self.characters]

    def heading(self, rung: int) -> Line:
        ways = [_(TEMPERAMENTS[CHARACTERS[it].temperament].name) for it in self.characters]
        named = [Line(name, " (", way, ")") for name, way in zip(self.names, ways, strict=True)]
        return styled(say("Rung {number}: {rivals}", number=rung, rivals=listed(named)), "bold")

    def greet(self) -> Line:
        return say("{name}: “{words}”", name=self.names[0], words=_(self.greeting))


_RIVALS = (
    Rivals(("rabbit",), N_("Is it your first game? Mine too, nearly!")),
    Rivals(("frog",), N_("I never read the rules. Jump in!")),
    Rivals(("penguin",), N_("I have been practising. Only a little.")),
    Rivals(("fox",), N_("Three wins? Let us see what they are worth.")),
    Rivals(("cat",), N_("You woke me up. This had better be good.")),
    Rivals(("lion",), N_("Few climb this far. Fewer climb past me.")),
    Rivals(("owl",), N_("I have watched every game of yours from my branch.")),
    Rivals(("robot",), N_("Your habits are loaded. Shall we test them?")),
    Rivals(("rabbit", "frog"), N_("Remember us? We have been taking lessons!")),
    Rivals(("fox", "penguin"), N_("My partner counts, and I collect.")),
    Rivals(("cat", "lion"), N_("Two cats, one throne, and no room for you.")),
    Rivals(("owl", "robot"), N_("This is the top. We shall hold nothing back.")),
)


def rivals_at(game: AnyGame, rung: int) -> Rivals:
    """Every ladder ends with the same pair, however long it is."""
    return _RIVALS[rung - 1 if rung < min(len(game.rungs), len(_RIVALS)) else -1]


class Ladder(Challenge):
    id, name = "ladder", N_("Ladder")

    @property
    def won(self) -> int:
        return min(self.learner.rungs.get(self.game.name, 0), len(self.game.rungs))

    def standing(self) -> Words:
        return say("{won} of {count} rungs won", won=self.won, count=len(self.game.rungs))

    def question(self) -> Question:
        rungs = range(1, len(self.game.rungs) + 1)
        choices = [
            Choice(
                str(rung),
                partial(self.play, rung),
                listed(rivals_at(self.game, rung).names),
                note=styled(_("beaten"), "good") if rung <= self.won else "",
                help=_("A win with no undo and no hint opens the next rung."),
                why_not=say("Win rung {number} first.", number=rung - 1) if rung > self.won + 1 else None,
                number=rung,
                closes=True,
            )
            for rung in rungs
        ]
        return Question(self.id, self.title, [self.standing()], choices, str(min(self.won + 1, rungs[-1])))

    def preview(self, choice: str) -> tuple[Sequence[str], list[Words]]:
        rivals = rivals_at(self.game, rung := int(choice))
        rules = styled(self.rules(self.plugin.short_game(rung)), "info")
        return rivals.characters, [rivals.heading(rung), "", rivals.greet(), "", rules]

    def play(self, rung: int) -> LocalSession:
        rivals, seed = rivals_at(self.game, rung).characters, new_seed()
        players = self.table(self.game.rungs[rung - 1], rivals, seed % (len(rivals) + 1))
        match = Match.new(self.game, players, self.plugin.short_game(rung), seed=seed)
        match.amend(challenge=f"rung-{rung}")
        return RungSession.begin(match)


class RungSession(ChallengeSession):
    leads_to = Ladder
    _verdict: Words = ""

    def introduction(self) -> list[Words]:
        rivals = rivals_at(self.match.game, rung := int(self.which))
        return [rivals.heading(rung), rivals.greet()]

    def cost_of_help(self) -> list[Words]:
        return [*super().cost_of_help(), _("Nor will a win open the next rung.")]

    def note(self, learner: Learner, result: Result) -> None:
        game, rung = self.match.game, int(self.which)
        if rung != learner.rungs.get(game.name, 0) + 1:
            return
        if self.seat not in result.winners:
            self._verdict = say("Rung {number} is yours to try again.", number=rung)
        elif marks(self.match):
            self._verdict = _("A win with no undo and no hint opens the next rung.")
        else:
            learner.rungs[game.name] = rung
            top = _("You have climbed the whole ladder!")
            news = say("Rung {number} is open!", number=rung + 1) if game.rungs[rung:] else top
            self._verdict = styled(news, "bold good")

    def gains(self) -> list[Words]:
        return [*filter(None, [self._verdict]), *super().gains()]
