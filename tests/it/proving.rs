//! The prover: a game for each fault that it must catch, and random games against brute force.

use crate::brute_force::truth_of;
use crate::builder::*;
use crate::fixtures::{questloom, sample};
use crate::small_games::small_game;
use questloom::base::{Area, Id, Point, Size};
use questloom::content::*;
use questloom::prove::{Proof, Sketch, Verdict, Verdict::*};
use questloom::sim;
use rayon::prelude::*;

impl Builder {
    fn village() -> Self {
        let mut game = Self::new(Size::square(5), Size::square(9));
        game.put(game.home, Point::new(4, 5), Duty::MapTable);
        game
    }

    fn villager(&mut self, name: &str) -> Id<Character> {
        let (id, count) = (self.add(name, Character::default()), self.content.all::<Character>().count() as i32);
        self.put(self.home, Point::new(count % 9, 1 + count / 9), Role::Character(id));
        id
    }

    /// Take it, and come back to hand it in.
    fn errand(&mut self, name: &str, giver: Id<Character>) -> Id<Quest> {
        let quest = self.add(name, Quest { giver: Some(giver), ..Quest::default() });
        self.step(quest, Task::Interact { character: giver, dialogue: None });
        quest
    }

    /// A lantern in each of some levels.
    fn lanterns(&mut self, levels: &[Id<Level>]) -> Id<Quest> {
        let (giver, item) = (Some(self.villager("Keeper")), ItemRef::Item(self.add("Lantern", Item::default())));
        let quest = self.add("Lanterns", Quest { giver, ..Quest::default() });
        let counts_for = Some(self.step(quest, Task::COLLECT));
        for (x, level) in (1..).zip(levels) {
            self.put(*level, Point::new(x, 7), Role::Pickup(Pickup { item, counts_for, effects: Vec::new() }));
        }
        quest
    }

    /// The verdict is also checked by replaying its run.
    #[track_caller]
    fn expect(&self, quest: Id<Quest>, verdict: Verdict, reason: &str) -> Proof {
        let proof = Proof::new(&self.content);
        let finding = &proof.quests[&quest];
        assert_eq!((finding.verdict, finding.reason.to_string().as_str()), (verdict, reason));
        assert_eq!(finding.run.is_some(), matches!(verdict, Finishable | CanGetStuck));
        assert_eq!(
            finding.run.as_ref().and_then(|run| sim::replay(&self.content, &run.playthrough()).divergence),
            None
        );
        proof
    }
}

const FINE: &str = "It can be finished, whatever the player does first.";

/// The three faults of a designer's afternoon: a cycle of rewards, groups with no room, and a ferryman who leaves.
pub fn troubled_game() -> (Builder, [Id<Quest>; 3]) {
    let mut game = Builder::village();
    let shapes: [(_, &[_]); 3] = [
        ("Marsh", &[(0, 0), (1, 0), (0, 1), (1, 1)]),
        ("Orchard", &[(0, 0), (1, 0), (2, 0), (3, 0), (4, 0), (0, 1), (1, 1), (2, 1)]),
        ("Heath", &[(0, 0), (1, 0), (2, 0), (3, 0), (0, 1), (3, 1)]),
    ];
    let [marsh, orchard, heath] = shapes.map(|(name, shape)| game.group(name, shape));
    game.edit(game.world).cards = vec![orchard.0, heath.0];
    game.edit(game.world).blocked = vec![Point::new(0, 2), Point::new(4, 2)];
    let lanterns = game.lanterns(&[game.home, game.home, orchard.1[0], heath.1[0], marsh.1[0]]);
    let [ferryman, gardener] = ["Ferryman", "Gardener"].map(|name| game.villager(name));
    let [ferry, harvest] = [("Ferry", ferryman), ("Harvest", gardener)].map(|(name, giver)| game.errand(name, giver));
    (game.edit(ferry).requires, game.edit(ferry).rewards) =
        (completed(lanterns), vec![Effect::GiveGroup { group: marsh.0 }]);
    let place = game.content.places_of(ferryman)[0].1;
    game.edit(ferryman).versions.push(Version::new("At the landing", not(completed(harvest)), place));
    (game, [lanterns, ferry, harvest])
}

