//! CPU time for each frame of the window.

use crate::levels::{Large, large};
use crate::screen::Screen;
use crate::{report, timed};
use egui::{Event, Key, PointerButton};
use questloom::content::*;
use questloom::store::{Store, samples};
use std::time::Duration;

pub fn key(key: Key) -> Vec<Event> {
    vec![Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers: Default::default() }]
}

pub fn samples() {
    let mut screen = Screen::new();
    for sample in &samples::ALL {
        let folder = tempfile::tempdir().unwrap();
        Store::create(folder.path(), &sample.content()).unwrap();
        report(
            &format!("{}: open from disk and draw", sample.key),
            (0..9).map(|_| timed(|| screen.open(folder.path()))).collect(),
        );
        for kind in [Kind::Level, Kind::Tileset, Kind::Dialogue, Kind::Quest, Kind::World, Kind::Food] {
            let first = screen.editor().bench.content().in_key_order(kind)[0].handle();
            screen.editor().bench.open(first);
            screen.settle();
            report(&format!("{}: a frame of the {} editor", sample.key, kind.noun()), screen.film(20, |_| Vec::new()));
        }
        screen.frame(key(Key::F5));
        screen.settle();
        report(&format!("{}: a frame of play, walking", sample.key), screen.film(60, |_| key(Key::D)));
    }
    let mut screen = Screen::new();
    screen.app.edit(large(256, 100, false).content);
    screen.settle();
    screen.film(30, |_| Vec::new());
    println!(
        "  with nothing moving, another frame is asked for: {}",
        if screen.next_repaint == Duration::MAX { "never" } else { "yes" }
    );
}

/// Pans and paints at each zoom, from the whole level down to single tiles.
pub fn zooms(screen: &mut Screen, level: questloom::base::Id<Level>, tile: TileRef) {
    let side = f64::from(screen.editor().bench.content().get(level).unwrap().bounds.size.width);
    screen.editor().panels.kit.take_stamp(Stamp::single(tile));
    for tile_pixels in [900.0 / side, 1.5, 3.0, 4.0, 8.0, 12.0, 14.0, 16.0, 32.0, 96.0] {
        screen.editor().panels.cameras.entry(level.into()).or_default().look_at([side * 8.0; 2], tile_pixels / 16.0);
        screen.settle();
        report(&format!("a frame at {tile_pixels:.1} pixels a tile, panning"), screen.drag(PointerButton::Middle));
        report(&format!("a frame at {tile_pixels:.1} pixels a tile, painting"), screen.drag(PointerButton::Primary));
    }
}

pub fn medium() {
    let (mut screen, Large { content, level, tileset }) = (Screen::new(), large(1024, 1000, true));
    screen.app.edit(content);
    zooms(&mut screen, level, TileRef { tileset, number: 5 });
}
