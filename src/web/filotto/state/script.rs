//! A script's text. It stays a JavaScript string and is read in portions, since copying a large one would take long.

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::JsString;

use crate::web::browser;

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
    /// For each portion read so far and the next: how many lines come before it, and its offset.
    landmarks: Rc<RefCell<Vec<(u64, u32)>>>,
}

impl Default for Script {
    fn default() -> Self {
        Self::new("".into(), None)
    }
}

impl Script {
    pub fn new(text: JsString, name: Option<String>) -> Self {
        let text = if text.starts_with("\u{feff}", 0) {
            text.slice(1, text.length())
        } else {
            text
        };
        let small = (text.length() <= EDITABLE_LENGTH).then(|| String::from(&text));
        let editable = small
            .filter(|text| text.lines().count() <= EDITABLE_LINES)
            .map(|text| text.replace("\r\n", "\n").into());
        Self {
            text,
            name,
            editable,
            landmarks: Rc::new(vec![(0, 0)].into()),
        }
    }

    /// Some whole lines from offset `start`, and the offset after them.
    pub fn portion(&self, start: u32) -> (Vec<u8>, u32) {
        let ending = self.text.index_of("\n", (start + PORTION) as i32);
        let end = u32::try_from(ending).map_or(self.text.length(), |ending| ending + 1);
        // Where this cuts a line, what is left of it is still too long, and is rejected as the whole would be.
        let lines = browser::utf8(&self.text.slice(start, end.min(start + 2 * PORTION)));
        let mut landmarks = self.landmarks.borrow_mut();
        if let Some(&(before, _)) = landmarks
            .last()
            .filter(|&&(_, offset)| offset == start && start < end)
        {
            landmarks.push((before + count_lines(&lines), end));
        }
        (lines, end)
    }

    /// The lines from index `first` on, without their line feeds.
    pub fn lines_from(&self, first: u64) -> impl Iterator<Item = String> {
        let landmarks = self.landmarks.borrow();
        let (mut index, mut offset) =
            landmarks[landmarks.partition_point(|&(before, _)| before <= first) - 1];
        let (mut lines, mut at) = (Vec::new(), 0);
        std::iter::from_fn(move || {
            loop {
                if at >= lines.len() {
                    ((lines, offset), at) = (
                        (offset < self.text.length()).then(|| self.portion(offset))?,
                        0,
                    );
                }
                let start = at;
                let end = memchr::memchr(b'\n', &lines[start..])
                    .map_or(lines.len(), |length| start + length);
                (at, index) = (end + 1, index + 1);
                if index > first {
                    return Some(String::from_utf8_lossy(&lines[start..end]).into());
                }
            }
        })
    }
}

/// Eight bytes at a time, since every run pays for this. The text is not empty.
fn count_lines(text: &[u8]) -> u64 {
    const LOW_BITS: u64 = u64::from_ne_bytes([0x7f; 8]);
    let (words, rest) = text[..text.len() - 1].as_chunks();
    let mut count = 1 + rest.iter().filter(|&&byte| byte == b'\n').count() as u32;
    for &word in words {
        let others = u64::from_ne_bytes(word) ^ u64::from_ne_bytes([b'\n'; 8]);
        count += (((others & LOW_BITS) + LOW_BITS) | others | LOW_BITS).count_zeros();
    }
    count.into()
}
