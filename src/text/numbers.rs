//! Numbers and lists, as the language writes them.

use crate::text;

/// A count with its thousands set apart.
pub fn grouped(count: u64) -> String {
    if count < 1000 {
        return count.to_string();
    }
    let separator = text::thousands_separator();
    format!("{}{separator}{:03}", grouped(count / 1000), count % 1000)
}

pub fn kilobytes(bytes: usize) -> String {
    format!("{} kB", grouped(bytes as u64 / 1000))
}

pub fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    let words: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    words.join(", ")
}

pub fn decimal(number: f64) -> String {
    number.to_string().replace('.', text::decimal_separator())
}

/// How far a coordinate is from an origin, with its sign.
pub fn offset(coordinate: u64, origin: u64) -> String {
    let sign = if coordinate < origin { "−" } else { "" };
    format!("{sign}{}", coordinate.abs_diff(origin))
}
