"""Zooloretto's own rows of the set-up screen."""

from dataclasses import dataclass, field
from functools import partial

from engine.core.game import Options
from tui.play.inputs import PickOne, switch
from tui.play.plugin import RuleChange, SetupChoices
from tui.play.questions import Entry
from tui.words.i18n import N_, _
from tui.words.wording import listed, say
from tui.zooloretto.play.tiles import tile_name
from zooloretto import SPECIES, species_count

_BOXED = N_(
    "As printed in the box: stalls can be shifted; two players may expand twice; a young that fills an "
    "enclosure earns its coins; the last round comes only once the end pile is drawn from."
)


@dataclass
class ZooChoices(SetupChoices):
    random_first: bool = True
    left_out: list[str] = field(default_factory=list)
    """The species that stay in the box, in the order of their rows."""


def _left_out(choices: SetupChoices, players: int) -> list[str]:
    """What was chosen for another number of players is kept as far as it goes."""
    chosen = choices.options.get("species", SPECIES)
    before = choices.left_out if isinstance(choices, ZooChoices) else []
    wishes = [*before, *(name for name in SPECIES[::-1] if name not in chosen)]
    return list(dict.fromkeys([*wishes, *SPECIES[::-1]]))[: len(SPECIES) - species_count(players)]


def _leave_out(choices: SetupChoices, left_out: list[str]) -> None:
    species = [name for name in SPECIES if name not in left_out]
    if isinstance(choices, ZooChoices):
        choices.left_out = left_out
    if species == list(SPECIES[: len(species)]):
        choices.options.pop("species", None)
    else:
        choices.options["species"] = species


def _species_rows(choices: SetupChoices, players: int) -> list[Entry]:
    left_out = _left_out(choices, players)
    _leave_out(choices, left_out)

    def change(index: int, name: str) -> None:
        _leave_out(choices, [*left_out[:index], name, *left_out[index + 1 :]])

    in_play = [name for name in SPECIES if name not in left_out]
    about = say(
        "{players} players use {count} species: {species}",
        players=players,
        count=len(in_play),
        species=listed([*map(tile_name, in_play)]),
    )
    return [
        PickOne(
            f"left-out-{index}",
            _("Species left out"),
            [(name, tile_name(name)) for name in SPECIES if name in (*in_play, spare)],
            spare,
            partial(change, index),
            help=about,
        )
        for index, spare in enumerate(left_out)
    ]


def setup_rows(choices: SetupChoices, players: int) -> list[Entry]:
    def set_boxed(boxed: bool) -> None:
        choices.options.pop("boxed", None)
        choices.options.update({"boxed": True} if boxed else {})

    first = PickOne(
        "first-player",
        _("First player"),
        [(True, _("at random")), (False, _("the first seat"))],
        choices.random_first,
        partial(setattr, choices, "random_first"),
        help=_("Who begins the first round. Later, whoever took the last truck begins."),
    )
    boxed = switch("boxed-rules", _("Boxed rules"), bool(choices.options.get("boxed")), set_boxed, _(_BOXED))
    return [first, *_species_rows(choices, players), boxed]


def rule_changes(options: Options) -> list[RuleChange]:
    changes = [RuleChange(_("Boxed rules"), _(_BOXED))] if options.get("boxed") else []
    if missing := [tile_name(name) for name in SPECIES if name not in (options.get("species") or SPECIES)]:
        brief = say("without {species}", species=listed(missing))
        changes.append(RuleChange(brief, say("Left in the box: {species}.", species=listed(missing))))
    return changes
