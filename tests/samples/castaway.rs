//! Castaway: one island, plenty to eat, and a fire to light.

use super::levels::Map;
use super::script::*;
use questloom::base::{Fixed, Point, Size};
use questloom::content::*;
use questloom::edit::documents::add;

/// A food for each spot, beaches first: its name, description, and effect on health, hunger, stamina and thirst.
const FOODS: [(&str, &str, [i32; 4]); 16] = [
    ("Coconut", "Lunch and a drink, if you can get in.", [0, 18, 5, 25]),
    ("Clam", "Salty, and mostly shell.", [0, 8, 0, -4]),
    ("Seaweed", "Better than it looks, but only just.", [2, 6, 0, -6]),
    ("Crab claw", "Shed, not stolen.", [0, 14, 6, -2]),
    ("Raw fish", "It would be better cooked.", [-5, 20, 5, 2]),
    ("Egg", "The gull was elsewhere.", [3, 16, 10, 0]),
    ("Banana", "Comes in its own wrapper.", [0, 16, 18, 0]),
    ("Mango", "Eat it leaning forwards.", [4, 12, 6, 12]),
    ("Pineapple", "Armoured, and worth the fight.", [6, 18, 8, 15]),
    ("Berries", "A handful at most.", [0, 6, 2, 6]),
    ("Yam", "Heavy going when raw.", [0, 24, 4, -5]),
    ("Nuts", "They keep for ever.", [0, 15, 14, -8]),
    ("Toadstool", "Red means no.", [-30, 5, -10, 0]),
    ("Lime", "Keeps a sailor's teeth in.", [14, 2, 0, 8]),
    ("Fresh water", "From the spring, sweet and cold.", [0, 0, 5, 50]),
    ("Melon", "More water than fruit.", [0, 10, 0, 32]),
];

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

    let foods = FOODS.map(|(name, description, amounts)| food(game, &art, name, description, amounts));
    let [coconut, .., water, _] = foods;
    let stew = food(game, &art, "Stew", "The hermit will not say what is in it.", [20, 50, 25, 10]);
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
    let found: Vec<_> = (1..)
        .zip(foods)
        .map(|(spot, food)| island.pickup(game, &format!("food-{spot}"), ItemRef::Food(food), None))
        .collect();
    let wood = [1, 2, 3, 4].map(|spot| island.pickup(game, &format!("driftwood-{spot}"), driftwood, Some(fire)));

    let playthrough = (Run::new(&content).talk(parrot, &[]).pick_up(&[found[0], found[14]]).input(Input::Eat(water)))
        .talk(hermit, &[0])
        .input(Input::Eat(stew))
        .pick_up(&wood)
        .talk(hermit, &[])
        .finish();
    add(&mut content, "Rescued", playthrough);
    content
}
