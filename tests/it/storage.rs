//! Projects on disk: damage, outside changes, and saves that are cut short.

use crate::fixtures::{files_in, sample};
use questloom::base::Point;
use questloom::content::*;
use questloom::edit::{documents, paint};
use questloom::store::{self, Store, Transaction, folder_name};
use std::fs;
use std::path::Path;

fn wayfarer() -> (tempfile::TempDir, Content) {
    let (folder, content) = (tempfile::tempdir().unwrap(), sample("wayfarer"));
    Store::create(folder.path(), &content).unwrap();
    (folder, content)
}

fn rewrite(path: &Path, change: impl FnOnce(String) -> String) {
    fs::write(path, change(fs::read_to_string(path).unwrap())).unwrap();
}

fn renamed(content: &Content, keys: &[&str]) -> Content {
    let mut edited = content.clone();
    keys.iter().for_each(|key| {
        documents::rename(&mut edited, content.by_key::<Food>(key).unwrap().id.into(), "Renamed", false)
    });
    edited
}

#[test]
fn a_broken_or_newer_file_is_named_with_its_line_and_never_overwritten() {
    let (folder, whole) = wayfarer();
    rewrite(&folder.path().join("foods/apple.ron"), |text| text.replace("name:", "name"));
    rewrite(&folder.path().join("foods/bread.ron"), |text| text.replace("format: 1", "format: 2"));
    let damaged = files_in(folder.path());

    let mut store = store::open(folder.path()).unwrap();
    let errors: Vec<_> = store.unreadable().iter().map(|error| error.to_string().replace('\\', "/")).collect();
    assert!(
        errors[0].starts_with("foods/apple.ron, line 6: ")
            && errors[1].starts_with("foods/bread.ron, line 3: made by a newer"),
        "{errors:?}"
    );
    assert_eq!(store.saved().documents().count(), whole.documents().count() - 2);

    let mut content = store.saved().clone();
    documents::add(&mut content, "Apple", Food::default());
    store.save(&content).unwrap();
    let after = files_in(folder.path());
    assert!(damaged.iter().all(|(path, bytes)| after[path] == *bytes) && after.len() == damaged.len() + 1);
}

#[test]
fn a_save_that_would_overwrite_an_outside_change_writes_nothing() {
    let (folder, content) = wayfarer();
    let mut store = store::open(folder.path()).unwrap();
    rewrite(&folder.path().join("foods/bread.ron"), |text| text.replace("Bread", "Loaf"));
    let before = files_in(folder.path());
    let error = store.save(&renamed(&content, &["apple", "bread"])).unwrap_err();
    assert!(error.file.ends_with("bread.ron") && files_in(folder.path()) == before, "{error}");
    store.save(&renamed(&content, &["apple"])).unwrap();
}

#[test]
fn a_save_that_was_cut_short_is_finished_on_opening() {
    let ((folder, content), other) = (wayfarer(), tempfile::tempdir().unwrap());
    let edited = renamed(&content, &["apple", "bread"]);
    Store::create(other.path(), &edited).unwrap();
    let files = files_in(other.path());
    let writes = files.keys().filter(|path| path.starts_with("foods")).cloned().collect();
    Transaction { writes, removals: Vec::new() }.commit(folder.path(), |path| Ok(&files[path])).unwrap();
    assert!(*store::open(folder.path()).unwrap().saved() == edited);
    assert!(files_in(folder.path()) == files_in(other.path()));
}

#[test]
fn line_ends_and_byte_order_marks_make_no_difference() {
    let (folder, content) = wayfarer();
    for path in files_in(folder.path()).keys().filter(|path| path.extension().is_some_and(|ending| ending == "ron")) {
        rewrite(&folder.path().join(path), |text| format!("\u{feff}{}", text.replace('\n', "\r\n")));
    }
    assert!(*store::open(folder.path()).unwrap().saved() == content);
}

#[test]
fn one_painted_tile_changes_one_line() {
    let (folder, mut content) = wayfarer();
    let (mut store, before) = (store::open(folder.path()).unwrap(), files_in(folder.path()));
    let (village, tileset) = (content.by_key::<Level>("village").unwrap().id, content.by_key("overworld").unwrap().id);
    let level = content.get_mut(village).unwrap();
    paint::put(level, level.layers[0].id.0, &Stamp::single(TileRef { tileset, number: 77 }), Point::new(3, 3));
    store.save(&content).unwrap();
    let lines = |bytes: &[u8]| String::from_utf8_lossy(bytes).lines().map(String::from).collect::<Vec<_>>();
    let changed = |(path, bytes): (_, Vec<u8>)| {
        lines(&bytes).into_iter().zip(lines(&before[&path])).filter(|(new, old)| new != old).count()
    };
    assert_eq!(files_in(folder.path()).into_iter().map(changed).sum::<usize>(), 1);
}

#[test]
fn a_name_never_becomes_a_path() {
    assert_eq!(
        ["../up", "a/b: c?", "con", "Été 2.", " "].map(folder_name),
        ["up", "a b  c", "Game con", "Été 2", "Game"]
    );
}
