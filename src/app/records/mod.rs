//! Other programs' records on their way in and out, for the pages that have a game.

use std::ops::RangeInclusive;

use super::document::load_at_once;
use super::storage::DocumentId;
use super::{
    Document, Effect, Facts, FactsOf, GamePage, LibraryAction, Model, Notice, Site, TextFile,
};
use crate::filotto;
use crate::hex::Side;
use crate::notation::{self, BareList, Kind, Notation, Place, Transcribable, Transcript};
use crate::play::Contest;
use crate::play::history::record::MAX_NAME_LENGTH;
use crate::text;
use crate::{Cell, hex};

/// A record whose board's size is a guess, and what it takes to open it on another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SizeGuess {
    /// All that is said of the record.
    pub remarks: String,
    pub size: u64,
    pub sizes: RangeInclusive<u64>,
    file: TextFile,
    opened: DocumentId,
}

fn format_of(kind: Kind) -> &'static str {
    match kind {
        Kind::Gomoku => filotto::record::FORMAT,
        Kind::Hex => hex::game::FORMAT,
    }
}

impl<P: GamePage> Model<P> {
    pub(super) fn read_notation(text: &str) -> Result<Transcript, notation::Error> {
        Self::read_notation_on(text, None)
    }

    /// A bare move list is this page's, unless it has Hex's swap.
    fn read_notation_on(text: &str, size: Option<u64>) -> Result<Transcript, notation::Error> {
        let kind = Some(P::Document::KIND).filter(|&kind| kind == Kind::Hex);
        notation::read(text, BareList { kind, size })
    }

    /// Opens another program's record, here or on its own page, or says why it cannot be.
    pub(super) fn open_notation(&mut self, file: &TextFile) {
        self.open_notation_on(file, None);
    }

    /// `size` is for a record that has none.
    fn open_notation_on(&mut self, file: &TextFile, size: Option<u64>) {
        let opened = Self::read_notation_on(&file.text, size).and_then(|mut transcript| {
            if transcript.kind != P::Document::KIND {
                self.open_on_page(format_of(transcript.kind), file);
                return Ok(None);
            }
            let mut game = P::Document::replay(&mut transcript)?;
            game.set_title(file.name.chars().take(MAX_NAME_LENGTH).collect());
            self.open_imported(game, &transcript);
            Ok(Some(transcript))
        });
        let transcript = match opened {
            Ok(Some(transcript)) => transcript,
            Ok(None) => return,
            Err(error) => return self.report(text::records::refusal(&file.name, &error)),
        };
        let other_rules = self.describe_other_rules();
        let sentences = other_rules
            .into_iter()
            .chain(transcript.remarks.iter().map(text::records::remark));
        let remarks = Vec::from_iter(sentences).join(" ");
        if size.is_some() || transcript.has_assumed_size() {
            self.notice = Some(Notice::SizeGuess(SizeGuess {
                remarks,
                size: transcript.size,
                sizes: transcript.smallest_size()..=transcript.kind.largest_size(),
                file: file.clone(),
                opened: self.open.id.clone(),
            }));
        } else if !remarks.is_empty() {
            self.report(remarks);
        }
    }

    fn open_imported(&mut self, game: P::Document, transcript: &Transcript) {
        if self.has_long_job() {
            self.stop();
        }
        self.open_brought(game);
        // Whoever brings moves such as h8 reads them so. A `.psq` file has lines of numbers instead.
        if transcript
            .entries
            .iter()
            .any(|entry| matches!(entry.place, Place::Move(_)))
        {
            self.page.reviewer_mut().options.names_cells = true;
        }
    }

    /// Opens the record again on another board. The guess is deleted, unless it has been worked on.
    pub(super) fn correct_size(&mut self, size: u64) {
        let Some(Notice::SizeGuess(guess)) = self.notice.clone() else {
            return;
        };
        let is_untouched = guess.opened == self.open.id
            && self.document().history().step_count() == self.document().notes().steps_brought
            && self.document().title() == guess.file.name;
        self.open_notation_on(&guess.file, Some(size));
        if is_untouched && guess.opened != self.open.id {
            self.update_library(LibraryAction::Delete(guess.opened));
        }
    }

    /// The labels that the record has for the shown position.
    pub fn labels_on_board(&self) -> impl Iterator<Item = (Cell, &str)> {
        let game = self.document();
        let note = game.notes().at(game.history().shown());
        let labels = note.into_iter().flat_map(|note| &note.labels);
        labels.filter_map(|label| Some((game.cell_of(label)?, label.text.as_str())))
    }

    pub(super) fn open_on_page(&mut self, format: &str, file: &TextFile) {
        if let Some(site) = Site::with_format(format) {
            self.emit(Effect::OpenOnPage(site, file.text.to_string()));
        }
    }

    pub fn describe_other_rules(&self) -> Option<String> {
        Some(text::other_rules(
            self.document().terms().other_rules.as_ref()?,
        ))
    }

    /// The notations that can hold the open game, each with its text.
    pub fn notations(&self) -> Vec<(Notation, String)> {
        let Some(game) = self.game_to_write() else {
            return Vec::new();
        };
        let written = |notation: Notation| Some((notation, notation.write(&game)?));
        Notation::ALL.into_iter().filter_map(written).collect()
    }

    pub(super) fn download_sgf(&mut self) {
        if let Some(sgf) = self
            .game_to_write()
            .and_then(|game| Notation::Sgf.write(&game))
        {
            self.download_as("sgf", "application/x-go-sgf", &sgf);
        }
    }

    /// What is shared of the open game. Other programs know no bots' levels, so a bot has the name
    /// that the list of games gives it.
    fn game_to_write(&self) -> Option<P::Document> {
        let document = self.document();
        if document.record_size() > notation::MAX_EVENTS {
            return None;
        }
        let record = document.to_shared_json(self.shared_scope(), false);
        let loaded = load_at_once(&mut *P::Document::load(&record, Vec::new()).ok()?);
        let mut game = loaded.ok().filter(|game| !game.is_blank())?;
        let facts = game.facts();
        for (side, player) in Side::BOTH.into_iter().zip(&facts.preview()?.players) {
            if player.bot.is_some() {
                game.name_side(side, FactsOf::<P>::name_of(player));
            }
        }
        Some(game)
    }
}
