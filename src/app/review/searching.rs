//! Which position the worker analyses next: the shown one, or the review's.

use super::{Reviewer, RunningAnalysis, Shown, State, stamp_of};
use crate::play::analysis::{Analysis, Question, Subject};
use crate::play::history::PositionId;
use crate::play::{Game, Rules};
use crate::review::{Effort, Entry, USUAL_TIME};
use crate::worker::protocol::{Search, Searchable, Snapshot};

const MOVES_SHOWN: usize = 3;
/// A first look at the shown position takes this long, so that stepping stays quick.
const FIRST_LOOK_MS: u32 = 150;
/// So many glances take as long as one of a review's full searches.
const GLANCES_PER_SEARCH: u32 = 12;
/// The thinking time for which a review takes its usual time.
const USUAL_THINKING_MS: u32 = 1000;

pub struct ReviewJob {
    pub milliseconds: u32,
    target: Target,
}

enum Target {
    Entry(Box<Entry>, Effort),
    Shown(Shown),
    /// The entry whose move is a mistake, and the shown position that it has led to.
    Puzzle(Box<Entry>, PositionId),
}

impl ReviewJob {
    /// `None` unless its analysis is one to keep with the game.
    pub fn subject_to_save(&self) -> Option<Subject> {
        match &self.target {
            Target::Entry(entry, Effort::Full) => Some(entry.subject()),
            _ => None,
        }
    }
}

impl<R: Rules> Reviewer<R> {
    /// The shown position, if an analysis of it is wanted.
    fn shown_to_analyse(&self, game: &Game<R>) -> Option<Shown> {
        let is_wanted = match self.practice {
            Some(_) => self.attempted_move(game).is_some(),
            None => self.options.runs_analysis,
        };
        (is_wanted && self.is_open() && !game.is_over()).then(|| Shown {
            position: game.history().shown_position(),
            mover: game.turn(),
        })
    }

    fn analysis_of(&self, shown: Shown) -> Option<&RunningAnalysis> {
        self.running_analysis
            .as_ref()
            .filter(|running| running.shown == shown)
    }

    /// Of the shown position, with whether it has had its whole time.
    pub fn running_analysis(&self, game: &Game<R>) -> Option<(&Analysis, bool)> {
        let running = self.analysis_of(self.shown_to_analyse(game)?)?;
        Some((
            &running.analysis,
            running.milliseconds >= self.time_for_shown(),
        ))
    }

    /// A move that is tried again gets a review's time, so that the two compare.
    fn time_for_shown(&self) -> u32 {
        match self.practice {
            Some(_) => self.time_for_review(),
            None => self.options.thinking_ms(),
        }
    }

    fn time_for_review(&self) -> u32 {
        self.options.thinking_ms() * USUAL_TIME / USUAL_THINKING_MS
    }

    /// The shown position is analysed only while it is being played.
    pub(in crate::app) fn next_job(
        &self,
        game: &Game<R>,
        is_being_played: bool,
    ) -> Option<ReviewJob> {
        let look = |milliseconds: u32| {
            let shown = self.shown_to_analyse(game).filter(|_| is_being_played)?;
            let spent = self
                .analysis_of(shown)
                .map_or(0, |running| running.milliseconds);
            (spent < milliseconds).then_some(ReviewJob {
                milliseconds,
                target: Target::Shown(shown),
            })
        };
        let review = || {
            let (index, effort) = self.is_running().then(|| self.review.next_to_search())??;
            Some(ReviewJob {
                milliseconds: match effort {
                    Effort::Glance => self.time_for_review() / GLANCES_PER_SEARCH,
                    Effort::Full => self.time_for_review(),
                },
                target: Target::Entry(Box::new(self.review.entries[index].clone()), effort),
            })
        };
        let pose = || {
            let entry = self.mistake_to_pose(game)?.entry.clone();
            Some(ReviewJob {
                milliseconds: self.time_for_review(),
                target: Target::Puzzle(Box::new(entry), game.history().shown_position()),
            })
        };
        look(FIRST_LOOK_MS)
            .or_else(review)
            .or_else(pose)
            .or_else(|| look(self.time_for_shown()))
    }

    pub(in crate::app) fn wants(&self, job: &ReviewJob, game: &Game<R>) -> bool {
        match job.target {
            Target::Entry(..) => self.is_running(),
            Target::Puzzle(_, position) => {
                self.is_running() && position == game.history().shown_position()
            }
            Target::Shown(shown) => Some(shown) == self.shown_to_analyse(game),
        }
    }

    /// `None` if reaching the position needs more time. The game keeps its stones and its shown step.
    pub(in crate::app) fn search_for(
        &mut self,
        job: &ReviewJob,
        game: &mut Game<R>,
    ) -> Option<Search>
    where
        R: Searchable,
    {
        let (game, mover, question) = match &job.target {
            Target::Shown(shown) => (
                game,
                shown.mover,
                Question {
                    played: None,
                    count: MOVES_SHOWN,
                },
            ),
            Target::Entry(entry, _) => (self.cursor_at(entry, game), entry.mover, entry.question()),
            Target::Puzzle(entry, _) => {
                let snapshot = Snapshot::take(self.cursor_at(entry, game), entry.mover)?;
                return Some(Search::Pose(snapshot, entry.question().played?));
            }
        };
        Some(Search::Analysis(Snapshot::take(game, mover)?, question))
    }

    /// It is copied again if the game has gained that position since.
    fn cursor_at(&mut self, entry: &Entry, game: &Game<R>) -> &mut Game<R> {
        self.cursor.take_if(|cursor| {
            let history = cursor.history();
            !history.contains(entry.step) || history.position_id(entry.step) != entry.position
        });
        let cursor = self.cursor.get_or_insert_with(|| game.clone());
        if cursor.history().shown() != entry.step {
            cursor.show(entry.step);
        }
        cursor
    }

    /// Takes the result of a job that has no subject to save.
    pub(in crate::app) fn take_unsaved(
        &mut self,
        job: &ReviewJob,
        analysis: Analysis,
        game: &Game<R>,
    ) {
        match &job.target {
            &Target::Shown(shown) => {
                let milliseconds = job.milliseconds;
                self.running_analysis = Some(RunningAnalysis {
                    shown,
                    milliseconds,
                    analysis,
                });
            }
            Target::Entry(entry, _) if let Some(index) = self.index_of(entry.subject()) => {
                self.review.take_glance(index, analysis, &game.analyses);
            }
            _ => {}
        }
    }

    /// Takes in the one search that the game has just saved, which spares working all out again.
    pub(in crate::app) fn take_saved(&mut self, subject: Subject, game: &Game<R>) {
        if let Some(index) = self.index_of(subject) {
            self.review.update_from(index, &game.analyses);
            self.reviewed = Some(stamp_of(game));
        }
    }

    /// `None` if the main line has changed during the search, and no longer has its subject.
    fn index_of(&self, subject: Subject) -> Option<usize> {
        self.review
            .entries
            .iter()
            .rposition(|entry| entry.subject() == subject)
    }

    /// The shown position keeps what it has, and is not searched again.
    pub(in crate::app) fn stop(&mut self, game: &Game<R>) {
        let analysis = self
            .running_analysis(game)
            .map(|(analysis, _)| analysis.clone());
        self.running_analysis = self.shown_to_analyse(game).map(|shown| RunningAnalysis {
            shown,
            milliseconds: u32::MAX,
            analysis: analysis.unwrap_or_default(),
        });
        if self.is_running() {
            self.state = State::Stopped;
        }
    }
}
