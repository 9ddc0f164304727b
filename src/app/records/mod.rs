//! Other programs' records on their way in and out, for the pages that have a game.

pub mod text;

use super::{Document, Effect, GamePage, Model, Site, TextFile};
use crate::contest::Contest;
use crate::history::record::MAX_NAME_LENGTH;
use crate::notation::{self, BareList, Kind, Notation, Place, Transcribable, Transcript};
use crate::{game, hex};

fn format_of(kind: Kind) -> &'static str {
    match kind {
        Kind::Gomoku => game::record::FORMAT,
        Kind::Hex => hex::game::FORMAT,
    }
}

impl<P: GamePage> Model<P> {
    /// A bare move list is this page's, unless it has Hex's swap.
    pub(super) fn read_notation(text: &str) -> Result<Transcript, notation::Error> {
        let kind = Some(P::Document::KIND).filter(|&kind| kind == Kind::Hex);
        notation::read(text, BareList { kind, size: None })
    }

    /// Opens another program's record, here or on its own page, or says why it cannot be.
    pub(super) fn open_notation(&mut self, file: &TextFile) {
        let opened = Self::read_notation(&file.text).and_then(|mut transcript| {
            if transcript.kind != P::Document::KIND {
                self.open_on_page(format_of(transcript.kind), file);
                return Ok(());
            }
            let mut game = P::Document::replay(&mut transcript)?;
            game.set_title(file.name.chars().take(MAX_NAME_LENGTH).collect());
            self.open_imported(game, &transcript);
            Ok(())
        });
        if let Err(error) = opened {
            self.report(text::refusal(&file.name, &error));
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
        let other_rules = self.describe_other_rules();
        let remarks = transcript
            .remarks
            .iter()
            .map(|&remark| text::remark(remark));
        let sentences: Vec<String> = other_rules.into_iter().chain(remarks).collect();
        if !sentences.is_empty() {
            self.report(sentences.join(" "));
        }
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
        let has_moves = !self.document().is_blank();
        let written = |notation: Notation| Some((notation, notation.write(self.document())?));
        Notation::ALL
            .into_iter()
            .filter(|_| has_moves)
            .filter_map(written)
            .collect()
    }

    pub(super) fn download_sgf(&mut self) {
        if let Some(sgf) = Notation::Sgf.write(self.document()) {
            self.download_as("sgf", "application/x-go-sgf", &sgf);
        }
    }
}
