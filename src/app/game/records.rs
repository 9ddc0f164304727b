//! Other programs' records on their way in and out.

use super::{GamePage, GameShell, PageRules, Specifics};
use crate::app::document::load_at_once;
use crate::app::preview::NamedPlayer;
use crate::app::review::{Choice, ReviewAction};
use crate::app::{
    Document, Effect, Facts, Form, LibraryAction, Notice, Page, Readings, ScreenAction, Shell,
    TextFile,
};
use crate::notation::{self, Kind, Notation, Place, Reading, Remark, Transcript};
use crate::play::history::record::{MAX_NAME_LENGTH, has_format};
use crate::play::{Game, SeatNumber};
use crate::text::{self, Site};
use crate::{filotto, hex};

impl<S: Specifics> GamePage<S> {
    /// Opens it here or on its own page, or says why it cannot be.
    pub(super) fn open_record(
        &mut self,
        shell: &mut GameShell<S>,
        file: &TextFile,
        chosen: Reading,
    ) {
        if has_format(&file.text, hex::record::FORMAT) {
            return open_on_page_of(Kind::Hex, file, shell);
        }
        let read = match S::Rules::KIND {
            Kind::Gomoku => notation::read(&file.text, chosen),
            Kind::Hex if notation::is_gomoku_alone(&file.text) => {
                return open_on_page_of(Kind::Gomoku, file, shell);
            }
            // On the other page, a bare move list is Hex only if it has a swap.
            Kind::Hex => notation::read_either_game(
                &file.text,
                Reading {
                    kind: Some(Kind::Hex),
                    ..chosen
                },
            ),
        };
        let opened = read.and_then(|mut transcript| {
            if transcript.kind != S::Rules::KIND {
                open_on_page_of(transcript.kind, file, shell);
                return Ok(());
            }
            let game = notation::replay(&mut transcript)?;
            self.open_replayed(shell, game, file, &transcript);
            remark_on(shell, file, &transcript, chosen);
            Ok(())
        });
        if let Err(error) = opened {
            refuse(shell, file, &error, chosen);
        }
    }

    fn open_replayed(
        &mut self,
        shell: &mut GameShell<S>,
        mut game: Game<S::Rules>,
        file: &TextFile,
        transcript: &Transcript,
    ) {
        game.title = file.name.chars().take(MAX_NAME_LENGTH).collect();
        self.make_way(shell);
        shell.library.open_brought(game, &mut shell.out);
        // Whoever brings moves such as h8 reads them so. A `.psq` file has lines of numbers instead.
        if transcript
            .entries
            .iter()
            .any(|entry| matches!(entry.place, Place::Move(_)))
        {
            self.update_review(shell, ReviewAction::Set(Choice::CellNames(true)));
        }
    }

    /// Opens the record in another way. The first is deleted, unless it has been worked on.
    pub(super) fn reread(&mut self, shell: &mut GameShell<S>, reading: Reading) {
        let Some(Notice::Readings(readings)) = shell.screen.notice().cloned() else {
            return;
        };
        let game = shell.document();
        let is_untouched = readings.opened == shell.library.open().id
            && game.history().step_count() == game.notes.steps_brought
            && game.title == readings.file.name;
        self.open_record(shell, &readings.file, reading);
        if is_untouched && readings.opened != shell.library.open().id {
            shell
                .library
                .update(LibraryAction::Delete(readings.opened), &mut shell.out);
        }
    }
}

fn open_on_page_of<D: Document>(kind: Kind, file: &TextFile, shell: &mut Shell<D>) {
    let format = match kind {
        Kind::Gomoku => filotto::record::FORMAT,
        Kind::Hex => hex::record::FORMAT,
    };
    if let Some(site) = Site::with_format(format) {
        shell.out.emit(Effect::OpenOnPage {
            site,
            text: file.text.to_string(),
            is_for_study: false,
        });
    }
}

