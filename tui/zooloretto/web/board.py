"""The Zooloretto table in a browser: which zoo stands where, what is lit, and what a tap opens."""

from collections.abc import Callable, Hashable

from markupsafe import Markup

from engine.core.facts import Event
from engine.core.protocols import Seat
from tui.play.inputs import PickOne
from tui.play.questions import Draft, Question, message
from tui.play.session import Session
from tui.prefs.settings import settings
from tui.web.board import Cue, WebBoard
from tui.web.markup import render
from tui.web.shown import Shown
from tui.words.line import Words
from tui.zooloretto.play.questions import ZoolorettoAsker
from tui.zooloretto.play.spending import Spending
from tui.zooloretto.play.step import Step
from tui.zooloretto.play.targets import UNSEEN, Target
from tui.zooloretto.play.tiles import unseen_title
from tui.zooloretto.play.trucks import Loading, Unloading
from tui.zooloretto.play.turn import Turn
from tui.zooloretto.play.waiting import doing, meanwhile
from tui.zooloretto.web.pictures import macros
from tui.zooloretto.web.zoos import Offers, drawn, sites_of
from zooloretto import KIND, SPECIES, State, View, ZooView, events
from zooloretto.coach.worth import top_worth

_CUES: dict[type[Event], Cue] = {
    events.TileDrawn: Cue("card", 0.5),
    events.TileLoaded: Cue("step", 0.5),
    events.TruckTaken: Cue("step", 0.7),
    events.TilePlaced: Cue("step", 0.45),
    events.TileMoved: Cue("step", 0.5),
    events.StallShifted: Cue("step", 0.5),
    events.TileBought: Cue("step", 0.5),
    events.AnimalsSwapped: Cue("step", 0.5),
    events.TileDiscarded: Cue(None, 0.5),
    events.ZooExpanded: Cue("build", 0.5),
    events.CoinsMoved: Cue("money", 0.3),
    events.YoungBorn: Cue("birth", 1.0),
    events.EnclosureFilled: Cue("build", 0.8),
    events.LastRoundBegan: Cue(None, 0.8),
    events.GameOver: Cue("win"),
}
_NEWS = (events.CoinsMoved, events.YoungBorn, events.EnclosureFilled)
"""What a zoo shows of the move being told."""


class TruckPick(Draft):
    """The truck that a player is looking at, before they take it."""

    def __init__(self, turn: Turn) -> None:
        trucks = turn.taking.question()
        self.turn, self.takes, self.best = turn, trucks.choices, trucks.obvious
        self.id = self.best if turn.refusals["draw"] else None

    def question(self) -> Question:
        listing = [(choice.id, choice.words) for choice in self.takes]
        return Question("truck", "", (), [PickOne("truck", "", listing, self.id, self.setter("id"))])


class ZooVisit(Draft):
    """One zoo in full, with its scoring."""

    def __init__(self, session: Session, seat: Seat) -> None:
        self.session, self.seat = session, seat

    def question(self) -> Question:
        return message(self.session.narrator.say("Score of {seat:player}", seat=self.seat), ())


