//! Levels look the same here as in Tiled, whose `tmxrasterizer` must be on the path.

use crate::fixtures::{add_tileset, numbered, sheet_of};
use questloom::base::{Area, Dice, Fixed, Flips, Size};
use questloom::content::*;
use questloom::render::render_level;

#[track_caller]
fn compare(orientation: Orientation, cell: Size, tile: Size) {
    let (folder, mut content) = (tempfile::tempdir().unwrap(), Content::default());
    let mut sheet = sheet_of(&numbered(8, 4));
    sheet.enumerate_pixels_mut().filter(|(x, y, _)| (x + 2 * y) % 7 == 0).for_each(|(.., pixel)| pixel.0 = [0; 4]);
    let tileset = add_tileset(&mut content, "Sheet", &sheet, tile);
    let mut level = Level { orientation, tile_size: cell, bounds: Area::of(Size::new(12, 9)), ..Level::default() };
    level.layers[1].look.tint = Colour([255, 128, 64]);
    level.layers[3].look.opacity = Fixed::nearest(0.6);
    let mut dice = Dice(1);
    for grid in level.layers.iter_mut().filter_map(Layer::grid_mut) {
        // Tiled makes its picture larger for tiles that stick out, so the edges stay empty.
        for at in level.bounds.grown(-2).points() {
            let [horizontal, vertical, diagonal, is_painted] = [(); 4].map(|()| dice.roll(2) == 0);
            let painted = Painted {
                tile: TileRef { tileset, number: dice.roll(8) as u32 },
                flips: Flips { horizontal, vertical, diagonal },
            };
            is_painted.then(|| grid.set(at, level.legend.cell(painted)));
        }
    }
    crate::tmx::write(folder.path(), &content, &level);
    assert_cmd::Command::new("tmxrasterizer")
        .current_dir(folder.path())
        .args(["--no-smoothing", "map.tmx", "tiled.png"])
        .assert()
        .success();
    let theirs = image::open(folder.path().join("tiled.png")).unwrap().into_rgba8();
    let ours = render_level(&mut Default::default(), &content, &level, Default::default()).unwrap();
    assert_eq!(ours.dimensions(), theirs.dimensions());
    // Blending rounds differently.
    assert_eq!(ours.iter().zip(theirs.iter()).filter(|(a, b)| a.abs_diff(**b) > 3).count(), 0);
}

#[test]
#[ignore = "needs Tiled"]
fn flips_tint_and_opacity_match() {
    compare(Orientation::Orthogonal, Size::square(16), Size::square(16));
}

#[test]
#[ignore = "needs Tiled"]
fn tiles_larger_than_a_cell_match() {
    compare(Orientation::Orthogonal, Size::square(16), Size::new(16, 32));
}

#[test]
#[ignore = "needs Tiled"]
fn isometric_levels_match() {
    compare(Orientation::Isometric, Size::new(32, 16), Size::square(32));
}
