//! Guessing how a sheet is cut from its pixels. The designer sees the guess and can change it.

use crate::base::Size;
use crate::content::{Colour, Slicing};
use crate::render::images;
use image::{Rgba, RgbaImage};

/// Most usual first.
const USUAL_SIZES: [i32; 12] = [16, 32, 8, 24, 48, 64, 12, 20, 40, 96, 128, 256];
/// Colours that artists use for "nothing here", because no art has them.
const KEY_COLOURS: [[u8; 3]; 3] = [[255, 0, 255], [0, 255, 255], [0, 255, 0]];

/// What the columns, or the rows, of a sheet look like.
struct Axis {
    /// For each line: whether it is all one colour, as the gaps between tiles are.
    is_plain: Vec<bool>,
    /// For each line: how unlike a continuation of the line before it is, from 0 to 1.
    breaks: Vec<f64>,
}

impl Axis {
    fn new(length: u32, breadth: u32, pixel: impl Fn(u32, u32) -> Option<Rgba<u8>>) -> Self {
        // A large sheet says the same in a sample of its lines.
        let across = || (0..breadth).step_by((breadth as usize / 512).max(1) | 1);
        let difference = |a: Option<Rgba<u8>>, b: Option<Rgba<u8>>| match (a, b) {
            (Some(a), Some(b)) => {
                ((0..3).map(|channel| f64::from(a[channel].abs_diff(b[channel]))).sum::<f64>() / 160.0).min(1.0)
            }
            _ => 1.0,
        };
        let broken = |line: u32| {
            across().map(|at| difference(pixel(line.saturating_sub(1), at), pixel(line, at))).sum::<f64>()
                / across().count() as f64
        };
        Self {
            is_plain: (0..length).map(|line| across().all(|at| pixel(line, at) == pixel(line, 0))).collect(),
            breaks: (0..length).map(broken).collect(),
        }
    }

    fn length(&self) -> i32 {
        self.breaks.len() as i32
    }

    /// How many tiles fit, if they fill the axis and everything around them is plain.
    fn tiles_with_gaps(&self, size: i32, margin: i32, spacing: i32) -> Option<i32> {
        let count = (self.length() - margin + spacing) / (size + spacing);
        let end = margin + count * (size + spacing) - spacing;
        let is_gap = |line: &i32| *line < margin || *line >= end || (line - margin) % (size + spacing) >= size;
        let fills = count > 0 && [0, margin, spacing].contains(&(self.length() - end));
        (fills && (0..self.length()).filter(is_gap).all(|line| self.is_plain[line as usize])).then_some(count)
    }

    /// How much more broken than average the lines are where tiles of this size would meet.
    fn seams(&self, size: i32) -> Option<f64> {
        let mean = |values: &mut dyn Iterator<Item = &f64>| {
            let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
            (count > 0.0).then(|| sum / count)
        };
        Some(mean(&mut self.breaks.iter().step_by(size as usize).skip(1))? - mean(&mut self.breaks.iter().skip(1))?)
    }
}

pub fn guess(image: &RgbaImage) -> Slicing {
    let colour_key = colour_key(image);
    let pixel = |x: u32, y: u32| {
        Some(*image.get_pixel(x, y))
            .filter(|Rgba([r, g, b, alpha])| *alpha > 0 && colour_key != Some(Colour([*r, *g, *b])))
    };
    let axes =
        [Axis::new(image.width(), image.height(), pixel), Axis::new(image.height(), image.width(), |y, x| pixel(x, y))];
    let whole = images::size_of(image);
    let (edge_to_edge, with_gaps) = (edge_to_edge(&axes), with_gaps(&axes));
    // Small sprites in roomy cells look like tiles with gaps too, so gaps must explain what cells cannot.
    let gaps_are_padding = |gaps: &Slicing| {
        edge_to_edge.is_some()
            && gaps.spacing == gaps.margin * 2
            && USUAL_SIZES[..6].contains(&(gaps.tile_size.width + i32::from(gaps.spacing)))
    };
    let is_strip =
        (8..=128).contains(&whole.height) && whole.width >= whole.height * 3 && whole.width % whole.height <= 2;
    let otherwise = if is_strip { Some(whole.height) } else { (whole.width.min(whole.height) > 64).then_some(16) };
    let plain = edge_to_edge.or(otherwise).map_or(whole, Size::square);
    Slicing { colour_key, ..with_gaps.filter(|gaps| !gaps_are_padding(gaps)).unwrap_or(Slicing::plain(plain)) }
}

fn colour_key(image: &RgbaImage) -> Option<Colour> {
    let share = |[r, g, b]: [u8; 3]| image.pixels().filter(|pixel| pixel.0 == [r, g, b, 255]).count();
    let is_opaque = image.pixels().all(|pixel| pixel[3] == 255);
    KEY_COLOURS
        .into_iter()
        .find(|colour| is_opaque && (image.len() / 4 / 50 + 1..image.len() / 4).contains(&share(*colour)))
        .map(Colour)
}

fn with_gaps(axes: &[Axis; 2]) -> Option<Slicing> {
    let sizes = USUAL_SIZES.into_iter().chain(8..=128);
    let mut candidates =
        sizes.flat_map(|size| (1..=8u8).flat_map(move |spacing| (0..=8u8).map(move |margin| (size, margin, spacing))));
    let fits = |&(size, margin, spacing): &(i32, u8, u8)| {
        let counts = axes.each_ref().map(|axis| axis.tiles_with_gaps(size, margin.into(), spacing.into()));
        let has_art = axes.iter().all(|axis| axis.is_plain.contains(&false));
        has_art && matches!(counts, [Some(columns), Some(rows)] if columns.max(rows) >= 3 || columns * rows >= 4)
    };
    candidates.find(fits).map(|(size, margin, spacing)| Slicing {
        margin,
        spacing,
        ..Slicing::plain(Size::square(size))
    })
}

/// The smallest usual size whose seams stand out nearly as much as any: multiples of the true size do as well as it.
fn edge_to_edge(axes: &[Axis; 2]) -> Option<i32> {
    let divides = |size: &i32| axes.iter().all(|axis| axis.length() % size == 0);
    if axes.iter().all(|axis| axis.length() <= 16) {
        return None;
    }
    let score = |size: i32| {
        let seams: Vec<_> = axes.iter().filter_map(|axis| axis.seams(size)).collect();
        (!seams.is_empty()).then(|| (size, seams.iter().sum::<f64>() / seams.len() as f64))
    };
    let scores: Vec<_> = USUAL_SIZES.into_iter().filter(divides).filter_map(score).collect();
    // Sizes with few seams score high by luck, so each is compared only with its own double and triple.
    let holds_up = |(size, own): &&(i32, f64)| {
        *own > 0.01
            && scores.iter().all(|(other, theirs)| ![size * 2, size * 3].contains(other) || *own >= theirs * 0.62)
    };
    let divides_another =
        |size: i32| scores.iter().filter(holds_up).any(|(other, _)| *other < size && size % other == 0);
    let best = scores
        .iter()
        .filter(holds_up)
        .filter(|(size, _)| !divides_another(*size))
        .max_by(|a, b| (a.1 / f64::from(a.0).sqrt()).total_cmp(&(b.1 / f64::from(b.0).sqrt())));
    best.or(scores.first()).map(|(size, _)| *size)
}