class ZoolorettoBoard(WebBoard):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        assert isinstance(session.asker, ZoolorettoAsker)
        self.asker = session.asker
        self._step: Step | None = None
        self._pick: TruckPick | None = None
        self._zoos: dict[Seat, tuple[object, Markup]] = {}

    # What is shown

    @property
    def state(self) -> State:
        return self.asker.foreseen() or self.asker.state

    @property
    def view(self) -> View:
        return View(self.state)

    @property
    def focus(self) -> Seat:
        """Whose zoo stands in full. A watcher follows the turn."""
        return self.session.own_seat

    def _pick_in(self, turn: Turn) -> TruckPick:
        if self._pick is None or self._pick.turn is not turn:
            self._pick = TruckPick(turn)
        return self._pick

    def _plan(self, step: Step | None) -> View | None:
        """The board after the chosen truck, or after the rest of the hand."""
        if isinstance(step, Turn) and (id := self._pick_in(step).id):
            return View(step.outcomes[id].after)
        return View(step.plan.after) if isinstance(step, Unloading) else None

    def coin_change(self, seat: Seat) -> int:
        paid = [it for it in self.told if isinstance(it, events.CoinsMoved)]
        return sum(it.amount * ((it.payee == seat) - (it.payer == seat)) for it in paid)

    # The regions

    def _kept(self, zoo: ZooView, how: Hashable, draw: Callable[[], str]) -> Markup:
        """A zoo is drawn again only when it has changed, which most moves leave alone."""
        news = [it for it in self.told if isinstance(it, _NEWS)]
        key = (zoo, how, news, settings.revision)
        if zoo.seat not in self._zoos or self._zoos[zoo.seat][0] != key:
            self._zoos[zoo.seat] = key, Markup(draw())
        return self._zoos[zoo.seat][1]

    def _rival(self, view: View, seat: Seat) -> Markup:
        zoo, playing = view.zoo(seat), view.phase != "over"
        status = "out" if playing and zoo.sitting_out else "moving" if playing and seat == view.turn else ""

        def draw() -> str:
            sites = [drawn(site, brief=True) for site in sites_of(view, seat, self.told)]
            return str(macros("zoo").rival(self, zoo, sites, status))

        return self._kept(zoo, status, draw)

    def players(self) -> Markup:
        view, focus = self.view, self.focus
        rows = [self._rival(view, (focus + step) % view.players) for step in range(1, view.players)]
        return Markup('<div class="rivals">{}</div>').format(Markup().join(rows))

    def board(self, question: Shown | None) -> Markup:
        choices = question.choices if question else []
        step = self._step = choices[0].draft if choices and isinstance(choices[0].draft, Step) else None
        view, seat, plan = step.view if step else self.view, self.focus, self._plan(step)
        offers: Offers = tuple(
            (target, str(step.outcomes[choice.id].brief()))
            for choice in choices
            for target in choice.targets
            if step and isinstance(target, Target) and target.place
        )
        zoo, then = view.zoo(seat), (plan or view).zoo(seat)
        named = tuple(self.session.named("place")) if seat == view.turn else ()

        def draw() -> str:
            sites = [
                drawn(it._replace(named=it.place in named))
                for it in sites_of(view, seat, self.told, plan, offers)
            ]
            return str(macros("zoo").own(self, view, zoo, then, sites, offers))

        # Any other question, such as a replay's controls, stands where the trucks were.
        parked = question and not step and view.phase != "over"
        trucks = macros("depot").parked(self, view) if parked else ""
        return self._kept(zoo, (then, offers, named), draw) + trucks

    def ask(self, draft: Draft, question: Shown) -> Markup | None:
        if question.id == "result":
            return render("zooloretto/result.html", session=self.session, question=question, board=self)
        depot = macros("depot")
        if isinstance(draft, Turn):
            return Markup(depot.turn(self, draft, question, self._pick_in(draft)))
        layout = {Loading: depot.load, Unloading: depot.unload, Spending: depot.spend}.get(type(draft))
        return Markup(layout(self, draft, question)) if layout else None

    def final_scoring(self) -> Markup:
        result = self.session.match.result
        return Markup(macros("zoo").final(self.session.narrator.cast, self.view, result))

    def waiting(self) -> Markup:
        view, seat = self.view, self.focus
        loaded = [] if view.zoo(seat).sitting_out else [truck for truck in view.trucks if truck.tiles]
        worths = {truck.number: top_worth(self.state, seat, truck.tiles) for truck in loaded}
        title, note = doing(self.session, view, view.turn), meanwhile(self.session, view)
        return Markup(macros("depot").waiting(self, view, title, note, worths))

    def sheet(self, draft: Draft, question: Shown) -> Markup | None:
        view = self._step.view if self._step else self.view
        if isinstance(draft, ZooVisit):
            sites = [*map(drawn, sites_of(view, draft.seat))]
            return Markup(macros("zoo").scoring(question.title, view, view.zoo(draft.seat), sites))
        if question.id == "unseen":
            tiles = sorted(view.unseen.items(), key=lambda it: KIND[it[0]] not in SPECIES)
            return Markup(macros("zoo").unseen(question.title, tiles))
        return None

    def about(self, target: Hashable) -> Draft | None:
        step = self._step
        if not isinstance(target, Target):
            return None
        if target == UNSEEN:
            return Question("unseen", unseen_title(self.view))
        if step and (refusal := step.why_not(target)):
            self.session.display.notice(step.narrator.tell(refusal))
            return None
        if isinstance(step, Turn) and target.place and (verb := step.meant_by(target)):
            if not (refusal := step.refusals[verb]):
                return step.spending_on(verb, target)
            if verb == "expand":
                self.session.display.notice(step.narrator.tell(refusal))
                return None
        return None if target.kind == "truck" else ZooVisit(self.session, target.number)

    def words(self) -> list[Words]:
        return self.asker.board_words(self.focus)

    def cue(self, event: Event) -> Cue | None:
        """A player does not wait for what they have just laid out themselves."""
        cue = _CUES.get(type(event))
        return cue._replace(seconds=0) if cue and self.asker.foreseen() else cue
