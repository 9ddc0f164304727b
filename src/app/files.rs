//! Documents on their way in and out: files, links and the clipboard.

use std::rc::Rc;

use super::{Dialog, Document, Download, Effect, Model, Page};
use crate::notation;
use crate::play::history::Scope;
use crate::play::history::link::{MAX_LINK_LENGTH, packed_in_link};
use crate::text;

/// A file is taken for text unless a zero byte comes this early in it.
const BYTES_SNIFFED: usize = 4096;
/// A title that is a file's name loses these in the name of a download.
const EXTENSIONS: [&str; 10] = [
    "sgf", "hsgf", "psq", "txt", "json", "geojson", "csv", "tsv", "dat", "in",
];

/// A file's text, or a pasted one, which has no name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextFile {
    pub name: String,
    pub text: Rc<String>,
    /// Whether bytes that are not UTF-8 have become U+FFFD. A sound file may hold that character too.
    pub is_damaged: bool,
}

impl TextFile {
    pub fn has_extension(&self, extension: &str) -> bool {
        let own = self.name.rsplit_once('.').map(|(_, own)| own);
        own.is_some_and(|own| own.eq_ignore_ascii_case(extension))
    }

    /// The encoding in which it must be read again, if its format names one.
    pub fn own_encoding(&self) -> Option<&str> {
        notation::encoding_of(&self.text)
    }

    fn is_text(&self) -> bool {
        !self.text.bytes().take(BYTES_SNIFFED).any(|byte| byte == 0)
    }

    fn is_a_workbook(&self) -> bool {
        let extensions = ["xlsx", "xls", "ods", "numbers"];
        !self.is_text()
            && extensions
                .iter()
                .any(|extension| self.has_extension(extension))
    }

    fn is_record(&self) -> bool {
        self.text.trim_start().starts_with('{') || self.has_extension("json")
    }
}

#[derive(Clone)]
pub enum FileAction {
    /// Opens a record, or leaves the text to the page.
    Open(TextFile),
    /// With the record in the link.
    OpenLink(Result<String, LinkFault>),
    /// With the right size for the record whose size was guessed.
    CorrectSize(u64),
    /// Opens the dialog, with only what is shown.
    Share,
    SetScope(Scope),
    LinkMade(Sharing),
    Copy(String),
    /// With whether the browser allowed it.
    Copied(bool),
    Export(Export),
}

/// What the dialog that shares a document offers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sharing {
    pub scope: Scope,
    /// `None` if the document does not fit one. It is empty while it is being made.
    pub link: Option<String>,
}

#[derive(Clone, Copy, Debug)]
pub enum LinkFault {
    Damaged,
    TooLarge,
}

/// What every document can be downloaded as.
#[derive(Clone, Copy, Debug)]
pub enum Export {
    /// All of it, since the browser cannot keep it.
    Record,
    SharedRecord,
    Picture,
}

impl<P: Page> Model<P> {
    pub(super) fn update_files(&mut self, action: FileAction) {
        match action {
            FileAction::Open(file) => self.with_text(file, Self::open_file),
            FileAction::OpenLink(Ok(record)) => self.open_file(TextFile {
                name: String::new(),
                text: Rc::new(record),
                is_damaged: false,
            }),
            FileAction::OpenLink(Err(LinkFault::Damaged)) => {
                self.report(text::cannot_open(text::damaged_link()));
            }
            FileAction::OpenLink(Err(LinkFault::TooLarge)) => {
                self.report(text::cannot_open(text::past_limits()));
            }
            FileAction::CorrectSize(size) => P::on_size_corrected(self, size),
            FileAction::Share => self.share(),
            FileAction::SetScope(scope) => {
                let link = Some(String::new());
                self.dialog = Some(Dialog::Share(Sharing { scope, link }));
                self.copy_outcome = None;
                self.make_link(scope);
            }
            FileAction::LinkMade(sharing) => {
                if sharing.scope == self.shared_scope() {
                    self.dialog = Some(Dialog::Share(sharing));
                }
            }
            FileAction::Copy(text) => self.emit(Effect::Copy(text)),
            FileAction::Copied(was_allowed) => self.on_copied(was_allowed),
            FileAction::Export(Export::Record) => {
                self.download_as("json", "application/json", &self.document().to_json());
            }
            FileAction::Export(Export::SharedRecord) => {
                let record = self.document().to_shared_json(self.shared_scope(), true);
                self.download_as("json", "application/json", &record);
            }
            FileAction::Export(Export::Picture) => {
                self.emit(Effect::DownloadPicture(self.file_name("png")));
            }
        }
    }

