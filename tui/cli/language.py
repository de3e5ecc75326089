"""Makes the command line speak the user's language, in click's own messages too."""

import gettext
import sys
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

import click

from tui.kit.text import wrap
from tui.prefs.i18n import LANGUAGES, N_, Nn_, _, ngettext
from tui.prefs.settings import settings

# Click's own messages that users of these commands can meet, marked here so that the catalogues hold them.
CLICK_MESSAGES = (
    N_("Aborted!"),
    N_("Commands"),
    N_("Error: {message}"),
    N_("Invalid value for {param_hint}: {message}"),
    N_("Invalid value: {message}"),
    N_("Missing argument"),
    N_("Missing option"),
    N_("No such command {name!r}."),
    N_("No such option {name!r}."),
    N_("Option {name!r} does not take a value."),
    N_("Options"),
    N_("Show this message and exit."),
    N_("Try '{command} {option}' for help."),
    N_("Usage:"),
    N_("default: {default}"),
    N_("required"),
    N_("{value} is not in the range {range}."),
    Nn_("Did you mean {possibility}?", "(Did you mean one of: {possibilities}?)"),
    Nn_("Got unexpected extra argument ({args})", "Got unexpected extra arguments ({args})"),
    Nn_("Option {name!r} requires an argument.", "Option {name!r} requires {nargs} arguments."),
    Nn_("{value!r} is not {choice}.", "{value!r} is not one of {choices}."),
)
# Click would fill in an English name for the kind of number.
_REWORDED = {"{value!r} is not a valid {number_type}.": N_("{value!r} is not a valid number here.")}


def _click_message(text: str) -> str:
    return _(_REWORDED.get(text, text))


def choose_language(arguments: Sequence[str]) -> None:
    """Read `--lang` ahead of click, which words its help and its refusals while it parses."""
    words = [part for argument in arguments for part in argument.lower().split("=", 1)]
    for flag, value in pairwise(words):
        if flag == "--lang" and value in LANGUAGES:
            settings.override(language=value)
    # Click binds gettext's global functions when it is imported, and has no hook for a catalogue.
    for name, module in list(sys.modules.items()):
        if name.startswith("click."):
            if getattr(module, "_", None) is gettext.gettext:
                vars(module)["_"] = _click_message
            if getattr(module, "ngettext", None) is gettext.ngettext:
                vars(module)["ngettext"] = ngettext


class _Formatter(click.HelpFormatter):
    def write_dl(self, rows: Iterable[tuple[str, str]], col_max: int = 30, col_spacing: int = 2) -> None:
        """Click counts characters and breaks only at spaces. It leaves a paragraph after \\b as it is."""
        rows = list(rows)
        cells = max(self.width - min(max(len(term) for term, _text in rows), col_max) - col_spacing - 2, 10)
        wrapped = [(term, "\n".join(["\b", *map(str, wrap(text, cells))])) for term, text in rows]
        super().write_dl(wrapped, col_max, col_spacing)


class _Context(click.Context):
    formatter_class = _Formatter


class Command(click.Command):
    """A command that takes `--lang`. Mark its help and its options' with `N_`."""

    context_class = _Context

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        choice = click.Choice(LANGUAGES, case_sensitive=False)
        self.params.append(
            click.Option(["--lang"], type=choice, expose_value=False, help=N_("The language."))
        )

    def get_short_help_str(self, limit: int = 45) -> str:
        return _(self.short_help or self.help or "")

    def format_help_text(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write_paragraph()
        for line in wrap(_(self.help or ""), formatter.width - 2):
            formatter.write(f"  {line}\n")

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        options = [option for option in self.get_params(ctx) if isinstance(option, click.Option)]
        english = [option.help for option in options]
        for option in options:
            option.help = _(option.help or "")
        try:
            super().format_options(ctx, formatter)
        finally:
            for option, text in zip(options, english, strict=True):
                option.help = text


class Group(Command, click.Group):
    pass
