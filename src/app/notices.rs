//! Brief messages that go away by themselves.

use crate::ui::theme;
use egui::{Align2, Area, Context, Frame, Order, vec2};

#[derive(Default)]
pub struct Notices {
    /// The message, and when it goes, once it has been shown.
    current: Option<(String, Option<f64>)>,
}

impl Notices {
    pub fn tell(&mut self, message: impl Into<String>) {
        self.current = Some((message.into(), None));
    }

    pub fn show(&mut self, context: &Context) {
        let now = context.input(|input| input.time);
        self.current.take_if(|(_, until)| until.is_some_and(|until| until <= now));
        let Some((message, until)) = &mut self.current else { return };
        // Long enough to read, at about twenty letters a second.
        let until = *until.get_or_insert(now + 2.0 + message.len() as f64 / 20.0);
        context.request_repaint_after_secs((until - now) as f32 + 0.05);
        let area = Area::new(egui::Id::unique(("notice", &*message)))
            .order(Order::Tooltip)
            .interactable(false)
            .anchor(Align2::CENTER_BOTTOM, vec2(0.0, -44.0));
        area.show(context, |ui| {
            Frame::popup(ui.style()).fill(theme::tokens(ui).raised).inner_margin(vec2(14.0, 9.0)).show(ui, |ui| {
                ui.set_max_width(520.0);
                ui.label(&*message);
            });
        });
    }
}
