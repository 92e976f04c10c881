//! References that lead nowhere, and keys that clash.

use super::Survey;
use super::problem::{Problems, Severity};
use crate::base::RawId;
use crate::content::*;
use rustc_hash::FxHashSet;

pub(super) fn check(survey: &Survey, problems: &mut Problems) {
    let content = &survey.content;
    let parts = survey.summaries.values().flat_map(|summary| summary.parts.iter().copied());
    let defined: FxHashSet<RawId> = content.documents().map(|document| document.id).chain(parts).collect();
    let mut keys = FxHashSet::default();
    for (handle, summary) in &survey.summaries {
        let document = &summary.document;
        if !keys.insert((handle.kind, &document.key)) {
            problems.error(
                *handle,
                format!("Another {} has the key “{}”. Change one of them.", handle.kind.noun(), document.key),
            );
        }
        if document.name.trim().is_empty() {
            problems.warn(*handle, "It has no name.");
        }
        // Replaying a playthrough says more about what it misses.
        if handle.kind == Kind::Playthrough {
            continue;
        }
        let severity = if handle.kind.is_exported() { Severity::Error } else { Severity::Warning };
        let (mut reported, mut missing) = (None, FxHashSet::default());
        for (at, reference) in summary.references.iter().filter(|(_, reference)| !defined.contains(&reference.id)) {
            // A deleted quest takes its steps with it, which is one cause.
            if reported.replace((at, reference.noun)) == Some((at, "quest")) && reference.noun == "step" {
                continue;
            }
            // However often a document names one deleted thing, that is one cause too.
            if reference.id != RawId::default() && !missing.insert(reference.id) {
                continue;
            }
            let thing = with_article(reference.noun);
            let message = if reference.id == RawId::default() {
                format!("Choose {thing} here.")
            } else {
                format!("It refers to {thing} that has been deleted. Choose another, or undo the deletion.")
            };
            let kind = Kind::ALL
                .iter()
                .find(|kind| kind.noun() == reference.noun && kind.starts_blank() && **kind != Kind::Tileset);
            problems.add(severity, *at, message).fix = kind
                .filter(|_| reference.id != RawId::default())
                .map(|kind| super::Fix::Recreate(Handle { kind: *kind, id: reference.id }));
        }
        let is_lost = |tile: &TileRef| content.get(tile.tileset).is_some() && content.tile(*tile).is_none();
        for (at, tile) in summary.pictures.iter().filter(|(_, tile)| is_lost(tile)) {
            problems.add(
                severity,
                *at,
                format!("It shows a tile that {} no longer has.", content.name_of(tile.tileset)),
            );
        }
        let lost_cells: usize = summary.census.iter().filter(|(tile, _)| is_lost(tile)).map(|(_, count)| count).sum();
        if lost_cells > 0 {
            problems.error(
                *handle,
                format!("Removed tiles are still painted in {}. Paint over the crosses.", counted(lost_cells, "cell")),
            );
        }
        for image in summary.assets.iter().filter(|image| !content.assets.contains_key(*image)) {
            problems.error(*handle, format!("Its file {} is missing from the project's folder.", image.path()));
        }
    }
}
