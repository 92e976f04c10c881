//! The rules of eating, foraging, hunting and crafting, and the scenarios that are run on them.

use crate::fixtures::{questloom, sample};
use crate::story::*;
use proptest::prelude::*;
use questloom::balance::{Land, Pace, Report, SafeReach};
use questloom::base::{Fixed, Id, Point};
use questloom::check::Survey;
use questloom::content::*;
use questloom::edit::documents;
use questloom::sim::{self, Death, Mode, State};

const SECOND: u32 = 60;

impl Story {
    /// Each effect is a stat's key, an amount, its seconds, and what it adds to the maximum.
    fn food(&mut self, name: &str, effects: &[(&str, i32, i32, i32)]) -> Id<Food> {
        let mut food = Food::default();
        for (stat, amount, seconds, maximum) in effects {
            let [amount, seconds, maximum] = [amount, seconds, maximum].map(|number| Fixed::whole(*number));
            food.put_effect(StatEffect { stat: self.the(stat), amount, seconds, maximum });
        }
        documents::add(&mut self.content, name, food)
    }

    fn eat(&mut self, food: Id<Food>) -> Vec<Event> {
        self.play(&[Input::Assume(Assumption::Carries(ItemRef::Food(food), 1)), Input::Eat(food)])
    }

    fn stat(&self, key: &str) -> f64 {
        self.state.stat(self.content.by_key(key).unwrap()).into()
    }

    fn set(&mut self, key: &str, value: i32) {
        self.play(&[Input::Assume(Assumption::Stat(self.the(key), Fixed::whole(value)))]);
    }
}

#[test]
fn effects_come_at_once_or_over_time_and_surplus_is_waste() {
    let mut story = story();
    let soup = story.food("Soup", &[("health", 30, 10, 0), ("stamina", 50, 0, 20)]);
    story.set("health", 50);
    story.set("stamina", 90);
    story.eat(soup);
    assert_eq!((story.stat("health"), story.stat("stamina")), (50.0, 120.0));
    assert_eq!(story.state.waste(story.the("stamina")), Fixed::whole(20));
    story.play(&[Input::Wait(5 * SECOND)]);
    assert_eq!(story.stat("health"), 65.0);
    story.play(&[Input::Wait(60 * SECOND)]);
    assert_eq!(story.stat("health"), 80.0, "and health never heals by itself");
    assert!(is_refused(&story.play(&[Input::Eat(soup)])), "there was only one");
}

#[test]
fn poison_ends_the_game_and_gets_the_blame() {
    let mut story = story();
    let poison = story.food("Poison", &[("health", -200, 20, 0)]);
    story.eat(poison);
    story.play(&[Input::Wait(60 * SECOND)]);
    assert_eq!((&story.state.mode, story.state.tick), (&Mode::GameOver, 10 * u64::from(SECOND)));
    assert_eq!(story.state.death, Some(Death::Harm(poison.into())));
}

#[test]
fn a_spot_gives_its_drops_and_grows_back_and_the_first_find_is_celebrated_once() {
    let mut story = story();
    let [plum, pip] = ["Plum", "Pip"].map(|name| ItemRef::Food(story.food(name, &[])));
    let drops = vec![Loot { least: 2, most: 4, ..Loot::one(plum) }, Loot { percent: 0, ..Loot::one(pip) }];
    let tree = documents::add(&mut story.content, "Tree", ForagingSpot(Harvest { drops, ..Harvest::default() }));
    let tree = story.put(12, 7, Role::Wild(Wild::Spot(tree)));
    assert!(story.play(&[Input::Use(tree)]).contains(&Event::FirstFound(plum)));
    assert!((2..=4).contains(&story.state.carried(plum)) && story.state.carried(pip) == 0);
    assert!(is_refused(&story.play(&[Input::Wait(299 * SECOND), Input::Use(tree)])));
    let again = story.play(&[Input::Wait(SECOND), Input::Use(tree)]);
    assert!(!is_refused(&again) && !again.contains(&Event::FirstFound(plum)));
}

