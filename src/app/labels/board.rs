//! Where taps, drags and edits go, and how the view follows them.

use super::{Edit, Labels, OpenMap, Shell, ShownAnswer, cell_of};
use crate::app::{BoardInput, ScreenAction};
use crate::labels::chart::{CELLS_PER_PIXEL, Style};
use crate::labels::project::{Change, Refusal};
use crate::{Cell, text};

/// A label of this many pixels' height can be read.
const READABLE_HEIGHT: f64 = 12.0;
/// How many letters' heights are shown around a city that is zoomed in on.
const LETTERS_OF_CONTEXT: u64 = 6;
/// Below this share of its size, a chart's names are only specks.
const ILLEGIBLE_SCALE: f64 = 0.4;
/// A chart's names can be read if it is shown at this share of its size.
const LEGIBLE_SCALE: f64 = 0.7;

impl Labels {
    pub(super) fn on_board(&mut self, shell: &mut Shell, input: BoardInput) {
        match input {
            BoardInput::Activate { cell, .. } if self.selection.is_adding() => {
                self.add_city(shell, cell)
            }
            BoardInput::Activate { cell, .. } => self.tap(shell, cell),
            BoardInput::Stroke { cells, .. } if cells.is_empty() => {}
            BoardInput::Stroke { cells, .. } => _ = self.selection.drag(cells.last().copied()),
            BoardInput::CancelStroke => _ = self.selection.drag(None),
            BoardInput::EndStroke => {
                if let Some((city, to)) = self.selection.drag(None) {
                    self.edit(shell, Edit::Move(city, to));
                }
            }
            BoardInput::Erase(cell) => {
                if let Some(city) = OpenMap::of(self, shell).city_near(cell) {
                    self.edit(shell, Edit::Make(Change::Remove(city)));
                }
            }
        }
    }

    /// A tap on one of the selected city's places pins its label there. Any other selects.
    fn tap(&mut self, shell: &mut Shell, cell: Cell) {
        let open = OpenMap::of(self, shell);
        if let (Some(city), None) = (self.selection.city(), open.city_near(cell))
            && let Some(position) = open.place_holding(city, cell)
        {
            return self.edit(shell, Edit::TogglePin(city, position));
        }
        self.selection.select(open.city_at(cell));
        self.selection.drag(None);
        match self.selection.city() {
            Some(city) => shell.pointer.put_cursor(self.scene.cell_of_city(city)),
            None => shell.pointer.retain(|kept| kept == cell),
        }
    }

    fn add_city(&mut self, shell: &mut Shell, cell: Cell) {
        let draft = shell.library.document().draft();
        let index = draft.source.city_count();
        let Some(change) = Edit::Add(cell).change(draft, &self.scene, &mut shell.out) else {
            return;
        };
        self.edit(shell, Edit::Make(change));
        let open = OpenMap::of(self, shell);
        let added = (index < open.source.city_count()).then_some(index);
        let panel = open.words().panel;
        self.selection = Default::default();
        self.selection.select(added);
        self.selection.toggle_moving();
        self.keep_cursor_on_selection(shell);
        shell.out.show(ScreenAction::SetPanel(Some(panel)));
    }

    pub(super) fn edit(&mut self, shell: &mut Shell, edit: Edit) {
        let project = shell.library.document_mut();
        if let Some(change) = edit.change(project.draft(), &self.scene, &mut shell.out) {
            let removes_a_city = matches!(change, Change::Remove(_));
            let outcome = project.make(change);
            if removes_a_city && outcome.is_ok() {
                self.selection.select(None);
            }
            self.follow_step(shell, outcome);
        }
    }

    pub(super) fn restyle(&mut self, shell: &mut Shell, style: Style) {
        let chart = shell.document().draft().source.chart();
        if chart.is_some_and(|chart| chart.style != style) {
            let outcome = shell.library.document_mut().restyle(style);
            self.follow_step(shell, outcome);
        }
    }

    fn follow_step(&mut self, shell: &mut Shell, outcome: Result<(), Refusal>) {
        match outcome {
            Err(Refusal::HistoryIsFull) => return shell.out.report(text::history_is_full()),
            Err(Refusal::Illegal) => return shell.out.remark(text::place_not_possible()),
            Ok(()) => shell.library.note_new_step(&shell.out),
        }
        let step = shell.library.document().history().shown_step();
        if step.released_a_pin() {
            shell.out.remark(text::pin_released());
        }
        shell.out.announce(text::labels::step(step));
        self.picture.choose(ShownAnswer::Ours);
        self.on_map_changed(shell);
    }

    pub(super) fn on_map_changed(&mut self, shell: &mut Shell) {
        self.refresh_scene(shell);
        self.keep_cursor_on_selection(shell);
        shell.searches.cancel(&mut shell.out);
        self.solver.on_map_changed(shell.document());
        self.picture.on_map_changed();
    }

    pub(super) fn refresh_scene(&mut self, shell: &mut Shell) {
        if self.scene.follow(shell.document()) {
            let instance = self.scene.instance();
            shell
                .view
                .set_side(instance.width.max(instance.height).into());
            shell.view.fit(self.scene.extent());
        }
    }

    /// Delete removes the city at the cursor, which must never be left on a neighbour.
    fn keep_cursor_on_selection(&self, shell: &mut Shell) {
        match shell.pointer.cursor().and(self.selection.city()) {
            Some(city) => shell.pointer.put_cursor(self.scene.cell_of_city(city)),
            None => shell.pointer.hide_cursor(),
        }
    }

    /// Selects a city, and brings it into view, close enough to read.
    pub(super) fn go_to_city(&mut self, shell: &mut Shell, index: usize) {
        let instance = self.scene.instance();
        let Some(&city) = instance.features.get(index) else {
            return;
        };
        let cell = cell_of(&city);
        if f64::from(city.height) * shell.view.camera().zoom < READABLE_HEIGHT {
            let context = u64::from(city.height) * LETTERS_OF_CONTEXT;
            let reach = self.scene.rect_of(instance.reach_of(&[city]));
            shell.view.fit(reach.widened(context));
        }
        self.selection.select(Some(index));
        shell.view.reveal(cell);
        shell.pointer.read_out(cell);
    }

    /// Shows a city's label too, however far away that is.
    pub(super) fn go_to_label(&mut self, shell: &mut Shell, index: usize) {
        self.go_to_city(shell, index);
        if let Some(label) = OpenMap::of(self, shell).label_of(index) {
            let city = self.scene.instance().features[index];
            let both = self.scene.rect_of(label.union(city.dot()));
            if !shell.view.camera().shows(both) {
                shell.view.fit(both.widened(city.height.into()));
            }
        }
    }

    /// On a small screen, shows the middle of a chart instead of all of it.
    pub(super) fn make_view_legible_if_needed(&mut self, shell: &mut Shell) {
        let camera = shell.view.camera();
        let scale = camera.zoom * CELLS_PER_PIXEL;
        let is_due = camera.has_size() && std::mem::take(&mut self.needs_legible_view);
        if is_due
            && scale < ILLEGIBLE_SCALE
            && let Some(central) = OpenMap::of(self, shell).central_dot()
        {
            shell
                .view
                .zoom(camera.middle(), LEGIBLE_SCALE / scale, None);
            shell.view.go_to(central);
        }
    }
}
