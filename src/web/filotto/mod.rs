//! The Filotto page.

mod action;
mod game;
mod paint;
mod state;
mod text;
mod transfer;
mod view;

pub use state::Filotto;

use js_sys::JsString;
use yew::Html;

use super::browser;
use super::shell::bots::BotAction;
use super::shell::view::{Export, Layout, Words};
use super::shell::{self, Arrival, Origin, Page, Popup, Site, Timeline, Touch};
use super::viewport::{Camera, Frame, Point, Tiling};
use crate::game::record::Record;
use crate::game::{Game, Preset};
use crate::script::Transcript;
use crate::{Cell, Rules};
use action::{Action, ConsoleAction, LookAction, OwnAction};
use state::{Desk, Mode, Request, Script, State};

type Store = shell::Store<Filotto>;

/// A longer output is not stored. Running the script again is quicker than that.
const MAX_OUTPUT_STORED: usize = 2_000_000;

impl Page for Filotto {
    const SITE: Site = Site::Filotto;
    const TILING: Tiling = Tiling::Squares;
    const MAX_FILE_BYTES: u32 = 200_000_000;
    const TEXTS: &[&str] = &["script", "output"];

    type Game = Game;
    type Action = OwnAction;
    type Desk = Desk;

    fn apply(state: &mut State, action: OwnAction) {
        match action {
            OwnAction::Game(action) => state.apply_to_game(action),
            OwnAction::Console(action) => state.apply_to_console(action),
            OwnAction::Look(action) => state.apply_to_look(action),
            OwnAction::Bots(action) => state.apply_to_bots(action),
            OwnAction::Open(record) => state.load(Ok(*record), Origin::OUTSIDE),
        }
    }

    fn touch(state: &mut State, touch: Touch) {
        state.touch(touch);
    }

    fn show(state: &mut State, step: usize) {
        state.show(step);
    }

    fn fit(state: &mut State) {
        state.fit_stones();
    }

    fn deselect(state: &mut State) {
        state.page.selected = None;
    }

    fn stop(state: &mut State) {
        state.stop();
    }

    fn hear(state: &mut State, answer: &str) {
        state.hear_advice(answer);
    }

    fn open(state: &mut State, json: &str, chunks: Vec<String>, origin: Origin) {
        let mut record = Record::from_json(json);
        if let Ok(record) = &mut record {
            record.script.extend(chunks);
        }
        state.load(record, origin);
    }

    fn open_file(store: &Store, contents: JsString, name: String) {
        transfer::open_file(store, contents, name);
    }

    fn leave(state: &mut State) {
        state.leave_debugger();
    }

    fn arrived(state: &mut State, arrival: Arrival) {
        state.arrived(arrival);
    }

    fn work(state: &mut State) -> bool {
        state.work()
    }

    fn reconsider(state: &mut State) {
        state.reconsider_bots();
    }

    fn is_changing(&self) -> bool {
        self.is_running_script()
    }

    fn opening(&self) -> Option<&Origin> {
        self.being_loaded()
    }

    fn desk(&self) -> Desk {
        let (prompts, script_name) = (
            self.console.prompts.clone(),
            self.console.script.name.clone(),
        );
        Desk {
            settings: self.settings.clone(),
            prompts,
            script_name,
            paused: self.bots.paused,
        }
    }

    fn restore(&mut self, desk: Desk, mut texts: Vec<Option<JsString>>) {
        if let Some(output) = texts
            .pop()
            .flatten()
            .filter(|output| output.ends_with("\n", output.length() as i32))
        {
            self.console
                .transcript
                .replace(Transcript::holding(browser::utf8(&output)));
        }
        if let Some(text) = texts.pop().flatten() {
            self.console.load(Script::new(text, desk.script_name));
        }
        (self.settings, self.console.prompts, self.bots.paused) =
            (desk.settings, desk.prompts, desk.paused);
    }

    fn text_changes(&self, index: usize) -> u64 {
        [self.console.script_changes, self.console.output_changes][index]
    }

    fn text(&self, index: usize) -> JsString {
        match (index, self.console.transcript.borrow()) {
            (0, _) => self.console.script.text.clone(),
            (_, output) if output.byte_count() <= MAX_OUTPUT_STORED => output.text().into(),
            _ => "".into(),
        }
    }

    fn describe(state: &State, cell: Cell) -> (String, String) {
        (cell.to_string(), state.describe_cell(cell))
    }

    fn describe_saved(facts: &[u64]) -> Option<(&'static str, String)> {
        let [n, k, h, stones] = *facts else {
            return None;
        };
        let rules = Rules::new(n, k, h).ok()?;
        Some((
            text::preset(Preset::of(rules)),
            format!("{} · {}", text::rules(rules), text::stones(stones)),
        ))
    }

    fn key(state: &State, key: &str) -> Option<Action> {
        let switch_to = |wanted| {
            LookAction::Mode(if state.mode() == wanted {
                Mode::Play
            } else {
                wanted
            })
            .into()
        };
        Some(match key {
            "w" => LookAction::FitBoard.into(),
            "g" => view::GO_TO.into(),
            "," | "." => LookAction::Jump {
                forward: key == ".",
            }
            .into(),
            "h" => Action::Own(OwnAction::Bots(BotAction::Hint)),
            "e" => switch_to(Mode::Edit),
            "i" => switch_to(Mode::Inspect),
            "c" => {
                browser::focus_soon(".prompt input");
                LookAction::Dock(true).into()
            }
            _ => return None,
        })
    }

    fn timeline(&self) -> Option<Timeline<OwnAction>> {
        Some((self.debugger.as_ref()?.line, |line| {
            OwnAction::Console(ConsoleAction::Debug(Request::Line(line)))
        }))
    }

    fn paint(frame: &Frame, state: &mut State) {
        paint::paint(frame, state);
    }

    fn takes_strokes(state: &State, _: Option<Cell>) -> bool {
        state.mode() == Mode::Edit
    }

    fn magnet(state: &mut State, camera: &Camera, point: Point) -> Option<Cell> {
        paint::stone_near(&mut state.document.game, camera, point)
    }

    fn words() -> Words {
        Words {
            new: text::new_game(),
            library: text::games(),
            file_kinds: text::file_kinds(),
            board: text::board(),
        }
    }

    fn layout(store: &Store, state: &State) -> Layout {
        view::layout(store, state)
    }

    fn dialog(store: &Store, state: &State, popup: &Popup) -> (&'static str, Html) {
        view::dialog(store, state, popup)
    }

    fn exports() -> Vec<Export<Self>> {
        vec![(
            text::export_script(),
            text::about_script(),
            transfer::save_position,
        )]
    }
}
