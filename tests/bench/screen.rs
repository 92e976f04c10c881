//! The whole window at 1920×1080, up to the triangles that the graphics card would get.

use cpu_time::ThreadTime;
use egui::{Context, Event, Pos2, RawInput, Rect, pos2, vec2};
use questloom::app::{App, Editor};
use questloom::store::user::UserFolder;
use std::path::Path;
use std::time::{Duration, Instant};

/// A place in the middle of the tabs.
pub const MIDDLE: Pos2 = pos2(900.0, 560.0);
const FRAME: Duration = Duration::from_micros(16_667);

pub struct Screen {
    context: Context,
    pub app: App,
    start: Instant,
    /// How soon the last frame asked for another.
    pub next_repaint: Duration,
}

impl Screen {
    pub fn new() -> Self {
        let context = Context::default();
        let app = App::new(&context, UserFolder(None), None);
        let mut screen = Self { context, app, start: Instant::now(), next_repaint: Duration::ZERO };
        screen.settle();
        screen
    }

    pub fn editor(&mut self) -> &mut Editor {
        self.app.editor_mut().unwrap()
    }

    pub fn open(&mut self, project: &Path) {
        self.app.open(project);
        while self.app.is_waiting() {
            std::thread::sleep(Duration::from_millis(1));
            self.frame(Vec::new());
        }
    }

    /// The CPU time of the window's thread.
    pub fn frame(&mut self, events: Vec<Event>) -> Duration {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0)));
        let input = RawInput {
            screen_rect,
            time: Some(self.start.elapsed().as_secs_f64()),
            events,
            focused: true,
            ..RawInput::default()
        };
        let start = ThreadTime::now();
        let mut output = self.context.run_ui(input, |ui| self.app.show(ui));
        std::hint::black_box(self.context.tessellate(std::mem::take(&mut output.shapes), output.pixels_per_point));
        output.textures_delta.clear();
        self.next_repaint = output.viewport_output[&egui::ViewportId::ROOT].repaint_delay;
        start.elapsed()
    }

    /// Sixty frames a second, so that background work keeps its real pace.
    pub fn film(&mut self, frames: u16, mut events: impl FnMut(f32) -> Vec<Event>) -> Vec<Duration> {
        let frame = |index: u16| {
            let (start, time) = (Instant::now(), self.frame(events(index.into())));
            std::thread::sleep(FRAME.saturating_sub(start.elapsed()));
            time
        };
        (0..frames).map(frame).collect()
    }

    /// Waits for background work, or for a few seconds if tiles that move keep it going.
    pub fn settle(&mut self) {
        for _ in 0..60 {
            self.film(3, |_| Vec::new());
            if self.app.is_settled() {
                return;
            }
        }
    }

    /// Drags in circles with a button down.
    pub fn drag(&mut self, button: egui::PointerButton) -> Vec<Duration> {
        let press = |pressed| Event::PointerButton { pos: MIDDLE, button, pressed, modifiers: Default::default() };
        self.frame(vec![Event::PointerMoved(MIDDLE)]);
        let mut times = vec![self.frame(vec![press(true)])];
        times.extend(self.film(60, |index| {
            vec![Event::PointerMoved(MIDDLE + vec2((index / 9.55).sin(), 1.0 - (index / 9.55).cos()) * 200.0)]
        }));
        times.push(self.frame(vec![Event::PointerMoved(MIDDLE), press(false)]));
        times
    }
}
