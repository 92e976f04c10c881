"""Buildings and the other props that span several tiles."""

from random import Random

from canvas import Canvas, Point

DOOR = """
    ...uuuuuu...
    .uunnnnnnuu.
    .untdttdtnu.
    unntdCcdtndu
    unntdcbdtndu
    unntddddtndu
    unntdtndtndu
    u11tdtndtndu
    unntdtndtyYu
    unntdtndtoyu
    unntdtndtndu
    u11tdtndtndu
    unnndnndnndu
    uddddddddddu
"""
WINDOW = """
    ..uuuuuuuu..
    jjuYYdYyyujj
    cjuYydyyyucj
    jjuddddddujj
    cjuyydyyoucj
    jjuyodyooujj
    .HpHhwHpHhH.
    .pPpHHpPpHw.
    .ntttttttnd.
    .uddddddddu.
"""


def shingles(size: Point, shape: list[Point], ramp: str) -> Canvas:
    """Fill a shape with scalloped tiles; the ramp runs outline, dark, mid, light."""
    edge, dark, mid, light = list(ramp)
    roof = Canvas(*size).polygon(shape, mid)
    out = Canvas(*size)
    top = min(y for _, y in shape)
    for x, y in roof.points():
        if roof[x, y] == ".":
            continue
        row, down = divmod(y - top, 5)
        column, across = divmod(x + row % 2 * 3, 6)
        tone = mid
        if down == 4 or (across == 0 and down > 0) or (down == 3 and across in (1, 5)):
            tone = dark
        elif down == 1 and across in (1, 2, 3) and (column * 7 + row * 3) % 5 < 3 - x // 24:
            tone = light
        if roof[x, y - 2] == "." or roof[x - 2, y] == ".":
            tone = light
        if roof[x + 2, y] == "." or roof[x, y + 1] == ".":
            tone = dark
        out[x, y] = tone
    return out.outlined(edge)


