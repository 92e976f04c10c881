"""Prey and foraging spots. A taken spot shares its ground with the full one, so it stays put."""

from collections.abc import Callable
from functools import partial

from canvas import Canvas, grid
from characters import finish

HARE_EARS = (
    ".St.tn .SP.tn .SP.tn ..Pttn",
    "St..tn SPt.tn .SP.tn ..Pttn",
)
HARE_HEAD = """
    .SSStt.
    SSSkStt
    tSSkSep
    .ttSee.
"""
HARE_BODY = """
    ...SSStt....
    ..SSSSttttt.
    wwSStnttSee.
    w4tttttnSe..
    ..nttttntt..
    ..nnSSSe.Se.
"""
BOAR_BODY = """
    ...u.u.u......
    ..ududuuu.....
    .dnnnnddud....
    dnttnnnndd....
    dnnnnnnndd....
    dnnnnnnddd....
    ddnnnddddd....
    .ddddddddd....
    .dduu..ddu....
    .22.1..22.....
"""
BOAR_HEAD = """
    dn.....
    dAnn...
    dnnnn..
    nnnkn.w
    nnnnnnw
    dnnwnpp
    ddnwwpq
    .dddd..
"""
FISH = (
    "N..NNN. NNBBBwN N..NNN.",
    "...NNN. NNBBBwN NN.NNN.",
)
BUSH = """
    .....hggh.....
    ..hg.gGghhhH..
    .hgGghghhghHH.
    .hgghhhHhhHHH.
    hhhhHhghHHHHHf
    hghHhgghHHhHff
    HhhHHhhHHhhHff
    HHHHHHHHfHHfff
    .HhHfHhHffffF.
    .fHffHHffHffF.
    ..ffffffffFF..
    .....ddu......
"""
BERRY = ".lV. lwVv VVVv .vv."
SPRING = """
    ....443.43....
    .443332132443.
    .3321NNNN1332.
    431NBBBBBBN143
    32BbbccccbbB32
    11bccccccccb11
    43bccccccccb43
    332bbccccbb432
    .21443bb44321.
    .h433214332H..
    ...222.2221...
"""
COCONUT = """
    ..nnnd..
    .ntttnd.
    ntSunund
    nttnnndd
    nnnnundd
    .dndddd.
    ..dddu..
"""
HUSK = """
    .e.ee.e
    eSuuude
    neeeeSd
    ntnnndd
    .nnddd.
"""
WET_SAND = """
    ....tttttttt....
    ..ttSSSSSSSStt..
    .tSSSSSSSSSSSSt.
    tSSSSSSSSSSSSSSt
    tSSSSSSSSSSSSSSt
    tSSSSSSSSSSSSSSt
    tSSSSSSSSSSSSSSt
    .tSSSSSSSSSSSSt.
    ..ttSSSSSSSStt..
    ....tttttttt....
"""
CLAM = ".wlwl. PwlwlP PPlPlV .VPlV. ..VV.."
CLAM_OPEN = ".wlwl. PwlwlP xxwwxx PPlPlV .VPlV. ..VV.."
CLAM_SPOTS = ((5, 3), (1, 9), (9, 9))
MOUND = """
    ...nttttnnn...
    .nttntnnnnnnd.
    ntnnnnnnndnndd
    .ddnnddnddddd.
"""
YAM_LEAF = "Gg.gh gGghH gghhH .hhH. ..H.."
TUBER = ".ARrr. ARrrrx Rrrxrx .rrxx."
HOLE = """
    .........ttn..
    ...ttttntSttn.
    .ttnddddnttnnd
    tnduuuuuudnndd
    tnuukkkkuudnd.
    ntduuuuuudtnd.
    .nttttttttnd..
    ...nnnnnndd...
"""
HIVE_TREE = """
    .gGh..hgh.....
    hgghHhghHH.gh.
    .tnntttnnnnnhH
    .tnddddddd....
    .tn...........
    .tn...........
    .nn...........
    .td...........
    .tn...........
    .tn...........
    .nn...........
    .tn...........
    .tnd..........
    tnndd.........
"""
HIVE = """
    ...Yyo...
    ..YYyyo..
    .nooooon.
    .YYYyyyo.
    YYyyyyyoo
    nooouuoon
    .Yyyuuyo.
    ..oooon..
"""
HIVE_TORN = """
    ...eSt...
    ..eeSSt..
    .nttttnn.
    .eSuuuSt.
    eSuukuutn
    nttuuutnn
    .eStu.tn.
    ..tn.....
"""


def hare(frame: int) -> Canvas:
    dip = int(frame >= 2)
    out = Canvas().put(HARE_BODY, 1, 9).put(HARE_EARS[frame % 2], 7, 2 + dip)
    return finish(out.put(HARE_HEAD, 8, 6 + dip))


def boar(frame: int) -> Canvas:
    out = Canvas().put(BOAR_BODY, 1, 5).put(BOAR_HEAD, 8, 5 + (frame >= 2))
    return finish(out.put("n", 1, 7 - frame % 2))


