"""The inside of the ring: the panel, and above it the dice, a card and the city."""

from functools import lru_cache

from tui.art.picture import Picture
from tui.kit.canvas import Canvas, Sheet
from tui.kit.text import cut, wrap
from tui.metropolis.play.skins import skin
from tui.metropolis.table import cards, dice
from tui.metropolis.table.layout import Layout
from tui.metropolis.table.panels.base import BoardView
from tui.metropolis.table.players import draw_player_lines
from tui.prefs.settings import settings
from tui.words.i18n import _
from tui.words.line import NAME, Line, styled
from tui.words.wording import say

FRAME_WIDTH, FRAME_ROWS = 4, 2
LEAST_STAGE_ROWS = 9
LOG_ROWS = 4
BANNER_ROWS = 3
ROOMY_ROWS = 24


def draw_middle(canvas: Canvas, view: BoardView, layout: Layout) -> None:
    table, panel = view.table, view.table.panel
    roomy = bool(layout.sidebar and layout.log and canvas.height >= ROOMY_ROWS)
    if roomy:
        canvas = canvas.inset(1, 1)
    most_rows = canvas.height - FRAME_ROWS - LEAST_STAGE_ROWS
    large = panel.large or (
        panel.grows and panel.size(canvas.width - FRAME_WIDTH, most_rows + 1)[1] > most_rows
    )
    view.draws_banner = roomy and not large
    most_rows += LEAST_STAGE_ROWS * large
    width, rows = panel.size(canvas.width - FRAME_WIDTH, most_rows)
    width, rows = width + FRAME_WIDTH, min(rows, most_rows) + FRAME_ROWS
    if panel.large:
        spare = canvas.height - rows
        if spare >= skin().backdrop.height:
            city = canvas.sub(0, rows)
            draw_backdrop(city)
            spare -= _skyline(city.width, city.height).height
        table.draw_panel(
            canvas.sub((canvas.width - width) // 2, spare // 2, width, rows), "panel" if roomy else "ground"
        )
        return
    stage = canvas.sub(height=canvas.height - rows)
    if large:
        _draw_low_stage(stage, view, layout)
    elif roomy:
        _draw_wide_stage(stage, view)
    else:
        _draw_tight_stage(stage, view, layout)
    table.draw_panel(canvas.sub(0, stage.height))


def _draw_low_stage(stage: Canvas, view: BoardView, layout: Layout) -> None:
    """Above a panel that has grown, the players and the last moves matter more than the dice."""
    seats = 0 if layout.sidebar else len(view.game.order)
    if seats <= stage.height:
        if seats:
            draw_player_lines(stage.sub(height=seats), view)
        if not layout.log and seats < stage.height:
            view.table.draw_log(stage.sub(1, seats))


def _draw_wide_stage(stage: Canvas, view: BoardView) -> None:
    draw_backdrop(stage.sub(0, BANNER_ROWS + dice.LARGE_ROWS + 3))
    if view.table.banner:
        view.table.draw_banner(stage.sub(height=BANNER_ROWS) if view.has_news else stage.sub(0, 1, height=1))
    else:
        stage.centre(1, " ".join(skin().title.upper())[: stage.width // 2], "bold faint")
    below = stage.sub(0, BANNER_ROWS + 1)
    card = below.sub(below.width - cards.WIDE - 1, 0, cards.WIDE, cards.MOST_ROWS)
    _draw_large_throw(below.sub(1, 0, below.width - cards.WIDE - 3), view)
    draw_card(card, view)


def _draw_tight_stage(stage: Canvas, view: BoardView, layout: Layout) -> None:
    left = stage.sub(width=stage.width - cards.WIDTH - 1)
    right = stage.sub(left.width + 1, int(stage.height > cards.LEAST_ROWS + 1), height=cards.MOST_ROWS)
    seats = 0 if layout.sidebar else len(view.game.order)
    log_rows = 0 if layout.log else LOG_ROWS
    spare = stage.height - seats - dice.DIE_ROWS - log_rows
    y = int(spare > 1)
    if y and right.top > stage.top:
        view.draws_banner = True
        view.table.draw_banner(stage.sub(height=1))
    if seats:
        draw_player_lines(left.sub(0, y, height=seats), view)
        y += seats + (spare > 0)
    below_players = y
    draw_throw(left.sub(1, y, height=dice.DIE_ROWS), view)
    y += dice.DIE_ROWS + (spare > 2)
    if right.height >= cards.LEAST_ROWS and draw_card(right, view, lingers=view.table.acting is None):
        stage = left
    elif not (log_rows and view.table.session.shown):
        draw_backdrop(stage.sub(0, y if view.motion.dice else below_players - (spare > 0)))
    else:
        draw_backdrop(right.sub(height=y - 1))
    if log_rows:
        view.table.draw_log(stage.sub(1, y))


def _throw_words(view: BoardView) -> list[Line]:
    """Who threw the dice, their total, and whether they are doubles. Nothing while they tumble."""
    roller, faces = view.motion.roller, view.motion.dice
    if roller is None or faces is None:
        return []
    words = [view.table.cast.label(roller), say("rolled {total}", total=styled(sum(faces), "bold gold"))]
    return [*words, styled(_("Doubles!"), "bold gold")] if faces[0] == faces[1] else words


def draw_throw(canvas: Canvas, view: BoardView) -> None:
    if view.motion.dice:
        dice.draw_dice(canvas, view.motion.dice)
        beside = canvas.sub(dice.PAIR_WIDTH + 2)
        beside.lines(0, [cut(line, beside.width) for line in _throw_words(view)])


def _draw_large_throw(canvas: Canvas, view: BoardView) -> None:
    if view.motion.dice:
        dice.draw_large_dice(canvas.sub(0, 0, dice.LARGE_PAIR_WIDTH, dice.LARGE_ROWS), view.motion.dice)
        words = _throw_words(view)
        canvas.lines(dice.LARGE_ROWS, [cut(Line.join(" ", words[:2]), canvas.width), *words[2:]])


def draw_card(canvas: Canvas, view: BoardView, lingers: bool = True) -> bool:
    """The card that the panel or the latest roll is about. False if there is none.

    Unless it `lingers`, a deed that has been paid for makes way, so that the log has the room.
    """
    game, motion, panel = view.game, view.motion, view.panel
    square = panel.card() if panel else None
    square = game.for_sale if square is None else square
    if square is None and motion.card:
        text = view.narrator.card_text(motion.card.deck, motion.card.card)
        rows = max(len(wrap(Line(text), canvas.width - 2)) + 6, cards.LEAST_ROWS)
        cast, seat = view.table.cast, motion.card.seat
        player = Line(cast.token(seat), " ", styled(cast.name(seat), f"bold ink {NAME}"))
        cards.draw_drawn_card(canvas.sub(height=rows), motion.card.deck, text, player)
        return True
    square = motion.deed if square is None and lingers else square
    if square is not None:
        game = panel.card_preview() if panel else game
        cards.draw_square_card(canvas.on_click(lambda: view.inspect(square)), game, square)
    return square is not None


def draw_backdrop(canvas: Canvas) -> None:
    canvas.paste(_backdrop(canvas.width, canvas.height, canvas.sheet.colourless, settings.revision))


def _skyline(width: int, height: int) -> Picture:
    """Twice the size where there is room."""
    picture = skin().backdrop
    return picture.scaled(2) if height >= 2 * picture.height and width >= 1.5 * picture.width else picture


@lru_cache(maxsize=8)
def _backdrop(width: int, height: int, colourless: bool, revision: int) -> Sheet:
    """The skin's city, standing on the bottom edge."""
    picture, sheet = _skyline(width, height), Sheet(width, height, colourless)
    Canvas(sheet).pixels((width - picture.width) // 2, height - picture.height, *picture)
    return sheet
