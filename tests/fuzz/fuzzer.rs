//! The fuzzer, for libFuzzer to drive. `scripts/fuzz` builds it, and names the parser in `FUZZ_TARGET`.

#![cfg_attr(fuzzing, no_main)]

mod targets;

use std::sync::LazyLock;

use targets::{TARGETS, Target};

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let wanted = std::env::var("FUZZ_TARGET").unwrap_or_default();
    TARGETS
        .iter()
        .find(|(name, _)| *name == wanted)
        .expect("FUZZ_TARGET should name a parser")
        .1
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| TARGET(bytes));

/// `cargo test` builds every example, and has no libFuzzer to supply this.
#[cfg(not(fuzzing))]
fn main() {
    eprintln!("Run this through scripts/fuzz.");
}