#[test]
fn prey_falls_to_one_attack_which_a_tired_player_cannot_make() {
    let mut story = story();
    let meat = ItemRef::Food(story.food("Meat", &[]));
    let effects = vec![Effect::ChangeStat { stat: story.the("health"), amount: number(-10) }];
    let boar = documents::add(
        &mut story.content,
        "Boar",
        Prey(Harvest { drops: vec![Loot::one(meat)], effects, ..Harvest::default() }),
    );
    story.put(11, 7, Role::Wild(Wild::Prey(boar)));
    story.set("stamina", 0);
    assert!(is_refused(&story.play(&[Input::Attack])) && is_refused(&story.play(&[Input::Interact])));
    story.set("stamina", 50);
    story.play(&[Input::Attack]);
    assert_eq!((story.state.carried(meat), story.stat("health")), (1, 90.0));
    assert!(story.stat("stamina") < 50.0);
    assert_eq!(story.play(&[Input::Attack]), [Event::Missed]);
}

#[test]
fn a_tired_player_walks_half_as_fast() {
    let ticks = [100, 0].map(|stamina| {
        let mut story = story();
        story.set("stamina", stamina);
        story.play(&[Input::GoTo(Point::new(4, 7))]);
        story.state.tick
    });
    assert_eq!(ticks[0] * 2, ticks[1]);
}

#[test]
fn a_recipe_takes_all_its_ingredients_or_none() {
    let mut story = story();
    let [flour, egg, cake] = ["Flour", "Egg", "Cake"].map(|name| ItemRef::Food(story.food(name, &[])));
    let portions = |items: &[ItemRef]| items.iter().map(|item| Portion { item: *item, count: 1 }).collect();
    let recipe = Recipe { ingredients: portions(&[flour, egg, egg]), makes: portions(&[cake]), ..Recipe::default() };
    let recipe = documents::add(&mut story.content, "Bake", recipe);
    let carry = |item, count| Input::Assume(Assumption::Carries(item, count));
    let events = story.play(&[carry(flour, 1), carry(egg, 1), Input::Craft(recipe)]);
    assert_eq!(events.last(), Some(&Event::Refused("Bake cannot be crafted: it takes 2 × Egg".into())));
    assert_eq!(story.state.bag, [(flour, 1), (egg, 1)]);
    story.play(&[carry(egg, 3), Input::Craft(recipe)]);
    assert_eq!(story.state.bag, [(egg, 1), (cake, 1)]);
}

#[test]
fn an_idle_player_dies_at_the_times_of_the_rules() {
    for (stacks, clock) in [(false, "45:00"), (true, "42:30")] {
        let mut content = story().content;
        content.get_mut(Game::ID).unwrap().starvation_stacks = stacks;
        let report = Report::new(&content, &Scenario { habit: Habit::Idle, runs: 3, ..Scenario::default() });
        assert_eq!(report.summary(), format!("0 of 3 survive 60:00. All die at {clock}."));
        assert_eq!(report.causes[0].0.words(&content), "Hunger and Thirst ran out");
    }
}

#[test]
fn a_careful_player_outlives_a_greedy_one_on_the_same_supplies() {
    let mut story = story();
    let item = ItemRef::Food(story.food("Ration", &[("hunger", 25, 0, 0), ("thirst", 40, 0, 0)]));
    let [careful, greedy] = [Habit::Careful, Habit::Greedy].map(|habit| {
        Report::new(
            &story.content,
            &Scenario { habit, supplies: vec![Portion { item, count: 4 }], runs: 10, ..Scenario::default() },
        )
    });
    assert_eq!((careful.survivors(), greedy.survivors()), (10, 0));
    assert!(greedy.curves[3].waste > 150.0 && careful.curves[3].waste == 0.0);
}

