//! Taking the debugger to a line, or to the first difference from another program's output.

use super::{CELLS_EXPLAINED, Console, ConsoleEvent, DebugRequest, Suspect, TheirOutput, Verdict};
use crate::app::work::{Unfinished, Work};
use crate::app::{Dialog, Outbox, ScreenAction};
use crate::filotto::Game;
use crate::judge::{CellReason, Fault, cell_of, first_difference};
use crate::script::{Command, ScriptTarget, first_line};
use crate::{Board, text};

const LINES_COMPARED_AT_ONCE: usize = 4096;
const CHARACTERS_QUOTED: usize = 80;
/// How many lines before the current one are shown of a script too large for the editor.
const LINES_OF_CONTEXT: usize = 2;

impl Console {
    /// Takes the board back to the end of the run.
    pub(in crate::app::filotto) fn leave_debugger(&mut self, game: &mut Game) {
        if self.debugger.take().is_some() {
            game.show(game.history().shown());
        }
    }

    /// The board has gone elsewhere already.
    pub(in crate::app::filotto) fn forget_debugger(&mut self) {
        self.debugger = None;
    }

    /// Takes another version of the game to the debugger's line, and returns whether that is
    /// possible. If not, the debugger closes.
    pub(in crate::app::filotto) fn resume_debugger(&mut self, game: &mut Game) -> bool {
        self.debugger
            .take_if(|debugger| debugger.end != game.history().shown_position());
        if let Some(debugger) = &self.debugger {
            game.rewind(debugger.edits_after_line());
        }
        self.debugger.is_some()
    }

    /// Does a little of what the debugger has been asked.
    pub(in crate::app::filotto) fn advance_debugger(
        &mut self,
        game: &mut Game,
        out: &mut Outbox,
    ) -> Work {
        if let Some(request) = self
            .debugger
            .as_mut()
            .and_then(|debugger| debugger.first_request.take())
        {
            self.carry_out(request, game, out);
            return Err(Unfinished);
        }
        self.advance_comparison(game, out)?;
        self.explain_wrong_cells(game.board_mut())
    }

    pub(super) fn carry_out(&mut self, request: DebugRequest, game: &mut Game, out: &mut Outbox) {
        let Some(debugger) = &mut self.debugger else {
            return;
        };
        // A request that is still waiting is older than this one.
        debugger.first_request = None;
        match request {
            DebugRequest::Line(line) => self.step_to(line, game, out),
            DebugRequest::Compare(theirs) => {
                debugger.theirs = Some(theirs);
                debugger.verdict = Some(Verdict::Reading { lines_agreed: 0 });
                out.show(ScreenAction::CloseIfOpen(Dialog::Compare));
            }
        }
    }

    fn step_to(&mut self, line: usize, game: &mut Game, out: &mut Outbox) {
        let Some(debugger) = &mut self.debugger else {
            return;
        };
        let line = line.min(debugger.last_line());
        let typed = line
            .checked_sub(1)
            .and_then(|index| self.script.lines_from(index).next());
        let typed = typed.unwrap_or_default();
        debugger.line = line;
        debugger.command = first_line(typed.as_bytes()).command.ok().flatten();
        debugger.text = typed.trim().chars().take(CHARACTERS_QUOTED).collect();
        game.rewind(debugger.edits_after_line());

        // A list's first line is the echo of its command.
        let printed = debugger.printed_by(line);
        let second_line = self
            .transcript
            .lines_from(printed.start)
            .take(printed.len())
            .nth(1);
        let first_listed = second_line.and_then(|text| cell_of(&text));
        let subject = debugger.command.and_then(Command::cell).or(first_listed);
        self.events.push(ConsoleEvent::Stepped(subject));
        self.output_sought.ask_for(printed);
        self.excerpt_start = line.saturating_sub(LINES_OF_CONTEXT + 1);
        out.announce(text::reasons::debugger_status(line, &debugger.text));
    }

