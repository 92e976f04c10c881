//! One look over a whole project. Documents that have not changed since the last survey are not walked again.

use super::problem::{Problem, Problems, Severity};
use super::summary::Summary;
use crate::base::{RawId, notation::FileError};
use crate::content::*;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::{collections::BTreeMap, sync::Arc};

#[derive(Clone, Debug, Default)]
pub struct Survey {
    /// The version that was surveyed.
    pub content: Content,
    /// The worst first.
    pub problems: Vec<Problem>,
    /// Whether the playthroughs have been played on this version.
    pub is_replayed: bool,
    pub(super) summaries: BTreeMap<Handle, Arc<Summary>>,
    pub(super) beaten: super::foods::Beaten,
    users: FxHashMap<RawId, Vec<Location>>,
    worst: FxHashMap<Handle, Severity>,
}

impl Survey {
    /// `unreadable` lists the project's files that did not open: an export without them would be incomplete.
    pub fn new(content: &Content, unreadable: &[FileError]) -> Self {
        Self::default().updated(content, unreadable).replayed()
    }

    /// Playthroughs take longer, so they keep their last verdicts until [`Survey::replayed`].
    pub fn updated(&self, content: &Content, unreadable: &[FileError]) -> Self {
        let summarise = |document: &Arc<Document>| {
            let known =
                self.summaries.get(&document.handle()).filter(|summary| Arc::ptr_eq(&summary.document, document));
            (document.handle(), known.cloned().unwrap_or_else(|| Arc::new(Summary::of(document))))
        };
        let summaries = content.documents().collect::<Vec<_>>().into_par_iter().map(summarise).collect();
        let mut survey =
            Self { content: content.clone(), summaries, beaten: super::foods::beaten(content), ..Self::default() };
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
            super::characters::check,
            super::foods::check,
        ];
        checks.iter().for_each(|check| check(&survey, &mut problems));
        let broken = |error: &FileError| Problem {
            severity: Severity::Error,
            location: None,
            message: error.to_string(),
            fix: None,
        };
        let is_standing = |problem: &&Problem| {
            problem.severity == Severity::Failure
                && problem.location.is_some_and(|at| content.document(at.document).is_some())
        };
        let known = survey
            .summaries
            .values()
            .flat_map(|summary| &summary.problems.0)
            .chain(self.problems.iter().filter(is_standing));
        survey.problems = unreadable.iter().map(broken).chain(problems.0).chain(known.cloned()).collect();
        survey.is_replayed = content.all::<Playthrough>().next().is_none();
        survey.sorted()
    }

    /// With every playthrough played again.
    pub fn replayed(&self) -> Self {
        let content = &self.content;
        let mut problems =
            Problems(self.problems.iter().filter(|problem| problem.severity != Severity::Failure).cloned().collect());
        let runs: Vec<_> = content.all::<Playthrough>().collect();
        for (id, divergence) in runs
            .par_iter()
            .filter_map(|run| Some((run.id, crate::sim::replay(content, run).divergence?)))
            .collect::<Vec<_>>()
        {
            problems.add(Severity::Failure, id, format!("It no longer plays as recorded, {divergence}."));
        }
        Self { problems: problems.0, is_replayed: true, ..self.clone() }.sorted()
    }

    fn sorted(mut self) -> Self {
        self.problems.sort_by_cached_key(|problem| {
            (problem.severity, problem.location.is_some(), problem.words(&self.content), problem.location)
        });
        self.problems.dedup();
        self.worst = self
            .problems
            .iter()
            .rev()
            .filter_map(|problem| Some((problem.location?.document, problem.severity)))
            .collect();
        self
    }

    /// How many words players read in a document.
    pub fn words_in(&self, document: Handle) -> usize {
        self.summaries.get(&document).map_or(0, |summary| summary.words)
    }

    pub fn words(&self) -> usize {
        self.summaries.values().map(|summary| summary.words).sum()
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