def masonry(width: int, height: int) -> Canvas:
    out = Canvas(width, height, "2")
    for row in range(height // 3 + 1):
        for x in range(-(row % 2) * 3, width, 6):
            out.put("44433 33333" if x < width * 0.55 else "33333 33322", x, row * 3)
    return out


def cottage() -> Canvas:
    out = Canvas(64, 64).rect((6, 34, 57, 60), "e").rect((6, 34, 57, 40), "S")
    out.rect((6, 41, 57, 41), "s").put(masonry(52, 6), 6, 55)
    for x in (6, 23, 39, 56):
        out.rect((x, 36, x + 1, 54), "n").rect((x + 1, 36, x + 1, 54), "d")
    out = Canvas(64, 64).rect((8, 44, 62, 63), "z").put(out.outlined())
    out.put(DOOR, 26, 46).put(WINDOW, 10, 43).put(WINDOW, 43, 43)
    out.put("14444444444331 .122222222221.", 25, 60)
    out.put(shingles((64, 64), [(9, 9), (54, 9), (61, 35), (61, 37), (2, 37), (2, 35)], "xrRA"))
    chimney = Canvas(12, 17).put(masonry(8, 11), 2, 4).put("4444444433 4111111113 3333333222", 1, 1)
    out.put(chimney.outlined(), 42, 1).rect((44, 17, 53, 18), "r")
    # A gable over the door breaks up the long roof.
    out.polygon([(21, 39), (31, 26), (32, 26), (42, 39)], "e").rect((25, 39, 38, 44), "e")
    for lift, letter in ((2, "S"), (1, "u"), (0, "n"), (-1, "t"), (-2, "t"), (-3, "x")):
        out.line([(19, 38 + lift), (31, 26 + lift)], letter)
        out.line([(32, 26 + lift), (44, 38 + lift)], {"t": "n", "n": "d"}.get(letter, letter))
    out.put(".dddd. dYYdyd dYydyd dddddd dyydod .dddd.", 29, 34)
    return out.put("..H. .hH. hgH. .Hh. HhgH .Hh. hgHf HHhH fHHf", 4, 52)


def hut() -> Canvas:
    out = Canvas(48, 48).rect((5, 22, 42, 44), "n")
    for y in range(28, 45, 4):
        out.rect((5, y, 42, y), "d").rect((5, y + 1, 42, y + 1), "t")
    out.rect((5, 22, 42, 27), "d")
    for x in (5, 41):
        out.rect((x, 24, x + 1, 45), "d").rect((x, 28, x, 45), "t")
    out = Canvas(48, 48).rect((7, 30, 46, 47), "z").put(out.outlined())
    out.put(DOOR, 18, 31)
    out.put("..xxxx.. .xRww4x. xRRuu4rx xwu..u4x xwu..u4x xRwuurrx .xw44rx. ..xxxx..", 8, 31)
    out.put("uuuuuuuu uYYdYyyu uYydyyyu uddddddu uyydyoou uuuuuuuu SSSSSStt", 32, 31)
    out.put(shingles((48, 48), [(7, 5), (40, 5), (46, 24), (1, 24)], "NBbC"))
    board = "ttttttttttttn teeeeeeeeeeen teejjjjeejeen tejwjjjjjjeen teejjjjeejeen teeeeeeeeeeen nnnnnnnnnnnnd"
    return out.put(Canvas(15, 9).put(board, 1, 1).outlined(), 17, 19)


def beacon() -> Canvas:
    out = Canvas(32, 64)
    for y in range(23, 61):
        half = 7 + (y - 23) // 9
        for x in range(16 - half, 16 + half):
            side = (x - 15.5) / half
            band = int(y - 21 + 2.2 * side * side) // 8 % 2
            tone = 0 if side < -0.8 else 1 if side < -0.2 else 2 if side < 0.5 else 3
            out[x, y] = ("4ww4", "rRRr")[band][3 if y < 27 else tone]
            if side > 0.82:
                out[x, y] = "3x"[band]
    out.put(masonry(24, 6), 4, 56)
    out.rect((10, 10, 21, 20), "y").oval((12, 11, 19, 19), "Y").oval((14, 13, 17, 17), "w")
    for x in (10, 21):
        out.rect((x, 10, x, 20), "1")
    out.put(
        """
        .......yo.......
        .......yo.......
        ......RRrr......
        ....RRARRrrr....
        ..RRAARRRRrrrx..
        .RRARRRRRRrrrrx.
        RRRRRRRRRrrrrrxx
        .xxxxxxxxxxxxxx.
    """,
        8,
        2,
    )
    out.put(
        """
        33333333333333322222
        2..2...2....2...1..1
        2..2...2....2...1..1
        44444444433333333222
        .222222222222211111.
    """,
        6,
        19,
    )
    out = out.outlined().shadowed((3, 54, 31, 63))
    out.put(".11. 1Yy1 1yy1 1yo1 4443", 14, 35)
    return out.put(
        "..uuuu.. .utndnu. utndtndu"
        + " utndtndu" * 2
        + " utndtydu"
        + " utndtndu" * 3
        + " 44444333",
        12,
        52,
    )


def tent() -> Canvas:
    out = Canvas(32, 32).polygon([(11, 8), (21, 4), (30, 22), (22, 28)], "S")
    for dx, dy in ((2, -1), (7, -3)):
        out.polygon(
            [
                (11 + dx, 8 + dy),
                (13 + dx, 7 + dy),
                (23 + dx, 26 + dy * 3 // 2),
                (22 + dx, 28 + dy * 3 // 2),
            ],
            "r",
        )
    out.polygon([(11, 8), (22, 28), (1, 28)], "e").line([(11, 8), (22, 28)], "t")
    out.polygon([(11, 14), (16, 28), (6, 28)], "u").polygon([(11, 20), (13, 28), (9, 28)], "k")
    out.polygon([(11, 14), (19, 26), (16, 27)], "s").line([(10, 15), (5, 27)], "S")
    out.put("t n n n", 11, 5).put("t n n", 21, 2)
    return out.outlined().shadowed((0, 22, 31, 31))


def shipwreck() -> Canvas:
    out = Canvas(48, 32).polygon([(3, 13), (22, 14), (40, 18), (41, 24), (8, 22)], "u")
    out.line([(3, 12), (14, 12), (31, 15)], "t").line([(4, 13), (14, 13), (31, 16)], "d")
    out.line([(20, 19), (24, 2)], "d", 2).line([(19, 19), (23, 2)], "t")
    out.polygon([(25, 4), (36, 7), (35, 13), (33, 10), (31, 14), (29, 11), (27, 13), (24, 11)], "e")
    out.line([(28, 6), (27, 12)], "S").line([(33, 7), (32, 11)], "S").line([(17, 2), (37, 6)], "n")
    hull = Canvas(48, 32).polygon(
        [
            (2, 13),
            (14, 18),
            (32, 20),
            (29, 23),
            (35, 24),
            (33, 26),
            (42, 27),
            (41, 29),
            (13, 29),
            (6, 23),
        ],
        "n",
    )
    for x, y in hull.points():
        if hull[x, y] != ".":
            plank = y - (20 - round(7 * max(0, (32 - x) / 30) ** 2.4))
            hull[x, y] = "Strrdtndnnddddddd"[max(0, plank)] if (x + plank // 3 * 5) % 13 else "d"
    out.put(hull).line([(1, 9), (4, 15)], "t", 2)
    for x, top in ((36, 17), (40, 16), (44, 19)):
        out.line([(x - 2, 28), (x, 24), (x, top)], "d", 2).line(
            [(x - 2, 27), (x, 23), (x, top)], "t"
        )
    out.put("..uu.u ukkkku .kkkku u.kku.", 18, 23).put("H.. hH. HhH .H.", 9, 22)
    return out.outlined().shadowed((4, 23, 47, 31)).put("...eess... .eessssSS. sssssssssS", 10, 28)


def boat() -> Canvas:
    out = Canvas(32, 16).put(
        """
        .....SSSSSSSSSSSSSSSS........
        ..SSSdddddtnddddddtndSSSS....
        .SdduuuuuuStuuuuuuStuddddSS..
        .SduddddddStddddddStduuuudtSS
        .SdunnnnnnStnnnnnnStdnnndSSt.
        .SddddddddStddddddStdddSStnd.
        .tSSSnnnnnStnnnnnnStnSStnnd..
        .ntttSSSSSSSSSSSSSSSSttnjd...
        ..jjjnnnnnnnnnnnnnnnnjjjd....
        ...ddjjjjjjjjjjjjjjjjdd......
        .....dddddddddddddddd........
    """,
        1,
        2,
    )
    return out.outlined().shadowed((1, 8, 30, 15))


def well() -> Canvas:
    out = (
        Canvas(32, 32)
        .oval((6, 20, 25, 30), "2")
        .put(masonry(20, 6), 6, 22)
        .put(masonry(14, 2), 9, 28)
    )
    out.oval((6, 16, 25, 24), "4").oval((9, 18, 22, 22), "1").oval((10, 20, 21, 22), "B").put(
        "cC", 13, 21
    )
    for x in (6, 24):
        out.rect((x, 9, x + 1, 21), "d").rect((x, 12, x, 21), "t")
    out.rect((8, 13, 27, 13), "n").put("d dd", 27, 14).put("SeSe .S.. .S.. tnnd 3322 tnnd", 14, 13)
    out = out.outlined().shadowed((5, 24, 29, 31))
    return out.put(shingles((32, 32), [(7, 1), (24, 1), (28, 10), (3, 10)], "xrRA"))


def menhir(rune: str, top: int) -> Canvas:
    out = Canvas(16, 32).polygon(
        [(3, top + 4), (6, top), (10, top + 1), (12, top + 6), (13, 28), (2, 28)], "3"
    )
    out.polygon([(10, top + 2), (12, top + 6), (13, 28), (9, 28), (11, 20)], "2")
    out.polygon([(3, top + 4), (6, top), (9, top + 1), (5, top + 4), (3, 20)], "4")
    out.put(rune, 5, top + 7).put("h........ gh.....H. hhH..hHHf", 2, 26).put("gh h.", 6, top)
    return out.outlined().shadowed((1, 25, 15, 31))


def boulder() -> Canvas:
    out = Canvas(32, 32).polygon(
        [(2, 22), (5, 12), (12, 7), (21, 8), (27, 15), (29, 25), (24, 28), (6, 28)], "2"
    )
    out.polygon([(2, 22), (5, 12), (12, 7), (21, 8), (24, 14), (19, 19), (17, 26), (6, 26)], "3")
    out.polygon([(6, 12), (12, 7), (20, 8), (21, 12), (15, 16), (8, 16)], "4")
    out.line([(12, 17), (11, 20), (13, 23)], "2").line([(24, 19), (22, 23), (23, 27)], "1")
    dice = Random(4)
    for _ in range(6):
        out.put(".gg. ghhH .H..", 11 + int(dice.random() * 9), 7 + int(dice.random() * 3))
    return out.outlined().shadowed((1, 22, 31, 31))
