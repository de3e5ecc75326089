"""The new-game screen."""

from collections.abc import Callable, Sequence
from functools import partial
from secrets import randbelow

from engine import load_game
from engine.match import Match
from engine.record import Player
from tui.kit.buttons import button, draw_buttons
from tui.kit.canvas import Canvas
from tui.kit.form import Form
from tui.kit.form_page import draw_help, draw_upright_form
from tui.kit.page import Page
from tui.kit.text import cut, short_names, wrap
from tui.play.inputs import PickOne
from tui.play.keys import BACK, CONFIRM, Key
from tui.play.local import LocalSession, new_seed
from tui.play.questions import Choice, Entry
from tui.play.setup.last_setup import recall, remember
from tui.play.setup.lineup import Lineup
from tui.play.setup.rows import SetupRows
from tui.players import profiles
from tui.players.cast import Cast
from tui.players.characters import TEMPERAMENTS
from tui.players.seating import profile_player
from tui.screens.seat_menu import SeatMenu, kind_options
from tui.table.home import HomeTable
from tui.table.plugin import load_plugin
from tui.table.rule_book import RuleBookPage
from tui.words.i18n import N_, _, pgettext
from tui.words.line import Line, Words, styled
from tui.words.wording import say

START = Key("setup.start", "s", N_("Start the game"))
RULES = Key("setup.rules", "? f1", N_("How to play"))

USUAL_PLAYERS = 3
_FORM_WIDTH = 46
_LEVELS = {
    "easy": N_("Easy makes mistakes, and suits a first game."),
    "normal": N_("Normal plays sensibly."),
    "hard": N_("Hard rarely misses a chance."),
    "expert": N_("Expert is the strongest, and thinks the longest."),
}


