"""Characters: a head on a body, so that breathing and walking can move them separately."""

from canvas import Canvas, grid

WAYFARER = {
    "down": (
        """
        .....bbbb..wR.
        ....bcbbbBwR..
        ....yyyyooR...
        .bccbbbbbbbBB.
        ..ddnnddnddd..
        ..nnaaaaaand..
        ..naakaakaad..
        ..dpakaakapd..
        ...AaaaaaaA...
    """,
        "...RRRRRrrr... ...eeeeRreS... ....ddyydd....",
    ),
    "up": (
        """
        .Rw..bbbb.....
        ..RwbcbbbB....
        ...Ryyyyoo....
        .bccbbbbbbbBB.
        ..BBBBBBBBBN..
        ..nddddddddd..
        ..nntnnnnndd..
        ..dnnnndnndd..
        ...ddnddddd...
    """,
        "...RRSSttrr... ...ettyntnS... ....nnnndd....",
    ),
    "right": (
        """
        .Rw..bbbb.....
        ..RwbcbbbB....
        ...Ryyyyoo....
        .bccbbbbbbbBBB
        ...dddddnndd..
        ..nnnndaaaaa..
        ..ntnndaakaa..
        ..dnnAaapkaa..
        ...ddAaaaaA...
    """,
        "..SttRRRrr.... ..ttneeeeS.... ...nnddddy....",
    ),
}
CASTAWAY = {
    "down": (
        """
        .....uuu.u....
        ...uddduduu...
        ..udduduuuuu..
        ..RRwRRRwrrrR.
        ..rRRRrrrrrx.r
        ..uAuAAAAuAu..
        ..uAAkAAkAAu..
        ..ARAkAAkARn..
        ...nAAAAAAn...
    """,
        "...wwwnnww4... ...wbbbbbB4... ....wwww44....",
    ),
    "up": (
        """
        .....uuu.u....
        ...uddduduu...
        ..udduduuuuu..
        ..RRwRRRwrrr..
        ..rRRRRrrrrx..
        ..uuuuRruuuu..
        ..udduRuruuu..
        ..Auduuuuuun..
        ...uuuuuuuu...
    """,
        "...wwwwwww4... ...wbbbbbB4... ....wwww44....",
    ),
    "right": (
        """
        .....uuu.u....
        ...uddduduu...
        ..udduduuuuu..
        .RRRwRRRwRrr..
        R.rrRRRrrrrr..
        .ruuuuuAAuAA..
        ..uduuAAAkAA..
        ..uuunAARkAA..
        ...uunAAAAn...
    """,
        "....wwwwwn.... ....bbbbbB.... ....wwww44....",
    ),
}

