//! A picture of the whole game, made from its quests: what opens, gives and needs what.

use crate::base::{Point, RawId};
use crate::check::{Relation, Survey, Tie};
use crate::content::*;
use crate::prove::Proof;
use crate::ui::canvas::Camera;
use crate::ui::graph::{GraphScene, Highlights, NodeRow, NodeView, Output};
use crate::ui::{Job, Workbench, icons, theme, widgets};
use egui::Ui;
use std::collections::BTreeSet;

#[derive(Default)]
pub struct Overview {
    camera: Camera,
    has_been_shown: bool,
    scene: GraphScene,
    next: Job<GraphScene>,
    /// What the scene was last asked for, and whether in the dark theme and with an up-to-date proof.
    source: (Content, [bool; 2]),
}

const KINDS: [Kind; 3] = [Kind::Quest, Kind::TileGroup, Kind::World];

fn node(
    content: &Content,
    tokens: &theme::Tokens,
    document: &Document,
    ties: &[Tie],
    proof: Option<&Proof>,
) -> NodeView {
    let handle = document.handle();
    let colour = if handle.kind == Kind::Quest { tokens.weak } else { tokens.blue };
    let mut view = NodeView::new(handle.id, Point::ZERO, icons::of_kind(handle.kind), &document.name, colour);
    view.rows.extend(
        document
            .view::<Quest>()
            .and_then(|quest| quest.giver)
            .map(|giver| NodeRow::faint(format!("Given by {}", content.name_of(giver)))),
    );
    if let Some(verdict) = handle.typed::<Quest>().and_then(|quest| Some(proof?.quests.get(&quest)?.verdict)) {
        (view.icon, view.colour) = (icons::of_verdict(verdict), tokens.of_verdict(verdict));
        view.rows.push(NodeRow { lead: Some((verdict.label().into(), view.colour)), ..NodeRow::new("") });
    }
    for alike in ties.chunk_by(|a, b| a.relation == b.relation) {
        let verb = match alike[0].relation {
            Relation::Opens => "Opens",
            Relation::Gives => "Gives",
            Relation::IsNeededBy => "Needed by",
        };
        let names: BTreeSet<_> = alike.iter().map(|tie| content.name_of(tie.to)).collect();
        let mut targets: Vec<_> = alike.iter().map(|tie| tie.to).collect();
        targets.sort_by_key(|target| content.name_of(*target));
        view.outputs.push(Output {
            is_implied: alike[0].relation == Relation::IsNeededBy,
            ..Output::new(Some(view.rows.len()), targets.iter().map(|target| target.id))
        });
        view.rows.push(NodeRow { lead: Some((verb.into(), colour)), ..NodeRow::new(Vec::from_iter(names).join(", ")) });
    }
    view
}

fn scene_of(survey: &Survey, proof: Option<&Proof>, tokens: &theme::Tokens) -> GraphScene {
    let (content, ties, mut scene) = (&survey.content, Vec::from_iter(survey.ties()), GraphScene::default());
    let documents: Vec<_> = KINDS
        .iter()
        .flat_map(|kind| content.in_key_order(*kind))
        .filter(|document| document.handle() != content.game().first_world.into())
        .collect();
    for document in &documents {
        let own = &ties[ties.partition_point(|tie| tie.from < document.handle())
            ..ties.partition_point(|tie| tie.from <= document.handle())];
        scene.set(document.id, Some(node(content, tokens, document, own, proof)));
    }
    let ids: Vec<_> = documents.iter().map(|document| document.id).collect();
    for (id, at) in ids.iter().zip(scene.arranged(&ids)) {
        scene.set(*id, scene.get(*id).map(|node| NodeView { at, ..node.clone() }));
    }
    scene
}

impl Overview {
    /// `live` lists the quests that are active in the running game.
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench, live: &[RawId]) {
        let (survey, tokens, is_dark) = (bench.survey.clone(), theme::tokens(ui), ui.visuals().dark_mode);
        let look = [is_dark, !bench.prover.is_stale];
        self.next.finished().into_iter().for_each(|scene| self.scene = scene);
        if !self.next.is_running() && (!self.source.0.is_same_version(&survey.content) || self.source.1 != look) {
            self.source = (survey.content.clone(), look);
            let (survey, proof) = (survey.clone(), bench.prover.proof.clone().filter(|_| !bench.prover.is_stale));
            self.next = bench.jobs.start(move || scene_of(&survey, proof.as_deref(), tokens));
        }
        if self.scene.nodes().is_empty() {
            let text =
                "Once there are quests, this shows which opens which, and the tile groups that each gives and needs.";
            return widgets::empty_state(ui, icons::ARRANGE, "Nothing to show yet", text, |_| {});
        }
        bench.hint = "This is drawn from your quests. Click one for its settings, and double-click to open it.".into();
        widgets::toolbar(ui, |ui| {
            widgets::icon_toggle(
                ui,
                icons::FIT,
                "Show everything",
                "Fit the whole game in view",
                self.camera.is_fitting(),
            )
            .clicked()
            .then(|| self.camera.fit());
            widgets::pressed(ui, bench, egui::Key::F).then(|| self.camera.fit());
            ui.weak(format!(
                "{}, {}",
                counted(survey.content.of_kind(Kind::Quest).count(), "quest"),
                counted(survey.words(), "word")
            ));
        });
        let canvas = self.scene.canvas(ui, bench, &mut self.camera, "Overview of the game");
        if !std::mem::replace(&mut self.has_been_shown, true) {
            self.scene.begin_readable(&canvas, &mut self.camera, [0.0; 2]);
        }
        let selected = bench.selection.map(|selected| selected.document.id).into_iter().collect();
        self.scene.paint(
            ui,
            &canvas,
            &Highlights { selected: &selected, live, matches: &[], survey: &survey, document: None },
        );
        self.scene.minimap(ui, &canvas, &mut self.camera);
        let under = canvas.pointer.and_then(|at| self.scene.node_at(&canvas.view, at));
        match under
            .and_then(|node| KINDS.iter().find_map(|kind| survey.content.document(Handle { kind: *kind, id: node.id })))
        {
            Some(document) if canvas.response.double_clicked() => bench.open(document.handle()),
            Some(document) if canvas.response.clicked() => bench.selection = Some(document.handle().into()),
            _ => {}
        }
    }
}
