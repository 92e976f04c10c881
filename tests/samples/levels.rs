//! Levels from the text files in `maps/`: a terrain letter for each corner, an empty line, then props and spots.

use super::tilesets::{Tilesets, terrain};
use questloom::base::{Area, Id, Point, Position, Size, cell_hash};
use questloom::content::*;
use questloom::edit::{documents, paint};
use std::collections::HashMap;

/// Corners clockwise from the top right.
pub fn corner_pattern([a, b, c, d]: [u8; 4]) -> Pattern {
    [0, a, 0, b, 0, c, 0, d, 0]
}

pub struct Map {
    pub id: Id<Level>,
    spots: HashMap<String, Point>,
}

impl Map {
    pub fn add_to(content: &mut Content, art: &Tilesets, name: &str, text: &str) -> Self {
        let rows: Vec<Vec<u8>> =
            text.lines().take_while(|row| !row.is_empty()).map(|row| row.chars().map(terrain).collect()).collect();
        let mut level =
            Level { bounds: Area::of(Size::new(rows[0].len() as i32 - 1, rows.len() as i32 - 1)), ..Level::default() };
        let [ground, details, _, overhead] = std::array::from_fn(|index| level.layers[index].id.0);
        let tileset = content.get(art.overworld(Point::ZERO).tileset).expect("the overworld");
        let ground_tiles = Stamp::from_fn(level.bounds.size, |at| {
            let wanted = corner_pattern(
                [(1, 0), (1, 1), (0, 1), (0, 0)].map(|(x, y)| rows[(at.y + y) as usize][(at.x + x) as usize]),
            );
            let fitting = tileset.terrain_sets[0].patterns.iter().filter(|(_, pattern)| **pattern == wanted);
            let number =
                cell_hash(0, at).weighted(fitting.map(|(number, _)| (*number, 1))).expect("a tile for these corners");
            Some(TileRef { tileset: tileset.id, number }.into())
        });
        paint::put(&mut level, ground, &ground_tiles, Point::ZERO);

        let mut spots = HashMap::new();
        for line in text.lines().skip(rows.len()) {
            let [kind, name, x, y] = line.split_whitespace().collect::<Vec<_>>()[..] else { continue };
            let at = Point::new(x.parse().expect("a column"), y.parse().expect("a row"));
            if kind == "spot" {
                spots.insert(name.into(), at);
                continue;
            }
            let prop = art.prop(name);
            for cell in Area::of(prop.size).points() {
                let layer = if cell.y < prop.overhead_rows { overhead } else { details };
                paint::put(&mut level, layer, &Stamp::single(art.overworld(prop.at + cell)), at + cell);
            }
        }
        Self { id: documents::add(content, name, level), spots }
    }

    pub fn has(&self, spot: &str) -> bool {
        self.spots.contains_key(spot)
    }

    pub fn place(&self, content: &mut Content, spot: &str, role: Role) -> Id<Object> {
        let objects = content.get_mut(self.id).and_then(|level| level.layers.iter_mut().find_map(Layer::objects_mut));
        objects.expect("an object layer").add(Object::new(Position::centre_of(self.spots[spot]), role))
    }

    pub fn pickup(&self, content: &mut Content, spot: &str, item: ItemRef, counts_for: Option<StepRef>) -> Id<Object> {
        self.place(content, spot, Role::Pickup(Pickup { item, counts_for, effects: Vec::new() }))
    }
}
