//! Moves, new games, the clock, and Undo.

use super::bots::Turn;
use super::stopwatch::ClockEvent;
use super::{GamePage, GameShell, PageRules, PlayAction, PlayEvent, Specifics};
use crate::app::Cue;
use crate::app::live::{LiveAction, TableRequest};
use crate::app::{Dialog, Effect, FocusTarget, Page, Panel, ScreenAction, Travel};
use crate::play::history::record::from_json;
use crate::play::{Exit, Game, Illegal, Move, Position, Rules};
use crate::{Cell, Player, text};

impl<S: Specifics> GamePage<S> {
    pub(super) fn update_play(&mut self, shell: &mut GameShell<S>, action: PlayAction) {
        let is_live = self.control(shell).is_live();
        let out = &shell.out;
        match action {
            PlayAction::Move(wanted) if is_live => {
                self.update_live(shell, LiveAction::Play(wanted))
            }
            PlayAction::Move(_) if self.bots.is_thinking() => shell.out.remark(text::bots_turn()),
            PlayAction::Move(wanted) => self.play(shell, wanted),
            PlayAction::Resign if is_live => self.update_live(shell, TableRequest::Resign.into()),
            PlayAction::Resign => {
                if let Some(player) = self.control(shell).player_to_resign() {
                    self.put_out(shell, player, Exit::Resigned);
                }
            }
            PlayAction::Resume => {
                // Storing it brings in whatever another tab has played since.
                shell.library.edit(out);
                self.go_on(shell);
            }
            PlayAction::Rematch => self.start_rematch(shell, Game::rematch),
            PlayAction::Reshuffle => self.start_rematch(shell, Game::reshuffled_rematch),
            PlayAction::PlayOn => {
                shell.library.edit(out).play_on();
                self.go_on(shell);
                shell.announce_step(self.cell_names());
            }
            PlayAction::GiveTurn(_) if let Some(why) = S::why_full(shell.document(), 1, 1) => {
                shell.out.report(why)
            }
            PlayAction::GiveTurn(player) => shell.library.edit(out).give_turn(player),
            PlayAction::Rename(seat, name) => {
                shell.library.edit(out).seats.seat_mut(seat).name = name;
                shell.library.set_has_guests(false);
            }
            PlayAction::Recolour(player, colour) => {
                shell
                    .library
                    .edit(out)
                    .seats
                    .seat_mut(player.number())
                    .colour = Some(colour)
            }
            PlayAction::Seat(seat, level) => {
                shell.library.edit(out).seats.seat_mut(seat).bot = level;
                self.go_on(shell);
            }
        }
    }

    pub(super) fn start(&mut self, shell: &mut GameShell<S>, mut game: Game<S::Rules>) {
        let left = shell.library.open();
        if shell.screen.shows(&Dialog::ChangeGame)
            && game.seat_count() == left.document.seat_count()
        {
            game.continue_match_of(&left.document);
        }
        let unused = left.is_unused().then(|| left.id.clone());
        shell.library.open_new(game, &mut shell.out);
        if let Some(id) = unused {
            shell.library.forget(&id);
        }
        self.begin(shell);
    }

    fn start_rematch(
        &mut self,
        shell: &mut GameShell<S>,
        next: fn(&Game<S::Rules>) -> Game<S::Rules>,
    ) {
        let has_guests = shell.library.open().has_guests;
        self.start(shell, next(shell.document()));
        shell.library.set_has_guests(has_guests);
        let rules = shell.document().rules();
        if rules.has_swap2() {
            shell.out.remark(text::other_opens());
        } else if rules.has_fixed_starter() {
            shell.out.remark(text::sides_exchanged());
        }
    }

