//! A recorded run.

use super::prelude::*;
use super::*;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(default, deny_unknown_fields)]
pub struct Playthrough {
    /// Decides the random picks.
    #[serde(skip_serializing_if = "is_default")]
    pub seed: u32,
    pub inputs: Vec<Input>,
    /// The milestones that the run reached when it was recorded, in order.
    pub milestones: Vec<Milestone>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub struct Milestone {
    /// The index of the input that brought it about, which is where to look when it no longer does.
    pub input: usize,
    pub event: Event,
}
