//! Why a file of any page cannot be opened.

use super::Site;
use crate::play::history::record::{MAX_NAME_LENGTH, Unreadable};
use crate::text;

pub fn too_large(max_bytes: usize) -> String {
    text::over_limit(max_bytes / 1_000_000)
}

pub fn unreadable_record(error: &Unreadable) -> String {
    match error {
        Unreadable::CutOff => text::cut_off().into(),
        Unreadable::Syntax { line, column } => text::bad_syntax(line, column),
        Unreadable::Json(detail) => text::bad_json(detail),
        Unreadable::OtherFormat(format) => match format.as_deref().and_then(Site::with_format) {
            Some(site) => text::other_page(site.title),
            None => text::not_a_record().into(),
        },
        Unreadable::Newer(found) => text::newer_format(found),
        Unreadable::LongName => text::name_too_long(MAX_NAME_LENGTH),
    }
}
