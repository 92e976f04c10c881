"""The application icon: a quest mark, needle and thread on a woven ground."""

from canvas import Canvas

MARK = """
    ..YYYYyy..
    .YwwYyyyo.
    YwYYyyyyoo
    YwYyyyyyoo
    YYyyyyyyoo
    YYyyyyyyoo
    .YYyyyyoo.
    .YYyyyyoo.
    .YYyyyyoo.
    .YYyyyyoo.
    ..Yyyyyo..
    ..Yyyyoo..
    ..Yyyyoo..
    ..yyyooo..
    ...oooo...
    ..........
    ..........
    ..........
    ...YYyy...
    ..YwYyyo..
    ..YYyyyo..
    ..Yyyyoo..
    ..yyyooo..
    ...oooo...
"""
THREAD = """
    ........................
    ..RRRr..................
    .RPrrRr.................
    RPr..Rr.................
    RR...Rr.................
    RRr.RRr..............RR.
    .RRRRr..............RRr.
    ..RRRRr............RRr..
    .RRr.rRRRRRRRRRRRRRRr...
    RRr....rrrrrrrrrrrr.....
    Rr......................
    Rr......................
    RR......................
    .Rr.....................
"""
NEEDLE = ".w4. w..3 w..3 w..3 .w3. .w3. .w3. .w3. .w3. .w3. .w3. .w3. .w3. .w.. .w.."


def icon() -> Canvas:
    out = Canvas(32, 32).rect((1, 1, 30, 30), "N")
    for x, y in out.points():
        dx, dy = max(0, abs(x - 15.5) - 9), max(0, abs(y - 15.5) - 9)
        across = y if (x // 4 + y // 4) % 2 else x
        if dx * dx + dy * dy > 36:
            out[x, y] = "."
        elif dx * dx + dy * dy > 25:
            out[x, y] = "b" if x + y < 31 else "N"
        elif across % 4 in (1, 2):
            out[x, y] = "B"
    for art, x, y in ((THREAD, 3, 8), (NEEDLE, 24, 10), (MARK, 11, 4)):
        out.put(Canvas(32, 32).put(art, x, y).outlined("k"))
    return out.put("..RR .RRr RRr.", 23, 12).outlined("k")
