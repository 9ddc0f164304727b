//! A script's text. It stays a JavaScript string and is read in portions, since copying a large one would take long.

use js_sys::JsString;

use crate::web::browser;

pub const MAX_FILE_BYTES: u32 = 200_000_000;

/// A text area takes over 100 ms to lay out much more than this.
const EDITABLE_LENGTH: u32 = 100_000;
const EDITABLE_LINES: usize = 5_000;

const PORTION: u32 = 1 << 17;

#[derive(Clone)]
pub struct Script {
    pub text: JsString,
    /// The file that it came from.
    pub name: Option<String>,
    /// The text again, if it is small enough for the editor.
    pub editable: Option<yew::AttrValue>,
}

impl Default for Script {
    fn default() -> Self {
        Self::new("".into(), None)
    }
}

impl Script {
    pub fn new(text: JsString, name: Option<String>) -> Self {
        let text = if text.starts_with("\u{feff}", 0) { text.slice(1, text.length()) } else { text };
        let small = (text.length() <= EDITABLE_LENGTH).then(|| String::from(&text));
        let editable =
            small.filter(|text| text.lines().count() <= EDITABLE_LINES).map(|text| text.replace("\r\n", "\n").into());
        Self { text, name, editable }
    }

    /// Some whole lines from offset `start`, and the offset after them.
    pub fn portion(&self, start: u32) -> (Vec<u8>, u32) {
        let ending = self.text.index_of("\n", (start + PORTION) as i32);
        let end = u32::try_from(ending).map_or(self.text.length(), |ending| ending + 1);
        // Where this cuts a line, what is left of it is still too long, and is rejected as the whole would be.
        (browser::utf8(&self.text.slice(start, end.min(start + 2 * PORTION))), end)
    }

    /// The start of each of `count` lines, from the one numbered `first`.
    pub fn excerpt(&self, first: u64, count: usize) -> Vec<String> {
        let line_after =
            |&start: &u32| u32::try_from(self.text.index_of("\n", start as i32)).ok().map(|ending| ending + 1);
        let starts = std::iter::successors(Some(0), line_after).skip(first as usize - 1).take(count);
        starts
            .filter_map(|start| String::from(self.text.slice(start, start + 200)).lines().next().map(String::from))
            .collect()
    }
}
