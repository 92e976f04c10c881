//! Sentences in which names link to what they name.

use crate::content::*;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sentence(pub Vec<(String, Option<Location>)>);

impl Sentence {
    /// Puts the parts in place of each `{}`.
    pub(super) fn of<const N: usize>(template: &'static str, parts: [Self; N]) -> Self {
        let (mut words, mut parts) = (Vec::new(), parts.into_iter());
        for between in template.split("{}") {
            words.extend((!between.is_empty()).then(|| (between.into(), None)));
            words.extend(parts.next().into_iter().flat_map(|part| part.0));
        }
        Self(words)
    }

    pub(super) fn link(text: impl Into<String>, to: impl Into<Location>) -> Self {
        Self(vec![(text.into(), Some(to.into()))])
    }

    pub(super) fn name(content: &Content, of: impl Into<Location>) -> Self {
        let location = of.into();
        Self::link(content.name_of(location.document), location)
    }

    pub(super) fn object(content: &Content, id: crate::base::Id<Object>) -> Self {
        Self(vec![(content.label_of(id), content.level_of(id).map(|level| Location::part(level.id, id)))])
    }

    /// "A, B and C".
    pub(super) fn list(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut parts = Vec::from_iter(parts);
        let last = parts.pop().unwrap_or_default();
        match parts.into_iter().reduce(|list, part| Self::of("{}, {}", [list, part])) {
            Some(list) => Self::of("{} and {}", [list, last]),
            None => last,
        }
    }

    /// With another sentence after it, if that says anything.
    pub(super) fn then(self, next: Self) -> Self {
        if next.0.is_empty() { self } else { Self::of("{} {}", [self, next]) }
    }
}

impl From<String> for Sentence {
    fn from(text: String) -> Self {
        Self(vec![(text, None)])
    }
}

impl From<&str> for Sentence {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl std::fmt::Display for Sentence {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.iter().try_for_each(|(text, _)| formatter.write_str(text))
    }
}
