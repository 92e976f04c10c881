//! What there is to eat on Castaway's island, and how it is come by.

use super::levels::Map;
use super::script::*;
use super::tilesets::Tilesets;
use questloom::base::{Fixed, Id};
use questloom::content::*;
use questloom::edit::documents::add;

/// Each one's name, tag, description, and effect on health, hunger, stamina and thirst.
const FOODS: [(&str, &str, &str, [i32; 4]); 27] = [
    ("Coconut", "fruit", "Lunch and a drink, if you can get in.", [0, 12, 3, 16]),
    ("Berries", "fruit", "A handful at most.", [1, 4, 4, 5]),
    ("Apple", "fruit", "Nobody knows how it got here.", [3, 9, 6, 6]),
    ("Banana", "fruit", "Comes in its own wrapper.", [0, 16, 18, 0]),
    ("Mango", "fruit", "Eat it leaning forwards.", [4, 12, 9, 12]),
    ("Pineapple", "fruit", "Armoured, and worth the fight.", [6, 18, 8, 15]),
    ("Lime", "fruit", "Keeps a sailor's teeth in.", [14, 2, 0, 8]),
    ("Melon", "fruit", "More water than fruit.", [0, 10, 0, 32]),
    ("Yam", "plant", "Heavy going when raw.", [0, 12, 2, -5]),
    ("Nuts", "plant", "They keep for ever.", [0, 10, 14, -8]),
    ("Seaweed", "plant", "Better than it looks, but only just.", [4, 4, 0, -6]),
    ("Mushroom", "plant", "Brown means yes.", [2, 6, 2, 0]),
    ("Toadstool", "plant", "Red means no.", [-30, 5, -10, 0]),
    ("Honey", "", "The bees will remember you.", [10, 8, 30, -4]),
    ("Egg", "", "The gull was elsewhere.", [3, 12, 10, 0]),
    ("Bread", "", "Ship's biscuit, and proud of it.", [0, 35, 10, -12]),
    ("Clam", "sea", "Salty, and mostly shell.", [0, 6, 0, -4]),
    ("Crab claw", "sea", "Shed, not stolen.", [0, 14, 6, -2]),
    ("Raw fish", "sea", "It would be better cooked.", [-5, 14, 5, 2]),
    ("Raw meat", "", "It would be much better cooked.", [-12, 20, 5, 0]),
    ("Fresh water", "drink", "From the spring, sweet and cold.", [0, 0, 2, 22]),
    ("Tea", "drink", "Civilisation, in a coconut shell.", [8, 0, 40, 26]),
    ("Grilled fish", "cooked", "Mind the bones.", [4, 26, 10, 0]),
    ("Roast yam", "cooked", "Sweet under the ash.", [2, 24, 12, -3]),
    ("Roast meat", "cooked", "You feel you could lift the boat.", [5, 42, 15, -6]),
    ("Fruit salad", "fruit", "Worth the washing up.", [3, 24, 16, 14]),
    ("Stew", "cooked", "The hermit will not say what is in it.", [1, 50, 8, -14]),
];

