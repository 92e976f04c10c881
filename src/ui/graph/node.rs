//! How a node looks on the graph canvas. Sizes are in the canvas's units, and known without laying out any text,
//! so only the nodes in view cost anything.

use crate::base::{Point, RawId};
use crate::content::{Content, Effect};
use crate::render::Bounds;
use crate::ui::canvas::Viewport;
use crate::ui::theme::{self, Tokens};
use egui::{Color32, CornerRadius, FontId, Painter, Rect, StrokeKind, TextFormat, text::LayoutJob, vec2};

pub const NODE_WIDTH: f64 = 230.0;
const TITLE_HEIGHT: f64 = 30.0;
const LINE_HEIGHT: f64 = 16.5;
const ROW_PADDING: f64 = 9.0;
const LETTERS_PER_LINE: usize = 31;
const MAX_LINES: usize = 8;
/// Below this zoom, a node is only a box.
pub const DETAILED: f64 = 0.65;

#[derive(Clone, Debug, Default)]
pub struct NodeRow {
    /// Coloured, before the text: a speaker's name, for example.
    pub lead: Option<(String, Color32)>,
    pub text: String,
    pub is_faint: bool,
}

impl NodeRow {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    pub fn faint(text: impl Into<String>) -> Self {
        Self { is_faint: true, ..Self::new(text) }
    }

    /// The text, or a faint stand-in while there is none.
    pub fn or_blank(text: &str, blank: &str) -> Self {
        if text.trim().is_empty() { Self::faint(blank) } else { Self::new(text) }
    }

    pub fn of_effects(content: &Content, effects: &[Effect], blank: &str) -> Vec<Self> {
        let rows = effects.iter().map(|effect| Self::new(effect.words(content)));
        rows.chain(effects.is_empty().then(|| Self::faint(blank))).collect()
    }

    fn lines(&self) -> usize {
        let letters = self.text.chars().count() + self.lead.as_ref().map_or(0, |(lead, _)| lead.chars().count() + 1);
        letters.div_ceil(LETTERS_PER_LINE).clamp(1, MAX_LINES)
    }
}

#[derive(Clone, Debug)]
pub struct Output {
    /// The row that it sits beside; `None` for the title.
    pub row: Option<usize>,
    pub targets: Vec<RawId>,
    /// Whether its wires follow from a rule instead of having been drawn.
    pub is_implied: bool,
}

impl Output {
    pub fn new(row: Option<usize>, targets: impl IntoIterator<Item = RawId>) -> Self {
        Self { row, targets: targets.into_iter().collect(), is_implied: false }
    }
}

#[derive(Clone, Debug)]
pub struct NodeView {
    pub id: RawId,
    pub at: Point,
    pub width: f64,
    pub icon: &'static str,
    pub title: String,
    pub colour: Color32,
    pub rows: Vec<NodeRow>,
    pub outputs: Vec<Output>,
    pub takes_wires: bool,
    /// With one, it is a frame that lies behind the other nodes.
    pub frame_height: Option<f64>,
    /// How far down each row starts, and then where the last ends.
    pub tops: Vec<f64>,
}

impl NodeView {
    pub fn new(id: RawId, at: Point, icon: &'static str, title: impl Into<String>, colour: Color32) -> Self {
        Self {
            id,
            at,
            width: NODE_WIDTH,
            icon,
            title: title.into(),
            colour,
            rows: Vec::new(),
            outputs: Vec::new(),
            takes_wires: id != crate::content::Layout::START,
            frame_height: None,
            tops: Vec::new(),
        }
    }

    pub(super) fn measured(self) -> Self {
        let heights = self.rows.iter().map(|row| row.lines() as f64 * LINE_HEIGHT + ROW_PADDING).chain([0.0]);
        Self {
            tops: heights.scan(TITLE_HEIGHT, |top, height| Some(std::mem::replace(top, *top + height))).collect(),
            ..self
        }
    }

    fn top_of_row(&self, row: usize) -> f64 {
        f64::from(self.at.y) + self.tops.get(row).unwrap_or(&TITLE_HEIGHT)
    }

    /// The part that the pointer takes hold of.
    pub fn grip(&self) -> Bounds {
        let (left, padding) = (f64::from(self.at.x), if self.rows.is_empty() { 0.0 } else { ROW_PADDING - 2.0 });
        Bounds { min: [left, self.at.y.into()], max: [left + self.width, self.top_of_row(self.rows.len()) + padding] }
    }

    pub fn bounds(&self) -> Bounds {
        let Bounds { min, max } = self.grip();
        Bounds { min, max: [max[0], self.frame_height.map_or(max[1], |height| min[1] + height)] }
    }

    /// The greater lies on top.
    pub(super) fn depth(&self) -> (bool, Point, RawId) {
        (self.frame_height.is_none(), self.at, self.id)
    }

    /// The few words that tell it from the others: its title if that is a name, or else its first row.
    pub(super) fn gist(&self, is_named: bool) -> &str {
        self.rows.first().filter(|_| !is_named).map_or(&self.title, |row| &row.text)
    }

