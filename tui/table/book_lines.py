"""A rule book laid out in cells, so that Japanese wraps properly."""

from collections.abc import Iterator, Sequence

from tui.kit.text import pad, width_of, wrap
from tui.play.books import Block, Section
from tui.words.line import Line, Words, styled


def marked_lines(mark: str, words: Words, width: int, repeat: bool = False) -> list[Line]:
    """Wrapped words behind a bullet, or behind a bar that runs down beside them."""
    rows = wrap(words, width - 2)
    return [Line(styled(mark if repeat or not y else " ", "gold"), " ", row) for y, row in enumerate(rows)]


def _hanging(mark: Line, rest: Line, blocks: Sequence[Block], width: int) -> Iterator[Line]:
    for index, line in enumerate(_lines(blocks, width - width_of(mark))):
        yield Line(rest if index else mark, line)


def _table(table: Block, width: int) -> Iterator[Line]:
    rows = [[cell.words for cell in row.parts] for row in table.parts]
    widths = [max(width_of(cell) for cell in column) for column in zip(*rows, strict=True)]
    while sum(widths) + 2 * (len(widths) - 1) > width and max(widths) > 2:
        widths[widths.index(max(widths))] -= 1
    for number, row in enumerate(rows):
        cells = [wrap(cell, size) for cell, size in zip(row, widths, strict=True)]
        for index in range(max(map(len, cells))):
            line = [
                pad(Line(*cell[index : index + 1]), size) for cell, size in zip(cells, widths, strict=True)
            ]
            yield styled(Line.join("  ", line), "" if number else "bold")
        if not number:
            yield styled("  ".join("─" * size for size in widths), "faint")


def _lines(blocks: Sequence[Block], width: int) -> Iterator[Line]:
    for index, block in enumerate(blocks):
        if block.kind == "amendment":
            yield from marked_lines("┃", styled(block.words, "gold"), width, repeat=True)
            continue
        if index:
            yield Line()
        if block.kind == "table":
            yield from _table(block, width)
        elif block.kind == "blockquote":
            bar = styled("│ ", "good")
            yield from _hanging(bar, bar, block.parts, width)
        elif block.kind == "paragraph":
            yield from wrap(block.words, width)
        else:
            for number, item in enumerate(block.parts, 1):
                mark = styled(f"{number}. " if block.kind == "ordered_list" else "• ", "gold")
                yield from _hanging(mark, Line(" " * width_of(mark)), item.parts, width)


def section_lines(section: Section, width: int) -> list[Line]:
    return [
        *wrap(styled(section.title, "bold gold"), width),
        Line(),
        *_lines(section.blocks(), width),
        Line(),
    ]
