"""Corner-based terrain.

Along a tile's edge everything depends only on that edge's two corners and on
patterns that repeat every 16 pixels, which is what makes the tiles join.
"""

from collections.abc import Callable
from functools import partial
from math import pi, sin

from canvas import SIDES, Canvas

LAYOUT = [[4, 3, 14, 6], [10, 7, 15, 13], [1, 9, 11, 12], [0, 2, 5, 8]]
NE, SE, SW, NW = 1, 2, 4, 8
TURN = 2 * pi / 16

BUSH = """
    ........ff.ff.......
    .....fffhhfHHff.....
    ....fhhHhhhHhHHf....
    ...ffhhhhHhhhHHHf...
    ..fhHHhghhhHHHfHHF..
    .fHhhhhhHhhhHHHffF..
    ..fHhHhhHHHhHHHHffF.
    .fHHHHHHhhHHHfHHHfF.
    fHHhhHHHHhHHHHffffF.
    .ffHHHfHHHHfHHHffffF
    .FffHffHHfHffHffHffF
    .FfHfffHfffffffffFF.
    ..FffHffffHHffFffF..
    ..FfFffFfffffffFFF..
    ...FFfffFffFFffF....
    .....FFFFFfF.FF.....
    .........FF.........
"""
GAP_BUSH = """
    ....................
    ....................
    ....................
    ........ff.ff.......
    ......ffHHfHHf......
    .....fHHHHHHfff.....
    ....ffHHfHHHHfff....
    ....fHHHHffHfHff....
    ...ffHfHHfHffffff...
    ...ffffffffffffFf...
    ...FffHfffHffffFF...
    ....FffffffffFfF....
    ....FFffFfffFFFF....
    ......FFFFFFFF......
"""


def depth(mask: int, x: float, y: float, rough: float, phase: float = 0.0) -> float:
    """Roughly how many pixels inside the upper terrain a pixel is, from -8 to 8."""
    if mask.bit_count() > 2:
        return -depth(15 - mask, x, y, rough, phase)
    # Opposite signs make straight edges wave while the waves cancel on diagonals.
    u = min(16.0, max(0.0, x + 0.5 + rough * sin((y + 0.5) * TURN + phase)))
    v = min(16.0, max(0.0, y + 0.5 - rough * sin((x + 0.5) * TURN + phase)))
    straight = {NW | NE: 8 - v, SW | SE: v - 8, NW | SW: 8 - u, NE | SE: u - 8}
    if mask in straight:
        return straight[mask]
    # Between a diamond and a circle: corners are round, yet a run of them is not a staircase.
    corners = {NW: (u, v), NE: (16 - u, v), SW: (u, 16 - v), SE: (16 - u, 16 - v)}
    reach = [(a**1.4 + b**1.4) ** (1 / 1.4) for bit, (a, b) in corners.items() if mask & bit]
    return 8 - min([16.0, *reach])


def shore(frame: int, mask: int) -> Canvas:
    tile = Canvas(fill="c")
    tide = (-0.6, 0.5, 1.5, 0.5)[frame]
    for x, y in tile.points():
        # The sand is pushed out, because a tile that is half sand can be stood on.
        d = depth(mask, x, y, 0.9) + 1.2
        ripple = (-4.6, -3.4, -9.0, -3.8)[frame]
        if d > 3.2:
            tile[x, y] = "s"
        elif d > tide:
            tile[x, y] = "S"
        elif d > tide - (1.1, 1.6, 2.0, 1.1)[frame]:
            tile[x, y] = "w"
        elif d > tide * 0.5 - 2.9 or (ripple - 1 < d < ripple and (x + y + frame * 2) % 8 < 5):
            tile[x, y] = "C"
    return tile


def shelf(frame: int, mask: int) -> Canvas:
    tile = Canvas(fill="B")
    for x, y in tile.points():
        if depth(mask, x, y, 0.9, frame * pi / 2) > 2:
            tile[x, y] = "c"
        elif depth(mask, x, y, 1.0, frame * pi / 2 + 1) > -3.2:
            tile[x, y] = "b"
    return tile


def tufted(mask: int, x: int, y: int, grow: float) -> bool:
    """Whether a pixel is inside an edge that is fringed like blades of grass."""
    fringe = (0, 0.8, 0.8, 0, -0.8, 0, 0.6, 0, -0.8, -0.8, 0, 0.8, 0.8, 0, -0.8, -0.6)
    return depth(mask, x + fringe[y % 16], y + fringe[x % 16], 0.7) + grow > 0


def turf(mask: int) -> Canvas:
    tile = Canvas(fill="s")
    inside = partial(tufted, mask, grow=0.5)
    for x, y in tile.points():
        if inside(x, y):
            if not inside(x, y + 1) or not inside(x + 1, y):
                tile[x, y] = "h"
            else:
                tile[x, y] = "g" if inside(x, y - 1) and inside(x - 1, y) else "G"
        elif inside(x, y - 1) or inside(x - 1, y):
            tile[x, y] = "H"
        elif inside(x, y + 1) or inside(x + 1, y):
            tile[x, y] = "h"
        elif inside(x, y - 2) or inside(x - 1, y - 2):
            tile[x, y] = "S"
    return tile


