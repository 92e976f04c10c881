//! The painting tools and the layers, through the window.

use crate::fixtures::{add_tileset, home, numbered, saved, sheet_of, with_tiles};
use crate::window::Window;
use egui::{Event, Key, Modifiers, PointerButton};
use questloom::base::{Fixed, Point, Size};
use questloom::content::*;
use questloom::edit::documents;

fn with_brush(from: (i32, i32), to: (i32, i32)) -> Window {
    let mut window = Window::editing(with_tiles().0);
    window.pick_tiles("Palette", 8, from, to);
    window
}

/// The top left of a layer, with a letter for each tile and a dot for none.
fn picture(window: &Window, layer: usize, width: i32, height: i32) -> Vec<String> {
    let letter = |x, y| window.tile_at(layer, x, y).map_or('.', |number| char::from(b'a' + number as u8));
    (0..height).map(|y| (0..width).map(|x| letter(x, y)).collect()).collect()
}

fn painted(window: &Window) -> usize {
    window.level().census().values().sum()
}

#[test]
fn a_quick_stroke_leaves_no_gaps_and_is_one_undo_step() {
    let mut window = with_brush((0, 0), (0, 0));
    window.stroke(&[(0, 0), (5, 0), (5, 2)]);
    window.stroke(&[(0, 2)]);
    assert_eq!(picture(&window, 0, 7, 3), ["aaaaaa.", ".....a.", "a....a."]);
    window.ctrl(Key::Z);
    assert_eq!(painted(&window), 8);
    window.ctrl(Key::Z);
    assert_eq!(painted(&window), 0);
    window.holding(Modifiers::COMMAND | Modifiers::SHIFT, |window| window.key(Key::Z));
    assert_eq!(painted(&window), 8);
}

#[test]
fn escape_takes_back_the_stroke_in_progress() {
    let mut window = with_brush((0, 0), (0, 0));
    window.hover(window.cell(1, 1));
    window.button(window.cell(1, 1), PointerButton::Primary, true);
    window.hover(window.cell(4, 1));
    window.key(Key::Escape);
    window.hover(window.cell(8, 1));
    window.button(window.cell(8, 1), PointerButton::Primary, false);
    assert_eq!(painted(&window), 0);
}

#[test]
fn a_block_of_tiles_is_painted_whole_and_can_be_flipped_and_turned() {
    let mut window = with_brush((0, 0), (1, 1));
    window.stroke(&[(0, 0), (2, 0)]);
    window.key(Key::X);
    window.stroke(&[(5, 0)]);
    window.key(Key::X);
    window.key(Key::Z);
    window.stroke(&[(8, 0)]);
    assert_eq!(picture(&window, 0, 10, 2), ["abab.ba.ia", "ijij.ji.jb"]);
    assert!(window.level().layers[0].grid().unwrap().get(Point::new(5, 0)).flips().horizontal);
}

#[test]
fn brush_size_lines_and_shapes() {
    let mut window = with_brush((0, 0), (0, 0));
    window.key(Key::CloseBracket);
    window.stroke(&[(0, 0)]);
    window.key(Key::OpenBracket);
    window.key(Key::L);
    window.stroke(&[(0, 2), (6, 6), (2, 4)]);
    window.key(Key::O);
    window.stroke(&[(4, 0), (8, 4)]);
    window.key(Key::R);
    window.click("Hollow");
    window.holding(Modifiers::SHIFT, |window| window.stroke(&[(10, 0), (13, 1)]));
    assert_eq!(
        picture(&window, 0, 14, 5),
        ["aa...aaa..aaaa", "aa..aaaaa.a..a", "a...aaaaa.a..a", ".a..aaaaa.aaaa", "..a..aaa......"]
    );
}

#[test]
fn filling_takes_touching_cells_or_all_alike() {
    let mut window = with_brush((0, 0), (0, 0));
    window.stroke(&[(0, 0), (1, 0)]);
    window.stroke(&[(3, 0), (4, 0)]);
    window.stroke(&[(6, 0)]);
    window.key(Key::G);
    window.pick_tiles("Palette", 8, (1, 0), (1, 0));
    window.stroke(&[(0, 0)]);
    assert_eq!(picture(&window, 0, 7, 1), ["bb.aa.a"]);
    window.click("All alike");
    window.stroke(&[(3, 0)]);
    assert_eq!(picture(&window, 0, 7, 1), ["bb.bb.b"]);
}