#[test]
fn a_reward_cycle_then_groups_without_room_then_a_character_who_goes() {
    let (mut game, [lanterns, ferry, harvest]) = troubled_game();
    let proof = game.expect(
        lanterns,
        Impossible,
        "The fifth lantern is on Marsh. Marsh is the reward for Ferry. Ferry needs Lanterns completed first.",
    );
    let links = Vec::from_iter(
        proof.quests[&lanterns].reason.0.iter().filter(|(_, to)| to.is_some()).map(|(text, _)| text.as_str()),
    );
    assert_eq!(links, ["The fifth lantern", "Marsh", "Marsh", "Ferry", "Ferry", "Lanterns"]);
    assert_eq!((proof.game.verdict, proof.quests[&harvest].verdict), (Impossible, Finishable));

    game.edit(ferry).requires = Condition::default();
    let proof = game.expect(
        lanterns,
        Impossible,
        "These three groups cannot fit and connect on this 5×5 map: Heath, Marsh and Orchard.",
    );
    assert!(matches!(&proof.quests[&lanterns].sketch, Some(Sketch::Map(_, groups)) if groups.len() == 3));

    game.edit(game.world).size = Size::square(7);
    let cause = "No version of Ferryman is present. The version At the landing needs that Harvest is not completed.";
    let proof = game.expect(
        ferry,
        CanGetStuck,
        &format!("If the player completes Harvest first, Ferry cannot be finished. {cause}"),
    );
    assert_eq!((proof.game.verdict, proof.quests[&lanterns].verdict), (CanGetStuck, CanGetStuck));
    let fatal = proof.quests[&ferry].run.as_ref().unwrap().playthrough();
    assert_eq!(fatal.milestones.last().unwrap().event, Event::QuestCompleted(harvest));

    game.edit(harvest).requires = completed(ferry);
    assert_eq!(game.expect(lanterns, Finishable, FINE).game.verdict, Finishable);
}

#[test]
fn an_object_that_is_walled_in() {
    let mut game = Builder::village();
    let quest = game.lanterns(&[game.home]);
    game.build_walls(
        game.home,
        Area::spanning(Point::new(0, 6), Point::new(2, 8)).points().filter(|at| *at != Point::new(1, 7)),
    );
    let proof = game.expect(quest, Impossible, "The lantern is walled in, in Home.");
    assert!(matches!(proof.quests[&quest].sketch, Some(Sketch::Level(level, Some(_))) if level == game.home));
}

#[test]
fn an_object_on_a_group_that_is_earned_only_later() {
    let mut game = Builder::village();
    let (group, levels) = game.group("Marsh", &[(0, 0)]);
    let quest = game.lanterns(&levels);
    game.expect(quest, Impossible, "The lantern is on Marsh. Nothing gives Marsh.");
    game.edit(quest).rewards.push(Effect::GiveGroup { group });
    game.expect(quest, Impossible, "The lantern is on Marsh. Marsh is the reward for Lanterns.");
}

#[test]
fn a_group_that_connects_only_by_way_of_another() {
    let mut game = Builder::village();
    let [(marsh, shore), (bridge, _)] = ["Marsh", "Bridge"].map(|name| game.group(name, &[(0, 0)]));
    let rim = |gap: Point| {
        Point::SIDES
            .into_iter()
            .flat_map(|side| Area::of(Size::square(9)).edge(side).points())
            .filter(move |at| *at != gap)
    };
    game.build_walls(game.home, rim(Point::new(8, 3)));
    game.build_walls(shore[0], rim(Point::new(0, 5)));
    game.edit(game.world).cards.push(marsh);
    let quest = game.lanterns(&shore);
    game.expect(quest, Impossible, "The lantern is in Marsh level. The way there needs Bridge. Nothing gives Bridge.");
    let mason = game.villager("Mason");
    let masonry = game.errand("Masonry", mason);
    game.edit(masonry).rewards.push(Effect::GiveGroup { group: bridge });
    game.expect(quest, Finishable, FINE);
}

#[test]
fn a_giver_who_leaves_and_is_needed_later() {
    let mut game = Builder::village();
    let smith = game.villager("Smith");
    let quest = game.errand("Nails", smith);
    game.edit(quest).giver_leaves = true;
    game.expect(quest, Impossible, "Smith leaves for good after giving Nails.");
}

#[test]
fn a_version_that_hides_a_hand_in() {
    let mut game = Builder::village();
    let (smith, (_, levels)) = (game.villager("Smith"), game.group("Quarry", &[(0, 0)]));
    let (quest, home, away) = (
        game.errand("Nails", smith),
        game.content.places_of(smith)[0].1,
        game.put(levels[0], Point::new(4, 4), Role::Character(smith)),
    );
    let is_active = Test::Quest { quest, status: QuestStatus::Active }.into();
    game.edit(smith).versions =
        vec![Version::new("At work", is_active, away), Version::new("At home", Condition::default(), home)];
    game.expect(quest, Impossible, "Smith, as the version At work, is on Quarry. Nothing gives Quarry.");
}

