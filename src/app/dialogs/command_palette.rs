//! One search box for commands, content and any line of text.

use super::{Dialog, Flow};
use crate::app::{App, commands};
use crate::check::{self, Hit};
use crate::ui::widgets::{self, Row};
use crate::ui::{Job, form, theme};
use egui::{Key, Modifiers, Ui};

const MAX_ROWS: usize = 14;

#[derive(Default)]
pub struct CommandPalette {
    query: String,
    /// What `hits` was last asked for.
    searched: Option<String>,
    search: Job<Vec<Hit>>,
    hits: Vec<Hit>,
    cursor: usize,
    /// Enter waits for the search, so that a fast typist gets what they typed.
    is_entered: bool,
}

impl Dialog for CommandPalette {
    fn title(&self, _: &App) -> String {
        String::new()
    }

    fn width(&self) -> f32 {
        560.0
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Flow {
        let Some(editor) = &mut app.editor else { return Flow::Close };
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        form::search(ui, "A command, a name or some text", &mut self.query).request_focus();
        let (content, query) = (editor.bench.content(), self.query.trim().to_lowercase());
        if self.searched.as_ref() != Some(&query) {
            let (content, wanted) = (content.clone(), query.clone());
            (self.search, self.searched, self.cursor) =
                (app.jobs.start(move || check::search(&content, &wanted, MAX_ROWS)), Some(query.clone()), 0);
        }
        if let Some(hits) = self.search.finished() {
            self.hits = hits;
        }
        self.is_entered |= enter;
        let is_entered = self.is_entered && !self.search.is_running();
        self.is_entered &= !is_entered;

        let matches =
            |entry: &commands::Entry| query.split_whitespace().all(|word| entry.label.to_lowercase().contains(word));
        let mut commands: Vec<_> = commands::entries()
            .into_iter()
            .filter(|entry| entry.command.is_possible(Some(editor)) && matches(entry))
            .collect();
        commands.sort_by_key(|entry| !entry.label.to_lowercase().starts_with(&query));
        commands.truncate(MAX_ROWS - self.hits.len().min(MAX_ROWS / 2));
        let hits = &self.hits[..self.hits.len().min(MAX_ROWS - commands.len())];
        let count = (commands.len() + hits.len()).max(1);
        self.cursor = (self.cursor + count + usize::from(down) - usize::from(up)) % count;

        ui.spacing_mut().item_spacing.y = 0.0;
        ui.add_space(4.0);
        for (index, entry) in commands.iter().enumerate() {
            let detail = entry.shortcut.map(|shortcut| ui.ctx().format_shortcut(&shortcut)).unwrap_or_default();
            let row = Row { detail: &detail, is_selected: index == self.cursor, ..Row::new(&entry.label) };
            if row.with_icon(ui, entry.icon, theme::tokens(ui).weak).clicked() || is_entered && index == self.cursor {
                app.obey(entry.command.clone());
                return Flow::Close;
            }
        }
        for (index, Hit { location, text }) in (commands.len()..).zip(hits) {
            let (name, text) = (content.name_of(location.document), text.as_ref().map(|text| text.replace('\n', " ")));
            let row = Row {
                detail: text.as_deref().unwrap_or(location.document.kind.noun()),
                is_selected: index == self.cursor,
                ..Row::new(&name)
            };
            if row.with_picture(ui, &mut editor.bench, &content, location.document).clicked()
                || is_entered && index == self.cursor
            {
                editor.bench.open(*location);
                return Flow::Close;
            }
        }
        if commands.is_empty() && hits.is_empty() {
            widgets::note(ui, "Nothing has those words.");
        }
        Flow::Stay
    }
}
