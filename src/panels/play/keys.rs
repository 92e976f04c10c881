//! Reading the player's actions from the keyboard, by the game's own bindings.

use crate::base::Point;
use crate::content::{Content, PlayerAction};
use crate::ui::{Workbench, widgets};
use egui::{Event, Key, Ui};

fn bound(bench: &Workbench, action: PlayerAction) -> impl Iterator<Item = Key> {
    bench
        .history
        .content()
        .game()
        .controls
        .keys(action)
        .into_iter()
        .filter_map(Key::from_name)
        .filter(|_| bench.has_keys)
}

/// The direction on the screen of the keys that are down.
pub fn steering(ui: &Ui, bench: &Workbench) -> Point {
    let actions = [PlayerAction::Up, PlayerAction::Right, PlayerAction::Down, PlayerAction::Left];
    let is_held = |action: PlayerAction| {
        bound(bench, action).any(|key| ui.input(|input| !input.modifiers.command && input.key_down(key)))
    };
    actions
        .into_iter()
        .zip(Point::SIDES)
        .filter(|(action, _)| is_held(*action))
        .fold(Point::ZERO, |sum, (_, side)| sum + side)
}

/// Holding a key does not repeat the action, or it would rush through a talk.
pub fn does(ui: &Ui, bench: &Workbench, action: PlayerAction) -> bool {
    let is_fresh = |event: &Event, wanted: Key| matches!(event, Event::Key { key, pressed: true, repeat: false, modifiers, .. } if *key == wanted && modifiers.is_none());
    bound(bench, action).any(|key| ui.input(|input| input.events.iter().any(|event| is_fresh(event, key))))
}

/// The index of the number key from 1 to 9 that went down.
pub fn number(ui: &Ui, bench: &Workbench) -> Option<usize> {
    use Key::*;
    [Num1, Num2, Num3, Num4, Num5, Num6, Num7, Num8, Num9].into_iter().position(|key| widgets::pressed(ui, bench, key))
}

/// The key to name when telling the player about an action.
pub fn name(content: &Content, action: PlayerAction) -> &str {
    content.game().controls.keys(action).first().copied().unwrap_or("no key")
}
