//! Formulas over the choices of endings, as binary decision diagrams.

use biodivine_lib_bdd::{Bdd, BddVariable, BddVariableSet, op_function};
use std::cell::Cell;

const MOST_VARIABLES: u16 = 4096;
const MOST_NODES: usize = 100_000;

/// A formula that grows too large is given up, which is remembered.
pub struct Logic {
    variables: BddVariableSet,
    used: Cell<u16>,
    pub is_overwhelmed: Cell<bool>,
}

impl Logic {
    pub fn new() -> Self {
        Self {
            variables: BddVariableSet::new_anonymous(MOST_VARIABLES),
            used: Cell::new(0),
            is_overwhelmed: Cell::new(false),
        }
    }

    pub fn constant(&self, value: bool) -> Bdd {
        if value { self.variables.mk_true() } else { self.variables.mk_false() }
    }

    fn apply(&self, one: &Bdd, other: &Bdd, operation: fn(Option<bool>, Option<bool>) -> Option<bool>) -> Bdd {
        Bdd::binary_op_with_limit(MOST_NODES, one, other, operation).unwrap_or_else(|| {
            self.is_overwhelmed.set(true);
            self.constant(false)
        })
    }

    pub fn and(&self, one: &Bdd, other: &Bdd) -> Bdd {
        if other.is_true() { one.clone() } else { self.apply(one, other, op_function::and) }
    }

    pub fn or(&self, one: &Bdd, other: &Bdd) -> Bdd {
        if one.is_false() { other.clone() } else { self.apply(one, other, op_function::or) }
    }

    /// Formulas of which exactly one holds, and any may.
    pub fn alternatives(&self, count: usize) -> Vec<Bdd> {
        let (first, bits) = (self.used.get(), count.next_power_of_two().trailing_zeros() as u16);
        if first + bits > MOST_VARIABLES {
            self.is_overwhelmed.set(true);
            return vec![self.constant(false); count];
        }
        self.used.set(first + bits);
        let mut formulas = vec![self.constant(true)];
        for variable in (first..first + bits).map(|index| self.variables.mk_var(BddVariable::from_index(index.into())))
        {
            for index in 0..formulas.len().min(count - formulas.len()) {
                formulas.push(self.and(&formulas[index], &variable));
                formulas[index] = self.and(&formulas[index], &variable.not());
            }
        }
        formulas.truncate(count);
        formulas
    }
}
