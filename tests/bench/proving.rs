//! How fast the prover is, how often it is not sure, and that it is never wrong.

use crate::brute_force::truth_of;
use crate::large_games::large_game;
use crate::small_games::small_game;
use crate::{report, timed};
use questloom::prove::{self, Proof, Verdict};
use questloom::store::samples::Sample;
use rayon::prelude::*;
use std::collections::BTreeMap;

fn tally(verdicts: impl IntoIterator<Item = Verdict>) -> BTreeMap<Verdict, usize> {
    verdicts.into_iter().fold(BTreeMap::new(), |mut counts, verdict| {
        *counts.entry(verdict).or_default() += 1;
        counts
    })
}

/// Prints the share of games with any verdict of not sure, and how their reasons begin.
fn report_doubts(what: &str, proofs: &[Proof]) {
    let doubt = |proof: &Proof| {
        proof
            .quests
            .values()
            .chain([&proof.game])
            .find(|finding| finding.verdict == Verdict::NotSure)
            .map(|finding| finding.reason.clone())
    };
    let mut reasons = BTreeMap::<String, usize>::new();
    for reason in proofs.iter().filter_map(doubt) {
        *reasons
            .entry(
                reason
                    .0
                    .iter()
                    .map(|(text, link)| if link.is_some() { "_" } else { text })
                    .collect::<String>()
                    .chars()
                    .take(90)
                    .collect(),
            )
            .or_default() += 1;
    }
    let count: usize = reasons.values().sum();
    println!(
        "  {what}: not sure of something in {count} of {} ({:.2}%)",
        proofs.len(),
        count as f64 * 100.0 / proofs.len() as f64
    );
    println!(
        "    their quests: {:?}",
        tally(proofs.iter().flat_map(|proof| proof.quests.values().map(|finding| finding.verdict)))
    );
    reasons.iter().for_each(|(reason, count)| println!("    {count:>4} × {reason}"));
}

pub fn speed() {
    let wayfarer = Sample::named("wayfarer").unwrap().content();
    report("wayfarer: verdicts", (0..9).map(|_| timed(|| prove::search(&wayfarer))).collect());
    report(
        "wayfarer: with replays and unseen dialogue",
        (0..9).map(|_| timed(|| assert_eq!(Proof::new(&wayfarer).game.verdict, Verdict::Finishable))).collect(),
    );
    for (seed, traps) in [(1, 0), (2, 0), (3, 1)] {
        let (content, what) = (large_game(seed, 1000, traps), format!("1,000 quests and 200 groups, seed {seed}"));
        report(&format!("{what}: verdicts"), (0..3).map(|_| timed(|| prove::search(&content))).collect());
        let memory = allocation_counter::measure(|| {
            println!("    {:?}", tally(prove::search(&content).into_iter().map(|(_, verdict)| verdict)))
        });
        println!("    {} MB at most", memory.bytes_max >> 20);
        report("with replays and unseen dialogue", vec![timed(|| report_doubts("replayed", &[Proof::new(&content)]))]);
    }
    let proofs: Vec<_> =
        (0..300).into_par_iter().map(|seed| Proof::new(&large_game(seed, 10 + seed as usize % 70, 3))).collect();
    report_doubts("games of 10 to 80 quests", &proofs);
}

/// `QUESTLOOM_SEEDS` says how many games.
pub fn against_brute_force() {
    let count = std::env::var("QUESTLOOM_SEEDS").map_or(5000, |count| count.parse().unwrap());
    let check = |seed: u64| {
        let proof = Proof::new(&small_game(seed));
        let faults = truth_of(&proof.content, 5000).map(|truth| truth.faults_in(&proof));
        faults.iter().flatten().for_each(|fault| println!("  seed {seed}: {fault}"));
        (proof, faults)
    };
    let (proofs, faults): (Vec<_>, Vec<_>) = (0..count).into_par_iter().map(check).unzip();
    let wrong = faults.iter().flatten().filter(|faults| !faults.is_empty()).count();
    println!(
        "  {} small games played in every way, with a wrong verdict or run in {wrong}",
        faults.iter().flatten().count()
    );
    report_doubts("small games", &proofs);
    assert_eq!(wrong, 0);
}
