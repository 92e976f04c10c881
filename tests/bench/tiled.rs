//! The same work in Tiled and in Questloom, if `tiled` and `tmxrasterizer` are on the path.

use crate::levels::{Large, large};
use crate::{editing, report, timed, tmx};
use questloom::store::{self, Store};
use std::path::Path;
use std::process::Command;
use std::time::Duration;

const RUNS: usize = 3;

/// Prints how long Tiled takes to read the map, then to apply an edit of every cell of a layer. Its scripts cannot
/// use the fill tool, so the time to find and set the cells is left out.
const SCRIPT: &str = r#"
let start = Date.now();
const map = tiled.mapFormat("tmx").read("map.tmx");
const reading = Date.now() - start;
const edit = map.layerAt(0).edit(), tile = map.tilesets[0].tile(3);
if (tiled.scriptArguments.length > 0)
    for (let y = 0; y < map.height; y++) for (let x = 0; x < map.width; x++) edit.setTile(x, y, tile);
start = Date.now();
edit.apply();
const file = new TextFile("times.txt", TextFile.WriteOnly);
file.write(`${reading} ${Date.now() - start}`);
file.commit();
"#;

fn run(folder: &Path, program: &str, arguments: &[&str]) -> Duration {
    timed(|| assert!(Command::new(program).current_dir(folder).args(arguments).output().unwrap().status.success()))
}

fn scripted(folder: &Path, arguments: &[&str]) -> Vec<Duration> {
    std::fs::write(folder.join("work.js"), SCRIPT).unwrap();
    run(folder, "tiled", &[&["--evaluate", "work.js"], arguments].concat());
    std::fs::read_to_string(folder.join("times.txt"))
        .unwrap()
        .split(' ')
        .map(|time| Duration::from_millis(time.parse().unwrap()))
        .collect()
}

fn side_by_side(what: &str, ours: Vec<Duration>, theirs: Vec<Duration>) {
    let (ours, theirs) = (report(&format!("{what}: Questloom"), ours), report(&format!("{what}: Tiled"), theirs));
    println!("    {:.1} times as fast", theirs.as_secs_f64() / ours.as_secs_f64());
}

pub fn compare() {
    let Ok(version) = Command::new("tiled").arg("--version").output() else {
        return println!("  Tiled is not on the path");
    };
    println!("  {}", String::from_utf8_lossy(&[version.stdout, version.stderr].concat()).trim());
    for side in [32, 256, 2048] {
        let (folder, Large { content, level, .. }) = (tempfile::tempdir().unwrap(), large(side, 0, false));
        let folder = folder.path();
        Store::create(&folder.join("project"), &content).unwrap();
        tmx::write(folder, &content, &content.get(level).unwrap());
        let repeat = |work: &dyn Fn() -> Duration| (0..RUNS).map(|_| work()).collect::<Vec<_>>();
        let size = (side * 16).min(4096).to_string();
        side_by_side(
            &format!("{side}×{side} to a PNG of {size} pixels"),
            repeat(&|| {
                run(
                    folder,
                    env!("CARGO_BIN_EXE_questloom"),
                    &["render", "project", "--out", "ours.png", "--size", &size],
                )
            }),
            repeat(&|| run(folder, "tmxrasterizer", &["--size", &size, "map.tmx", "theirs.png"])),
        );
        if side == 2048 {
            let opening = repeat(&|| timed(|| store::open(&folder.join("project")).unwrap()));
            side_by_side("open 2048×2048", opening, repeat(&|| scripted(folder, &[])[0]));
            side_by_side("fill a 2048×2048 layer", editing::fill(side).0, vec![scripted(folder, &["fill"])[1]]);
        }
    }
}
