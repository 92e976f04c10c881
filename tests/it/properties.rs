//! What holds for every kind of content, after any edits.

use crate::fixtures::{files_in, sample};
use crate::window::Window;
use derive_visitor::{DriveMut, visitor_enter_fn_mut};
use egui::Key;
use proptest::prelude::*;
use questloom::base::{Area, Fixed, Id, Point, Position, Size};
use questloom::check::Survey;
use questloom::content::*;
use questloom::edit::{History, Mask, documents, layers, objects, paint};
use questloom::store::{self, Store};
use questloom::{sim, ui::Request};
use std::sync::LazyLock;

pub fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// A sample, with something of each kind that it lacks.
static EVERY_KIND: LazyLock<Content> = LazyLock::new(|| {
    fastrand::seed(2);
    let mut content = sample("wayfarer");
    let tile = content.game().player.sprite.unwrap();
    documents::add(&mut content, "Stamp", Stamp::from_fn(Size::new(2, 1), |_| Some(tile.into())).turned());
    let number = FieldType::Number { least: Fixed::ZERO, most: Fixed::ONE };
    let types = [
        number,
        FieldType::Text,
        FieldType::YesNo,
        FieldType::Choice(Vec::new()),
        FieldType::Colour,
        FieldType::Object,
        FieldType::Reference(Kind::Food),
    ];
    documents::add(
        &mut content,
        "Type",
        ObjectType { fields: types.map(|holds| Field::new("Field", holds)).into(), ..ObjectType::default() },
    );
    let item = ItemRef::Food(content.by_key("apple").unwrap().id);
    let (harvest, portions) =
        (Harvest { drops: vec![Loot::one(item)], ..Harvest::default() }, vec![Portion { item, count: 2 }]);
    documents::add(&mut content, "Spot", ForagingSpot(harvest.clone()));
    documents::add(&mut content, "Prey", Prey(harvest));
    documents::add(
        &mut content,
        "Recipe",
        Recipe { ingredients: portions.clone(), makes: portions.clone(), ..Recipe::default() },
    );
    documents::add(&mut content, "Scenario", Scenario { supplies: portions, runs: 2, ..Scenario::default() });
    assert!(Kind::ALL.iter().all(|kind| content.of_kind(*kind).next().is_some()));
    content
});

#[derive(Clone, Debug)]
enum Change {
    Create,
    Rename(String),
    Duplicate,
    Delete,
    Replace,
    /// Puts this in every piece of text.
    Rewrite(String),
    /// Scales every whole number, and flips every switch.
    Scramble(u32),
    Paint(Area, u32),
    Place(Point),
    Resize(Size),
    AddLayer,
}

#[derive(Clone, Debug)]
struct Edit {
    kind: Kind,
    which: usize,
    change: Change,
}

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    let text = || {
        prop_oneof![
            "[ -~à-öЀ-џ]{0,12}",
            "[\"\\\\\n\r\t#/.:]{1,6}",
            Just("CON".to_owned()),
            Just("format: 99".to_owned())
        ]
    };
    let point = || (-5..40, -5..40).prop_map(|(x, y)| Point::new(x, y));
    let change = prop_oneof![
        Just(Change::Create),
        text().prop_map(Change::Rename),
        Just(Change::Duplicate),
        Just(Change::Delete),
        Just(Change::Replace),
        text().prop_map(Change::Rewrite),
        (0..4u32).prop_map(Change::Scramble),
        (point(), point(), 0..40u32).prop_map(|(from, to, number)| Change::Paint(Area::spanning(from, to), number)),
        point().prop_map(Change::Place),
        (1..300, 1..300).prop_map(|(width, height)| Change::Resize(Size::new(width, height))),
        Just(Change::AddLayer),
    ];
    prop::collection::vec(
        (prop::sample::select(Kind::ALL), 0..20usize, change).prop_map(|(kind, which, change)| Edit {
            kind,
            which,
            change,
        }),
        1..14,
    )
}

