//! Long jobs, which are done about a millisecond at a time so that the page never freezes.

/// What a function that works on a long job returns. `?` passes on that more is left to do, so a
/// list of jobs reads from the most urgent down.
pub type Work = Result<(), Unfinished>;

/// The millisecond is used up, and there may be more to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unfinished;

/// For the engine's functions, which return whether they are done.
pub fn finished_if(is_done: bool) -> Work {
    if is_done { Ok(()) } else { Err(Unfinished) }
}
