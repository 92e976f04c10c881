"""Dialogue portraits: one face shape, dressed in layers."""

from canvas import Canvas, grid

FACE = """
    ....aaaaaaaaaaaa....
    ..AAAAAAAAAAAAAAAA..
    ..AAAAAAAAAAAAAAAA..
    ..aaaaaaaaaaaaaaAA..
    ..aaaaaaaaaaaaaaaA..
    ..aaaaaaaaaaaaaaaA..
    aAaaaaaaaaaaaaaaaAAA
    aAaaaaaaaaaaaaaaaAnA
    aAaaaaaaaaaaaaaaaAnA
    .AappaaaaaAaaaappAA.
    ..aaaaaaaaaaaaaaaA..
    ..AaaaaaaaaaaaaaAA..
    ...AaaaaaaaaaaaAA...
    ....AAaaaaaaaAAA....
    ......AAAAAAAA......
    .......nnnnnn.......
    .......AaaAAA.......
    .......AaaaAA.......
"""
SHOULDERS = """
    ......wwww....ww44......
    ...wwwwwwww..wwww4444...
    .wwwwwwwwwwwwwwwwww4444.
    wwwwwwwwwwwwwwwwwwww4444
    wwww4wwwwwwwwwwwwww34444
    wwww4wwwwwwwwwwwwww34444
"""
SMILE = ".d..d. ..dd.."
GRIN = "u....u .uuuu. ..RR.."


def bust(skin: str, cloth: str, iris: str, mouth: str, behind: Canvas | None = None) -> Canvas:
    """`skin` is light, shade, deep shade and blush; `cloth` is light, shade and fold."""
    out = behind or Canvas(32, 32)
    out.put(grid(FACE).swapped("aAnp", skin), 6, 10)
    out.put(grid(SHOULDERS).swapped("w43", cloth), 4, 26)
    out.put(grid(".kk......kk. kwk......wkk .kk......kk. .BB......BB.").swapped("B", iris), 10, 15)
    return out.put(mouth, 13, 21)


def wayfarer() -> Canvas:
    out = bust("aAnp", "eSt", "B", SMILE, Canvas(32, 32).oval((4, 8, 27, 24), "d"))
    out.put(
        """
        .dddddddddddddddddddddd.
        dnnndnnnnddnnnndddnndddd
        nntnnntnd.dntnd..dnnnddd
        ntnnd.nd...nnd.....dnndd
        ntnd................dndd
        nnd..................ndd
        nn....................dd
        .n....................d.
    """,
        4,
        10,
    )
    out.put(
        """
        ........................wwR...
        ...........bbbbbbB.....wwRR...
        .........bbccbbbbbBB..wwRRr...
        ........bccbbbbbbbBBB.wRRr....
        ........bcbbbbbbbbBBBwRRr.....
        ........YYyyyyyyyyoooRrr......
        ...bbbbbyyyyyyyyooooonBBBBB...
        .bbcccbbbbbbbbbbbbbbbbbbBBBBB.
        bccbbbbbbbbbbbbbbbbbbbBBBBBBBN
        .BBBBBBBBBBBBBBBBBBBBBBBNNNNN.
    """,
        1,
        1,
    )
    out.put("nd nd nd nd nd", 7, 27).put("nd nd nd nd nd", 23, 27)
    return out.put(
        """
        .RRRr......rrrr.
        RRAARRRRRRRRrrrx
        .rRRRRRRRRrrRRx.
        ...rrrrrrrxRRr..
        ...........RRrx.
        ...........Rrrx.
    """,
        8,
        25,
    )


def castaway() -> Canvas:
    out = bust("AndR", "w43", "u", GRIN, Canvas(32, 32).oval((5, 6, 26, 22), "u"))
    for y in (28, 31):
        for x in range(4, 28):
            if out[x, y] in "w43":
                out[x, y] = "B" if out[x, y] == "w" else "N"
    out.put(
        """
        ..........d...dd............
        ......d..ddu.ddu..u.........
        ......ddddduddduuuu.........
        ...d.ddndddddnduuduuu.......
        ...dddnddudddduudduuuuu.....
        ....dddduuddduuuuuuuuu......
        ...RRRRRRRRRRRRRRrrrrrr..RR.
        ..RRwwRRRRRwwRRRRRr44rrrRRr.
        ..RRwwRRRRRwwRRRrrr44rxRrr..
        ..rrrrrrrrrrrrrrrrrrxxxrxr..
        ..uduuu.udu...uu..uuuuu.Rrr.
        ..duuu...u.........uuuu..Rr.
        ..uuu................uu...r.
        ...u.................u......
    """,
        3,
        2,
    )
    return out.put("y y", 6, 20).put("d....d .d..d. ..ee.. ..Pp..", 13, 26)


