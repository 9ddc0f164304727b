//! Where each action and each event goes.

use serde::{Deserialize, Serialize};

use super::{Action, BuiltIn, Labels, LabelsAction, OpenMap, Shell, ShownAnswer};
use crate::Cell;
use crate::app::library::{Arrival, LibraryEvent};
use crate::app::storage::NamedText;
use crate::app::viewport::Tiling;
use crate::app::{Event, Page, Panel, ScreenAction};
use crate::labels::project::Project;
use crate::labels::table::is_json_table;
use crate::labels::{Solution, SolveOptions, legal_part};
use crate::play::history::StepId;
use crate::worker::protocol::{LabelsSearch, Search, SearchResult};

const TYPED_MAP_TEXT: &str = "map";

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    shown: ShownAnswer,
    seconds: u32,
    /// Of the next map that is opened from the dialog.
    size: Option<u32>,
}

impl Page for Labels {
    const TILING: Tiling = Tiling::Points;
    const MAX_FILE_BYTES: usize = crate::labels::MAX_FILE_BYTES;

    type Document = Project;
    type Action = LabelsAction;
    type Settings = Settings;

    fn update(&mut self, shell: &mut Shell, action: LabelsAction) {
        let count = shell.document().draft().source.city_count();
        let selected = self.selection.city();
        let step_by = |by: usize| selected.map_or(0, |city| (city + by) % count);
        match action {
            LabelsAction::TypeMap(text) => self.typed_map.set_text(text.into()),
            LabelsAction::SetMapSize(size) => self.typed_map.set_size(size),
            LabelsAction::ShowAnswer(shown) => self.picture.choose(shown),
            LabelsAction::SetSeconds(seconds) => self.solver.set_seconds(seconds),
            LabelsAction::Choose(choice) => {
                if let Some(preview) = &mut self.preview {
                    preview.choose(choice);
                }
            }
            LabelsAction::Reread(file) => {
                if let Some(file) = shell.accept(file, Self::MAX_FILE_BYTES) {
                    self.reread_table(shell, &file);
                }
            }
            LabelsAction::OpenAnswer(file) => {
                let file = shell.accept(file, Self::MAX_FILE_BYTES);
                if let Some(file) = file.filter(|_| self.may_change(shell)) {
                    self.open_answer(shell, &file);
                }
            }
            LabelsAction::Search(query) => self.search.ask(query, &shell.document().draft().source),
            LabelsAction::Select(city) => self.go_to_city(shell, city),
            LabelsAction::ShowFault(fault) => self.go_to_label(shell, fault.labels()[0]),
            LabelsAction::SelectPrevious => {
                self.go_to_city(shell, step_by(count.saturating_sub(1)))
            }
            LabelsAction::SelectNext => self.go_to_city(shell, step_by(1)),
            LabelsAction::ToggleAdding => self.selection.set_adding(!self.selection.is_adding()),
            LabelsAction::ToggleMoving => self.selection.toggle_moving(),
            LabelsAction::Export(kind) => self.waiting_export = Some(kind),

            // The others wait for the open map.
            _ if !self.may_change(shell) => {}
            LabelsAction::OpenBuiltIn(map) => self.open_built_in(shell, map),
            LabelsAction::OpenTypedMap => self.open_typed_map(shell),
            LabelsAction::ChooseColumns => self.preview_own_table(shell),
            LabelsAction::OpenPreviewed => self.open_previewed(shell, false),
            LabelsAction::Restyle(style) => self.restyle(shell, style),
            LabelsAction::Edit(edit) => self.edit(shell, edit),
            LabelsAction::Solve => {
                self.solver.set_due(true);
                self.picture.choose(ShownAnswer::Ours);
            }
        }
    }

    fn on(&mut self, shell: &mut Shell, event: Event) {
        match event {
            Event::Board(input) => self.on_board(shell, input),
            Event::Travel(travel) => shell.library.travel(travel, &mut shell.out),
            Event::File(file) if self.may_change(shell) => self.open_file(shell, &file),
            Event::Fetched { path, text } => match BuiltIn::at(path) {
                None => self.scene.take_outlines(path, text, &mut shell.out),
                Some(map) if self.may_change(shell) => {
                    self.open_fetched(shell, map, text.as_deref())
                }
                Some(_) => {}
            },
            Event::Found(SearchResult::Labels(solution)) => {
                if let Some(own) = self.solver.on_found(solution) {
                    self.take_solution(shell, &own);
                }
            }
            Event::Library(LibraryEvent::Arrived(arrival)) => self.on_arrival(shell, arrival),
            Event::Library(LibraryEvent::StepShown { left }) => self.on_step_shown(shell, left),
            Event::Library(LibraryEvent::Updated) => {
                self.selection.select(None);
                self.on_map_changed(shell);
            }
            Event::FirstVisit => {
                // On a phone this shows the button that opens a spreadsheet.
                shell.out.show(ScreenAction::SetPanel(Some(Panel::Map)));
            }
            Event::Fit => shell.view.fit(self.scene.extent()),
            Event::Deselect => self.selection = Default::default(),
            Event::Stop => self.stop_solving(shell),
            _ => {}
        }
    }

    fn refresh(&mut self, shell: &mut Shell) {
        self.refresh_scene(shell);
        // Until the stored map is back, the open one is only a stand-in.
        let is_busy = self.is_busy(shell);
        if !is_busy {
            let source = &shell.library.document().draft().source;
            self.scene.refresh_backdrop(source, &mut shell.out);
            self.solve_if_needed(shell);
        }
        self.refresh_picture(shell);
        let open = OpenMap::of(self, shell);
        if let Some(kind) = self
            .waiting_export
            .filter(|kind| kind.is_ready(open, is_busy))
        {
            if let Some(effect) = kind.effect(open, shell) {
                shell.out.emit(effect);
            }
            self.waiting_export = None;
        }
    }

