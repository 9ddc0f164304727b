//! A text of up to millions of lines: a script, or another program's output.

use std::cell::RefCell;
use std::rc::Rc;

use crate::Rules;
use crate::script::{Diagnostic, rejections, with_line_feeds};
use crate::text::{self, grouped};

/// A text area takes over 100 ms to lay out much more than this.
const EDITABLE_BYTES: usize = 100_000;
const EDITABLE_LINES: usize = 5_000;
/// A run is fed about this much at a time.
const PORTION_BYTES: usize = 1 << 17;
const LINES_COMPARED: usize = 200;
const BYTES_EXCERPTED: usize = 200;
/// The start of every so many lines is remembered.
const LINES_PER_INDEX_ENTRY: usize = 1024;

/// It is cheap to copy.
#[derive(Clone)]
pub struct Script {
    pub text: Rc<String>,
    pub file_name: Option<String>,
    /// Whether it is small enough for the editor.
    pub is_editable: bool,
    /// It grows as far as lines are asked for.
    line_index: Rc<RefCell<Vec<usize>>>,
}

impl Default for Script {
    fn default() -> Self {
        Self::from(String::new())
    }
}

/// Copies of one script are equal, which is quick to tell.
impl PartialEq for Script {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.text, &other.text)
    }
}

impl From<String> for Script {
    fn from(text: String) -> Self {
        Self::new(Rc::new(text), None)
    }
}

fn has_lone_return(text: &str) -> bool {
    let bytes = text.as_bytes();
    memchr::memchr_iter(b'\r', bytes).any(|index| bytes.get(index + 1) != Some(&b'\n'))
}

impl Script {
    pub fn new(mut text: Rc<String>, file_name: Option<String>) -> Self {
        if let Some(rest) = text.strip_prefix('\u{feff}') {
            text = Rc::new(rest.into());
        }
        // A text area has only line feeds. A large text with CRLF alone is spared the copying.
        if text.contains('\r') && (text.len() <= EDITABLE_BYTES || has_lone_return(&text)) {
            text = Rc::new(with_line_feeds(&text));
        }
        let is_editable = text.len() <= EDITABLE_BYTES && text.lines().count() <= EDITABLE_LINES;
        Self {
            text,
            file_name,
            is_editable,
            line_index: Rc::new(RefCell::new(vec![0])),
        }
    }

    /// With its line endings as they are, for an exact comparison.
    pub(super) fn verbatim(text: String) -> Self {
        let is_editable = Self::from(text.clone()).is_editable;
        Self {
            text: Rc::new(text),
            is_editable,
            ..Self::default()
        }
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// Whether it has the other's file name, or else most of its first lines. So many of those were
    /// `rejected`, and are expected to differ.
    pub(super) fn is_mended_form_of(&self, old: &Self, rejected: u64) -> bool {
        if self.file_name.is_some() && old.file_name.is_some() {
            return self.file_name == old.file_name;
        }
        let own_lines: Vec<&str> = self.text.lines().take(2 * LINES_COMPARED).collect();
        let old_lines = old.text.lines().take(LINES_COMPARED);
        let kept = old_lines.clone().filter(|line| own_lines.contains(line));
        2 * (kept.count() as u64 + rejected) > old_lines.count() as u64
    }

    /// `None` if it has no line with this index.
    pub(super) fn with_line(&self, index: usize, line: &str) -> Option<Self> {
        let indexed = self.start_of_indexed_line(index / LINES_PER_INDEX_ENTRY);
        let lines_between = self.text[indexed..]
            .split_inclusive('\n')
            .take(index % LINES_PER_INDEX_ENTRY);
        let start = indexed + lines_between.map(str::len).sum::<usize>();
        let end = start + self.text[start..].lines().next()?.len();
        let text = [&self.text[..start], line, &self.text[end..]].concat();
        Some(Self::new(Rc::new(text), self.file_name.clone()))
    }

    /// What the editor marks as wrong, while the board on show has these rules.
    pub fn rejections(&self, rules: Rules) -> Vec<Diagnostic> {
        if self.is_editable {
            rejections(self.text.as_bytes(), rules)
        } else {
            Vec::new()
        }
    }

    /// Some whole lines from offset `start`, and the offset after them.
    pub(super) fn portion(&self, start: usize) -> (Vec<u8>, usize) {
        let bytes = self.text.as_bytes();
        let least_end = bytes.len().min(start + PORTION_BYTES);
        let line_feed = memchr::memchr(b'\n', &bytes[least_end..]);
        let end = line_feed.map_or(bytes.len(), |index| least_end + index + 1);
        // Where this cuts a line, what is left is still too long, and is rejected as the whole is.
        let cut_end = end.min(start + 2 * PORTION_BYTES);
        (bytes[start..cut_end].to_vec(), end)
    }

    /// The lines from index `first` on, without their line feeds.
    pub fn lines_from(&self, first: usize) -> impl Iterator<Item = &str> {
        let start = self.start_of_indexed_line(first / LINES_PER_INDEX_ENTRY);
        let lines = self.text[start..].split_terminator('\n');
        lines.skip(first % LINES_PER_INDEX_ENTRY)
    }

    /// Like [`Self::lines_from`], with each line cut down to what is worth showing.
    pub fn excerpt_from(&self, first: usize) -> impl Iterator<Item = &str> {
        let lines = self.lines_from(first);
        lines.map(|line| line[..line.floor_char_boundary(BYTES_EXCERPTED)].trim_end())
    }

    /// The text's end, if it has fewer lines.
    fn start_of_indexed_line(&self, entry: usize) -> usize {
        let mut index = self.line_index.borrow_mut();
        while index.len() <= entry {
            let start = index[index.len() - 1];
            let mut line_feeds = memchr::memchr_iter(b'\n', &self.text.as_bytes()[start..]);
            match line_feeds.nth(LINES_PER_INDEX_ENTRY - 1) {
                Some(offset) => index.push(start + offset + 1),
                None => return self.text.len(),
            }
        }
        index[entry]
    }

    /// Its file's name, if it has one, and its size.
    pub fn description(&self) -> String {
        let size = if self.is_editable {
            text::line_count(grouped(self.text.lines().count() as u64))
        } else {
            text::kilobytes(self.text.len())
        };
        match &self.file_name {
            Some(name) => format!("{name} · {size}"),
            None => size,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_line_is_found_and_the_portions_make_up_the_whole() {
        let text: String = (0..50_000).map(|line| format!("é {line}\n")).collect();
        let script = Script::from(text.clone());
        for first in [49_999, 0, 1023, 1024, 50_000, 70_000] {
            assert!(script.lines_from(first).eq(text.lines().skip(first)));
        }
        let mut joined = Vec::new();
        while joined.len() < text.len() {
            let (lines, end) = script.portion(joined.len());
            assert_eq!(lines.last(), Some(&b'\n'));
            joined.extend(lines);
            assert_eq!(joined.len(), end);
        }
        assert_eq!(joined, text.as_bytes());
    }
}