/// The file's other games may still open.
fn refuse<R: PageRules>(
    shell: &mut Shell<Game<R>>,
    file: &TextFile,
    error: &notation::Error,
    chosen: Reading,
) {
    let remarks = text::records::refusal(&file.name, error);
    let games = notation::games_in(&file.text, R::KIND);
    if games.count < 2 {
        return shell.out.report(remarks);
    }
    shell.out.show(ScreenAction::CloseDialog);
    shell
        .out
        .show(ScreenAction::Notify(Notice::Readings(Readings {
            remarks,
            reading: Reading {
                game: chosen.game,
                ..Reading::default()
            },
            sizes: 1..=1,
            games,
            file: file.clone(),
            opened: shell.library.open().id.clone(),
        })));
}

/// Says what someone should know of the record that has just been opened.
fn remark_on<R: PageRules>(
    shell: &mut Shell<Game<R>>,
    file: &TextFile,
    transcript: &Transcript,
    chosen: Reading,
) {
    let other_rules = shell
        .document()
        .terms
        .other_rules
        .iter()
        .map(text::other_rules);
    let sentences = other_rules.chain(transcript.remarks.iter().map(text::records::remark));
    let remarks = Vec::from_iter(sentences).join(" ");
    let may_choose_size = chosen.size.is_some() || transcript.has_assumed_size();
    let hints_at_other_rule = [Remark::PlayedOn, Remark::BoardOverruled]
        .iter()
        .any(|remark| transcript.remarks.contains(remark));
    let is_rule_open = transcript.kind == Kind::Gomoku && !transcript.names_rule;
    let may_choose_rule =
        is_rule_open && (may_choose_size || hints_at_other_rule || chosen.row_rule.is_some());
    if may_choose_size || may_choose_rule || transcript.games.count > 1 {
        shell
            .out
            .show(ScreenAction::Notify(Notice::Readings(Readings {
                remarks,
                reading: Reading {
                    size: may_choose_size.then_some(transcript.size),
                    row_rule: may_choose_rule.then_some(transcript.row_rule),
                    ..chosen
                },
                games: transcript.games.clone(),
                sizes: transcript.smallest_size()..=transcript.kind.largest_size(),
                file: file.clone(),
                opened: shell.library.open().id.clone(),
            })));
    } else if !remarks.is_empty() {
        shell.out.report(remarks);
    }
}

/// The notations that can hold the open game, each with its text.
pub fn notations<R: PageRules>(shell: &Shell<Game<R>>) -> Vec<(Notation, String)> {
    let game = game_to_write(shell);
    let written = |notation: Notation| Some((notation, notation.write(game.as_ref()?)?));
    Notation::ALL.into_iter().filter_map(written).collect()
}

pub(super) fn download_sgf<R: PageRules>(shell: &mut Shell<Game<R>>) {
    if let Some(sgf) = game_to_write(shell).and_then(|game| Notation::Sgf.write(&game)) {
        shell.download_as("sgf", "application/x-go-sgf", &sgf);
    }
}

/// What is shared of the open game. Other programs know no bots' levels, so a bot has the name that
/// the list of games gives it.
fn game_to_write<R: PageRules>(shell: &Shell<Game<R>>) -> Option<Game<R>> {
    if shell.document().record_size() > notation::MAX_EVENTS {
        return None;
    }
    let record = shell.document().to_json(Form::Link(shell.shared_scope()));
    let loaded = load_at_once(&mut *R::read(&record, Vec::new()).ok()?);
    let mut game = loaded.ok().filter(|game| !game.is_blank())?;
    let is_bot = |&seat: &SeatNumber| game.seats.bot(seat).is_some();
    for seat in Vec::from_iter(game.seats.numbers().filter(is_bot)) {
        game.seats.seat_mut(seat).name = R::Facts::name_of(&NamedPlayer::at(&game, seat));
    }
    Some(game)
}