# Head, then body; the body's last row stands on the ground.
VILLAGERS = {
    "keeper": (
        """
        .....4ww4.....
        .....3443y....
        ...4wwww444...
        ..4ww4w44443..
        ..44aaaaaa43..
        ..4aakaakaa3..
        ..3pakaakap3..
        ...AaaaaaaA...
    """,
        """
        ...lVVaaVVv.1.
        ..lVVVyVVVva1.
        ..avVVVVvv.YYy
        ...vveeSvv.Ywy
        ..vvveeSvvv111
        ....u...u.....
    """,
    ),
    "ferryman": (
        """
        ....wwwww4....
        ...wwwyyw44...
        ...NNNNNNNN...
        ..NBBBNNNNNN..
        ..3nttttttn2..
        ..3ttkttktt2..
        ..4ttkAnktt3..
        ..4ww4444443..
        ...4wwdd443...
    """,
        """
        ..YyyY443yyo..
        .Yyyyyoyyyyoo.
        .tyyyydyyyoon.
        ...yyyoyyoo...
        ...111..111...
    """,
    ),
    "gardener": (
        """
        .....YYyy.....
        ....YYyyyo.P..
        ...prrrrrrPyP.
        YYYYyYyyyyyPoo
        .oouuuuuuuuoo.
        ..uunnnnnnuu..
        ..unnknnknnu..
        .uuRnknnknRuu.
        .u.dnnnnnnd.u.
    """,
        """
        ...wjwwwwj4...
        ..wwjjjjjj44..
        ..n.jjyyjj.d..
        ....jjjjjj....
        ....dd..dd....
    """,
    ),
    "child": (
        """
        ..............
        ..............
        .oo.oyyooo.oR.
        oyorooooooroRR
        oo.ooaoaoaR.RR
        ...oakaakaR...
        ...pakaakap...
        ....aaRRaA....
        ..............
    """,
        """
        ....PPwwpp....
        ...aPPPpppA...
        ....Pppppr....
        .....x..x.....
    """,
    ),
    "hermit": (
        """
        ......ttn.....
        ....tttnnn....
        ...ttnnnnnd...
        ..ttnuuuundd..
        ..tnwwAAwwdd..
        ..tnakaakadd..
        ..tnakAAkadd..
        ..nnwww444dd..
        ...nwwdd44d...
    """,
        """
        ..tnnww44ndd..
        .ttnnnw4nnddd.
        .nnnHHh4HHdd..
        ..nnnnnnnndd..
        ..nndnnddndd..
    """,
    ),
    "parrot": (
        """
        ..............
        ....R.R.......
        .....RRRr.....
        ....RRRwwr....
        ....RRwkwyy...
        ....RRwwwyyo..
        ....rRRRr1.o..
    """,
        """
        ....RRRRRr....
        ...yyyRRRr....
        ...hyhRRrr....
        ..bbhbRrr.....
        .bBBBrrr......
        bBr..o.o......
        r...oo.oo.....
    """,
    ),
    "pedlar": (
        """
        ......ghH.....
        ....gghhhHy...
        ...yyyyyooo...
        ..ghhhhhhHHH..
        ...daaaaaad...
        ...aakaakaa...
        ...pakaakap...
        ...aadaadaA...
        ....AaddaA....
    """,
        """
        ...RdeeeSdr...
        ..RRdeyeSdrr..
        ..aRRRyRrrrA..
        ....11..11....
        ....uu..uu....
    """,
    ),
    "watcher": (
        """
        ..............
        ....cccjjj....
        ...cCcjjjjj...
        ..cc4ww444jN..
        ..j4aaaaaa3N..
        ..jaakaakaaN..
        ..4pakaakap3..
        ..w4aaaaaaA...
    """,
        """
        ..4wjyyyojN...
        .cj3jjyojjNN..
        .ajrjjjjYyyoC.
        ...jjjjjjaN...
        ..jjjjNjjjNN..
        ....u...u.....
    """,
    ),
}

CRAB = """
    ..............
    .....RRRr.....
    ....RooRRr....
    ...RokRRkRr...
    .rRRRkRRkRRrr.
    ..RPRRrrRRPr..
    .r.rRRRRRrr.r.
"""
TABLE = """
    tttttttttttttn
    tSeeeeeeeeeeSn
    tSccgGgcccceSn
    tScggggscggcSn
    tSccsggcchgcSn
    tSecccccccccSn
    tSeeeeeeeeeeSn
    nnnnnnnnnnnnnd
    .dd........dd.
    .nd........nd.
    .nd........nd.
"""
PACK = """
    .lVV......VVv.
    lVVV......VVvv
    VVvv......vvvv
    Sttt......tnnd
    Sttt......tnnd
    tddt......nudd
    tyttttttttnnyd
    ttttttttttnnnd
    ttnnnnnnnnnndd
    43nnnnnnnnnddo
    32..........yo
"""
BEDROLL = """
    tttttttttttttn
    twwet4RRRRRRRr
    twwwewRyRRyRRr
    twwwewRRRRRRRr
    twwwewRRyRRyRr
    tee4n4rrrrrrrx
    nnnnnnrxrxrxrx
"""
SHRINE = """
    .....Cc.....
    ....CCcc....
    ...CCCccb...
    ...CCCccb...
    ...cCcccb...
    ....cccb....
    ..44433332..
    ...322221...
    ...h33221...
    .4hH333332H.
    .3333222221.
"""
SIGNPOST = """
    .....Sn.....
    .SSSSSSSSSt.
    .tddtdddtttn
    .nnnnnnnnnd.
    .....du.....
    .SSSSSSSSSt.
    Stttddtdddn.
    .nnnnnnnnnd.
    .....du.....
    .....tn.....
    .....tn.....
    ...h.tn.g...
    ...hHndHh...
"""


def finish(art: Canvas) -> Canvas:
    """Characters get the darkest outline, to stand out from the scenery."""
    return art.outlined("k").shadowed((2, 12, 13, 15))


