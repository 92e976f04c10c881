//! Questloom's content model, simulator and pack reader and, with the default feature `editor`, the editor.
//!
//! A game starts at [`pack`]. Each module imports only from those listed before it.

pub mod base;

pub mod content;

pub mod sim;

pub mod pack;

#[cfg(feature = "editor")]
pub mod edit;

#[cfg(feature = "editor")]
pub mod check;

#[cfg(feature = "editor")]
pub mod prove;

#[cfg(feature = "editor")]
pub mod balance;

#[cfg(feature = "editor")]
pub mod table;

#[cfg(feature = "editor")]
pub mod store;

#[cfg(feature = "editor")]
pub mod render;

#[cfg(feature = "editor")]
pub mod formats;

#[cfg(feature = "editor")]
pub mod ui;

#[cfg(feature = "editor")]
pub mod panels;

#[cfg(feature = "editor")]
pub mod app;

#[cfg(feature = "editor")]
pub mod cli;
