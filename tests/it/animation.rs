//! The rule of each animation mode, as the canvas draws it and as `render --time` does.

use crate::fixtures::{TILE, colour_of, home, questloom, with_tiles};
use crate::window::Window;
use egui::{Key, Pos2, epaint::Shape};
use questloom::base::{Area, Point, Size};
use questloom::content::*;
use questloom::edit::{Mask, paint};
use questloom::store::Store;
use std::collections::BTreeSet;

const BLOCK: Area = Area::of(Size::new(16, 12));
const TICKS: usize = 12;

/// For each cell of the block, the frame that it shows at each quarter second.
type Film = Vec<Vec<usize>>;

fn animated(animation: Animation) -> Content {
    let (mut content, tileset) = with_tiles();
    content.get_mut(tileset).unwrap().tiles[&0].animation = Some(animation);
    let level = content.get_mut(home(&content)).unwrap();
    let ink = |number| paint::Ink::Stamp { stamp: Stamp::single(TileRef { tileset, number }), anchor: Point::ZERO };
    paint::paint(level, level.layers[0].id.0, &Mask::rectangle(BLOCK), &ink(4));
    paint::paint(level, level.layers[0].id.0, &Mask::rectangle(BLOCK), &ink(0));
    // Still copies of the frames, which tell where each is in the window's texture.
    (1..4).for_each(|number| {
        paint::put(
            level,
            level.layers[0].id.0,
            &Stamp::single(TileRef { tileset, number }),
            Point::new(number as i32, 13),
        )
    });
    content
}

fn film(mut frames_at: impl FnMut(f64) -> Vec<usize>) -> Film {
    let moments: Vec<_> = (0..TICKS).map(|tick| frames_at(120.1 + tick as f64 / 4.0)).collect();
    (0..BLOCK.size.count()).map(|cell| moments.iter().map(|frames| frames[cell]).collect()).collect()
}

fn on_canvas(window: &mut Window, time: f64) -> Vec<usize> {
    window.time = time;
    window.settle();
    let meshes = window
        .harness
        .output()
        .shapes
        .iter()
        .filter_map(|clipped| if let Shape::Mesh(mesh) = &clipped.shape { Some(mesh) } else { None });
    let quads: Vec<_> = meshes.flat_map(|mesh| mesh.vertices.as_chunks::<4>().0).collect();
    let (area, size) = (window.rect("Level area"), Level::USUAL_SIZE);
    let texel = |cell: Point| -> Pos2 {
        let corner =
            area.lerp_inside(egui::vec2(cell.x as f32 / size.width as f32, cell.y as f32 / size.height as f32));
        quads.iter().find(|quad| quad[0].pos.distance(corner) < 1.0).expect("the tile is drawn")[0].uv
    };
    let stills = [1, 2, 3].map(|x| texel(Point::new(x, 13)));
    BLOCK
        .points()
        .map(|cell| stills.iter().position(|still| *still == texel(cell)).map_or(0, |index| index + 1))
        .collect()
}

/// Films the animation both ways, which must agree.
fn filmed(animation: Animation) -> Film {
    let (folder, content) = (tempfile::tempdir().unwrap(), animated(animation));
    Store::create(&folder.path().join("project"), &content).unwrap();
    let rendered = film(|time| {
        questloom(folder.path())
            .args(["render", "project", "--out", "level.png", "--time", &time.to_string()])
            .assert()
            .success();
        let image = image::open(folder.path().join("level.png")).unwrap().into_rgba8();
        let frame = |cell: Point| {
            (0..4).position(|frame| {
                image.get_pixel(cell.x as u32 * TILE + 8, cell.y as u32 * TILE + 8).0 == colour_of(frame)
            })
        };
        BLOCK.points().map(|cell| frame(cell).unwrap()).collect()
    });
    let mut window = Window::editing(content);
    assert_eq!(film(|time| on_canvas(&mut window, time)), rendered);
    rendered
}

fn in_mode(mode: AnimationMode) -> Animation {
    Animation { mode, ..Animation::of(0..4) }
}

fn distinct<T: Ord>(items: impl IntoIterator<Item = T>) -> usize {
    items.into_iter().collect::<BTreeSet<_>>().len()
}

#[test]
fn sequential_shows_one_frame_everywhere() {
    assert!(filmed(in_mode(AnimationMode::Sequential)).iter().all(|cell| cell[..] == [0, 1, 2, 3].repeat(3)));
    assert_eq!(Timeline::new(&Animation::of(0..4)).unwrap().at(0, Point::ZERO, 0, 1_300_000).tile, 1);
}

