"""Pixel art: rows of letters, and the colour that each letter stands for."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Picture(NamedTuple):
    """Two rows of pixels make one row of cells. A letter that `colours` lacks is transparent."""

    rows: Sequence[str]
    colours: Mapping[str, str]

    @classmethod
    def of(cls, drawing: str, colours: Mapping[str, str]) -> "Picture":
        """From rows with white space between them."""
        return cls(tuple(drawing.split()), colours)

    @property
    def width(self) -> int:
        return max(map(len, self.rows), default=0)

    @property
    def height(self) -> int:
        """In cells."""
        return (len(self.rows) + 1) // 2

    def scaled(self, factor: int) -> "Picture":
        wide = ["".join(pixel * factor for pixel in row) for row in self.rows]
        return self._replace(rows=tuple(row for row in wide for _ in range(factor)))
