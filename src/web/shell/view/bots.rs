//! What is shown of bots and hints: the status, the bulb, and the marks on the board.

use crate::Cell;
use crate::web::shell::bots::{BotAction, Opponents, Task};
use crate::web::shell::{Action, State, Store, text};
use crate::web::viewport::{Frame, Point};
use crate::web::widgets::{Icon, Tag, button, icon_button, tagged, truth};

impl<P: Opponents> State<P> {
    /// Adds the sentence about whose turn it is to the status, or what a bot or a hint has to say instead.
    pub fn with_turn(&self, store: &Store<P>, status: Tag, name: &str) -> Tag {
        let bots = self.page.bots();
        let (sentence, offer) = match (bots.task, &bots.hint) {
            (Some(Task::Move), _) => (text::thinking(name), Some((text::stop(), Action::Stop))),
            (Some(Task::Hint), _) => (
                text::seeking_hint().into(),
                Some((text::stop(), Action::Stop)),
            ),
            (None, Some(advice)) => (self.describe_hint(advice), None),
            _ => (
                text::to_move(name),
                P::is_bots_turn(self)
                    .then(|| (text::resume(), Action::Own(P::wrap(BotAction::Resume)))),
            ),
        };
        status
            .with(tagged("span.sentence", sentence))
            .with(offer.map(|(label, action)| button("button.small", store.on(action)).with(label)))
    }

    pub fn hint_button(&self, store: &Store<P>) -> Tag {
        let bots = self.page.bots();
        let (enabled, onclick) = (
            P::is_live(self) && bots.task != Some(Task::Move),
            store.on(Action::Own(P::wrap(BotAction::Hint))),
        );
        icon_button(Icon::Bulb, text::hint(), enabled, onclick).attr(
            "aria-pressed",
            truth(bots.hint.is_some() || bots.task == Some(Task::Hint)),
        )
    }

    /// A forced win is numbered, with the replies hollow. Otherwise the best moves are lettered.
    /// The marks are square, since stones are round and have numbers too.
    pub fn paint_hint(&self, frame: &Frame, players: u64) {
        let Some(advice) = &self.page.bots().hint else {
            return;
        };
        let (radius, accent, paper) = (
            (0.34 * frame.camera.zoom).max(6.0),
            frame.property("--accent"),
            frame.property("--on-accent"),
        );
        let line: Vec<Cell> = advice.line().collect();
        frame.set_font(700, 1.15 * radius);
        for (index, cell) in (0..).zip(if line.is_empty() {
            advice.moves().collect()
        } else {
            line.clone()
        }) {
            let (at, is_own) = (
                frame.camera.centre_of(cell),
                if line.is_empty() {
                    index == 0
                } else {
                    index % players == 0
                },
            );
            let sign = if line.is_empty() {
                char::from(b'A' + index as u8).into()
            } else {
                (index + 1).to_string()
            };
            frame.pen.begin_path();
            frame
                .pen
                .rect(at.x - radius, at.y - radius, 2.0 * radius, 2.0 * radius);
            frame.fill(if is_own { &accent } else { &paper });
            frame.stroke(&accent, 2.0);
            frame
                .pen
                .set_fill_style_str(if is_own { &paper } else { &accent });
            frame.text(
                &sign,
                Point {
                    y: at.y + 0.07 * radius,
                    ..at
                },
            );
        }
    }
}
