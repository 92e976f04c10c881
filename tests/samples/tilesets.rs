//! The four tilesets that the samples share.

use questloom::base::{Area, Fixed, Id, Point, Size};
use questloom::content::*;
use questloom::edit::tiles::{FramesLie, animate_block};
use questloom::edit::{documents, terrain_templates};
use questloom::formats::sheet::SheetFile;
use serde::Deserialize;
use std::{collections::HashMap, path::Path};

/// Each terrain's letter in the maps, name and colour. Its number in patterns is its place here, from 1.
pub const TERRAINS: [(char, &str, [u8; 3]); 7] = [
    ('~', "Deep water", [52, 110, 200]),
    ('-', "Shallows", [96, 200, 220]),
    ('.', "Sand", [244, 222, 160]),
    ('g', "Grass", [140, 200, 92]),
    ('p', "Path", [214, 150, 96]),
    ('m', "Marsh", [150, 120, 200]),
    ('t', "Thicket", [36, 104, 72]),
];

pub fn terrain(letter: char) -> u8 {
    TERRAINS.iter().position(|(own, ..)| *own == letter).expect("a terrain's letter") as u8 + 1
}

#[derive(Deserialize)]
pub struct Prop {
    pub at: Point,
    pub size: Size,
    solid: Vec<Point>,
    pub overhead_rows: i32,
    frames: u32,
}

#[derive(Deserialize)]
struct Index {
    props: HashMap<String, Prop>,
    characters: HashMap<String, i32>,
    portraits: HashMap<String, Point>,
    items: HashMap<String, Point>,
}

struct Cut {
    id: Id<Tileset>,
    numbers: HashMap<Point, u32>,
}

impl Cut {
    fn tile(&self, cell: Point) -> TileRef {
        TileRef { tileset: self.id, number: self.numbers[&cell] }
    }
}

pub struct Tilesets {
    index: Index,
    overworld: Cut,
    characters: Cut,
    portraits: Cut,
    items: Cut,
}

impl Tilesets {
    pub fn add_to(content: &mut Content) -> Self {
        let index: Index = serde_json::from_str(include_str!("art/index.json")).expect("the art's index");
        let mut add = |name: &str, side: i32, prepare: &dyn Fn(&mut Tileset)| {
            let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/samples/art/{name}.png"));
            let file = SheetFile::read(&path).expect("the art");
            let mut tileset = file.tileset(Slicing::plain(Size::square(side))).expect("a sheet of whole tiles");
            prepare(&mut tileset);
            file.copy_into(content);
            Cut { numbers: tileset.numbers_by_cell(), id: documents::add(content, &file.name(), tileset) }
        };
        let overworld = add("overworld", 16, &|tileset| prepare_overworld(tileset, &index));
        let characters = add("characters", 16, &|tileset| {
            for (name, row) in &index.characters {
                let walks = ["-down", "-up", "-right"].iter().any(|ending| name.ends_with(ending));
                animate(
                    tileset,
                    Area::new(Point::new(0, *row), Size::square(1)),
                    AnimationMode::Sequential,
                    if walks { 8 } else { 3 },
                );
            }
        });
        Self {
            overworld,
            characters,
            portraits: add("portraits", 32, &|_| {}),
            items: add("items", 16, &|_| {}),
            index,
        }
    }

    pub fn overworld(&self, cell: Point) -> TileRef {
        self.overworld.tile(cell)
    }

    pub fn prop(&self, name: &str) -> &Prop {
        &self.index.props[name]
    }

    pub fn sprite(&self, name: &str) -> Option<TileRef> {
        (!name.is_empty()).then(|| self.characters.tile(Point::new(0, self.index.characters[name])))
    }

    pub fn portrait(&self, name: &str) -> Option<TileRef> {
        self.index.portraits.get(name).map(|cell| self.portraits.tile(*cell))
    }

    pub fn icon(&self, name: &str) -> Option<TileRef> {
        Some(self.items.tile(self.index.items[name]))
    }

    pub fn player(&self, name: &str) -> Player {
        let [walking_down, walking_up, walking_right] =
            ["down", "up", "right"].map(|way| self.sprite(&format!("{name}-{way}")));
        Player {
            sprite: self.sprite(name),
            walking_down,
            walking_up,
            walking_right,
            portrait: self.portrait(name),
            ..Player::default()
        }
    }
}

/// Four frames, lying to the right.
fn animate(tileset: &mut Tileset, block: Area, mode: AnimationMode, speed: i32) {
    animate_block(tileset, block, FramesLie::Right, 4);
    let numbers = tileset.numbers_by_cell();
    for cell in block.points() {
        let animation = tileset.tiles[&numbers[&cell]].animation.as_mut().expect("just animated");
        (animation.mode, animation.speed, animation.avoid_repeats) =
            (mode, Fixed::whole(speed), mode == AnimationMode::Random);
    }
}

fn prepare_overworld(tileset: &mut Tileset, index: &Index) {
    let numbers = tileset.numbers_by_cell();
    let terrains =
        TERRAINS.iter().map(|(_, name, colour)| Terrain { name: (*name).into(), colour: Colour(*colour) }).collect();
    tileset.terrain_sets.push(TerrainSet { name: "Ground".into(), terrains, ..TerrainSet::default() });
    for (x, y, upper, under) in
        [(0, 0, '.', '-'), (0, 4, '-', '~'), (0, 8, 'g', '.'), (4, 8, 'p', 'g'), (8, 8, 'm', 'g'), (12, 8, 't', 'g')]
    {
        terrain_templates::apply(tileset, 0, Point::new(x, y), terrain(upper), terrain(under));
    }
    // Row 12 has better tiles for unbroken ground than the blocks do.
    let patterns = &mut tileset.terrain_sets[0].patterns;
    for (letter, columns) in [('~', 0..1), ('-', 4..5), ('g', 8..12), ('.', 12..14), ('m', 14..16)] {
        let plain = super::levels::corner_pattern([terrain(letter); 4]);
        patterns.retain(|_, pattern| *pattern != plain);
        patterns.extend(columns.map(|x| (numbers[&Point::new(x, 12)], plain)));
    }
    for (number, pattern) in patterns.clone() {
        let corners = |letter| pattern.iter().filter(|slot| **slot == terrain(letter)).count();
        tileset.tiles[&number].solid = corners('~') > 0 || corners('-') >= 3 || corners('t') >= 2;
    }
    animate(tileset, Area::of(Size::new(4, 8)), AnimationMode::Sequential, 3);
    animate(tileset, Area::new(Point::new(0, 12), Size::square(1)), AnimationMode::RandomStart, 3);
    animate(tileset, Area::new(Point::new(4, 12), Size::square(1)), AnimationMode::Random, 2);
    for (name, prop) in &index.props {
        prop.solid.iter().for_each(|cell| tileset.tiles[&numbers[&(prop.at + *cell)]].solid = true);
        let (mode, speed) = match name.as_str() {
            "campfire" => (AnimationMode::Sequential, 8),
            "fireflies" => (AnimationMode::Shuffled, 3),
            "lamp-post" => (AnimationMode::PingPong, 4),
            _ => (AnimationMode::RandomStart, 3),
        };
        if prop.frames > 1 {
            animate(tileset, Area::new(prop.at, prop.size), mode, speed);
        }
    }
}
