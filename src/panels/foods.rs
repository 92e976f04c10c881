//! Every food in one table, with a column for each stat.

use crate::base::Id;
use crate::content::*;
use crate::ui::{Request, Workbench, form, icons, pickers, theme, widgets};
use egui::{RichText, Ui};
use egui_extras::{Column, TableBuilder, TableRow};

const ROW_HEIGHT: f32 = 40.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Order {
    #[default]
    Number,
    Name,
    Effect(Id<Stat>),
}

#[derive(Default)]
pub struct FoodTable {
    order: Order,
    query: String,
    rows: Vec<Id<Food>>,
    /// What `rows` was made from.
    source: (Content, Order, String),
    /// The selection that has been scrolled to.
    revealed: Option<Id<Food>>,
}

impl FoodTable {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        let content = bench.content();
        bench.hint = "Drag a number, or click it and type. Click a heading to sort by it.".into();
        if content.of_kind(Kind::Food).next().is_none() {
            let text = "A food is something that the player picks up and eats, with an effect on each stat.";
            return widgets::empty_state(ui, icons::of_kind(Kind::Food), "No foods yet", text, |ui| {
                bench.requests.extend(
                    widgets::main_button(ui, icons::ADD, "Add a food").clicked().then_some(Request::Create(Kind::Food)),
                );
            });
        }
        widgets::toolbar(ui, |ui| {
            bench.requests.extend(
                widgets::button(ui, icons::ADD, "Add a food", "One more row")
                    .clicked()
                    .then_some(Request::Create(Kind::Food)),
            );
            ui.allocate_ui(egui::vec2(200.0, 26.0), |ui| form::search(ui, "Filter foods", &mut self.query));
        });
        self.sort(ui, &content);
        let margin = egui::Frame::new().inner_margin(egui::Margin::symmetric(8, 0));
        margin.show(ui, |ui| egui::ScrollArea::horizontal().show(ui, |ui| self.table(ui, bench, &content)));
    }

    /// Rows keep their places while one of them is being changed.
    fn sort(&mut self, ui: &Ui, content: &Content) {
        let is_busy = ui.ctx().text_edit_focused() || ui.input(|input| input.pointer.any_down());
        let is_same_view = (self.source.1, &self.source.2) == (self.order, &self.query);
        let comes_or_goes =
            || content.changes_since(&self.source.0).any(|change| change.before.is_none() || change.after.is_none());
        if is_same_view && (self.source.0.is_same_version(content) || is_busy && !comes_or_goes()) {
            return;
        }
        let query = self.query.trim().to_lowercase();
        let mut foods: Vec<_> =
            content.all::<Food>().filter(|food| food.name.to_lowercase().contains(&query)).collect();
        foods.sort_by_key(|food| (food.number, food.key));
        match self.order {
            Order::Number => {}
            Order::Name => foods.sort_by_cached_key(|food| food.name.to_lowercase()),
            Order::Effect(stat) => foods.sort_by_key(|food| std::cmp::Reverse(food.effect_on(stat))),
        }
        (self.rows, self.source) =
            (foods.iter().map(|food| food.id).collect(), (content.clone(), self.order, self.query.clone()));
    }

    fn table(&mut self, ui: &mut Ui, bench: &mut Workbench, content: &Content) {
        let (stats, selected) =
            (content.stats(), bench.selection.and_then(|selected| selected.document.typed::<Food>()));
        let mut table = TableBuilder::new(ui)
            .striped(true)
            .sense(egui::Sense::click())
            .cell_layout(egui::Layout::left_to_right(egui::Align::Center))
            .column(Column::exact(38.0))
            .column(Column::exact(38.0))
            .column(Column::initial(130.0).at_least(70.0).resizable(true))
            .columns(Column::initial(76.0).clip(true), stats.len())
            .column(Column::remainder().at_least(120.0).clip(true));
        let is_fresh = std::mem::replace(&mut self.revealed, selected) != selected;
        if let Some(row) = is_fresh.then(|| self.rows.iter().position(|food| Some(*food) == selected)).flatten() {
            table = table.scroll_to_row(row, None);
        }
        let table = table.header(30.0, |mut header| {
            self.heading(&mut header, Order::Number, RichText::new("No."));
            header.col(|ui| _ = ui.weak("Icon"));
            self.heading(&mut header, Order::Name, RichText::new("Name"));
            stats.iter().for_each(|stat| self.heading(&mut header, Order::Effect(stat.id), RichText::new(stat.name)));
            header.col(|ui| _ = ui.weak("Description"));
        });
        table.body(|body| {
            body.rows(ROW_HEIGHT, self.rows.len(), |mut row| {
                let Some(food) = content.get(self.rows[row.index()]) else { return };
                row.set_selected(selected == Some(food.id));
                cells(&mut row, bench, &stats, food);
                let response = row.response();
                if response.contains_pointer() && response.ctx.input(|input| input.pointer.any_pressed()) {
                    (bench.selection, self.revealed) = (Some(food.id.into()), Some(food.id));
                }
                response.context_menu(|ui| widgets::document_menu(ui, bench, food.id.into()));
            });
        });
    }

    fn heading(&mut self, header: &mut TableRow<'_, '_>, order: Order, text: RichText) {
        let name = format!("Sort by {}", text.text());
        header.col(|ui| {
            _ = ui.selectable_value(&mut self.order, order, text).accessible_name(&name).on_hover_text(&name)
        });
    }
}

fn cells(row: &mut TableRow<'_, '_>, bench: &mut Workbench, stats: &[View<'_, Stat>], shown: View<'_, Food>) {
    let mut name = shown.name.to_owned();
    bench.edit(shown.id, "Change a food", |bench, food| {
        row.col(|ui| _ = ui.weak(format!("  {}", food.number)));
        row.col(|ui| pickers::tile(ui, bench, &format!("Icon of {}", shown.name), 36.0, &mut food.item.icon));
        row.col(|ui| _ = form::line(ui, &format!("Name of food {}", food.number), &mut name));
        for stat in stats {
            row.col(|ui| {
                let (before, tokens) = (food.effect_on(stat.id), theme::tokens(ui));
                let mut amount = before;
                ui.spacing_mut().interact_size.x = 64.0;
                ui.visuals_mut().override_text_color =
                    Some([tokens.error, tokens.weak, tokens.good][(before.thousandths().signum() + 1) as usize]);
                form::number(ui, &mut amount).accessible_name(format!("{} of {}", stat.name, shown.name));
                if amount != before {
                    food.set_effect(stat.id, amount);
                }
            });
        }
        row.col(|ui| _ = form::line(ui, &format!("Description of {}", shown.name), &mut food.item.description));
    });
    if name != shown.name {
        bench.rename(shown.id.into(), &name);
    }
}
