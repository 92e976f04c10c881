//! The middle of Wayfarer: the crossroads, a lost child, and stars that only some layouts let the player gather.

use super::levels::Map;
use super::script::*;
use super::tilesets::Tilesets;
use questloom::base::{Fixed, Id, Point, RawId};
use questloom::content::*;
use questloom::edit::documents::add;
use questloom::edit::graph::{Graph, Port};

/// What the playthrough uses.
pub struct Woods {
    stars: [Id<Object>; 3],
    shrine: Id<Object>,
    bed: Id<Object>,
}

pub fn add_to(game: &mut Content, art: &Tilesets, village: &Map) -> Woods {
    let road = Map::add_to(game, art, "High road", include_str!("maps/crossroads.txt"));
    let west = Map::add_to(game, art, "West pines", include_str!("maps/pines-west.txt"));
    let east = Map::add_to(game, art, "East pines", include_str!("maps/pines-east.txt"));
    let ring = Map::add_to(game, art, "Stone ring", include_str!("maps/stones.txt"));
    let crossroads = group(game, "Crossroads", &[(0, 0, &road)]);
    group(game, "Pinewood", &[(0, 0, &west), (1, 0, &east)]);
    group(game, "Standing stones", &[(0, 0, &ring)]);
    game.get_mut::<Quest>(the(game, "the-far-lights"))
        .expect("the quest")
        .rewards
        .push(Effect::GiveGroup { group: crossroads });
    add(
        game,
        "Chime",
        Cue { animation: art.sprite("sparkle"), caption: "A clear, bright chime".into(), ..Cue::default() },
    );

    let pedlar = pedlar(game, art);
    let lost = lost_child(game, art, &west, &east);
    let (camp, market) =
        (road.place(game, "pedlar", Role::Character(pedlar)), village.place(game, "pedlar", Role::Character(pedlar)));
    moves(
        game,
        pedlar,
        vec![
            Version::new("In the village", completed(lost), market),
            Version::new("At the camp", Condition::default(), camp),
        ],
    );

    let words =
        say(&["* NORTH, SOUTH, EAST, WEST.", "* Under each, someone has scratched out a name and written another."]);
    let sign = Character {
        sprite: art.sprite("signpost"),
        opening: dialogue(game, "Signpost", words),
        ..Character::default()
    };
    let sign = add(game, "Signpost", sign);
    road.place(game, "sign", Role::Character(sign));
    let recovery = vec![Effect::ChangeStat { stat: the(game, "stamina"), amount: number(100) }];
    let bed = road.place(
        game,
        "bed",
        Role::Fixture { sprite: art.sprite("bedroll"), duty: Duty::Bed { minutes: Fixed::ONE, recovery } },
    );
    for (map, food) in [(&road, "fresh-water"), (&west, "berries"), (&east, "mushroom")] {
        map.pickup(game, "food-1", ItemRef::Food(the(game, food)), None);
    }

    let shrine = ring.place(
        game,
        "shrine",
        Role::Fixture {
            sprite: art.sprite("shrine"),
            duty: Duty::Effects {
                when: Condition::default(),
                effects: vec![Effect::Cue { cue: the(game, "chime") }],
                pays_again: false,
            },
        },
    );
    name(game, &ring, shrine, "Humming stone");
    let (gather, star) =
        (fallen_stars(game, art, lost, shrine), item(game, art, "Star", "Smaller than it looked from the ground."));
    Woods {
        stars: [(&west, "star-1"), (&east, "star-2"), (&ring, "star-3")]
            .map(|(map, spot)| map.pickup(game, spot, star, Some(gather))),
        shrine,
        bed,
    }
}

pub fn name(game: &mut Content, map: &Map, object: Id<Object>, name: &str) {
    game.get_mut(map.id).and_then(|level| level.object_mut(object)).expect("the object").name = name.into();
}