#[test]
fn random_painting_follows_the_weights_and_scatter_leaves_gaps() {
    let (mut content, tileset) = with_tiles();
    for (number, weight) in [(0, 90), (1, 10), (2, 0)] {
        content.get_mut(tileset).unwrap().tiles[&number].weight = Weight(weight);
    }
    let mut window = Window::editing(content);
    window.harness.state_mut().editor_mut().unwrap().panels.kit.seed = 7;
    window.pick_tiles("Palette", 8, (0, 0), (2, 0));
    window.clicks(&["Fill", "Random"]);
    window.fill("Scatter", "50");
    window.key(Key::Enter);
    window.stroke(&[(3, 3)]);
    let count = |number| window.level().census().get(&TileRef { tileset, number }).copied().unwrap_or(0);
    assert!(
        (100..155).contains(&count(0)) && (4..28).contains(&count(1)) && count(2) == 0,
        "{:?}",
        [0, 1, 2].map(count)
    );
}

#[test]
fn a_right_drag_picks_up_tiles_which_can_be_kept_as_a_stamp() {
    let mut window = with_brush((0, 0), (2, 0));
    window.stroke(&[(1, 0)]);
    window.drag_with(PointerButton::Secondary, &[window.cell(1, 0), window.cell(2, 0)]);
    window.clicks(&["Stamps", "Keep the brush as a stamp", "Tiles"]);
    window.pick_tiles("Palette", 8, (5, 0), (5, 0));
    window.clicks(&["Stamps", "Paint with Stamp"]);
    window.stroke(&[(0, 1)]);
    assert_eq!(picture(&window, 0, 3, 2), ["abc", "bc."]);
}

#[test]
fn a_selection_moves_turns_limits_painting_and_pastes_into_another_level() {
    let mut window = with_brush((0, 0), (2, 0));
    window.stroke(&[(1, 0)]);
    window.key(Key::M);
    window.stroke(&[(1, 0), (2, 0)]);
    window.stroke(&[(1, 0), (3, 1)]);
    assert_eq!(picture(&window, 0, 5, 3), ["a....", "...bc", "....."]);
    window.key(Key::Z);
    assert_eq!(picture(&window, 0, 5, 3), ["a....", "...b.", "...c."]);
    window.send(Event::Cut);
    window.pick_tiles("Palette", 8, (3, 0), (3, 0));
    window.stroke(&[(0, 1), (4, 1)]);
    assert_eq!(picture(&window, 0, 5, 3), ["a....", "...d.", "....."]);

    window.create("level", "Cave");
    window.click("Layer Overhead");
    window.send(Event::Paste("anything".into()));
    window.stroke(&[(1, 0)]);
    assert_eq!(picture(&window, 3, 2, 2), [".b", ".c"]);
}

#[test]
fn the_wand_adds_and_takes_away() {
    let mut window = with_brush((0, 0), (2, 0));
    window.stroke(&[(1, 0), (4, 0)]);
    window.key(Key::W);
    window.click("All alike");
    window.stroke(&[(0, 0)]);
    window.holding(Modifiers::SHIFT, |window| window.stroke(&[(1, 0)]));
    window.click("All alike");
    window.holding(Modifiers::ALT, |window| window.stroke(&[(3, 0)]));
    window.key(Key::Delete);
    assert_eq!(picture(&window, 0, 6, 1), ["..ca.c"]);
}

#[test]
fn a_tile_is_replaced_in_every_level() {
    let mut window = with_brush((0, 0), (1, 0));
    window.stroke(&[(0, 0)]);
    window.create("level", "Cave");
    window.stroke(&[(1, 0)]);
    window.clicks(&["Edit these tiles", "Replace everywhere with"]);
    window.pick_tiles("Tiles to choose from", 8, (4, 0), (4, 0));
    for (level, row) in [("Level Home", "eb."), ("Level Cave", ".eb")] {
        window.click(level);
        assert_eq!(picture(&window, 0, 3, 1), [row]);
    }
}

#[test]
fn typing_triggers_no_tool_and_a_locked_or_hidden_layer_takes_no_paint() {
    let mut window = with_brush((0, 0), (0, 0));
    window.click("Name");
    window.key(Key::E);
    window.stroke(&[(0, 0)]);
    for (switch, refusal) in [("Lock Ground", "Ground is locked"), ("Hide Ground", "Ground is hidden")] {
        window.click(switch);
        window.stroke(&[(1, 0)]);
        window.expect(refusal);
        window.click(switch);
    }
    assert_eq!(picture(&window, 0, 2, 1), ["a."]);
}

