"""One-tile props, and the list of every prop with how it blocks and overhangs."""

from dataclasses import dataclass

import buildings
import trees
from canvas import Canvas, Point, grid, sprite


@dataclass(frozen=True)
class Prop:
    """The lowest `solid_rows` rows block walking; whatever is above them hangs overhead."""

    frames: list[Canvas]
    solid_rows: int = 0


STANDING = {
    "rock": """
        ....4444....
        ..44w44433..
        .444444333..
        .3444433322.
        333333333222
        333233332222
        233323322222
        .2222222221.
    """,
    "stump": """
        ..SSSSSSt..
        .SsttttsSt.
        .SstSStsSt.
        .tSssssStn.
        .nttttttnd.
        .ntnndnndd.
        .ntndnnndd.
        ntnndnndddd
        nn..nnd..dd
    """,
    "barrel": """
        ..tttttt..
        .tnnnnnnn.
        .tnddddnn.
        .nttttnnd.
        3433332221
        ntStnndndd
        ntStnndndd
        ntttnndndd
        3433332221
        .nttnndnd.
        ..nnnddd..
    """,
    "crate": """
        SSSSSSSSSSSt
        Sttnttnttntt
        SSSSSSSSSSSt
        nnnnnnnnnnnd
        t3ttttttt3nd
        tnddddddtnnd
        tndnnnttddnd
        tndnttddndnd
        tnttddnnndnd
        t3ttttttt3nd
        dddddddddddd
    """,
    "signpost": """
        ....tn......
        SSSSSSSSSt..
        SttttttttttS
        Stddtdddtttn
        Stttttttttn.
        nnnnnnnnnn..
        ....dd......
        ....tn......
        ....tn......
        ...htnh.....
    """,
    "hay": """
        ....YYyy....
        ..YYYyYyyo..
        .YYyYyyyoyo.
        .YyyYyyoyyo.
        YYyyyyyyyoon
        rRRRRRRrrrrx
        YyYyyoyyoyon
        yyYyyoyoooon
        yoyoyooonon.
    """,
    "beehive": """
        ....Yyyo....
        ..YYYyyyoo..
        ..oooooonn..
        .YYYyyyyyoo.
        .oooooooonn.
        YYYyyuuyyyoo
        oooouuuuoonn
        tttttttttnnn
        .nd......nd.
        .nd......nd.
    """,
}

CROPS = {
    "cabbage": """
        ..hhgghh..
        .hgGGGGgH.
        hhGeGGgghH
        hHGGGghgHH
        hgHggggHhH
        .hgHHHHhH.
        ..HHffHH..
    """,
    "carrot": """
        .G..g..g.
        .gG.g.gh.
        ..ghgHh..
        ...hgH...
        ...yooR..
        ...ooRR..
    """,
    "pumpkin": """
        .....hH.g..
        ..oooHoRhh.
        .oyoRooRoR.
        oyoRoyooRoR
        oyoRoyooRoR
        oooRooooRRr
        .RoRRooRRr.
        ..rrrRrrr..
    """,
}

# Ground cover has no outline, so that it is never mistaken for something to pick up.
COVER = {
    "tuft": "....G.... .G..g..G. .hG.h.Gh. G.hGHgh.g hh.hHh.hH .HhHHHhH. ..HHHHH..",
    "fern": "....gg..... gg..hH..gh. .hg.hH.ghH. H.hghHghH.. hhH.hHH.hhH .HhhHHHhHf. ...fHffff..",
    "daisies": ".w......... wyw.....w.. .wh....wyw. .h......wh. ........... ....w...... ...wyw..... ....wh.....",
    "bluebells": "..l....... .lVl...l.. ..V...lVl. .lVV...V.. ..H...lVV. .hH.h..H.. ..Hh..hH..",
    "pebbles": ".44....... 4332...... .222z..43. .......22z ...43..... ...22z....",
    "shells": "..PwP...... .PwPwp..... .pPpPp..... ..AppS..... ........we. .......weAA ........AAS",
    "starfish": "....R.... ...RoR... RRRRoRRrr .RooYoRr. ..RRoRr.. .RRr.RRr. .Rr...rrS .SS....S.",
    "mushrooms": "..rRRr..... .rRwRRr.... rRRRRwrx... xrwrrrxx... ..fesf..Rr. ...es..RwRr ..heSh..eS. .......heSh",
    "lily-pads": "..ghh........ .gGghh....... gghh......... hhhhhH....... .HHHHb..P.P.. ..bbb..pPwPp. ......ghpyphH ......hhhhhHH .......HHHHb.",
}


def standing(text: str) -> Canvas:
    return sprite(text, 13).shadowed((1, 10, 15, 15))


