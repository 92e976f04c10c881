use super::{Failure, Outcome, with_content};
use crate::base::notation::InFile;
use crate::content::{Content, Kind, Level, View};
use crate::render::{Art, MAX_RENDER_PIXELS, Rendering, images, render_level};
use std::{path::PathBuf, time::Duration};

#[derive(clap::Args)]
pub struct Render {
    /// A project or an exported pack
    project: PathBuf,
    /// The level's key; not needed when there is only one
    #[arg(long, value_name = "KEY")]
    level: Option<String>,
    #[arg(long, value_name = "PNG")]
    out: PathBuf,
    /// The moment of the animations, in seconds
    #[arg(long, value_name = "S", default_value = "0", value_parser = seconds)]
    time: Duration,
    /// The length of the picture's longer side, in pixels
    #[arg(long, value_name = "PX", value_parser = clap::value_parser!(u32).range(1..=16_384))]
    size: Option<u32>,
    /// Leave out characters, pickups and other objects
    #[arg(long)]
    no_objects: bool,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    // Rounded to the microsecond, or 0.3 would fall just short of a frame that starts then.
    let seconds = text.parse::<f64>().ok().filter(|seconds| (0.0..1e12).contains(seconds));
    seconds
        .map(|seconds| Duration::from_micros((seconds * 1e6).round() as u64))
        .ok_or("expected seconds from zero up, such as 1.3")
}

impl Render {
    pub fn run(self) -> Outcome {
        with_content(&self.project, |content| {
            let level = self.level_in(content)?;
            let rendering = Rendering { time: self.time, size: self.size, objects: !self.no_objects };
            let image = render_level(&mut Art::default(), content, &level, rendering).map_err(|[width, height]| {
                let limit = MAX_RENDER_PIXELS / 1_000_000;
                Failure::Input(format!(
                    "{} would be {width}×{height} pixels, past the limit of {limit} million; use --size",
                    level.name
                ))
            })?;
            Ok(crate::store::write_whole(&self.out, &images::encode_png(&image).in_file(&self.out)?)?)
        })
    }

    fn level_in<'a>(&self, content: &'a Content) -> Result<View<'a, Level>, Failure> {
        let keys: Vec<_> = content.in_key_order(Kind::Level).into_iter().map(|level| level.key.as_str()).collect();
        let key = match (&self.level, &keys[..]) {
            (_, []) => return Err(Failure::Input("the project has no levels".into())),
            (Some(key), _) => key.as_str(),
            (None, [only]) => only,
            (None, _) => return Err(Failure::Input(format!("choose a level with --level: {}", keys.join(", ")))),
        };
        content.by_key(key).ok_or_else(|| {
            Failure::Input(format!("no level has the key \"{key}\"; the levels are {}", keys.join(", ")))
        })
    }
}