def scatter(tile: Canvas, ground: str, marks: list[tuple[str, int, int]]) -> Canvas:
    """Add each small mark that lies well inside the given ground."""
    for mark, x, y in marks:
        if all(tile[x + dx, y + dy] == ground for dx in (-1, 3) for dy in (-1, 2)):
            tile.put(mark, x, y)
    return tile


def path(mask: int) -> Canvas:
    tile = Canvas(fill="g")
    inside = partial(tufted, mask, grow=-0.3)
    for x, y in tile.points():
        if inside(x, y):
            tile[x, y] = "S" if inside(x, y - 2) and inside(x - 1, y) else "t"
        elif inside(x, y - 1):
            tile[x, y] = "G"
        elif any(inside(x + dx, y + dy) for dx, dy in SIDES):
            tile[x, y] = "h"
    if mask == 15:
        return tile.put("s", 3, 4).put("s", 10, 11)
    return scatter(tile, "S", [("es tt", 2 + mask % 2 * 9, 2 + mask % 3 * 5), ("t", 11, 12)])


def marsh(mask: int) -> Canvas:
    tile = Canvas(fill="g")
    inside = partial(tufted, mask, grow=0.0)
    for x, y in tile.points():
        if inside(x, y):
            tile[x, y] = "m" if inside(x, y - 1) else "H"
        elif tufted(mask, x, y, 2.2):
            tile[x, y] = "h"
    return scatter(tile, "m", [("H.H .H.", 2, 11), ("H.H .H.", 11, 2)])


def thicket(mask: int) -> Canvas:
    """A bush on each corner, and darker ones that fill the gaps between them."""
    corners = [(NW, 0, 0), (NE, 16, 0), (SW, 0, 16), (SE, 16, 16)]
    links = [(NW | NE, 8, 0), (NW | SW, 0, 8), (NE | SE, 16, 8), (SW | SE, 8, 16)]
    tile = Canvas(fill="g")
    bushes = [(x, y) for bit, x, y in corners if mask & bit]
    for x, y in bushes:
        tile.oval((x - 9, y - 3, x + 10, y + 11), "h")
    for bits, x, y in links:
        if mask & bits == bits:
            tile.oval((x - 6, y - 5, x + 5, y + 5), "F").oval((x - 4, y - 4, x + 3, y + 3), "f")
    if len(bushes) >= 3:
        bushes.append((8, 8))
    for x, y in sorted(bushes, key=lambda at: at[1]):
        tile.put(GAP_BUSH if x == 8 else BUSH, x - 10, y - 9)
    return tile


def fills() -> list[Canvas]:
    """Plain tiles keep their marks off the edges, so any two can be neighbours."""
    deep = [
        Canvas(fill="B").put(wave, 4, 6)
        for wave in (". . ..bb", ". ..bbb .b...bb", "...bb ..b..b bb....bb", ".")
    ]
    shallows = [
        Canvas(fill="c"),
        Canvas(fill="c").put(".CC. C..C", 3, 4),
        Canvas(fill="c").put("CC", 10, 11),
        Canvas(fill="c").put("C", 5, 12),
    ]
    grass = [
        Canvas(fill="g"),
        Canvas(fill="g").put("h..h .hh.", 3, 4).put("G", 11, 11),
        Canvas(fill="g").put("..G.. h.h.h .hhh.", 8, 9).put("G G", 3, 3),
        Canvas(fill="g").put("G.G .G.", 10, 3).put("h.h .h.", 3, 11),
    ]
    sand = [
        Canvas(fill="s").put("e", 11, 4),
        Canvas(fill="s").put(".ee. S..S", 8, 9).put("S", 3, 3),
    ]
    wet = [
        Canvas(fill="m").put("H.H .H.", 3, 3).put("h h", 11, 10),
        Canvas(fill="m").put("..h.. H.H.H .HHH.", 7, 9).put("jj", 3, 5),
    ]
    return deep + shallows + grass + sand + wet


def sheet() -> Canvas:
    blocks: list[Callable[[int], Canvas]] = [
        *(partial(shore, frame) for frame in range(4)),
        *(partial(shelf, frame) for frame in range(4)),
        turf,
        path,
        marsh,
        thicket,
    ]
    out = Canvas(256, 13 * 16)
    for n, block in enumerate(blocks):
        for row, masks in enumerate(LAYOUT):
            for column, mask in enumerate(masks):
                out.put(block(mask), n % 4 * 64 + column * 16, n // 4 * 64 + row * 16)
    for column, tile in enumerate(fills()):
        out.put(tile, column * 16, 12 * 16)
    return out
