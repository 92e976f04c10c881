//! Drawing a table's rows, and the pointer on them.

use super::TablePanel;
use super::cursor::{Cursor, Spot};
use crate::content::*;
use crate::table::{Bulk, Datum, Holds};
use crate::ui::{Workbench, icons, pickers, theme, widgets};
use egui::{Align2, FontId, Rect, Response, Role, Sense, Ui, WidgetInfo, vec2};
use egui_extras::{Column, TableBuilder, TableRow};

const ROW_HEIGHT: f32 = 34.0;

fn width_of(holds: &Holds) -> f32 {
    match holds {
        Holds::Number => 46.0,
        Holds::Name => 116.0,
        Holds::Amount(_) => 80.0,
        Holds::Description => 240.0,
        Holds::Seconds(_) | Holds::Maximum(_) => 128.0,
        _ => 104.0,
    }
}

impl TablePanel {
    pub(super) fn cells(&mut self, ui: &mut Ui, bench: &mut Workbench, bulk: Option<&Bulk>) {
        let (content, kind) = (bench.content(), self.listing.schema.kind);
        self.is_selecting &= ui.input(|input| input.pointer.primary_down());
        ui.spacing_mut().item_spacing = vec2(1.0, 0.0);
        let (left, outer) = (ui.cursor().left(), ui.cursor());
        let mut table = TableBuilder::new(ui)
            .id_salt((kind, self.listing.schema.columns.len()))
            .striped(true)
            .auto_shrink(false)
            .animate_scrolling(false)
            .column(Column::exact(ROW_HEIGHT));
        for column in &self.listing.schema.columns {
            table = table.column(Column::initial(width_of(&column.holds)).at_least(40.0).resizable(true).clip(true));
        }
        let notes: &[_] = if kind == Kind::Food { &["Found in", "Beaten by"] } else { &["Found in"] };
        table = table.columns(Column::initial(150.0).resizable(true).clip(true), notes.len());
        let revealing = self.revealing.take();
        if let Some(spot) = revealing {
            table = table.scroll_to_row(spot.row, None);
        }
        let mut revealed = None;
        let table = table.header(28.0, |mut header| {
            header.col(|_| {});
            for column in 0..self.listing.schema.columns.len() {
                let (rect, _) = header.col(|ui| self.heading(ui, column));
                revealed = revealing.filter(|spot| spot.column == column).map(|_| rect).or(revealed);
            }
            notes.iter().for_each(|note| _ = header.col(|ui| write(ui, note, theme::tokens(ui).weak)));
        });
        // Whatever is being typed ends if its cell is not drawn, unless that is about to scroll into view.
        let mut typing = self.typing.take();
        table.body(|body| {
            body.rows(ROW_HEIGHT, self.listing.rows.len(), |mut row| {
                let Some(document) = content.document(self.listing.rows[row.index()]) else { return };
                row.col(|ui| icon(ui, bench, document));
                for column in 0..self.listing.schema.columns.len() {
                    let spot = Spot { row: row.index(), column };
                    row.col(|ui| match typing.take_if(|_| spot == self.cursor.active) {
                        Some(typing) => self.type_in(ui, bench, ui.max_rect(), typing),
                        None => self.cell(ui, bench, document, spot, bulk),
                    });
                }
                remarks(&mut row, bench, document);
            });
        });
        self.typing = self.typing.take().or(typing.filter(|_| revealing.is_some()));
        if let Some(heading) = revealed {
            let from = if heading.left() - left < 2.0 * ROW_HEIGHT { left } else { heading.left() };
            ui.scroll_to_rect_animation(
                Rect::from_x_y_ranges(from..=heading.right(), outer.top()..=outer.top()),
                None,
                egui::style::ScrollAnimation::none(),
            );
            ui.ctx().request_repaint();
        }
    }

