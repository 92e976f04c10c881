use super::{Failure, Outcome, print_lines, with_content};
use crate::base::notation::FileError;
use crate::content::*;
use crate::sim::{self, Prompt, State};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("what").required(true).args(["replay", "dialogue"])))]
pub struct Play {
    /// A project or an exported pack
    project: PathBuf,
    /// A file from a project's playthroughs folder
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// A dialogue's key or name, to play in a new game
    #[arg(long, value_name = "NAME")]
    dialogue: Option<String>,
    /// The choices to make, counting from 1 among those shown
    #[arg(long, value_name = "1,2", value_delimiter = ',', conflicts_with = "replay")]
    choose: Vec<std::num::NonZeroUsize>,
    /// Decides a dialogue's random picks
    #[arg(long, value_name = "N", default_value_t = 0, conflicts_with = "replay")]
    seed: u32,
    /// Print each event as a JSON object
    #[arg(long)]
    json: bool,
}

impl Play {
    pub fn run(self) -> Outcome {
        match &self.replay {
            Some(file) => self.replay(file),
            None => {
                with_content(&self.project, |content| self.say(content, self.dialogue.as_deref().unwrap_or_default()))
            }
        }
    }

    fn print<'a>(&self, content: &Content, events: impl Iterator<Item = &'a Event>) {
        print_lines(
            events.map(|event| if self.json { event.to_json(content).to_string() } else { event.words(content) }),
        );
    }

    fn replay(&self, file: &Path) -> Outcome {
        let document = crate::store::read_document(file)?;
        let other_kind = || {
            FileError::new(file, format!("it holds {}, not a playthrough", with_article(document.body.kind().noun())))
        };
        let playthrough = document.view::<Playthrough>().ok_or_else(other_kind)?;
        with_content(&self.project, |content| {
            let run = sim::replay(content, &playthrough);
            self.print(content, run.events.iter());
            run.divergence
                .map_or(Ok(()), |divergence| Err(Failure::Content(format!("the playthrough differs {divergence}"))))
        })
    }

    fn say(&self, content: &Content, name: &str) -> Outcome {
        let dialogue = super::named::<Dialogue>(content, name)?;
        let (mut state, mut input, mut choices) =
            (State::seeded(content, self.seed), Input::Say(dialogue.id, None), self.choose.iter());
        loop {
            let events = [input, Input::Listen].map(|input| sim::step(content, &mut state, input)).concat();
            let is_told = |event: &&Event| {
                matches!(
                    event,
                    Event::Line { .. } | Event::Choices(_) | Event::Signal(_) | Event::Cue(_) | Event::TalkFinished(_)
                )
            };
            self.print(content, events.iter().filter(is_told));
            if let Some(fault) = events.iter().find(|event| matches!(event, Event::Fault { .. })) {
                return Err(Failure::Content(fault.words(content)));
            }
            let (Some(Prompt::Choices(offered)), Some(number)) = (state.prompt(content), choices.next()) else {
                return Ok(());
            };
            let choice = offered
                .get(number.get() - 1)
                .ok_or_else(|| Failure::Input(format!("there is no choice {number}: {} shown", offered.len())))?;
            input = choice
                .enabled
                .then_some(Input::Choose(choice.id))
                .ok_or_else(|| Failure::Input(format!("choice {number}, “{}”, is disabled", choice.text)))?;
        }
    }
}
