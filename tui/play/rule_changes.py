"""How one game's rules differ from the standard ones, in words."""

from engine import load_game
from engine.core.game import Options
from tui.play.plugin import RuleChange, load_game_plugin
from tui.words.i18n import _
from tui.words.line import Line, styled
from tui.words.wording import say


def rule_changes(game: str, options: Options) -> list[RuleChange]:
    return load_game_plugin(game).rule_changes(load_game(game).spell_out(options))


def changes_line(game: str, options: Options) -> Line:
    """All of them in brief. It is empty for the standard game."""
    return Line.join(_(", "), [change.brief for change in rule_changes(game, options)])


def rules_title(game: str, options: Options) -> Line:
    name = set_name(game, options)
    return say("House rules") if name == _("house rules") else say("Rules: {name}", name=name)


def rules_line(game: str, options: Options) -> Line:
    """The set's name, and then its changes."""
    name = styled(rules_title(game, options), "bold")
    return Line.join(" · ", filter(None, [name, styled(changes_line(game, options), "info")]))


def set_name(game: str, options: Options) -> str:
    """The name of the built-in set that these options are, or else the word for any others."""
    rules = load_game(game)
    variant = rules.variant(options)
    for name, named in rules.rule_sets.items():
        if rules.variant(named) == variant:
            return load_game_plugin(game).set_words(name)[0]
    return _("house rules") if variant else _("standard")