fn apply(content: &mut Content, Edit { kind, which, change }: &Edit) -> Option<()> {
    let nth = |kind: Kind, which: usize| {
        let all = content.in_key_order(kind);
        all.get(which % all.len().max(1)).map(|document| document.handle())
    };
    let (handle, other, level, tileset) = (
        nth(*kind, *which)?,
        nth(*kind, which + 1)?,
        nth(Kind::Level, *which)?.typed::<Level>()?,
        nth(Kind::Tileset, *which)?,
    );
    match change {
        Change::Create => _ = (*kind != Kind::Game).then(|| documents::create(content, *kind, None)),
        Change::Rename(name) => documents::rename(content, handle, name, true),
        Change::Duplicate => _ = documents::duplicate(content, handle),
        Change::Delete => documents::delete(content, handle, None),
        Change::Replace => documents::delete(
            content,
            handle,
            Some(other).filter(|other| *other != handle && documents::is_replaceable(*kind)),
        ),
        Change::Rewrite(text) => content
            .document_mut(handle)?
            .body
            .drive_mut(&mut visitor_enter_fn_mut(|own: &mut String| own.clone_from(text))),
        Change::Scramble(factor) => {
            let body = &mut content.document_mut(handle)?.body;
            body.drive_mut(&mut visitor_enter_fn_mut(|number: &mut u32| *number = number.wrapping_mul(*factor) % 1000));
            body.drive_mut(&mut visitor_enter_fn_mut(|switch: &mut bool| *switch ^= true));
        }
        Change::Paint(area, number) => {
            let (level, stamp) = (
                content.get_mut(level)?,
                Stamp::single(TileRef { tileset: Id::from_raw(tileset.id), number: *number }),
            );
            paint::paint(
                level,
                level.layers[0].id.0,
                &Mask::rectangle(*area),
                &paint::Ink::Stamp { stamp: stamp.turned(), anchor: Point::ZERO },
            );
        }
        Change::Place(at) => {
            let role = objects::role_for(content, handle).unwrap_or(Role::Start);
            let object =
                objects::shaped(role, ShapeKind::ALL[which % 5], &[Position::centre_of(*at), Position::default()])?;
            objects::place(content.get_mut(level)?, None, object);
        }
        Change::Resize(size) => layers::resize(content.get_mut(level)?, *size, Point::ZERO),
        Change::AddLayer => {
            _ = layers::add(
                content.get_mut(level)?,
                "More",
                [LayerContent::Group, LayerContent::Image(None)][which % 2].clone(),
                None,
            )
        }
    }
    Some(())
}

/// Images that nothing shows are not saved.
fn without_unused_images(mut content: Content) -> Content {
    let used: Vec<_> = content.documents().flat_map(|document| document.assets()).collect();
    content.assets = content.assets.into_iter().filter(|(name, _)| used.contains(name)).collect();
    content
}

proptest! {
    #![proptest_config(config(24))]

    #[test]
    fn saving_then_opening_is_the_identity(first in edits(), second in edits()) {
        let (folder, mut content) = (tempfile::tempdir().unwrap(), EVERY_KIND.clone());
        let mut store = Store::create(folder.path(), &content).unwrap();
        for edits in [first, second] {
            edits.iter().for_each(|edit| _ = apply(&mut content, edit));
            store.save(&content).unwrap();
            let opened = store::open(folder.path()).unwrap();
            prop_assert_eq!(opened.unreadable(), []);
            prop_assert!(*opened.saved() == without_unused_images(content.clone()));
        }
        let before = files_in(folder.path());
        store.save(&content).unwrap();
        prop_assert!(files_in(folder.path()) == before);
    }

    #[test]
    fn undoing_restores_each_earlier_version_and_redoing_each_later_one(edits in edits()) {
        let mut history = History::new(EVERY_KIND.clone());
        let mut versions = vec![history.content().clone()];
        for edit in &edits {
            history.edit("Edit", None, |content| apply(content, edit));
            history.end_gesture();
            versions.push(history.content().clone());
        }
        versions.dedup();
        for version in versions.iter().rev().skip(1) {
            prop_assert!(history.undo().is_some() && history.content() == version);
        }
        prop_assert!(history.undo().is_none());
        for version in &versions[1..] {
            prop_assert!(history.redo().is_some() && history.content() == version);
        }
    }

    #[test]
    fn a_game_goes_on_through_any_edits_and_a_survey_follows_them(edits in edits()) {
        let mut content = EVERY_KIND.clone();
        let inputs = content.all::<Playthrough>().next().unwrap().inputs.clone();
        let (mut state, mut survey) = (sim::State::new(&content), Survey::new(&content, &[]));
        for (edit, inputs) in edits.iter().zip(inputs.chunks(3)) {
            inputs.iter().for_each(|input| drop(sim::perform(&content, &mut state, input.clone())));
            apply(&mut content, edit);
            survey = survey.updated(&content, &[]);
        }
        prop_assert_eq!(survey.replayed().problems, Survey::new(&content, &[]).problems);
        let saved_game = serde_json::to_string(&state).unwrap();
        prop_assert_eq!(serde_json::from_str::<sim::State>(&saved_game).unwrap(), state);
    }
}

proptest! {
    #![proptest_config(config(4))]

    #[test]
    fn looking_at_everything_and_playing_change_nothing(edits in edits()) {
        let mut content = EVERY_KIND.clone();
        edits.iter().for_each(|edit| _ = apply(&mut content, edit));
        let mut window = Window::editing(content.clone());
        for document in content.documents() {
            let mut parts = vec![None];
            derive_visitor::Drive::drive(&document.body, &mut derive_visitor::visitor_enter_fn(|part: &questloom::base::Definition| parts.push(Some(part.0))));
            for part in parts.into_iter().take(7) {
                let bench = &mut window.harness.state_mut().editor_mut().unwrap().bench;
                bench.requests.push(Request::Open(Location { document: document.handle(), part }));
                (0..2).for_each(|_| window.frame([]));
            }
            window.ctrl(Key::W);
        }
        window.key(Key::F5);
        for key in [Key::D, Key::E, Key::W, Key::Space] {
            window.set_key(key, true);
            window.wait(0.5);
            window.set_key(key, false);
        }
        prop_assert!(window.content().is_same_version(&content));
    }
}
