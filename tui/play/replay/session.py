"""A record being watched: a cursor that plays, steps and jumps through its moves, and the coach beside it."""

import asyncio
from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from engine.coach.analysis import Analysis, analyse, mover
from engine.coach.review import Review, Slip
from engine.coach.swings import Change
from engine.core.phrases import Remark
from engine.core.protocols import Move, Seat
from engine.match import Match
from tui.play.advice import check_open_to_study
from tui.play.ending import headline
from tui.play.inputs import Amount, PickOne, within
from tui.play.keys import CONFIRM
from tui.play.questions import Asking, Choice, Draft, Notice, Prompt, Question, menu, message
from tui.play.replay import keys
from tui.play.replay.analysis import analysis_lines, candidate_words, footnote, heading
from tui.play.replay.branch import TrialSession, play_from
from tui.play.replay.exports import export_menu
from tui.play.replay.review import Reviewing, moment_of
from tui.play.replay.review_words import review_lines
from tui.play.replay.timeline import Timeline, neighbour, sampled_chances
from tui.play.session import Session
from tui.play.thinking import think
from tui.players import profiles
from tui.words.i18n import N_, _, pgettext
from tui.words.line import Line, Words, styled
from tui.words.wording import percent, say, whole_number

SPEEDS = (0.5, 1, 2, 4, 8, 32)
MOVE_SECONDS = 0.12
"""The least that a move takes at the normal speed, even with nothing to animate."""
ANY_LANDMARK = N_("highlight")
PLAYED = "played"
"""In the analysis, the id of the move that was made."""