def fish_shoal(frame: int) -> Canvas:
    """No outline or shadow, so that the fish look to be under the water."""
    out = Canvas()
    for n, (x, y) in enumerate(((1, 2), (8, 6), (2, 11))):
        out.put(FISH[(frame + n) % 2], x + (0, 1, 1, 0)[(frame + n) % 4], y)
    ripples = ("w", ".w. w.w .w.", ".www. w...w .www.", ".C.C. C...C .C.C.")
    for n, (x, y) in enumerate(((12, 2), (3, 8), (13, 13))):
        ripple = grid(ripples[(frame + n) % 4])
        out.put(ripple, x - ripple.width // 2, y - ripple.height // 2)
    return out


def berry_bush(frame: int, ripe: bool) -> Canvas:
    out = Canvas().put(BUSH, 1, 3).put("gG", 7 + (frame >= 2), 2)
    if ripe:
        for n, (x, y) in enumerate(((3, 4), (9, 5), (2, 9), (7, 9))):
            out.put(BERRY, x, y + (n == frame))
    else:
        for x, y in ((4, 6), (10, 7), (6, 10)):
            out.put("t.t .n. .d.", x, y)
    return finish(out)


def spring(frame: int) -> Canvas:
    out = finish(Canvas().put(SPRING, 1, 4))
    swell = (".ww. CwwC", ".ww. .wC. CwwC", ".ww. wCCw .wC. CwwC", "w..w .... wCCw")[frame]
    out.put(swell, 6, 11 - grid(swell).height)
    return out.put("C", 4 + frame % 2, 10).put("w", 11 - frame % 2, 9).put("w", 9, 5 - frame)


def glint(art: Canvas, frame: int, x: int, y: int) -> Canvas:
    return art.put((".", "... .w.", ".Y. YwY .Y.", "... .Y.")[frame], x, y)


def coconut_pile(frame: int) -> Canvas:
    out = Canvas()
    nut = Canvas(10, 9).put(COCONUT, 1, 1).outlined("k")
    for x, y in ((3, 1), (-1, 7), (7, 7)):
        out.put(nut, x, y)
    return glint(out.shadowed((1, 12, 14, 15)), frame, 3, 1)


def coconut_husks(frame: int) -> Canvas:
    out = Canvas().put(HUSK, 8, 5).put(HUSK, 1, 10).put("e..e neSd .dd.", 11, 12)
    return out.outlined().put(("n. .n", ".n .n")[frame // 2], 4, 6)


def clam_bed(frame: int, full: bool) -> Canvas:
    out = Canvas().put(WET_SAND, 0, 6)
    for n, (x, y) in enumerate(CLAM_SPOTS):
        if full:
            shell = Canvas().put(CLAM_OPEN if n == frame else CLAM, x, y - (n == frame))
            out.put(shell.outlined("k"))
        else:
            out.put(".nn. nddn .ee.", x + 1, max(y, 7) + (n == 1))
    if full:
        return out
    out.put("Pl. lVV", 7, 12)
    return out.put((".", "... .C.", ".w. w.w .C.", "C.C")[frame], 10, 6)


def yam_plant(frame: int) -> Canvas:
    sway = (0, 1, 1, 0)[frame]
    out = Canvas().put(MOUND, 1, 11).put("h.h.h .hhH. ..H.. ..H..", 5, 6)
    out = out.put(TUBER, 5, 9).outlined("k")
    for x, y in ((5 + sway, 1), (1, 4 + sway), (10, 4 + (frame >= 2))):
        out.put(Canvas().put(YAM_LEAF, x, y).outlined())
    return out


def dug_earth(frame: int) -> Canvas:
    out = Canvas().put(HOLE, 1, 7).outlined().put("nd", 2, 5).put("d", 14, 15)
    return out.put(("p p", ".p p.", "p p", "p. .p")[frame], 5, 10)


def wild_hive(frame: int, full: bool) -> Canvas:
    out = Canvas().put(HIVE_TREE, 1, 1).put("d", 9, 4).put(HIVE if full else HIVE_TORN, 5, 5)
    if not full:
        return finish(out.put("g", 13 + (frame >= 2), 1))
    out = finish(out)
    for x, y in (((12, 12), (13, 11), (13, 12), (12, 13))[frame], (0, 6 + (0, 1, 2, 1)[frame])):
        out.put((".w. yky", "w.w yky")[frame % 2], x, y)
    return out


def rows() -> dict[str, list[Canvas]]:
    drawings: dict[str, Callable[[int], Canvas]] = {
        "hare": hare,
        "boar": boar,
        "fish-shoal": fish_shoal,
        "berry-bush-ripe": partial(berry_bush, ripe=True),
        "berry-bush-bare": partial(berry_bush, ripe=False),
        "spring": spring,
        "coconut-pile": coconut_pile,
        "coconut-husks": coconut_husks,
        "clam-bed": partial(clam_bed, full=True),
        "clam-bed-empty": partial(clam_bed, full=False),
        "yam-plant": yam_plant,
        "dug-earth": dug_earth,
        "wild-hive": partial(wild_hive, full=True),
        "wild-hive-empty": partial(wild_hive, full=False),
    }
    return {name: [draw(n) for n in range(4)] for name, draw in drawings.items()}
