"""Trees and bushes."""

from math import cos, hypot, pi, sin
from random import Random

from canvas import Canvas, grid

Lobe = tuple[float, float, float, float]

# A sprig: 4 is its own tone, w one lighter and 3 one darker.
SPRIG = grid(".w44. 44444 44344 34.3. .3...")
TRUNK = """
    ...dddduuu...
    ...ddddduu...
    ...nddnddu...
    ...ntnnndd...
    ...ntnnndd...
    ...ntndndd...
    ...ntndndd...
    ...ttnnndd...
    ..ntnnnnddd..
    .ntnndnnnddd.
    ntn..dnd..ddd
"""


def foliage(width: int, height: int, lobes: list[Lobe], ramp: str, seed: int) -> Canvas:
    """Shade each lobe (x, y, radii) as a ball, in sprigs rather than pixels so it reads as leaves."""
    dice = Random(seed)
    out = Canvas(width, height)
    for cx, cy, rx, ry in lobes:
        for n in range(11):
            x, y = cx + (rx - 1.2) * cos(n * 2 * pi / 11), cy + (ry - 1.2) * sin(n * 2 * pi / 11)
            rim = ramp[3] if (x - cx) * 0.6 + (y - cy) < -ry * 0.45 else ramp[1]
            out.oval((round(x - 2.5), round(y - 2.5), round(x + 1.5), round(y + 1.5)), rim)
        out.oval((round(cx - rx), round(cy - ry), round(cx + rx - 1), round(cy + ry - 1)), ramp[1])
        sprigs = []
        for row in range(-5, 6):
            for column in range(-5, 6):
                dx, dy = column * 4 + row % 2 * 2 + dice.random() - 0.5, row * 2.6 - 1
                if hypot(dx / (rx - 0.9), dy / (ry - 0.9)) < 1:
                    light = 1.15 - hypot(dx / rx + 0.35, dy / ry + 0.55) * 0.72
                    light += dice.random() * 0.2 - 0.1
                    tone = max(1, min(len(ramp) - 1, int(light * (len(ramp) - 1) + 0.6)))
                    sprigs.append((tone, round(cx + dx - 2.5), round(cy + dy - 2)))
        for n, (tone, left, top) in enumerate(sorted(sprigs, key=lambda s: (s[0], -s[2]))):
            tip = ramp[min(tone + (n % 3 == 0), len(ramp) - 1)]
            out.put(SPRIG.swapped("w43", tip + ramp[tone] + ramp[max(1, tone - 1)]), left, top)
    return out.outlined(ramp[0])


def tree(ramp: str = "FfHhgG", fruit: str = "") -> Canvas:
    out = Canvas(32, 48).put(TRUNK, 10, 33).outlined().shadowed((3, 38, 30, 47))
    lobes: list[Lobe] = [(16, 27, 10, 6.5), (9, 23, 6.6, 7), (23, 23, 6.6, 7), (16, 16, 10.5, 8.5)]
    out.put(foliage(32, 48, lobes, ramp, 2))
    if fruit:
        for x, y in ((9, 14), (19, 11), (22, 21), (5, 24), (14, 20), (15, 28)):
            out.put(fruit, x, y)
    return out


def sapling() -> Canvas:
    out = Canvas(32, 32).put(".ddu. .ndd. .tnd. .tnd. .tnd. tnndd", 14, 23).outlined()
    crown = foliage(32, 32, [(16, 17, 10, 6), (16, 11, 8, 7)], "FfHhgG", 8)
    return out.shadowed((7, 25, 26, 31)).put(crown)


def pine() -> Canvas:
    out = Canvas(32, 48).put(".dduu. .dddu. .nndd. .tndd. .tndd. tnnddd", 13, 38).outlined()
    crown = Canvas(32, 48)
    for top, tall, half in ((21, 17, 14.5), (14, 16, 12), (8, 14, 9.5), (3, 11, 6.5)):
        tier = Canvas(32, 48)
        for x, y in tier.points():
            side, down = (x - 15.5) / half, (y - top) / tall
            hem = tall - 3 * side * side + (0, 1, 2, 1, -1)[(x + top) % 5]
            if abs(side) <= min(1.0, down * 1.25 + 0.08) and y - top < hem:
                across = side / (down + 0.2) + 0.22 * ((x + top) % 5 in (0, 4)) * down
                tier[x, y] = "f" if across > 0.25 else "H" if across > -0.3 else "m"
                if across < 0.1 and hem - 2 <= y - top:
                    tier[x, y] = "g" if across < -0.3 else "m"
        for x, y in tier.points():
            if tier[x, y - 2] != "." and crown[x, y] != ".":
                crown[x, y] = "F" if tier[x, y - 1] != "." or x > 15 else "f"
        crown.put(tier)
    return out.shadowed((4, 39, 29, 47)).put(crown.outlined())


def palm(flip: bool = False) -> Canvas:
    out = Canvas(32, 48)
    for y in range(16, 45):
        x = 14 - round(3.4 * sin((44 - y) / 28 * pi * 0.95)) + (y > 40)
        x = 27 - x - (y > 40) if flip else x  # only the lean flips; the light stays top-left
        out.put(("nndd", "Stnd", "ttnd")[y % 3] if y < 41 else ("nnnddd", "Sttnnd")[y % 2], x, y)
    crown = """
        ..........GG.......gGGg.......
        ........GGggG....gGGgghhh.....
        ......GGgghhgG..gGghhHHhhh....
        .....Ggh.hHHhgggGghHH..H.hH...
        .....g....H.HhhgghH...........
        ....GGGGGg...HhghHf.gGGGg.....
        ..GGgggggGGGg.HhHfgGGgggggh...
        .GgghhhhhhggGGhHhGgghhhhhhgh..
        GghhHhHHhHHhhggGgghHHHhHHhhhh.
        ghH.H.Hf.ffHHhGgghHff.fH.HfhhH
        gH......gGGGghgghhggggh...f.hH
        h.....gGGgghhHGghHHhhgggh....H
        .....gGghhHHffGghHffHHhhgh....
        ....gGhhHHf...gghH...fHHhhh...
        ....GghH.f....gghH....f.HhhH..
        ...gghHf......ghhH......fHhH..
        ...ghH.........hH........fhH..
        ...ghf.........hH.........hH..
        ...h...........H...........H..
    """
    nut = ".nn. ntnd nndu .du."
    out.put(nut, 11, 18).put(nut, 18, 18).put(crown, 1, 6)
    return out.outlined().shadowed((6, 41, 28, 47))


def bush(berry: str = "") -> Canvas:
    out = foliage(16, 16, [(8, 8, 5.6, 4.8)], "FfHhgG", 4).shadowed((1, 10, 15, 15))
    if berry:
        for x, y in ((4, 5), (9, 4), (10, 8), (5, 9)):
            out.put(berry, x, y)
    return out
