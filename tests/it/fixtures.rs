//! Sheets and small projects that tests start from.

use image::{Rgba, RgbaImage};
use questloom::base::{Dice, Id, Point, Position, Size};
use questloom::content::*;
use questloom::edit::{documents, objects};
use questloom::formats::sheet::SheetFile;
use questloom::store::samples::Sample;
use std::path::{Path, PathBuf};

pub const TILE: u32 = 16;

/// The colour of the picture with this number.
pub fn colour_of(picture: u32) -> [u8; 4] {
    let [red, green, blue, ..] = Dice(picture.into()).bits().to_le_bytes();
    [red, green, blue, 255]
}

/// A sheet with the pictures of these numbers. A darker corner shows which way round a tile is.
pub fn sheet_of(rows: &[Vec<u32>]) -> RgbaImage {
    RgbaImage::from_fn(rows[0].len() as u32 * TILE, rows.len() as u32 * TILE, |x, y| {
        let [red, green, blue, alpha] = colour_of(rows[(y / TILE) as usize][(x / TILE) as usize]);
        Rgba(if x % TILE < 5 && y % TILE < 3 {
            [red / 2, green / 2, blue / 2, alpha]
        } else {
            [red, green, blue, alpha]
        })
    })
}

/// Each tile shows the picture of its own number.
pub fn numbered(columns: u32, rows: u32) -> Vec<Vec<u32>> {
    (0..rows).map(|row| (row * columns..(row + 1) * columns).collect()).collect()
}

pub fn saved(image: &RgbaImage, path: PathBuf) -> PathBuf {
    image.save(&path).unwrap();
    path
}

pub fn add_tileset(content: &mut Content, name: &str, image: &RgbaImage, tile_size: Size) -> Id<Tileset> {
    let folder = tempfile::tempdir().unwrap();
    let file = SheetFile::read(&saved(image, folder.path().join("sheet.png"))).unwrap();
    file.copy_into(content);
    documents::add(content, name, file.tileset(Slicing::plain(tile_size)).unwrap())
}

/// A new project with a tileset of eight columns and four rows.
pub fn with_tiles() -> (Content, Id<Tileset>) {
    let mut content = documents::new_project("Test");
    let tileset = add_tileset(&mut content, "Tiles", &sheet_of(&numbered(8, 4)), Size::square(16));
    (content, tileset)
}

pub fn home(content: &Content) -> Id<Level> {
    content.by_key("home").unwrap().id
}

pub fn put_object(content: &mut Content, level: Id<Level>, x: i32, y: i32, role: Role) -> Id<Object> {
    let level = content.get_mut(level).unwrap();
    objects::place(level, Some(level.layers[2].id.0), Object::new(Position::centre_of(Point::new(x, y)), role)).unwrap()
}

pub fn sample(key: &str) -> Content {
    Sample::named(key).unwrap().content()
}

/// The program, with settings of its own.
pub fn questloom(folder: &Path) -> assert_cmd::Command {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_questloom"));
    command.current_dir(folder).env("QUESTLOOM_SETTINGS", folder.join("settings"));
    command
}

/// Every file under a folder, by its path from there.
pub fn files_in(folder: &Path) -> std::collections::BTreeMap<PathBuf, Vec<u8>> {
    let entries = std::fs::read_dir(folder).unwrap().map(Result::unwrap);
    let read = |entry: std::fs::DirEntry| match entry.path() {
        inner if inner.is_dir() => files_in(&inner)
            .into_iter()
            .map(|(path, bytes)| (Path::new(&entry.file_name()).join(path), bytes))
            .collect(),
        file => vec![(entry.file_name().into(), std::fs::read(file).unwrap())],
    };
    entries.flat_map(read).collect()
}
