//! Tables out to spreadsheets and back in.

use crate::fixtures::{files_in, questloom, sample};
use questloom::base::Fixed;
use questloom::content::*;
use questloom::edit::documents;
use questloom::formats::table_in::{self, Reading};
use questloom::formats::table_out;
use questloom::table::{Bulk, Import, Plan, Schema, read_number};
use std::path::Path;

pub fn import_of(content: &Content, kind: Kind, path: &Path) -> Result<Import, String> {
    let schema = Schema::of(content, kind);
    let file =
        table_in::read(path, &|row| schema.recognises(row), &Reading::default()).map_err(|error| error.to_string())?;
    Import::new(content, kind, file.grid)
}

fn plan_of(content: &Content, name: &str, bytes: impl AsRef<[u8]>) -> Result<Plan, String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    Ok(import_of(content, Kind::Food, &folder.path().join(name))?.plan(content))
}

/// The name, hunger and thirst of each food that a file gives an empty project, or else what is wrong with it.
fn foods_from(name: &str, bytes: impl AsRef<[u8]>) -> Result<Vec<(String, f64, f64)>, String> {
    let mut content = documents::new_project("Test");
    let plan = plan_of(&content, name, bytes)?;
    plan.faults.first().map_or(Ok(()), |fault| Err(fault.message.clone()))?;
    plan.apply(&mut content);
    let mut foods: Vec<_> = content.all::<Food>().collect();
    foods.sort_by_key(|food| food.number);
    let on = |food: &Food, key| food.effect_on(content.by_key(key).unwrap().id).into();
    Ok(foods.iter().map(|food| (food.name.into(), on(food, "hunger"), on(food, "thirst"))).collect())
}

const AWKWARD: [&str; 11] =
    ["=1+1", "+SUM(A1)", "-2", "@home", "'=kept", "007", "1,5", "a;=b", "say \"hi\", twice", "Crème brûlée 🍮", "3-4"];

#[test]
fn an_untouched_round_trip_changes_nothing_and_fills_an_empty_project() {
    let mut content = sample("castaway");
    for (index, text) in (0..).zip(AWKWARD) {
        let fields = [
            ("note".into(), Value::Text(text.into())),
            ("weight".into(), Value::Number(Fixed::nearest(1.125 * f64::from(index)))),
        ]
        .into();
        let item = Item { description: format!("{text}\nand a second line"), fields, ..Item::default() };
        documents::add(&mut content, text, Food { item, ..Food::default() });
    }
    let folder = tempfile::tempdir().unwrap();
    for (kind, ending) in
        Schema::KINDS.into_iter().flat_map(|kind| table_out::EXTENSIONS.iter().map(move |ending| (kind, ending)))
    {
        let path = folder.path().join(format!("table.{ending}"));
        let count = table_out::export(&content, kind, &path).unwrap();
        let import = import_of(&content, kind, &path).unwrap();
        let plan = import.plan(&content);
        assert_eq!((plan.summary(), plan.faults.len()), (format!("no change, {count} unchanged"), 0), "{ending}");

        let mut emptied = content.clone();
        content.of_kind(kind).for_each(|document| emptied.remove(document.handle()));
        import.plan(&emptied).apply(&mut emptied);
        for (document, column) in content
            .of_kind(kind)
            .flat_map(|document| import.schema.columns.iter().map(move |column| (document, column)))
        {
            let returned = emptied.document(document.handle()).unwrap();
            assert_eq!(column.holds.get(&emptied, returned), column.holds.get(&content, document), "{ending}");
        }
    }
    table_out::export(&content, Kind::Food, &folder.path().join("table.csv")).unwrap();
    let text = std::fs::read_to_string(folder.path().join("table.csv")).unwrap();
    assert!([",=", ",+", ",@", ",\"=", ",\"+", ",\"@"].iter().all(|start| !text.contains(start)), "{text}");
}

#[test]
fn tables_as_people_save_them_read_like_the_clean_one() {
    let clean = "Name,Hunger,Thirst\nCrème,1.5,-2\nFig,1200,0.25\n";
    let expected = Ok(vec![("Crème".into(), 1.5, -2.0), ("Fig".into(), 1200.0, 0.25)]);
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}").encode_utf16().flat_map(order).collect::<Vec<_>>()
    };
    let forms: [Vec<u8>; 12] = [
        clean.into(),
        "Name;Hunger;Thirst\r\nCrème;1,5;-2\r\nFig;1.200;0,25\r\n".into(),
        "Name,Hunger,Thirst\nCrème,\"1,5\",−2\nFig,1200,\"0,25\"".into(),
        format!("\u{feff}{clean}").into(),
        utf16(&clean.replace(',', "\t"), u16::to_le_bytes),
        utf16(clean, u16::to_be_bytes),
        clean.replace('\n', "\r").into(),
        format!("Our foods, third draft\n\n{clean}").into(),
        format!("sep=;\n{}", clean.replace(',', ";")).into(),
        clean.replace('\n', "\n,,\n\n").into(),
        " THIRST , name,hunger\n-2, Crème ,1.5\n.25,Fig,\"1,200\"\n".into(),
        "id,Food,Hunger,Thirst,Who made it\n7,Crème,1.5,-2,me\n7,Fig,1200,0.25,you\n".into(),
    ];
    for form in forms {
        assert_eq!(foods_from("foods.csv", &form), expected, "{}", String::from_utf8_lossy(&form));
    }
    let json = r#"{"foods": [{"name": "Crème", "hunger": 1.5, "thirst": -2}, {"thirst": "0.25", "name": "Fig", "hunger": 1200}]}"#;
    assert_eq!(foods_from("foods.json", json), expected);
}