def soil() -> Canvas:
    """Furrows run off both sides, so that a row of crops makes one bed."""
    out = Canvas().rect((0, 5, 15, 14), "n").rect((0, 14, 15, 14), "d").rect((0, 5, 15, 5), "t")
    return out.put("dd.ddd..dd.dddd. . . .dddd.ddd..ddd.d", 0, 8)


def fence(left: bool, right: bool, down: bool = False) -> Canvas:
    out = Canvas()
    for y in (5, 10):
        out.rect((0 if left else 7, y, 15 if right else 8, y), "S")
    if down:
        out.rect((7, 0, 7, 15), "t").rect((8, 0, 8, 15), "n")
    out.put(".eS. eSSt nttn Sttn Sttn Stdn Sttn Sttn Stdn Sttn tnnd", 6, 3)
    return (
        Canvas().rect((0 if left else 6, 13, 15 if right else 11, 14), "z").put(out.outlined("d"))
    )


def pier(end: bool) -> Canvas:
    out = Canvas().rect((0, 13, 15, 15), "z")
    for x in range(0, 16, 4):
        out.put("uuuu SStd Sntd Sttd Sttd Sttd tttd Sttd Sttd Sttd Sntd tttd nnnd uuuu", x, 0)
    if end:
        post = ".uuu. uSStu utnnu utndu utndu .uuu."
        out.put(post, 11, 0).put(post, 11, 10)
    return out


def log() -> Canvas:
    out = Canvas(32, 16).put(
        """
        ...............tn.........
        ..SSttttgggtttttnttttttn..
        .SsSSnnghhhHnnnnnnntttnnn.
        SstnSnnnHnnnnddddnnnnnnnnd
        SsntSnddddnnnnnnnnnndddnnd
        SsttSnnnnnnnnddnnnnnnnnndd
        .SSStdddnndddddddddnndddd.
        ..ttdddddddddddddddddddd..
    """,
        3,
        5,
    )
    return out.outlined().shadowed((2, 10, 31, 15))


def flowers(petals: str) -> list[Canvas]:
    head = grid(".www. wwywP wyyoP wwoPP .PPP.").swapped("wP", petals)
    bud = grid(".w. wyP .P.").swapped("wP", petals)
    frames = []
    for sway, lag in ((0, -1), (1, 0), (0, 1), (-1, 0)):
        out = Canvas().put("..H.. g.H.g hHHHh .HHH.", 2, 6).put("..H.. g.H.h .HHH.", 9, 11)
        out.put(".H. hHh", 3, 14).put(head, 2 + sway, 2).put(head, 9 + lag, 7)
        out.put(bud, 3 + lag, 11)
        # A dark edge under the petals lifts them off the grass.
        for x, y in out.points():
            if out[x, y] == "." and out[x, y - 1] in petals:
                out[x, y] = "H"
        frames.append(out)
    return frames


