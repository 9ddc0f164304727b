//! What a run has printed and rejected, kept so that any line of millions is quick to find.

use std::borrow::Cow;
use std::sync::Arc;

use crate::script::Diagnostic;

/// As many as the command line shows.
const DIAGNOSTICS_KEPT: usize = 100;
const PAGE_BYTES: usize = 1 << 16;

/// Whole lines that will not change.
#[derive(Debug)]
struct Page {
    text: Arc<[u8]>,
    /// The index of the line after it.
    end_line: usize,
}

#[derive(Debug, Default)]
pub struct Transcript {
    pages: Vec<Page>,
    /// What has been printed since the last page.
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
            self.pages.push(Page {
                text: self.tail[..].into(),
                end_line: self.lines,
            });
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
            .map(|page| &page.text[..])
            .chain([&self.tail[..]])
    }

    /// All of it in pieces, without copying the full pages.
    pub fn shared_pages(&self) -> Vec<Arc<[u8]>> {
        let full = self.pages.iter().map(|page| page.text.clone());
        full.chain([self.tail[..].into()]).collect()
    }

    pub fn text(&self) -> String {
        let pages: Vec<&[u8]> = self.pages().collect();
        String::from_utf8_lossy(&pages.concat()).into()
    }

    /// The lines from index `start` on, without their endings.
    pub fn lines_from(&self, start: usize) -> impl Iterator<Item = Cow<'_, str>> {
        let pages_before = self.pages.partition_point(|page| page.end_line <= start);
        let lines_before = self.pages[..pages_before]
            .last()
            .map_or(0, |page| page.end_line);
        self.pages()
            .skip(pages_before)
            .flat_map(|page| page.split_inclusive(|&byte| byte == b'\n'))
            .skip(start - lines_before)
            .map(|line| String::from_utf8_lossy(&line[..line.len() - 1]))
    }

    /// The first of the rejected lines.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    pub fn rejected(&self) -> u64 {
        self.rejected
    }

    /// Moves each diagnostic to its line's new number, or drops it if there is none.
    pub fn renumber_diagnostics(&mut self, renumber: impl Fn(u64) -> Option<u64>) {
        let unlisted = self.rejected - self.diagnostics.len() as u64;
        self.diagnostics.retain_mut(|diagnostic| {
            renumber(diagnostic.line)
                .map(|line| diagnostic.line = line)
                .is_some()
        });
        self.rejected = unlisted + self.diagnostics.len() as u64;
    }

    pub fn forget_diagnostics(&mut self) {
        self.diagnostics.clear();
        self.rejected = 0;
    }
}
