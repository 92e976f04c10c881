//! Simulated players living on the real rules, and the figures that come of many runs.

mod land;
mod player;
mod reach;
mod report;

pub use land::Land;
pub use player::{Life, Pace};
pub use reach::SafeReach;
pub use report::{Band, Curve, Report, clock};
