//! Asking a view to scroll.

/// A place to scroll to. The count makes asking for the same place again a change too.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ScrollRequest<T> {
    pub place: T,
    pub count: u32,
}

impl<T> ScrollRequest<T> {
    pub(super) fn ask_for(&mut self, place: T) {
        self.place = place;
        self.count += 1;
    }
}
