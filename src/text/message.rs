//! A line of a language's file: `key = text`, or `key(name, #count) = text`.

/// What comes before a parameter whose number chooses among the forms of a text.
pub const COUNT_MARK: char = '#';
pub const FORM_SEPARATOR: &str = " | ";

#[derive(Clone, Copy)]
pub struct Message<'a> {
    /// The key, and any parameters in brackets.
    pub head: &'a str,
    pub text: &'a str,
}

/// The lines that are neither blank nor comments, with their numbers.
pub fn lines(file: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = (1..).zip(file.trim_start_matches('\u{feff}').lines());
    lines.filter(|(_, line)| !line.trim().is_empty() && !line.starts_with('#'))
}

pub fn messages(file: &str) -> impl Iterator<Item = Message<'_>> {
    lines(file).filter_map(|(_, line)| Message::parse(line))
}

impl<'a> Message<'a> {
    pub fn parse(line: &'a str) -> Option<Self> {
        let (head, text) = line.split_once(" = ")?;
        Some(Self { head, text })
    }

    /// Each with its [`COUNT_MARK`], if it has one.
    pub fn parameters(self) -> impl Iterator<Item = &'a str> {
        let list = self.head.split_once('(').map(|(_, list)| list);
        list.into_iter()
            .flat_map(|list| list.trim_end_matches(')').split(", "))
    }
}

/// The rules of `plural_forms`, each as its pattern and the number of its form.
pub fn plural_rules(rules: &str) -> impl Iterator<Item = Option<(&str, usize)>> {
    rules.split(' ').map(|rule| {
        let (pattern, form) = rule.split_once(':')?;
        Some((pattern, form.parse().ok()?))
    })
}
