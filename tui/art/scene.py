"""Paints the title's picture."""

from math import sin
from random import Random

from tui.art.colours import mix
from tui.art.picture import Picture
from tui.art.scenery import LOGO, ZOO, Lighting

_SKY = 0x100
"""The sky's letters begin at this code point, one for each row."""


class Scene:
    """The logo over a skyline and a zoo, at any size in pixels."""

    def __init__(self, width: int, height: int, logo: Picture) -> None:
        self.logo = logo
        self.width, self.height, self.ground = width, height, height - 2
        self.pixels = [[chr(_SKY + y)] * width for y in range(height)]
        self.logo_at = ((width - self.logo.width) // 2, max((height - 24) // 8 * 2, 0) + (logo is LOGO))
        self.chance = Random(11)

    def block(self, left: int, top: int, width: int, height: int, letter: str) -> None:
        for y in range(max(top, 0), min(top + height, self.height)):
            for x in range(max(left, 0), min(left + width, self.width)):
                self.pixels[y][x] = letter

    def stamp(self, left: int, top: int, picture: Picture, letter: str = "") -> None:
        for y, row in enumerate(picture.rows):
            for x, own in enumerate(row):
                if own != ".":
                    self.block(left + x, top + y, 1, 1, letter or own)

    def headroom(self, left: int, width: int) -> int:
        """How tall something may be here, and stay clear of the logo."""
        x, y = self.logo_at
        beside = left + width < x or left > x + self.logo.width
        return self.ground - (y + 3 if beside else y + len(self.logo.rows) + 2)

    def stars(self) -> None:
        x, y = self.logo_at
        for _ in range(self.width // 3):
            left, top = self.chance.randrange(self.width), self.chance.randrange(self.height // 2)
            if not (-2 < left - x < self.logo.width + 2 and -2 < top - y < len(self.logo.rows) + 2):
                self.block(left, top, 1, 1, "*")

    def city(self, end: int) -> None:
        for left in range(-2, end - 3, 6):
            height = round(self.headroom(left, 5) * self.chance.uniform(0.6, 1))
            self.block(left, self.ground - height, 5, height, "a")
        left = 0
        for index in range(end):
            width = min((7, 5, 7, 5, 5)[index % 5], (end - left - 2) | 1)
            if width < 3:
                break
            share = (0.95, 0.55, 0.9, 0.45, 0.7, 0.5, 0.8)[index % 7]
            self._building(left, width, round(self.headroom(left, width) * share), "bc"[index % 2])
            left += width + 1
        self.block(0, self.ground, end, 2, "d")

    def _building(self, left: int, width: int, height: int, wall: str) -> None:
        top = self.ground - height
        if width > 5:
            self.block(left + width // 2, top - 1, 1, 1, "r")
            self.block(left + width // 2, top, 1, 1, wall)
            self.block(left + 2, top + 1, width - 4, 1, wall)
            top += 2
        self.block(left, top, width, self.ground - top, wall)
        for y in range(top + 1, self.ground - 1, 2):
            for x in range(left + 1, left + width - 1, 2):
                self.block(x, y, 1, 1, "y" if self.chance.random() < 0.7 else "a")

    def zoo(self) -> int:
        """Returns where it begins."""
        herd = list(ZOO)
        while sum(animal.width + 1 for animal in herd) > self.width * 0.62:
            del herd[0]
        gap = max(min((self.width // 2 - sum(animal.width for animal in herd)) // len(herd), 4), 1)
        start = left = self.width - sum(animal.width + gap for animal in herd)
        for x in range(start - 4, self.width):
            hill = round(min(x - start + 4, 4 + 2 * sin(x / 6)))
            self.block(x, self.ground - hill, 1, hill, "i")
        self.block(start - 1, self.ground, self.width, 1, "g")
        self.block(start - 1, self.ground + 1, self.width, 1, "h")
        for animal in herd:
            self.stamp(left, self.ground - len(animal.rows), animal)
            left += animal.width + gap
        return start - 1

    def picture(self, lighting: Lighting) -> Picture:
        self.stars()
        self.city(self.zoo())
        x, y = self.logo_at
        self.stamp(x + 1, y + 1, self.logo, "4")
        self.stamp(x, y, self.logo)
        colours = dict(lighting.colours)
        if lighting.sky:
            for row in range(self.height):
                depth = 2 * row / self.height
                colours[chr(_SKY + row)] = mix(*lighting.sky[int(depth) :][:2], depth % 1)
        return Picture(["".join(row) for row in self.pixels], colours)