def keeper() -> Canvas:
    out = bust("aAnp", "Vvv", "v", SMILE).put(
        """
        .........4www43.........
        ........4ww44433..yY....
        ........4w444332yyo.....
        .....yoo.333322.........
        ......44wwww444443......
        ....4wwwww4w4w444433....
        ...4www4ww434w4434433...
        ..4ww44ww44334w4434433..
        ..ww44ww443..344443433..
        .4w44w443......34443333.
        .4w4443..........344332.
        .4443..............3332.
        .443................332.
        .43..................32.
        ..3..................2..
    """,
        4,
        1,
    )
    rim = ".nnnn. n....n n....n n....n .nnnn."
    out.rect((10, 15, 21, 18), "a").put(rim, 9, 15).put(rim, 17, 15).put("nn", 15, 16)
    for x in (10, 18):
        out.put("ewke ekke ekke", x, 16).put("333", x, 14)
    return out.put(
        """
        ..lll........VVV..
        .lllllw....4VVVVv.
        llVllllwYy4VVVVvVv
        ..VVVlllyoVVVvvv..
        .....VVVllVvv.....
    """,
        7,
        25,
    )


def ferryman() -> Canvas:
    out = bust("tndA", "yon", "u", SMILE).put(
        """
        .......wwwwwwwww4.......
        ...wwwwwwwwwwwwwww444...
        .wwwwwwwwwwYywwwww44443.
        .4wwwwwwwwYyyowww444433.
        ..444444444yo444443333..
        ...BBNNNNNNNNNNNNNNNN...
        ...yyyyyyyyyyyyoooooo...
        ..NBbbBBBBBBNNNNNNNNNN..
        .43NNNNNNNNNNNNNNNNNN32.
        .443................332.
        .43..wwww......4444..32.
        .43..................32.
    """,
        4,
        3,
    )
    out.put("Yy..............yo YYy............yoo .Yyy..........yoo. ..ooo........nnn..", 7, 26)
    return out.put(
        """
        44................33
        4w4......AA......433
        4ww4..wwwnnw44..4433
        4wwwwwwww44ww4444433
        .4www44uuuuuu344433.
        .4wwwww4uRRu4444333.
        ..4ww4www4444434332.
        ...44w4wwww4443332..
        .....444w4443332....
        ........44333.......
    """,
        6,
        18,
    )


def gardener() -> Canvas:
    out = bust("nduR", "w43", "u", GRIN, Canvas(32, 32).oval((4, 8, 27, 23), "u"))
    out.put("uuuuuuuuuuuuuuuuuu uuduuu..uuuduuuuuu uduu......uuu..uuu uu..............uu", 7, 11)
    out.put("jj........jj jj........jj cjjjjjjjjjjj jyjjjjjjjjyj jjjjNNNNjjjj", 10, 27)
    for x in (4, 24):
        out.put(".uu. uduu uuu. .duu uuuu .Rr. uduu .uu.", x, 21)
    return out.put(
        """
        ...........YYYYyyy............
        .........YYYyYyyyyyo..........
        ........YYyYYyyyoyyooPP.......
        ........YYYyyyyyyyooPwPp......
        ........RRRRRRRrrrrPPyopp.....
        ....YYYYrrrrrrrrrrrxPoppgh....
        .YYYYyYYYyyyyyyyyyyyhppoHooo..
        YYyYYYyyyyoyyyoyyyoyyyoyyoooo.
        Yyyyyoyyoooooooooooooooooooonn
        .oooonnn..............nnnnnn..
    """,
        1,
        2,
    )


def child() -> Canvas:
    out = bust("aAnp", "Ppr", "H", ".xxxx. .xRRx. ..xx..")
    out.put(
        """
        ..............oo..............
        .............o................
        ..........oooooooRR...........
        ..oo....ooyyyoooooooRR....RR..
        .oyyo..oyyyooooyooooRRR..ooRR.
        oyyoojcoyooooooooooooRRcjoooRR
        oyooRjjooooRooooRoooRRRjjRooRR
        oooR..oooooRooooRooooRRR..RoRr
        ooRR..oooRR.oooR.RooRRRR..RRRr
        .oR...ooR....oR....RRRRr...Rr.
        .oR...oR..............Rr...Rr.
        ..R...R................r...r..
    """,
        1,
        4,
    )
    out.put("A.A........A.A", 9, 20)
    return out.put("www......w44 wwwww..ww444 .www4rr4444.", 10, 26)


def hermit() -> Canvas:
    hood = (
        Canvas(32, 32).oval((3, 3, 28, 29), "d").oval((3, 3, 26, 27), "t").oval((5, 4, 26, 28), "n")
    )
    hood.polygon([(11, 4), (17, 1), (21, 5)], "n").line([(10, 4), (16, 1)], "t").oval(
        (6, 8, 25, 27), "u"
    )
    out = bust("aAnA", "ndu", "f", SMILE, hood)
    out.put(".wwww....w444. wwww4....44443 w4..........43", 9, 13).put("..gG .ghh ghH. H...", 21, 4)
    return out.put(
        """
        4......aaAA......3
        w4.....aRRA.....43
        ww4..wwwAA444..443
        wwwwwwww44ww444443
        4wwww44uuuu3344433
        .4wwwwww44444w443.
        .4ww4wwwwww444433.
        ..4w4www4ww434433.
        ..44ww4w4w443433..
        ...4ww4www44333...
        ....44www4433.....
        ......4ww433......
        .......443........
    """,
        7,
        18,
    )


