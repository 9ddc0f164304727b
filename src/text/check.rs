//! Holds a language's file against the English one. A text is found by its place in the file, so
//! the build stops at any fault.

use super::message::{COUNT_MARK, FORM_SEPARATOR, Message, lines, messages, plural_rules};

pub fn key(message: Message<'_>) -> &str {
    let before_parameters = message.head.split_once('(');
    before_parameters.map_or(message.head, |(key, _)| key)
}

pub fn find<'a>(file: &'a str, wanted: &str) -> Option<Message<'a>> {
    messages(file).find(|&message| key(message) == wanted)
}

pub fn faults(file: &str, english: &str) -> Vec<String> {
    let mut faults = Vec::new();
    let forms = find(file, "plural_forms").and_then(|rules| count_of_forms(rules.text));
    if forms.is_none() {
        faults.push("plural_forms: expected rules such as 1:1 *:2, the last for *".into());
    }
    let models = Vec::from_iter(messages(english));
    let mut seen = Vec::new();
    for (number, line) in lines(file) {
        let Some(message) = Message::parse(line) else {
            faults.push(format!("line {number}: expected key = text"));
            continue;
        };
        let own_key = key(message);
        let fault = match models.iter().find(|&&model| key(model) == own_key) {
            None => Some("English has no such key".into()),
            Some(_) if seen.contains(&own_key) => Some("it is there twice".into()),
            Some(model) if model.head != message.head => Some(format!("expected {}", model.head)),
            Some(_) => fault_of_arguments(message).or_else(|| fault_of_forms(message, forms?)),
        };
        faults.extend(fault.map(|fault| format!("line {number}: {own_key}: {fault}")));
        seen.push(own_key);
    }
    let keys = Vec::from_iter(models.into_iter().map(key));
    let missing = keys.iter().filter(|key| !seen.contains(key));
    faults.extend(missing.map(|key| format!("{key}: it is missing")));
    if faults.is_empty() {
        let misplaced = seen.iter().zip(&keys).find(|(own, key)| own != key);
        faults.extend(misplaced.map(|(own, key)| format!("{own}: expected {key} before it")));
    }
    faults
}

fn count_of_forms(rules: &str) -> Option<usize> {
    let rules: Vec<_> = plural_rules(rules).collect::<Option<_>>()?;
    let is_sound = |&(pattern, form): &(&str, usize)| {
        let digits = pattern.strip_prefix('*').unwrap_or(pattern);
        form > 0 && digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    let covers_every_count = rules.last()?.0 == "*";
    let most = rules.iter().map(|&(_, form)| form).max();
    most.filter(|_| covers_every_count && rules.iter().all(is_sound))
}

fn fault_of_arguments(message: Message) -> Option<String> {
    for rest in message.text.split('{').skip(1) {
        let Some((name, _)) = rest.split_once('}') else {
            return Some("a { is not closed".into());
        };
        let mut parameters = message.parameters();
        if !parameters.any(|parameter| parameter.trim_start_matches(COUNT_MARK) == name) {
            return Some(format!("{{{name}}} is no argument of it"));
        }
    }
    // A form can say its count in words.
    let mut needed = message
        .parameters()
        .filter(|name| !name.starts_with(COUNT_MARK));
    let is_in_every_form = |name: &str| {
        let mut forms = message.text.split(FORM_SEPARATOR);
        forms.all(|form| form.contains(&format!("{{{name}}}")))
    };
    let missing = needed.find(|name| !is_in_every_form(name))?;
    Some(format!("{{{missing}}} is missing"))
}

fn fault_of_forms(message: Message, plural_forms: usize) -> Option<String> {
    let is_counted = message.head.contains(COUNT_MARK);
    let expected = if is_counted { plural_forms } else { 1 };
    let found = message.text.split(FORM_SEPARATOR).count();
    (found != expected).then(|| format!("its forms are {found}; expected {expected}"))
}