/// A shop, and gossip picked by chance.
fn pedlar(game: &mut Content, art: &Tilesets) -> Id<Character> {
    let (pedlar, coins) = (
        character(game, art, "Pedlar", [250, 190, 110]),
        add(game, "Coins", Variable { start: Value::Number(Fixed::whole(2)) }),
    );
    let rumours = [
        "They say the lake went past on Tuesday, heading north.",
        "The pines only let you in from the west. Or from under their east end.",
        "The stones face north, and will not be talked to from behind.",
    ];
    let gossip = Tree(Node::Pick { ways: vec![Way::default(); 3] }, rumours.map(|rumour| say(&[rumour]).into()).into());
    let gossip = dialogue(game, "Pedlar: gossip", gossip).expect("a dialogue");
    let sell = |food: &str, price: i32| {
        let effects = vec![
            Effect::Add { variable: coins, amount: number(-price) },
            Effect::GiveItem { item: ItemRef::Food(the(game, food)), count: 1 },
        ];
        let when = Test::Variable { variable: coins, comparison: Comparison::AtLeast, value: number(price) }.into();
        let choice = Choice {
            when,
            show_disabled: true,
            ..Choice::new(&format!("{} ({price})", game.name_of(the::<Food>(game, food))))
        };
        (
            choice,
            then(
                Node::Do { effects, pays_again: true, next: None },
                say(&[&text::with_ids(game, "A pleasure. That leaves you {Coins}.")]),
            ),
        )
    };
    let news =
        (Choice::new("Any news?"), then(Node::Call { dialogue: gossip, next: None }, say(&["That one was free."])));
    let (choices, answers) = [
        sell("fresh-water", 1),
        sell("bread", 2),
        news,
        (Choice::new("Just looking."), say(&["Looking is half price."]).into()),
    ]
    .into_iter()
    .unzip();
    let pitch = say(&[&text::with_ids(game, "Water, bread, opinions! I make it {Coins} coins in that pocket.")]);
    let shop = dialogue(game, "Pedlar: shop", then(pitch, Tree(choose(choices), answers)));
    greet(game, pedlar, shop, None);
    pedlar
}

/// A child who was treated kindly comes when called. Otherwise the player must find her bell first.
fn lost_child(game: &mut Content, art: &Tilesets, west: &Map, east: &Map) -> Id<Quest> {
    let (child, pedlar, pinewood) = (the::<Character>(game, "child"), the(game, "pedlar"), the(game, "pinewood"));
    let worry = say(&[
        "You're from the village? Then you're missing a small one. She ran past after a firefly.",
        "> Which way?",
        "Into the pinewood, which then wandered off. Luckily I sell pinewoods.",
        "No charge. Mind where you put it: the only ways in are from the west, and from below its east end.",
    ]);
    let offer = dialogue(game, "Lost child: offer", worry).expect("a dialogue");
    let gift = Gift {
        id: questloom::base::OwnId::random(),
        dialogue: offer,
        line: None,
        gives: vec![Effect::GiveGroup { group: pinewood }],
    };
    game.get_mut::<Character>(pedlar).expect("the pedlar").gifts.push(gift);
    let glad = dialogue(
        game,
        "Lost child: a friend",
        say(&["It's the apple person! I knew it would be you.", "I wasn't lost. The village was. I'll race you!"]),
    );
    let wary = dialogue(
        game,
        "Lost child: the bell",
        say(&["My bell! All right. You can be trusted with some things.", "Not apples. But some things."]),
    );
    let thanks = say(&[
        "She came through here like a cork. Well done.",
        "I'll follow her down to the village: there's more custom. Take these stones, they're too heavy to sell.",
    ]);
    let thanks = dialogue(game, "Lost child: hand-in", thanks);
    let (found, coins) = (add(game, "Child found", Variable::default()), the(game, "coins"));

    let rewards = vec![
        Effect::GiveGroup { group: the(game, "standing-stones") },
        Effect::Add { variable: coins, amount: number(3) },
    ];
    let mut quest = Quest {
        description: "A firefly went into the pines, and a child went after it.".into(),
        giver: Some(pedlar),
        offer: Some(offer),
        rewards,
        ..Quest::default()
    };
    let mut after =
        |node: RawId, index, x: i32, y, step| quest.add(step, Point::new(x * 290, y), Some(Port { node, index }));
    let reach = after(
        Layout::START,
        0,
        1,
        0,
        Step { text: "Get into the pinewood".into(), ..Step::new(Task::Reach(Place::Group(pinewood))) },
    );
    let branch = after(
        reach,
        0,
        2,
        0,
        Step::new(Task::Branch { when: is_true(the(game, "kind-to-the-child")), otherwise: Vec::new() }),
    );
    let call = after(branch, 0, 3, 0, Step { effects: vec![set(found)], ..visit("Call the child", child, glad) });
    let bell = after(branch, 1, 3, 160, collect("She won't come out. Find her bell"));
    let show = after(bell, 0, 4, 160, Step { effects: vec![set(found)], ..visit("Show her the bell", child, wary) });
    let tell = after(call, 0, 5, 0, visit("Tell the pedlar", pedlar, thanks));
    quest.connect(Port { node: show, index: 0 }, tell);
    let quest = add(game, "Lost child", quest);
    let toy = item(game, art, "Bell", "It has been rung a great deal.");
    east.pickup(game, "bell", toy, Some(StepRef { quest, step: Id::from_raw(bell) }));

    let (home, hiding) = (game.places_of(child)[0].1, west.place(game, "child", Role::Character(child)));
    let is_lost = Condition {
        any: false,
        clauses: vec![
            completed(the(game, "the-far-lights")).clauses.remove(0),
            Clause { not: true, ..is_true(found).clauses.remove(0) },
        ],
    };
    let sulk = dialogue(game, "Child: hiding", say(&["You kept an apple. I'm not coming out without my bell."]));
    moves(
        game,
        child,
        vec![
            Version { opening: sulk, ..Version::new("In the pines", is_lost, hiding) },
            Version::new("At home", Condition::default(), home),
        ],
    );
    quest
}

