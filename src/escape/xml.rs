//! Keeping someone's text as text in an SVG.

/// For the content of an element. What XML cannot hold even escaped is replaced.
pub fn escaped(text: &str) -> String {
    let is_unfit =
        |character: char| character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}');
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(is_unfit, "\u{fffd}")
}
