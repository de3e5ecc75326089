"""Before the first move: the game in a few lines, and how to read the board."""

from tui.kit.buttons import draw_buttons
from tui.kit.canvas import Canvas
from tui.kit.text import wrap
from tui.play.keys import CONFIRM
from tui.play.questions import Choice
from tui.table.view import TablePanel
from tui.words.i18n import _
from tui.words.line import Line, Words, styled
from tui.words.wording import say
from tui.zooloretto.play import art
from tui.zooloretto.table.chips import STALL_SPACE, chip, free_space
from tui.zooloretto.table.scale import SMALL
from tui.zooloretto.table.zoo import sign
from zooloretto import PLOTS, View


def draw_parade(canvas: Canvas, species: tuple[str, ...]) -> None:
    """As many of these species as fit, side by side on a lawn."""
    pitch = SMALL.width + 1
    shown = species[: canvas.width // pitch]
    canvas.sub(height=SMALL.height).tint(art.LAWN)
    for index, name in enumerate(shown):
        SMALL.tile(canvas.sub((canvas.width - len(shown) * pitch + 1) // 2 + index * pitch), name)


class WelcomePanel(TablePanel):
    large = True
    help_topic = "turn"

    def title(self) -> Words:
        return _("Welcome to the zoo")

    def size(self, width: int, height: int) -> tuple[int, int]:
        return width, min(height, 19)

    def _paragraphs(self, view: View) -> list[Words]:
        first = view.species[0]
        marks = {mark: chip(f"{first}:{mark}") for mark in ("m", "f", "young")}
        return [
            _(
                "On your turn, load a tile on a truck, take a truck, or spend coins. "
                "Once you have a truck, you sit out the round."
            ),
            say(
                "{sign} on a fence: points when full or one short, coins for filling.",
                sign=sign(PLOTS[0], colour="bold"),
            ),
            say("A male {m} and a female {f} in one enclosure have a young {young}.", **marks),
            say(
                "A stall goes on {space}. Whatever stays in your barn costs points.",
                space=free_space(STALL_SPACE),
            ),
            styled(_("This game follows the boxed rules.") if view.boxed else "", "dim"),
        ]

    def draw(self, canvas: Canvas) -> None:
        view = View(self.table.state)
        bottom = draw_buttons(canvas, self.actions(), self.table.perform)
        lines: list[Line] = [
            line for words in self._paragraphs(view) if words for line in wrap(words, canvas.width)
        ]
        top = SMALL.height + 1 if bottom - len(lines) > SMALL.height + 1 else 0
        if top:
            draw_parade(canvas, view.species)
        canvas.lines(top, lines)

    def actions(self) -> list[Choice]:
        return [Choice(CONFIRM, self.close, _("Open the gates"))]