    fn settings(&self) -> Settings {
        Settings {
            shown: self.picture.chosen(),
            seconds: self.solver.chosen_seconds(),
            size: self.typed_map.typed_size(),
        }
    }

    fn texts(&self) -> Vec<NamedText> {
        Vec::from_iter(NamedText::unless_empty(
            TYPED_MAP_TEXT,
            self.typed_map.text(),
        ))
    }

    fn restore(&mut self, settings: Settings, texts: &[NamedText], _: bool) {
        self.picture.choose(settings.shown);
        self.solver.set_seconds(settings.seconds);
        self.typed_map.set_size(settings.size);
        self.typed_map
            .set_text(NamedText::find(texts, TYPED_MAP_TEXT));
    }

    fn claims_json(json: &str) -> bool {
        is_json_table(json)
    }

    fn action_for_key(&self, _: &Shell, key: &str) -> Option<Action> {
        Some(Action::Page(match key {
            "," => LabelsAction::SelectPrevious,
            "." => LabelsAction::SelectNext,
            "a" => LabelsAction::ToggleAdding,
            "s" => LabelsAction::Solve,
            _ => return None,
        }))
    }

    fn describe_cell(&self, shell: &Shell, cell: Cell) -> (String, String) {
        OpenMap::of(self, shell).describe_cell(cell)
    }

    fn takes_strokes(&self, shell: &Shell, from: Option<Cell>, by_finger: bool) -> bool {
        let open = OpenMap::of(self, shell);
        // Names fill a map, and a finger must still be able to pan it.
        let may_be_dragged = |city| !by_finger || Some(city) == self.selection.city();
        from.is_some_and(|cell| {
            open.grabs_dot(cell) || open.name_at(cell).is_some_and(may_be_dragged)
        })
    }
}

impl Labels {
    fn on_arrival(&mut self, shell: &mut Shell, arrival: Arrival) {
        let left = std::mem::take(self);
        self.scene = left.scene;
        self.solver = left.solver;
        self.typed_map.set_text(left.typed_map.text().clone());
        self.typed_map.set_size(left.typed_map.typed_size());
        if arrival != Arrival::Chosen {
            self.picture.choose(left.picture.chosen());
        }
        self.scene.forget_map();
        self.on_map_changed(shell);
        shell.view.fit(self.scene.extent());
        if let Some(saved) = arrival.bookmark().view {
            shell.view.restore(saved);
        }
        let words = OpenMap::of(self, shell).words();
        let panel = match shell.screen.panel() {
            Some(Panel::Answer | Panel::Map) => words.panels[0],
            Some(Panel::City | Panel::Point) => words.panel,
            _ => return,
        };
        shell.out.show(ScreenAction::SetPanel(Some(panel)));
    }

    fn on_step_shown(&mut self, shell: &mut Shell, left: StepId) {
        let history = shell.document().history();
        let shown = history.shown();
        let route = history.route(left, shown);
        let mut steps = route.to_undo.into_iter().chain(route.to_redo);
        // A city that comes or goes changes the others' indices.
        if steps.any(|id| history.step(id).change.alters_count()) {
            self.selection.select(None);
        }
        if history.shown_step().answer().is_some() {
            self.picture.choose(ShownAnswer::Theirs);
        }
        self.on_map_changed(shell);
        self.refresh_picture(shell);
        let open = OpenMap::of(self, shell);
        let sentences = format!("{}. {}", open.describe_step(shown), open.describe_answer());
        shell.out.announce(sentences);
    }

    fn refresh_picture(&mut self, shell: &Shell) {
        let is_solving = OpenMap::of(self, shell).is_solving();
        self.picture
            .refresh(shell.document(), &self.scene, is_solving);
    }

    fn solve_if_needed(&mut self, shell: &mut Shell) {
        let project = shell.document();
        let is_theirs = self.picture.shown(project) == ShownAnswer::Theirs;
        let wants_score = is_theirs && !shell.searches.is_searching();
        if let Some(pins) = self.solver.start(project, wants_score) {
            let earlier = self.picture.last_solved().to_vec();
            let search = Search::Labels(LabelsSearch {
                instance: self.scene.instance().clone(),
                options: SolveOptions { pins, earlier },
            });
            let milliseconds = self.solver.seconds() * 1000;
            shell.searches.start(search, milliseconds, &mut shell.out);
        }
    }

    /// A search that ends before its first answer leaves the pins as the answer.
    fn stop_solving(&mut self, shell: &mut Shell) {
        self.solver.set_due(false);
        if shell.document().solution().is_none() {
            let instance = self.scene.instance();
            let placing = legal_part(instance, &shell.document().draft().pins);
            self.take_solution(shell, &Solution::unproven(instance, placing));
        }
    }

    /// A solution is stored, but does not count as someone's work in this tab.
    fn take_solution(&self, shell: &mut Shell, new: &Solution) {
        if shell.library.document_mut().improve_solution(new) {
            shell.library.annotate();
        }
        let open = OpenMap::of(self, shell);
        if let Some(best) = open
            .project
            .solution()
            .filter(|_| !shell.searches.is_searching())
        {
            shell.out.announce(open.verdict(best));
        }
    }
}
