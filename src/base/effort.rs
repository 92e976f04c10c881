//! A handle on long work, by which another thread can follow it and stop it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

#[derive(Clone, Debug, Default)]
pub struct Effort(Arc<(AtomicUsize, AtomicBool)>);

impl Effort {
    pub fn count_one(&self) {
        self.0.0.fetch_add(1, Relaxed);
    }

    /// How many pieces of the work are done.
    pub fn done(&self) -> usize {
        self.0.0.load(Relaxed)
    }

    pub fn stop(&self) {
        self.0.1.store(true, Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.0.1.load(Relaxed)
    }
}
