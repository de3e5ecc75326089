"""The house rules in words: their rows at set-up, and what each says once it is in force."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from engine.core.game import Options
from metropolis import GAME
from metropolis.options import STANDARD
from tui.play.inputs import PickOne
from tui.play.plugin import RuleChange, SetupChoices
from tui.play.questions import Entry
from tui.words.i18n import N_, Nn_, _
from tui.words.line import Line, Words, styled
from tui.words.wording import money, say, say_n


class HouseRule(NamedTuple):
    label: str
    about: str
    """What it does, at set-up."""
    length: str
    """What it does to the length of a game. docs/figures.md has the measurements."""
    brief: str | tuple[str, str]
    in_force: str
    amends: str
    """The rules of the book that it changes."""
    values: Sequence[int | None] = (False, True)


_SAME = N_("It hardly changes the length of a game.")

HOUSE_RULES = {
    "max_rounds": HouseRule(
        N_("Round limit"),
        N_("After this many rounds, the greatest worth wins. In a round, everyone has one turn."),
        N_("No game lasts longer."),
        Nn_("{count} round at most", "{count} rounds at most"),
        N_("The game ends with a count of worth after round {count}."),
        "M1 M21",
        (None, 3, 5, 10, 15, 20, 25, 30, 40, 50, 75, 100, 200),
    ),
    "end_after": HouseRule(
        N_("Bankruptcies to end"),
        N_("Once this many players are bankrupt, the greatest worth wins, so nobody sits out for long."),
        N_("The fewer, the shorter the game."),
        Nn_("ends after {count} bankruptcy", "ends after {count} bankruptcies"),
        N_("The game ends with a count of worth when the number of bankrupt players reaches {count}."),
        "M1 M20 M21",
        (None, 1, 2, 3, 4, 5),
    ),
    "deal": HouseRule(
        N_("Deeds dealt"),
        N_("Before the first turn, each player is dealt this many deeds for nothing."),
        N_("Dealing makes a game shorter."),
        Nn_("{count} deed dealt each", "{count} deeds dealt each"),
        N_("After the roll for order, deeds are dealt for nothing until each player has {count}."),
        "M2",
        (0, 1, 2, 3, 4),
    ),
    "parking_pot": HouseRule(
        N_("Free Parking pot"),
        N_("Taxes, bail and what cards make you pay the bank go into a pot, to be won on Free Parking."),
        _SAME,
        N_("Free Parking pot"),
        N_("Taxes, bail and what cards make you pay the bank go into a pot, to be won on Free Parking."),
        "M5 M10",
    ),
    "auctions": HouseRule(
        N_("Auctions"),
        N_("A deed that you do not buy is auctioned. Off, it stays with the bank."),
        _SAME,
        N_("no auctions"),
        N_("There are no auctions. The bank keeps a deed that nobody buys, and those that it takes over."),
        "M6 M20",
    ),
    "start_cash": HouseRule(
        N_("Starting cash"),
        N_("What everyone has at the start."),
        N_("With less, a game is a little longer."),
        N_("{count:money} to start"),
        N_("Everyone begins with {count:money}."),
        "M2",
        (100, 250, 500, 750, 1000, 1250, 1500, 2000, 2500, 3000, 4000, 5000, 7500, 10_000),
    ),
    "salary": HouseRule(
        N_("Salary"),
        N_("What passing or landing on GO pays."),
        N_("Halved or doubled, it hardly changes the length of a game."),
        N_("salary of {count:money}"),
        N_("The salary for GO is {count:money}."),
        "M3 M5 M9",
        (0, 50, 100, 150, 200, 250, 300, 400, 500, 750, 1000),
    ),
    "go_bonus": HouseRule(
        N_("Double pay on GO"),
        N_("A move that ends on GO pays the salary twice."),
        _SAME,
        N_("double pay on GO"),
        N_("A move that ends on GO pays the salary twice."),
        "M3 M5",
    ),
    "snake_eyes": HouseRule(
        N_("Prize for two ones"),
        N_("The bank pays this for a roll of two ones."),
        _SAME,
        N_("{count:money} for two ones"),
        N_("The bank pays {count:money} for a roll of two ones, in jail too."),
        "M4",
        (0, 50, 100, 200, 300, 500, 750, 1000),
    ),
    "first_lap": HouseRule(
        N_("Lap before buying"),
        N_("Nobody may buy or bid until they have been round the board once."),
        N_("On, it makes a game a little longer."),
        N_("a lap before buying"),
        N_("Nobody may buy or bid until they have been round the board once."),
        "M6",
    ),
    "jail_rent": HouseRule(
        N_("Rent in jail"),
        N_("A player in jail still collects rent. Off, their deeds earn nothing."),
        N_("Off, it makes a game a little longer."),
        N_("no rent in jail"),
        N_("A deed earns nothing while its owner is in jail."),
        "M7 M11",
    ),
    "even_building": HouseRule(
        N_("Even building"),
        N_("Houses go up evenly across a colour. Off, a hotel may stand beside a bare lot."),
        _SAME,
        N_("uneven building"),
        N_("You may build on or sell from any lot of a whole colour, whatever stands on the others."),
        "M12 M13",
    ),
    "building_stock": HouseRule(
        N_("Limited buildings"),
        N_("The bank has 32 houses and 12 hotels. Off, it never runs out."),
        _SAME,
        N_("unlimited buildings"),
        N_("The bank never runs out of houses or hotels."),
        "M13 M14",
    ),
    "price_floors": HouseRule(
        N_("Price floors"),
        N_("In a trade, a deed must fetch more than its mortgage value. Off, any price will do."),
        _SAME,
        N_("trades at any price"),
        N_("A trade may be at any price, as long as each side gives something."),
        "M15",
    ),
}
_AMOUNTS = ("start_cash", "salary", "snake_eyes")

SET_WORDS = {
    "standard": (N_("standard"), N_("The game by the book, until one player is left: about 35 rounds.")),
    "quick": (N_("quick"), N_("A short game: about 15 rounds.")),
    "family": (N_("family"), N_("As many households play it: about 20 rounds.")),
}


def rule_changes(options: Options) -> list[RuleChange]:
    changed, found = GAME.variant(options), []
    for name, rule in HOUSE_RULES.items():
        if (count := changed.get(name)) is not None:
            brief = say(rule.brief, count=count) if isinstance(rule.brief, str) else say_n(*rule.brief, count)
            found.append(RuleChange(brief, say(rule.in_force, count=count), rule.amends.split()))
    return found


def _value_words(name: str, value: int | None) -> Words:
    if value is True:
        words = _("on")
    elif not value and name != "salary":
        words = _("off")
    else:
        words = money(value or 0) if name in _AMOUNTS else str(value)
    return words if value == getattr(STANDARD, name) else styled(Line(words, " *"), "gold")


def setup_rows(choices: SetupChoices) -> list[Entry]:
    def change(name: str, value: Any) -> None:
        choices.options = GAME.variant({**choices.options, name: value})

    rules, rows = GAME.rules(choices.options), list[Entry]()
    for name, rule in HOUSE_RULES.items():
        value = getattr(rules, name)
        values = sorted({*rule.values, value}, key=lambda each: each or 0)
        offered = [(each, _value_words(name, each)) for each in values]
        about = Line(_(rule.about), " ", styled(_(rule.length), "info"))
        rows.append(
            PickOne(name, Line(" ", _(rule.label)), offered, value, partial(change, name), help=about)
        )
    return rows
