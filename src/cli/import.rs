use super::{Failure, Outcome, ensure_readable, print_lines};
use crate::base::notation::{FileError, InFile};
use crate::base::{Id, Size};
use crate::check::Survey;
use crate::content::{Colour, Content, Kind, Slicing, Tileset, counted};
use crate::edit::documents;
use crate::formats::sheet::SheetFile;
use crate::formats::sheet_match::{Fate, SheetMatch};
use crate::render::Art;
use crate::store::user::{Origin, SheetOrigins, UserFolder};
use crate::store::{self, Store};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Import {
    project: PathBuf,
    /// Images (PNG, GIF, JPEG, WebP, BMP, Aseprite) or tables (CSV, TSV, XLSX, ODS, JSON). A new version of a
    /// tileset's sheet updates that tileset
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Say what would happen, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// The size of a tile in pixels, such as 16 or 16x24; guessed if left out
    #[arg(long, value_name = "WxH", value_parser = size)]
    tile_size: Option<Size>,
    /// Pixels around the sheet
    #[arg(long, value_name = "PX")]
    margin: Option<u8>,
    /// Pixels between tiles
    #[arg(long, value_name = "PX")]
    spacing: Option<u8>,
    /// The colour that stands for transparency, such as ff00ff
    #[arg(long, value_name = "RRGGBB", value_parser = colour)]
    colour_key: Option<Colour>,
    /// Make one tileset with this name, with each file as a tile
    #[arg(long, value_name = "NAME", conflicts_with_all = ["tile_size", "margin", "spacing", "colour_key"])]
    collection: Option<String>,
    #[command(flatten)]
    tables: super::import_table::TableOptions,
}

fn size(text: &str) -> Result<Size, String> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    Size::try_from(width.parse().ok().zip(height.parse().ok()).ok_or("expected a size such as 16 or 16x24")?)
}

fn colour(text: &str) -> Result<Colour, &'static str> {
    let digits = Some(text.trim_start_matches('#')).filter(|digits| digits.len() == 6);
    let [_, channels @ ..] = digits
        .and_then(|digits| u32::from_str_radix(digits, 16).ok())
        .ok_or("expected a colour such as ff00ff")?
        .to_be_bytes();
    Ok(Colour(channels))
}

impl Import {
    /// All the files come in, or none.
    pub fn run(self) -> Outcome {
        let existing = self.project.join(store::GAME_FILE).exists().then(|| store::open(&self.project)).transpose()?;
        if let Some(store) = &existing {
            store.unreadable().iter().for_each(|error| eprintln!("{error}"));
            ensure_readable(store)?;
        }
        let mut content =
            existing.as_ref().map_or_else(|| super::new::empty_project(&self.project), |store| store.saved().clone());
        let mut origins: SheetOrigins = UserFolder::usual().of_project(&self.project).load();
        let (tables, images): (Vec<_>, Vec<_>) =
            self.files.iter().partition(|path| crate::formats::table_in::is_table(path));
        let files = images.iter().map(|path| SheetFile::read(path)).collect::<Result<Vec<_>, _>>()?;
        let mut report = Vec::new();
        tables.iter().try_for_each(|path| self.tables.bring_in(&mut content, path, &mut report))?;
        if let Some(name) = &self.collection {
            let id = documents::add(&mut content, name, Tileset::default());
            files.iter().try_for_each(|file| file.add_as_tiles(&mut content, id).in_file(&file.path))?;
            report.push(format!("Tileset “{name}”: {}", counted(files.len(), "image")));
        }
        for file in files.iter().filter(|_| self.collection.is_none()) {
            let id = self.bring_in(&mut content, file, &origins, &mut report)?;
            origins.0.insert(id, Origin { file: file.path.clone(), seen: file.hash.clone() });
        }
        if !self.dry_run {
            match existing {
                Some(mut store) => store.save(&content)?,
                None => drop(Store::create(&self.project, &content)?),
            }
            UserFolder::usual().of_project(&self.project).store(&origins);
        }
        print_lines(report);
        if self.dry_run {
            eprintln!("This was a dry run: nothing was changed");
        }
        Ok(())
    }

    fn slicing(&self, otherwise: Slicing) -> Slicing {
        // Gaps that were guessed belong to the guessed size.
        let is_other_size = self.tile_size.is_some_and(|size| size != otherwise.tile_size);
        let (margin, spacing) = if is_other_size { (0, 0) } else { (otherwise.margin, otherwise.spacing) };
        Slicing {
            tile_size: self.tile_size.unwrap_or(otherwise.tile_size),
            margin: self.margin.unwrap_or(margin),
            spacing: self.spacing.unwrap_or(spacing),
            colour_key: self.colour_key.or(otherwise.colour_key),
        }
    }

    fn bring_in(
        &self,
        content: &mut Content,
        file: &SheetFile,
        origins: &SheetOrigins,
        report: &mut Vec<String>,
    ) -> Result<Id<Tileset>, Failure> {
        let earlier = SheetMatch::find(content, file, origins, |slicing| self.slicing(slicing));
        let Some((id, matched)) = earlier else {
            let slicing = self.slicing(file.suggested_slicing());
            let tileset = file.tileset(slicing).in_file(&file.path)?;
            let (name, animated) = (
                documents::free_name(content, Kind::Tileset, &file.name()),
                tileset.tiles.values().filter(|tile| tile.animation.is_some()),
            );
            report.push(format!(
                "Tileset “{name}”: {} of {}, {} animated",
                counted(tileset.tiles.len(), "tile"),
                slicing.words(),
                animated.count()
            ));
            file.copy_into(content);
            return Ok(documents::add(content, &name, tileset));
        };
        let uses = Survey::new(content, &[]).tile_uses(id);
        let (art, tileset) = Art::default()
            .tileset(content, id)
            .zip(content.get(id))
            .ok_or_else(|| FileError::new(&file.path, "its tileset is gone"))?;
        report.push(format!("Tileset “{}” updated: {}", tileset.name, matched.summary(&art, &uses)));
        for (number, _) in
            matched.changes(&art, &uses).filter(|(_, fate)| matches!(fate, Fate::Missing | Fate::Unclear(_)))
        {
            if let Some((tile, count)) = tileset.tiles.get(&number).zip(uses.get(&number)) {
                report.push(format!(
                    "  {} was not found, and keeps its old picture in {}",
                    tile.source.label(),
                    counted(*count, "place")
                ));
            }
        }
        matched.apply(content, id, file, &uses).in_file(&file.path)?;
        Ok(id)
    }
}
