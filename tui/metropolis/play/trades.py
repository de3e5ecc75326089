"""What a deal would do to each side, and at what price it would be legal."""

from functools import partial
from typing import Any

from engine.core.protocols import Seat
from engine.match import Match
from metropolis import COLOURS, GROUPS, Bundle, State, View, moves
from metropolis.bots.advice import balancing_cash, price_named
from metropolis.bots.player import Cpu
from metropolis.chapters.terms import Terms
from metropolis.refusals import Reason
from tui.metropolis.play.names import colour_name
from tui.play.session import Session
from tui.words.i18n import N_, _
from tui.words.line import Line, styled
from tui.words.wording import listed, say, say_n


def before_offer(state: State) -> State:
    """The state in which a deal is proposed. A counter-offer declines first."""
    offer = View(state).offer
    return state.apply(moves.Decline(offer.to)) if offer else state


def possible_partners(game: View, seat: Seat) -> tuple[Seat, ...]:
    if game.debt and game.phase == "rescue":
        return (game.debt.debtor,)
    return game.helpers if game.debt and game.debt.debtor == seat else game.others(seat)


def least_price(terms: Terms) -> tuple[int, int] | None:
    """The side that has to add cash to make the deal legal, and the least that will do."""
    if terms.refusal is None:
        return None
    needs = ((index, legal.start) for index, legal in enumerate((terms.pay, terms.ask)) if legal.start)
    return next(needs, None)


def outcome(game: View, terms: Terms, seat: Seat) -> list[Line]:
    """One side's cash afterwards, and the colours that it completes or breaks."""
    move = terms.move
    paid = (move.give.cash - move.get.cash) * (1 if seat == move.seat else -1)
    left = game.player(seat).cash - paid
    lines = [styled(say("cash afterwards {cash:money}", cash=left), "bad" if left < 0 else "dim")]
    for template, colours, style in (
        (N_("★ completes {colours}"), terms.completes[seat], "bold good"),
        (N_("✗ breaks {colours}"), terms.breaks[seat], "bold bad"),
    ):
        if colours:
            lines.append(styled(say(template, colours=listed([*map(colour_name, colours)])), style))
    if houses := _houses_at_once(game, terms, seat):
        lines.append(say_n("can build {count} house at once", "can build {count} houses at once", houses))
    if begun := _groups_advanced(game, terms, seat):
        lines.append(styled(say("would hold {groups}", groups=Line.join(_(", "), begun)), "dim"))
    return lines


def _groups_advanced(game: View, terms: Terms, seat: Seat) -> list[Line]:
    """How much a side would hold of each group that it adds to without completing it."""
    give, get = (terms.move.give, terms.move.get)[:: 1 if seat == terms.move.seat else -1]
    held = {*game.player(seat).deeds, *get.squares}.difference(give.squares)
    return [
        Line(colour_name(group), f" {len(held.intersection(squares))}/{len(squares)}")
        for group, squares in GROUPS.items()
        if group not in terms.completes[seat] and set(squares).intersection(get.squares)
    ]


def _houses_at_once(game: View, terms: Terms, seat: Seat) -> int:
    """How much a side could then build, on the colours that the trade completes."""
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


def pricing_cpu(match: Match, seat: Seat) -> Cpu[Any] | None:
    """The seat's player, if it is one of the game's own CPUs, which can name a price."""
    bot = None if seat in match.people else match.bot(seat)
    return bot if isinstance(bot, Cpu) else None


def balance(
    session: Session, cpu: Cpu[Any], seat: Seat, partner: Seat, give: Bundle, get: Bundle
) -> tuple[int | None, Line]:
    """The cash that `seat` must add for the CPU to agree, if any will do, and what is said about it."""
    cpu.rounds_left, narrator = session.match.rounds_left(), session.narrator
    cash = balancing_cash(before_offer(session.asker.state), seat, partner, give, get, cpu)
    if isinstance(cash, Reason):
        return None, styled(narrator.tell(cash), "bad")
    words = partial(narrator.tell, price_named(cash) if isinstance(cash, int) else cash)
    return cash if isinstance(cash, int) else None, narrator.quote(partner, words)
