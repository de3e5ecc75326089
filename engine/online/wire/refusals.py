"""Refusals cross the network as a code and values. Each client words them from its own templates."""

from collections.abc import Mapping
from string import Formatter

from engine.core.errors import GameError
from engine.core.phrases import N_

Value = int | str

TEMPLATES = {
    # The connection
    "version": N_(
        "The server speaks version {server} of the protocol, and you {client}. Update the older Meeple."
    ),
    "malformed": N_("The server could not read a message, at {place:quoted}."),
    "too-large": N_("A message may be at most {most} bytes long."),
    "too-fast": N_("That was too fast. Wait a moment and try again."),
    "not-reading": N_("The server hung up, because its messages were not being read."),
    "no-greeting": N_("A connection must begin with a greeting."),
    "server-full": N_("The server has no room for another connection. Try again later."),
    "password-needed": N_("This server needs a password."),
    "wrong-password": N_("That password is wrong."),
    "too-many-tries": N_("There were too many wrong tries. Wait {seconds} seconds."),
    "replaced": N_("You have connected from another window, so this one was disconnected."),
    "bad-name": N_("A name has 1 to {most} characters."),
    "bad-chat": N_("A chat message has 1 to {most} characters."),
    "not-stored": N_("The server could not save that, so it was not done. Ask the host to check the disk."),
    "cannot-store": N_("The server cannot save, so play waits until it can. Ask the host to check the disk."),
    "server-fault": N_("The server could not handle that."),
    # Tables
    "no-such-record": N_("The server no longer has this game."),
    "no-such-table": N_("There is no table with the code {table:quoted}."),
    "too-many-tables": N_("The server has no room for another table."),
    "too-many-seats": N_("You already have a seat at {most} tables."),
    "too-many-spectators": N_("This table has no room for another spectator."),
    "no-such-game": N_("This server has no game called {game:quoted}."),
    "bad-setup": N_("The server does not take this set-up. {cause}"),
    "bad-days": N_("A game over days allows {least} to {most} days for a move."),
    "bad-bank": N_("A time bank holds {least} to {most} seconds, and a decision adds 0 to {added}."),
    "over-days": N_("A game over days has no clock and no pause."),
    "no-such-level": N_("This server has no CPU level called {level:quoted}."),
    "not-at-table": N_("You are not at a table."),
    "not-seated": N_("You have no seat at this table."),
    "not-creator": N_("Only the table's creator can do that."),
    "seat-taken": N_("That seat is not free."),
    "nobody-there": N_("There is nobody else in that seat."),
    "too-few-seats": N_("More players are seated than that. Remove one first."),
    "empty-seats": N_("Every seat needs a player or a CPU first."),
    "no-people": N_("At least one person must play."),
    "not-ready": N_("Not everyone is ready yet."),
    "started": N_("The game has already begun."),
    "not-started": N_("No game is being played at this table."),
    "removed": N_("The table's creator has removed you from it."),
    "bad-personal-code": N_("This personal code is mistyped or revoked, or its table has closed."),
    "seated-already": N_("You have another seat at that table."),
    "too-many-devices": N_(
        "The seat is on {most} other devices already. Revoke its code, and make a new one."
    ),
    "not-owner": N_("That can be done only on the device that took the seat."),
    # Play
    "stale": N_("The game moved on before your move arrived."),
    "not-your-seat": N_("You can move only for your own seat."),
    "not-asked": N_("The table is not waiting for your move."),
    "bad-move": N_("The server does not allow the move {move:quoted}."),
    "paused": N_("The game is paused."),
    "resigned": N_("You have resigned from this game."),
    "floor-held": N_("Another player has asked for the floor, and goes first."),
    "floor-limit": N_("You have had the floor enough for this turn."),
    "offer-limit": N_("You may make at most {most} offers before the dice are thrown again."),
    "no-offer": N_("No offer of yours is waiting for an answer."),
    "no-auction": N_("That auction is over."),
    "out-of-game": N_("Only those who are still in the game decide that."),
    "no-days-off": N_("Only a game over days has days off."),
    "days-off-limit": N_("You can take {most} days off in a game, and have {left} left."),
    "no-clock": N_("This game cannot be played against a clock."),
    "no-take-back": N_("You have no decision to take back, or a die, card or tile has come since."),
    "time-called": N_("Time has been called already."),
    # Leagues
    "no-such-league": N_("There is no league with the code {league:quoted}."),
    "too-many-leagues": N_("The server has no room for another league."),
    "in-many-leagues": N_("You are already in {most} leagues."),
    "bad-rounds": N_("A league has 1 to {most} rounds."),
    "league-size": N_("A league has {least} to {most} entrants."),
    "league-started": N_("The league has already begun."),
    "league-over": N_("The league is over."),
    "not-organiser": N_("Only the league's organiser can do that."),
    "not-entrant": N_("That player is not in the league."),
    "league-removed": N_("The organiser has removed you from this league."),
    "league-table": N_("A league's table has fixed seats and terms, starts by itself and does not pause."),
}
PASSING = ("server-full", "no-greeting", "too-many-tries", "cannot-store")
"""A greeting that is refused with one of these may be tried again."""
_UNKNOWN = N_("The server refused that: {code:quoted}.")


class Refused(GameError):
    """What a server refuses. A code that this version does not know is worded generally."""

    code: str

    @classmethod
    def of(cls, code: str, /, **values: Value) -> "Refused":
        return cls.received(code, values)

    @classmethod
    def received(cls, code: str, values: Mapping[str, Value]) -> "Refused":
        template = TEMPLATES.get(code, _UNKNOWN)
        given = values if code in TEMPLATES else {"code": code}
        names = [name for _, name, _, _ in Formatter().parse(template) if name]
        refusal = cls(template, **{name: _short(given.get(name, "?")) for name in names})
        refusal.code = code
        return refusal


def _short(value: Value) -> Value:
    return value[:300] if isinstance(value, str) else value