    /// Compares some more lines.
    fn advance_comparison(&mut self, game: &mut Game, out: &mut Outbox) -> Work {
        let Some(debugger) = &mut self.debugger else {
            return Ok(());
        };
        let (Some(theirs), Some(Verdict::Reading { lines_agreed })) =
            (debugger.theirs.clone(), &debugger.verdict)
        else {
            return Ok(());
        };
        let ours = debugger.output_from(&self.transcript, *lines_agreed);
        let pairs = ours
            .zip(theirs.text.lines_from(*lines_agreed))
            .take(LINES_COMPARED_AT_ONCE);
        let agree = |(ours, line): &(String, &str)| theirs.strictness.accepts(ours, line);
        let newly_agreed = pairs.take_while(agree).count();
        let lines_agreed = lines_agreed + newly_agreed;
        if newly_agreed == LINES_COMPARED_AT_ONCE {
            debugger.verdict = Some(Verdict::Reading { lines_agreed });
        } else {
            self.give_verdict(&theirs, lines_agreed, game, out);
        }
        Err(Unfinished)
    }

    fn give_verdict(
        &mut self,
        theirs: &TheirOutput,
        lines_agreed: usize,
        game: &mut Game,
        out: &mut Outbox,
    ) {
        let Some(debugger) = &mut self.debugger else {
            return;
        };
        let transcript = &self.transcript;
        // The last list that agrees may go on too far in theirs, so it is read again.
        let last_agreed = debugger.source_of(lines_agreed.saturating_sub(1));
        let start = last_agreed.map_or(0, |line| debugger.printed_by(line).start);
        let difference = first_difference(
            &mut debugger.output_from(transcript, start),
            &mut theirs.text.lines_from(start).map(String::from),
            theirs.strictness,
        );
        let difference = difference.or_else(|| theirs.missing_last_line_feed(start));
        let Some(mut difference) = difference else {
            debugger.verdict = Some(Verdict::Same);
            return self.step_to(usize::MAX, game, out);
        };

        let answer_start = start + difference.answer.start;
        let answer_length = difference.answer.len();
        difference.answer = answer_start..start + difference.answer.end;
        let (line, fault) = debugger.blame(&self.script, difference);
        let first_missing = match &fault {
            Fault::Cells { missing, .. } => missing.first().copied(),
            _ => None,
        };
        let offset_of_missing = first_missing.and_then(|cell| {
            let mut answer = debugger.output_from(transcript, answer_start);
            answer.position(|text| cell_of(&text) == Some(cell))
        });
        let first_unlike = || {
            let own = debugger.output_from(transcript, answer_start);
            let mut pairs = own
                .zip(theirs.text.lines_from(answer_start))
                .take(answer_length + 1);
            pairs.position(|(own, theirs)| own != theirs.trim_end())
        };
        let offset_of_fault = offset_of_missing
            .or_else(first_unlike)
            .unwrap_or(answer_length.saturating_sub(1));
        let suspects = None;
        debugger.verdict = Some(Verdict::Differs {
            line,
            fault,
            suspects,
        });
        self.step_to(line, game, out);
        let row = answer_start + offset_of_fault;
        self.output_sought.ask_for(row..row + 1);
    }

    /// Finds the reasons for a list's wrong cells.
    fn explain_wrong_cells(&mut self, board: &mut Board) -> Work {
        let Some(debugger) = &mut self.debugger else {
            return Ok(());
        };
        let Some(Verdict::Differs {
            line,
            fault: Fault::Cells { missing, extra, .. },
            suspects: suspects @ None,
        }) = &mut debugger.verdict
        else {
            return Ok(());
        };
        let Some(command) = debugger.command.filter(|_| *line == debugger.line) else {
            return Ok(());
        };
        let missing = missing
            .iter()
            .take(CELLS_EXPLAINED)
            .map(|&cell| (cell, true));
        let extra = extra
            .iter()
            .take(CELLS_EXPLAINED)
            .map(|&cell| (cell, false));
        let explain = |(cell, is_missing)| {
            let why = CellReason::of(board, command, cell)?;
            Some(Suspect {
                cell,
                is_missing,
                why,
            })
        };
        let explained = suspects.insert(missing.chain(extra).filter_map(explain).collect());
        let on_board = explained
            .iter()
            .find(|suspect| suspect.why != CellReason::OffBoard);
        let subject = on_board.map(|suspect| suspect.cell);
        self.events.push(ConsoleEvent::Stepped(subject));
        Err(Unfinished)
    }
}
