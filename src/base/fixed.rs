//! Numbers in exact thousandths, so that every machine plays a run the same way.

use serde::{Deserialize, Serialize};
use std::{fmt, ops};

/// A number with three decimals. Arithmetic stops at [`Fixed::MAX`] instead of overflowing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "f64")]
pub struct Fixed(i64);

impl Fixed {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(1000);
    /// A thousand million.
    pub const MAX: Self = Self(1_000_000_000_000);

    pub const fn whole(number: i32) -> Self {
        Self::from_thousandths(number as i64 * 1000)
    }

    pub const fn from_thousandths(thousandths: i64) -> Self {
        Self::clamped(thousandths as i128)
    }

    /// The nearest number to `value`.
    pub fn nearest(value: f64) -> Self {
        Self::from_thousandths((value * 1000.0).round() as i64)
    }

    pub const fn thousandths(self) -> i64 {
        self.0
    }

    pub const fn floor(self) -> i32 {
        self.0.div_euclid(1000) as i32
    }

    pub fn to_f32(self) -> f32 {
        f64::from(self) as f32
    }

    /// `None` when dividing by zero.
    pub fn checked_div(self, divisor: Self) -> Option<Self> {
        (i128::from(self.0) * 1000).checked_div(divisor.0.into()).map(Self::clamped)
    }

    const fn clamped(thousandths: i128) -> Self {
        let limit = Self::MAX.0;
        if thousandths > limit as i128 {
            Self(limit)
        } else if thousandths < -limit as i128 {
            Self(-limit)
        } else {
            Self(thousandths as i64)
        }
    }
}

impl ops::Add for Fixed {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::from_thousandths(self.0 + other.0)
    }
}

impl ops::Sub for Fixed {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::from_thousandths(self.0 - other.0)
    }
}

impl ops::Mul for Fixed {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        Self::clamped(i128::from(self.0) * i128::from(other.0) / 1000)
    }
}

impl From<Fixed> for f64 {
    fn from(number: Fixed) -> Self {
        number.0 as f64 / 1000.0
    }
}

impl TryFrom<f64> for Fixed {
    type Error = String;
    fn try_from(value: f64) -> Result<Self, String> {
        if value.abs() <= f64::from(Self::MAX) {
            Ok(Self::nearest(value))
        } else {
            Err(format!("{value} is not a number between -{0} and {0}", Self::MAX))
        }
    }
}

impl fmt::Display for Fixed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        f64::from(*self).fmt(formatter)
    }
}
