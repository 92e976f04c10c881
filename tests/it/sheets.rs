//! Sheets coming in, and changing under the levels that are painted with them.

use crate::fixtures::{TILE, numbered, questloom, saved, sheet_of};
use crate::window::Window;
use egui::Key;
use image::{Rgba, RgbaImage};
use questloom::base::{Point, Size};
use questloom::content::*;
use questloom::formats::sheet::SheetFile;
use questloom::render::render_level;

/// The middle pixel of each of the first cells of the open level.
fn colours(window: &Window, columns: u32, rows: u32) -> Vec<[u8; 4]> {
    let image = render_level(&mut Default::default(), &window.content(), &window.level(), Default::default()).unwrap();
    (0..rows * columns).map(|index| image.get_pixel(index % columns * TILE + 8, index / columns * TILE + 8).0).collect()
}

/// A saved project whose level shows every tile of a sheet that is 6×3.
fn painted_with_a_sheet() -> Window {
    let mut window = Window::welcome();
    window.drop_files(&[&saved(&sheet_of(&numbered(6, 3)), window.path("land.png"))]);
    window.click("Cut into tiles");
    window.pick_tiles("Tiles of the tileset", 6, (4, 0), (5, 0));
    window.clicks(&["Solid", "Sequential", "Level Home"]);
    window.pick_tiles("Palette", 6, (0, 0), (5, 2));
    window.stroke(&[(2, 1)]);
    window.save_as("Land");
    window
}

fn retouch(sheet: &mut RgbaImage, column: u32, row: u32) {
    (6..11)
        .flat_map(|x| (6..11).map(move |y| (x, y)))
        .for_each(|(x, y)| sheet.put_pixel(column * TILE + x, row * TILE + y, Rgba([255; 4])));
}

#[test]
fn a_sheet_that_changed_while_the_editor_was_closed_scrambles_nothing() {
    let window = painted_with_a_sheet();
    let (before, content) = (colours(&window, 6, 3), window.content());
    // A new column in the middle, two tiles retouched, and one replaced by something else.
    let mut rows = numbered(6, 3);
    (0..).zip(&mut rows).for_each(|(index, row)| row.insert(3, 100 + index));
    rows[2][1] = 200;
    let mut sheet = sheet_of(&rows);
    [(0, 0), (5, 1)].into_iter().for_each(|(column, row)| retouch(&mut sheet, column, row));
    saved(&sheet, window.path("land.png"));

    let mut window = Window::start(window.folder.clone(), Some(&window.path("Land")));
    window.expect("8 moved, 2 repainted, 3 new, 1 unclear");
    window.expect("used in 1 place");
    window.click("Use the new sheet");
    let changed =
        |window: &Window| (0..18).filter(|index| colours(window, 6, 3)[*index] != before[*index]).collect::<Vec<_>>();
    assert_eq!(changed(&window), [0, 10], "only the retouched tiles look different");
    let tile = &window.named::<Tileset>("Land").1.tiles[&4];
    assert_eq!(
        (tile.source, tile.solid, &tile.animation),
        (Source::Cell(Point::new(5, 0)), true, &Some(Animation::of(4..6)))
    );
    window.ctrl(Key::Z);
    assert_eq!(window.content(), content);

    window.click("Level Home");
    window.drop_files(&[&window.path("land.png")]);
    window.clicks(&["The tile in column 2, row 3 was redrawn", "Use the new sheet"]);
    assert_eq!(changed(&window), [0, 10, 13]);
}

#[test]
fn a_retouched_sheet_reloads_by_itself() {
    let mut window = painted_with_a_sheet();
    let mut sheet = sheet_of(&numbered(6, 3));
    retouch(&mut sheet, 1, 0);
    saved(&sheet, window.path("land.png"));
    let has_reloaded = |_| {
        std::thread::sleep(std::time::Duration::from_millis(20));
        window.settle();
        window.shows("Reloaded Land: 1 repainted")
    };
    assert!((0..500).any(has_reloaded));
    assert_eq!(colours(&window, 2, 1)[1], [255; 4]);
}

