"""Carries out a guest's request, if it is theirs to make."""

from engine.online.server.guest import Guest
from engine.online.server.lobby import Lobby
from engine.online.server.room import Room
from engine.online.wire import requests
from engine.online.wire.refusals import Refused

_COSTS = {"enter": 10, "create": 10, "browse": 5, "ranking": 5}
"""Requests with a long answer count as so many messages."""


def cost(request: requests.Request) -> int:
    return _COSTS.get(request.type, 1)


def answer(lobby: Lobby, guest: Guest, request: requests.Request) -> None:
    room = lobby.place_of(guest)
    match request:
        case requests.Play() | requests.Floor() | requests.Pause() | requests.Rest() | requests.Resign():
            _in_game(_required(room), guest, request)
        case requests.Hello():
            raise Refused.of("malformed", place="type")
        case requests.Introduce(who=who):
            _introduce(room, guest, who)
        case requests.Browse():
            lobby.browse(guest)
        case requests.AskRanking(game=game):
            guest.send(lobby.rankings.shown_to(guest.person, game))
        case requests.Kept(record=record):
            lobby.store.delivered(guest.person, record)
        case requests.Say(text=text):
            _say(lobby, room, guest, text)
        case requests.Create(setup=setup):
            lobby.create(guest, setup)
        case requests.Find(code=code):
            lobby.find(guest, code)
        case requests.Enter(code=code, following=following):
            lobby.enter(guest, code, following)
        case requests.Leave():
            lobby.leave(guest)
        case requests.Remove(seat=seat):
            lobby.remove(_created(_required(room), guest), seat)
        case _:
            _before_game(lobby, _required(room), guest, request)


def _required(room: Room | None) -> Room:
    if room is None:
        raise Refused.of("not-at-table")
    return room


def _created(room: Room, guest: Guest) -> Room:
    if guest.person != room.seating.creator:
        raise Refused.of("not-creator")
    return room


def _introduce(room: Room | None, guest: Guest, who: requests.Who) -> None:
    guest.who = who
    if room and guest.person in room.seating.people():
        with room.editing() as seating:
            if room.referee:
                seating.occupant(guest.person).cpu_offers = who.cpu_offers
            else:
                seating.sit(guest.person, who, None)


def _say(lobby: Lobby, room: Room | None, guest: Guest, text: str) -> None:
    if not guest.chat.take():
        raise Refused.of("too-fast")
    if room is None:
        lobby.talk.add(guest.who.name, None, text, lobby.browsing)
    else:
        seat = room.seating.people().get(guest.person)
        name = guest.who.name if seat is None else room.seating.occupant(guest.person).player.name
        room.talk.add(name, seat, text, room.guests.values())


def _before_game(lobby: Lobby, room: Room, guest: Guest, request: requests.Request) -> None:
    if isinstance(request, requests.Configure | requests.AddCpu | requests.Start):
        _created(room, guest)
    if room.referee:
        raise Refused.of("started")
    if isinstance(request, requests.Start):
        room.start()
        return
    with room.editing() as seating:
        match request:
            case requests.Configure(setup=setup):
                lobby.check_game(setup.game)
                seating.configure(setup)
            case requests.AddCpu():
                seating.add_cpu(request)
            case requests.Sit(seat=seat):
                lobby.check_seat_limit(guest, room)
                seating.sit(guest.person, guest.who, seat)
            case requests.Stand():
                seating.stand(guest.person)
            case requests.Ready(on=on):
                seating.occupant(guest.person).ready = on


def _in_game(room: Room, guest: Guest, request: requests.Request) -> None:
    referee, seat = room.referee, room.seating.people().get(guest.person)
    if referee is None:
        raise Refused.of("not-started")
    if seat is None:
        raise Refused.of("not-seated")
    match request:
        case requests.Play(at=at, moves=moves):
            referee.play(seat, at, moves)
        case requests.Floor(on=on):
            referee.want_floor(seat, on)
        case requests.Pause(on=on):
            referee.want_pause(seat, on)
        case requests.Rest(on=True):
            room.rest(referee, seat)
        case requests.Rest():
            referee.hand_over(seat, "back")
        case requests.Resign():
            referee.hand_over(seat, "resign")