/// A key, the least and the most, and the chance in percent.
type Drop = (&'static str, u32, u32, u32);

/// Each one's name, pictures before and after it is taken, minutes to come back, and drops.
const WILDS: [(&str, [&str; 2], i32, &[Drop]); 8] = [
    ("Coconut pile", ["coconut-pile", "coconut-husks"], 20, &[("coconut", 1, 2, 100), ("egg", 1, 1, 15)]),
    (
        "Clam bed",
        ["clam-bed", "clam-bed-empty"],
        20,
        &[("clam", 1, 2, 80), ("seaweed", 1, 1, 40), ("crab-claw", 1, 1, 10)],
    ),
    (
        "Berry bush",
        ["berry-bush-ripe", "berry-bush-bare"],
        12,
        &[("berries", 1, 3, 100), ("apple", 1, 1, 20), ("nuts", 1, 1, 20)],
    ),
    (
        "Yam plant",
        ["yam-plant", "dug-earth"],
        30,
        &[("yam", 1, 1, 90), ("mushroom", 1, 1, 30), ("toadstool", 1, 1, 25)],
    ),
    ("Wild hive", ["wild-hive", "wild-hive-empty"], 25, &[("honey", 1, 1, 100)]),
    ("Spring", ["spring", "spring"], 14, &[("fresh-water", 1, 1, 100)]),
    ("Hare", ["hare", ""], 30, &[("raw-meat", 1, 1, 50)]),
    ("Fish shoal", ["fish-shoal", ""], 20, &[("raw-fish", 1, 1, 60)]),
];

/// What each makes, and from what.
const RECIPES: [(&str, &[(&str, u32)]); 6] = [
    ("grilled-fish", &[("raw-fish", 1)]),
    ("roast-yam", &[("yam", 1)]),
    ("roast-meat", &[("raw-meat", 1)]),
    ("fruit-salad", &[("coconut", 1), ("berries", 2)]),
    ("tea", &[("fresh-water", 1), ("honey", 1)]),
    ("spear", &[("flint", 1), ("rope", 1)]),
];

fn thing(content: &Content, key: &str) -> ItemRef {
    content.by_key(key).map_or_else(|| ItemRef::Item(the(content, key)), |food| ItemRef::Food(food.id))
}

fn harvest(content: &Content, art: &Tilesets, [ripe, spent]: [&str; 2], minutes: i32, drops: &[Drop]) -> Harvest {
    let loot = |(key, least, most, percent): &Drop| Loot {
        item: thing(content, key),
        least: *least,
        most: *most,
        percent: *percent,
    };
    Harvest {
        sprite: art.sprite(ripe),
        spent_sprite: art.sprite(spent),
        drops: drops.iter().map(loot).collect(),
        regrow_minutes: Some(Fixed::whole(minutes)),
        ..Harvest::default()
    }
}

fn add_foods(content: &mut Content, art: &Tilesets) {
    for (name, tag, description, amounts) in FOODS {
        let id = food(content, art, name, description, amounts);
        content.get_mut(id).expect("the food").item.tags.extend(Some(tag.to_owned()).filter(|tag| !tag.is_empty()));
    }
    for (key, stat, seconds, maximum) in
        [("toadstool", "health", 60, 0), ("tea", "stamina", 30, 0), ("roast-meat", "stamina", 0, 5)]
    {
        let stat = the(content, stat);
        let food = content.get_mut(the::<Food>(content, key)).expect("the food");
        food.put_effect(StatEffect {
            seconds: Fixed::whole(seconds),
            maximum: Fixed::whole(maximum),
            ..food.effect(stat)
        });
    }
}

pub fn stock(content: &mut Content, art: &Tilesets, island: &Map) {
    add_foods(content, art);
    item(content, art, "Flint", "Sharp on one side, and it makes sparks.");
    item(content, art, "Rope", "The last of the rigging.");
    let spear = item(content, art, "Spear", "Long enough to keep a boar at the other end.");
    for key in ["flint", "rope", "banana", "mango", "pineapple", "lime", "melon", "bread"] {
        island.pickup(content, key, thing(content, key), None);
    }
    for (key, parts) in RECIPES {
        let made = thing(content, key);
        let ingredients =
            parts.iter().map(|(key, count)| Portion { item: thing(content, key), count: *count }).collect();
        let name = content.name_of(made).into_owned();
        add(content, &name, Recipe { ingredients, makes: vec![Portion { item: made, count: 1 }], ..Recipe::default() });
    }
    let [health, stamina]: [Id<Stat>; 2] = ["health", "stamina"].map(|key| the(content, key));
    let boar = Harvest {
        needs: Test::Carries { item: spear, count: 1 }.into(),
        effort: Fixed::whole(3),
        effects: vec![Effect::ChangeStat { stat: health, amount: number(-8) }],
        ..harvest(content, art, ["boar", ""], 40, &[("raw-meat", 1, 2, 100)])
    };
    let mut wilds = vec![Wild::Prey(add(content, "Boar", Prey(boar)))];
    for (name, pictures, minutes, drops) in WILDS {
        let harvest = harvest(content, art, pictures, minutes, drops);
        // Only prey is gone once it has been taken.
        wilds.push(if harvest.spent_sprite.is_some() {
            Wild::Spot(add(content, name, ForagingSpot(harvest)))
        } else {
            Wild::Prey(add(content, name, Prey(harvest)))
        });
    }
    for wild in wilds {
        let key = content.document(wild).expect("the spot or prey").key.clone();
        for spot in (1..).map(|number| format!("{key}-{number}")).take_while(|spot| island.has(spot)) {
            island.place(content, &spot, Role::Wild(wild));
        }
    }
    let bed = Duty::Bed {
        minutes: Fixed::whole(4),
        recovery: vec![Effect::ChangeStat { stat: stamina, amount: number(100) }],
    };
    island.place(content, "bed", Role::Fixture { sprite: art.sprite("bedroll"), duty: bed });
    content.get_mut(stamina).expect("stamina").loss_per_tile = Fixed::nearest(0.4);
}
