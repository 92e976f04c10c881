//! All the tests, in one program so that the GUI stack is linked once.
//!
//! Those marked `#[ignore]` need something from outside: `corpus` a folder of sheets and tables, `peer` Tiled, and
//! `screenshots` a graphics adapter. `.ci/run` provides these.

mod animation;
mod brute_force;
mod builder;
mod command_line;
mod corpus;
mod debugger;
mod dialogue_rules;
mod first_game;
mod fixtures;
mod graphs;
mod journeys;
mod layering;
mod objects;
mod painting;
mod peer;
mod problems;
mod properties;
mod proving;
mod quest_rules;
mod rules;
mod screenshots;
mod sheets;
mod shell;
mod small_games;
mod storage;
mod story;
mod survival;
mod tables;
mod terrain;
mod tmx;
mod tuning;
mod window;
