//! Drives the real interface by its labels, with a clock that moves only when told to.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, accesskit::Role, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};
use questloom::app::App;
use questloom::base::{Id, Point};
use questloom::content::{Content, Data, Level, Location};
use questloom::render::Projection;
use questloom::store::user::UserFolder;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct Window {
    pub harness: Harness<'static, App>,
    /// Holds the settings, and whatever the test saves.
    pub folder: Arc<tempfile::TempDir>,
    pub time: f64,
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

impl Window {
    pub fn welcome() -> Self {
        Self::start(Arc::new(tempfile::tempdir().unwrap()), None)
    }

    pub fn start(folder: Arc<tempfile::TempDir>, project: Option<&Path>) -> Self {
        let user = UserFolder(Some(folder.path().join("settings")));
        let harness = Harness::builder()
            .with_size(vec2(1280.0, 720.0))
            .build_eframe(|creation| App::new(&creation.egui_ctx, user, project));
        let mut window = Self { harness, folder, time: 100.0 };
        window.settle();
        window
    }

    pub fn editing(content: Content) -> Self {
        let mut window = Self::welcome();
        window.harness.state_mut().edit(content);
        window.settle();
        window
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn content(&self) -> Content {
        self.harness.state().editor().expect("no project is open").bench.content()
    }

    pub fn game(&self) -> questloom::sim::State {
        self.harness.state().editor().unwrap().panels.play.state().expect("nothing is playing").clone()
    }

    pub fn selection(&self) -> Location {
        self.harness.state().editor().unwrap().bench.selection.expect("nothing is selected")
    }

    pub fn named<T: Data>(&self, name: &str) -> (Id<T>, T) {
        let content = self.content();
        let found = content.all::<T>().find(|view| view.name == name);
        found.map(|view| (view.id, view.data.clone())).unwrap_or_else(|| panic!("no {} is called {name}", T::NOUN))
    }

    pub fn frame(&mut self, events: impl IntoIterator<Item = Event>) {
        self.harness.input_mut().time = Some(self.time);
        self.harness.input_mut().events.extend(events);
        self.harness.step();
    }

    /// Draws frames until all background work is done and the layout has come to rest.
    pub fn settle(&mut self) {
        let mut quiet = 0;
        while quiet < 4 {
            let was_settled = self.harness.state().is_settled();
            self.frame([]);
            quiet = if was_settled && self.harness.state().is_settled() { quiet + 1 } else { 0 };
            std::thread::sleep(std::time::Duration::from_millis(if quiet == 0 { 2 } else { 0 }));
        }
    }

    pub fn wait(&mut self, seconds: f64) {
        for _ in 0..(seconds / 0.25).ceil() as u32 {
            self.time += 0.25;
            self.frame([]);
        }
        self.settle();
    }

    /// Lets a walk that a click began come to its end.
    pub fn walk(&mut self) {
        while self.game().is_on_a_walk() {
            self.time += 0.25;
            self.frame([]);
        }
        self.settle();
    }

    fn labels(&self) -> Vec<String> {
        self.harness
            .root()
            .children_recursive()
            .flat_map(|node| [node.accesskit_node().label(), node.value()])
            .flatten()
            .collect()
    }

    pub fn shows(&self, text: &str) -> bool {
        self.labels().iter().any(|label| label.contains(text))
    }

    #[track_caller]
    pub fn expect(&self, text: &str) {
        assert!(self.shows(text), "“{text}” is not among {:?}", self.labels());
    }

    /// Of several with one name, the last drawn, which is the one on top.
    #[track_caller]
    fn node<'a>(&'a self, label: &'a str) -> Node<'a> {
        let mut controls =
            self.harness.query_all_by_label(label).filter(|node| node.accesskit_node().role() != Role::Label);
        let Some(node) = controls.next_back() else { panic!("“{label}” is not among {:?}", self.labels()) };
        node
    }

    #[track_caller]
    pub fn rect(&self, label: &str) -> Rect {
        self.node(label).rect()
    }

    pub fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) {
        let modifiers = self.harness.ctx.input(|input| input.modifiers);
        self.frame([Event::PointerButton { pos, button, pressed, modifiers }]);
    }

    pub fn hover(&mut self, at: Pos2) {
        self.frame([Event::PointerMoved(at)]);
        self.frame([]);
    }

    /// Presses at the first place, passes the others, and lets go.
    pub fn drag_with(&mut self, button: PointerButton, path: &[Pos2]) {
        self.time += 0.45;
        self.hover(path[0]);
        self.button(path[0], button, true);
        path[1..].iter().for_each(|at| self.hover(*at));
        self.button(path[path.len() - 1], button, false);
        self.settle();
    }

    pub fn drag(&mut self, path: &[Pos2]) {
        self.drag_with(PointerButton::Primary, path);
    }

    pub fn double_click(&mut self, at: Pos2) {
        self.wait(0.5);
        self.drag(&[at]);
        self.time -= 0.4;
        self.drag(&[at]);
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) {
        if self.node(label).accesskit_node().role() != Role::Image {
            self.node(label).scroll_to_me();
            self.settle();
        }
        self.drag(&[self.rect(label).center()]);
    }

    #[track_caller]
    pub fn clicks(&mut self, labels: &[&str]) {
        for label in labels {
            self.click(label);
        }
    }

    pub fn holding(&mut self, modifiers: Modifiers, action: impl FnOnce(&mut Self)) {
        self.frame([Event::ModifiersChanged(modifiers)]);
        action(self);
        self.frame([Event::ModifiersChanged(Modifiers::NONE)]);
        self.settle();
    }

    pub fn set_key(&mut self, key: Key, pressed: bool) {
        let modifiers = self.harness.ctx.input(|input| input.modifiers);
        self.frame([Event::Key { key, physical_key: None, pressed, repeat: false, modifiers }]);
    }

    pub fn key(&mut self, key: Key) {
        self.set_key(key, true);
        self.set_key(key, false);
        self.settle();
    }

    pub fn ctrl(&mut self, key: Key) {
        self.holding(Modifiers::COMMAND, |window| window.key(key));
    }

    pub fn send(&mut self, event: Event) {
        self.frame([event]);
        self.settle();
    }

    pub fn write(&mut self, text: &str) {
        self.send(Event::Text(text.into()));
    }

    /// Types over what a field holds, and leaves the keyboard in it.
    #[track_caller]
    pub fn fill(&mut self, label: &str, text: &str) {
        self.click(label);
        self.ctrl(Key::A);
        self.write(text);
    }

    /// Opens a reference picker, and takes the first match for a name or else creates it.
    #[track_caller]
    pub fn pick(&mut self, picker: &str, name: &str) {
        self.click(picker);
        self.write(name);
        self.key(Key::Enter);
    }

    /// Runs a command, or goes to content, through the command palette.
    pub fn find(&mut self, words: &str) {
        self.ctrl(Key::K);
        self.write(words);
        self.key(Key::Enter);
    }

    pub fn create(&mut self, noun: &str, name: &str) {
        self.clicks(&["Create something", &format!("New {noun}")]);
        self.write(name);
        self.key(Key::Enter);
    }

    pub fn drop_files(&mut self, paths: &[&Path]) {
        self.harness.input_mut().dropped_files.extend(paths.iter().map(|path| Arc::new(Dropped(path.into())) as _));
        self.settle();
    }

    /// Saves a project that has no folder yet, and returns the one that it gets.
    pub fn save_as(&mut self, name: &str) -> PathBuf {
        self.ctrl(Key::S);
        self.fill("Project name", name);
        self.fill("Inside", self.folder.clone().path().to_str().unwrap());
        self.click("Save here");
        self.path(name)
    }

    /// The level that is being edited.
    pub fn level(&self) -> Level {
        self.content()
            .get(self.selection().document.typed::<Level>().expect("no level is selected"))
            .unwrap()
            .data
            .clone()
    }

    /// Where a place in that level, in tiles, is on screen.
    pub fn spot(&self, x: f64, y: f64) -> Pos2 {
        let (level, area) = (self.level(), self.rect("Level area"));
        let (projection, bounds) = (Projection::of(&level), Projection::of(&level).bounds_of(level.bounds));
        let pixel = projection.to_pixels([x, y]);
        area.lerp_inside(egui::Vec2::from(
            [0, 1].map(|axis| ((pixel[axis] - bounds.min[axis]) / bounds.size()[axis]) as f32),
        ))
    }

    pub fn cell(&self, x: i32, y: i32) -> Pos2 {
        self.spot(f64::from(x) + 0.5, f64::from(y) + 0.5)
    }

    /// Drags through some cells of the level.
    pub fn stroke(&mut self, cells: &[(i32, i32)]) {
        self.drag(&cells.iter().map(|(x, y)| self.cell(*x, *y)).collect::<Vec<_>>());
    }

    /// Drags from one tile to another in a palette that is so many columns wide.
    #[track_caller]
    pub fn pick_tiles(&mut self, palette: &str, columns: i32, from: (i32, i32), to: (i32, i32)) {
        let rect = self.rect(palette);
        let middle =
            |(x, y): (i32, i32)| rect.min + vec2(x as f32 + 0.5, y as f32 + 0.5) * rect.width() / columns as f32;
        self.drag(&[middle(from), middle(to)]);
    }

    /// The number of the tile in a cell of a layer of the level.
    pub fn tile_at(&self, layer: usize, x: i32, y: i32) -> Option<u32> {
        let cell = self.level().layers[layer].grid().unwrap().get(Point::new(x, y));
        (!cell.is_empty()).then(|| cell.number())
    }

    /// How soon the window asked to be drawn again.
    pub fn next_repaint(&self) -> std::time::Duration {
        self.harness.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay
    }
}
