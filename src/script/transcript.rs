//! What a run has printed and rejected, kept so that any line of millions is quick to find.

use std::borrow::Cow;

use super::Diagnostic;

/// As many as the command line shows.
const DIAGNOSTICS_KEPT: usize = 100;
const PAGE_BYTES: usize = 1 << 16;

#[derive(Debug, Default)]
pub(crate) struct Transcript {
    /// Full pages of whole lines, each with the index of the line after it.
    pages: Vec<(Box<[u8]>, usize)>,
    tail: Vec<u8>,
    /// How much of the tail has been counted.
    indexed: usize,
    lines: usize,
    bytes: usize,
    diagnostics: Vec<Diagnostic>,
    rejected: u64,
}

impl Transcript {
    /// One that has printed these whole lines.
    pub fn holding(lines: Vec<u8>) -> Self {
        let mut transcript = Self {
            tail: lines,
            ..Self::default()
        };
        transcript.index_new_lines();
        transcript
    }

    /// Where to append whole lines.
    #[inline]
    pub(super) fn tail(&mut self) -> &mut Vec<u8> {
        &mut self.tail
    }

    pub(super) fn index_new_lines(&mut self) {
        let new = &self.tail[self.indexed..];
        self.lines += memchr::memchr_iter(b'\n', new).count();
        self.bytes += new.len();
        if self.tail.len() >= PAGE_BYTES {
            self.pages.push((self.tail[..].into(), self.lines));
            self.tail.clear();
        }
        self.indexed = self.tail.len();
    }

    pub(super) fn reject(&mut self, diagnostic: Diagnostic) {
        self.rejected += 1;
        if self.diagnostics.len() < DIAGNOSTICS_KEPT {
            self.diagnostics.push(diagnostic);
        }
    }

    pub fn line_count(&self) -> usize {
        self.lines
    }

    pub fn byte_count(&self) -> usize {
        self.bytes
    }

    pub fn pages(&self) -> impl Iterator<Item = &[u8]> {
        self.pages
            .iter()
            .map(|(page, _)| &page[..])
            .chain([&self.tail[..]])
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.pages().collect::<Vec<_>>().concat()).into()
    }

    /// The lines from index `start` on, without their endings.
    pub fn lines_from(&self, start: usize) -> impl Iterator<Item = Cow<'_, str>> {
        let page = self.pages.partition_point(|&(_, end)| end <= start);
        let first_in_page = page.checked_sub(1).map_or(0, |before| self.pages[before].1);
        let lines = self
            .pages()
            .skip(page)
            .flat_map(|page| page.split_inclusive(|&byte| byte == b'\n'));
        lines
            .skip(start - first_in_page)
            .map(|line| String::from_utf8_lossy(&line[..line.len() - 1]))
    }

    /// The first of the rejected lines.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    pub fn rejected(&self) -> u64 {
        self.rejected
    }

    pub fn forget_diagnostics(&mut self) {
        (self.diagnostics, self.rejected) = (Vec::new(), 0);
    }
}
