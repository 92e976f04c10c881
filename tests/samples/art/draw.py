"""Write every sheet, index.json and the application icon. Needs Pillow: python3 draw.py"""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path

from PIL import Image

import characters
import portraits
import props
import terrain
import wildlife
from canvas import Canvas, sprite
from foods import FOODS
from icon import icon
from items import ITEMS

HERE = Path(__file__).resolve().parent


def save_sheet(name: str, tiles: list[Canvas], columns: int) -> None:
    size = tiles[0].width
    out = Canvas(columns * size, -(-len(tiles) // columns) * size)
    for n, tile in enumerate(tiles):
        out.put(tile, n % columns * size, n // columns * size)
    out.rgba().save(HERE / name, optimize=True)


def cells(names: Iterable[str], columns: int) -> dict[str, list[int]]:
    return {name: [n % columns, n // columns] for n, name in enumerate(names)}


def section(title: str, entries: Mapping[str, object]) -> str:
    """One entry a line keeps the index readable in a diff."""
    lines = ",\n".join(f'    "{name}": {json.dumps(entry)}' for name, entry in entries.items())
    return f'  "{title}": {{\n{lines}\n  }}'


def main() -> None:
    ground = terrain.sheet()
    scenery, prop_index = props.pack(ground.height // 16)
    overworld = (
        Canvas(256, ground.height + scenery.height).put(ground).put(scenery, 0, ground.height)
    )
    overworld.rgba().save(HERE / "overworld.png", optimize=True)

    cast, faces = characters.rows() | wildlife.rows(), portraits.faces()
    things = {name: sprite(text) for name, text in (FOODS | ITEMS).items()}
    save_sheet("characters.png", [frame for row in cast.values() for frame in row], 4)
    save_sheet("portraits.png", list(faces.values()), 4)
    save_sheet("items.png", list(things.values()), 8)
    sections = [
        section("props", prop_index),
        section("characters", {name: row for row, name in enumerate(cast)}),
        section("portraits", cells(faces, 4)),
        section("items", cells(things, 8)),
    ]
    (HERE / "index.json").write_text("{\n" + ",\n".join(sections) + "\n}\n")

    large = icon().rgba().resize((128, 128), Image.Resampling.NEAREST)
    large.save(HERE.parents[2] / "assets" / "icon.png", optimize=True)


if __name__ == "__main__":
    main()