#[test]
fn beaten_foods_are_those_that_are_nowhere_better() {
    let mut story = story();
    let feast = story.food("Feast", &[("hunger", 20, 0, 0), ("thirst", 5, 0, 0)]);
    let slow = story.food("Slow feast", &[("hunger", 20, 30, 0), ("thirst", 5, 0, 0)]);
    story.food("Water", &[("thirst", 6, 0, 0)]);
    story.food("Twin", &[("hunger", 20, 0, 0), ("thirst", 5, 0, 0)]);
    assert_eq!(Survey::new(&story.content, &[]).beaten_foods(), [(slow, feast)]);
}

#[test]
fn a_safe_round_trip_ends_as_a_stat_runs_out() {
    let mut story = story();
    story.edit::<Stat>("stamina").loss_per_tile = Fixed::whole(10);
    let reach = SafeReach::of(&story.content).unwrap();
    assert_eq!((reach.distance.floor(), reach.limit), (5, story.the("stamina")));
    let cells = SafeReach::cells_of(&story.content, story.the("home"));
    assert!(cells.contains(Point::new(15, 7)) && !cells.contains(Point::new(16, 7)));
}

#[test]
fn castaway_has_foods_with_their_own_icons_and_the_command_line_prints_its_figures() {
    let content = sample("castaway");
    let icons: std::collections::HashSet<_> = content.all::<Food>().map(|food| food.item.icon.unwrap()).collect();
    assert!(icons.len() >= 20 && icons.len() == content.all::<Food>().count() && content.all::<Recipe>().count() > 0);
    let folder = tempfile::tempdir().unwrap();
    questloom::store::Store::create(&folder.path().join("game"), &content).unwrap();
    let report = Report::new(
        &content,
        &Scenario { runs: 5, seed: 3, ..content.by_key::<Scenario>("a-careful-hour").unwrap().data.clone() },
    );
    let run = |extra: &[&str]| {
        questloom(folder.path())
            .args(["balance", "game", "A careful hour", "--runs", "5", "--seed", "3"])
            .args(extra)
            .unwrap()
            .stdout
    };
    assert!(String::from_utf8(run(&[])).unwrap().starts_with(&report.summary()));
    let figures: serde_json::Value = serde_json::from_slice(&run(&["--json"])).unwrap();
    assert_eq!(figures["stats"][1]["curve"][30]["median"], f64::from(report.curves[1].bands[30].median));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 6, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_run_that_skips_is_the_run_tick_by_tick(seed: u32, is_greedy: bool, thirst in 4..40) {
        let mut content = sample("castaway");
        content.get_mut(content.by_key::<Stat>("thirst").unwrap().id).unwrap().loss_per_minute = Fixed::whole(thirst);
        let saved = content.by_key::<Scenario>(if is_greedy { "a-greedy-hour" } else { "a-careful-hour" }).unwrap();
        let land = Land::new(&content, &Scenario { minutes: 12, ..saved.data.clone() });
        prop_assert_eq!(land.live(seed, Pace::Skipping), land.live(seed, Pace::TickByTick));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn skipping_through_any_meals_and_walks_is_exact(meals in prop::collection::vec((0..4usize, -90..90, 0..9, -20..20, 0..20, 1..400u64), 1..6)) {
        let mut story = story();
        story.edit::<Stat>("thirst").loss_per_minute = Fixed::whole(700);
        story.edit::<Stat>("stamina").loss_per_tile = Fixed::whole(7);
        story.edit::<Game>("game").starvation = Fixed::whole(200);
        for (stat, amount, seconds, maximum, x, ticks) in meals {
            let food = story.food("Meal", &[(["health", "hunger", "stamina", "thirst"][stat], amount, seconds, maximum)]);
            story.eat(food);
            sim::step(&story.content, &mut story.state, Input::GoTo(Point::new(x, 12)));
            let mut slow: State = story.state.clone();
            let skipped = sim::advance(&story.content, &mut story.state, ticks);
            let ticked: Vec<_> = (slow.tick..story.state.tick).flat_map(|_| sim::step(&story.content, &mut slow, Input::Tick(Point::ZERO))).collect();
            prop_assert_eq!((&slow, ticked), (&story.state, skipped));
        }
    }
}
