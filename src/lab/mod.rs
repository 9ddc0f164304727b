//! What this project tests itself with, from outside. No program has it.

pub mod fuzz;
