//! The languages, and the texts of the one that is spoken now.

use std::cell::RefCell;
use std::fmt::Display;

use super::message::{COUNT_MARK, FORM_SEPARATOR, Message, messages, plural_rules};
use crate::text;

include!(concat!(env!("OUT_DIR"), "/languages.rs"));

thread_local!(static CURRENT: RefCell<Texts> = RefCell::new(Texts::at_start()));

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Language {
    /// It is also the name of its file.
    pub tag: &'static str,
    pub own_name: &'static str,
}

impl Language {
    const ENGLISH: Self = LANGUAGES[0];

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        LANGUAGES.iter().copied()
    }

    pub fn current() -> Self {
        CURRENT.with_borrow(|texts| texts.language)
    }

    pub fn of_tag(tag: &str) -> Option<Self> {
        Self::all().find(|language| language.tag == tag)
    }

    /// After the last comes the first.
    pub fn next(self) -> Self {
        let mut from_here = Self::all().skip_while(|&language| language != self);
        from_here.nth(1).unwrap_or(Self::ENGLISH)
    }

    /// A page has no file in its wasm, and fetches the one that it needs.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn file(self) -> &'static str {
        let own = FILES.iter().find(|(tag, _)| *tag == self.tag);
        own.map_or("", |(_, file)| file)
    }
}

/// All that is said in one language, in the order of the English file.
pub struct Texts {
    language: Language,
    messages: Vec<Message<'static>>,
}

impl Texts {
    /// `None` if the file is something else, such as a host's error page.
    pub fn read(language: Language, file: &'static str) -> Option<Self> {
        let messages = Vec::from_iter(messages(file));
        (messages.len() == MESSAGE_COUNT).then_some(Self { language, messages })
    }

    pub fn language(&self) -> Language {
        self.language
    }

    pub fn make_current(self) {
        CURRENT.set(self);
    }

    fn at_start() -> Self {
        let language = Language::ENGLISH;
        #[cfg(not(target_arch = "wasm32"))]
        let messages = messages(language.file()).collect();
        #[cfg(target_arch = "wasm32")]
        let messages = Vec::new();
        Self { language, messages }
    }
}

fn message(index: usize) -> Message<'static> {
    CURRENT.with_borrow(|texts| texts.messages[index])
}

pub(super) fn plain(index: usize) -> &'static str {
    message(index).text
}

pub(super) fn filled(index: usize, arguments: &[&dyn Display]) -> String {
    fill(message(index), arguments)
}

pub(super) fn counted(index: usize, count: u64, arguments: &[&dyn Display]) -> String {
    let message = message(index);
    let form = plural_form(text::plural_forms(), count);
    let text = message.text.split(FORM_SEPARATOR).nth(form - 1);
    let text = text.unwrap_or(message.text);
    fill(Message { text, ..message }, arguments)
}

/// The first form is 1.
pub(super) fn plural_form(rules: &str, count: u64) -> usize {
    let digits = count.to_string();
    let fits = |pattern: &str| match pattern.strip_prefix('*') {
        Some(ending) => digits.ends_with(ending),
        None => digits == pattern,
    };
    let mut rules = plural_rules(rules).flatten();
    rules
        .find(|(pattern, _)| fits(pattern))
        .map_or(1, |(_, form)| form)
}

/// Braces in an argument stay as they are.
fn fill(message: Message, arguments: &[&dyn Display]) -> String {
    let mut sentence = String::new();
    let mut rest = message.text;
    while let Some((before, placeholder)) = rest.split_once('{')
        && let Some((name, after)) = placeholder.split_once('}')
    {
        sentence += before;
        for (parameter, argument) in message.parameters().zip(arguments) {
            if parameter.trim_start_matches(COUNT_MARK) == name {
                sentence += &argument.to_string();
            }
        }
        rest = after;
    }
    sentence + rest
}
