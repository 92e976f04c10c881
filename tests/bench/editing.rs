//! Editing a level of 4096×4096 cells with four full layers and 10,000 objects.

use crate::levels::{Large, large};
use crate::screen::Screen;
use crate::{frames, report, timed};
use questloom::base::{Area, Dice, Id, Point, Size};
use questloom::content::*;
use questloom::edit::{History, Mask, paint, shapes};
use questloom::store::Store;
use std::time::Duration;

/// One undo step that paints the bottom layer.
pub fn stroke(history: &mut History, level: Id<Level>, tile: TileRef, shape: impl FnOnce(&Level) -> Mask) {
    history.edit("Paint", None, |content| {
        let level = content.get_mut(level).unwrap();
        let ink = paint::Ink::Stamp { stamp: Stamp::single(tile), anchor: Point::ZERO };
        paint::paint(level, level.layers[0].id.0, &shape(level), &ink);
    });
    history.end_gesture();
}

/// Times filling a layer of one tile with another by the fill tool, and undoing that.
pub fn fill(side: i32) -> (Vec<Duration>, Vec<Duration>) {
    let Large { content, level, tileset } = large(side, 0, false);
    let mut history = History::new(content);
    stroke(&mut history, level, TileRef { tileset, number: 1 }, |level| Mask::rectangle(level.bounds));
    let flooded = |level: &Level| shapes::touching(level.layers[0].grid().unwrap(), level.bounds, Point::ZERO);
    (2..9)
        .map(|number| {
            (timed(|| stroke(&mut history, level, TileRef { tileset, number }, flooded)), timed(|| history.undo()))
        })
        .unzip()
}

/// The most memory that the process has held, where the system tells.
fn peak_memory() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kilobytes =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse::<u64>().ok());
    kilobytes.map_or("unknown".into(), |kilobytes| format!("{} MB", kilobytes / 1000))
}

pub fn huge() {
    let (fills, undos) = fill(2048);
    report("fill a 2048×2048 layer", fills);
    report("undo it", undos);

    let folder = tempfile::tempdir().unwrap();
    Store::create(&folder.path().join("first"), &large(4096, 10_000, true).content).unwrap();
    // A process of its own, whose peak memory is that of this work alone.
    assert!(
        std::process::Command::new(std::env::current_exe().unwrap())
            .env(PROJECT, folder.path())
            .status()
            .unwrap()
            .success()
    );
}

/// The variable that tells the second process where the level is.
pub const PROJECT: &str = "QUESTLOOM_BENCH_PROJECT";

pub fn work_on(folder: &std::path::Path) {
    let mut screen = Screen::new();
    report("open it in the window", vec![timed(|| screen.open(&folder.join("first")))]);
    let content = screen.editor().bench.content();
    let (level, tile) =
        (content.by_key("home").unwrap().id, TileRef { tileset: content.by_key("tiles").unwrap().id, number: 5 });
    frames::zooms(&mut screen, level, tile);

    let mut store = None;
    report(
        "save all of it in a new folder",
        vec![timed(|| store = Store::create(&folder.join("second"), &content).ok())],
    );
    let (mut store, mut history, mut dice) = (store.unwrap(), History::new(content), Dice(1));
    let mut dab = |history: &mut History| {
        let at = Point::new(dice.roll(4096) as i32, dice.roll(4096) as i32);
        timed(|| stroke(history, level, tile, |_| Mask::rectangle(Area::new(at, Size::square(2)))))
    };
    report(
        "save after one dab",
        (0..9).map(|_| (dab(&mut history), timed(|| store.save(history.content()).unwrap())).1).collect(),
    );
    let mut dabs = Vec::new();
    let allocations = allocation_counter::measure(|| dabs.extend((0..200).map(|_| dab(&mut history))));
    report("a dab with its undo record", dabs);
    println!("  memory kept for each dab: {} KB", allocations.bytes_current / 200 / 1000);
    println!("  peak memory: {}", peak_memory());
}
