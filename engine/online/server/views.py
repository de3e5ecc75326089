"""A table as its guests and the lobby are shown it. Nobody's secret is in any of these."""

from collections.abc import Collection, Sequence

from engine.core.protocols import Seat
from engine.online.server.agreement import undecided
from engine.online.server.guest import Guest
from engine.online.server.referee import Referee
from engine.online.server.seating import Seating
from engine.online.wire.news import Chair, GameSoFar, Look, SetupShown, Summary, TableNews
from engine.record_file import record_data


def summary(code: str, seating: Seating, referee: Referee | None, spectators: int) -> Summary:
    setup, asked, due = seating.setup, None, None
    calls = seating.timekeeping.waits_for_absent
    if calls and referee and referee.asked is not None:
        asked, due = referee.match.seat_to_act, referee.due
    elif calls and not referee and not seating.why_not_begin():
        asked = seating.people().get(seating.creator)
    players = [occupant.player for occupant in seating.seats if occupant]
    match = referee.match if referee and calls else None
    offer = match.waiting_offer if match else None
    return Summary(
        code=code,
        game=setup.game,
        seats=setup.seats,
        names=[player.name for player in players],
        looks=[Look(character=player.character, token=player.token, bot=player.bot) for player in players],
        playing=referee is not None,
        round=referee.match.state.round if referee else 0,
        spectators=spectators,
        private=setup.private,
        days_per_move=setup.days_per_move,
        asked=asked,
        due=due,
        offer_from=offer.seat if offer and isinstance(offer.seat, int) else None,
        auction=True if match and match.game.lot(match.state) is not None else None,
        undecided=(undecided(match, referee.pending.proposal) or None) if match and referee else None,
    )


def table(code: str, seating: Seating, present: Collection[Seat], spectators: Sequence[Guest]) -> TableNews:
    chairs = [
        None
        if occupant is None
        else Chair(
            player=occupant.player,
            ready=occupant.ready or occupant.person is None,
            present=occupant.person is None or seat in present,
            creator=occupant.person == seating.creator,
        )
        for seat, occupant in enumerate(seating.seats)
    ]
    return TableNews(
        code=code,
        setup=SetupShown(**dict(seating.setup)),
        playing=seating.header is not None,
        chairs=chairs,
        spectators=[guest.who.name for guest in spectators],
    )


def game(seating: Seating, referee: Referee, person: str) -> GameSoFar:
    lapses = referee.pending.lapses or None
    shown = GameSoFar(record=record_data(referee.match.record()), status=referee.status(), lapses=lapses)
    if (seat := seating.people().get(person)) is None:
        return shown
    occupant, bid = seating.occupant(person), referee.pending.highest_bids.get(seat)
    seen = min(occupant.seen, len(referee.match.history))  # Moves may have been taken back.
    own = {"seat": seat, "seen": seen, "heard": occupant.heard, "highest_bid": bid}
    return shown.model_copy(update=own)
