//! Slow work that the designer waits for, while the window stays alive.

use super::App;
use crate::ui::Job;

/// Work that ends sooner than this, in seconds, shows nothing.
const PATIENCE: f64 = 0.25;

type Ending = Box<dyn FnOnce(&mut App) + Send>;

pub struct Wait {
    label: String,
    since: f64,
    job: Job<Ending>,
}

impl App {
    /// Runs `work` in the background, then `ending` with its result, unless the designer stops waiting.
    pub(super) fn wait_for<T: Send + 'static>(
        &mut self,
        label: &str,
        work: impl FnOnce() -> T + Send + 'static,
        ending: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        let job = self.jobs.start(move || {
            let result = work();
            Box::new(move |app: &mut Self| ending(app, result)) as Ending
        });
        self.waits.push(Wait { label: label.into(), since: self.context.input(|input| input.time), job });
    }

    pub(super) fn finish_waits(&mut self) {
        for mut wait in std::mem::take(&mut self.waits) {
            match wait.job.finished() {
                Some(ending) => ending(self),
                None if wait.job.is_running() => self.waits.push(wait),
                None => self.complain(&wait.label, "It stopped unexpectedly. Nothing was changed."),
            }
        }
    }

    pub(super) fn show_wait(&mut self) {
        let Some(wait) = self.waits.first() else { return };
        let left = wait.since + PATIENCE - self.context.input(|input| input.time);
        if left > 0.0 {
            return self.context.request_repaint_after_secs(left as f32);
        }
        let modal = egui::Modal::new(egui::Id::unique("waiting")).frame(super::dialogs::frame(&self.context)).show(
            &self.context,
            |ui| {
                ui.horizontal(|ui| {
                    ui.spinner();
                    ui.label(&wait.label);
                    ui.add_space(16.0);
                    ui.button("Stop waiting").clicked()
                })
            },
        );
        if modal.inner.inner {
            self.waits.remove(0);
        }
    }
}
