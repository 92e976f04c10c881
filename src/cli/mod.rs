//! The command line. Results go to standard output and messages to standard error.

mod balance;
mod check;
mod export;
mod import;
mod import_table;
mod list;
mod new;
mod play;
mod prove;
mod render;

use crate::base::notation::FileError;
use crate::content::{Content, Data, View};
use crate::pack::{MANIFEST, Pack};
use clap::{Parser, Subcommand};
use std::{
    io::Write,
    path::{Path, PathBuf},
    process::ExitCode,
};

/// Paint levels, write dialogue and quests, play them, and export content packs.
#[derive(Parser)]
#[command(name = "questloom", version, args_conflicts_with_subcommands = true)]
#[command(
    after_help = "Exit status: 0 fine; 1 the content has errors or a check failed; 2 the input cannot be read or the call is wrong."
)]
struct Arguments {
    /// The project to open in the editor
    project: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Make a project, empty or from a sample
    New(new::New),
    /// List a project's content
    List(list::List),
    /// List problems and replay every playthrough
    Check(check::Check),
    /// Replay a playthrough or play a dialogue, printing one event a line
    Play(play::Play),
    /// Draw a level to a PNG file
    Render(render::Render),
    /// Bring in images as tilesets and tables as foods, making the project if needed
    Import(import::Import),
    /// Write a content pack, or a table
    Export(export::Export),
    /// Prove that the quests can be finished, or say why not
    Prove(prove::Prove),
    /// Run a scenario and print its figures
    Balance(balance::Balance),
}

/// Why a command did not succeed.
enum Failure {
    /// The content has errors, or a check failed.
    Content(String),
    /// The input cannot be read, or the call is wrong.
    Input(String),
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        Self::Input(error.to_string())
    }
}

type Outcome = Result<(), Failure>;

pub fn run() -> ExitCode {
    let arguments = Arguments::parse();
    let outcome = match arguments.command {
        None => crate::app::run(arguments.project.as_deref()).map_err(Failure::Input),
        Some(Command::New(command)) => command.run(),
        Some(Command::List(command)) => command.run(),
        Some(Command::Check(command)) => command.run(),
        Some(Command::Play(command)) => command.run(),
        Some(Command::Render(command)) => command.run(),
        Some(Command::Import(command)) => command.run(),
        Some(Command::Export(command)) => command.run(),
        Some(Command::Prove(command)) => command.run(),
        Some(Command::Balance(command)) => command.run(),
    };
    let (status, message) = match outcome {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Content(message)) => (1, message),
        Err(Failure::Input(message)) => (2, message),
    };
    eprintln!("questloom: {message}");
    ExitCode::from(status)
}

/// Prints results. A reader that has stopped listening, as `head` does, is no error.
fn print_lines(lines: impl IntoIterator<Item = impl std::fmt::Display>) {
    let mut output = std::io::BufWriter::new(std::io::stdout().lock());
    let _ = lines.into_iter().try_for_each(|line| writeln!(output, "{line}"));
}

/// Runs `work` on a project or pack. Files that do not open are named, and make the whole command fail afterwards.
fn with_content(path: &Path, work: impl FnOnce(&Content) -> Outcome) -> Outcome {
    if path.join(MANIFEST).exists() && !path.join(crate::store::GAME_FILE).exists() {
        return work(&Pack::load(path)?.content);
    }
    let store = crate::store::open(path)?;
    store.unreadable().iter().for_each(|error| eprintln!("{error}"));
    let outcome = work(store.saved());
    ensure_readable(&store).and(outcome)
}

fn ensure_readable(store: &crate::store::Store) -> Outcome {
    match store.unreadable().len() {
        0 => Ok(()),
        count => {
            Err(Failure::Input(format!("{} of the project could not be read", crate::content::counted(count, "file"))))
        }
    }
}

/// The document with a key, or else the only one with a name.
fn named<'a, T: Data>(content: &'a Content, name: &str) -> Result<View<'a, T>, Failure> {
    let alike: Vec<_> = content.all::<T>().filter(|view| view.name.to_lowercase() == name.to_lowercase()).collect();
    match (content.by_key(name), &alike[..]) {
        (Some(found), _) | (None, &[found]) => Ok(found),
        (None, []) => Err(Failure::Input(format!(
            "no {} has the key or name \"{name}\"; `questloom list` shows them all",
            T::NOUN
        ))),
        (None, _) => Err(Failure::Input(format!(
            "several {} are called \"{name}\"; give a key from `questloom list`",
            T::KIND.plural()
        ))),
    }
}