def reeds() -> list[Canvas]:
    frames = []
    for sway in (0, 1, 0, -1):
        out = Canvas().oval((2, 12, 14, 15), "z")
        for foot, x, top in ((5, 1, 8), (7, 6, 6), (9, 10, 7), (10, 14, 9)):
            out.line([(foot, 14), ((foot + x) // 2, 11), (x + sway, top)], "G" if x < 8 else "g")
        for x, top in ((4, 3), (8, 0), (11, 4)):
            out.line([(x, 14), (x, 10), (x + sway, top + 4)], "f")
            out.put("S. nd nd nd du", x + sway, top)
        frames.append(out)
    return frames


def campfire() -> list[Canvas]:
    flames = [
        "...R.... ...RR... ..RoR... ..RooR.R .RoyoRR. .RoyyooR RoyYYyoR RoyYwyoR .RoYYoR.",
        ".....o.. ........ ....R... ...RoR.. R.RooR.. .RoyyoR. RoyyYyoR RoyYwyoR .RoYYoR.",
        "....R... ...RR... ...RoR.. ..RooR.. ..RoyoR. RRoyYoR. RoyYYyoR RoywYyoR .RoYYoR.",
        ".o...... ........ ..R..... ..RR..R. .RooRRR. .RoyooR. RoyYyyoR RoywYyoR .RoYYoR.",
    ]
    pit = """
        ..43uuuuuu32..
        43uuuuuuuuuu32
        32tnndrrdntn22
        .43nd43d43d32.
        .32.332.322...
    """
    return [sprite(pit, 14).put(flame, 4, 2) for flame in flames]


def lamp_post() -> list[Canvas]:
    post = (
        "..22.. .2211. 221111 .YYyy. .YYyy. .Yyyo. .1111. ..21.. ..21.. ..21.. ..21.. ..21.. .3211."
    )
    lamp = sprite(post, 13).shadowed((4, 12, 13, 15))
    return [Canvas().put(lamp).put(glow, 7, 4) for glow in ("wY wY", "Yw ww", "YY Yw", "yY YY")]


def fireflies() -> list[Canvas]:
    glows = [". .G", ". .Y", ".G. GwG .G.", ".Y. YwY .Y."]
    loop = [(0, 0), (1, -1), (2, 0), (1, 1)]
    frames = []
    for frame in range(4):
        out = Canvas()
        for n, (x, y) in enumerate(((1, 3), (10, 6), (4, 11))):
            dx, dy = loop[(frame + n) % 4]
            out.put(glows[(frame + n * 3) % 4], x + dx, y + dy)
        frames.append(out)
    return frames


def cover(text: str) -> Canvas:
    art = grid(text)
    return Canvas().put(art, (16 - art.width) // 2, (18 - art.height) // 2)


def catalogue() -> dict[str, Prop]:
    """Tallest first, because that packs the sheet tightly."""
    return {
        "cottage": Prop([buildings.cottage()], 2),
        "beacon": Prop([buildings.beacon()], 1),
        "hut": Prop([buildings.hut()], 2),
        "tree": Prop([trees.tree()], 1),
        "apple-tree": Prop([trees.tree(fruit=".Rr. RPRr rRrx .xx.")], 1),
        "blossom-tree": Prop([trees.tree("xqppPPw")], 1),
        "autumn-tree": Prop([trees.tree("xrRoyY")], 1),
        "pine": Prop([trees.pine()], 1),
        "palm": Prop([trees.palm()], 1),
        "palm-left": Prop([trees.palm(flip=True)], 1),
        "shipwreck": Prop([buildings.shipwreck()], 1),
        "small-tree": Prop([trees.sapling()], 1),
        "tent": Prop([buildings.tent()], 1),
        "well": Prop([buildings.well()], 1),
        "boulder": Prop([buildings.boulder()], 1),
        "standing-stone": Prop([buildings.menhir(".jjj. j...j j.C.j j.jj. j.... .jjC.", 6)], 1),
        "standing-stone-short": Prop([buildings.menhir("..j.. .jCj. j.j.j ..j..", 12)], 1),
        "boat": Prop([buildings.boat()], 1),
        "log": Prop([log()], 1),
        "flowers-white": Prop(flowers("we")),
        "flowers-pink": Prop(flowers("Pp")),
        "flowers-red": Prop(flowers("Rr")),
        "flowers-violet": Prop(flowers("lV")),
        "reeds": Prop(reeds()),
        "campfire": Prop(campfire(), 1),
        "lamp-post": Prop(lamp_post(), 1),
        "fireflies": Prop(fireflies()),
        "bush": Prop([trees.bush()], 1),
        "berry-bush": Prop([trees.bush("PR Rr")], 1),
        "flower-bush": Prop([trees.bush(".w. wyw .w.")], 1),
        **{name: Prop([standing(text)], 1) for name, text in STANDING.items()},
        "fence": Prop([fence(True, True)], 1),
        "fence-left": Prop([fence(False, True)], 1),
        "fence-right": Prop([fence(True, False)], 1),
        "fence-side": Prop([fence(False, False, True)], 1),
        "pier": Prop([pier(False)]),
        "pier-end": Prop([pier(True)]),
        **{name: Prop([soil().put(sprite(text, 10))]) for name, text in CROPS.items()},
        **{name: Prop([cover(text)]) for name, text in COVER.items()},
    }


def pack(first_row: int) -> tuple[Canvas, dict[str, dict[str, object]]]:
    """Put each prop in the first free space; return the rows used and their index."""
    taken: set[Point] = set()
    out = Canvas(256, 1024)
    index: dict[str, dict[str, object]] = {}
    for name, prop in catalogue().items():
        w, h = prop.frames[0].width // 16, prop.frames[0].height // 16
        span = w * len(prop.frames)
        cells = [(dx, dy) for dy in range(h) for dx in range(span)]
        x, y = next(
            (x, y)
            for y in range(64)
            for x in range(17 - span)
            if all((x + dx, y + dy) not in taken for dx, dy in cells)
        )
        taken.update((x + dx, y + dy) for dx, dy in cells)
        for n, frame in enumerate(prop.frames):
            out.put(frame, (x + n) * 16, y * 16)
        index[name] = {
            "at": [x, first_row + y],
            "size": [w, h],
            "solid": [[dx, dy] for dy in range(h - prop.solid_rows, h) for dx in range(w)],
            "overhead_rows": h - max(1, prop.solid_rows),
            "frames": len(prop.frames),
        }
    return Canvas(256, 16 * (1 + max(y for _, y in taken))).put(out), index
