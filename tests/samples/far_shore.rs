//! The end of Wayfarer: a second world across the lake, and its beacon.

use super::levels::Map;
use super::script::*;
use super::tilesets::Tilesets;
use questloom::base::{Id, Point, Size};
use questloom::content::*;
use questloom::edit::documents::add;

/// What the playthrough uses.
pub struct Shore {
    table: Id<Object>,
    glass: [Id<Object>; 3],
    beacon: Id<Object>,
}

/// `home` is where the boat takes the player back to.
pub fn add_to(game: &mut Content, art: &Tilesets, home: Id<Object>) -> Shore {
    let harbour = Map::add_to(game, art, "Harbour", include_str!("maps/harbour.txt"));
    let sands = Map::add_to(game, art, "Sands", include_str!("maps/dunes.txt"));
    let cape = Map::add_to(game, art, "Cape", include_str!("maps/headland.txt"));
    let (dunes, headland) = (group(game, "Dunes", &[(0, 0, &sands)]), group(game, "Headland", &[(0, 0, &cape)]));
    let shore = World {
        size: Size::new(4, 2),
        home: vec![LevelCell { at: Point::new(0, 1), level: harbour.id }],
        cards: vec![dunes, headland],
        groups_must_touch: true,
        ..World::default()
    };
    let (shore, ferry) = (add(game, "The far shore", shore), the::<Quest>(game, "ferry"));
    game.get_mut(ferry).expect("the quest").rewards.push(Effect::Travel { world: shore });

    harbour.place(game, "start", Role::Start);
    let table =
        harbour.place(game, "map-table", Role::Fixture { sprite: art.sprite("map-table"), duty: Duty::MapTable });
    let boat = harbour.place(game, "boat", Role::Fixture { sprite: art.icon("oar"), duty: Duty::Door { to: home } });
    super::woods::name(game, &harbour, boat, "Boat home");
    for (map, food) in [(&harbour, "fresh-water"), (&sands, "grilled-fish")] {
        map.pickup(game, "food-1", ItemRef::Food(the(game, food)), None);
    }
    let ferryman = the(game, "ferryman");
    let (landing, moored) = (game.places_of(ferryman)[0].1, harbour.place(game, "ferryman", Role::Character(ferryman)));
    let opening = dialogue(
        game,
        "Ferryman: moored",
        say(&["The boat goes back whenever you like. Any map table will bring you over again."]),
    );
    moves(
        game,
        ferryman,
        vec![
            Version { opening, ..Version::new("Across the lake", completed(ferry), moored) },
            Version::new("At the landing", Condition::default(), landing),
        ],
    );

    let watcher = character(game, art, "Watcher", [140, 225, 210]);
    harbour.place(game, "watcher", Role::Character(watcher));
    let chat = dialogue(game, "Watcher: chat", say(&["One beacon holds a village. Two hold everything between."]));
    greet(game, watcher, chat, None);
    let glow = Duty::Effects {
        when: Condition::default(),
        effects: vec![Effect::Cue { cue: the(game, "chime") }],
        pays_again: false,
    };
    let beacon = cape.place(game, "beacon", Role::Fixture { sprite: art.icon("lantern"), duty: glow });
    super::woods::name(game, &cape, beacon, "Far beacon");

    let (gather, pinned) = far_beacon(game, art, watcher, beacon);
    let keeper = the(game, "keeper");
    let (village, visiting) = (game.places_of(keeper)[0].1, cape.place(game, "keeper", Role::Character(keeper)));
    let opening = dialogue(
        game,
        "Keeper: on holiday",
        say(&[
            "With the land pinned down I can leave my beacon at last.",
            "My sister keeps hers in a shocking state. I have never been happier.",
        ]),
    );
    moves(
        game,
        keeper,
        vec![
            Version { opening, ..Version::new("Visiting her sister", is_true(pinned), visiting) },
            Version::new("At her beacon", Condition::default(), village),
        ],
    );
    let piece = item(game, art, "Glass", "A piece of lens, tumbled smooth by the lake.");
    let glass = [(&sands, "glass-1"), (&sands, "glass-2"), (&cape, "glass-3")]
        .map(|(map, spot)| map.pickup(game, spot, piece, Some(gather)));
    Shore { table, glass, beacon }
}

/// Returns the collection, and the variable that holds the last choice.
fn far_beacon(
    game: &mut Content,
    art: &Tilesets,
    watcher: Id<Character>,
    beacon: Id<Object>,
) -> (StepRef, Id<Variable>) {
    let plea = say(&[
        "I saw my sister's light come back, and I had nothing to answer it with.",
        "The gale broke my lens and spread it over the dunes. Then it spread the dunes.",
        "You have them in your hand, and my headland too. That one can only be climbed from the west.",
    ]);
    let pinned = add(game, "Land pinned down", Variable::default());
    let stay = then(
        run(vec![set(pinned)]),
        say(&[
            "* The two beams cross and hold. Every field settles where you laid it.",
            "Then she can come and visit. Look for her on the headland.",
        ]),
    );
    let drift = say(&[
        "* The two beams wave to each other, and let go.",
        "Good. I should have missed waking up next to somewhere new.",
    ]);
    let choices =
        choose(vec![Choice::new("Pin the land down for good."), Choice::new("Let it wander. We can always find it.")]);
    let ending = then(
        say(&[
            "There she is. There we both are.",
            "With two lights we could hold the land still for ever. You laid it out: you say.",
        ]),
        Tree(choices, vec![stay, drift.into()]),
    );
    let (offer, thanks) =
        (dialogue(game, "The far beacon: offer", plea), dialogue(game, "The far beacon: hand-in", ending));
    let rewards = vec![Effect::Cue { cue: the(game, "chime") }, Effect::Signal { text: "roll credits".into() }];
    let last = Quest {
        description: "A light is lonely until it is answered.".into(),
        giver: Some(watcher),
        offer,
        rewards,
        ..Quest::default()
    };
    let light = Step {
        text: "Light the far beacon".into(),
        visual: art.sprite("sparkle"),
        ..Step::new(Task::Use { object: beacon })
    };
    (
        quest(
            game,
            "The far beacon",
            last,
            vec![collect("Gather the pieces of the lens"), light, visit("Go back to the watcher", watcher, thanks)],
        ),
        pinned,
    )
}

impl Shore {
    pub fn play<'a, 'b>(&self, run: &'a mut Run<'b>) -> &'a mut Run<'b> {
        let (game, watcher) = (run.content, the(run.content, "watcher"));
        run.talk(watcher, &[]).lay(self.table, the(game, "dunes"), 1, 1).lay(self.table, the(game, "headland"), 2, 1);
        run.pick_up(&self.glass).pick_up(&[self.beacon]).talk(watcher, &[0]).talk(the(game, "keeper"), &[])
    }
}
