//! Where maps, tables and answers go on their way in.

use super::maps::{BuiltIn, is_table, title_of};
use super::{Edit, Labels, Shell, ShownAnswer, TablePreview};
use crate::app::{Dialog, Effect, Page, ScreenAction, TextFile};
use crate::labels::contest::{DEFAULT_SIZE, looks_like_an_answer};
use crate::labels::project::Project;
use crate::labels::table::first_damaged_line;
use crate::labels::{Answer, Map};
use crate::text;

impl Labels {
    /// On an empty map, the next tap adds the first city.
    fn open(&mut self, shell: &mut Shell, project: Project) {
        let is_empty = project.draft().source.city_count() == 0;
        shell.library.open_brought(project, &mut shell.out);
        self.catch_up(shell);
        self.selection.set_adding(is_empty);
    }

    /// Opens a table, a map of the contest, or an answer to the open one.
    pub(super) fn open_file(&mut self, shell: &mut Shell, file: &TextFile) {
        if is_table(file) {
            self.open_table(shell, file);
        } else if looks_like_an_answer(&file.text) {
            self.open_answer(shell, file);
        } else {
            self.open_contest_file(shell, file);
        }
    }

    /// The size that was typed counts only while it is in view.
    fn open_contest_file(&mut self, shell: &mut Shell, file: &TextFile) {
        let typed_size = shell
            .screen
            .shows(&Dialog::New)
            .then(|| self.typed_map.size());
        match Map::read(&file.text, typed_size.unwrap_or(DEFAULT_SIZE)) {
            Ok(map) => self.open(shell, Project::new(map, title_of(file).into())),
            Err(error) => return refuse(shell, &text::labels::parse_error(&error)),
        }
        if typed_size.is_some() {
            self.typed_map.set_size(None);
        }
        if let Some(line) = first_damaged_line(&file.text) {
            shell.out.report(text::map_unreadable_letters(line));
        }
    }

    pub(super) fn open_built_in(&mut self, shell: &mut Shell, map: BuiltIn) {
        match map.path() {
            Some(path) => shell.out.emit(Effect::Fetch(path)),
            None => self.open_fetched(shell, map, None),
        }
    }

    pub(super) fn open_fetched(&mut self, shell: &mut Shell, map: BuiltIn, file: Option<&str>) {
        match map.project(file) {
            Some(project) => self.open(shell, project),
            None => shell.out.report(text::cannot_fetch_map()),
        }
    }

    pub(super) fn open_typed_map(&mut self, shell: &mut Shell) {
        let is_blank = self.typed_map.text().trim().is_empty();
        match self
            .typed_map
            .take()
            .map(|map| Project::new(map, String::new()))
        {
            Some(project) if is_blank => {
                shell.library.open_new(project, &mut shell.out);
                self.catch_up(shell);
                self.selection.set_adding(true);
            }
            Some(project) => self.open(shell, project),
            None => {}
        }
    }

    fn open_table(&mut self, shell: &mut Shell, file: &TextFile) {
        let Some(preview) = TablePreview::read(file, &mut shell.out) else {
            return;
        };
        if self.preview.insert(preview).is_clear() {
            self.open_previewed(shell, true);
        } else {
            shell.out.show(ScreenAction::OpenDialog(Dialog::Columns));
        }
    }

    pub(super) fn preview_own_table(&mut self, shell: &mut Shell) {
        self.preview = TablePreview::of_project(shell.library.document(), &mut shell.out);
        if self.preview.is_some() {
            shell.out.show(ScreenAction::OpenDialog(Dialog::Columns));
        }
    }

    /// A new table makes a map, and the open map's own table makes a step of its history.
    pub(super) fn open_previewed(&mut self, shell: &mut Shell, is_unseen: bool) {
        let Some(preview) = self.preview.take_if(|preview| preview.import().is_some()) else {
            return;
        };
        shell.out.show(ScreenAction::CloseDialog);
        if preview.is_of_open_map() {
            if let Some(change) = preview.change_to(shell.document()) {
                self.edit(shell, Edit::Make(change));
            }
        } else if let Some(project) = preview.project() {
            self.open(shell, project);
            if let Some(notice) = preview.notice(is_unseen) {
                shell.out.show(ScreenAction::Notify(notice));
            }
        }
    }

    pub(super) fn reread_table(&mut self, shell: &mut Shell, file: &TextFile) {
        // The browser has only the last file that it was given, which may be a refused one.
        match self.preview.as_mut().filter(|preview| preview.is_of(file)) {
            Some(preview) => preview.reread(file, &mut shell.out),
            None => shell.out.report(text::open_it_again()),
        }
    }

    pub(super) fn open_answer(&mut self, shell: &mut Shell, file: &TextFile) {
        let map = shell.document().draft().source.map();
        let answer = match map.map(|map| Answer::read(&file.text, map)) {
            Some(Ok(answer)) => answer,
            Some(Err(error)) => return refuse(shell, &text::labels::parse_error(&error)),
            None => return refuse(shell, text::answer_needs_its_map()),
        };
        if shell.library.document_mut().open_answer(answer).is_err() {
            return shell.out.report(text::history_is_full());
        }
        shell.library.note_new_step(&shell.out);
        shell.out.show(ScreenAction::CloseDialog);
        shell.out.show(ScreenAction::DismissNotice);
        self.picture.choose(ShownAnswer::Theirs);
    }
}

fn refuse(shell: &mut Shell, why: &str) {
    shell.out.report(text::cannot_open(why));
}
