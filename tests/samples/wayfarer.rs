//! Wayfarer: a village whose roads blew away, and the tile groups that bring them back.

use super::levels::Map;
use super::script::*;
use questloom::base::Point;
use questloom::content::*;
use questloom::edit::documents::add;

pub fn build() -> Content {
    let (mut content, art) = start("Wayfarer", "wayfarer", 2);
    let game = &mut content;
    let village = Map::add_to(game, &art, "Village", include_str!("maps/village.txt"));
    let orchard = Map::add_to(game, &art, "Orchard", include_str!("maps/orchard.txt"));
    let meadow = Map::add_to(game, &art, "Meadow", include_str!("maps/meadow.txt"));
    let marsh = Map::add_to(game, &art, "Marsh", include_str!("maps/marsh.txt"));
    let landing = Map::add_to(game, &art, "Landing", include_str!("maps/landing.txt"));
    let farmland = group(game, "Farmland", &[(0, 0, &orchard), (0, 1, &meadow)]);
    let fen = group(game, "Firefly fen", &[(0, 0, &marsh)]);
    let lakeside = group(game, "Lakeside", &[(0, 0, &landing)]);
    *game.get_mut(game.game().first_world).expect("the world") = World {
        size: questloom::base::Size::new(5, 4),
        home: vec![LevelCell { at: Point::new(2, 1), level: village.id }],
        blocked: vec![Point::new(0, 0), Point::new(4, 3)],
        ..World::default()
    };

    game.document_mut(game.game().first_world).expect("the world").name = "The drifting land".into();

    let keeper = character(game, &art, "Keeper", [196, 160, 255]);
    let child = character(game, &art, "Child", [255, 160, 150]);
    let gardener = character(game, &art, "Gardener", [170, 220, 110]);
    let ferryman = character(game, &art, "Ferryman", [120, 200, 240]);
    let lantern = item(game, &art, "Lantern", "Still warm, even after a night in the grass.");
    let oar = item(game, &art, "Oar", "Worn smooth by one pair of hands.");
    let apple = food(game, &art, "Apple", "Crisp, and a little sharp.", [0, 12, 4, 6]);
    let bread = food(game, &art, "Bread", "Baked this morning.", [0, 35, 10, -4]);
    let water = food(game, &art, "Fresh water", "Cold from the well.", [0, 0, 5, 45]);
    let honey = food(game, &art, "Honey", "The bees will not miss it.", [10, 15, 30, -5]);
    let berries = food(game, &art, "Berries", "They stain everything.", [0, 8, 2, 8]);
    let mushroom = food(game, &art, "Mushroom", "The brown kind. The safe kind.", [0, 14, 0, 0]);
    let fish = food(game, &art, "Grilled fish", "The ferryman's lunch, freely given.", [15, 40, 15, -5]);
    let kind = add(game, "Kind to the child", Variable::default());

    let offer = add(game, "Lanterns: offer", Dialogue::default());
    let thanks = dialogue(
        game,
        "Lanterns: hand-in",
        say(&[
            "There. Now the beacon can see as far as the old farmland.",
            "* She folds a scrap of green country into your hand.",
            "Lay it down at the map table, right beside the village, and the road will find it.",
        ]),
    );
    let lanterns = Quest {
        description: "The gale scattered the beacon's lanterns, and the roads went with them.".into(),
        giver: Some(keeper),
        offer: Some(offer),
        rewards: vec![Effect::GiveGroup { group: farmland }],
        ..Quest::default()
    };
    let lanterns = quest(
        game,
        "Lanterns",
        lanterns,
        vec![collect("Find the lanterns in the village"), visit("Bring them to the keeper", keeper, thanks)],
    );
    let accept = then(
        run(vec![Effect::StartQuest { quest: lanterns.quest }]),
        say(&["Two fell close by. Look behind the cottage, and by the vegetables."]),
    );
    let choices = choose(vec![Choice::new("I'll find them."), Choice::new("Not just now.")]);
    let opening = say(&[
        "A traveller! Then one road is still where we left it.",
        "The gale took my lanterns, and without the beacon the land drifts off in the night.",
    ]);
    let written = dialogue(
        game,
        "Draft",
        then(opening, Tree(choices, vec![accept, say(&["The land won't wait. But I will."]).into()])),
    )
    .expect("a dialogue");
    *game.get_mut(offer).expect("the offer") = game.get(written).expect("the draft").data.clone();
    game.remove(written);

    let offer = dialogue(
        game,
        "Harvest: offer",
        say(&[
            "Is that the village? Yesterday it was a cliff.",
            "Since you're here: two apples are ready, and the little one has been asking for weeks.",
        ]),
    );
    let share = then(run(vec![set(kind)]), say(&["Both? I'll tell everyone you're nice!"]));
    let keep = then(
        run(vec![Effect::GiveItem { item: ItemRef::Food(apple), count: 1 }]),
        say(&["One is fine. One is a very small number, but it's fine."]),
    );
    let choices = choose(vec![Choice::new("They're both yours."), Choice::new("One for you, one for me.")]);
    let delivery = dialogue(
        game,
        "Harvest: the child",
        then(say(&["Are those from the orchard? Is it back?"]), Tree(choices, vec![share, keep])),
    );
    let gift = then(
        run(vec![Effect::GiveItem { item: ItemRef::Food(honey), count: 1 }]),
        say(&["I could hear the cheering from here. Have some honey.", "And take the fen. It blew into my cabbages."]),
    );
    let branch = Node::Branch { when: is_true(kind), yes: None, no: None };
    let thanks = dialogue(
        game,
        "Harvest: hand-in",
        Tree(branch, vec![gift, say(&["Delivered? Good. Take the fen. It blew into my cabbages."]).into()]),
    );
    let harvest = Quest {
        description: "The first apples of the year belong to the youngest in the village.".into(),
        giver: Some(gardener),
        offer,
        rewards: vec![Effect::GiveGroup { group: fen }],
        ..Quest::default()
    };
    let steps = vec![
        collect("Pick the ripe apples"),
        visit("Take them to the child", child, delivery),
        visit("Tell the gardener", gardener, thanks),
    ];
    let harvest = quest(game, "Harvest", harvest, steps);

    let offer = dialogue(
        game,
        "The far lights: offer",
        say(&[
            "Three more lanterns, and we could reach the high road. They lie in the orchard, the meadow and the fen.",
            "Gather them in one walk. Move the land about, and they roll back to where they fell.",
        ]),
    );
    let thanks = dialogue(
        game,
        "The far lights: hand-in",
        say(&[
            "* The beacon flares, and far off something glitters.",
            "A campfire! That is the crossroads, and the pedlar with it. Go and hear the news.",
        ]),
    );
    let far_lights = Quest {
        description: "Three lanterns, three lands, one layout.".into(),
        giver: Some(keeper),
        offer,
        requires: completed(harvest.quest),
        ..Quest::default()
    };
    let far_lights = quest(
        game,
        "The far lights",
        far_lights,
        vec![collect("Gather the far lanterns"), visit("Return to the beacon", keeper, thanks)],
    );

    let offer = dialogue(
        game,
        "Ferry: offer",
        say(&[
            "Nine days adrift, lake and all.",
            "> Can you take me across?",
            "Gladly, if you find my oars. One is here somewhere. The other went towards the fen.",
        ]),
    );
    let thanks = dialogue(
        game,
        "Ferry: hand-in",
        say(&[
            "Left and right. That's the set.",
            "* The boat slides out over the bright water, towards roads that no one has laid yet.",
        ]),
    );
    let ferry = Quest {
        description: "A boat without oars is only a bench.".into(),
        giver: Some(ferryman),
        offer,
        ..Quest::default()
    };
    let ferry = quest(
        game,
        "Ferry",
        ferry,
        vec![collect("Find both oars"), visit("Bring them to the ferryman", ferryman, thanks)],
    );

    let chat = dialogue(game, "Keeper: chat", say(&["Roads are shy things. They only go where there is light."]));
    greet(game, keeper, chat, None);
    let hello =
        dialogue(game, "Child: hello", say(&["The orchard flew away! I saw it go.", "It had all the apples in it."]));
    let again =
        dialogue(game, "Child: chat", say(&["The table with the glowing map moves whole fields. I'm not allowed."]));
    greet(game, child, hello, again);
    let chat =
        dialogue(game, "Gardener: chat", say(&["Cabbages don't mind where they are. I try to learn from them."]));
    greet(game, gardener, chat, None);
    let chat = dialogue(game, "Ferryman: chat", say(&["Flat water, dry boots. I ask for nothing more."]));
    greet(game, ferryman, chat, None);

    village.place(game, "start", Role::Start);
    let table =
        village.place(game, "map-table", Role::Fixture { sprite: art.sprite("map-table"), duty: Duty::MapTable });
    for (map, spot, who) in [
        (&village, "keeper", keeper),
        (&village, "child", child),
        (&orchard, "gardener", gardener),
        (&landing, "ferryman", ferryman),
    ] {
        map.place(game, spot, Role::Character(who));
    }
    let larder = [
        (&village, "bread", bread),
        (&village, "water", water),
        (&orchard, "honey", honey),
        (&meadow, "berries-1", berries),
        (&meadow, "berries-2", berries),
        (&marsh, "mushroom", mushroom),
        (&landing, "fish", fish),
    ];
    let larder = larder.map(|(map, spot, food)| map.pickup(game, spot, ItemRef::Food(food), None));
    let near = ["lantern-1", "lantern-2"].map(|spot| village.pickup(game, spot, lantern, Some(lanterns)));
    let apples = ["apple-1", "apple-2"].map(|spot| orchard.pickup(game, spot, ItemRef::Food(apple), Some(harvest)));
    let far = [(&orchard, "lantern-3"), (&meadow, "lantern-4"), (&marsh, "lantern-5")]
        .map(|(map, spot)| map.pickup(game, spot, lantern, Some(far_lights)));
    let oars = [(&landing, "oar-2"), (&marsh, "oar-1")].map(|(map, spot)| map.pickup(game, spot, oar, Some(ferry)));

    let woods = super::woods::add_to(game, &art, &village);
    let shore = super::far_shore::add_to(game, &art, table);

    let mut run = Run::new(&content);
    run.talk(keeper, &[0])
        .pick_up(&near)
        .pick_up(&larder[..2])
        .talk(keeper, &[])
        .lay(table, farmland, 3, 1)
        .input(Input::Enter(farmland));
    run.talk(gardener, &[])
        .pick_up(&apples)
        .talk(child, &[0])
        .talk(gardener, &[])
        .input(Input::Eat(bread))
        .lay(table, fen, 2, 2);
    run.talk(keeper, &[]).pick_up(&far).talk(keeper, &[]).input(Input::Eat(water));
    woods.play(&mut run, table);
    run.lay(table, lakeside, 1, 1).talk(ferryman, &[]).pick_up(&oars).talk(ferryman, &[]);
    let playthrough = shore.play(&mut run).finish();
    add(&mut content, "To the far shore", playthrough);
    content
}
