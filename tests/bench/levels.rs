//! Large levels of random tiles, which is the worst case for files, caches and undo.

use image::{Rgba, RgbaImage};
use questloom::base::{Area, CHUNK_SIDE, Dice, Id, Point, Position, Size};
use questloom::content::*;
use questloom::edit::{documents, tiles};
use questloom::render::images;

const TILES: u32 = 250;

pub struct Large {
    pub content: Content,
    pub level: Id<Level>,
    pub tileset: Id<Tileset>,
}

/// Four layers with a tile in every cell. With `is_animated`, a fifth of the tiles move, in all five modes.
pub fn large(side: i32, objects: usize, is_animated: bool) -> Large {
    let (mut content, mut dice) = (documents::new_project("Large"), Dice(side as u64));
    let pixel = |x: u32, y: u32| {
        let [red, green, blue, ..] = Dice(u64::from(x / 8 + y / 8 * 100)).bits().to_le_bytes();
        Rgba([red, green, blue, if y >= 80 && (x % 16).abs_diff(8) + (y % 16).abs_diff(8) > 8 { 0 } else { 255 }])
    };
    let png = images::encode_png(&RgbaImage::from_fn(400, 160, pixel)).unwrap();
    let sheet = Sheet { image: AssetName::of(&png), size: Size::new(400, 160) };
    content.assets.insert(sheet.image, png.into());
    let mut tileset = tiles::slice(&Tileset::default(), sheet, Slicing::plain(Size::square(16))).unwrap();
    for (number, mode) in (0..TILES).step_by(5).zip(AnimationMode::ALL.iter().cycle()).filter(|_| is_animated) {
        tileset.tiles[&number].animation = Some(Animation { mode: *mode, ..Animation::of(number..number + 4) });
    }
    let tileset = documents::add(&mut content, "Tiles", tileset);
    let sprite = Some(TileRef { tileset, number: 201 });
    let role = Role::Custom {
        of: documents::add(&mut content, "Thing", ObjectType { sprite, ..ObjectType::default() }),
        values: Vec::new(),
    };

    let mut level = Level { bounds: Area::of(Size::square(side)), ..Level::default() };
    level.layers.insert(0, Layer::new("Base", LayerContent::Tiles(Default::default())));
    let cells: Vec<_> = (0..TILES).map(|number| level.legend.cell(TileRef { tileset, number }.into())).collect();
    for grid in level.layers.iter_mut().filter_map(Layer::grid_mut) {
        for chunk in level.bounds.blocks(Size::square(CHUNK_SIDE)).points() {
            grid.change_chunk(chunk, |chunk| chunk.fill_with(|| cells[dice.roll(cells.len())]));
        }
    }
    let table = level.layers.iter_mut().find_map(Layer::objects_mut).unwrap();
    for _ in 0..objects {
        let [x, y] = [(); 2].map(|()| dice.roll(side as usize) as i32);
        table.add(Object::new(Position::centre_of(Point::new(x, y)), role.clone()));
    }
    let home = content.by_key("home").unwrap().id;
    *content.get_mut(home).unwrap() = level;
    content.get_mut(content.game().first_world).unwrap().cell_size = Size::square(side);
    Large { content, level: home, tileset }
}
