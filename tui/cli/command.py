"""Commands whose help and refusals are in the user's language. Click parses, and the words are Meeple's."""

from difflib import get_close_matches
from typing import Any

import click

from tui.kit.text import wrap
from tui.words.i18n import LANGUAGES, N_, _
from tui.words.line import Line, Words
from tui.words.wording import say

_WIDEST_TERM = 30


class Command(click.Command):
    """A command that takes `--lang`. Mark its help and its options' with `N_`."""

    allow_extra_args = True  # They are refused here.

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        choice = click.Choice(LANGUAGES, case_sensitive=False)
        self.params.append(
            click.Option(["--lang"], type=choice, expose_value=False, help=N_("The language."))
        )

    def get_short_help_str(self, limit: int = 45) -> str:
        return _(self.short_help or self.help or "")

    def format_usage(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write_usage(ctx.command_path, " ".join(self.collect_usage_pieces(ctx)), _("Usage:") + " ")

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        self.format_usage(ctx, formatter)
        formatter.write_paragraph()
        for line in wrap(_(self.help or ""), formatter.width - 2):
            formatter.write(f"  {line}\n")
        options = [
            (record[0], _option_help(option, ctx))
            for option in self.get_params(ctx)
            if isinstance(option, click.Option) and (record := option.get_help_record(ctx))
        ]
        _write_section(formatter, _("Options"), options)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            rest = super().parse_args(ctx, args)
        except click.UsageError as error:
            raise click.UsageError(str(_refusal(error, self.get_params(ctx))), ctx) from None
        if rest and not (ctx.resilient_parsing or isinstance(self, click.Group)):
            ctx.fail(str(say("There is one argument too many: {found:quoted}.", found=rest[0])))
        return rest


class Group(Command, click.Group):
    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        super().format_help(ctx, formatter)
        commands = {name: self.get_command(ctx, name) for name in self.list_commands(ctx)}
        rows = [(name, command.get_short_help_str()) for name, command in commands.items() if command]
        _write_section(formatter, _("Commands"), rows)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if not (ctx.resilient_parsing or self.get_command(ctx, args[0])):
            words = say("No such command {name:quoted}.", name=args[0])
            ctx.fail(str(_with_guesses(words, get_close_matches(args[0], self.list_commands(ctx)))))
        return super().resolve_command(ctx, args)


def _option_help(option: click.Option, ctx: click.Context) -> str:
    if set(option.opts) & set(ctx.help_option_names):
        return _("Show this message and exit.")
    notes = [str(say("default: {default}", default=option.default))] if option.show_default else []
    notes += [_("required")] if option.required else []
    return " ".join([_(option.help or ""), *(f"[{note}]" for note in notes)])


def _write_section(formatter: click.HelpFormatter, heading: str, rows: list[tuple[str, str]]) -> None:
    """Click counts characters and breaks only at spaces. It leaves a paragraph after \\b as it is."""
    cells = max(formatter.width - min(max(len(term) for term, _text in rows), _WIDEST_TERM) - 4, 10)
    wrapped = [(term, "\n".join(["\b", *map(str, wrap(text, cells))])) for term, text in rows]
    with formatter.section(heading):
        formatter.write_dl(wrapped, _WIDEST_TERM)


def _with_guesses(words: Line, guesses: list[str]) -> Line:
    return Line(words, " ", say("Did you mean {guesses:list}?", guesses=guesses)) if guesses else words


def _refusal(error: click.UsageError, parameters: list[click.Parameter]) -> Words:
    if isinstance(error, click.NoSuchOption):
        words = say("No such option {name:quoted}.", name=error.option_name)
        return _with_guesses(words, sorted(error.possibilities or ()))
    if isinstance(error, click.BadOptionUsage):
        name, options = error.option_name, [found for found in parameters if isinstance(found, click.Option)]
        is_flag = any(option.is_flag and name in option.opts for option in options)
        return say("{name} takes no value." if is_flag else "{name} needs a value.", name=name)
    if isinstance(error, click.BadParameter) and (parameter := error.param):
        name = parameter.opts[0] if isinstance(parameter, click.Option) else parameter.human_readable_name
        if isinstance(error, click.MissingParameter):
            return say("{place} is missing.", place=name)
        return _what_is_allowed(name, parameter.type) or f"{name}: {error.message}"
    return error.message


def _what_is_allowed(name: str, kind: object) -> Line | None:
    if isinstance(kind, click.Choice):
        return say("{name} must be one of {allowed:list}.", name=name, allowed=[*kind.choices])
    whole = kind is click.INT or isinstance(kind, click.IntRange)
    number = _("a whole number") if whole else _("a number")
    if isinstance(kind, click.IntRange | click.FloatRange) and kind.min is not None:
        if kind.max is None:
            return say("{name} must be {number}, {least} or more.", name=name, number=number, least=kind.min)
        template = N_("{name} must be {number} from {least} to {most}.")
        return say(template, name=name, number=number, least=kind.min, most=kind.max)
    return say("{name} must be {number}.", name=name, number=number) if whole or kind is click.FLOAT else None


def misuse_text(error: click.UsageError) -> str:
    text = str(say("Error: {message}", message=error.message))
    if not error.ctx:
        return text
    advice = say("Try '{command} {option}' for help.", command=error.ctx.command_path, option="--help")
    return f"{error.ctx.get_usage()}\n{advice}\n\n{text}"
