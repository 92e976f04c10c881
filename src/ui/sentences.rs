//! Conditions and effects as sentences made from menus.

use super::{Workbench, form, pickers};
use crate::base::{Fixed, Id};
use crate::content::*;
use egui::Ui;

fn sentence(ui: &mut Ui, words: impl FnOnce(&mut Ui)) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        words(ui);
    });
}

fn one() -> Expression {
    Expression::Value(Value::Number(Fixed::ONE))
}

fn yes() -> Expression {
    Expression::Value(Value::YesNo(true))
}

pub fn condition(ui: &mut Ui, bench: &mut Workbench, condition: &mut Condition) {
    if condition.clauses.len() > 1 {
        sentence(ui, |ui| {
            let words = ["all", "any"];
            condition.any =
                form::menu(ui, "All or any", words[usize::from(condition.any)], [false, true].into_iter().zip(words))
                    .unwrap_or(condition.any);
            ui.label("of these:");
        });
    }
    form::list(ui, "condition", &mut condition.clauses, |ui, _, own| sentence(ui, |ui| clause(ui, bench, own)));
    let tests = [
        ("A quest's progress", Test::Quest { quest: Id::UNSET, status: QuestStatus::Completed }),
        ("What the player carries", Test::Carries { item: ItemRef::default(), count: 1 }),
        ("A tile group", Test::Group { group: Id::UNSET, status: GroupStatus::Owned }),
        ("Who has been spoken to", Test::SpokenTo { character: Id::UNSET }),
        ("A variable", Test::Variable { variable: Id::UNSET, comparison: Comparison::Equal, value: yes() }),
        ("A stat", Test::Stat { stat: Id::UNSET, comparison: Comparison::AtLeast, value: one() }),
    ];
    let added = form::add_menu(ui, "Add a condition", "Something that has to be true", tests);
    condition.clauses.extend(added.map(|test| Clause { not: false, test }));
}

fn clause(ui: &mut Ui, bench: &mut Workbench, clause: &mut Clause) {
    let (verbs, not) = (clause.verbs(), &mut clause.not);
    let mut verb = |ui: &mut Ui| {
        *not = form::menu(ui, "Verb", verbs[usize::from(*not)], [false, true].into_iter().zip(verbs)).unwrap_or(*not)
    };
    match &mut clause.test {
        Test::Quest { quest, status } => {
            ui.label("Quest");
            pickers::required(ui, bench, "Quest", quest);
            verb(ui);
            form::choice(ui, "Progress", status);
        }
        Test::Carries { item, count } => {
            ui.label("The player");
            verb(ui);
            amount_of(ui, bench, item, count);
        }
        Test::Group { group, status } => {
            pickers::required(ui, bench, "Tile group", group);
            verb(ui);
            form::choice(ui, "Owned or placed", status);
        }
        Test::SpokenTo { character } => {
            ui.label("The player");
            verb(ui);
            pickers::required(ui, bench, "Character", character);
        }
        Test::Variable { variable: id, comparison, value } => {
            let value_type = variable(ui, bench, id, value);
            verb(ui);
            if value_type == ValueType::Number || *comparison != Comparison::Equal {
                form::choice(ui, "Comparison", comparison);
            }
            expression(ui, bench, value_type, value);
        }
        Test::Stat { stat, comparison, value } => {
            pickers::required(ui, bench, "Stat", stat);
            verb(ui);
            form::choice(ui, "Comparison", comparison);
            expression(ui, bench, ValueType::Number, value);
        }
    }
}

fn amount_of(ui: &mut Ui, bench: &mut Workbench, item: &mut ItemRef, count: &mut u32) {
    form::whole(ui, count, 1..=9999, " ×").accessible_name("How many");
    pickers::item(ui, bench, "Item", item);
}

/// Picks a variable, and keeps the value beside it to the variable's type. Returns that type.
fn variable(ui: &mut Ui, bench: &mut Workbench, id: &mut Id<Variable>, value: &mut Expression) -> ValueType {
    let before = *id;
    pickers::required(ui, bench, "Variable", id);
    let content = bench.content();
    let Some(variable) = content.get(*id) else { return value.value_type(&content).unwrap_or_default() };
    let (wanted, found) = (variable.start.value_type(), value.value_type(&content));
    match found.filter(|found| *id != before && *found != wanted) {
        // A variable made just now takes its type from the sentence.
        Some(found) if bench.survey.content.get(*id).is_none() => {
            bench.edit(*id, "New variable", |_, variable| variable.start = found.blank());
            return found;
        }
        Some(_) => *value = Expression::Value(wanted.blank()),
        None => {}
    }
    wanted
}

