//! The collections that have been fetched.

use crate::app::{Effect, Outbox};
use crate::puzzle::set::{Collection, Entry};

#[derive(Default)]
enum Part {
    #[default]
    Absent,
    Requested,
    Loaded(Vec<Entry>),
}

#[derive(Default)]
pub struct Shelf([Part; Collection::ALL.len()]);

impl Shelf {
    /// If the collection is not there yet, it is fetched.
    pub fn entries(&mut self, collection: Collection, out: &mut Outbox) -> Option<&[Entry]> {
        let part = &mut self.0[collection as usize];
        if let Part::Absent = part {
            *part = Part::Requested;
            out.emit(Effect::Fetch(collection.path()));
        }
        match part {
            Part::Loaded(entries) => Some(entries),
            Part::Absent | Part::Requested => None,
        }
    }

    /// Returns whether the file is a collection. If not, it is fetched again when it is next wanted.
    pub fn take_file(&mut self, path: &str, text: Option<&str>) -> bool {
        let entries = text.and_then(Entry::read_all);
        let is_sound = entries.is_some();
        if let Some(index) = Collection::ALL
            .iter()
            .position(|collection| collection.path() == path)
        {
            self.0[index] = entries.map_or(Part::Absent, Part::Loaded);
        }
        is_sound
    }
}
