//! The commands, their exit statuses, and the packs that they write.

use crate::fixtures::{files_in, questloom, sample};
use questloom::content::*;
use questloom::edit::documents;
use questloom::pack::{Notation, Pack};
use questloom::store::{self, samples};
use serde_json::{Value, json};
use std::path::Path;

/// The exit status, standard output and standard error.
fn run(folder: &Path, line: &str) -> (i32, String, String) {
    let output = questloom(folder).args(line.split(' ')).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[track_caller]
fn succeed(folder: &Path, line: &str) -> String {
    let (status, output, messages) = run(folder, line);
    assert_eq!(status, 0, "{line}: {messages}");
    output
}

fn wayfarer() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    succeed(folder.path(), "new game --sample wayfarer");
    folder
}

fn edit(folder: &Path, change: impl FnOnce(&mut Content)) {
    let mut store = store::open(&folder.join("game")).unwrap();
    let mut content = store.saved().clone();
    change(&mut content);
    store.save(&content).unwrap();
}

#[test]
fn each_sample_has_no_problems_and_plays_the_same_from_its_pack() {
    for sample in &samples::ALL {
        let (folder, content) = (tempfile::tempdir().unwrap(), sample.content());
        let folder = folder.path();
        succeed(folder, &format!("new game --sample {}", sample.key));
        assert_eq!(questloom::check::Survey::new(&content, &[]).problems, []);
        succeed(folder, "check game");
        succeed(folder, "export game --out pack");
        let run = content.all::<Playthrough>().next().unwrap();
        let play =
            |source: &str| succeed(folder, &format!("play {source} --replay game/playthroughs/{}.ron --json", run.key));
        let events: Vec<Value> = play("game").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        assert!(
            content
                .all::<Quest>()
                .all(|quest| events.contains(&json!({"event": "quest-completed", "quest": quest.key})))
        );
        assert_eq!(play("pack"), play("game"));
        let [ron, json] = [Notation::Ron, Notation::Json]
            .map(|notation| Pack::load_from(&folder.join("pack"), notation).unwrap().content);
        assert!(ron == json);
    }
}

#[test]
fn a_dialogue_is_played_by_key_or_name_until_no_choice_is_left() {
    let folder = wayfarer();
    let events = |options: &str| -> Vec<Value> {
        succeed(folder.path(), &format!("play game --dialogue {options} --json"))
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    };
    let shop = events("pedlar-shop");
    assert_eq!(
        (shop.len(), &shop[0]["speaker"], &shop[0]["text"]),
        (2, &json!("Pedlar"), &json!("Water, bread, opinions! I make it 2 coins in that pocket."))
    );
    assert_eq!(shop[1]["options"][1], json!({"text": "Bread (2)", "enabled": true}));
    let bought = events("pedlar-shop --choose 2");
    assert_eq!((&bought[2]["text"], &bought[3]), (&json!("A pleasure. That leaves you 0."), &json!({"event": "end"})));
    assert_eq!(events("SIGNPOST")[0]["speaker"], Value::Null);
    assert_eq!(run(folder.path(), "play game --dialogue pedlar-shop --choose 9").0, 2);
}

#[test]
fn listing_gives_kinds_keys_and_names() {
    let listed: Vec<Value> = serde_json::from_str(&succeed(wayfarer().path(), "list game --json")).unwrap();
    assert_eq!(listed.len(), sample("wayfarer").documents().count());
    assert!(
        listed.iter().any(
            |entry| [&entry["kind"], &entry["key"], &entry["name"]] == ["tile-group", "firefly-fen", "Firefly fen"]
        )
    );
}

#[test]
fn the_same_content_exports_the_same_bytes_without_private_notes() {
    let folder = wayfarer();
    succeed(folder.path(), "export game --out first");
    edit(folder.path(), |content| {
        content.document_mut(Game::ID).unwrap().note = "For my eyes only".into();
        content.get_mut(content.by_key::<Quest>("ferry").unwrap().id).unwrap().layout = Layout::default();
    });
    succeed(folder.path(), "export game --out second");
    assert!(files_in(&folder.path().join("first")) == files_in(&folder.path().join("second")));
}

#[test]
fn errors_stop_an_export_and_leave_the_last_pack() {
    let folder = wayfarer();
    succeed(folder.path(), "export game --out pack");
    let good = files_in(&folder.path().join("pack"));
    edit(folder.path(), |content| {
        documents::delete(content, content.by_key::<Character>("keeper").unwrap().id.into(), None)
    });
    let (status, _, messages) = run(folder.path(), "export game --out pack");
    assert!(status == 1 && messages.contains("Quest “Lanterns”"), "{messages}");
    assert!(files_in(&folder.path().join("pack")) == good);
    assert_eq!(run(folder.path(), "check game").0, 1);
    assert_eq!(run(folder.path(), "play game --replay game/playthroughs/to-the-far-shore.ron").0, 1);
}

#[test]
fn a_damaged_pack_is_refused() {
    let folder = wayfarer();
    succeed(folder.path(), "export game --out pack");
    std::fs::write(folder.path().join("pack/json/foods.json"), "[]").unwrap();
    assert!(Pack::load(&folder.path().join("pack")).unwrap_err().file.ends_with("foods.json"));
}

#[test]
fn a_wrong_call_says_why_and_touches_nothing() {
    let folder = wayfarer();
    let before = files_in(folder.path());
    let calls = [
        ("new game", "not empty"),
        ("new other --sample nothing", "wayfarer, castaway"),
        ("list nowhere", "nowhere"),
        ("render game --out a.png", "village"),
        ("render game --level nothing --out a.png", "nothing"),
        ("export game --out game", "holds other files"),
        ("import game game/game.ron", "not a PNG"),
        ("play game --replay game/game.ron", "game.ron"),
    ];
    for (line, reason) in calls {
        let (status, output, messages) = run(folder.path(), line);
        assert!(status == 2 && output.is_empty() && messages.contains(reason), "{line}: {status} {messages}");
    }
    assert!(files_in(folder.path()) == before);
}

#[test]
fn rendering_has_a_size_and_can_leave_out_objects() {
    let folder = wayfarer();
    let render = |options: &str| {
        succeed(folder.path(), &format!("render game --level village --out a.png {options}"));
        image::open(folder.path().join("a.png")).unwrap()
    };
    assert_eq!((render("--size 160").width(), render("--size 160").height()), (160, 112));
    assert!(render("--time 0") != render("--no-objects"));
}
