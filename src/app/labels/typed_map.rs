//! What has been typed for a new map. It stays until it is opened.

use std::rc::Rc;

use crate::labels::contest::DEFAULT_SIZE;
use crate::labels::{MAX_SIZE, Map};
use crate::text;

#[derive(Default)]
pub struct TypedMap {
    text: Rc<String>,
    size: Option<u32>,
    fault: Option<String>,
}

impl TypedMap {
    pub fn text(&self) -> &Rc<String> {
        &self.text
    }

    pub fn size(&self) -> u32 {
        self.size.unwrap_or(DEFAULT_SIZE).clamp(1, MAX_SIZE)
    }

    pub(super) fn typed_size(&self) -> Option<u32> {
        self.size
    }

    /// Why it could not be opened.
    pub fn fault(&self) -> Option<&str> {
        self.fault.as_deref()
    }

    pub(super) fn set_text(&mut self, text: Rc<String>) {
        self.text = text;
        self.fault = None;
    }

    pub(super) fn set_size(&mut self, size: Option<u32>) {
        self.size = size;
        self.fault = None;
    }

    /// Empties the form, unless it has a fault. A blank text gives an empty map.
    pub(super) fn take(&mut self) -> Option<Map> {
        let size = self.size();
        let read = match self.text.trim() {
            "" => Ok(Map {
                size,
                cities: Vec::new(),
            }),
            _ => Map::read(&self.text, size),
        };
        match &read {
            Ok(_) => *self = Self::default(),
            Err(error) => self.fault = Some(text::labels::parse_error(error)),
        }
        read.ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_form_is_emptied_only_once_its_map_is_sound() {
        let mut typed = TypedMap::default();
        typed.set_text(Rc::new("1\n20 20 1 1 Far".into()));
        typed.set_size(Some(9));
        assert!(typed.take().is_none() && typed.fault().is_some());
        typed.set_size(Some(30));
        assert_eq!(typed.take().map(|map| map.size), Some(30));
        assert_eq!((typed.text().as_str(), typed.size()), ("", DEFAULT_SIZE));
    }
}
