//! Reading and writing RON, with errors that name the file, the place and the cause.

use imbl::OrdMap;
use ron::{extensions::Extensions, ser::PrettyConfig};
use serde::{Deserialize, Deserializer, Serialize, de};
use std::{fmt, marker::PhantomData, path::Path, path::PathBuf};

/// A file that could not be read or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{}: {cause}", file.display(), line.map(|line| format!(", line {line}")).unwrap_or_default())]
pub struct FileError {
    pub file: PathBuf,
    pub line: Option<usize>,
    pub cause: String,
}

impl FileError {
    pub fn new(file: impl Into<PathBuf>, cause: impl ToString) -> Self {
        Self { file: file.into(), line: None, cause: cause.to_string() }
    }
}

/// Adds the file's name to any error.
pub trait InFile<T> {
    fn in_file(self, file: &Path) -> Result<T, FileError>;
}

impl<T, E: fmt::Display> InFile<T> for Result<T, E> {
    fn in_file(self, file: &Path) -> Result<T, FileError> {
        self.map_err(|cause| FileError::new(file, cause))
    }
}

fn options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
}

/// Writes a value with `\n` line ends. Whatever is nested deeper than `depth` shares a line.
pub fn write(value: &impl Serialize, depth: usize) -> Result<String, ron::Error> {
    let config = PrettyConfig::new().new_line("\n").indentor("  ").depth_limit(depth);
    // The header lets any RON reader take the file without knowing our options.
    let header = "#![enable(implicit_some, unwrap_variant_newtypes)]\n";
    Ok(format!("{header}{}\n", options().to_string_pretty(value, config)?))
}

/// Reads a file whose first field is `format`, refusing one newer than `newest`.
pub fn read<T: de::DeserializeOwned>(file: &Path, bytes: &[u8], newest: u32) -> Result<T, FileError> {
    let at_line = |line: usize, cause: String| FileError { file: file.into(), line: Some(line), cause };
    let text = str::from_utf8(bytes).map_err(|error| {
        let line = bytes[..error.valid_up_to()].iter().filter(|byte| **byte == b'\n').count() + 1;
        at_line(line, "this is not UTF-8 text; save the file as UTF-8".into())
    })?;
    let text = text.trim_start_matches('\u{feff}');
    // Looked at first, because a newer file may fail to parse for any reason, or parse and mean something else.
    if let Some((line, format)) = stated_format(text).filter(|(_, format)| *format > newest) {
        let cause =
            format!("made by a newer Questloom (format {format}; this one reads up to {newest}). Update Questloom");
        return Err(at_line(line, cause));
    }
    options().from_str(text).map_err(|error| at_line(error.span.end.line, error.code.to_string()))
}

/// The line and value of the first `format:` field.
fn stated_format(text: &str) -> Option<(usize, u32)> {
    let (before, after) = text.split_once("format:")?;
    let digits = after.trim_start().split(|letter: char| !letter.is_ascii_digit()).next()?;
    Some((before.matches('\n').count() + 1, digits.parse().ok()?))
}

/// Reads a map, refusing a repeated key: keeping just one of the two would lose the other on the next save.
pub fn unique_keys<'de, D, K, V>(deserializer: D) -> Result<OrdMap<K, V>, D::Error>
where
    D: Deserializer<'de>,
    K: Deserialize<'de> + Ord + Clone + fmt::Debug,
    V: Deserialize<'de> + Clone,
{
    struct Entries<K, V>(PhantomData<(K, V)>);

    impl<'de, K: Deserialize<'de> + Ord + Clone + fmt::Debug, V: Deserialize<'de> + Clone> de::Visitor<'de>
        for Entries<K, V>
    {
        type Value = OrdMap<K, V>;

        fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
            formatter.write_str("a map")
        }

        fn visit_map<A: de::MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
            let mut map = OrdMap::new();
            while let Some((key, value)) = entries.next_entry::<K, V>()? {
                if map.insert(key.clone(), value).is_some() {
                    return Err(de::Error::custom(format!("{key:?} is there twice")));
                }
            }
            Ok(map)
        }
    }

    deserializer.deserialize_map(Entries(PhantomData))
}
