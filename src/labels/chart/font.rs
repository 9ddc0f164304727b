//! The font of the names, and how much room a name needs in it. Lengths are in ems.

use std::sync::LazyLock;

use ttf_parser::{Face, GlyphId};

pub const FAMILY: &str = "Noto Sans";
/// As CSS lists it, with what stands in for the letters that it lacks.
pub const FAMILIES: &str = "'Noto Sans',sans-serif";
/// The part of the font that has Latin, Greek and Cyrillic letters.
pub static FILE: &[u8] = include_bytes!("../../web/static/maps/noto-sans.ttf");

/// The room above and below the baseline for a script that the font lacks.
const FALLBACK_ASCENT: f64 = 1.2;
const FALLBACK_DESCENT: f64 = 0.5;

static FACE: LazyLock<Face> =
    LazyLock::new(|| Face::parse(FILE, 0).expect("the built-in font is sound"));

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extent {
    pub width: f64,
    pub ascent: f64,
    pub descent: f64,
}

pub fn measure(text: &str) -> Extent {
    let mut extent = Extent {
        width: 0.0,
        ascent: ems(FACE.ascender()),
        descent: -ems(FACE.descender()),
    };
    let mut previous = None;
    for character in text.chars() {
        let glyph = FACE.glyph_index(character);
        if let Some(glyph) = glyph {
            extent.width += ems(FACE.glyph_hor_advance(glyph).unwrap_or(0));
            extent.width += previous.map_or(0.0, |previous| kerning(previous, glyph));
        } else {
            extent.width += fallback_width(character);
            extent.ascent = FALLBACK_ASCENT;
            extent.descent = FALLBACK_DESCENT;
        }
        previous = glyph;
    }
    extent
}

fn ems(units: impl Into<f64>) -> f64 {
    units.into() / f64::from(FACE.units_per_em())
}

fn kerning(left: GlyphId, right: GlyphId) -> f64 {
    let pairs = FACE
        .tables()
        .kern
        .and_then(|kern| kern.subtables.into_iter().next());
    ems(pairs
        .and_then(|pairs| pairs.glyphs_kerning(left, right))
        .unwrap_or(0))
}

/// The reader's own fonts draw such a character, so this is enough for it in the usual ones.
fn fallback_width(character: char) -> f64 {
    match character {
        // The rest of Latin, Greek and Cyrillic, and from Armenian to Arabic and Gujarati.
        '\u{100}'..='\u{aff}' | '\u{1e00}'..='\u{1fff}' => 1.0,
        // Thai and Lao.
        '\u{e00}'..='\u{eff}' => 0.9,
        // Chinese, Japanese and Korean.
        '\u{2e80}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}' | '\u{ff00}'..='\u{ffef}' => 1.05,
        // Emoji and the scripts of southern India are among the widest.
        _ => 1.5,
    }
}