#[test]
fn layers_are_added_grouped_reordered_and_restyled() {
    let mut window = with_brush((0, 0), (0, 0));
    let names = |window: &Window| window.level().layers.iter().map(|layer| layer.name.clone()).collect::<Vec<_>>();
    window.clicks(&["Add a layer", "Tile layer", "Arrange the layer", "Put in a new group"]);
    assert_eq!(names(&window), ["Ground", "Tiles", "Group", "Details", "Objects", "Overhead"]);
    let below_the_middle = egui::vec2(0.0, 6.0);
    window.drag(&[
        window.rect("Layer Overhead").center(),
        window.rect("Layer Details").center(),
        window.rect("Layer Group").center() + below_the_middle,
    ]);
    assert_eq!(names(&window), ["Ground", "Tiles", "Overhead", "Group", "Details", "Objects"]);

    window.clicks(&["Layer Group", "Layer settings"]);
    window.fill("Opacity", "0.5");
    window.fill("Offset across", "32");
    window.click("Layer Overhead");
    let level = window.level();
    assert_eq!(
        level.look_of(&level.layers[2]),
        Look { opacity: Fixed::nearest(0.5), offset: Point::new(32, 0), ..Look::default() }
    );
    window.stroke(&[(2, 0)]);
    assert_eq!(picture(&window, 2, 3, 1), ["a.."], "the paint lands under the pointer, on the shifted layer");
}

#[test]
fn resizing_keeps_the_anchored_side_and_moves_no_tile() {
    let mut window = with_brush((0, 0), (0, 0));
    window.stroke(&[(0, 0), (19, 0)]);
    window.click("Level settings");
    window.fill("Level width", "12");
    window.clicks(&["Keep the right", "Resize"]);
    assert_eq!((window.level().bounds.origin, window.level().bounds.size), (Point::new(8, 0), Size::new(12, 14)));
    assert_eq!(picture(&window, 0, 10, 1), ["........aa"]);
    window.fill("Level height", "20000");
    window.key(Key::Enter);
    window.click("Resize");
    assert_eq!(window.level().bounds.size.height, Size::MAX_SIDE);
}

#[test]
fn an_isometric_level_is_painted_under_the_pointer() {
    let mut window = with_brush((0, 0), (0, 0));
    window.clicks(&["Level settings", "View", "Isometric", "Rectangle"]);
    window.stroke(&[(1, 0), (3, 1)]);
    assert_eq!(picture(&window, 0, 5, 3), [".aaa.", ".aaa.", "....."]);
    assert_eq!(window.level().tile_size, Size::new(32, 16));
}

#[test]
fn the_first_tile_gives_a_new_level_its_cell_size() {
    let mut content = documents::new_project("Test");
    add_tileset(&mut content, "Large", &sheet_of(&numbered(8, 4)), Size::square(32));
    let mut window = Window::editing(content);
    window.pick_tiles("Palette", 4, (1, 0), (1, 0));
    window.stroke(&[(3, 0)]);
    assert_eq!((window.level().tile_size, picture(&window, 0, 5, 1)), (Size::square(32), vec!["...b.".to_owned()]));
}

#[test]
fn an_image_layer_is_drawn_with_its_offset_and_tint() {
    let (mut content, _) = with_tiles();
    let folder = tempfile::tempdir().unwrap();
    let white = image::RgbaImage::from_pixel(40, 20, image::Rgba([255; 4]));
    let file = questloom::formats::sheet::SheetFile::read(&saved(&white, folder.path().join("sky.png"))).unwrap();
    file.copy_into(&mut content);
    let look = Look { offset: Point::new(10, 0), tint: Colour([255, 0, 0]), ..Look::default() };
    let mut level = content.get(home(&content)).unwrap().data.clone();
    level.layers.push(Layer { look, ..Layer::new("Sky", LayerContent::Image(Some(file.sheet))) });
    let image = questloom::render::render_level(&mut Default::default(), &content, &level, Default::default()).unwrap();
    assert_eq!([9, 10, 49, 50].map(|x| image.get_pixel(x, 5).0), [[0; 4], [255, 0, 0, 255], [255, 0, 0, 255], [0; 4]]);
}
