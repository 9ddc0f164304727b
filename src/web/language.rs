//! English and Italian. A message is a function that has both, so a missing translation does not compile.

use std::cell::Cell;

use super::browser;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    English,
    Italian,
}

const KEY: &str = "filotto-language";

thread_local!(static CURRENT: Cell<Language> = const { Cell::new(Language::English) });

impl Language {
    pub fn current() -> Self {
        CURRENT.get()
    }

    /// The one that was chosen on any of the pages, or else the first of the browser's that they speak.
    pub fn preferred() -> Self {
        let tags = browser::window()
            .navigator()
            .languages()
            .to_vec()
            .into_iter()
            .filter_map(|tag| tag.as_string());
        let chosen = browser::window()
            .local_storage()
            .ok()
            .flatten()
            .and_then(|storage| storage.get_item(KEY).ok()?);
        let mut known = chosen.into_iter().chain(tags).filter_map(|tag| {
            [Self::English, Self::Italian]
                .into_iter()
                .find(|language| tag.starts_with(language.tag()))
        });
        known.next().unwrap_or(Self::English)
    }

    pub fn speak(self) {
        CURRENT.set(self);
        browser::document()
            .document_element()
            .map(|root| root.set_attribute("lang", self.tag()));
    }

    pub fn choose(self) {
        self.speak();
        browser::window()
            .local_storage()
            .ok()
            .flatten()
            .map(|storage| storage.set_item(KEY, self.tag()));
    }

    pub fn other(self) -> Self {
        self.pick(Self::Italian, Self::English)
    }

    pub fn tag(self) -> &'static str {
        self.pick("en", "it")
    }

    pub fn own_name(self) -> &'static str {
        self.pick("English", "Italiano")
    }

    pub fn pick<T>(self, english: T, italian: T) -> T {
        if self == Self::English {
            english
        } else {
            italian
        }
    }
}

/// A count with its thousands set apart.
pub fn grouped(count: u64) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!(
            "{}{}{:03}",
            grouped(count / 1000),
            Language::current().pick(',', '.'),
            count % 1000
        ),
    }
}

/// Defines `name: "English", "Italiano";` or `name(argument): "… {argument}", "… {argument}";` as functions.
macro_rules! messages {
    ($($name:ident $(($($argument:ident),+))?: $english:literal, $italian:literal;)*) => {
        $($crate::web::language::messages!(@one $name $(($($argument),+))? $english $italian);)*
    };
    (@one $name:ident $english:literal $italian:literal) => {
        pub fn $name() -> &'static str {
            $crate::web::language::Language::current().pick($english, $italian)
        }
    };
    (@one $name:ident ($($argument:ident),+) $english:literal $italian:literal) => {
        pub fn $name($($argument: impl std::fmt::Display),+) -> String {
            let language = $crate::web::language::Language::current();
            std::fmt::format(language.pick(format_args!($english, $($argument = $argument),+), format_args!($italian, $($argument = $argument),+)))
        }
    };
}
pub(crate) use messages;