#[test]
fn a_choice_that_locks_a_quest_unless_that_is_on_purpose() {
    let mut game = Builder::village();
    let [king, rebel] = ["King", "Rebel"].map(|name| game.villager(name));
    let [crown, revolt, sequel] =
        [("Crown", king), ("Revolt", rebel), ("Republic", rebel)].map(|(name, giver)| game.errand(name, giver));
    let sworn = game.add("Sworn", Variable::default());
    let swearing = Talk::Do(vec![set(sworn, true), Effect::StartQuest { quest: crown }], Talk::End.into());
    game.edit(crown).offer = game
        .dialogue("Oath", Talk::Choose(vec![(Choice::new("I swear"), swearing), (Choice::new("Later"), Talk::End)]));
    (game.edit(revolt).requires, game.edit(sequel).requires) = (not(is_set(sworn)), completed(revolt));
    let proof = game.expect(
        revolt,
        CanGetStuck,
        "If the player chooses “I swear”, Revolt cannot be finished. Revolt needs that Sworn is not yes.",
    );
    assert!(matches!(proof.game.run.unwrap().playthrough().inputs.last(), Some(Input::Choose(_))));

    game.edit(crown).requires = Test::Quest { quest: revolt, status: QuestStatus::Available }.into();
    assert_eq!(
        Proof::new(&game.content).game.reason.to_string(),
        "No one game finishes Crown and Revolt. If that is on purpose, mark them as exclusive."
    );
    game.edit(crown).exclusive_with.push(revolt);
    let proof = game.expect(
        sequel,
        Finishable,
        "It can be finished, unless the player goes for a quest that it is exclusive with.",
    );
    assert_eq!(proof.game.verdict, Finishable);
}

#[test]
fn a_needed_item_that_can_be_eaten_or_spent() {
    for (is_food, deed) in [(true, "eats Apple"), (false, "chooses “Sell it”")] {
        let mut game = Builder::village();
        let item = if is_food {
            ItemRef::Food(game.add("Apple", Food::default()))
        } else {
            ItemRef::Item(game.add("Apple", Item::default()))
        };
        game.put(game.home, Point::new(2, 7), Role::Pickup(Pickup { item, counts_for: None, effects: Vec::new() }));
        let [baker, pedlar] = ["Baker", "Pedlar"].map(|name| game.villager(name));
        let quest = game.errand("Pie", baker);
        game.edit(quest).requires = carries(item, 1);
        let sale = (
            Choice { when: carries(item, 1), ..Choice::new("Sell it") },
            Talk::doing(Effect::TakeItem { item, count: 1 }),
        );
        game.edit(pedlar).opening = game.dialogue(
            "Shop",
            if is_food { Talk::End } else { Talk::Choose(vec![sale, (Choice::new("No"), Talk::End)]) },
        );
        game.expect(quest, CanGetStuck, &format!("If the player {deed}, Pie cannot be finished. Pie needs that the player carries 1 × Apple. No more Apple can be had."));

        let tree = game.add(
            "Tree",
            ForagingSpot(Harvest { drops: vec![Loot { percent: 10, ..Loot::one(item) }], ..Harvest::default() }),
        );
        game.put(game.home, Point::new(6, 7), Role::Wild(Wild::Spot(tree)));
        game.edit(quest).requires = carries(item, 9);
        let run = game.expect(quest, Finishable, FINE).game.run.unwrap().playthrough();
        assert!(
            run.inputs.iter().any(|input| matches!(input, Input::Assume(Assumption::Stat(..)))),
            "waiting for the tree takes feeding"
        );
    }
}

#[test]
fn a_world_that_a_door_unlocks_and_whose_start_is_a_trap() {
    let mut game = Builder::village();
    let (smith, level) = (game.villager("Smith"), game.level("Island"));
    let (quest, to) = (game.errand("Nails", smith), game.put(level, Point::new(7, 4), Duty::MapTable));
    game.add(
        "Abroad",
        World { cell_size: Size::square(9), home: vec![LevelCell { at: Point::ZERO, level }], ..World::default() },
    );
    game.put(game.home, Point::new(1, 7), Duty::Door { to });
    game.expect(quest, Finishable, FINE);
    game.build_walls(level, (0..9).map(|y| Point::new(5, y)));
    game.expect(
        quest,
        CanGetStuck,
        "If the player travels to Abroad first, Nails cannot be finished. There is no way back to Home.",
    );
}

