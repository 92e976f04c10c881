//! Which document each row of a table from outside is about: by our own id, or else by name.

use super::{GridRow, Import, grid::id_in};
use crate::base::RawId;
use crate::content::*;
use rustc_hash::{FxHashMap, FxHashSet};

/// It notices when two rows are about one document.
pub(super) struct Matcher<'a> {
    content: &'a Content,
    kind: Kind,
    /// The columns of the file.
    ids: Option<usize>,
    names: Option<usize>,
    /// The documents that no row names by id, by their names in lower case.
    unclaimed: FxHashMap<String, Vec<RawId>>,
    pub rows_by_id: FxHashMap<RawId, &'a GridRow>,
    spared: FxHashSet<RawId>,
    /// With whether the row keeps a name that its document has already.
    rows_by_name: FxHashMap<String, (usize, bool)>,
}

fn folded(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

/// A sum under the rows, or a rule or a fence that came along with them.
fn is_a_footer(name: &str) -> bool {
    const SUMS: [&str; 6] = ["total", "totals", "subtotal", "grand total", "sum", "average"];
    SUMS.contains(&folded(name).trim_end_matches(':')) || name.trim().chars().all(|letter| "`~-=_*".contains(letter))
}

impl<'a> Matcher<'a> {
    pub fn new(import: &'a Import, content: &'a Content, ids: Option<usize>, names: Option<usize>) -> Self {
        let claimed: FxHashSet<_> = import.rows.iter().filter_map(|row| id_in(&row.get(ids?).to_string())).collect();
        let (kind, mut unclaimed) = (import.schema.kind, FxHashMap::<_, Vec<_>>::default());
        for document in content.of_kind(kind).filter(|document| !claimed.contains(&document.id)) {
            unclaimed.entry(folded(&document.name)).or_default().push(document.id);
        }
        let (rows_by_id, spared, rows_by_name) = Default::default();
        Self { content, kind, ids, names, unclaimed, rows_by_id, spared, rows_by_name }
    }

    pub fn is_in_the_file(&self, id: RawId) -> bool {
        self.rows_by_id.contains_key(&id) || self.spared.contains(&id)
    }

    fn cells(&self, row: &GridRow) -> [String; 2] {
        [self.ids, self.names]
            .map(|column| column.map(|column| row.get(column).rearmed().to_string()).unwrap_or_default())
    }

    /// A row that is skipped changes nothing, and its document is not missing either.
    pub fn spare(&mut self, row: &GridRow) {
        let [id, name] = self.cells(row);
        let by_name = self.unclaimed.get(&folded(&name)).into_iter().flatten().copied();
        self.spared.extend(id_in(&id).into_iter().chain(by_name));
    }

    /// The document's id, which may be new, and whether it was found by name. Or else a column and what is wrong in it.
    pub fn find(&mut self, row: &'a GridRow) -> Result<(RawId, bool), (usize, String)> {
        let ([id, name], noun) = (self.cells(row), self.kind.noun());
        let (id_column, name_column) = (self.ids.unwrap_or(0), self.names.or(self.ids).unwrap_or(0));
        let given = Some(id.trim()).filter(|id| !id.is_empty());
        let given = given
            .map(|text| {
                id_in(text)
                    .ok_or_else(|| (id_column, format!("“{text}” is not one of our ids; clear it to match by name")))
            })
            .transpose()?;
        let known = given.and_then(|id| self.content.document(Handle { kind: self.kind, id }));
        let is_free =
            |id: &RawId| Kind::ALL.iter().all(|kind| self.content.document(Handle { kind: *kind, id: *id }).is_none());
        let id = match (known, self.unclaimed.get(&folded(&name)).map(Vec::as_slice)) {
            (Some(document), _) => document.id,
            _ if name.trim().is_empty() => return Err((name_column, "the row has no name".into())),
            (_, Some([only])) => *only,
            (_, Some(_)) => {
                return Err((
                    name_column,
                    format!("the project has more than one {noun} called “{name}”; export the table to get their ids"),
                ));
            }
            (_, None) if given.is_none() && is_a_footer(&name) => {
                return Err((
                    name_column,
                    format!(
                        "“{name}” does not look like {}; leave the row out, or add it in the editor first",
                        with_article(noun)
                    ),
                ));
            }
            // Bringing a deleted one back under its old id mends whatever refers to it.
            (_, None) => given.filter(is_free).unwrap_or_else(RawId::random),
        };
        let first = self.rows_by_id.insert(id, row);
        let keeps_name =
            known.is_some_and(|document| name.trim().is_empty() || folded(&document.name) == folded(&name));
        let name = known.filter(|_| keeps_name).map_or(name, |document| document.name.clone());
        let (same_name, both_keep) = *self.rows_by_name.entry(folded(&name)).or_insert((row.number, keeps_name));
        match first {
            Some(first) if given == Some(id) => Err((
                id_column,
                format!("it is a duplicate of the id in row {}; clear it if this is a new {noun}", first.number),
            )),
            _ if same_name != row.number && !(both_keep && keeps_name) => {
                Err((name_column, format!("“{name}” is a duplicate of row {same_name}")))
            }
            _ if known.is_some() && !keeps_name && self.unclaimed.contains_key(&folded(&name)) => {
                Err((name_column, format!("another {noun} is called “{name}” already")))
            }
            _ => Ok((id, known.is_none())),
        }
    }
}
