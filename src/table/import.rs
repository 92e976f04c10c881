//! Working out what a table from outside would change. Nothing is changed until the plan is applied.

use super::columns::letters_of;
use super::matching::Matcher;
use super::{Datum, DecimalMark, Edits, Entry, Grid, GridRow, Holds, RowEdit, Schema, column_letter};
use crate::base::RawId;
use crate::content::*;
use crate::edit::documents;
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;

pub const ID_HEADING: &str = "questloom_id";
/// What other people call the name, the likeliest first.
const NAME_HEADINGS: [&str; 9] =
    ["displayname", "name", "foodname", "itemname", "food", "item", "title", "label", "identifier"];

/// What a column of the file is taken for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    LeftOut,
    Id,
    /// By its index in the schema.
    Column(usize),
}

/// Something in the file that stops the import.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The row's number and the column's index, if it is in one cell.
    pub cell: Option<(usize, usize)>,
    pub message: String,
}

/// A file, and the designer's choices about it.
#[derive(Clone, Debug)]
pub struct Import {
    pub schema: Schema,
    pub headings: Vec<String>,
    /// One for each heading.
    pub targets: Vec<Target>,
    pub rows: Vec<GridRow>,
    /// Without one, the file has to show which it uses.
    pub mark: Option<DecimalMark>,
    /// By number.
    pub skipped_rows: BTreeSet<usize>,
    pub deletes_missing: bool,
    separator: Option<u8>,
}

#[derive(Clone, Debug)]
pub struct Plan {
    pub edits: Edits,
    pub faults: Vec<Fault>,
    pub unchanged: usize,
    /// What the project has and the file does not, by name.
    pub missing: Vec<Handle>,
    deletes_missing: bool,
}

impl Schema {
    fn target_of(&self, heading: &str) -> Target {
        if letters_of(heading) == letters_of(ID_HEADING) {
            Target::Id
        } else {
            self.find(heading).map_or(Target::LeftOut, Target::Column)
        }
    }

    /// How many of a row's cells are headings that it knows.
    pub fn recognises(&self, row: &GridRow) -> usize {
        let is_known = |heading: &String| {
            self.target_of(heading) != Target::LeftOut || NAME_HEADINGS.contains(&letters_of(heading).as_str())
        };
        row.entries.iter().map(Entry::to_string).filter(is_known).count()
    }
}

impl Import {
    /// Finds the headings and guesses what each column is.
    pub fn new(content: &Content, kind: Kind, mut grid: Grid) -> Result<Self, String> {
        let schema = Schema::of(content, kind);
        let top = grid.headings(|row| schema.recognises(row)).ok_or("the table is empty")?;
        let mut rows = grid.rows.split_off(top + 1);
        let first = &grid.rows[top].entries;
        rows.retain(|row| row.filled() > 0 && row.entries != *first);
        let mut headings: Vec<_> = first.iter().map(|entry| entry.rearmed().to_string().trim().to_owned()).collect();
        if grid.separator.is_none() {
            headings.resize(rows.iter().map(|row| row.entries.len()).fold(first.len(), usize::max), String::new());
        }
        let mut targets: Vec<_> = headings.iter().map(|heading| schema.target_of(heading)).collect();
        // Someone else's "number" and "name" may well be their ids.
        if !targets.contains(&Target::Id) {
            let [name, number] = [Holds::Name, Holds::Number].map(|holds| schema.position(&holds).map(Target::Column));
            targets
                .iter_mut()
                .filter(|target| [name, number].contains(&Some(**target)))
                .for_each(|target| *target = Target::LeftOut);
        }
        if let Some(name) = schema.position(&Holds::Name).map(Target::Column).filter(|name| !targets.contains(name)) {
            let is_free = |index: usize, wanted: &str| {
                targets[index] == Target::LeftOut && letters_of(&headings[index]) == wanted
            };
            let likeliest =
                NAME_HEADINGS.iter().find_map(|wanted| (0..headings.len()).find(|index| is_free(*index, wanted)));
            likeliest.into_iter().for_each(|index| targets[index] = name);
        }
        Ok(Self {
            schema,
            headings,
            targets,
            rows,
            mark: None,
            skipped_rows: BTreeSet::new(),
            deletes_missing: false,
            separator: grid.separator,
        })
    }

    /// Takes a column of the file for something, instead of any other that was.
    pub fn take(&mut self, source: usize, target: Target) {
        self.targets.iter_mut().filter(|other| **other == target).for_each(|other| *other = Target::LeftOut);
        self.targets[source] = target;
    }

