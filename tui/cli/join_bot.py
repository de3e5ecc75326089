"""`meeple join --bot`."""

from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

import click

from engine.bot_process import BotProcess
from engine.core.bots import load_bot
from engine.core.errors import GameError
from engine.core.game import AnyGame
from engine.core.protocols import Bot
from engine.online.client.bot_player import BotPlayer
from engine.online.wire import news
from engine.online.wire.codes import read_code, split_code
from engine.online.wire.refusals import Refused
from engine.record import names_user_bot, read_kind
from engine.record_file import record_from_data
from engine.user_bots import find_user_bot
from tui.play.online.joining import Destination
from tui.play.online.records import keep_record
from tui.play.online.seat_secrets import BOT, SeatSecrets
from tui.players.profiles import MAX_NAME, Profile, checked_name
from tui.words.i18n import N_
from tui.words.wording import say


async def seat_bot(destination: Destination, spec: str) -> None:
    code = destination.code or ""
    if split_code(read_code(code))[1]:
        raise GameError(N_("A personal code is for your own seats. Give the bot the table's code."))
    level = read_kind(spec if spec.lower().startswith("cpu:") else f"cpu:{spec}").removeprefix("cpu:")
    with ExitStack() as stack:
        if names_user_bot(level):
            source = find_user_bot(level)
            process = BotProcess(source)
            stack.callback(process.close)
            stem = source.module.rpartition(".")[2] if source.text is None else Path(source.module).stem
            await _play(destination, code, source.name or stem, process.make)
        else:
            await _play(destination, code, level, lambda game, seed: load_bot(game, level, seed))


async def _play(
    destination: Destination, code: str, own_name: str, make_bot: Callable[[AnyGame, int], Bot]
) -> None:
    name = checked_name(destination.name or own_name[:MAX_NAME])
    profile = Profile(BOT + name.casefold(), name)
    client = destination.client(profile, keyring := SeatSecrets(profile.id))
    client.who = client.who.model_copy(update={"bot": True, "cpu_offers": True})
    try:
        await client.connect()
    except Refused as refusal:
        if refusal.code != "malformed":
            raise
        raise GameError(N_("This server is too old to seat a bot. Ask the host to update Meeple.")) from None
    if keyring.fault:  # The next run would be a stranger to its seat.
        client.hang_up()
        raise keyring.fault

    def seated() -> None:
        template = N_("{name} has joined {code} as a bot. Ctrl-C stops it, and the same command goes on.")
        click.echo(str(say(template, name=name, code=read_code(code))))

    def keep(finished: news.Finished) -> None:
        record = record_from_data(finished.record)
        path = keep_record(finished.record, None, profile)
        if record.result and finished.seat is not None:
            template = N_("The game is over: {name} took place {place} of {count}. Its record is {path}")
            place, count = record.result.places[finished.seat], len(record.players)
            click.echo(str(say(template, name=name, place=place, count=count, path=str(path))))
        else:
            click.echo(str(say("The game was left unfinished. Its record is {path}", path=str(path))))

    await BotPlayer(client, make_bot, seated, keep).play(code)
    if (league := client.league) and league.summary.stage == "over":
        place = next(row.place for row in league.standings if row.you)
        template = N_("The league is over: {name} took place {place} of {count}.")
        click.echo(str(say(template, name=name, place=place, count=len(league.standings))))