    /// Lets the game that has just been opened begin.
    pub(super) fn begin(&mut self, shell: &mut GameShell<S>) {
        self.catch_up(shell);
        self.own.on_play(shell, PlayEvent::Playing);
        self.go_on(shell);
        if shell.screen.panel() != Some(Panel::Console) {
            shell.out.show(ScreenAction::SetPanel(None));
        }
        shell.out.emit(Effect::Focus(FocusTarget::Board));
        shell.announce_step(self.cell_names());
    }

    /// The moves that are tried in a review get no reply, and cost no time.
    fn go_on(&mut self, shell: &GameShell<S>) {
        if !self.reviewer.is_open() {
            self.bots
                .resume_at(shell.document().history().shown_position());
        }
    }

    pub(super) fn tap(&mut self, shell: &mut GameShell<S>, cell: Cell, is_imprecise: bool) {
        let control = self.control(shell);
        let (is_live, may_move) = (control.is_live(), control.next_stone().is_some());
        let game = shell.document();
        if is_live && game.history().shown() != game.history().tip() {
            // A stone must not go on a board that its player has not seen.
            self.travel(shell, Travel::ToEnd);
            return shell.out.remark(text::back_to_the_game());
        }
        if let Some(mistake) = self.reviewer.mistake_bettered_at(game, cell) {
            return self.try_instead(shell, mistake.entry.step, cell.into());
        }
        let names = self.names(shell);
        if let Some(owner) = game.position().owner(cell) {
            let remark =
                (!game.is_over()).then(|| text::occupied_by(names.cell(cell), names.player(owner)));
            self.own.on_play(shell, PlayEvent::StoneTapped(cell));
            if let Some(remark) = remark {
                shell.out.remark(remark);
            }
            return;
        }
        if may_move
            && !self.bots.is_thinking()
            && let Some(foul) = S::Rules::foul_at(game, game.turn(), cell)
        {
            return shell.out.remark(text::is_forbidden(names.cell(cell), foul));
        }
        let needs_confirming = is_imprecise && may_move && !self.bots.is_thinking();
        if self.confirm_tap(shell, cell, needs_confirming) {
            self.update_play(shell, PlayAction::Move(cell.into()));
        }
    }

    /// Whether a tap is to be carried out, and not only previewed.
    pub(super) fn confirm_tap(
        &self,
        shell: &mut GameShell<S>,
        cell: Cell,
        is_imprecise: bool,
    ) -> bool {
        let is_confirmed = shell.pointer.confirms(cell, is_imprecise);
        if !is_confirmed {
            let name = self.names(shell).cell(cell);
            shell.out.remark(text::tap_again(name));
        }
        is_confirmed
    }

    /// For whoever is to move, in a game that is not live.
    pub(super) fn play(&mut self, shell: &mut GameShell<S>, wanted: Move) {
        if let Some(why) = S::why_full(shell.document(), 1, 1) {
            return shell.out.report(why);
        }
        let is_in_earnest = self.control(shell).is_in_earnest();
        let game = shell.library.document_mut();
        let thinking_time = self
            .stopwatch
            .thinking_time(game, game.turn(), shell.out.now);
        let is_timed = game.outcome().is_none();
        let made = if is_in_earnest {
            game.play(wanted)
        } else {
            game.try_out(wanted)
        };
        match made {
            Ok(()) if is_timed => game.charge_move(thinking_time),
            Ok(()) => {}
            Err(Illegal::Over) => return shell.out.remark(text::game_is_over()),
            // The page offers none of these.
            Err(Illegal::OffBoard | Illegal::Occupied(_) | Illegal::NotOnOffer | Illegal::Foul) => {
                return;
            }
        }
        self.on_step_played(shell);
        self.on_moved(shell);
        if let Some(seat) = shell.seat_against_bots() {
            self.ladder
                .note_result(shell.library.document(), seat, &mut shell.out);
        }
    }

    fn put_out(&mut self, shell: &mut GameShell<S>, player: Player, exit: Exit) {
        if shell.library.document_mut().put_out(player, exit) {
            self.on_step_played(shell);
            if !shell.document().is_over() {
                let name = self.names(shell).player(player);
                shell.out.remark(text::exit(&name, exit));
            }
        }
    }