class SetupPage(Page):
    """With `players` and `start`, it only chooses who takes those seats. It closes, then calls `start`."""

    def __init__(
        self,
        game: str,
        players: Sequence[Player] | None = None,
        start: Callable[[list[Player]], object] | None = None,
    ) -> None:
        super().__init__()
        self.game, self.plugin, self.start = load_game(game), load_plugin(game), start
        self.seats_only = players is not None
        self.choices = self.plugin.default_choices()
        self.lineup = Lineup(players or [])
        if players is None:
            self._seat_as_last_time()
        self.game_rows = SetupRows(self.game, self.choices)
        self.game_rows.recall()
        self.form = Form(self._rows, self.perform)

    @property
    def _first_seat_row(self) -> int:
        return 2 - self.seats_only - self.upright

    def _seat_as_last_time(self) -> None:
        you, counts = profiles.current(), self.game.player_counts
        if last := recall(self.game):
            self.lineup.players, self.choices = list(last.players), last.applied_to(self.choices)
            seated = [player.profile for player in last.players]
            if last.current in seated and you.id not in seated:
                self.lineup.set_profile(seated.index(last.current), you)
            self.lineup.refresh_profiles()
        else:
            self.lineup.players = [profile_player(you)]
            self.lineup.resize(min(max(USUAL_PLAYERS, counts[0]), counts[-1]))

    def heading(self) -> Words:
        purpose = _("Play from here") if self.seats_only else _("New game")
        return Line(_(self.plugin.title).upper(), "  ", purpose)

    def _rows(self) -> list[Entry]:
        players = self.lineup.players
        rows: list[Entry] = [
            Choice(
                "start-the-game",
                self._start,
                styled(_("Start the game"), "bold gold"),
                help=_(self.plugin.blurb),
            )
        ]
        if self.upright:
            rows.clear()  # A button starts the game.
        if not self.seats_only:
            counts = [(count, str(count)) for count in self.game.player_counts]
            label = pgettext("how many", "Players")
            help = _("Any mix of people at this keyboard and CPUs.")
            rows.append(PickOne("entry", label, counts, len(players), self.lineup.resize, help=help))
        cast = Cast(players)
        rows += [self._seat_row(cast, seat) for seat in range(len(players))]
        if self.seats_only:
            return rows
        return rows + self.game_rows.rows(len(players))

    def _seat_row(self, cast: Cast, seat: int) -> Entry:
        player = self.lineup.players[seat]
        if player.level is None:
            help: Words = _("A person at this keyboard. A profile keeps their looks and their statistics.")
        else:
            temperament = TEMPERAMENTS.get(player.temperament or "")
            about = [_LEVELS.get(player.level), temperament and temperament.about]
            help = Line.join(" ", [_(sentence) for sentence in about if sentence])
        kinds, change = kind_options(self.game.levels, player.level), partial(self.lineup.set_level, seat)
        return PickOne(f"seat-{seat}", cast.label(seat), kinds, player.level, change, help=help)

    def _edit(self, seat: int) -> None:
        self.form.listing.cursor = seat + self._first_seat_row
        self.open_dialog(SeatMenu(self.lineup, seat, self.game.levels))

    def draw(self, canvas: Canvas) -> None:
        row = self.form.current
        start = Choice(START if self._enter_is_taken(row) else CONFIRM, self._start, _("Start the game"))
        if canvas.upright:
            faces = partial(self._draw_gallery, scale=1)
            top = draw_buttons(canvas.inset(1), [start], self.perform)
            draw_upright_form(canvas.sub(height=top), self.form, row.help, faces, 7)
            return
        scale = 2 if canvas.height >= 32 and canvas.width >= 22 * len(self.lineup.players) else 1
        gallery = 5 * scale + 2
        margin = 1 if canvas.height >= 26 else 0
        body = canvas.middle(canvas.width, min(canvas.height, gallery + 2 * margin + 20))
        self._draw_gallery(body.sub(0, margin, height=gallery), scale)
        lower = body.sub(0, gallery + 2 * margin)
        lower = lower.middle(min(lower.width - 2, 110), lower.height)
        form_width = _FORM_WIDTH if lower.width < 100 else _FORM_WIDTH + 10
        self.form.draw(lower.sub(width=form_width).frame(_("New game"), "gold"))
        about = lower.sub(form_width).frame(cut(str(row.label), 24))
        used = len(wrap(row.help, about.width))
        if used < about.height - 1:
            about.put(0, about.height - 1, button(start), click=self._start)
        draw_help(about, row.help, "text")
        self._draw_introduction(about.sub(0, used + 1, height=about.height - used - 3))

    def _draw_introduction(self, canvas: Canvas) -> None:
        """The character of the seat at the cursor, as far as there is room."""
        seat, cast = self.form.listing.cursor - self._first_seat_row, Cast(self.lineup.players)
        if 0 <= seat < len(cast.players) and (character := cast.character(seat)):
            hello = say("“{words}”", words=_(character.talk["hello"][0]))
            y = 0
            for words, style in ((_(character.about), "dim"), (hello, f"italic {cast.colour(seat)}")):
                if y + len(lines := wrap(words, canvas.width)) <= canvas.height:
                    canvas.lines(y, lines, style)
                y += len(lines) + 1

    def _draw_gallery(self, canvas: Canvas, scale: int) -> None:
        players, cast = self.lineup.players, Cast(self.lineup.players)
        width = min(canvas.width // len(players), 8 + 10 * scale)
        canvas = canvas.middle(canvas.width, 5 * scale + 2)
        left = (canvas.width - width * len(players)) // 2
        for seat, player in enumerate(players):
            card = canvas.sub(left + seat * width, 0, width).on_click(partial(self._edit, seat))
            face = card.sub(height=5 * scale)
            if (portrait := cast.portrait(seat)) and portrait.width <= width:
                face.picture(portrait.scaled(scale))
            else:
                face.middle(7, 3).frame("", cast.colour(seat)).centre(0, cast.shape(seat))
            card.centre(face.height, short_names(cast.label(seat), width - 3))
            if player.level is None:
                card.centre(face.height + 1, cut(_("person"), width), "dim")
            elif player.temperament in TEMPERAMENTS:
                card.centre(face.height + 1, cut(_(TEMPERAMENTS[player.temperament].name), width), "dim")

    def _start(self) -> None:
        players = self.lineup.players
        if self.start:
            self.close()
            self.start(players)
            return
        self.game_rows.finish(len(players))
        first = randbelow(len(players)) if self.choices.random_first else 0
        match = Match.new(
            self.game,
            players[first:] + players[:first],
            self.choices.options,
            seed=new_seed(),
            minutes=self.choices.minutes,
            finish_round=self.choices.finish_round,
        )
        remember(self.game, players, self.choices)
        self.app.open_page(HomeTable(LocalSession.begin(match)), instead_of=self)

    def _enter_is_taken(self, row: Entry) -> bool:
        return (self.upright or self.form.listing.cursor > 0) and any(
            action.key is CONFIRM for action in [*self._seat_actions(), *self.form.actions()]
        )

    def _seat_actions(self) -> list[Choice]:
        kind, _dash, seat = self.form.current.id.partition("-")
        return [Choice(CONFIRM, lambda: self._edit(int(seat)), _("name and looks"))] * (kind == "seat")

    def typed(self, key: str, text: str | None) -> bool:
        return self.form.typed(key, text)

    def actions(self) -> list[Choice]:
        start = Choice(CONFIRM, self._start, _("Start the game"))
        taken = self._enter_is_taken(self.form.current)
        return [
            *([] if taken else [start]),
            *self._seat_actions(),
            *self.form.actions(),
            Choice(START, self._start, listed=taken),
            Choice(
                RULES,
                lambda: self.app.open_page(RuleBookPage(self.game.name, options=self.choices.options)),
                brief=_("help"),
            ),
            Choice(BACK, self.close),
        ]
