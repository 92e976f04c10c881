//! The tabs in the middle of the window, which can be dragged beside each other.

use crate::content::{Content, Kind};
use crate::panels::{Panels, Tab};
use crate::ui::{Workbench, icons, theme, widgets};
use egui::{Color32, Response, Stroke, Ui, Visuals, WidgetText};
use egui_tiles::{
    Behavior, Container, Linear, LinearDir, SimplificationOptions, TabState, Tile, TileId, Tiles, Tree, UiResponse,
};

/// With less room than this, the game opens as one more tab instead of beside the others.
const WIDE_ENOUGH_TO_SPLIT: f32 = 900.0;

pub struct Dock {
    pub tree: Tree<Tab>,
    /// The tab that has the keyboard.
    pub active: Option<Tab>,
    /// The last one of those that was not the game. New tabs open next to it.
    last_editor: Option<Tab>,
    width: f32,
    /// For how many more frames the active tab is scrolled into view. A new one has no place in the first.
    revealing: u8,
}

fn tree_of(tabs: Vec<Tab>) -> Tree<Tab> {
    Tree::new_tabs(egui::Id::unique("dock"), tabs)
}

impl Default for Dock {
    fn default() -> Self {
        Self::restore(Tree::empty(egui::Id::unique("dock")), None)
    }
}

impl Dock {
    pub fn restore(mut tree: Tree<Tab>, active: Option<Tab>) -> Self {
        tree.tiles.recompute_next_tile_id();
        Self { tree, active, last_editor: active, width: 0.0, revealing: 3 }
    }

    fn tabs(&self) -> Vec<Tab> {
        let mut ids: Vec<_> = self.tree.tiles.tile_ids().collect();
        ids.sort_by_key(|id| id.0);
        ids.iter().filter_map(|id| self.tree.tiles.get_pane(id).copied()).collect()
    }

    pub fn open(&mut self, tab: Tab) {
        if self.tree.tiles.find_pane(&tab).is_none() {
            self.add(tab);
        }
        self.tree.make_active(|_, tile| *tile == Tile::Pane(tab));
        (self.active, self.revealing) = (Some(tab), 3);
    }

    fn add(&mut self, tab: Tab) {
        let editors = self.last_editor.into_iter().chain(self.tabs()).filter(|other| *other != Tab::Play);
        let neighbour =
            editors.into_iter().find_map(|other| self.tree.tiles.parent_of(self.tree.tiles.find_pane(&other)?));
        let (tiles, is_wide) = (&mut self.tree.tiles, self.width >= WIDE_ENOUGH_TO_SPLIT);
        let pane = tiles.insert_pane(tab);
        let joined = if is_wide { neighbour.filter(|_| tab != Tab::Play) } else { neighbour.or(self.tree.root) };
        if let Some(Tile::Container(Container::Tabs(tabs))) = joined.and_then(|id| tiles.get_mut(id)) {
            return tabs.add_child(pane);
        }
        let own = tiles.insert_tab_tile(vec![pane]);
        let beside = |root| {
            Linear::new_binary(LinearDir::Horizontal, if tab == Tab::Play { [root, own] } else { [own, root] }, 0.5)
        };
        self.tree.root = Some(
            self.tree
                .root
                .filter(|root| tiles.get(*root).is_some())
                .map_or(own, |root| tiles.insert_container(beside(root))),
        );
    }

    /// What the rows of a table that comes in now are likeliest to be.
    pub fn table_kind(&self) -> Kind {
        if let Some(Tab::Table(kind)) = self.active { kind } else { Kind::Food }
    }

    pub fn close_active(&mut self) {
        self.active.and_then(|tab| self.tree.tiles.find_pane(&tab)).map(|id| self.tree.remove_recursively(id));
    }

    /// Puts all the tabs in one row.
    pub fn gather(&mut self) {
        self.tree = tree_of(self.tabs());
        self.active.into_iter().for_each(|tab| self.open(tab));
    }

    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench, panels: &mut Panels, has_keys: bool) {
        self.width = ui.available_width();
        let mut host = Host {
            content: bench.content(),
            bench,
            panels,
            active: self.active,
            has_keys,
            reveals: self.revealing > 0,
        };
        if host.reveals {
            self.revealing -= 1;
            ui.ctx().request_repaint();
        }
        self.tree.ui(&mut host, ui);
        let tabs = self.tabs();
        if host.active.is_none_or(|tab| !tabs.contains(&tab)) {
            host.active = None;
            self.tree
                .active_tiles()
                .iter()
                .find_map(|id| self.tree.tiles.get_pane(id))
                .into_iter()
                .for_each(|tab| host.activate(*tab));
        }
        self.active = host.active;
        self.last_editor = self.active.filter(|tab| *tab != Tab::Play).or(self.last_editor);
        panels.keep_only(&tabs);
        if tabs.is_empty() {
            let mut middle = ui.new_child(egui::UiBuilder::new().max_rect(ui.max_rect()));
            widgets::empty_state(
                &mut middle,
                icons::LAYERS,
                "Nothing is open",
                "Pick something on the left, or press Ctrl+K to find it.",
                |_| {},
            );
        }
    }
}

