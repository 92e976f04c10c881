//! Terrain brushes.

use crate::fixtures::{add_tileset, numbered, sample, sheet_of, with_tiles};
use crate::window::Window;
use proptest::prelude::*;
use questloom::base::{Area, Id, Point, Size};
use questloom::content::*;
use questloom::edit::paint::{Ink, paint};
use questloom::edit::{Mask, terrain::TerrainBrush, terrain_templates};

/// A tileset with one terrain on nothing, in the usual layout.
fn templated(shape: TerrainShape) -> (Id<Tileset>, Tileset) {
    let mut content = Content::default();
    let id = add_tileset(&mut content, "Walls", &sheet_of(&numbered(12, 4)), Size::square(16));
    let mut tileset = content.get(id).unwrap().data.clone();
    tileset.terrain_sets.push(TerrainSet { shape, terrains: vec![Terrain::default()], ..TerrainSet::default() });
    terrain_templates::apply(&mut tileset, 0, Point::ZERO, 1, 0);
    (id, tileset)
}

fn dab(level: &mut Level, (id, tileset): (Id<Tileset>, &Tileset), terrain: u8, shape: &Mask) {
    paint(
        level,
        level.layers[0].id.0,
        shape,
        &Ink::Terrain(TerrainBrush::new(id, tileset, 0, terrain).unwrap().into()),
    );
}

/// Every pair of neighbours agrees about the side and the corners that they share.
fn assert_joined(level: &Level, set: &TerrainSet) {
    let grid = level.layers[0].grid().unwrap();
    let pattern = |at: Point| {
        Some(grid.get(at))
            .filter(|cell| !cell.is_empty())
            .map_or(Pattern::default(), |cell| set.patterns[&cell.number()])
    };
    for at in level.bounds.points() {
        for (side, slots) in
            [(Point::new(1, 0), [(1, 7), (2, 6), (3, 5)]), (Point::new(0, 1), [(3, 1), (4, 0), (5, 7)])]
        {
            for (own, other) in slots.into_iter().filter(|_| level.bounds.contains(at + side)) {
                assert_eq!(pattern(at)[own], pattern(at + side)[other], "at {at:?} towards {side:?}");
            }
        }
    }
}

/// Across the corner of a chunk.
fn cells() -> impl Strategy<Value = Vec<Point>> {
    prop::collection::vec((27..37, 27..37).prop_map(|(x, y)| Point::new(x, y)), 1..50)
}

fn blank_level() -> Level {
    Level { bounds: Area::new(Point::new(22, 22), Size::square(20)), ..Level::default() }
}

proptest! {
    #![proptest_config(crate::properties::config(48))]

    #[test]
    fn tiles_join_up_the_same_in_any_painting_order(shape in prop::sample::select(TerrainShape::ALL), cells in cells()) {
        let (id, tileset) = templated(shape);
        let (mut at_once, mut one_by_one) = { let level = blank_level(); (level.clone(), level) };
        dab(&mut at_once, (id, &tileset), 1, &cells.iter().copied().collect());
        cells.iter().for_each(|cell| dab(&mut one_by_one, (id, &tileset), 1, &[*cell].into_iter().collect()));
        prop_assert_eq!(&at_once, &one_by_one);
        assert_joined(&at_once, &tileset.terrain_sets[0]);
        dab(&mut at_once, (id, &tileset), 0, &cells[..cells.len() / 2].iter().copied().collect());
        assert_joined(&at_once, &tileset.terrain_sets[0]);
    }

    #[test]
    fn land_in_deep_water_gets_its_shore_and_shallows_in_any_order(cells in cells()) {
        static CASTAWAY: std::sync::LazyLock<Content> = std::sync::LazyLock::new(|| sample("castaway"));
        let tileset = CASTAWAY.by_key::<Tileset>("overworld").unwrap();
        let set = &tileset.terrain_sets[0];
        let number = |name: &str| set.terrains.iter().position(|terrain| terrain.name == name).unwrap() as u8 + 1;
        let mut at_once = blank_level();
        dab(&mut at_once, (tileset.id, &tileset), number("Deep water"), &Mask::rectangle(blank_level().bounds));
        let mut one_by_one = at_once.clone();
        dab(&mut at_once, (tileset.id, &tileset), number("Grass"), &cells.iter().copied().collect());
        cells.iter().for_each(|cell| dab(&mut one_by_one, (tileset.id, &tileset), number("Grass"), &[*cell].into_iter().collect()));
        prop_assert_eq!(&at_once, &one_by_one);
        assert_joined(&at_once, set);
    }
}

#[test]
fn the_templates_hold_each_of_the_usual_tiles_once() {
    for (shape, count) in [(TerrainShape::Corners, 16), (TerrainShape::Edges, 16), (TerrainShape::Mixed, 47)] {
        let patterns: std::collections::BTreeSet<_> =
            terrain_templates::patterns(shape, 1, 2).map(|(_, pattern)| pattern).collect();
        assert_eq!(patterns.len(), count);
    }
}

#[test]
fn a_terrain_is_marked_from_a_template_and_by_hand_and_painted_with() {
    let mut window = Window::editing(with_tiles().0);
    window.clicks(&["Tileset Tiles", "Terrains", "Add a terrain set"]);
    window.fill("Name of terrain 1", "Sand");
    window.click("Use the template");
    window.pick_tiles("Tiles of the tileset", 8, (4, 0), (4, 0));
    let palette = window.rect("Tiles of the tileset");
    window.drag(&[palette.min + egui::vec2(4.0, 4.0)]);
    let set = window.named::<Tileset>("Tiles").1.terrain_sets.remove(0);
    assert_eq!((set.patterns.len(), set.patterns[&0]), (16, [0, 0, 0, 0, 0, 0, 0, 1, 0]));

    window.clicks(&["Level Home", "Terrains", "Sand"]);
    window.stroke(&[(3, 3), (6, 3)]);
    assert_eq!(window.level().census().values().sum::<usize>(), 6 * 3);
    assert_joined(&window.level(), &set);
}

#[test]
fn the_island_is_terrain_with_three_kinds_of_moving_water() {
    let content = sample("castaway");
    let (island, tileset) =
        (content.by_key::<Level>("island").unwrap(), content.by_key::<Tileset>("overworld").unwrap());
    let set = &tileset.terrain_sets[0];
    assert_joined(&island, set);
    let modes_of = |terrains: &[&str]| {
        let names = |pattern: &Pattern| {
            pattern
                .iter()
                .filter(|slot| **slot > 0)
                .map(|slot| set.terrains[usize::from(*slot) - 1].name.as_str())
                .collect::<std::collections::BTreeSet<_>>()
        };
        let tiles = island.census().into_keys().filter(|tile| {
            set.patterns.get(&tile.number).is_some_and(|pattern| names(pattern) == terrains.iter().copied().collect())
        });
        tiles.map(|tile| Some(content.tile(tile)?.animation.as_ref()?.mode)).collect::<std::collections::BTreeSet<_>>()
    };
    assert_eq!(modes_of(&["Sand", "Shallows"]), [Some(AnimationMode::Sequential)].into());
    assert_eq!(modes_of(&["Shallows"]), [Some(AnimationMode::Random)].into());
    assert_eq!(modes_of(&["Deep water"]), [Some(AnimationMode::RandomStart)].into());
}