#[test]
fn what_is_bad_or_unclear_is_pointed_at() {
    let cases: [(&[u8], &str); 9] = [
        (b"Name,Hunger\nFig,1\nTotal,1\n", "row 3, column A (Name): “Total” does not look like a food"),
        (b"Name,Hunger\nFig,1O\n", "row 2, column B (Hunger): “1O” is not a number"),
        (b"Name,Hunger\n\nFig,1\nfig,2\n", "row 4, column A (Name): “fig” is a duplicate of row 3"),
        (b"Name;Hunger\nFig;1,250\n", "“1,250” could be 1.25 or 1250"),
        (b"Name,Hunger\nFig,1,5\n", "more cells than there are headings"),
        (b"Name,Hunger\n\"Fig,1\nNut,2\n", "row 2: a quote is opened and never closed"),
        (b"Name,Hunger\nCr\xe8me,1\n", "the text is not UTF-8"),
        (b"Hunger,Thirst\n1,2\n", "no column is taken for the name"),
        (b"Name,Hunger\nFig,NaN\n", "“NaN” is not a number"),
    ];
    for (bytes, message) in cases {
        let found = foods_from("foods.csv", bytes).unwrap_err();
        assert!(found.contains(message), "{found}");
    }
    assert!(foods_from("foods.xlsx", "Name\nFig").unwrap_err().contains("not an XLSX or ODS workbook"));
    assert!(read_number("1e400", None).is_err() && read_number("0.0001", None).is_err());
}

#[test]
fn blank_means_unchanged_and_a_missing_row_stays() {
    let content = sample("castaway");
    let plan = plan_of(&content, "foods.csv", "id,name,hunger,thirst\n1,MANGO,,20\n2,Lime,2,\n").unwrap();
    assert_eq!(plan.summary(), "1 changed, 1 unchanged, 25 not in the file and kept");
    assert_eq!(Vec::from_iter(plan.lines(&content)), ["Mango: Thirst 12 to 20"]);
}

#[test]
fn bulk_changes_mean_what_they_say() {
    let content = sample("castaway");
    let (schema, mango) = (Schema::of(&content, Kind::Food), content.by_key::<Food>("mango").unwrap().id);
    for (text, expected) in
        [("thirst -15%", 10.2), ("Thirst+2", 14.0), ("thirst * 1,5", 18.0), ("thirst /8", 1.5), ("thirst =-3", -3.0)]
    {
        let mut changed = content.clone();
        Bulk::parse(&schema, text, &[]).unwrap().edits(&content, &schema, &[mango.into()]).apply(&mut changed);
        assert_eq!(
            changed.get(mango).unwrap().effect_on(content.by_key("thirst").unwrap().id),
            Fixed::nearest(expected),
            "{text}"
        );
    }
    assert!(["thirst /0", "name +1", "luck +1", "thirst"].iter().all(|text| Bulk::parse(&schema, text, &[]).is_err()));
}

#[test]
fn the_command_line_imports_all_or_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let import = |bytes: &[u8], options: &[&str]| {
        std::fs::write(folder.path().join("foods.csv"), bytes).unwrap();
        questloom(folder.path()).args(["import", "game", "foods.csv"]).args(options).output().unwrap()
    };
    assert!(import(b"name,hunger\nFig,5\n", &[]).status.success());
    let before = files_in(&folder.path().join("game"));
    for bad in [&b"name,hunger\nFig,6\nNut,x\n"[..], b"name,hunger\nCr\xe8me,1\n"] {
        assert_eq!(import(bad, &[]).status.code(), Some(2));
        assert_eq!(files_in(&folder.path().join("game")), before);
    }
    let output =
        import(b"name,points\nCr\xe8me,1\nFig,8\n", &["--encoding", "windows-1252", "--column", "points=Hunger"]);
    let report = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(report.contains("Crème: added") && report.contains("Fig: Hunger 5 to 8"), "{report}");
    questloom(folder.path()).args(["export", "game", "--format", "foods", "--out", "out.tsv"]).assert().success();
    assert!(std::fs::read_to_string(folder.path().join("out.tsv")).unwrap().contains("1\tFig\t0\t8\t0\t0"));
}
