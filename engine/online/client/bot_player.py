"""Plays a bot through a client, at one table or through a league. The server sees only its moves."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from secrets import randbits

from engine.core.errors import GameError
from engine.core.game import AnyGame
from engine.core.phrases import N_
from engine.core.protocols import Bot, Move, Seat
from engine.core.registry import load_game
from engine.match import Match
from engine.online.client.client import OFFLINE, Client
from engine.online.client.mirror import Mirror
from engine.online.wire import news, requests
from engine.online.wire.refusals import Refused
from engine.polling import Poll, ends_gap

GAP_SECONDS = 0.5
"""Left to the others before a first roll, so that they can ask for the floor."""
RETRY_SECONDS = 0.5
_OVERTAKEN = ("stale", "not-asked", "floor-held", "paused", "not-started", "resigned")
_BUSY = ("too-fast", "not-stored")


class BotPlayer:
    def __init__(
        self,
        client: Client,
        make_bot: Callable[[AnyGame, int], Bot],
        seated: Callable[[], object],
        keep: Callable[[news.Finished], object],
    ) -> None:
        """`seated` is called once the bot has its place, and `keep` with each record that it is owed."""
        self._client, self._make_bot, self._seated, self._keep = client, make_bot, seated, keep
        self._changed = asyncio.Event()
        self._owed: list[news.Finished] = []
        self._removed = False
        self._bot: tuple[Mirror, Bot] | None = None
        self._moment: tuple[Match, int] | None = None
        self._move: Move | None = None
        """What the bot wants at that moment. It is asked only once, as at home."""
        self._said: list[requests.Request] = []
        """The requests other than moves that were made at that moment."""
        client.listeners.append(self._hear)

    async def play(self, code: str) -> None:
        """Until the table's game or the league is over. The client must be connected."""
        tasks = [asyncio.create_task(work) for work in (self._client.run(), self._take_part(code))]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    def _hear(self, message: news.News | None) -> None:
        if isinstance(message, news.Finished) and message.seat is not None:
            self._owed.append(message)
        elif isinstance(message, news.Left):
            self._removed = message.removed
        self._changed.set()

    async def _take_part(self, code: str) -> None:
        client = self._client
        await client.ask(requests.Enter(code=code))
        if (place := client.table or client.league) is None:
            raise Refused.of("no-such-table", table=code)
        try:
            await self._new_bot(load_game(place.setup.game))  # One that cannot be loaded takes no seat.
            if isinstance(place, news.TableNews) and place.seat is None:
                await client.ask(requests.Sit())
            elif isinstance(place, news.League) and not any(row.you for row in place.standings):
                await client.ask(requests.Enrol(code=code))
            self._seated()
            await self._go_on(in_league=isinstance(place, news.League))
        except GameError:
            with suppress(GameError):  # Nobody need wait for it.
                await client.ask(requests.Leave())
            raise

    async def _new_bot(self, game: AnyGame) -> Bot:
        return await asyncio.to_thread(self._make_bot, game, randbits(32))

    async def _go_on(self, in_league: bool) -> None:
        client = self._client
        while True:
            self._changed.clear()
            request: requests.Request | None
            if self._owed:
                self._keep(finished := self._owed.pop(0))
                request = requests.Kept(record=str(finished.record.get("id")))
            elif self._league_over() if in_league else self._table_over():
                return
            elif not client.connection or client.entering:
                request = None
            elif client.game and not client.game.finished and client.game.seat is not None:
                request = await self._in_game(client.game, client.game.seat)
            else:
                request = self._next_table() if in_league else self._before_game()
            await (self._send(request) if request else self._changed.wait())

    async def _send(self, request: requests.Request) -> None:
        """Whatever is lost or comes too late is worked out anew from the news."""
        try:
            await self._client.ask(request)
        except Refused as refusal:
            if refusal.code in _BUSY or refusal.code in _OVERTAKEN:
                await asyncio.sleep(0 if refusal.code == "stale" else RETRY_SECONDS)
            elif refusal.code in ("offer-limit", "floor-limit") and (game := self._client.game):
                state = game.match.state
                self._move = game.match.game.fallback(state) if state.to_act == game.seat else None
            elif isinstance(request, requests.Sit | requests.Play):
                raise
            else:
                await asyncio.sleep(RETRY_SECONDS)
        except GameError as error:
            if error.template != OFFLINE:
                raise

    def _table_over(self) -> bool:
        if self._client.game and self._client.game.finished:
            return True
        if self._client.table is None:
            raise Refused.of("removed") if self._removed else GameError(N_("The table has closed."))
        return False

    def _league_over(self) -> bool:
        league = self._client.league
        assert league is not None
        if league.summary.stage == "cancelled":
            raise GameError(N_("The organiser has called the league off."))
        if not any(row.you and not row.dropped for row in league.standings):
            raise GameError(N_("The bot is no longer in the league."))
        return league.summary.stage == "over"

    def _next_table(self) -> requests.Request | None:
        table, own = self._client.table, self._client.league and self._client.league.table
        return requests.Enter(code=own) if own and not (table and table.code == own) else None

    def _before_game(self) -> requests.Request | None:
        table = self._client.table
        assert table is not None
        if table.seat is None:
            return requests.Sit()
        if table.playing or table.league:
            return None
        if (own := table.chairs[table.seat]) and not own.ready:
            return requests.Ready()
        # The creator's part falls to the bot if the creator leaves.
        all_ready = all(chair and (chair.ready or chair.player.level) for chair in table.chairs)
        return requests.Start() if table.creator and all_ready else None

    async def _in_game(self, game: Mirror, seat: Seat) -> requests.Request | None:
        match, status = game.match, game.status
        state, at = match.state, len(match.history)
        if match.over or status.paused or seat in match.resigned():
            return None
        may_move = state.to_act == seat or seat in match.game.floor_order(state)
        if self._moment != (match, at):
            self._moment, self._said = (match, at), []
            self._move = await self._think(game, seat) if may_move else None
            self._changed.set()  # The table may have moved on meanwhile.
            return None
        if (courtesy := self._courtesy(game, seat)) and courtesy not in self._said:
            self._said.append(courtesy)
            return courtesy
        if status.asked == seat:
            return requests.Play(at=at, moves=[str(self._move)]) if self._move else requests.Floor(on=False)
        wants_floor = self._move and state.to_act != seat and seat in match.people
        return requests.Floor() if wants_floor and seat not in status.floor else None

    def _courtesy(self, game: Mirror, seat: Seat) -> requests.Request | None:
        """Like a CPU, a bot blocks no pause and no proposal, but in a league it plays every game out."""
        status = game.status
        if seat not in game.match.people:
            return requests.Rest(on=False)
        if (proposal := status.open_proposal) and seat not in proposal.agreed:
            agrees = not (self._client.table and self._client.table.league)
            return requests.Propose(what=proposal.what, at=proposal.at, minutes=proposal.minutes, on=agrees)
        others_pause = any(other != seat for other in status.pausing)
        return None if others_pause == (seat in status.pausing) else requests.Pause(on=others_pause)

    async def _think(self, game: Mirror, seat: Seat) -> Move | None:
        match = game.match
        rules, state, history, briefing = match.game, match.state, [*match.history], match.briefing()
        if not (self._bot and self._bot[0] is game):
            self._bot = game, await self._new_bot(rules)
        between_turns = bool(rules.floor_order(state))
        poll = Poll(rules, state, history, [(seat, self._bot[1])], between_turns, briefing=briefing)
        move = await asyncio.to_thread(poll.answer)
        if move and ends_gap(rules, state, move, state.apply(move)):
            await asyncio.sleep(GAP_SECONDS)
        return move