pub fn value(ui: &mut Ui, name: &str, value: &mut Value) {
    match value {
        Value::YesNo(yes) => {
            *yes = form::menu(ui, name, if *yes { "yes" } else { "no" }, [(true, "yes"), (false, "no")]).unwrap_or(*yes)
        }
        Value::Number(number) => _ = form::number(ui, number).accessible_name(name),
        Value::Text(text) => {
            _ = ui
                .add(egui::TextEdit::singleline(text).desired_width(110.0).margin(egui::vec2(6.0, 4.0)))
                .accessible_name(name)
        }
    }
}

fn expression(ui: &mut Ui, bench: &mut Workbench, wanted: ValueType, own: &mut Expression) {
    match own {
        Expression::Value(fixed) => value(ui, "Value", fixed),
        Expression::Variable(variable) => pickers::required(ui, bench, "Other variable", variable),
        Expression::Stat(stat) => pickers::required(ui, bench, "Other stat", stat),
        Expression::Carried(item) => {
            pickers::item(ui, bench, "Counted item", item);
            ui.label("carried");
        }
        Expression::Sum(left, operator, right) => {
            ui.weak("(");
            expression(ui, bench, ValueType::Number, left);
            form::choice(ui, "Operator", operator);
            expression(ui, bench, ValueType::Number, right);
            ui.weak(")");
        }
    }
    egui::Popup::menu(&super::widgets::icon_button(ui, super::icons::SETTINGS, "Use another kind of value")).show(
        |ui| {
            let mut kinds = vec![
                ("A fixed value", Expression::Value(wanted.blank())),
                ("A variable's value", Expression::Variable(Id::UNSET)),
            ];
            if wanted == ValueType::Number {
                kinds.push(("A stat's value", Expression::Stat(Id::UNSET)));
                kinds.push(("How many are carried", Expression::Carried(ItemRef::default())));
                kinds.push(("Arithmetic", Expression::Sum(own.clone().into(), Operator::Plus, one().into())));
            }
            kinds.into_iter().filter(|(label, _)| ui.button(*label).clicked()).for_each(|(_, kind)| *own = kind);
        },
    );
}

/// `noun` is what an effect is called here, such as "reward".
pub fn effects(ui: &mut Ui, bench: &mut Workbench, noun: &str, effects: &mut Vec<Effect>) {
    form::list(ui, noun, effects, |ui, _, own| sentence(ui, |ui| effect(ui, bench, own)));
    let kinds = [
        ("Give a tile group", Effect::GiveGroup { group: Id::UNSET }),
        ("Start a quest", Effect::StartQuest { quest: Id::UNSET }),
        ("Give an item or food", Effect::GiveItem { item: ItemRef::default(), count: 1 }),
        ("Take an item or food", Effect::TakeItem { item: ItemRef::default(), count: 1 }),
        ("Set a variable", Effect::Set { variable: Id::UNSET, value: yes() }),
        ("Add to a variable", Effect::Add { variable: Id::UNSET, amount: one() }),
        ("Change a stat", Effect::ChangeStat { stat: Id::UNSET, amount: one() }),
        ("Unlock a world", Effect::UnlockWorld { world: Id::UNSET }),
        ("Travel to a world", Effect::Travel { world: Id::UNSET }),
        ("Play a cue", Effect::Cue { cue: Id::UNSET }),
        ("Signal the game's code", Effect::Signal { text: String::new() }),
    ];
    effects.extend(form::add_menu(ui, &format!("Add {}", with_article(noun)), "Something that happens", kinds));
}