#[test]
fn a_quest_counts_the_rewards_that_follow_its_start() {
    let mut game = Builder::village();
    let (smith, item) = (game.villager("Smith"), ItemRef::Item(game.add("Nail", Item::default())));
    let (first, quest) = (game.errand("Nails", smith), game.add("Sequel", Quest::default()));
    game.step(quest, Task::Count { happening: Happening::Gained(Some(item)), times: 1 });
    game.edit(first).rewards = vec![Effect::StartQuest { quest }, Effect::GiveItem { item, count: 1 }];
    game.expect(quest, Finishable, FINE);
}

#[test]
fn dialogue_that_no_one_can_ever_see() {
    let mut game = Builder::village();
    let smith = game.villager("Smith");
    let quest = game.errand("Nails", smith);
    game.edit(quest).offer = game.dialogue(
        "Plea",
        Talk::If(
            completed(quest),
            Talk::Say("You again?", Talk::line("Go home").into()).into(),
            Talk::line("Help").into(),
        ),
    );
    game.edit(smith).opening =
        game.dialogue("Hello", Talk::If(completed(quest), Talk::line("Thanks").into(), Talk::End.into()));
    let proof = game.expect(quest, Finishable, FINE);
    assert_eq!(
        Vec::from_iter(proof.unseen.iter().map(|at| proof.about_unseen(*at).to_string())),
        ["No player can ever see “You again?” in Plea."]
    );
}

#[test]
fn what_cannot_be_analysed_or_played_is_not_sure() {
    let mut game = Builder::village();
    let (smith, stat) = (game.villager("Smith"), game.content.by_key::<Stat>("health").unwrap().id);
    let quest = game.errand("Nails", smith);
    game.edit(quest).requires =
        Test::Stat { stat, comparison: Comparison::Below, value: crate::story::number(50) }.into();
    assert_eq!(
        game.expect(quest, NotSure, "Nails depends on Health, and stats cannot be analysed.").game.verdict,
        NotSure
    );
    game.edit(quest).requires = Condition::default();
    game.edit(quest).offer =
        game.dialogue("Blow", Talk::doing(Effect::ChangeStat { stat, amount: crate::story::number(-100) }));
    game.expect(
        quest,
        NotSure,
        "The search found a way that does not play out in the real game, for example because the player dies on it or walks into a goal too soon.",
    );
}

#[test]
fn independent_quests_do_not_multiply() {
    let mut game = Builder::village();
    let smith = game.villager("Smith");
    let quests: Vec<_> = (0..40).map(|index| game.errand(&format!("Errand {index}"), smith)).collect();
    assert_eq!(game.expect(quests[39], Finishable, FINE).game.verdict, Finishable);
}

#[test]
fn the_samples_are_proved_and_their_walkthroughs_replay_to_the_end() {
    for name in ["wayfarer", "castaway"] {
        let folder = tempfile::tempdir().unwrap();
        let run = |arguments: &[&str]| {
            String::from_utf8(questloom(folder.path()).args(arguments).assert().success().get_output().stdout.clone())
                .unwrap()
        };
        run(&["new", "game", "--sample", name]);
        let proof: serde_json::Value =
            serde_json::from_str(&run(&["prove", "game", "--json", "--walkthrough", "run.ron"])).unwrap();
        assert_eq!(
            (&proof["verdict"], &proof["quests"][0]["verdict"], &proof["unseen"]),
            (&"finishable".into(), &"finishable".into(), &serde_json::json!([]))
        );
        assert_eq!(
            run(&["play", "game", "--replay", "run.ron", "--json"]).matches("quest-completed").count(),
            sample(name).all::<Quest>().count()
        );
    }
    let folder = tempfile::tempdir().unwrap();
    questloom::store::Store::create(&folder.path().join("game"), &troubled_game().0.content).unwrap();
    let output = questloom(folder.path()).args(["prove", "game"]).assert().code(1).get_output().stdout.clone();
    assert!(String::from_utf8(output).unwrap().contains("Lanterns: impossible. The fifth lantern is on Marsh."));
}

#[test]
fn no_verdict_differs_from_brute_force() {
    let faults = |seed: u64| {
        let content = small_game(seed);
        Some(Vec::from_iter(
            truth_of(&content, 600)?
                .faults_in(&Proof::new(&content))
                .into_iter()
                .map(|fault| format!("seed {seed}: {fault}")),
        ))
    };
    let results: Vec<_> = (0..180).into_par_iter().filter_map(faults).collect();
    assert!(results.len() > 70 && results.concat().is_empty(), "of {}: {:#?}", results.len(), results.concat());
}