class ReplaySession(Session):
    has_board = False
    """Set by a front that draws one. Else the moves stepped over are told, and the coach only speaks."""
    picture: Callable[[], str] | None = None
    """Set by a front that can give this moment as SVG."""

    def __init__(
        self, match: Match, at: int = 0, *, review: bool = False, readers: Sequence[Seat] = ()
    ) -> None:
        check_open_to_study(match)
        self.at, self.playing, self.pace = at, False, 1.0
        super().__init__(match)
        self._opens_review = review
        self.timeline = Timeline(match, self.narrator.landmarks)
        self.landmark = ANY_LANDMARK
        """The kind of moment that jumping looks for."""
        self.chances: list[Sequence[float]] = []
        """Through the whole game, for a chart. Empty until they are worked out."""
        if not readers and self.uses_files:
            here = {profile.id for profile in profiles.load()}
            readers = [seat for seat, player in enumerate(match.players) if player.profile in here]
        self.reviewing = Reviewing(Review(match), self.narrator, self._show, readers)
        self.controls, self.analysis, self.outcome, self.every_control = map(
            Asking, (self._controls, self._analysis, self.result, self._every_control)
        )
        self.analysing = self._has_been_away = False
        self.best_at: dict[int, Move | None] = {}
        """The move to pick out in the analysis of a slip."""
        self.cursors: dict[int, str] = {}
        """The choice that has been selected in each analysis."""
        self._analyses: dict[int, Analysis] = {}
        self._analyser: asyncio.Task[None] | None = None
        self._estimate = lru_cache(1)(match.game.win_chances)

    @property
    def length(self) -> int:
        return self.at

    @property
    def over(self) -> bool:
        return False

    def opened(self) -> None:
        if self.has_board:
            self.display.spawn(self._sample_chances())
        if self._opens_review:
            Choice(keys.REVIEW, self._open_review).take(self.display)

    async def _sample_chances(self) -> None:
        self.chances = await think(sampled_chances, self.match)

    def chances_now(self) -> Sequence[float]:
        return self._estimate(self.reviewing.review.deadline.state_at(self.shown))

    async def advance(self) -> bool:
        if self.playing and self.at < self.timeline.total:
            await asyncio.sleep(MOVE_SECONDS / self.pace)
        self.playing = self.playing and self.at < self.timeline.total
        self.at += self.playing
        return self.playing

    def speed(self) -> float:
        return 1 / self.pace

    def seconds_left(self) -> None:
        """A record does not say what the clock showed at each move."""

    def status(self) -> Words:
        return styled(_("Replay"), "bold info")

    def instead(self) -> Draft:
        return self.analysis if self.analysing else self.controls

    # Moving about

    def toggle_playing(self) -> None:
        if self.at == self.timeline.total:
            self.go_to(0)
        self.playing = not self.playing
        self.display.wake()

    def _change_pace(self, step: int) -> None:
        self.pace = SPEEDS[min(max(SPEEDS.index(self.pace) + step, 0), len(SPEEDS) - 1)]

    def go_to(self, at: int) -> None:
        self.at, self._has_been_away = within(at, 0, self.timeline.total), False
        self.display.jump()
        if self.analysing and (self._analyser is None or self._analyser.done()):
            self._analyser = self.display.spawn(self._analyse())

    def step(self, moments: Sequence[int], way: int, animated: bool = False) -> None:
        """Pause at the next or the previous of these moments. If `animated`, the last move is shown."""
        self.playing = False
        if (target := neighbour(moments, self.at, way)) is None:
            return
        if way < 0 or self.analysing or (self.has_board and not animated):
            self.go_to(target)
        else:
            self.go_to(target - 1 if self.has_board else self.at)
            self.at = target

    @property
    def highlights(self) -> list[int]:
        return self.timeline.landmarks.get(self.landmark, self.timeline.highlights)

    def _jump(self, way: int) -> Notice | None:
        none = N_("No {kind} comes later.") if way > 0 else N_("No {kind} comes earlier.")
        found = neighbour(self.highlights, self.at, way) is not None
        self.step(self.highlights, way, animated=True)
        return None if found else Notice(say(none, kind=_(self.landmark)), "gold")

    def _choose_landmark(self) -> Question:
        def choose(name: str) -> Notice | None:
            self.landmark = name
            return self._jump(-1 if self.highlights and self.highlights[-1] <= self.at else 1)

        kinds = {ANY_LANDMARK: self.timeline.highlights, **self.timeline.landmarks}
        choices = [
            Choice(name, partial(choose, name), _(name), note=f"{len(kinds[name]):,}") for name in kinds
        ]
        return menu(_("Jump to the next…"), choices)

    def moving(self) -> list[Choice]:
        """Those that are wanted most come first."""
        line, step = self.timeline, self.step
        move, turn = pgettext("replay", "move"), pgettext("replay", "turn")
        round_ = pgettext("replay", "round")
        play = pgettext("replay", "Pause") if self.playing else pgettext("replay", "Play")
        return [
            Choice("turn-on", partial(step, line.turns, 1), _("Next turn"), turn),
            Choice(keys.ROUND_ON, partial(step, line.rounds, 1), _("Next round"), round_),
            Choice("end", partial(step, [line.total], 1), _("To the end"), listed=False),
            Choice("turn-back", partial(step, line.turns, -1), _("A turn back"), turn),
            Choice("decision-on", partial(step, line.decisions, 1), _("Next decision"), _("decision")),
            Choice("decision-back", partial(step, line.decisions, -1), _("A decision back"), _("decision")),
            Choice("move-on", partial(step, line.moves, 1, True), _("Next move"), move),
            Choice("move-back", partial(step, line.moves, -1), _("A move back"), move),
            Choice(keys.ROUND_BACK, partial(step, line.rounds, -1), _("A round back"), round_),
            Choice("start", partial(self.go_to, 0), _("To the start"), listed=False),
            Choice(keys.JUMP_BACK, partial(self._jump, -1), brief=_("jump")),
            Choice(keys.JUMP_ON, partial(self._jump, 1), brief=_("jump")),
            Choice(keys.JUMP_KIND, self._choose_landmark),
            Choice(keys.PLAY, self.toggle_playing, play, listed=False),
            Choice("slower", partial(self._change_pace, -1), _("slower"), _("speed")),
            Choice("faster", partial(self._change_pace, 1), _("faster"), _("speed")),
        ]

    def _controls(self) -> Question:
        """Its list is short, since it is read out after every step."""
        moving, result, total = self.moving(), self.match.result, self.timeline.total
        lines: list[Words] = [_("Back at the replay.")] * self._has_been_away
        choices = [*moving[:5], Choice("more", partial(menu, _("Replay"), moving[5:]), _("More…"))]
        obvious = "turn-on" if self.at < total else None
        if result and self.at == total:
            lines.append(headline(self.match, self.narrator))
            choices.append(Choice(obvious := "result", lambda: self.outcome, _("Result")))
        return Question(
            "replay", say("Move {at:,} of {total:,}", at=self.at, total=total), lines, choices, obvious
        )

    def _every_control(self) -> Question:
        """For a front that has room for them all at once."""
        paces = [(pace, f"{pace:g}×") for pace in SPEEDS]
        inputs = [
            Amount("at", _("Go to a move"), self.at, self._seek, self.timeline.moves, reads=str),
            PickOne("pace", _("speed"), paces, self.pace, self.setter("pace")),
        ]
        return Question("controls", _("Replay"), (), [*inputs, *self.moving(), *self.menu_choices()])

    def _seek(self, at: int) -> None:
        self.playing = False
        self.go_to(at)

    # The coach

    def _toggle_analysis(self) -> None:
        """It opens at a decision."""
        self.analysing, self.playing = not self.analysing, False
        decision = neighbour(self.timeline.decisions, self.at - 1, 1) if self.analysing else None
        self.go_to(self.at if decision is None else decision)

    async def _analyse(self) -> None:
        while (at := self.at) not in self._analyses:
            self._analyses[at] = await think(partial(analyse, seat=mover(self.match, at)), self.match, at)

    async def _tell_analysis(self) -> Question:
        await self._analyse()
        label, chances = self.narrator.cast.label, enumerate(self.chances_now())
        shares = Line.join(_(", "), [Line(label(seat), " ", percent(chance)) for seat, chance in chances])
        lines = analysis_lines(self._analyses[self.at], self.match.game, self.narrator)
        return message(Line(_("Chance of winning"), ": ", shares), lines)

    def _analysis(self) -> Question:
        """Each move is a choice whose note is its chance and whose help is its reason."""
        slips = [slip.at for slip in self.reviewing.review.slips]
        choices = [
            Choice(key, partial(self.step, slips, way), words, _("slip"))
            for key, way, words in (
                (keys.JUMP_BACK, -1, _("previous slip")),
                (keys.JUMP_ON, 1, _("next slip")),
            )
            if slips
        ]
        if (found := self._analyses.get(self.at)) is None:
            return Question("analysis", _("Analysis"), [_("Thinking…")], choices, colour="info")
        tries = [
            Choice(
                PLAYED if it.played else f"try-{index}",
                partial(self._try_out, it.move),
                candidate_words(found, it, self.narrator),
                note=percent(it.chance),
                help=self.narrator.tell(it.reason),
            )
            for index, it in enumerate(found.moves)
        ]
        best = self.best_at.get(self.at, "")
        ids = [one.id for one, it in zip(tries, found.moves, strict=True) if it.move == best]
        obvious = [*ids, tries[0].id][0] if tries else None
        lines = [*filter(None, [footnote(found, self.match.game)])]
        return Question("analysis", heading(found, self.narrator), lines, [*tries, *choices], obvious, "info")

    def reason_shown(self) -> Remark | None:
        if not (self.analysing and (found := self._analyses.get(self.at))):
            return None
        question = self._analysis()
        chosen = self.cursors.get(self.at, question.obvious)
        return next(
            (it.reason for it, one in zip(found.moves, question.choices, strict=False) if one.id == chosen),
            None,
        )

    def _show(self, item: Slip | Change) -> None:
        self.analysing = isinstance(item, Slip)
        if isinstance(item, Slip):
            self.best_at[item.at] = item.better
        self.go_to(moment_of(item))

    def _try_out(self, first: Move | None = None) -> Draft:
        trial = TrialSession(self.match, self.at, first)
        self.playing, self._has_been_away = False, True
        return trial

    def _open_review(self) -> object:
        self.playing = False
        self.reviewing.start(self.display)
        return self.reviewing if self.has_board else self._tell_review()

    async def _finish_review(self) -> None:
        if not self.reviewing.review.done:
            self.display.notice(_("Judging each decision…"), "info")
        await self.reviewing.start(self.display)

    async def _tell_review(self) -> Question:
        await self._finish_review()
        return message(_("Review"), [*review_lines(self.reviewing.review, self.narrator)])

    async def _learn(self, seat: Seat) -> Draft | Notice:
        await self._finish_review()
        self._has_been_away = True
        return self.reviewing.second_tries(seat)

    # Leading elsewhere

    def _paused(self, draft: Callable[[], Draft]) -> Draft:
        self.playing = False
        return draft()

    def menu_choices(self) -> list[Choice]:
        analyse = self._toggle_analysis if self.has_board else self._tell_analysis
        found = [
            Choice(N_("analyse"), analyse, key=keys.ANALYSE, help=_("the best moves now, and why")),
            Choice(
                N_("try"),
                self._try_out,
                key=keys.TRY,
                help=_("play on from here; quit comes back"),
                listed=False,
            ),
            Choice(
                N_("review"),
                self._open_review,
                key=keys.REVIEW,
                help=_("the slips, habits and turning points"),
            ),
        ]
        if self.uses_files:
            branch = partial(self._paused, partial(play_from, self.match, self.at))
            export = partial(self._paused, partial(export_menu, self.match, self.at, self.picture))
            found += [
                Choice(N_("branch"), branch, key=keys.BRANCH, help=_("begin a new game from this moment")),
                Choice(
                    N_("export"),
                    export,
                    key=keys.EXPORT,
                    help=_("write a log, a picture or a position"),
                    listed=False,
                ),
            ]
        ask = _("The number of the move")
        go = partial(Prompt, _("Go to a move"), ask, lambda text: self.go_to(whole_number(text)))
        learn = partial(self.choose_seat, _("Whose slips?"), self.reviewing.own_seats, self._learn)
        return [
            *found,
            Choice(N_("go"), go, _("Go to a move"), help=_("jump to a move, as in: go 120")),
            Choice(N_("learn"), learn, key=keys.LEARN, help=_("try your slips again; add a name")),
        ]

    def result_choices(self) -> list[Choice]:
        return [Choice(CONFIRM, self._open_review, _("Review"))]