def hero(head: str, body: str, colours: str, facing: str, frame: int, walking: bool) -> Canvas:
    """`colours` is skin, trousers and shoes."""
    stride = (1, 0, -1, 0)[frame] if walking else 0
    dip = int(stride != 0 if walking else frame >= 2)
    limbs, hands = Canvas(), Canvas()
    if facing == "right":
        legs = {0: "..BBB ..dddd", 1: ".BBBBBd ud...dd", -1: ".BBBBBu dd...uu"}[stride]
        limbs.put(legs, 4, 13)
        hands.put("a", 8 - 2 * stride, 12)
    else:
        limbs.put({0: "BB..BB dd..dd", 1: "BBB.dd ddd...", -1: "dd.BBB ...ddd"}[stride], 5, 13)
        hands.put("a a" if not stride else "a", 3, 11 + (stride < 0))
        hands.put("a a" if not stride else "a", 12, 11 + (stride > 0))
    out = limbs.swapped("aBd", colours).put(body, 1, 10)
    return finish(out.put(hands.swapped("aBd", colours)).put(head, 1, 1 + dip))


def villager(name: str, frame: int) -> Canvas:
    head, body = (grid(text) for text in VILLAGERS[name])
    out = Canvas()
    if name == "pedlar":
        out.put(PACK, 1, 2 + (frame in (1, 2)))
    out.put(body, 1, 15 - body.height)
    if frame == 3:  # a blink: two-pixel eyes lose their top pixel
        for x, y in head.points():
            if head[x, y] == head[x, y + 1] == "k":
                head[x, y] = head[x - 1, y]
    out.put(head, 1, 1 + (frame >= 2) + 2 * (name == "child"))
    if name == "hermit":
        out.put("g S S S S a S S t t", 1, 5)
    return finish(out)


def crab(frame: int) -> Canvas:
    out = Canvas().put(CRAB, 1, 7).put(("..r.r....r.r", "...r.r..r.r.")[frame % 2], 1, 14)
    for claw, x, up in (("R.R RoR RRr .r.", 1, frame == 1), ("R.r RRr Rrr .r.", 12, frame == 3)):
        out.put(".r .r", x, 9).put(claw, x, 6 - up)
    return finish(out)


def map_table(frame: int) -> Canvas:
    out = finish(Canvas().put(TABLE, 1, 4).swapped("e", "eYwY"[frame]))
    out.put("r" if frame % 2 else "R", 6, 7)
    x, y = ((3, 1), (10, 2), (6, 0), (11, 0))[frame]
    return out.put(".Y. YwY .Y.", x, y).put("Y", 15 - x, 2 - y)


def bedroll(frame: int) -> Canvas:
    out = Canvas().put(BEDROLL, 1, 8).outlined("k")
    return out.put("wwww ..w. .w.. wwww", 4 + frame, 3 - frame) if frame < 3 else out


def shrine(frame: int) -> Canvas:
    out = finish(Canvas().put(SHRINE, 2, 4).swapped("bcC", ("Bbc", "bcC", "cCw", "bcC")[frame]))
    return out.put("C", 1, 9 - 2 * frame).put("w", 14, (4, 2, 8, 6)[frame])


def signpost(frame: int) -> Canvas:
    ribbon = ("RR. ..r", "RRr", "..r RR.", "RRr")[frame]
    return finish(Canvas().put(SIGNPOST, 2, 2)).put(ribbon, 9, 11 - (frame == 2))


def sparkle(frame: int) -> Canvas:
    """Three glints that swell in turn, each given by its middle."""
    glints = [
        grid("Y"),
        grid(".Y. YwY .Y."),
        grid("...y... ...Y... ..YwY.. yYwwwYy ..YwY.. ...Y... ...y..."),
        grid("..y.. ..w.. ywwwy ..w.. ..y.."),
    ]
    out = Canvas()
    for n, (x, y) in enumerate(((4, 5), (11, 4), (9, 11))):
        glint = glints[(frame + n) % 4]
        out.put(glint, x - glint.width // 2, y - glint.height // 2)
    return out


def rows() -> dict[str, list[Canvas]]:
    out: dict[str, list[Canvas]] = {}
    for name, views, colours in (("wayfarer", WAYFARER, "aBd"), ("castaway", CASTAWAY, "AdA")):
        out[name] = [hero(*views["down"], colours, "down", n, False) for n in range(4)]
        for facing, parts in views.items():
            out[f"{name}-{facing}"] = [hero(*parts, colours, facing, n, True) for n in range(4)]
    for name in ("keeper", "ferryman", "gardener", "child", "hermit", "parrot"):
        out[name] = [villager(name, n) for n in range(4)]
    out["crab"] = [crab(n) for n in range(4)]
    out["map-table"] = [map_table(n) for n in range(4)]
    for name in ("pedlar", "watcher"):
        out[name] = [villager(name, n) for n in range(4)]
    for draw in (bedroll, shrine, signpost, sparkle):
        out[draw.__name__] = [draw(n) for n in range(4)]
    return out