#[test]
fn the_margin_spacing_and_colour_key_are_suggested() {
    let (plain, mut sheet) =
        (sheet_of(&numbered(5, 4)), RgbaImage::from_pixel(2 + 5 * 17 + 1, 2 + 4 * 17 + 1, Rgba([255, 0, 255, 255])));
    plain.enumerate_pixels().for_each(|(x, y, pixel)| sheet.put_pixel(2 + x + x / TILE, 2 + y + y / TILE, *pixel));
    let folder = tempfile::tempdir().unwrap();
    let file = SheetFile::read(&saved(&sheet, folder.path().join("spaced.bmp"))).unwrap();
    assert_eq!(
        file.suggested_slicing(),
        Slicing { tile_size: Size::square(16), margin: 2, spacing: 1, colour_key: Some(Colour([255, 0, 255])) }
    );
}

#[test]
fn every_format_is_imported_and_a_gif_is_an_animation() {
    let folder = tempfile::tempdir().unwrap();
    let sheet = image::DynamicImage::from(sheet_of(&numbered(4, 2))).into_rgb8();
    let names = ["a.png", "b.jpg", "c.webp", "d.bmp"];
    names.iter().for_each(|name| sheet.save(folder.path().join(name)).unwrap());
    let frame = |(picture, length)| {
        image::Frame::from_parts(sheet_of(&[vec![picture]]), 0, 0, image::Delay::from_numer_denom_ms(length, 1))
    };
    let gif = std::fs::File::create(folder.path().join("torch.gif")).unwrap();
    image::codecs::gif::GifEncoder::new(gif).encode_frames([(0, 50), (1, 200)].map(frame)).unwrap();

    questloom(folder.path()).args(["import", "project", "torch.gif", "--dry-run"]).assert().success();
    assert!(!folder.path().join("project").exists());
    questloom(folder.path()).args(["import", "project", "torch.gif"]).args(names).assert().success();
    let store = questloom::store::open(&folder.path().join("project")).unwrap();
    let tileset = |key| store.saved().by_key::<Tileset>(key).unwrap().data;
    assert_eq!(["a", "b", "c", "d"].map(|key| tileset(key).tiles.len()), [8; 4]);
    let lengths: Vec<_> =
        tileset("torch").tiles[&0].animation.as_ref().unwrap().frames.iter().map(|frame| frame.milliseconds).collect();
    assert_eq!(lengths, [Some(50), Some(200)]);
}

#[test]
fn separate_images_become_tiles_that_stand_on_their_cell() {
    let mut window = Window::welcome();
    let [bush, tree] = [("bush.png", vec![vec![1]]), ("tree.png", vec![vec![2, 3], vec![4, 5]])]
        .map(|(name, rows)| saved(&sheet_of(&rows), window.path(name)));
    window.drop_files(&[&tree, &bush]);
    window.clicks(&["Keep all 2 whole, in one tileset", "Level Home"]);
    window.pick_tiles("Palette", 2, (1, 0), (1, 0));
    window.stroke(&[(0, 1)]);
    assert_eq!(colours(&window, 2, 2), [2, 3, 4, 5].map(crate::fixtures::colour_of));
}

#[test]
fn a_sheet_wider_than_any_texture_is_drawn_and_one_past_the_limit_is_refused() {
    let mut window = Window::welcome();
    window.drop_files(&[&saved(&RgbaImage::new(16_385, 1), window.path("wide.png"))]);
    window.expect("wide.png: the image is 16385×1 pixels; the limit is 16384 a side");
    window.click("OK");
    window.drop_files(&[&saved(&sheet_of(&numbered(1024, 1)), window.path("wide.png"))]);
    window.click("Cut into tiles");
    assert_eq!(window.named::<Tileset>("Wide").1.tiles.len(), 1024);
    let textures = window.harness.ctx.tex_manager();
    assert!(textures.read().allocated().all(|(_, texture)| texture.size.iter().all(|side| *side <= 2048)));
    assert!(textures.read().allocated().any(|(_, texture)| texture.name == "atlas"));
}
