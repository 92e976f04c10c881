//! A recorded run.

use super::prelude::*;
use super::{Event, Input};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(default, deny_unknown_fields)]
pub struct Playthrough {
    pub inputs: Vec<Input>,
    /// The milestones that the run reached when it was recorded, in order.
    pub milestones: Vec<Event>,
}