    /// Hands a file on, or says why it is of no use.
    pub(super) fn with_text(&mut self, mut file: TextFile, take: impl FnOnce(&mut Self, TextFile)) {
        // The browser drops a file's byte-order mark, but not one that was copied with a text.
        if let Some(text) = file.text.strip_prefix('\u{feff}') {
            file.text = Rc::new(text.into());
        }
        if file.text.len() > P::MAX_FILE_BYTES {
            self.report(text::too_large(P::MAX_FILE_BYTES));
        } else if file.is_a_workbook() {
            self.report(text::workbook(&file.name));
        } else if !file.is_text() {
            self.report(text::not_text(&file.name));
        } else {
            // If the last file was refused, this one may be the mended one.
            self.notice = None;
            take(self, file);
        }
    }

    fn open_file(&mut self, file: TextFile) {
        if let Some(packed) = packed_in_link(&file.text).filter(|_| !file.is_record()) {
            self.emit(Effect::UnpackLink(packed.into()));
        } else if file.is_record() && !P::claims_json(&file.text) {
            self.open_record(&file.text);
        } else {
            P::on_file(self, file);
        }
    }

    fn on_copied(&mut self, was_allowed: bool) {
        let outcome = if was_allowed {
            text::copied()
        } else {
            text::cannot_copy()
        };
        match self.dialog {
            Some(Dialog::Share(_) | Dialog::Table) => self.copy_outcome = Some(outcome),
            _ if was_allowed => self.remark(outcome),
            _ => self.report(outcome),
        }
    }

    fn share(&mut self) {
        self.copy_outcome = None;
        // A link with the moves so far is not what a live game's players mean to send.
        if P::has_invitation(self) {
            self.dialog = Some(Dialog::Table);
            return;
        }
        self.make_link(Scope::Shown);
    }

    fn make_link(&mut self, scope: Scope) {
        // Nothing in a record packs into less than half a character.
        if self.document().record_size() <= 2 * MAX_LINK_LENGTH {
            let record = self.document().to_shared_json(scope, false);
            self.emit(Effect::MakeLink(record, scope));
        } else {
            self.dialog = Some(Dialog::Share(Sharing { scope, link: None }));
        }
    }

    /// The history goes only while the dialog asks for it.
    pub(super) fn shared_scope(&self) -> Scope {
        match &self.dialog {
            Some(Dialog::Share(sharing)) => sharing.scope,
            _ => Scope::Shown,
        }
    }

    /// Downloads a text, under the name of the open document.
    pub(super) fn download_as(&mut self, extension: &str, media_type: &'static str, text: &str) {
        let download = Download::of_text(self.file_name(extension), media_type, text);
        self.emit(Effect::Download(download));
    }

    pub(super) fn file_name(&self, extension: &str) -> String {
        let title = self.document().title().trim();
        let is_known = |own: &str| {
            EXTENSIONS
                .iter()
                .any(|known| own.eq_ignore_ascii_case(known))
        };
        let parts = title.rsplit_once('.').filter(|(_, own)| is_known(own));
        match parts.map_or(title, |(stem, _)| stem) {
            "" => format!("{}.{extension}", P::FORMAT),
            stem => format!("{stem}.{extension}"),
        }
    }
}