struct Host<'a> {
    content: Content,
    bench: &'a mut Workbench,
    panels: &'a mut Panels,
    active: Option<Tab>,
    has_keys: bool,
    reveals: bool,
}

impl Host<'_> {
    fn activate(&mut self, tab: Tab) {
        self.active = Some(tab);
        if let Tab::Document(handle) = tab
            && self.bench.selection.is_none_or(|selected| selected.document != handle)
        {
            self.bench.selection = Some(handle.into());
        }
    }

    fn title(&self, tab: Tab) -> (&'static str, String) {
        match tab {
            Tab::Document(handle) => {
                (icons::of_kind(handle.kind), self.content.name_of(handle).chars().take(32).collect())
            }
            Tab::Table(kind) => (icons::of_kind(kind), crate::content::capitalised(kind.plural())),
            Tab::Overview => (icons::ARRANGE, "Overview".into()),
            Tab::Proof => (icons::PROOF, "Proof".into()),
            Tab::Play => (icons::PLAY, "Play".into()),
        }
    }
}

fn tokens(visuals: &Visuals) -> &'static theme::Tokens {
    if visuals.dark_mode { &theme::DARK } else { &theme::LIGHT }
}

impl Behavior<Tab> for Host<'_> {
    fn pane_ui(&mut self, ui: &mut Ui, _: TileId, tab: &mut Tab) -> UiResponse {
        ui.set_clip_rect(ui.max_rect());
        let is_dropping = egui::DragAndDrop::has_payload_of_type::<crate::content::Handle>(ui.ctx());
        if ui.rect_contains_pointer(ui.max_rect())
            && ui.input(|input| input.pointer.any_pressed() || is_dropping && input.pointer.any_released())
        {
            self.activate(*tab);
        }
        let (is_active, hint) = (self.active == Some(*tab), std::mem::take(&mut self.bench.hint));
        self.bench.has_keys = self.has_keys && is_active;
        self.panels.show(ui, self.bench, *tab);
        self.bench.has_keys = false;
        if !is_active {
            self.bench.hint = hint;
        }
        UiResponse::None
    }

    fn tab_title_for_pane(&mut self, tab: &Tab) -> WidgetText {
        let (icon, name) = self.title(*tab);
        format!("{icon} {name}").into()
    }

    /// Tabs that were dragged beside each other inside a tab go by all their names.
    fn tab_title_for_tile(&mut self, tiles: &Tiles<Tab>, id: TileId) -> WidgetText {
        match tiles.get(id) {
            Some(Tile::Pane(tab)) => self.tab_title_for_pane(tab),
            Some(Tile::Container(container)) => {
                let titles = container.children().map(|child| self.tab_title_for_tile(tiles, *child).text().to_owned());
                titles.collect::<Vec<_>>().join("  ").into()
            }
            None => WidgetText::default(),
        }
    }

    fn on_tab_button(&mut self, tiles: &mut Tiles<Tab>, id: TileId, button: Response) -> Response {
        let Some(tab) = tiles.get_pane(&id).copied() else { return button };
        if button.clicked() {
            self.activate(tab);
        }
        if self.active == Some(tab) {
            if self.reveals {
                button.scroll_to_me_animation(None, egui::style::ScrollAnimation::none());
            }
            let colour = tokens(&button.ctx.global_style().visuals).accent;
            let painter = button.ctx.layer_painter(button.layer_id).with_clip_rect(button.interact_rect);
            painter.hline(button.rect.x_range(), button.rect.top() + 1.0, (2.0, colour));
        }
        button.accessible_name(format!("Tab {}", self.title(tab).1))
    }

    fn retain_pane(&mut self, tab: &Tab) -> bool {
        !matches!(tab, Tab::Document(handle) if self.content.document(*handle).is_none())
    }

    fn is_tab_closable(&self, _: &Tiles<Tab>, _: TileId) -> bool {
        true
    }

    fn simplification_options(&self) -> SimplificationOptions {
        SimplificationOptions { all_panes_must_have_tabs: true, flatten_tabs_in_tabs: true, ..Default::default() }
    }

    fn tab_hover_cursor_icon(&self) -> egui::CursorIcon {
        egui::CursorIcon::Default
    }

    fn tab_bar_height(&self, _: &egui::Style) -> f32 {
        30.0
    }

    fn tab_title_spacing(&self, _: &Visuals) -> f32 {
        11.0
    }

    fn min_size(&self) -> f32 {
        160.0
    }

    fn gap_width(&self, _: &egui::Style) -> f32 {
        3.0
    }

    fn tab_bar_color(&self, visuals: &Visuals) -> Color32 {
        tokens(visuals).well
    }

    fn tab_outline_stroke(&self, _: &Visuals, _: &Tiles<Tab>, _: TileId, _: &TabState) -> Stroke {
        Stroke::NONE
    }

    fn tab_text_color(&self, visuals: &Visuals, _: &Tiles<Tab>, _: TileId, state: &TabState) -> Color32 {
        if state.active { tokens(visuals).strong } else { tokens(visuals).weak }
    }
}
