//! The player's actions with their keys, and the camera that they look through.

use super::prelude::*;

super::options! {
    PlayerAction {
        Up = "Move up",
        Right = "Move right",
        Down = "Move down",
        Left = "Move left",
        Interact = "Interact",
        Attack = "Attack",
        TurnLeft = "Turn camera left",
        TurnRight = "Turn camera right",
        Inventory = "Inventory",
    }
}

impl PlayerAction {
    fn usual_keys(self) -> &'static [&'static str] {
        match self {
            Self::Up => &["W", "Up"],
            Self::Right => &["D", "Right"],
            Self::Down => &["S", "Down"],
            Self::Left => &["A", "Left"],
            Self::Interact => &["E", "Space", "Enter"],
            Self::Attack => &["F"],
            Self::TurnLeft => &["Q"],
            Self::TurnRight => &["R"],
            Self::Inventory => &["I"],
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Binding {
    pub action: PlayerAction,
    /// By name, such as `E`, `Space` or `Up`.
    pub keys: Vec<String>,
}

/// The actions whose keys are not the usual ones.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Controls(pub Vec<Binding>);

leaf!(Controls);

impl Controls {
    pub fn keys(&self, action: PlayerAction) -> Vec<&str> {
        let own = self.0.iter().find(|binding| binding.action == action);
        own.map_or_else(|| action.usual_keys().into(), |binding| binding.keys.iter().map(String::as_str).collect())
    }

    /// Gives a key to an action, or to none, and takes it from any other.
    pub fn bind(&mut self, key: &str, to: Option<PlayerAction>) {
        let binding = |action: &PlayerAction| {
            let kept = self.keys(*action).into_iter().filter(|own| *own != key);
            Binding {
                action: *action,
                keys: kept.chain((to == Some(*action)).then_some(key)).map(String::from).collect(),
            }
        };
        let all = <PlayerAction as super::Options>::ALL.iter().map(binding);
        self.0 = all.filter(|binding| binding.keys != binding.action.usual_keys()).collect();
    }
}

super::options! {
    Viewpoint {
        TopDown = "Top-down",
        Side = "Side view",
        Isometric = "Isometric",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(default, deny_unknown_fields)]
pub struct GameCamera {
    pub viewpoint: Viewpoint,
    /// How far the isometric camera turns the ground clockwise, in degrees. It starts at the first.
    #[serde(skip_serializing_if = "is_default")]
    pub angles: Vec<i32>,
}

impl GameCamera {
    pub const USUAL_ANGLES: [i32; 4] = [45, 135, 225, 315];

    /// The angle after turning this many times, to the right if positive. `None` for a camera that does not turn.
    pub fn angle(&self, turns: i32) -> Option<i32> {
        let angles = if self.angles.is_empty() { &Self::USUAL_ANGLES[..] } else { &self.angles };
        (self.viewpoint == Viewpoint::Isometric).then(|| angles[turns.rem_euclid(angles.len() as i32) as usize])
    }

    /// The direction in the world, in thousandths, of a direction on a screen whose ground is turned by `degrees`.
    pub fn steer(degrees: f32, on_screen: Point) -> Point {
        let ((sine, cosine), x, y) = (degrees.to_radians().sin_cos(), on_screen.x as f32, on_screen.y as f32);
        let [across, down] = [x * cosine + y * sine, y * cosine - x * sine].map(|part| (part * 1000.0).round() as i32);
        Point::new(across, down)
    }
}