/// Returns the collection.
fn fallen_stars(game: &mut Content, art: &Tilesets, lost: Id<Quest>, shrine: Id<Object>) -> StepRef {
    let keeper = the(game, "keeper");
    let plea = say(&[
        "Lanterns will not reach the lake. Stars might, and three came down in the gale.",
        "Two are in the pinewood and one among the stones. Lay both so that you can walk to all three.",
        "The stones open only to the north. Give the stars to the one that hums.",
    ]);
    let thanks = say(&[
        "* The beam swings out, far and white, and comes back wet.",
        "The lake! Go and see whether the ferryman is still on it.",
    ]);
    let (offer, thanks) =
        (dialogue(game, "Fallen stars: offer", plea), dialogue(game, "Fallen stars: hand-in", thanks));
    let stars = Quest {
        description: "Three stars, and two lands that are fussy about their neighbours.".into(),
        giver: Some(keeper),
        offer,
        requires: completed(lost),
        rewards: vec![Effect::GiveGroup { group: the(game, "lakeside") }],
        ..Quest::default()
    };
    let give = Step {
        text: "Give them to the humming stone".into(),
        visual: art.sprite("sparkle"),
        ..Step::new(Task::Use { object: shrine })
    };
    let gather = quest(
        game,
        "Fallen stars",
        stars,
        vec![collect("Gather the fallen stars"), give, visit("Return to the beacon", keeper, thanks)],
    );
    let dream = vec![Effect::GiveItem { item: ItemRef::Food(the(game, "honey")), count: 1 }];
    let nap = Step {
        text: "Sleep out at the crossroads".into(),
        optional: true,
        effects: dream,
        ..Step::new(Task::Count { happening: Happening::Slept, times: 1 })
    };
    game.get_mut(gather.quest).expect("the quest").add(
        nap,
        Point::new(290, 150),
        Some(Port { node: Layout::START, index: 0 }),
    );
    gather
}

impl Woods {
    pub fn play(&self, run: &mut Run<'_>, table: Id<Object>) {
        let game = run.content;
        let [pedlar, child, keeper] = ["pedlar", "child", "keeper"].map(|key| the(game, key));
        run.lay(table, the(game, "crossroads"), 2, 0).talk(pedlar, &[]).lay(table, the(game, "pinewood"), 3, 0);
        run.input(Input::Enter(the(game, "pinewood")))
            .talk(child, &[])
            .talk(pedlar, &[])
            .talk(pedlar, &[0])
            .talk(keeper, &[]);
        run.lay(table, the(game, "standing-stones"), 4, 1)
            .pick_up(&[self.bed])
            .pick_up(&self.stars)
            .pick_up(&[self.shrine])
            .talk(keeper, &[]);
    }
}
