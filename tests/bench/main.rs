//! The figures in docs/performance.md: `cargo bench`, or `cargo bench -- WORD` for the parts with that name.

#[path = "../it/brute_force.rs"]
mod brute_force;
#[path = "../it/builder.rs"]
mod builder;
mod editing;
mod foods;
mod frames;
mod large_games;
mod levels;
mod proving;
mod screen;
#[path = "../it/small_games.rs"]
mod small_games;
mod story;
mod tiled;
#[path = "../it/tmx.rs"]
mod tmx;

use std::time::{Duration, Instant};

fn main() {
    if let Some(folder) = std::env::var_os(editing::PROJECT) {
        return editing::work_on(folder.as_ref());
    }
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let parts: [(&str, fn()); 11] = [
        ("samples", frames::samples),
        ("medium", frames::medium),
        ("huge", editing::huge),
        ("graph", story::graph),
        ("epic", story::epic),
        ("timeline", story::timeline),
        ("table", foods::table),
        ("survival", foods::survival),
        ("prover", proving::speed),
        ("brute-force", proving::against_brute_force),
        ("tiled", tiled::compare),
    ];
    for (name, run) in parts.into_iter().filter(|(name, _)| name.contains(&wanted)) {
        println!("\n{name}");
        run();
    }
}

/// Prints the median and the worst of some timings, and returns the median.
fn report(what: &str, mut times: Vec<Duration>) -> Duration {
    times.sort();
    let [median, worst] = [times[times.len() / 2], times[times.len() - 1]].map(|time| time.as_secs_f64() * 1000.0);
    println!("  {what:<58} {median:>9.3} ms   worst {worst:>9.3}");
    times[times.len() / 2]
}

fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    let result = std::hint::black_box(work());
    let time = start.elapsed();
    drop(result);
    time
}