fn effect(ui: &mut Ui, bench: &mut Workbench, effect: &mut Effect) {
    ui.label(match effect {
        Effect::StartQuest { .. } => "Start",
        Effect::GiveGroup { .. } | Effect::GiveItem { .. } => "Give",
        Effect::TakeItem { .. } => "Take",
        Effect::Set { .. } => "Set",
        Effect::Add { .. } => "Raise",
        Effect::ChangeStat { .. } => "Change",
        Effect::UnlockWorld { .. } => "Unlock",
        Effect::Travel { .. } => "Travel to",
        Effect::Cue { .. } => "Play",
        Effect::Signal { .. } => "Signal",
    });
    match effect {
        Effect::StartQuest { quest } => pickers::required(ui, bench, "Quest", quest),
        Effect::GiveGroup { group } => pickers::required(ui, bench, "Tile group", group),
        Effect::GiveItem { item, count } | Effect::TakeItem { item, count } => amount_of(ui, bench, item, count),
        Effect::Set { variable: id, value } => {
            let value_type = variable(ui, bench, id, value);
            ui.label("to");
            expression(ui, bench, value_type, value);
        }
        Effect::Add { variable: id, amount } => {
            variable(ui, bench, id, amount);
            ui.label("by");
            expression(ui, bench, ValueType::Number, amount);
        }
        Effect::ChangeStat { stat, amount } => {
            pickers::required(ui, bench, "Stat", stat);
            ui.label("by");
            expression(ui, bench, ValueType::Number, amount);
        }
        Effect::UnlockWorld { world } | Effect::Travel { world } => pickers::required(ui, bench, "World", world),
        Effect::Cue { cue } => pickers::required(ui, bench, "Cue", cue),
        Effect::Signal { text } => _ = form::line(ui, "Signal", text),
    }
}

/// "Eat *anything*", with a menu for the verb and a picker for the detail.
pub fn happening(ui: &mut Ui, bench: &mut Workbench, own: &mut Happening) {
    let sorts = [
        ("Eat", Happening::Ate(None)),
        ("Get", Happening::Gained(None)),
        ("Talk to", Happening::TalkedTo(None)),
        ("Complete", Happening::Completed(None)),
        ("Place", Happening::Placed(None)),
        ("Enter", Happening::Entered(None)),
        ("Forage", Happening::Foraged(None)),
        ("Hunt", Happening::Hunted(None)),
        ("Craft", Happening::Crafted(None)),
        ("Sleep", Happening::Slept),
        ("Signal", Happening::Signal(String::new())),
    ];
    let current = sorts
        .iter()
        .find(|(_, sort)| std::mem::discriminant(sort) == std::mem::discriminant(own))
        .map_or("", |(label, _)| *label);
    if let Some((_, sort)) = form::menu(ui, "What happens", current, sorts.map(|(label, sort)| ((label, sort), label)))
        .filter(|(label, _)| *label != current)
    {
        *own = sort;
    }
    match own {
        Happening::Ate(food) => pickers::optional(ui, bench, "Food", "anything", food),
        Happening::TalkedTo(character) => pickers::optional(ui, bench, "Character", "anyone", character),
        Happening::Completed(quest) => pickers::optional(ui, bench, "Quest", "any quest", quest),
        Happening::Placed(group) | Happening::Entered(group) => {
            pickers::optional(ui, bench, "Tile group", "any tile group", group)
        }
        Happening::Gained(item) => {
            let picker = pickers::Picker { none: Some("anything"), ..pickers::Picker::new("Item", ItemRef::KINDS) };
            *item = picker.show(ui, bench, item.map(Handle::from)).map_or(*item, |picked| picked.and_then(ItemRef::of));
        }
        Happening::Foraged(spot) => pickers::optional(ui, bench, "Foraging spot", "anywhere", spot),
        Happening::Hunted(prey) => pickers::optional(ui, bench, "Prey", "any prey", prey),
        Happening::Crafted(recipe) => pickers::optional(ui, bench, "Recipe", "anything", recipe),
        Happening::Signal(text) => _ = form::line(ui, "Signal", text),
        Happening::Slept => {}
    }
}

/// Effects whose gifts and costs happen once, unless the designer says otherwise.
pub fn paying_effects(ui: &mut Ui, bench: &mut Workbench, own: &mut Vec<Effect>, pays_again: &mut bool) {
    effects(ui, bench, "effect", own);
    if own.iter().any(Effect::is_payment) {
        ui.checkbox(pays_again, "Pays every time")
            .on_hover_text("As in a shop. Otherwise gifts and costs happen only the first time");
    }
}

/// A list of "2 × Coconut".
pub fn portions(ui: &mut Ui, bench: &mut Workbench, noun: &str, portions: &mut Vec<Portion>) {
    form::list(ui, noun, portions, |ui, index, portion| {
        sentence(ui, |ui| {
            let name = format!("{} {}", capitalised(noun), index + 1);
            form::whole(ui, &mut portion.count, 1..=9999, " ×").accessible_name(format!("{name}: how many"));
            pickers::item(ui, bench, &name, &mut portion.item);
        })
    });
    if super::widgets::button(ui, super::icons::ADD, &format!("Add {}", with_article(noun)), "An item or a food")
        .clicked()
    {
        portions.push(Portion { item: ItemRef::default(), count: 1 });
    }
}