def parrot() -> Canvas:
    out = Canvas(32, 32).oval((5, 18, 24, 40), "r").oval((6, 5, 24, 24), "r")
    out.oval((6, 5, 22, 21), "R").oval((9, 18, 21, 38), "R")
    out.put(
        "....yo..... yo..yoo.... .yoo.ooR... ..ooRRRRR.. oo.RRRRRRR. .oRRRAARRR. ..RRAARRRR.", 5, 1
    )
    out.oval((13, 9, 22, 18), "4").oval((13, 9, 21, 17), "w").put(".kk. kwkk kkkk .kk.", 16, 11)
    out.put(
        """
        ..YYYy...
        .YYwYyyo.
        .YYYyyyyo
        YYyyyyyyo
        yyyyyyyoo
        ddddoyyoo
        1221.doo.
        .111..oo.
        ..1...o..
    """,
        21,
        11,
    )
    out.put("r...r .r.r. ..r..", 15, 23).put("r...r .r.r. ..r..", 17, 28)
    return out.put(
        """
        ....Yyyy...
        ..YYyyyyo..
        .Yyyoyyoyo.
        .yogyoggoo.
        gGghgghhgH.
        ghbhHbhHHH.
        bcbbcbBbBN.
        bcbBcbBbBN.
        bbbBbbBBN..
    """,
        2,
        23,
    )


def pedlar() -> Canvas:
    pack = Canvas(32, 32).rect((2, 11, 29, 31), "n").rect((2, 11, 4, 31), "t")
    pack.rect((27, 11, 29, 31), "d").rect((2, 17, 29, 17), "u").put("yy yo", 3, 17)
    pack.rect((2, 6, 29, 11), "V").rect((2, 6, 29, 6), "l").rect((2, 11, 29, 11), "v")
    pack.put("lll lvv lvl lll", 1, 7).put("vv vv vv vv", 29, 7)
    pack.put(".3. .3. 443 432 332", 1, 21).put(".u. .Yo Yyo yoo .d.", 28, 19)
    out = bust("aAnp", "Rrx", "d", "...... uwwwwu .uRRu. ..uu..", pack).put(
        """
        ..........gghhH.....Yy..
        .......ggghhhhhHH..Yyo..
        ......gGghhhhhhHHHYyo...
        ......gghhhhhhhHHHyo....
        ......YYyyyyyyyoooo.....
        ..gggggyyyyyyooooonHHH..
        .gGgghhhhhhhhhhhhhHHHHH.
        ghhHHHHHHHHHHHHHHHHHffff
        .HHddnd..........dddfff.
        ...dnd............ddd...
        ...dd..............dd...
    """,
        4,
        3,
    )
    out.put("d.....RR.....d dd.nnnddnnn.dd .ddddd..ddddd.", 9, 19)
    out.put("ee....eS eeeeeeeS .eeyeeS. .eeeeeS. .eeyeeS.", 12, 27)
    return out.put("nd nd nd nd nd", 8, 27).put("nd nd nd nd nd", 22, 27)


def watcher() -> Canvas:
    scarf = Canvas(32, 32).oval((4, 3, 27, 26), "N").oval((4, 3, 25, 24), "j")
    out = bust("aAnp", "jNN", "v", SMILE, scarf).put(
        """
        .......cccccjj......
        ....ccCCccjjjjjw....
        ..ccCcjjwjjjjjjjj...
        .ccwjjjjjjjjwjjjjj..
        .cjjjNNNNNNNNNNjjjw.
        cjjNN4www4344443Njj.
        jjN4www4w43w444433N.
        jN4ww44w4..34443433N
        N4w4443......344333N
        N4443..........3332N
        .443.............32.
        .43...............2.
    """,
        6,
        3,
    )
    out.put("333......333", 10, 14)
    out.put(".YYy......yoo. YyyyYyyyyyyooo .ooyyyyyyooon. ....ooooyyo... ........yoo...", 9, 26)
    return out.put("4w4. ww43 .443 4w4. ww43 .443 4w4. ww43 .Rr. 4w43 .43.", 5, 20)


def faces() -> dict[str, Canvas]:
    people = (
        wayfarer,
        castaway,
        keeper,
        ferryman,
        gardener,
        child,
        hermit,
        parrot,
        pedlar,
        watcher,
    )
    return {draw.__name__: draw().outlined() for draw in people}
