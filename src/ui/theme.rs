//! Every colour of the interface, for the dark and the light theme.

use crate::check::Severity;
use crate::content::Colour;
use crate::prove::Verdict;
use egui::{Color32, Context, CornerRadius, FontId, Margin, Shadow, Stroke, Style, TextStyle, Theme, Ui, vec2};

#[derive(Debug)]
pub struct Tokens {
    /// Behind canvases and in text fields.
    pub well: Color32,
    pub panel: Color32,
    /// Buttons, cards and nodes.
    pub raised: Color32,
    pub hover: Color32,
    pub border: Color32,
    pub text: Color32,
    pub strong: Color32,
    pub weak: Color32,
    pub accent: Color32,
    /// Behind what is selected.
    pub selection: Color32,
    /// Text on the accent and the signal colours.
    pub on_colour: Color32,
    pub good: Color32,
    pub warning: Color32,
    pub error: Color32,
    pub blue: Color32,
    pub violet: Color32,
}

const fn rgb(hex: u32) -> Color32 {
    let [_, red, green, blue] = hex.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

/// The game's own screens use this one in either theme.
pub const DARK: Tokens = Tokens {
    well: rgb(0x13151a),
    panel: rgb(0x1d2027),
    raised: rgb(0x2b2f3a),
    hover: rgb(0x383d4b),
    border: rgb(0x343946),
    text: rgb(0xdde1e9),
    strong: rgb(0xffffff),
    weak: rgb(0x98a0b2),
    accent: rgb(0xf5b950),
    selection: rgb(0x4a3f2b),
    on_colour: rgb(0x17130a),
    good: rgb(0x6fd08c),
    warning: rgb(0xf2cb55),
    error: rgb(0xff7b7b),
    blue: rgb(0x72b7f7),
    violet: rgb(0xb99cf8),
};

pub const LIGHT: Tokens = Tokens {
    well: rgb(0xe4e2dc),
    panel: rgb(0xf6f5f1),
    raised: rgb(0xffffff),
    hover: rgb(0xe9e6de),
    border: rgb(0xcfccc2),
    text: rgb(0x1c1e24),
    strong: rgb(0x000000),
    weak: rgb(0x585d69),
    accent: rgb(0xa85f00),
    selection: rgb(0xfae3b8),
    on_colour: rgb(0xffffff),
    good: rgb(0x1b7f42),
    warning: rgb(0x8f6a00),
    error: rgb(0xc22f2f),
    blue: rgb(0x1c68b8),
    violet: rgb(0x6f45c9),
};

/// For marks over art, which may be any colour: a light line with a dark edge.
pub const OVER_ART: Color32 = Color32::WHITE;
pub const ART_SHADOW: Color32 = Color32::from_black_alpha(170);
pub const RADIUS: u8 = 5;

impl Tokens {
    pub fn of_verdict(&self, verdict: Verdict) -> Color32 {
        match verdict {
            Verdict::Impossible => self.error,
            Verdict::CanGetStuck => self.warning,
            Verdict::NotSure => self.violet,
            Verdict::Finishable => self.good,
        }
    }

    pub fn of_severity(&self, severity: Severity) -> Color32 {
        if severity == Severity::Warning { self.warning } else { self.error }
    }
}

pub fn tokens(ui: &Ui) -> &'static Tokens {
    if ui.visuals().dark_mode { &DARK } else { &LIGHT }
}

/// A colour that a designer chose.
pub fn colour(Colour([red, green, blue]): Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub fn install(context: &Context) {
    egui_material_icons::initialize(context);
    context.style_mut_of(Theme::Dark, |style| apply(style, &DARK));
    context.style_mut_of(Theme::Light, |style| apply(style, &LIGHT));
}

fn apply(style: &mut Style, tokens: &Tokens) {
    for (text_style, size) in
        [(TextStyle::Small, 11.5), (TextStyle::Body, 13.5), (TextStyle::Button, 13.5), (TextStyle::Heading, 19.0)]
    {
        style.text_styles.insert(text_style, FontId::proportional(size));
    }
    style.interaction.selectable_labels = false;
    let spacing = &mut style.spacing;
    (spacing.item_spacing, spacing.button_padding, spacing.interact_size) =
        (vec2(6.0, 6.0), vec2(8.0, 3.0), vec2(40.0, 24.0));
    (spacing.window_margin, spacing.menu_margin, spacing.tooltip_width) = (Margin::same(18), Margin::same(6), 320.0);
    (spacing.icon_width, spacing.indent) = (16.0, 14.0);

    let visuals = &mut style.visuals;
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (tokens.panel, tokens.panel, tokens.well);
    visuals.text_edit_bg_color = Some(if visuals.dark_mode { tokens.well } else { tokens.raised });
    visuals.faint_bg_color = tokens.hover.gamma_multiply(0.3);
    (visuals.weak_text_color, visuals.hyperlink_color) = (Some(tokens.weak), tokens.blue);
    (visuals.warn_fg_color, visuals.error_fg_color) = (tokens.warning, tokens.error);
    (visuals.selection.bg_fill, visuals.selection.stroke) = (tokens.selection, Stroke::new(1.0, tokens.accent));
    visuals.window_stroke = Stroke::new(1.0, tokens.border);
    (visuals.window_corner_radius, visuals.menu_corner_radius) = (CornerRadius::same(10), CornerRadius::same(7));
    visuals.popup_shadow = Shadow { offset: [0, 4], blur: 16, spread: 0, color: Color32::from_black_alpha(70) };
    visuals.indent_has_left_vline = false;
    // A blinking cursor would wake the window twice a second.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    let states = [
        (&mut widgets.noninteractive, tokens.panel, tokens.text, tokens.border),
        (&mut widgets.inactive, tokens.raised, tokens.text, tokens.border.lerp_to_gamma(tokens.weak, 0.18)),
        (&mut widgets.hovered, tokens.hover, tokens.strong, tokens.weak.gamma_multiply(0.5)),
        (&mut widgets.active, tokens.hover, tokens.strong, tokens.accent),
        (&mut widgets.open, tokens.hover, tokens.strong, tokens.border),
    ];
    for (state, fill, text, border) in states {
        (state.bg_fill, state.weak_bg_fill, state.expansion) = (fill, fill, 0.0);
        (state.fg_stroke.color, state.bg_stroke, state.corner_radius) =
            (text, Stroke::new(1.0, border), CornerRadius::same(RADIUS));
    }
}
