//! Seeded randomness. Engines that read packs repeat this arithmetic, so it never changes.

use super::Point;

/// The SplitMix64 generator.
#[derive(Clone, Copy, Debug)]
pub struct Dice(pub u64);

impl Dice {
    const STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;

    /// Jumps over `rolls` rolls at no cost.
    pub fn after(self, rolls: u64) -> Self {
        Self(self.0.wrapping_add(rolls.wrapping_mul(Self::STRIDE)))
    }

    pub fn bits(&mut self) -> u64 {
        *self = self.after(1);
        let mut mixed = self.0;
        mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// A number from zero up to, but not including, `sides`.
    pub fn roll(&mut self, sides: usize) -> usize {
        (((self.bits() >> 32) * sides as u64) >> 32) as usize
    }

    /// One of the choices, each as likely as its weight. `None` when all weights are zero.
    pub fn weighted<T>(&mut self, choices: impl Iterator<Item = (T, u16)> + Clone) -> Option<T> {
        let mut left = self.roll(choices.clone().map(|(_, weight)| usize::from(weight)).sum());
        for (choice, weight) in choices {
            match left.checked_sub(weight.into()) {
                Some(rest) => left = rest,
                None => return Some(choice),
            }
        }
        None
    }
}

/// The dice that belong to one cell.
pub fn cell_hash(seed: u64, cell: Point) -> Dice {
    let packed = u64::from(cell.y as u32) << 32 | u64::from(cell.x as u32);
    Dice(Dice(seed ^ packed).bits())
}
