"""What each region of the table shows, and what a tap on the board does."""

from collections.abc import Callable, Hashable
from functools import lru_cache, partial
from itertools import starmap
from typing import Any, TypeVar, cast

from markupsafe import Markup

from engine.core.facts import Event
from metropolis import SQUARES, View, cash_changes, events
from tui.metropolis.play import names
from tui.metropolis.play.banners import banner_for
from tui.metropolis.play.buying import Buying, high_bid, standing
from tui.metropolis.play.debts import DebtStanding
from tui.metropolis.play.decision import Decision
from tui.metropolis.play.floor import FloorAsker
from tui.metropolis.play.latest_roll import LatestRoll
from tui.metropolis.play.lighting import named_squares
from tui.metropolis.play.planner import Planner
from tui.metropolis.play.planning import PlanDraft
from tui.metropolis.play.queries import Queries
from tui.metropolis.play.situation import by_group, ownership
from tui.metropolis.play.skins import skin
from tui.metropolis.play.trades import TradeDraft
from tui.metropolis.play.waiting import waiting_lines
from tui.metropolis.play.worth_history import WorthHistory
from tui.metropolis.web.motion import Motion, cue_for
from tui.metropolis.web.ring import pawns, square_card, squares
from tui.play.questions import Draft, message
from tui.play.session import Session
from tui.prefs.settings import settings
from tui.web.board import Cue, WebBoard
from tui.web.markup import TEMPLATES, picture, render
from tui.web.shown import Shown
from tui.words.line import Words

T = TypeVar("T")
_NAMES = {"SQUARES": SQUARES, "names": names, "skin": skin, "high_bid": high_bid, "standing": standing}
_PLAYERS = Markup('<div class="tycoons" data-seats="{}" data-vars="{}">{}</div>')


@lru_cache(maxsize=2048)
def _chips(*deeds: tuple[str, bool]) -> Markup:
    return Markup().join(starmap(vars(TEMPLATES.get_template("metropolis/marks.html").module)["chip"], deeds))


class MetropolisBoard(WebBoard):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.asker, self.cast = cast(FloorAsker, session.asker), session.narrator.cast
        self._draft: Draft | None = None
        """The one that a tap on a square serves."""
        self._looked_at: int | None = None
        self._squares = Markup()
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

    def _latest(self) -> tuple[LatestRoll, Motion, str]:
        """The last is the timing, as the style sheet takes it."""

        def recall() -> tuple[LatestRoll, Motion, str]:
            roll, motion = LatestRoll(), Motion(self.told)
            roll.recall(self.session.match, self.session.shown)
            return roll, motion, f"pace:{self.pace}s;arrives:{motion.arrives:.2f}"

        return self._keep("latest", (self.asker.state, self.told), recall)

    def players(self) -> Markup:
        game, (roll, _motion, timing) = self.asker.game, self._latest()
        cards = Markup().join(self._player(game, seat, roll.changes.get(seat)) for seat in game.order)
        return _PLAYERS.format(len(game.order), timing, cards)

    def _player(self, game: View, seat: int, change: int | None) -> Markup:
        player, mine = game.player(seat), seat in self.session.own_seats
        turn = seat == game.turn and game.phase not in ("order", "over")
        values = {"seat": seat, "player": player, "change": change, "mine": mine, "turn": turn}
        values["was"] = player.cash - sum(
            gain for it in self.told for whose, gain in cash_changes(it) if whose == seat
        )

        def draw() -> Markup:
            deeds = [(names.square_colour(it), game.deed(it).mortgaged) for it in by_group(player.deeds)]
            return self._render("player", **values, chips=_chips(*deeds), worth=sum(game.worth(seat)))

        key = values, game.state.estate, game.state.mortgaged, game.lapped(seat), self.cast.players[seat]
        return self._keep(f"player {seat}", key, draw)

    def board(self, question: Shown | None) -> Markup:
        draft = next((choice.draft for choice in question.choices), None) if question else None
        if draft is not self._draft and draft is not None:
            self._looked_at = None
        self._draft, game = draft, self.asker.game
        lit = {
            it for it in (game.for_sale, self._looked_at, *getattr(draft, "squares", ())) if it is not None
        } | named_squares(self.session)
        game = draft.planner.after if isinstance(draft, PlanDraft) else game
        key = game.state, self.told, isinstance(draft, Buying), self._looked_at, lit
        estate = game.state.estate, game.state.mortgaged, game.pot, lit
        self._squares = self._keep("squares", estate, partial(squares, game, self.cast, lit))
        return self._keep("board", key, partial(self._ring, game))

    def inner_regions(self) -> dict[str, Markup]:
        return {"squares": self._squares}

    def _ring(self, game: View) -> Markup:
        session, (roll, motion, timing) = self.session, self._latest()
        news = [banner_for(it, session.narrator) for it in self.told if not isinstance(it, events.TurnBegan)]
        return self._render(
            "board",
            roll=roll,
            motion=motion,
            timing=timing,
            pawns=pawns(game, self.cast, motion, session.own_seats, session.shown),
            skyline=self._keep("skyline", None, lambda: picture(skin().backdrop, "skyline")),
            card=self._card(game, roll.deed if game.for_sale is None else game.for_sale),
            looked_at=self._looked_at,
            banner=next(filter(None, reversed(news)), None),
        )

    def _card(self, game: View, deed: int | None) -> Markup:
        """Of the square that was tapped, or else of this deed. A buyer sees the rent that it would earn."""
        if self._looked_at is not None:
            return square_card(game, self._looked_at, ownership(self.session.narrator, game, self._looked_at))
        if deed is None:
            return Markup()
        game = self._draft.after if isinstance(self._draft, Buying) else game
        return self._keep("card", (deed, game.rent_table(deed)), partial(square_card, game, deed))

    def ask(self, draft: Draft, question: Shown) -> Markup | None:
        if question.id == "result":
            worths = WorthHistory().up_to(self.session.match, self.session.shown)
            return self._render("result", question=question, worths=worths)
        if not isinstance(draft, Decision | DebtStanding):
            return None
        return self._render("ask", draft=draft, question=question)

    def waiting(self) -> Markup:
        asker, game = self.asker, self.asker.game
        if self.in_suspense:
            walker = next(it.seat for it in self.told if isinstance(it, events.Moved))
            return self._render("waiting", debt=None, lines=(), walker=walker)
        debt = DebtStanding(asker, game.debt.debtor) if game.debt else None
        return self._render("waiting", debt=debt, lines=waiting_lines(asker, game), walker=None)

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
        return [line for seat in self.asker.game.order for line in Queries(self.asker).player(seat)]

    def cue(self, event: Event) -> Cue | None:
        return cue_for(event)

    def status(self) -> Words:
        return names.bank_stock(self.asker.game)
