//! English and Italian. A message is a function that has both, so a missing one does not compile.

use std::cell::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    English,
    Italian,
}

thread_local!(static CURRENT: Cell<Language> = const { Cell::new(Language::English) });

impl Language {
    pub fn current() -> Self {
        CURRENT.get()
    }

    pub fn make_current(self) {
        CURRENT.set(self);
    }

    /// The language of a tag such as `it-CH`, if the pages speak it.
    pub fn of_tag(tag: &str) -> Option<Self> {
        let mut spoken = [Self::English, Self::Italian].into_iter();
        spoken.find(|language| tag.starts_with(language.tag()))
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
        match self {
            Self::English => english,
            Self::Italian => italian,
        }
    }
}

/// A count with its thousands set apart.
pub fn grouped(count: u64) -> String {
    if count < 1000 {
        return count.to_string();
    }
    let separator = Language::current().pick(',', '.');
    format!("{}{separator}{:03}", grouped(count / 1000), count % 1000)
}

/// Defines a function for each `name: "English", "Italiano";`. One that is written
/// `name(argument): "… {argument}", "… {argument}";` takes arguments.
macro_rules! messages {
    ($($name:ident $(($($argument:ident),+))?: $english:literal, $italian:literal;)*) => {
        $($crate::app::language::messages!(@one $name $(($($argument),+))? $english $italian);)*
    };
    (@one $name:ident $english:literal $italian:literal) => {
        pub fn $name() -> &'static str {
            $crate::app::language::Language::current().pick($english, $italian)
        }
    };
    (@one $name:ident ($($argument:ident),+) $english:literal $italian:literal) => {
        pub fn $name($($argument: impl std::fmt::Display),+) -> String {
            std::fmt::format($crate::app::language::Language::current().pick(
                format_args!($english, $($argument = $argument),+),
                format_args!($italian, $($argument = $argument),+),
            ))
        }
    };
}
pub(super) use messages;
