"""The one palette. Each colour has a letter, so that sprites can be typed as text."""

COLOURS: dict[str, str] = {
    "k": "2b2140",
    "w": "fffcf2",  # ink and white
    "N": "2c4480",
    "B": "3c7cc0",
    "b": "4a9fd2",
    "c": "62c6d8",
    "C": "9ce4e0",
    "j": "2f8f96",  # water
    "F": "1e4448",
    "f": "2b664f",
    "H": "41894f",
    "h": "69ac52",
    "g": "8cc65c",
    "G": "bade74",  # leaves
    "m": "5a9f6a",  # marsh
    "e": "fdf2cc",
    "s": "f4dfa4",
    "S": "e2c088",  # sand
    "u": "50303a",
    "d": "7e4c3a",
    "n": "ab7046",
    "t": "d0a066",  # wood
    "x": "7c2844",
    "r": "c4424c",
    "R": "ec6c56",
    "o": "f59c3e",
    "y": "fcd04e",
    "Y": "fff29a",  # fire
    "q": "d4648e",
    "p": "f48ca6",
    "P": "ffc8d0",
    "v": "5c3c86",
    "V": "9068be",
    "l": "c2a2e4",  # petals
    "1": "4a4868",
    "2": "767a9a",
    "3": "a5acc2",
    "4": "d4dae4",  # stone
    "a": "ffd2a8",
    "A": "e8a27e",  # skin
    "z": "22305048",  # translucent, so one cast shadow suits every ground
}

# Outlines take the darkest shade of the colour they touch, which is softer than black.
OUTLINE: dict[str, str] = {
    letter: dark
    for dark, letters in {
        "k": "kuNv1xF",
        "N": "BbcCj",
        "F": "fHhgGm",
        "u": "dntaAesS",
        "x": "rRqpP",
        "d": "oyY",
        "v": "Vl",
        "1": "234w",
    }.items()
    for letter in letters
}
