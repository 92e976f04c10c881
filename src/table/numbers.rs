//! Numbers as people and spreadsheets write them. What could mean two things is never guessed.

use crate::base::Fixed;

crate::content::options! {
    DecimalMark {
        Point = "Point (1.5)",
        Comma = "Comma (1,5)",
    }
}

impl DecimalMark {
    /// The decimal mark, then the mark between thousands.
    fn signs(self) -> [char; 2] {
        match self {
            Self::Point => ['.', ','],
            Self::Comma => [',', '.'],
        }
    }

    fn read(self, text: &str) -> Option<f64> {
        let [decimal, thousands] = self.signs();
        let (whole, fraction) = text.split_once(decimal).unwrap_or((text, ""));
        let groups: Vec<_> = whole.split([thousands, ' ', '\u{a0}', '\u{202f}', '\'', '’']).collect();
        let first = groups[0].trim_start_matches(['+', '-']);
        let is_grouped_well = groups.len() == 1
            || (1..=3).contains(&first.len())
                && !first.starts_with('0')
                && groups[1..].iter().all(|group| group.len() == 3);
        let plain = if fraction.is_empty() { groups.concat() } else { format!("{}.{fraction}", groups.concat()) };
        plain.parse().ok().filter(|number: &f64| is_grouped_well && number.is_finite())
    }

    /// The mark that a text must be using, if it is a number with only one of them.
    pub fn shown_by(text: &str) -> Option<Self> {
        match Some(text).filter(|text| text.contains(['.', ','])).map(readings)? {
            [Some(_), None] => Some(Self::Point),
            [None, Some(_)] => Some(Self::Comma),
            _ => None,
        }
    }
}

/// With a decimal point, and with a decimal comma.
fn readings(text: &str) -> [Option<f64>; 2] {
    let text = text.trim().replace(['−', '–'], "-");
    [DecimalMark::Point, DecimalMark::Comma].map(|mark| mark.read(&text))
}

/// `mark` settles such cases as 1,250. The error says why the text is no number.
pub fn read_number(text: &str, mark: Option<DecimalMark>) -> Result<Fixed, String> {
    let text = text.trim();
    exact(match (text.parse::<i32>().ok(), mark) {
        (Some(whole), _) => whole.into(),
        (None, mark) => match (readings(text), mark) {
            ([None, None], _) => return Err(format!("“{text}” is not a number")),
            ([Some(number), None] | [None, Some(number)], _)
            | ([Some(number), _], Some(DecimalMark::Point))
            | ([_, Some(number)], Some(DecimalMark::Comma)) => number,
            ([Some(point), Some(comma)], None) if point == comma => point,
            ([Some(point), Some(comma)], None) => {
                return Err(format!(
                    "“{text}” could be {} or {}; say which decimal mark is used",
                    point.min(comma),
                    point.max(comma)
                ));
            }
        },
    })
}

pub(super) fn exact(number: f64) -> Result<Fixed, String> {
    match Fixed::try_from(number)? {
        Fixed::ZERO if number.abs() > 1e-9 => Err(format!("{number} is too small: numbers have three decimals")),
        number => Ok(number),
    }
}
