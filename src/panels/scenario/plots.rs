//! The curves of a scenario, with those from before a change dashed behind them.

use crate::balance::{Band, Report};
use crate::base::{Fixed, Id};
use crate::content::{Stat, View};
use crate::sim::TICKS_PER_SECOND;
use crate::ui::theme;
use egui::{Color32, Ui, Vec2};
use egui_plot::{FilledArea, HoverPosition, Line, LineStyle, Plot, PlotUi};

fn minutes(tick: u64) -> f64 {
    tick as f64 / f64::from(TICKS_PER_SECOND * 60)
}

fn frame<'a>(ui: &mut Ui, title: &str, size: Vec2, report: &Report, top: f64, draw: impl FnOnce(&mut PlotUi<'a>) + 'a) {
    let label = |hover: &HoverPosition<'_>| match hover {
        HoverPosition::NearDataPoint { plot_name, position, .. } => {
            Some(format!("{plot_name}: {:.0} at minute {:.0}", position.y, position.x))
        }
        HoverPosition::Elsewhere { .. } => None,
    };
    let (length, every) = (minutes(report.length), |span: f64| {
        let step = [1.0, 2.0, 5.0, 10.0, 25.0, 50.0, 120.0, 250.0]
            .into_iter()
            .find(|step| span / step <= 6.0)
            .unwrap_or((span / 4.0).round());
        egui_plot::uniform_grid_spacer(move |_| [step; 3])
    });
    ui.allocate_ui_with_layout(size, egui::Layout::top_down(egui::Align::Min), |ui| {
        ui.label(title);
        let minutes =
            egui_plot::AxisHints::new_x().label_spacing(16.0..=24.0).formatter(|mark, _| format!("{}:00", mark.value));
        let plot = Plot::new(ui.next_auto_id())
            .width(size.x)
            .height(size.y - 26.0)
            .label_formatter(label)
            .custom_x_axes(vec![minutes]);
        let plot = plot
            .x_grid_spacer(egui_plot::uniform_grid_spacer(move |_| [(length / 3.0).floor().max(1.0); 3]))
            .y_grid_spacer(every(top))
            .grid_color(theme::tokens(ui).border)
            .y_axis_min_width(26.0);
        plot.allow_drag(false)
            .allow_zoom(false)
            .allow_scroll(false)
            .allow_boxed_zoom(false)
            .allow_axis_zoom_drag(false)
            .show(ui, move |plot| {
                plot.set_plot_bounds_x(-length * 0.02..=length * 1.1);
                plot.set_plot_bounds_y(-top * 0.06..=top * 1.08);
                draw(plot);
            });
    });
}

fn lines<'a>(plot: &mut PlotUi<'a>, [colour, faint]: [Color32; 2], now: Vec<[f64; 2]>, before: Option<Vec<[f64; 2]>>) {
    before.into_iter().for_each(|points| {
        plot.line(Line::new("Before", points).color(faint).width(1.5).style(LineStyle::dashed_dense()))
    });
    plot.line(Line::new("Now", now).color(colour).width(2.0));
}

fn series(report: &Report, stat: Id<Stat>, part: fn(&Band<Fixed>) -> Fixed) -> Vec<[f64; 2]> {
    let bands = report.curves.iter().filter(|curve| curve.stat == stat).flat_map(|curve| &curve.bands);
    bands.enumerate().map(|(moment, band)| [minutes(report.tick_of(moment)), part(band).into()]).collect()
}

pub fn stat(ui: &mut Ui, size: Vec2, stat: View<'_, Stat>, now: &Report, before: Option<&Report>) {
    let [low, median, high] = [(|band| band.low) as fn(&Band<Fixed>) -> Fixed, |band| band.median, |band| band.high]
        .map(|part| series(now, stat.id, part));
    let axis = |points: &[[f64; 2]], axis: usize| Vec::from_iter(points.iter().map(|point| point[axis]));
    let top = axis(&high, 1).into_iter().fold(f64::from(stat.maximum).max(1.0), f64::max);
    let waste = now.curves.iter().find(|curve| curve.stat == stat.id).map_or(0.0, |curve| curve.waste);
    let title = if waste >= 0.5 { format!("{}, {waste:.0} wasted", stat.name) } else { stat.name.into() };
    let (colours, before) = (
        [theme::colour(stat.colour), theme::tokens(ui).weak],
        before.map(|before| series(before, stat.id, |band| band.median)),
    );
    let band = FilledArea::new("Most players", &axis(&low, 0), &axis(&low, 1), &axis(&high, 1))
        .fill_color(colours[0].gamma_multiply(0.25))
        .allow_hover(false);
    frame(ui, &title, size, now, top, move |plot| {
        plot.add(band);
        lines(plot, colours, median, before);
    });
}

pub fn survival(ui: &mut Ui, size: Vec2, now: &Report, before: Option<&Report>) {
    const POINTS: u64 = 240;
    let alive = |report: &Report| {
        let point = |tick: u64| {
            [
                minutes(tick),
                100.0 - report.deaths.partition_point(|death| *death <= tick) as f64 * 100.0 / report.runs as f64,
            ]
        };
        Vec::from_iter((0..=POINTS).map(|index| point(report.length * index / POINTS)))
    };
    let (colours, after, before) = ([theme::tokens(ui).accent, theme::tokens(ui).weak], alive(now), before.map(alive));
    frame(ui, "Still alive, in percent", size, now, 100.0, move |plot| lines(plot, colours, after, before));
}