#[test]
fn ping_pong_doubles_no_end() {
    assert!(filmed(in_mode(AnimationMode::PingPong)).iter().all(|cell| cell[..] == [0, 1, 2, 3, 2, 1].repeat(2)));
}

#[test]
fn random_start_keeps_the_order() {
    let film = filmed(in_mode(AnimationMode::RandomStart));
    assert!(film.iter().all(|cell| cell.windows(2).all(|pair| pair[1] == (pair[0] + 1) % 4)));
    assert_eq!(distinct(&film), 4);
}

#[test]
fn random_draws_from_the_whole_set_and_can_avoid_repeats() {
    let steps = |film: Film| distinct(film.iter().flat_map(|cell| cell.windows(2)).map(<[usize]>::to_vec));
    assert_eq!(steps(filmed(in_mode(AnimationMode::Random))), 16);
    let film = filmed(Animation { avoid_repeats: true, ..in_mode(AnimationMode::Random) });
    assert!(film.iter().all(|cell| cell.windows(2).all(|pair| pair[0] != pair[1])));
    assert_eq!(steps(film), 12);
}

#[test]
fn shuffled_shows_each_frame_once_in_any_four_ticks_and_every_order_occurs() {
    let film = filmed(in_mode(AnimationMode::Shuffled));
    assert!(film.iter().all(|cell| cell.windows(4).all(|ticks| distinct(ticks) == 4)));
    assert_eq!(distinct(&film), 24);
}

#[test]
fn frames_keep_their_own_lengths() {
    let mut animation = Animation::of(0..3);
    animation.frames[1].milliseconds = Some(1000);
    assert_eq!(filmed(animation)[0][..7], [0, 1, 1, 1, 1, 2, 0]);
}

#[test]
fn only_the_button_rerolls_a_cell() {
    let mut window = Window::editing(animated(in_mode(AnimationMode::Shuffled)));
    let before = on_canvas(&mut window, 200.0);
    window.pick_tiles("Palette", 8, (0, 0), (0, 0));
    window.stroke(&[(2, 2), (18, 2)]);
    window.click("Level settings");
    window.fill("Level width", "25");
    window.clicks(&["Keep the right", "Resize"]);
    let level = window.level();
    let image = questloom::render::render_level(&mut Default::default(), &window.content(), &level, Default::default())
        .unwrap();
    assert!(
        BLOCK
            .points()
            .zip(&before)
            .all(|(cell, frame)| image.get_pixel((cell.x as u32 + 5) * TILE + 8, cell.y as u32 * TILE + 8).0
                == colour_of(*frame as u32))
    );
    window.ctrl(Key::Z);
    let folder = window.save_as("Rolled");
    let mut window = Window::start(window.folder.clone(), Some(&folder));
    assert_eq!(on_canvas(&mut window, 300.0), before);
    window.clicks(&["Level settings", "Re-roll animations"]);
    assert_ne!(on_canvas(&mut window, 400.0), before);
}

#[test]
fn frames_are_added_timed_reordered_and_made_for_a_whole_block() {
    let mut window = Window::editing(with_tiles().0);
    let frames = |window: &Window, number: u32| {
        window.named::<Tileset>("Tiles").1.tiles[&number].animation.clone().unwrap().frames
    };
    let tiles =
        |window: &Window, number: u32| frames(window, number).iter().map(|frame| frame.tile).collect::<Vec<_>>();
    window.click("Tileset Tiles");
    window.pick_tiles("Tiles of the tileset", 8, (0, 2), (0, 2));
    window.click("Add frames");
    window.pick_tiles("Tiles of the tileset", 8, (7, 0), (7, 0));
    window.pick_tiles("Tiles of the tileset", 8, (2, 3), (3, 3));
    window.click("Add frames");
    window.fill("Length of frame 2", "80");
    window.key(Key::Enter);
    window.drag(&["Frame 2", "Frame 3", "Frame 4"].map(|frame| window.rect(frame).center()));
    assert_eq!((tiles(&window, 16), frames(&window, 16)[3].milliseconds), (vec![16, 26, 27, 7], Some(80)));

    window.pick_tiles("Tiles of the tileset", 8, (0, 0), (1, 1));
    window.clicks(&["Animate the block", "Shuffled"]);
    assert_eq!([0, 9].map(|number| tiles(&window, number)), [[0, 2, 4, 6], [9, 11, 13, 15]]);
    assert_eq!(window.named::<Tileset>("Tiles").1.tiles[&9].animation.as_ref().unwrap().mode, AnimationMode::Shuffled);
}
