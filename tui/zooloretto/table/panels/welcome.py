"""Before the first move: the game in a few lines, and how to read the board."""

from functools import partial

from tui.kit.canvas import Canvas
from tui.kit.stack import Stack
from tui.play.keys import CONFIRM
from tui.play.questions import Choice
from tui.table.view import TablePanel
from tui.words.i18n import _
from tui.words.line import Words, styled
from tui.words.wording import say
from tui.zooloretto.play import art
from tui.zooloretto.table.chips import STALL_SPACE, chip, free_space
from tui.zooloretto.table.scale import SMALL
from tui.zooloretto.table.zoo import sign
from zooloretto import PLOTS, View

_MOST_ROWS = 19


def draw_parade(canvas: Canvas, species: tuple[str, ...]) -> None:
    """As many of these species as fit, side by side on a lawn."""
    pitch = SMALL.width + 1
    shown = species[: canvas.width // pitch]
    if canvas.height < SMALL.height:
        return
    canvas.sub(height=SMALL.height).tint(art.LAWN)
    for index, name in enumerate(shown):
        SMALL.tile(canvas.sub((canvas.width - len(shown) * pitch + 1) // 2 + index * pitch), name)


class WelcomePanel(TablePanel):
    large = True
    help_topic = "turn"

    def title(self) -> Words:
        return _("Welcome to the zoo")

    def size(self, width: int, height: int) -> tuple[int, int]:
        return width, min(height, _MOST_ROWS)

    def parts(self, stack: Stack) -> None:
        view = View(self.table.state)
        marks = {mark: chip(f"{view.species[0]}:{mark}") for mark in ("m", "f", "young")}
        stack.block(partial(draw_parade, species=view.species), SMALL.height + 1, 0)
        paragraphs: list[Words] = [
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
        stack.text(*filter(None, paragraphs), least=_MOST_ROWS)
        stack.buttons(self.buttons())

    def buttons(self) -> list[Choice]:
        return [Choice(CONFIRM, self.close, _("Open the gates"))]
