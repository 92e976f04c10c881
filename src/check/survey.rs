//! One look over a whole project. Documents that have not changed since the last survey are not walked again.

use super::problem::{Problem, Problems, Severity};
use super::summary::Summary;
use crate::base::{RawId, notation::FileError};
use crate::content::*;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::{collections::BTreeMap, sync::Arc};

#[derive(Debug, Default)]
pub struct Survey {
    /// The version that was surveyed.
    pub content: Content,
    /// The worst first.
    pub problems: Vec<Problem>,
    pub(super) summaries: BTreeMap<Handle, Arc<Summary>>,
    users: FxHashMap<RawId, Vec<Location>>,
    worst: FxHashMap<Handle, Severity>,
}

impl Survey {
    /// `unreadable` lists the project's files that did not open: an export without them would be incomplete.
    pub fn new(content: &Content, unreadable: &[FileError]) -> Self {
        Self::default().updated(content, unreadable)
    }

    pub fn updated(&self, content: &Content, unreadable: &[FileError]) -> Self {
        let summarise = |document: &Arc<Document>| {
            let known =
                self.summaries.get(&document.handle()).filter(|summary| Arc::ptr_eq(&summary.document, document));
            (document.handle(), known.cloned().unwrap_or_else(|| Arc::new(Summary::of(document))))
        };
        let summaries = content.documents().collect::<Vec<_>>().into_par_iter().map(summarise).collect();
        let mut survey = Self { content: content.clone(), summaries, ..Self::default() };
        for (at, reference) in survey.summaries.values().flat_map(|summary| &summary.references) {
            let users = survey.users.entry(reference.id).or_default();
            if reference.id != at.document.id && users.last() != Some(at) {
                users.push(*at);
            }
        }
        let mut problems = Problems::default();
        let checks = [
            super::references::check,
            super::logic::check,
            super::tilesets::check,
            super::levels::check,
            super::dialogues::check,
            super::quests::check,
            super::worlds::check,
            check_playthroughs,
        ];
        checks.iter().for_each(|check| check(&survey, &mut problems));
        let broken =
            |error: &FileError| Problem { severity: Severity::Error, location: None, message: error.to_string() };
        survey.problems = unreadable.iter().map(broken).chain(problems.0).collect();
        survey.problems.sort_by_cached_key(|problem| {
            (problem.severity, problem.location.is_some(), problem.words(content), problem.location)
        });
        survey.problems.dedup();
        survey.worst = survey
            .problems
            .iter()
            .rev()
            .filter_map(|problem| Some((problem.location?.document, problem.severity)))
            .collect();
        survey
    }

    /// The places in other documents that refer to a document or part.
    pub fn used_by(&self, id: RawId) -> &[Location] {
        self.users.get(&id).map_or(&[], Vec::as_slice)
    }

    /// Whether any document of this kind refers to it.
    pub fn is_used_by(&self, id: RawId, kind: Kind) -> bool {
        self.used_by(id).iter().any(|user| user.document.kind == kind)
    }

    /// How many cells, sprites and stamps show each tile of a tileset.
    pub fn tile_uses(&self, tileset: crate::base::Id<Tileset>) -> FxHashMap<u32, usize> {
        let mut uses = FxHashMap::default();
        for summary in self.summaries.values() {
            let pictures = summary.pictures.iter().map(|(_, tile)| (tile, &1));
            for (tile, count) in summary.census.iter().chain(pictures).filter(|(tile, _)| tile.tileset == tileset) {
                *uses.entry(tile.number).or_default() += count;
            }
        }
        uses
    }

    /// How many cells, sprites and stamps show one tile.
    pub fn uses_of(&self, tile: crate::content::TileRef) -> usize {
        let uses = |summary: &Arc<Summary>| {
            summary.census.get(&tile).unwrap_or(&0)
                + summary.pictures.iter().filter(|(_, shown)| *shown == tile).count()
        };
        self.summaries.values().map(uses).sum()
    }

    pub fn worst_in(&self, document: Handle) -> Option<Severity> {
        self.worst.get(&document).copied()
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.problems.iter().filter(|problem| problem.severity == severity).count()
    }

    pub(super) fn effects(&self) -> impl Iterator<Item = &(Location, Effect)> {
        self.summaries.values().flat_map(|summary| &summary.effects)
    }
}

fn check_playthroughs(survey: &Survey, problems: &mut Problems) {
    for playthrough in survey.content.all::<Playthrough>() {
        if let Some(divergence) = crate::sim::replay(&survey.content, &playthrough).divergence {
            problems.add(Severity::Failure, playthrough.id, format!("It no longer plays as recorded, {divergence}."));
        }
    }
}