    pub(super) fn words(&self) -> impl Iterator<Item = &str> {
        let rows = self.rows.iter().flat_map(|row| row.lead.iter().map(|(lead, _)| lead).chain([&row.text]));
        rows.chain([&self.title]).map(String::as_str)
    }

    /// Its title stays large enough to read from far away.
    pub(super) fn paint_frame(&self, painter: &Painter, view: &Viewport, tokens: &Tokens, edge: Option<Color32>) {
        let (rect, zoom) = (view.rect_of(self.bounds()), view.zoom as f32);
        painter.rect(
            rect,
            theme::RADIUS,
            tokens.hover.gamma_multiply(0.25),
            (1.0, edge.unwrap_or(tokens.hover)),
            StrokeKind::Outside,
        );
        painter.rect_filled(view.rect_of(self.grip()), theme::RADIUS, tokens.hover.gamma_multiply(0.6));
        painter.line_segment([rect.max - vec2(12.0, 3.0), rect.max - vec2(3.0, 12.0)], (1.5, tokens.weak));
        let font = FontId::proportional((15.0 * zoom).round().max(11.0));
        painter.with_clip_rect(rect).text(
            rect.min + vec2(10.0, 6.0) * zoom,
            egui::Align2::LEFT_TOP,
            &self.title,
            font,
            tokens.text,
        );
    }

    pub fn input(&self) -> [f64; 2] {
        [self.at.x.into(), f64::from(self.at.y) + TITLE_HEIGHT / 2.0]
    }

    pub fn output(&self, output: &Output) -> [f64; 2] {
        let y = output.row.map_or(self.input()[1], |row| self.top_of_row(row) + ROW_PADDING - 1.0 + LINE_HEIGHT / 2.0);
        [f64::from(self.at.x) + self.width, y]
    }

    /// `edge` marks a node that is selected, playing or wrong.
    pub fn paint(
        &self,
        painter: &Painter,
        view: &Viewport,
        tokens: &Tokens,
        edge: Option<Color32>,
        badge: Option<(&str, Color32)>,
    ) {
        let (rect, zoom) = (view.rect_of(self.bounds()), view.zoom as f32);
        let radius = (f32::from(theme::RADIUS + 2) * zoom) as u8;
        painter.rect_filled(rect, radius, tokens.raised);
        let title = rect.with_max_y(rect.top() + TITLE_HEIGHT as f32 * zoom);
        let bottom = if self.rows.is_empty() { radius } else { 0 };
        painter.rect_filled(
            title,
            CornerRadius { nw: radius, ne: radius, sw: bottom, se: bottom },
            self.colour.gamma_multiply(0.24),
        );
        painter.rect_stroke(
            rect,
            radius,
            edge.map_or((1.0, tokens.border), |colour| (2.0, colour)),
            StrokeKind::Outside,
        );
        if self.takes_wires {
            painter.circle_filled(view.to_screen(self.input()), 3.5 * zoom, tokens.weak);
        }
        for output in &self.outputs {
            let (centre, is_loose) =
                (view.to_screen(self.output(output)), output.targets.is_empty() || output.is_implied);
            painter.circle_filled(centre, 6.0 * zoom, self.colour);
            is_loose.then(|| painter.circle_filled(centre, 4.0 * zoom, tokens.well));
        }
        // Text is laid out at the size shown, to stay sharp; half-point steps keep the sizes few.
        let format = |colour| TextFormat {
            line_height: Some(LINE_HEIGHT as f32 * zoom),
            ..TextFormat::simple(FontId::proportional((26.0 * zoom).floor() / 2.0), colour)
        };
        let write = |parts: &[(&str, Color32)], room: Rect, max_rows: usize| {
            let mut job = LayoutJob::default();
            parts.iter().for_each(|(text, colour)| {
                job.append(text, if job.text.is_empty() { 0.0 } else { 4.0 * zoom }, format(*colour))
            });
            (job.wrap.max_width, job.wrap.max_rows) = (room.width(), max_rows);
            painter.galley(room.min, painter.layout_job(job), tokens.text);
        };
        let heading = title.shrink2(vec2(11.0, 6.5) * zoom);
        write(
            &[(self.icon, self.colour), (&self.title, tokens.strong)],
            heading.with_max_x(heading.right() - 14.0 * zoom),
            1,
        );
        badge.into_iter().for_each(|badge| write(&[badge], heading.with_min_x(heading.right() - 16.0 * zoom), 1));
        for (index, row) in self.rows.iter().enumerate() {
            let top = view.to_screen([0.0, self.top_of_row(index) + ROW_PADDING - 1.0]).y;
            let text = (row.text.as_str(), if row.is_faint { tokens.weak } else { tokens.text });
            let parts: Vec<_> = row.lead.iter().map(|(lead, colour)| (lead.as_str(), *colour)).chain([text]).collect();
            write(&parts, heading.with_min_y(top), row.lines());
        }
    }
}
