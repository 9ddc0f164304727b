//! The trainer, which learns the bots' networks.

/// Each step of learning frees large tensors. The system's allocator gives their pages back to the
/// kernel, and faulting them in again takes longer than the arithmetic.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> anyhow::Result<()> {
    filotto::train::main()
}
