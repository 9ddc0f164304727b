//! Documents on their way in and out: files, links and the clipboard.

use crate::notation::Reading;
use std::rc::Rc;

use crate::notation;
use crate::play::history::Scope;
use crate::text;

/// A file is taken for text unless a zero byte comes this early in it.
const BYTES_SNIFFED: usize = 4096;

/// A file's text, or a pasted one, which has no name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextFile {
    pub name: String,
    pub text: Rc<String>,
    /// Whether bytes that are not UTF-8 have become U+FFFD. A sound file may hold that character too.
    pub is_damaged: bool,
}

impl TextFile {
    pub fn pasted(text: impl Into<Rc<String>>) -> Self {
        Self {
            name: String::new(),
            text: text.into(),
            is_damaged: false,
        }
    }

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

    /// The file, or else why it is of no use.
    pub fn checked(mut self, max_bytes: usize) -> Result<Self, String> {
        // The browser drops a file's byte-order mark, but not one that was copied with a text.
        if let Some(text) = self.text.strip_prefix('\u{feff}') {
            self.text = Rc::new(text.into());
        }
        if self.text.len() > max_bytes {
            Err(text::too_large(max_bytes))
        } else if self.is_a_workbook() {
            Err(text::workbook(&self.name))
        } else if !self.is_text() {
            Err(text::not_text(&self.name))
        } else {
            Ok(self)
        }
    }

    pub fn is_record(&self) -> bool {
        self.text.trim_start().starts_with('{') || self.has_extension("json")
    }
}

#[derive(Clone)]
pub enum FileAction {
    /// Opens a record, or leaves the text to the page.
    Open(TextFile),
    /// With the record in the link.
    OpenLink(Result<String, LinkFault>),
    /// Opens the record that the notice is about in another way.
    Reread(Reading),
    /// Opens the dialog, with only what is shown.
    Share,
    SetScope(Scope),
    LinkMade(Sharing),
    Copy(String),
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
