//! Real people's files, from `sheets` and `tables` in the folder that `QUESTLOOM_CORPUS` names.

use crate::fixtures::files_in;
use image::RgbaImage;
use questloom::base::{Area, Size};
use questloom::content::*;
use questloom::formats::sheet::{EXTENSIONS, SheetFile};
use questloom::render::images;
use std::path::{Path, PathBuf};

fn folder(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("QUESTLOOM_CORPUS").expect("QUESTLOOM_CORPUS names a folder")).join(name)
}

fn corpus() -> Vec<PathBuf> {
    let folder = folder("sheets");
    let is_sheet =
        |path: &PathBuf| path.extension().is_some_and(|ending| EXTENSIONS.iter().any(|known| ending == *known));
    files_in(&folder).into_keys().filter(is_sheet).map(|path| folder.join(path)).collect()
}

fn read(path: &Path) -> (SheetFile, Tileset) {
    let file = SheetFile::read(path).unwrap();
    let tileset = file.tileset(file.suggested_slicing()).unwrap();
    (file, tileset)
}

#[test]
#[ignore = "needs QUESTLOOM_CORPUS"]
fn every_sheet_opens() {
    let (sheets, mut failures) = (corpus(), Vec::new());
    for path in &sheets {
        failures.extend(
            SheetFile::read(path)
                .map(|file| assert!(!file.tileset(file.suggested_slicing()).unwrap().tiles.is_empty()))
                .err(),
        );
    }
    assert!(!sheets.is_empty() && failures.is_empty(), "{failures:#?}");
}

/// The colour of a pixel that cannot be seen does not matter.
fn visible(image: &RgbaImage) -> Vec<[u8; 4]> {
    image.pixels().map(|pixel| if pixel[3] == 0 { [0; 4] } else { pixel.0 }).collect()
}

#[test]
#[ignore = "needs QUESTLOOM_CORPUS"]
fn aseprite_files_match_the_images_exported_from_them() {
    let (mut compared, mut failures) = (0, Vec::new());
    for path in corpus().iter().filter(|path| path.extension().is_some_and(|ending| ending == "aseprite")) {
        let (file, stem) = (read(path).0, path.file_stem().unwrap().to_str().unwrap());
        let canvas =
            Slicing::plain(if file.is_animated() { file.suggested_slicing().tile_size } else { file.sheet.size });
        let frames = |image: &RgbaImage| {
            let cells = Area::of(canvas.grid_in(images::size_of(image))).points();
            cells.map(|cell| visible(&images::cut(image, canvas.pixels_of(cell)))).collect::<Vec<_>>()
        };
        let references =
            ["", "_01", "_02", "_03", "_04"].map(|suffix| path.with_file_name(format!("{stem}{suffix}.png")));
        // The images beside these two show the file's inner tileset and a padded copy, not its frames.
        for reference in
            references.iter().filter(|reference| reference.exists() && !["tileset", "util_extrude"].contains(&stem))
        {
            let (expected, ours) = (frames(&image::open(reference).unwrap().into_rgba8()), frames(&file.pixels));
            failures.extend(
                (expected.is_empty() || !expected.iter().all(|frame| ours.contains(frame))).then(|| reference.clone()),
            );
            compared += 1;
        }
    }
    assert!(compared > 0 && failures.is_empty(), "of {compared}: {failures:#?}");
}

#[test]
#[ignore = "needs QUESTLOOM_CORPUS"]
fn tags_become_animations_and_tile_sizes_are_recognised() {
    let find = |ending: &str| read(corpus().iter().find(|path| path.ends_with(ending)).unwrap()).1;
    let tagged = find("layers_and_tags.aseprite");
    assert_eq!(tagged.tiles.values().flat_map(|tile| &tile.tags).count(), 3);
    assert!(
        tagged
            .tiles
            .values()
            .flat_map(|tile| &tile.animation)
            .flat_map(|animation| &animation.frames)
            .all(|frame| frame.milliseconds.is_some())
    );
    for sheet in ["background-elements/tileset.png", "characters/1.png"] {
        assert_eq!(find(sheet).slicing, Slicing::plain(Size::square(16)), "{sheet}");
    }
}

#[test]
#[ignore = "needs QUESTLOOM_CORPUS"]
fn other_games_tables_import_once_their_columns_are_mapped() {
    let (tables, mut found) = (folder("tables"), 0);
    for path in files_in(&tables).into_keys().filter(|path| path.ends_with("foods.json")).map(|path| tables.join(path))
    {
        let (scratch, rows) = (
            tempfile::tempdir().unwrap(),
            serde_json::from_slice::<Vec<serde_json::Value>>(&std::fs::read(&path).unwrap()).unwrap(),
        );
        let options = ["--column", "foodPoints=Hunger", "--column", "saturation=Stamina"];
        crate::fixtures::questloom(scratch.path()).args(["import", "game"]).arg(&path).args(options).assert().success();
        let store = questloom::store::open(&scratch.path().join("game")).unwrap();
        let (content, hunger) = (store.saved(), store.saved().by_key("hunger").unwrap().id);
        assert_eq!(content.all::<Food>().count(), rows.len());
        for row in rows {
            let food = content.all::<Food>().find(|food| row["displayName"] == food.name).unwrap();
            assert_eq!(row["foodPoints"].as_f64(), Some(food.effect_on(hunger).into()));
        }
        found += 1;
    }
    assert_eq!(found, 3);

    let mut content = questloom::edit::documents::new_project("Items");
    let mut import =
        crate::tables::import_of(&content, Kind::Item, &tables.join("pokeapi/data/v2/csv/items.csv")).unwrap();
    let cost = import.headings.iter().position(|heading| heading == "cost").unwrap();
    let field = import.field_for(cost);
    import.take(cost, field);
    // The file has a name twice, and its own ids are not ours to go by.
    let faults = import.plan(&content).faults;
    assert!(faults.iter().all(|fault| fault.message.contains("is a duplicate of row")), "{faults:?}");
    import.skipped_rows.extend(faults.iter().map(|fault| fault.cell.unwrap().0));
    import.plan(&content).apply(&mut content);
    assert_eq!(content.all::<Item>().count(), import.rows.len() - faults.len());
    assert_eq!(
        content.by_key::<Item>("ultra-ball").unwrap().fields["cost"],
        Value::Number(questloom::base::Fixed::whole(800))
    );
}
