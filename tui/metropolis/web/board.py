"""What each region of the table shows, and what a tap on the board does."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, TypeVar, cast

from markupsafe import Markup

from engine.core.facts import Event
from metropolis import GROUPS, SQUARES, View, events
from metropolis.model.board import HOTEL
from tui.metropolis.play import names, situation
from tui.metropolis.play.banners import banner_for
from tui.metropolis.play.buying import Buying, high_bid, standing
from tui.metropolis.play.debts import DebtStanding
from tui.metropolis.play.decision import Decision
from tui.metropolis.play.floor import FloorAsker
from tui.metropolis.play.latest_roll import LatestRoll
from tui.metropolis.play.planner import Planner
from tui.metropolis.play.planning import PlanDraft
from tui.metropolis.play.queries import Queries
from tui.metropolis.play.skins import skin
from tui.metropolis.play.trades import TradeDraft
from tui.metropolis.play.waiting import waiting_lines
from tui.metropolis.play.worth_history import WorthHistory
from tui.metropolis.web.motion import Motion, cue_for
from tui.metropolis.web.ring import square_card, squares
from tui.play.questions import Draft, message
from tui.play.session import Session
from tui.prefs.settings import settings
from tui.web.board import Cue, WebBoard
from tui.web.markup import render
from tui.web.shown import Shown
from tui.words.line import Words

T = TypeVar("T")
_NAMES = {it.__name__: it for it in (situation.by_group, names.square_colour, high_bid, standing, skin)}
_NAMES |= {"SQUARES": SQUARES, "GROUPS": GROUPS, "HOTEL": HOTEL, "names": names}  # type: ignore[dict-item]


class MetropolisBoard(WebBoard):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.asker, self.cast = cast(FloorAsker, session.asker), session.narrator.cast
        self._draft: Draft | None = None
        """The one that a tap on a square serves."""
        self._looked_at: int | None = None
        self._kept: dict[str, tuple[object, Any]] = {}

    def _keep(self, name: str, key: object, work_out: Callable[[], T]) -> T:
        """Until the key or the viewer's settings change."""
        key = key, settings.revision
        if name not in self._kept or self._kept[name][0] != key:
            self._kept[name] = key, work_out()
        return cast(T, self._kept[name][1])

    def _render(self, name: str, **values: Any) -> Markup:
        values = {"game": self.asker.game, "session": self.session, "cast": self.cast, **values}
        return render(f"metropolis/{name}.html", **_NAMES, **values)

    def _latest(self) -> dict[str, Any]:
        def recall() -> dict[str, Any]:
            roll = LatestRoll()
            roll.recall(self.session.match, self.session.shown)
            return {"roll": roll, "motion": Motion(self.told), "pace": self.pace}

        return self._keep("latest", (self.asker.state, self.told), recall)

    def players(self) -> Markup:
        key = self.asker.state, self.told, self.session.seats, self.session.match.players
        return self._keep("players", key, lambda: self._render("players", **self._latest()))

    def board(self, question: Shown | None) -> Markup:
        draft = next((choice.draft for choice in question.choices), None) if question else None
        if draft is not self._draft and draft is not None:
            self._looked_at = None
        self._draft, game = draft, self.asker.game
        lit = {game.for_sale, self._looked_at, *getattr(draft, "squares", ())} - {None}
        game = draft.planner.after if isinstance(draft, PlanDraft) else game
        key = game.state, self.told, type(draft), lit, self._looked_at, self.session.own_seat
        return self._keep("board", key, partial(self._ring, game, lit))

    def _ring(self, game: View, lit: set[int]) -> Markup:
        narrator, latest, looked_at = self.session.narrator, self._latest(), self._looked_at
        deed = latest["roll"].deed if game.for_sale is None else game.for_sale
        if looked_at is not None:
            card = square_card(game, looked_at, situation.ownership(narrator, game, looked_at))
        else:
            bought = self._draft.after if isinstance(self._draft, Buying) else game
            card = Markup() if deed is None else square_card(bought, deed)
        news = [banner_for(it, narrator) for it in self.told if not isinstance(it, events.TurnBegan)]
        estate = game.state.estate, game.state.mortgaged, game.pot, lit
        ring = self._keep("squares", estate, partial(squares, game, self.cast, lit))
        banner = next(filter(None, reversed(news)), None)
        return self._render("board", **latest, squares=ring, card=card, looked_at=looked_at, banner=banner)

    def ask(self, draft: Draft, question: Shown) -> Markup | None:
        if question.id == "result":
            worths = WorthHistory().up_to(self.session.match, self.session.shown)
            return self._render("result", question=question, worths=worths)
        if not isinstance(draft, Decision | DebtStanding):
            return None
        return self._render("ask", draft=draft, question=question)

    def waiting(self) -> Markup:
        asker, game = self.asker, self.asker.game
        debt = DebtStanding(asker, game.debt.debtor) if game.debt else None
        return self._render("waiting", debt=debt, lines=waiting_lines(asker, game))

    def about(self, target: Hashable) -> Draft | None:
        match target:
            case ("player", int(seat)):
                return message(self.cast.label(seat), Queries(self.asker).player(seat))
            case ("square", int(square)) if self._pick(square) or square == self._looked_at:
                self._looked_at = None
            case ("square", int(square)):
                self._looked_at = square
        return None

    def _pick(self, square: int) -> bool:
        """A tap changes only what is still to be confirmed. False if it is not about this square."""
        draft = self._draft
        if isinstance(draft, TradeDraft):
            return draft.toggle_deed(square) is not None
        if not isinstance(draft, PlanDraft) or square not in draft.deeds:
            return False
        whole = SQUARES[square].colour in draft.game.player(draft.seat).colours
        if draft.due and not draft.planner.after.deed(square).mortgaged:
            draft.step(Planner.less, square)
        else:
            draft.step(Planner.more if whole else Planner.toggle_mortgage, square)
        return True

    def words(self) -> list[Words]:
        player, order = Queries(self.asker).player, self.asker.game.order
        return self._keep("words", self.asker.state, lambda: [it for seat in order for it in player(seat)])

    def cue(self, event: Event) -> Cue | None:
        return cue_for(event)

    def status(self) -> Words:
        return names.bank_stock(self.asker.game)
