//! Where a part puts what it wants of the world, and what it wants shown.

use super::storage::StorageRequest;
use super::{Effect, Notice, ScreenAction, Timer};
use crate::text;

pub struct Outbox {
    /// The time of the action at hand, in milliseconds since 1970.
    pub now: f64,
    pub random: fastrand::Rng,
    effects: Vec<Effect>,
    for_screen: Vec<ScreenAction>,
}

impl Outbox {
    pub fn new(seed: u64) -> Self {
        Self {
            now: 0.0,
            random: fastrand::Rng::with_seed(seed),
            effects: Vec::new(),
            for_screen: Vec::new(),
        }
    }

    pub fn emit(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    pub fn request(&mut self, request: StorageRequest) {
        self.emit(Effect::Storage(request));
    }

    pub fn set_timer(&mut self, milliseconds: u32, timer: Timer) {
        self.emit(Effect::SetTimer {
            milliseconds,
            timer,
        });
    }

    pub fn show(&mut self, action: ScreenAction) {
        self.for_screen.push(action);
    }

    pub fn remark(&mut self, remark: impl Into<String>) {
        self.show(ScreenAction::Notify(Notice::Remark(remark.into())));
    }

    pub fn clear_remark(&mut self) {
        self.show(ScreenAction::ClearRemark);
    }

    pub fn report(&mut self, problem: impl Into<String>) {
        self.show(ScreenAction::Notify(Notice::Problem(problem.into())));
    }

    pub fn announce(&mut self, sentence: impl Into<String>) {
        self.show(ScreenAction::Announce(sentence.into()));
    }

    /// Returns whether a change can go ahead, and says so if it must wait.
    pub fn admit_unless(&mut self, is_busy: bool) -> bool {
        if is_busy {
            self.remark(text::board_is_busy());
        } else {
            self.clear_remark();
        }
        !is_busy
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    pub fn take_screen_actions(&mut self) -> Vec<ScreenAction> {
        std::mem::take(&mut self.for_screen)
    }
}
