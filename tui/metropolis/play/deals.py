"""What both the maker and the receiver of a deal see: its goods, and what it would do to each side."""

from typing import NamedTuple

from engine.core.protocols import Seat
from metropolis import COLOURS, GROUPS, Bundle, View, moves
from metropolis.chapters.terms import Terms
from tui.metropolis.play.decision import Decision
from tui.metropolis.play.floor import FloorAsker
from tui.metropolis.play.names import colour_name, pardon_name
from tui.metropolis.play.queries import deed_words
from tui.metropolis.play.situation import Item
from tui.words.i18n import N_, _
from tui.words.line import Line, styled
from tui.words.wording import listed, say, say_n


class Outcome(NamedTuple):
    seat: Seat
    cash_before: int
    cash_after: int
    completes: tuple[str, ...]
    breaks: tuple[str, ...]
    houses: int
    """How many it could build at once on the colours that it completes."""
    shares: dict[str, int]
    """How many deeds it would hold of each group that it adds to without completing it."""

    def lines(self) -> list[Line]:
        cash = say("cash afterwards {cash:money}", cash=self.cash_after)
        lines = [styled(cash, "bad" if self.cash_after < 0 else "dim")]
        for template, colours, style in (
            (N_("★ completes {colours}"), self.completes, "bold good"),
            (N_("✗ breaks {colours}"), self.breaks, "bold bad"),
        ):
            if colours:
                lines.append(styled(say(template, colours=listed([*map(colour_name, colours)])), style))
        if count := self.houses:
            lines.append(say_n("can build {count} house at once", "can build {count} houses at once", count))
        if shares := [
            Line(colour_name(it), f" {held}/{len(GROUPS[it])}") for it, held in self.shares.items()
        ]:
            lines.append(styled(say("would hold {groups}", groups=Line.join(_(", "), shares)), "dim"))
        return lines


def _houses_at_once(game: View, terms: Terms, seat: Seat) -> int:
    offer, count = terms.move, 0
    if terms.refusal or game.debt or not terms.completes[seat] or not isinstance(offer, moves.Offer):
        return 0
    state = game.state.apply(offer).apply(moves.Accept(offer.to))
    builds = [moves.Build(seat, lot) for colour in terms.completes[seat] for lot in COLOURS[colour]]
    while build := next(filter(state.is_legal, builds), None):
        state, count = state.apply(build), count + 1
    return count


def relief_line(game: View, terms: Terms) -> Line:
    """In a debt, whether the deal would be enough by itself."""
    short = game.shortfall - terms.relief
    if short > 0:
        return styled(say("Alone, it leaves the debt {short:money} short.", short=short), "gold")
    return styled(_("With it, the debt can be paid."), "good")


class Deal(Decision):
    """Whatever comes as a pair has the asked player's side first, and then the partner's."""

    partner: Seat
    bundles: tuple[Bundle, Bundle]

    def __init__(self, asker: FloorAsker, seat: Seat) -> None:
        super().__init__(asker, seat)
        self.offer = asker.game.offer
        self._game = View(self.state.apply(moves.Decline(seat)) if self.offer else self.state)
        if self.offer:
            self.partner, self.bundles = self.offer.seat, (self.offer.get, self.offer.give)

    @property
    def game(self) -> View:
        """As it is when the deal is proposed, so without an offer that waits for its answer."""
        return self._game

    @property
    def seats(self) -> tuple[Seat, Seat]:
        return self.seat, self.partner

    @property
    def squares(self) -> list[int]:
        return [square for bundle in self.bundles for square in bundle.squares]

    def goods(self, side: int) -> list[Item]:
        return [*self.bundles[side].squares, *self.bundles[side].cards]

    def heading(self, side: int) -> Line:
        return self.say("{seat:player} gives", seat=self.seats[side])

    def terms(self) -> Terms:
        return self.game.terms(*self.seats, *self.bundles)

    def outcome(self, side: int) -> Outcome:
        game, terms, seat = self.game, self.terms(), self.seats[side]
        give, get = self.bundles[side], self.bundles[1 - side]
        player, completes = game.player(seat), terms.completes[seat]
        held = {*player.deeds, *get.squares}.difference(give.squares)
        shares = {
            group: len(held.intersection(squares))
            for group, squares in GROUPS.items()
            if group not in completes and set(squares).intersection(get.squares)
        }
        after, houses = player.cash - give.cash + get.cash, _houses_at_once(game, terms, seat)
        return Outcome(seat, player.cash, after, completes, terms.breaks[seat], houses, shares)

    def _outcome_lines(self) -> list[Line]:
        label = self.narrator.cast.label
        return [
            Line(label(it.seat), ": ", Line.join(_(", "), it.lines())) for it in map(self.outcome, (0, 1))
        ]

    def _name(self, item: Item) -> Line:
        return pardon_name(item) if isinstance(item, str) else deed_words(self.game, item)
