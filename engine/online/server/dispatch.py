"""Carries out a guest's request, if it is theirs to make."""

from engine.online.server.guest import Guest
from engine.online.server.lobby import Lobby
from engine.online.server.table import HostedTable
from engine.online.wire import news, requests
from engine.online.wire.refusals import Refused

_COSTS = {
    "enter": 10,
    "create": 10,
    "browse": 5,
    "ranking": 5,
    "share": 5,
    "history": 5,
    "recall": 5,
    "open-league": 10,
    "follow-league": 5,
    "league-record": 5,
    "enrol": 2,
    "drop-out": 2,
}
"""Requests with a long answer count as so many messages."""
READS_STORE = requests.Create | requests.Sit | requests.Enter | requests.Share | requests.AskHistory
"""These read the player's games on the disk, so they wait for what has been written."""
_IN_GAME = (
    requests.Play | requests.Floor | requests.Pause | requests.Rest | requests.Resign
    | requests.Propose | requests.Withdraw | requests.LeaveBid | requests.TakeDaysOff
)  # fmt: skip


def cost(request: requests.Request) -> int:
    return _COSTS.get(request.type, 1)


async def answer(lobby: Lobby, guest: Guest, request: requests.Request) -> None:
    table = lobby.place_of(guest)
    match request:
        case _ if isinstance(request, _IN_GAME):
            _in_game(_required(table), guest, request)
        case requests.Hello():
            raise Refused.of("malformed", place="type")
        case requests.Introduce(who=who):
            _introduce(table, guest, who)
        case requests.Browse():
            await lobby.browse(guest)
        case requests.AskRanking(game=game):
            guest.send(lobby.rankings.shown_to(guest.player, game))
        case requests.Kept(record=record):
            lobby.store.delivered(guest.device, record)
            if record in guest.offered:
                lobby.offer_records(guest, 1)
        case requests.AskHistory():
            guest.send(lobby.history(guest))
        case requests.Recall(record=record):
            lobby.recall(guest, record)
        case requests.Say(text=text):
            lobby.say(guest, text)
        case requests.Create(setup=setup):
            lobby.create(guest, setup)
        case requests.OpenLeague(setup=setup):
            lobby.check_game(setup.game)
            lobby.leagues.open(guest, request)
        case requests.LeagueRequest():
            lobby.leagues.answer(guest, request)
        case requests.Find(code=code) if lobby.leagues.get(code):
            lobby.leagues.find(guest, code)
        case requests.Enter(code=code) if lobby.leagues.get(code):
            league = lobby.leagues.find(guest, code)
            lobby.leave(guest)
            lobby.leagues.follow(guest, league)
        case requests.Find(code=code):
            lobby.find(guest, code)
        case requests.Enter(code=code, following=following):
            lobby.enter(guest, code, following)
        case requests.Leave():
            lobby.leave(guest)
        case requests.Remove(seat=seat):
            table = _created(_required(table), guest)
            lobby.show_out(table, table.remove(seat), news.Left(removed=True))
        case requests.Share(everything=True, on=True):
            guest.send(news.PersonalCode(code=lobby.share(guest)))
        case requests.Share(everything=True):
            lobby.revoke(guest.device)
        case requests.Share(on=on):
            _share(lobby, _required(table), guest, on)
        case _:
            _before_game(lobby, _required(table), guest, request)


def _required(table: HostedTable | None) -> HostedTable:
    if table is None:
        raise Refused.of("not-at-table")
    return table


def _created(table: HostedTable, guest: Guest) -> HostedTable:
    if not table.seating.is_creator(guest.person):
        raise Refused.of("not-creator")
    return table


def _introduce(table: HostedTable | None, guest: Guest, who: requests.Who) -> None:
    guest.who = who
    if table and guest.person in table.seating.people():
        with table.editing() as seating:
            if table.referee:
                seating.occupant(guest.person).cpu_offers = who.cpu_offers
            else:
                seating.sit(guest.person, who, None)


def _share(lobby: Lobby, table: HostedTable, guest: Guest, on: bool) -> None:
    if guest.person != guest.device:
        raise Refused.of("not-owner")
    if on:
        with table.editing() as seating:
            key = seating.share(guest.person)
        guest.send(news.PersonalCode(code=f"{table.code}-{key}"))
    else:
        lobby.revoke_seat(table, guest.person)


def _before_game(lobby: Lobby, table: HostedTable, guest: Guest, request: requests.Request) -> None:
    if table.league:
        raise Refused.of("league-table")
    if isinstance(request, requests.Configure | requests.AddCpu | requests.Start):
        _created(table, guest)
    if table.referee:
        raise Refused.of("started")
    if isinstance(request, requests.Start):
        table.start()
        return
    with table.editing() as seating:
        match request:
            case requests.Configure(setup=setup):
                lobby.check_game(setup.game)
                seating.configure(setup)
            case requests.AddCpu():
                seating.add_cpu(request)
            case requests.Sit(seat=seat):
                lobby.check_seat_limit(guest, table)
                seating.sit(guest.person, guest.who, seat)
            case requests.Stand():
                seating.stand(guest.person)
            case requests.Ready(on=on):
                seating.occupant(guest.person).ready = on


def _in_game(table: HostedTable, guest: Guest, request: requests.Request) -> None:
    referee, seat = table.referee, table.seating.people().get(guest.person)
    if referee is None:
        raise Refused.of("not-started")
    if seat is None:
        raise Refused.of("not-seated")
    match request:
        case requests.Play(at=at, moves=moves):
            referee.play(seat, at, moves)
        case requests.Floor(on=on):
            referee.want_floor(seat, on)
        case requests.Pause() if table.league:
            raise Refused.of("league-table")
        case requests.Pause(on=on):
            referee.want_pause(seat, on)
        case requests.Rest(on=True):
            table.check_rate(seat)
            referee.hand_over(seat, "rest")
        case requests.Rest():
            referee.hand_over(seat, "back")
        case requests.Resign():
            referee.hand_over(seat, "resign")
        case requests.Propose():
            if request.on:
                table.check_rate(seat)
            referee.propose(seat, request)
        case requests.TakeDaysOff(days=days):
            table.check_rate(seat)
            referee.take_days_off(seat, days)
        case requests.Withdraw(at=at):
            referee.withdraw(seat, at)
        case requests.LeaveBid(lot=lot, most=most):
            referee.leave_highest_bid(seat, lot, most)
            table.show_highest_bid(seat, guest)
