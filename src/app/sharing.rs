//! The open document on its way out: as a link, or as a download.

use super::{Dialog, Document, Download, Effect, Export, Form, ScreenAction, Sharing, Shell};
use crate::play::history::Scope;
use crate::play::history::link::MAX_LINK_LENGTH;

/// A title that is a file's name loses these in the name of a download.
const EXTENSIONS: [&str; 10] = [
    "sgf", "hsgf", "psq", "txt", "json", "geojson", "csv", "tsv", "dat", "in",
];

impl<D: Document> Shell<D> {
    /// The dialog opens once there is a link, or else at once.
    pub fn make_link(&mut self, scope: Scope) {
        // Nothing in a record packs into less than half a character.
        if self.document().record_size() <= 2 * MAX_LINK_LENGTH {
            let record = self.document().to_json(Form::Link(scope));
            self.out.emit(Effect::MakeLink(record, scope));
        } else {
            self.show_sharing(Sharing { scope, link: None });
        }
    }

    pub fn show_sharing(&mut self, sharing: Sharing) {
        self.out
            .show(ScreenAction::OpenDialog(Dialog::Share(sharing)));
    }

    /// The history goes only while the dialog asks for it.
    pub fn shared_scope(&self) -> Scope {
        match self.screen.dialog() {
            Some(Dialog::Share(sharing)) => sharing.scope,
            _ => Scope::Shown,
        }
    }

    pub fn export(&mut self, export: Export) {
        let form = match export {
            Export::Record => Form::Whole,
            Export::SharedRecord => Form::File(self.shared_scope()),
            Export::Picture => {
                return self
                    .out
                    .emit(Effect::DownloadPicture(self.file_name("png")));
            }
        };
        self.download_as("json", "application/json", &self.document().to_json(form));
    }

    /// Downloads a text, under the name of the open document.
    pub fn download_as(&mut self, extension: &str, media_type: &'static str, text: &str) {
        let download = Download::of_text(self.file_name(extension), media_type, text);
        self.out.emit(Effect::Download(download));
    }

    pub fn file_name(&self, extension: &str) -> String {
        let title = self.document().title().trim();
        let is_known = |own: &str| {
            EXTENSIONS
                .iter()
                .any(|known| own.eq_ignore_ascii_case(known))
        };
        let parts = title.rsplit_once('.').filter(|(_, own)| is_known(own));
        match parts.map_or(title, |(stem, _)| stem) {
            "" => format!("{}.{extension}", D::FORMAT),
            stem => format!("{stem}.{extension}"),
        }
    }
}
