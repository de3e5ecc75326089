"""`meeple serve` and `meeple join`."""

import asyncio
import gc
import signal
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from engine.online.wire.address import DEFAULT_PORT, Address
from tui.cli import Command
from tui.cli.arguments import plain_option, run_app
from tui.prefs.settings import settings
from tui.words.i18n import N_, _

if TYPE_CHECKING:
    from tui.play.online.hosting import Hosting, HostOptions
    from tui.play.online.joining import Destination

_STOPPING_SIGNALS = ("SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM")
_PORT = click.IntRange(0, 65535)
_password = click.option(
    "--password",
    envvar="MEEPLE_PASSWORD",
    metavar="TEXT",
    help=N_("The server's password. MEEPLE_PASSWORD keeps it off the command line."),
)


@click.command(cls=Command, help=N_("Host online games, until you press Ctrl-C."))
@click.option(
    "--host",
    default="127.0.0.1",
    metavar="H",
    help=N_("The address to listen on. By default only this computer can connect; 0.0.0.0 is every network."),
)
@click.option("--port", type=_PORT, default=DEFAULT_PORT, metavar="P", help=N_("The port, by default 7654."))
@_password
@click.option(
    "--cert",
    "certificate",
    type=Path,
    metavar="FILE",
    help=N_("Use this PEM certificate, and not the one that Meeple makes."),
)
@click.option(
    "--key", type=Path, metavar="FILE", help=N_("The certificate's key, if it is in a file of its own.")
)
@click.option(
    "--no-tls", is_flag=True, help=N_("Do not encrypt. Others on the network can then read everything.")
)
@click.option("--web", is_flag=True, help=N_("Also serve the game to browsers."))
@click.option("--web-port", type=_PORT, metavar="P", help=N_("The browsers' port, by default the next one."))
@click.option("--public-url", metavar="URL", help=N_("The link that browsers use, behind a proxy."))
@click.option("--data", type=Path, metavar="FILE", help=N_("Keep the tables and the ranking in this file."))
@click.option(
    "--grace",
    type=click.IntRange(0, 86_400),
    metavar="SECONDS",
    help=N_("How long a dropped player is waited for before a CPU plays, by default 30."),
)
@click.option(
    "--notify",
    envvar="MEEPLE_NOTIFY",
    multiple=True,
    metavar="URL",
    help=N_("Tell this Apprise URL whose move it is in games over days. Repeat it, or set MEEPLE_NOTIFY."),
)
@plain_option
def serve(grace: int | None, **given: Any) -> None:
    from tui.play.online.hosting import HostOptions

    options = HostOptions(**given)
    if options.key and not options.certificate:
        raise click.UsageError(_("--key needs --cert."))
    if options.no_tls and options.certificate:
        raise click.UsageError(_("--no-tls and --cert do not go together."))
    if options.public_url and not options.public_url.lower().startswith(("http://", "https://")):
        raise click.UsageError(_("--public-url begins with http:// or https://."))
    options.web = options.web or options.web_port is not None or bool(options.public_url)
    if grace is not None:
        options.limits = options.limits._replace(grace_seconds=grace)
    gc.set_threshold(10_000)  # A full search for garbage stops every table, so it must be rare.
    with suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(_serve(options))


async def _serve(options: "HostOptions") -> None:
    from tui.play.online.hosting import Hosting

    hosting, serving = Hosting(options), asyncio.current_task()
    assert serving is not None
    for name in _STOPPING_SIGNALS if sys.platform != "win32" else ():
        if signal.getsignal(number := signal.Signals[name]) != signal.SIG_IGN:  # As under nohup.
            asyncio.get_running_loop().add_signal_handler(number, serving.cancel)
    await hosting.start()
    try:
        while True:
            hosting.changed.clear()
            with suppress(OSError):  # Games go on though nobody reads this.
                _invite(hosting)
            await hosting.changed.wait()
    finally:
        hosting.stop()


def _invite(hosting: "Hosting") -> None:
    from tui.kit.qr import qr_rows

    for sentence, lines in hosting.invitation():
        click.echo("\n".join([str(sentence), *(f"    {line}" for line in lines)]))
    for row in qr_rows(hosting.links[0]) if hosting.links and not settings.plain else ():
        click.echo("    " + click.style(row, fg="bright_white", bg="black"))
    if hosting.private:
        click.echo(_("Only this computer can connect. For friends on your network, add --host 0.0.0.0."))
    click.echo(_("Ctrl-C stops the server. Unfinished games go on when you start it again."))


@click.command(
    cls=Command, help=N_("Go to the lobby of the server at ADDRESS, or to its table with this CODE.")
)
@click.argument("address")
@click.argument("code", nargs=-1, metavar="[CODE]")
@_password
@click.option(
    "--as",
    "person",
    metavar="NAME",
    help=N_("Join as a second person at this computer. A new name gets a profile, with its own seats."),
)
@click.option("--name", metavar="NAME", help=N_("Play under this name, and not your profile's."))
@click.option(
    "--trust", metavar="FILE", default="", help=N_("Trust the certificate that the host made and sent you.")
)
@click.option(
    "--bot",
    metavar="SPEC",
    help=N_("Seat your bot, or a level, at the table or in the league with this CODE."),
)
@plain_option
def join(
    address: str,
    code: tuple[str, ...],
    password: str | None,
    person: str | None,
    name: str | None,
    trust: str,
    bot: str | None,
) -> None:
    from engine.online.wire.refusals import Refused
    from tui.online.forms import OnlineForm
    from tui.plain.game import run_plain
    from tui.play.online.joining import Destination, JoinForm
    from tui.play.online.people import person_called
    from tui.players.profiles import checked_name, current

    if bot is not None and (not (bot.strip() and "".join(code).strip()) or person is not None):
        raise click.UsageError(_("--bot needs a SPEC and a CODE, and does not go with --as."))
    name = None if name is None else checked_name(name)
    server = Address.read(address)
    server = server._replace(secure=True, fingerprint=None) if trust else server
    profile = None if bot else current() if person is None else person_called(person)
    destination = Destination(server, " ".join(code)[:64].strip() or None, password, trust, name, profile)
    attempt = partial(_seat_bot, spec=bot.strip()) if bot else _try_out
    try:
        asyncio.run(attempt(destination))
    except Refused as refusal:
        if refusal.code != "password-needed" or not sys.stdin.isatty():
            raise
        destination = destination._replace(password=click.prompt(_("Password"), hide_input=True))
        asyncio.run(attempt(destination))
    if bot:
        return
    if settings.plain:
        run_plain(JoinForm(destination._replace(ends_program=True)))
    else:
        run_app(OnlineForm(JoinForm(destination)))


async def _seat_bot(destination: "Destination", spec: str) -> None:
    from tui.cli.join_bot import seat_bot

    await seat_bot(destination, spec)


async def _try_out(destination: "Destination") -> None:
    """Try the address, the password and the code, so that a refusal is a line here and not a screen."""
    from engine.online.wire.requests import Find
    from tui.players import profiles

    profile = destination.profile or profiles.current()
    client = destination.client(profile, await destination.keyring(profile))
    await client.connect()
    running = asyncio.create_task(client.run())
    try:
        if destination.code:
            await client.ask(Find(code=destination.code))
    finally:
        running.cancel()
        client.hang_up()
