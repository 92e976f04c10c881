"""A picture made of palette letters."""

from __future__ import annotations

from collections.abc import Iterator
from typing import cast

from PIL import Image, ImageDraw

from palette import COLOURS, OUTLINE

Point = tuple[int, int]
Box = tuple[int, int, int, int]
SIDES: list[Point] = [(0, -1), (-1, 0), (1, 0), (0, 1)]


class Canvas:
    """Pixels are letters, and "." is clear. Drawing methods return the canvas, to chain."""

    def __init__(self, width: int = 16, height: int = 16, fill: str = ".") -> None:
        self.width, self.height = width, height
        self.image = Image.new("L", (width, height), ord(fill))
        self.pen = ImageDraw.Draw(self.image)

    def __getitem__(self, at: Point) -> str:
        inside = 0 <= at[0] < self.width and 0 <= at[1] < self.height
        return chr(cast(int, self.image.getpixel(at))) if inside else "."

    def __setitem__(self, at: Point, letter: str) -> None:
        self.pen.point(at, ord(letter))

    def points(self) -> Iterator[Point]:
        return ((x, y) for y in range(self.height) for x in range(self.width))

    def rect(self, box: Box, letter: str) -> Canvas:
        self.pen.rectangle(box, ord(letter))
        return self

    def oval(self, box: Box, letter: str) -> Canvas:
        self.pen.ellipse(box, ord(letter))
        return self

    def polygon(self, corners: list[Point], letter: str) -> Canvas:
        self.pen.polygon(corners, ord(letter))
        return self

    def line(self, points: list[Point], letter: str, width: int = 1) -> Canvas:
        self.pen.line(points, ord(letter), width)
        return self

    def put(self, top: Canvas | str, x: int = 0, y: int = 0) -> Canvas:
        top = grid(top) if isinstance(top, str) else top
        self.image.paste(top.image, (x, y), top.image.point(lambda v: 255 * (v != ord("."))))
        return self

    def swapped(self, old: str, new: str) -> Canvas:
        table = str.maketrans(old, new)
        out = Canvas(self.width, self.height)
        out.image.paste(self.image.point(lambda v: table.get(v, v)))
        return out

    def outlined(self, letter: str | None = None) -> Canvas:
        out = Canvas(self.width, self.height).put(self)
        for x, y in self.points():
            near = [self[x + dx, y + dy] for dx, dy in SIDES if self[x + dx, y + dy] in OUTLINE]
            if near and self[x, y] in ".z":
                out[x, y] = letter or OUTLINE[near[0]]
        return out

    def shadowed(self, box: Box) -> Canvas:
        return Canvas(self.width, self.height).oval(box, "z").put(self)

    def rgba(self) -> Image.Image:
        table = b"".join(
            bytes.fromhex(COLOURS.get(chr(v), "00000000").ljust(8, "f")) for v in range(256)
        )
        indexed = self.image.copy()
        indexed.putpalette(table, "RGBA")
        return indexed.convert("RGBA")


def grid(text: str) -> Canvas:
    """Read rows separated by white space; short rows are clear on the right."""
    rows = text.split()
    out = Canvas(max(map(len, rows)), len(rows))
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            if letter != "." and letter not in COLOURS:
                raise ValueError(f"{letter!r} in {row!r} is not in the palette")
            out[x, y] = letter
    return out


def sprite(text: str, floor: int | None = None) -> Canvas:
    """Outline a grid in one tile: centred, or standing with its last row on `floor`."""
    art = grid(text)
    top = (16 - art.height) // 2 if floor is None else floor + 1 - art.height
    return Canvas().put(art, (16 - art.width) // 2, top).outlined()
