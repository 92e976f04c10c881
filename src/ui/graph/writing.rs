//! Typing in a node, like a script: a row for each line, with the speaker's name before a colon.

use super::{Desk, GraphCanvas, GraphView};
use crate::base::{Id, RawId};
use crate::content::Kind;
use crate::edit::script;
use crate::ui::canvas::Canvas;
use crate::ui::{theme, widgets};
use egui::text::{CCursor, CCursorRange};
use egui::{Event, FontId, Key, Modifiers, Rect, TextEdit, Ui, UiBuilder, vec2};

pub struct Writing {
    node: RawId,
    /// As typed, which may hold empty rows and half a name.
    text: String,
    /// Where to put the cursor, in letters, along with the keyboard.
    cursor: Option<usize>,
}

/// What Tab would do with the row that is being typed.
enum Offer {
    Complete(String),
    Create(String),
}

impl GraphCanvas {
    pub(super) fn write_in<G: GraphView>(&mut self, desk: &mut Desk<'_, G>, node: RawId) {
        let (nodes, layout) = desk.graph.parts();
        let note = layout.notes.get(Id::from_raw(node)).map(|note| note.text.clone());
        if let Some(text) = note.or_else(|| G::text_of(desk.content, nodes.get(Id::from_raw(node))?)) {
            self.select(node);
            self.start_writing(desk, node, text);
        }
    }

    pub(super) fn start_writing<G: GraphView>(&mut self, desk: &mut Desk<'_, G>, node: RawId, text: String) {
        self.stop_writing(desk);
        self.writing = Some(Writing { node, cursor: Some(text.trim_end_matches('\n').chars().count()), text });
    }

    fn stop_writing<G: GraphView>(&mut self, desk: &mut Desk<'_, G>) {
        if let Some(Writing { node, .. }) = self.writing.take() {
            desk.edit("Write", |graph| graph.parts_mut().0.get_mut(Id::from_raw(node)).map(G::tidy));
        }
    }

    pub(super) fn write<G: GraphView>(&mut self, ui: &mut Ui, canvas: &Canvas, desk: &mut Desk<'_, G>) {
        let Some(writing) = &mut self.writing else { return };
        let field = canvas.response.id.with("writing");
        let Some(view) = self.scene.get(writing.node) else {
            // A node that was added this frame is drawn in the next.
            return drop(self.writing.take_if(|writing| writing.cursor.is_none()));
        };
        if writing.cursor.is_none() && !ui.memory(|memory| memory.has_focus(field)) {
            // The click or key that ended it may have been an undo, which tidying would overwrite.
            let is_as_typed = desk.bench.history.next_redo().is_none();
            return if is_as_typed { self.stop_writing(desk) } else { self.writing = None };
        }
        if ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Enter)) {
            return self.add(desk, (G::TEMPLATES[0].make)(), self.next_place());
        }
        let (before, has_speakers) =
            (writing.text.clone(), desk.graph.parts().0.get(Id::from_raw(writing.node)).is_some_and(G::has_speakers));
        let tabs = ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Tab));
        let (zoom, tokens, rect) =
            (canvas.view.zoom.max(super::READABLE) as f32, theme::tokens(ui), canvas.view.rect_of(view.bounds()));
        let room = Rect::from_min_size(
            rect.min + vec2(0.0, 30.0 * zoom),
            vec2(300.0 * zoom, (rect.height() - 30.0 * zoom).max(30.0)),
        );
        let mut child = ui.new_child(UiBuilder::new().max_rect(room));
        child.set_clip_rect(canvas.view.rect);
        // The click that asked for writing would take the keyboard away again.
        let is_clicking = ui.input(|input| input.pointer.any_pressed() || input.pointer.any_released());
        is_clicking.then(|| ui.ctx().request_repaint());
        if let Some(cursor) = writing.cursor.take_if(|_| !is_clicking) {
            let mut state = TextEdit::load_state(ui.ctx(), field).unwrap_or_default();
            state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(cursor))));
            state.store(ui.ctx(), field);
            ui.memory_mut(|memory| memory.request_focus(field));
        }
        let frame = egui::Frame::new()
            .fill(tokens.panel)
            .stroke((2.0, tokens.accent))
            .corner_radius(theme::RADIUS)
            .inner_margin(8);
        let editor = TextEdit::multiline(&mut writing.text)
            .id(field)
            .font(FontId::proportional((27.0 * zoom).round() / 2.0))
            .frame(frame)
            .lock_focus(true);
        let min_size = if view.frame_height.is_some() { egui::Vec2::ZERO } else { room.size() };
        let shown = editor.desired_rows(1).desired_width(room.width()).min_size(min_size).show(&mut child);
        let response = shown.response.response.clone().accessible_name("Text of the node");
        desk.bench.hint = if has_speakers { "Enter adds a line. Begin one with a name and a colon to change the speaker. Ctrl+Enter adds the next node. Escape ends." } else { "Escape ends. Ctrl+Enter adds the next node." }.into();

        let cursor = shown.cursor_range.map(|range| range.primary).filter(|_| has_speakers);
        if let Some((cursor, offer)) =
            cursor.and_then(|cursor| Some((cursor, offer(desk, &writing.text, cursor.index.into())?)))
        {
            let label = match &offer {
                Offer::Complete(name) => format!("Tab: {name}"),
                Offer::Create(name) => format!("Tab: make {name} a character"),
            };
            widgets::paint_tag(
                &canvas.painter,
                response.rect.center_bottom() + vec2(0.0, 24.0),
                &label,
                theme::OVER_ART,
            );
            match offer {
                _ if !tabs => {}
                Offer::Complete(name) => writing.complete(cursor.index.into(), &name),
                Offer::Create(name) => {
                    desk.bench.create(Kind::Character, Some(&name));
                    writing.complete(cursor.index.into(), &name);
                }
            }
        }
        if writing.text != before {
            if has_speakers && ui.input(|input| input.events.iter().any(|event| matches!(event, Event::Paste(_)))) {
                desk.bench
                    .history
                    .edit("Write", Some(desk.id.into()), |content| script::cast_speakers(content, &writing.text));
            }
            let content = desk.bench.content();
            desk.edit("Write", |graph| {
                let (nodes, layout) = graph.parts_mut();
                if let Some(note) = layout.notes.get_mut(Id::from_raw(writing.node)) {
                    note.text.clone_from(&writing.text);
                }
                nodes.get_mut(Id::from_raw(writing.node)).map(|node| G::set_text(&content, node, &writing.text))
            });
        }
    }
}

/// Where the row with the cursor starts, and where the cursor is, in bytes.
fn typed_row(text: &str, cursor: usize) -> std::ops::Range<usize> {
    let end = text.char_indices().nth(cursor).map_or(text.len(), |(index, _)| index);
    text[..end].rfind('\n').map_or(0, |index| index + 1)..end
}

fn offer<G: GraphView>(desk: &Desk<'_, G>, text: &str, cursor: usize) -> Option<Offer> {
    let typed = &text[typed_row(text, cursor)];
    match typed.strip_suffix(':').filter(|name| script::is_like_a_name(name)) {
        Some(name) => script::speaker_named(desk.content, name).is_none().then(|| Offer::Create(name.into())),
        None => script::completion(desk.content, typed).map(Offer::Complete),
    }
}

impl Writing {
    fn complete(&mut self, cursor: usize, name: &str) {
        let (row, lead) = (typed_row(&self.text, cursor), format!("{name}: "));
        self.text.replace_range(row.clone(), &lead);
        self.cursor = Some(self.text[..row.start + lead.len()].chars().count());
    }
}