    /// A column of the schema for a field named after a column of the file, which holds numbers if that does.
    pub fn field_for(&mut self, column: usize) -> Target {
        let entries = || self.rows.iter().map(|row| row.get(column)).filter(|entry| !entry.is_blank());
        let name = Some(self.headings[column].clone()).filter(|name| !name.is_empty()).unwrap_or(column_letter(column));
        let fits = |holds: &Holds| entries().all(|entry| holds.read(entry, Some(DecimalMark::Point)).is_ok());
        let types = [ValueType::Number, ValueType::YesNo].map(|holds| Holds::Field(name.clone(), holds));
        let holds = types.into_iter().find(fits).unwrap_or(Holds::Field(name.clone(), ValueType::Text));
        Target::Column(self.schema.position(&holds).unwrap_or_else(|| self.schema.add(&name, holds)))
    }

    pub fn is_id_column(&self, source: usize) -> bool {
        self.schema.target_of(&self.headings[source]) == Target::Id
    }

    /// "C (Hunger)".
    pub fn label_of(&self, column: usize) -> String {
        match self.headings.get(column).filter(|heading| !heading.is_empty()) {
            Some(heading) => format!("{} ({heading})", column_letter(column)),
            None => column_letter(column),
        }
    }

    /// The columns that hold something and are not taken.
    pub fn left_out(&self) -> impl Iterator<Item = usize> {
        let holds_something = |column: &usize| self.rows.iter().any(|row| !row.get(*column).is_blank());
        (0..self.targets.len()).filter(|column| self.targets[*column] == Target::LeftOut).filter(holds_something)
    }

    fn source_of(&self, target: Option<Target>) -> Option<usize> {
        self.targets.iter().position(|own| Some(*own) == target)
    }

    /// The index in the file and in the schema of each column that is taken.
    pub fn mapped(&self) -> impl Iterator<Item = (usize, usize)> {
        let pair = |(source, target): (usize, &Target)| {
            if let Target::Column(column) = target { Some((source, *column)) } else { None }
        };
        self.targets.iter().enumerate().filter_map(pair)
    }

    fn decimal_mark(&self) -> Option<DecimalMark> {
        let columns: Vec<_> =
            self.mapped().filter(|(_, column)| self.schema.columns[*column].holds.is_number()).collect();
        let entries = || self.rows.iter().flat_map(|row| columns.iter().map(|(source, _)| row.get(*source)));
        let texts = || entries().filter_map(|entry| if let Entry::Text(text) = entry { Some(text) } else { None });
        let shown: BTreeSet<_> = texts().filter_map(|text| DecimalMark::shown_by(text)).collect();
        // Where commas part the cells, the point is the decimal mark, unless numbers have commas all the same.
        let is_plain = shown.is_empty() && self.separator == Some(b',') && !texts().any(|text| text.contains(','));
        self.mark.or(shown.first().copied().filter(|_| shown.len() == 1)).or(is_plain.then_some(DecimalMark::Point))
    }

    fn fault(&self, row: &GridRow, column: usize, cause: impl std::fmt::Display) -> Fault {
        Fault {
            cell: Some((row.number, column)),
            message: format!("row {}, column {}: {cause}", row.number, self.label_of(column)),
        }
    }

    fn mapping_faults(&self, has_a_key: bool) -> Vec<Fault> {
        let twice = |(column, target): (usize, &Target)| {
            let first = self.source_of(Some(*target)).filter(|first| *first != column && *target != Target::LeftOut)?;
            Some(format!("columns {} and {} are taken for the same thing", self.label_of(first), self.label_of(column)))
        };
        let keyless = (!has_a_key).then(|| {
            format!(
                "no column is taken for the name; the headings are {}",
                listed(self.headings.iter().map(|heading| format!("“{heading}”")))
            )
        });
        keyless
            .into_iter()
            .chain(self.targets.iter().enumerate().filter_map(twice))
            .map(|message| Fault { cell: None, message })
            .collect()
    }

