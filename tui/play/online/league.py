"""A league: entering it, its standings, and the way to each of its games."""

from collections.abc import Callable
from functools import partial
from time import time

from engine.online.client.mirror import Mirror
from engine.online.wire import requests
from engine.online.wire.limits import LEAGUE_ENTRANTS
from engine.online.wire.news import Entrant, League, LeagueGame, LeagueSummary
from tui.play.keys import BACK, Key
from tui.play.online.clocks import time_to_decide
from tui.play.online.link import Link
from tui.play.online.sharing import INVITE, Invitation
from tui.play.online.terms import Terms
from tui.play.online.turns import game_title
from tui.play.online.waiting_room import ADD_CPU, REMOVE, cpu_menu
from tui.play.questions import Choice, Draft, LiveDraft, Question, confirm, menu, message
from tui.play.routes import lazily
from tui.play.rule_changes import rules_line
from tui.players.cast import Cast, local_name, player_name
from tui.words.i18n import N_, _
from tui.words.line import NAME, Line, Words, styled
from tui.words.wording import listed, say, say_n

DROP_OUT = Key("online.drop-out", "u", N_("Drop out"))
CALL_OFF = Key("online.call-off", "k", N_("Call off"))
TERMS = Key("online.league-terms", "o", N_("Terms and points"))

SCORING = (
    N_("First place gets 12 points, last place 0, and the others evenly between. Equals share."),
    N_("Ties go to more wins, then to the rivals' average points (Rivals)."),
    N_("A no-show's seat goes to a CPU and ranks last. Two in a row end your league."),
)


def league_title(league: LeagueSummary) -> Line:
    return styled(league.title, NAME) if league.title else say("{game} league", game=game_title(league.game))


def progress(league: LeagueSummary) -> Words:
    if league.stage == "open":
        return say("{count} of {most} entered", count=league.entrants, most=league.size)
    if league.stage == "running":
        return say("Round {round} of {rounds}", round=league.round, rounds=league.rounds)
    return _("Final standings") if league.stage == "over" else _("Called off")


def _figure(points: float) -> str:
    return f"{round(points, 2):g}"


