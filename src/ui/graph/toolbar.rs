//! The strip above a graph: new nodes, tidying up, and searching.

use super::{Desk, GraphCanvas, GraphView, NodeView};
use crate::base::RawId;
use crate::content::{Layout, capitalised, counted};
use crate::ui::{Request, form, icons, widgets};
use egui::{Key, Ui};

#[derive(Default)]
pub struct Search {
    query: String,
    /// From left to right.
    pub matches: Vec<RawId>,
    pub is_stale: bool,
    has_begun: bool,
}

impl GraphCanvas {
    pub(super) fn toolbar<G: GraphView>(&mut self, ui: &mut Ui, desk: &mut Desk<'_, G>) {
        widgets::toolbar(ui, |ui| {
            let (buttons, others) = G::TEMPLATES.split_at(G::IN_TOOLBAR);
            for template in buttons {
                if widgets::button(ui, template.icon, &capitalised(template.label), template.tip)
                    .accessible_name(format!("Add {}", template.label))
                    .clicked()
                {
                    self.add(desk, (template.make)(), self.next_place());
                }
            }
            egui::Popup::menu(&widgets::icon_button(ui, icons::ADD, "Add another kind of node")).show(|ui| {
                for template in others {
                    if widgets::button(ui, template.icon, &capitalised(template.label), template.tip).clicked() {
                        self.add(desk, (template.make)(), self.next_place());
                    }
                }
                self.note_buttons(ui, desk, self.next_place().0);
            });
            ui.separator();
            let playable = self
                .selected
                .first()
                .copied()
                .filter(|id| desk.graph.parts().0.get(crate::base::Id::from_raw(*id)).is_some());
            if widgets::icon_toggle(
                ui,
                icons::PLAY,
                "Play from the selected node",
                "With whatever comes before it assumed",
                false,
            )
            .clicked()
            {
                desk.bench.requests.push(Request::PlayFrom(G::outset(desk.id, playable.unwrap_or(Layout::START))));
            }
            if widgets::icon_toggle(
                ui,
                icons::ARRANGE,
                "Tidy up",
                "Lay out the selected nodes, or else all of them, from left to right",
                false,
            )
            .clicked()
            {
                self.tidy_up(desk);
            }
            if widgets::icon_toggle(ui, icons::SEARCH, "Search this graph", "Shortcut: Ctrl+F", self.search.is_some())
                .clicked()
            {
                self.search = self.search.is_none().then(Search::default);
            }
            if widgets::icon_toggle(
                ui,
                icons::FIT,
                "Show everything",
                "Fit the whole graph in view. Shortcut: F",
                desk.camera.is_fitting(),
            )
            .clicked()
            {
                desk.camera.fit();
            }
            let survey = &desk.bench.survey;
            ui.weak(counted(survey.words_in(desk.id.into()), "word")).on_hover_ui(|ui| {
                _ = ui.label(format!("Players read {} in the whole project", counted(survey.words(), "word")))
            });
        });
        if self.search.is_some() {
            widgets::toolbar(ui, |ui| self.search_bar(ui));
        }
    }

    fn tidy_up<G: GraphView>(&mut self, desk: &mut Desk<'_, G>) {
        let is_chosen = |node: &&NodeView| self.selected.len() < 2 || self.selected.contains(&node.id);
        let mut nodes: Vec<_> = self
            .scene
            .nodes()
            .iter()
            .filter(|node| node.id == Layout::START || node.takes_wires && node.id != Layout::ENDING)
            .filter(is_chosen)
            .collect();
        nodes.sort_by_key(|node| (node.id != Layout::START, node.at));
        let corner =
            crate::base::Area::around(nodes.iter().map(|node| node.at)).map(|area| area.origin).unwrap_or_default();
        let ids: Vec<_> = nodes.iter().map(|node| node.id).collect();
        let places = ids.iter().zip(self.scene.arranged(&ids)).map(|(id, at)| (*id, corner + at));
        desk.edit("Tidy up", |graph| {
            places.for_each(|(id, at)| graph.layout_mut().set(id, super::snapped([at.x.into(), at.y.into()])))
        });
    }

    fn search_bar(&mut self, ui: &mut Ui) {
        let Some(search) = &mut self.search else { return };
        let field = ui
            .allocate_ui(egui::vec2(220.0, 26.0), |ui| form::search(ui, "Find in this graph", &mut search.query))
            .inner;
        if field.changed() || std::mem::take(&mut search.is_stale) {
            let pattern = regex::RegexBuilder::new(&regex::escape(search.query.trim()))
                .case_insensitive(true)
                .build()
                .ok()
                .filter(|_| !search.query.trim().is_empty());
            let mut found: Vec<_> = self
                .scene
                .nodes()
                .iter()
                .filter(|node| pattern.as_ref().is_some_and(|pattern| node.words().any(|text| pattern.is_match(text))))
                .collect();
            found.sort_by_key(|node| (node.at.x, node.at.y));
            search.matches = found.into_iter().map(|node| node.id).collect();
        }
        let current = search.matches.iter().position(|id| self.selected.contains(id));
        ui.weak(current.map_or(counted(search.matches.len(), "node"), |index| {
            format!("{} of {}", index + 1, search.matches.len())
        }));
        let enters = field.lost_focus() && ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Enter));
        if enters || !std::mem::replace(&mut search.has_begun, true) {
            field.request_focus();
        }
        let goes_on = widgets::icon_toggle(ui, icons::DOWN, "Next match", "Shortcut: Enter", false).clicked() || enters;
        let next = search.matches.get(current.map_or(0, |index| (index + 1) % search.matches.len())).copied();
        next.filter(|_| goes_on).into_iter().for_each(|node| self.select(node));
        self.search.take_if(|_| field.lost_focus() && ui.input(|input| input.key_pressed(Key::Escape)));
    }
}