    fn on_step_played(&mut self, shell: &mut GameShell<S>) {
        shell.library.note_new_step(&shell.out);

        self.stopwatch.end_turn();
        self.go_on(shell);
        self.own.on_play(shell, PlayEvent::BoardChanged);
        shell.announce_step(self.cell_names());
    }

    /// The shown step is a move that has just been made, here or at a table.
    pub(super) fn on_moved(&mut self, shell: &mut GameShell<S>) {
        self.moved_at = shell.now();
        shell.out.emit(Effect::Cue(Cue::Stone));
        self.own.on_play(shell, PlayEvent::Moved);
        let game = shell.document();
        let Some((mover, _)) = game.shown().made() else {
            return;
        };
        if game.is_over() {
            shell.out.clear_remark();
        } else if let Some(place) = game.standings().settled_place_of(mover) {
            let name = self.names(shell).player(mover);
            shell
                .out
                .remark(text::takes_place(name, text::place(place)));
        }
    }

    pub(super) fn travel(&mut self, shell: &mut GameShell<S>, travel: Travel) {
        let control = self.control(shell);
        let takes_back = travel == Travel::Undo && control.may_take_back();
        let brings_back = travel == Travel::Redo && !self.reviewer.is_open();
        let from = shell.document().history().shown();
        let target = match travel {
            Travel::Undo if control.is_live() => {
                return self.update_live(shell, LiveAction::AskTakeback);
            }
            Travel::Redo if control.is_live() => return,
            _ if shell.library.document_reached_by(travel).is_some() => None,
            Travel::Undo => control.step_for_undo(),
            Travel::Redo => control.step_for_redo(),
            _ => None,
        };
        self.own.on_play(shell, PlayEvent::Leaving);
        shell
            .library
            .travel(target.map_or(travel, Travel::To), &mut shell.out);
        let game = shell.library.document_mut();
        match target {
            Some(step) if takes_back => game.take_back_to(step),
            Some(_) if brings_back => game.bring_back_from(from),
            _ => {}
        }
    }

    /// Tells the bots and the clock whose turn it is.
    pub(super) fn follow_turn(&mut self, shell: &mut GameShell<S>) {
        let control = self.control(shell);
        let position = shell.document().history().shown_position();
        let mover = control.mover().filter(|_| !self.is_busy(shell));
        let turn = mover.map(|mover| Turn {
            position,
            mover,
            sitter: control.sitter_to_move(),
        });
        let is_watched = !shell.is_hidden && shell.screen.dialog().is_none();
        let is_timed = control.has_clock_started() && is_watched;
        self.bots.follow(position, turn);

        let on_the_clock = mover.filter(|_| is_timed && !self.bots.is_paused());
        let open = shell.library.open();
        for event in self
            .stopwatch
            .follow(&open.id, &open.document, on_the_clock, &mut shell.out)
        {
            self.on_clock(shell, event);
        }
    }

    pub(super) fn hear_other_tab(&mut self, shell: &mut GameShell<S>, message: &str) {
        let open = shell.library.open();
        if let Ok(news) = from_json(message)
            && let Some(event) = self
                .stopwatch
                .hear(news, &open.id, &open.document, shell.now())
        {
            self.on_clock(shell, event);
        }
    }

    fn on_clock(&mut self, shell: &mut GameShell<S>, event: ClockEvent) {
        match event {
            ClockEvent::Spent(turn, spent) => {
                if let Some(clock) = &mut shell.library.annotate().terms.clock {
                    clock.pause(turn, spent);
                }
            }
            ClockEvent::OutOfTime(player) => {
                self.put_out(shell, player, Exit::OutOfTime);
                if !shell.document().standings().is_playing(player) {
                    self.follow_turn(shell);
                }
            }
            ClockEvent::TakenOver => self.bots.pause(),
        }
    }
}
