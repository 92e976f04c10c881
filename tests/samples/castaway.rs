//! Castaway: one island, plenty to eat, and a fire to light.

use super::levels::Map;
use super::script::*;
use questloom::base::{Fixed, Point, Size};
use questloom::content::*;
use questloom::edit::documents::add;

pub fn build() -> Content {
    let (mut content, art) = start("Castaway", "castaway", 3);
    let game = &mut content;
    let island = Map::add_to(game, &art, "Island", include_str!("maps/island.txt"));
    let cell_size = game.get(island.id).expect("the island").bounds.size;
    let home = vec![LevelCell { at: Point::ZERO, level: island.id }];
    *game.get_mut(game.game().first_world).expect("the world") =
        World { size: Size::square(1), cell_size, home, ..World::default() };
    // The player is washed up hungry and thirsty, so that food matters from the first minute.
    for (key, start) in [("hunger", 55), ("thirst", 40), ("stamina", 80)] {
        let id = game.by_key::<Stat>(key).expect("a usual stat").id;
        game.get_mut(id).expect("the stat").start = Fixed::whole(start);
    }

    for (key, loss) in [("hunger", 5), ("thirst", 7)] {
        game.get_mut::<Stat>(the(game, key)).expect("the stat").loss_per_minute = Fixed::whole(loss);
    }
    super::larder::stock(game, &art, &island);
    let [coconut, water, stew] = ["coconut", "fresh-water", "stew"].map(|key| the::<Food>(game, key));
    let driftwood = item(game, &art, "Driftwood", "Dry as a bone, and it used to be your ship.");
    let parrot = character(game, &art, "Parrot", [255, 130, 110]);
    let hermit = character(game, &art, "Hermit", [230, 210, 160]);
    let crab = character(game, &art, "Crab", [255, 150, 110]);

    let offer = dialogue(
        game,
        "Signal fire: offer",
        say(&[
            "Awk! Ship on Thursday! Ship on Thursday!",
            "> What day is it now?",
            "Thursday! Wood for the beacon! Eat as you go! Awk!",
        ]),
    );
    let thanks = dialogue(
        game,
        "Signal fire: hand-in",
        say(&[
            "Eleven years I've kept this beacon, and never once thought of lighting it.",
            "* The flames climb. Out on the blue, a sail comes about.",
        ]),
    );
    let fire = Quest {
        description: "A ship passes today, and it will only stop for a fire.".into(),
        giver: Some(parrot),
        offer,
        rewards: vec![Effect::Signal { text: "rescued".into() }],
        ..Quest::default()
    };
    let fire = quest(
        game,
        "Signal fire",
        fire,
        vec![collect("Gather driftwood on the beaches"), visit("Take it to the hermit at the beacon", hermit, thanks)],
    );

    let has_coconut = Test::Carries { item: ItemRef::Food(coconut), count: 1 };
    let choices = choose(vec![
        Choice { when: has_coconut.into(), show_disabled: true, ..Choice::new("Trade a coconut.") },
        Choice::new("Another time."),
    ]);
    let effects = vec![
        Effect::TakeItem { item: ItemRef::Food(coconut), count: 1 },
        Effect::GiveItem { item: ItemRef::Food(stew), count: 1 },
    ];
    let trade =
        then(Node::Do { effects, pays_again: true, next: None }, say(&["Mind the bones. Or whatever they are."]));
    let barter = then(
        say(&["I can't climb the palms any more. A bowl of stew for a coconut?"]),
        Tree(choices, vec![trade, say(&["I'm not going anywhere."]).into()]),
    );
    let barter = dialogue(game, "Hermit: barter", barter);
    greet(game, hermit, barter, None);
    let chat = dialogue(game, "Parrot: chat", say(&["Water at the spring! Not the red mushroom! Awk!"]));
    greet(game, parrot, chat, None);
    let chat = dialogue(game, "Crab: chat", say(&["* The crab considers you, and moves one step to the side."]));
    greet(game, crab, chat, None);

    island.place(game, "start", Role::Start);
    for (spot, who) in [("parrot", parrot), ("hermit", hermit), ("crab", crab)] {
        island.place(game, spot, Role::Character(who));
    }
    let found = [("washed-up", coconut), ("flask", water)]
        .map(|(spot, food)| island.pickup(game, spot, ItemRef::Food(food), None));
    let wood = [1, 2, 3, 4].map(|spot| island.pickup(game, &format!("driftwood-{spot}"), driftwood, Some(fire)));

    let playthrough = (Run::new(&content).talk(parrot, &[]).pick_up(&found).input(Input::Eat(water)))
        .talk(hermit, &[0])
        .input(Input::Eat(stew))
        .pick_up(&wood)
        .talk(hermit, &[])
        .finish();
    add(&mut content, "Rescued", playthrough);
    add(&mut content, "A careful hour", Scenario { level: Some(island.id), ..Scenario::default() });
    add(
        &mut content,
        "A greedy hour",
        Scenario { level: Some(island.id), habit: Habit::Greedy, ..Scenario::default() },
    );
    content
}