    pub fn plan(&self, content: &Content) -> Plan {
        let kind = self.schema.kind;
        let (ids, names) =
            (self.source_of(Some(Target::Id)), self.source_of(self.schema.position(&Holds::Name).map(Target::Column)));
        let edits = Edits { schema: self.schema.clone(), rows: Vec::new() };
        let faults = self.mapping_faults(ids.or(names).is_some());
        let mut plan = Plan { edits, faults, unchanged: 0, missing: Vec::new(), deletes_missing: self.deletes_missing };
        if !plan.faults.is_empty() {
            return plan;
        }
        let (mut matcher, mark) = (Matcher::new(self, content, ids, names), self.decimal_mark());
        for row in &self.rows {
            if self.skipped_rows.contains(&row.number) {
                matcher.spare(row);
                continue;
            }
            if let Some(extra) = (self.headings.len()..row.entries.len()).find(|column| !row.get(*column).is_blank()) {
                plan.faults.push(self.fault(
                    row,
                    extra,
                    "the row has more cells than there are headings; a decimal comma or a text may lack its quotes",
                ));
                continue;
            }
            let found = matcher.find(row).map_err(|(column, cause)| plan.faults.push(self.fault(row, column, cause)));
            let (id, is_by_name) = found.unwrap_or((RawId::default(), true));
            let document = content.document(Handle { kind, id });
            let mut cells = Vec::new();
            for (source, column) in self.mapped().filter(|(source, _)| !row.get(*source).is_blank()) {
                let holds = &self.schema.columns[column].holds;
                match holds.change(
                    row.get(source),
                    document.map(|document| holds.get(content, document)).as_ref(),
                    mark,
                ) {
                    Ok(_) if *holds == Holds::Name && is_by_name && document.is_some() => {}
                    Ok(new) => cells.extend(new.map(|new| (column, new))),
                    Err(cause) => plan.faults.push(self.fault(row, source, cause)),
                }
            }
            plan.unchanged += usize::from(cells.is_empty());
            if found.is_ok() && !cells.is_empty() {
                plan.edits.rows.push(RowEdit { id, is_new: document.is_none(), cells });
            }
        }
        let mut missing: Vec<_> =
            content.of_kind(kind).filter(|document| !matcher.is_in_the_file(document.id)).collect();
        missing.sort_by_key(|document| (&document.name, &document.key));
        plan.missing = missing.iter().map(|document| document.handle()).collect();
        self.check_numbers(content, &matcher, &mut plan);
        plan
    }

    fn check_numbers(&self, content: &Content, matcher: &Matcher<'_>, plan: &mut Plan) {
        let Some((source, column)) =
            self.mapped().find(|(_, column)| self.schema.columns[*column].holds == Holds::Number)
        else {
            return;
        };
        let number_of = |row: &RowEdit| Some(row.get(column)?.number()?.floor() as u32);
        let renumbered = plan.edits.rows.iter().filter(|row| number_of(row).is_some()).map(|row| row.id);
        let freed: FxHashSet<_> =
            renumbered.chain(plan.missing.iter().filter(|_| self.deletes_missing).map(|handle| handle.id)).collect();
        let mut taken: FxHashSet<_> =
            content.all::<Food>().filter(|food| !freed.contains(&food.id.raw())).map(|food| food.number).collect();
        // Those that are there already come first, so a new one that clashes simply gets the next free number.
        for is_new in [false, true] {
            for row in plan.edits.rows.iter_mut().filter(|row| row.is_new == is_new) {
                let Some(number) = number_of(row).filter(|number| !taken.insert(*number)) else { continue };
                row.cells.retain(|(own, _)| *own != column);
                let fault =
                    |source_row| self.fault(source_row, source, format!("another food has the number {number}"));
                plan.faults.extend(matcher.rows_by_id.get(&row.id).copied().filter(|_| !is_new).map(fault));
            }
        }
    }
}

impl Plan {
    pub fn added(&self) -> usize {
        self.edits.rows.iter().filter(|row| row.is_new).count()
    }

    pub fn changes_nothing(&self) -> bool {
        self.edits.rows.is_empty() && (self.missing.is_empty() || !self.deletes_missing)
    }

    /// "3 added, 2 changed, 74 unchanged, 1 not in the file and kept".
    pub fn summary(&self) -> String {
        let fate = if self.deletes_missing { "not in the file and deleted" } else { "not in the file and kept" };
        let counts = [
            (self.added(), "added"),
            (self.edits.rows.len() - self.added(), "changed"),
            (self.unchanged, "unchanged"),
            (self.missing.len(), fate),
        ];
        let parts = counts.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!("{count} {what}"));
        self.changes_nothing().then(|| "no change".into()).into_iter().chain(parts).collect::<Vec<_>>().join(", ")
    }

    /// "Berry: Hunger 5 to 8", for each row.
    pub fn lines<'a>(&'a self, content: &'a Content) -> impl Iterator<Item = String> + 'a {
        let schema = &self.edits.schema;
        self.edits.rows.iter().map(move |row| {
            let Some(document) = content.document(Handle { kind: schema.kind, id: row.id }) else {
                return format!(
                    "{}: added",
                    schema.position(&Holds::Name).and_then(|name| row.get(name)).unwrap_or(&Datum::Blank)
                );
            };
            let shown =
                |datum: &Datum| datum.number().map_or_else(|| format!("“{datum}”"), |number| number.to_string());
            let cell = |(column, new): &(usize, Datum)| {
                let column = &schema.columns[*column];
                format!("{} {} to {}", column.heading, shown(&column.holds.get(content, document)), shown(new))
            };
            format!("{}: {}", document.name, row.cells.iter().map(cell).collect::<Vec<_>>().join(", "))
        })
    }

    /// Does nothing while there are faults.
    pub fn apply(&self, content: &mut Content) {
        if self.faults.is_empty() {
            self.edits.apply(content);
            self.missing
                .iter()
                .filter(|_| self.deletes_missing)
                .for_each(|handle| documents::delete(content, *handle, None));
        }
    }
}
