//! A character: how they look, what they say in which order, what they give, and their versions.

use super::PICTURE;
use crate::base::{Id, OwnId};
use crate::content::*;
use crate::edit::documents::first_free;
use crate::ui::{Workbench, form, icons, pickers, sentences, widgets};
use egui::Ui;

const MAX_LISTED: usize = 12;

pub fn character(ui: &mut Ui, bench: &mut Workbench, id: Id<Character>, character: &mut Character) {
    ui.horizontal(|ui| {
        pickers::tile(ui, bench, "Sprite", PICTURE, &mut character.sprite);
        pickers::tile(ui, bench, "Portrait", PICTURE, &mut character.portrait);
        ui.vertical(|ui| {
            ui.weak("Sprite, portrait and colour");
            form::colour(ui, &mut character.colour).accessible_name("Colour").on_hover_text("Of their name");
        });
    });
    ui.horizontal_wrapped(|ui| {
        super::place_button(ui, bench, id.into());
        widgets::new_quest_button(ui, bench, id);
    });
    talk(ui, bench, id, character);
    gifts(ui, bench, character);
    versions(ui, bench, id, character);
}

fn talk(ui: &mut Ui, bench: &mut Workbench, id: Id<Character>, character: &mut Character) {
    let (content, survey) = (bench.content(), bench.survey.clone());
    let name = content.name_of(id);
    widgets::heading(ui, "What they say: the first that applies");
    let mut quests: Vec<_> =
        survey.used_by(id.raw()).iter().filter_map(|user| content.get(user.document.typed::<Quest>()?)).collect();
    quests.sort_by_key(|quest| quest.key);
    quests.dedup_by_key(|quest| quest.id);
    let is_theirs = |(_, step): &(_, &Step)| matches!(step.task, Task::Interact { character, .. } if character == id);
    let steps = quests.iter().flat_map(|quest| {
        quest
            .data
            .steps_in_order()
            .into_iter()
            .filter(is_theirs)
            .map(|(step, data)| (Location::part(quest.id, step), data.summary(&content)))
    });
    let offers =
        quests.iter().filter(|quest| quest.giver == Some(id)).map(|quest| (Location::from(quest.id), String::new()));
    for (title, links) in [
        ("1. A live step, hand-ins first", steps.take(MAX_LISTED).collect::<Vec<_>>()),
        ("2. The offer of an available quest", offers.take(MAX_LISTED).collect()),
    ] {
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.weak(title);
            links.iter().for_each(|(to, detail)| widgets::link(ui, bench, &content, *to, detail));
        });
    }
    ui.weak("3. An override whose condition holds");
    form::list(ui, "override", &mut character.overrides, |ui, _, own| {
        ui.horizontal_wrapped(|ui| {
            ui.label("Say");
            pickers::required(ui, bench, "Dialogue", &mut own.dialogue);
            ui.label("while");
        });
        sentences::condition(ui, bench, &mut own.when);
    });
    let added =
        widgets::button(ui, icons::ADD, "Add an override", "Something else to say while a condition holds").clicked();
    character.overrides.extend(added.then(Override::default));
    usual_dialogues(
        ui,
        bench,
        ["4. Opening", "5. Spoken to"],
        &name,
        [&mut character.opening, &mut character.spoken_to],
    );
}

fn usual_dialogues(
    ui: &mut Ui,
    bench: &mut Workbench,
    labels: [&str; 2],
    name: &str,
    [opening, spoken_to]: [&mut Option<Id<Dialogue>>; 2],
) {
    form::row(ui, labels[0], "Said until it has been heard to its end", |ui| {
        pickers::dialogue(ui, bench, "Opening", &format!("{name} opening"), opening)
    });
    let tip = "Said after that. Without one, the opening again";
    form::row(ui, labels[1], tip, |ui| {
        pickers::dialogue(ui, bench, "Spoken-to dialogue", &format!("{name} again"), spoken_to)
    });
}

fn gifts(ui: &mut Ui, bench: &mut Workbench, character: &mut Character) {
    const AT_THE_END: &str = "at its end";
    let content = &bench.content();
    widgets::heading(ui, "Gifts");
    form::list(ui, "gift", &mut character.gifts, |ui, _, gift| {
        ui.horizontal_wrapped(|ui| {
            let before = gift.dialogue;
            ui.label("In");
            pickers::required(ui, bench, "Dialogue of the gift", &mut gift.dialogue);
            gift.line.take_if(|_| gift.dialogue != before);
            let mut nodes: Vec<_> = content
                .get(gift.dialogue)
                .into_iter()
                .flat_map(|own| own.data.nodes.iter().map(move |(id, node)| (own.layout.get(id.raw()), node)))
                .collect();
            nodes.sort_by_key(|(at, _)| (at.x, at.y));
            let label = |line: &Line| {
                format!("after “{}”", text::with_names(content, &line.text).chars().take(40).collect::<String>())
            };
            let lines = nodes.iter().flat_map(|(_, node)| node.lines());
            let current = lines.clone().find(|line| Some(line.id.0) == gift.line).map_or(AT_THE_END.into(), label);
            let options =
                [(None, AT_THE_END.to_owned())].into_iter().chain(lines.map(|line| (Some(line.id.0), label(line))));
            gift.line = form::menu(ui, "When it is given", &current, options).unwrap_or(gift.line);
        });
        sentences::effects(ui, bench, "present", &mut gift.gives);
    });
    if widgets::button(
        ui,
        icons::ADD,
        "Add a gift",
        "A quest, a tile group or anything else, given once at a dialogue or a line",
    )
    .clicked()
    {
        character.gifts.push(Gift {
            id: OwnId::random(),
            dialogue: character.opening.unwrap_or_default(),
            line: None,
            gives: Vec::new(),
        });
    }
}

fn versions(ui: &mut Ui, bench: &mut Workbench, id: Id<Character>, character: &mut Character) {
    let content = bench.content();
    widgets::heading(ui, "Versions: the first that applies");
    let places = || {
        content.places_of(id).into_iter().map(|(level, place, object)| {
            (place, format!("{}, at {}, {}", level.name, object.at.cell().x, object.at.cell().y))
        })
    };
    form::list(ui, "version", &mut character.versions, |ui, index, version| {
        form::line(ui, &format!("Name of version {}", index + 1), &mut version.name);
        sentences::condition(ui, bench, &mut version.when);
        form::row(ui, "Stands in", "One of the places where you have put the character", |ui| {
            let current =
                places().find(|(place, _)| *place == version.place).map_or("Choose a place".into(), |(_, label)| label);
            version.place =
                form::menu(ui, &format!("Place of version {}", index + 1), &current, places()).unwrap_or(version.place);
        });
        let name = format!("{} {}", content.name_of(id), version.name.to_lowercase());
        usual_dialogues(ui, bench, ["Opening", "Spoken to"], &name, [&mut version.opening, &mut version.spoken_to]);
    });
    if widgets::button(
        ui,
        icons::ADD,
        "Add a version",
        "To have them move or change with the story. Put them in each place first",
    )
    .clicked()
    {
        let place = places()
            .map(|(place, _)| place)
            .find(|place| character.versions.iter().all(|version| version.place != *place));
        let name = first_free(
            if character.versions.is_empty() { "At first" } else { "Later" },
            ' ',
            &character.versions.iter().map(|version| version.name.as_str()).collect(),
        );
        // Later stages of the story must come first to win.
        character.versions.insert(0, Version::new(&name, Condition::default(), place.unwrap_or_default()));
    }
}