class LeagueRoom(LiveDraft):
    """It also stands for the waiting room of a league's table."""

    def __init__(
        self, link: Link, view: League, enter: Callable[[str], None], left: Callable[[object], None]
    ) -> None:
        self.link, self.code, self._enter, self._left = link, view.summary.code, enter, left
        self._terms = Terms(link, view.setup)
        self.show(view)

    def show(self, view: League) -> None:
        self.view, self.cast = view, Cast([row.player for row in view.standings])
        self.begun = view.summary.round > 0
        self.entered = any(row.you and not row.dropped for row in view.standings)

    def closed(self) -> None:
        self._left(self)

    def headings(self) -> list[Words]:
        return [_("Points"), _("Wins"), _("Rivals"), _("Games")] if self.begun else []

    def figures(self, row: Entrant) -> list[str]:
        return [*map(_figure, (row.points, row.wins, row.opposition, row.games))] if self.begun else []

    def remark(self, index: int) -> Words:
        row = self.view.standings[index]
        return _("dropped out") if row.dropped else _("you") if row.you else self.cast.kind(index)

    def _standing(self, index: int, row: Entrant) -> Line:
        name = Line(self.cast.name(index), Line(" (", remark, ")") if (remark := self.remark(index)) else "")
        figures = (Line(a, " ", b) for a, b in zip(self.headings(), self.figures(row), strict=True))
        return Line(f"{row.place}. ", name, ": ", Line.join(_(", "), figures)) if self.begun else name

    def terms(self) -> list[Words]:
        setup, summary = self.view.setup, self.view.summary
        own = [(_("Game"), game_title(setup.game)), (_("Rounds"), summary.rounds), (_("Seats"), setup.seats)]
        facts = [Line(styled(Line(a, ": "), "dim"), str(b)) for a, b in (*own, *self._terms.described())]
        return [*facts, rules_line(setup.game, setup.options)]

    def scoring(self) -> list[Words]:
        return [*map(_, SCORING)]

    def advice(self) -> Words:
        view, table = self.view, self.link.client.table
        if view.summary.stage == "cancelled":
            return _("The organiser has called this league off.")
        if view.summary.stage == "over":
            best = [self.cast.name(index) for index, row in enumerate(view.standings) if row.place == 1]
            return say_n(
                "{names} wins the league!", "{names} share the title!", len(best), names=listed(best)
            )
        if not self.begun and view.organiser:
            return say("Tell your friends the code {code}, or add CPUs.", code=self.code)
        if not self.begun:
            return say("It starts when it is full, or when {name} says so.", name=local_name(view.host))
        if table and (away := [player_name(it.player) for it in table.chairs if it and not it.present]):
            left = time_to_decide(max((view.starts_by or 0) - time(), 0))
            return say("The table waits for {names}, {time} at most.", names=listed(away), time=left)
        if view.table:
            return _("Your table is ready.")
        count = sum(game.table is not None for game in view.games)
        waiting = say_n("{count} game is under way.", "{count} games are under way.", count)
        return waiting if count else _("The next round is being seated.")

    def games(self) -> list[tuple[int, Choice]]:
        """Each with its round, the latest round first, and in a round the reader's own."""
        own = {row.player.name for row in self.view.standings if row.you}
        games = sorted(enumerate(self.view.games), key=lambda it: (-it[1].round, own.isdisjoint(it[1].names)))
        return [(game.round, self._opening(index, game)) for index, game in games]

    def _opening(self, index: int, game: LeagueGame) -> Choice:
        own = [row.player.name for row in self.view.standings if row.you]
        called = {it.name: player_name(it) for it in self.cast.players}
        names = [styled(called.get(it, it), f"bold gold {NAME}" if it in own else NAME) for it in game.names]
        if game.places:
            names = [
                Line(names[seat], " ", styled(_("no-show") if seat in game.no_shows else _figure(won), "dim"))
                for seat, won in sorted(enumerate(game.points), key=lambda it: game.places[it[0]])
            ]
        seats = [seat for seat, name in enumerate(game.names) if name in own]

        async def replay(record: str) -> Draft | None:
            await self.link.client.ask(requests.RecallLeagueGame(code=self.code, record=record))
            found = self.link.client.league_record
            watch = lazily("replay.session:ReplaySession")
            return watch(Mirror.of_finished(found.record, None).match, readers=seats) if found else None

        run = partial(self._enter, game.table) if game.table else partial(replay, game.record or "")
        verb = _("Replay") if not game.table else _("Return") if seats else _("Watch")
        when = say("Round {round} of {rounds}", round=game.round, rounds=self.view.summary.rounds)
        note = Line(when, " · ", verb)
        unplayed = None if game.table or game.record else _("This game was not played.")
        return Choice(f"game-{index}", run, Line.join(" · ", names), verb, note=note, why_not=unplayed)

    def _main(self) -> list[Choice]:
        view, send, here = self.view, self.link.send, self.link.client.table
        if view.table and not (here and here.code == view.table):
            return [Choice("main", partial(self._enter, view.table), _("Go to my table"))]
        if view.summary.stage != "open" or (self.entered and not view.organiser):
            return []
        if not self.entered:
            enrol = partial(send, requests.Enrol(code=self.code))
            return [Choice("main", enrol, _("Enter the league"), commits=True)]
        least, start = LEAGUE_ENTRANTS[0], partial(send, requests.StartLeague(code=self.code))
        few = say("A league needs {least} entrants. Invite friends, or add CPUs.", least=least)
        ask = partial(
            confirm, _("Start the league"), [_("Nobody can enter later.")], _("Start the league"), start
        )
        return [
            Choice("main", ask, _("Start the league"), why_not=few if len(view.standings) < least else None)
        ]

    def _dropping(self, name: str | None) -> Question:
        title = _(REMOVE.name if name else DROP_OUT.name)
        cost = _("The points so far stay. A game under way is resigned, and there is no way back.")
        lines = [styled(local_name(name), "bold")] if name else []
        lines.append(Line(cost if self.begun else _("The place in the league is given up.")))
        return confirm(
            title, lines, title, partial(self.link.send, requests.DropOut(code=self.code, name=name))
        )

    def _organising(self) -> list[Choice]:
        others = [
            Choice(f"entrant-{index}", partial(self._dropping, row.player.name), self.cast.name(index))
            for index, row in enumerate(self.view.standings)
            if not (row.you or row.dropped)
        ]
        remove = [Choice(REMOVE, partial(menu, _(REMOVE.name), others))] if others else []
        if self.begun:
            return remove

        def add(**cpu: object) -> None:
            self.link.send(requests.EnrolCpu.model_validate({"code": self.code, **cpu}))

        cancel = partial(self.link.send, requests.CancelLeague(code=self.code))
        lines = [_("The league ends for everyone who has entered.")]
        return [
            Choice(ADD_CPU, partial(cpu_menu, self.view.setup.game, lambda: self.cast.players, add)),
            *remove,
            Choice(CALL_OFF, partial(confirm, _(CALL_OFF.name), lines, _(CALL_OFF.name), cancel)),
        ]

    def question(self) -> Question:
        view, main = self.view, self._main()
        live, title = view.summary.stage in ("open", "running"), league_title(view.summary)
        choices = [
            *main,
            *(choice for _round, choice in self.games()),
            Choice(INVITE, partial(Invitation, self.link, self.code)),
            *(self._organising() if live and view.organiser else []),
            Choice(TERMS, lambda: message(title, [*self.terms(), "", *self.scoring()])),
            *([Choice(DROP_OUT, partial(self._dropping, None))] if live and self.entered else []),
            Choice(BACK, partial(self.front.dismiss, self), _("Lobby"), number=0),
        ]
        lines = [progress(view.summary), *(self._standing(*it) for it in enumerate(view.standings))]
        return Question("league", title, [*lines, self.advice()], choices, "main" if main else None)