    fn heading(&mut self, ui: &mut Ui, index: usize) {
        let (column, tokens) = (&self.listing.schema.columns[index], theme::tokens(ui));
        let name = format!("Sort by {}", column.heading);
        let response = ui.allocate_rect(ui.max_rect(), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
        widgets::paint_highlight(ui, response.rect, &response, false);
        let order = self
            .arrangement
            .order
            .as_ref()
            .filter(|(holds, _)| *holds == column.holds)
            .map(|(_, is_reversed)| *is_reversed);
        let arrow = order.map_or("", |is_reversed| if is_reversed { icons::DOWN } else { icons::UP });
        let heading = if column.holds == Holds::Number { "No." } else { &column.heading };
        write(
            ui,
            &format!("{heading}{arrow}"),
            if self.cursor.columns().contains(&index) { tokens.accent } else { tokens.text },
        );
        if response.on_hover_text(name).clicked() {
            self.arrangement.order =
                Some((column.holds.clone(), order.map_or(column.holds.stat().is_some(), |is_reversed| !is_reversed)));
            ui.ctx().request_repaint();
        }
    }

    fn cell(&mut self, ui: &mut Ui, bench: &mut Workbench, document: &Document, spot: Spot, bulk: Option<&Bulk>) {
        let (content, column, tokens) =
            (bench.history.content(), &self.listing.schema.columns[spot.column], theme::tokens(ui));
        let (rect, datum) = (ui.max_rect(), column.holds.get(content, document));
        let response = ui.allocate_rect(rect, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo {
            current_text_value: Some(datum.to_string()),
            ..WidgetInfo::labeled(Role::Button, true, format!("{} of {}", column.heading, document.name))
        });
        if self.cursor.contains(spot) {
            ui.painter().rect_filled(rect, 0.0, tokens.selection);
        }
        let is_affected = |bulk: &&Bulk| {
            bulk.columns.contains(&spot.column) && (!self.is_narrowed() || self.cursor.rows().contains(&spot.row))
        };
        let coming = bulk.filter(is_affected).and_then(|bulk| bulk.outcome(&column.holds, &datum));
        match (&datum, coming) {
            (_, Some(new)) => {
                let right = |y: f32| rect.right_center() + vec2(-6.0, y);
                let old = ui.painter().text(
                    right(-8.0),
                    Align2::RIGHT_CENTER,
                    &datum,
                    FontId::proportional(11.0),
                    tokens.weak,
                );
                ui.painter().hline(old.x_range(), old.center().y, (1.0, tokens.weak));
                ui.painter().text(right(7.0), Align2::RIGHT_CENTER, &new, FontId::proportional(13.5), tokens.accent);
                crate::ui::canvas::name_region(ui, "preview", Rect::from_pos(rect.min), || {
                    format!("{}: {datum} becomes {new}", document.name)
                });
            }
            (Datum::Number(number), None) => {
                let amount = number.to_f32();
                if let Holds::Amount(stat) = column.holds {
                    let colour = content
                        .get(stat)
                        .filter(|_| amount > 0.0)
                        .map_or(tokens.error, |stat| theme::colour(stat.colour));
                    let track =
                        rect.shrink2(vec2(5.0, 0.0)).with_min_y(rect.bottom() - 8.0).with_max_y(rect.bottom() - 4.0);
                    let length = track.width() * amount.abs() / self.listing.peaks[spot.column];
                    // Harm grows from the other side, so that colour is not all that tells it.
                    let bar = if amount < 0.0 {
                        track.with_max_x(track.left() + length)
                    } else {
                        track.with_min_x(track.right() - length)
                    };
                    ui.painter().rect_filled(bar, 2.0, colour);
                }
                let is_faint = amount == 0.0 || column.holds == Holds::Number;
                let colour = if is_faint {
                    tokens.weak
                } else if amount < 0.0 {
                    tokens.error
                } else {
                    tokens.text
                };
                ui.painter().text(
                    rect.right_center() - vec2(6.0, 1.0),
                    Align2::RIGHT_CENTER,
                    number,
                    FontId::proportional(13.5),
                    colour,
                );
            }
            (text, None) => write(ui, &text.to_string().replace('\n', " "), tokens.text),
        }
        if self.cursor.active == spot {
            ui.painter().rect_stroke(rect, 0.0, (1.5, tokens.accent), egui::StrokeKind::Inside);
        }
        self.take_pointer(ui, bench, &response, spot);
    }

    fn take_pointer(&mut self, ui: &Ui, bench: &mut Workbench, response: &Response, spot: Spot) {
        if response.contains_pointer() {
            let (presses, asks, extends) = ui.input(|input| {
                (input.pointer.primary_pressed(), input.pointer.secondary_pressed(), input.modifiers.shift)
            });
            let presses = presses && response.hovered() && !bench.menu_was_open;
            if presses && !extends || asks && !self.cursor.contains(spot) {
                self.select(bench, Cursor::at(spot));
            } else if presses || self.is_selecting && self.cursor.to != spot {
                (self.cursor.to, self.revealing) = (spot, Some(spot));
            }
            self.is_selecting |= presses;
        }
        if response.double_clicked() {
            self.start_typing(ui, bench, None);
        }
        response.context_menu(|ui| {
            widgets::button(ui, icons::DUPLICATE, "Copy", "Shortcut: Ctrl+C").clicked().then(|| self.copy(ui, bench));
            widgets::button(
                ui,
                icons::DOWN,
                "Fill down",
                "Give the selected rows the top one's values. Shortcut: Ctrl+D",
            )
            .clicked()
            .then(|| self.fill_down(bench));
            widgets::button(ui, icons::ERASER, "Clear the cells", "Shortcut: Delete")
                .clicked()
                .then(|| self.clear(bench));
            ui.separator();
            self.active_row().into_iter().for_each(|row| widgets::document_menu(ui, bench, row));
        });
    }
}

fn write(ui: &Ui, text: &str, colour: egui::Color32) {
    widgets::paint_line(ui, ui.max_rect().shrink2(vec2(6.0, 0.0)), text, 13.5, colour);
}

fn icon(ui: &mut Ui, bench: &mut Workbench, document: &Document) {
    let Some(before) = document.body.item().map(|item| item.icon) else { return };
    let mut icon = before;
    pickers::tile(ui, bench, &format!("Icon of {}", document.name), ROW_HEIGHT, &mut icon);
    if icon != before {
        bench.history.edit("Change an icon", Some(document.handle().into()), |content| {
            content.document_mut(document.handle()).and_then(|own| own.body.item_mut()).map(|item| item.icon = icon)
        });
    }
}

/// The cells that are worked out, and link to what they name.
fn remarks(row: &mut TableRow<'_, '_>, bench: &mut Workbench, document: &Document) {
    let (survey, handle) = (bench.survey.clone(), document.handle());
    let sources = ItemRef::of(handle).map(|item| survey.sources_of(item)).unwrap_or_default();
    let better = handle.typed().map(|food| Vec::from_iter(survey.better_than(food).map(Handle::from)));
    for (places, verb, otherwise) in
        [(sources, "is found in", "Nowhere")].into_iter().chain(better.map(|better| (better, "is beaten by", "")))
    {
        row.col(|ui| {
            let Some(first) = places.first() else { return write(ui, otherwise, theme::tokens(ui).weak) };
            let names = listed(places.iter().map(|place| survey.content.name_of(*place)));
            let response = ui.allocate_rect(ui.max_rect(), Sense::CLICK);
            response.widget_info(|| WidgetInfo::labeled(Role::Link, true, format!("{} {verb} {names}", document.name)));
            write(ui, &names, theme::tokens(ui).blue);
            response.on_hover_text(&names).clicked().then(|| bench.open(*first));
        });
    }
}
