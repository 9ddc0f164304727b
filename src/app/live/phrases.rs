//! The words of the reactions.

use crate::live::Phrase;
use crate::text;

pub fn words_of(phrase: Phrase) -> &'static str {
    match phrase {
        Phrase::Hello => text::hello(),
        Phrase::NiceMove => text::nice_move(),
        Phrase::Oops => text::oops(),
        Phrase::OneMoment => text::one_moment(),
        Phrase::Thanks => text::thanks(),
        Phrase::GoodGame => text::good_game(),
    }
}
