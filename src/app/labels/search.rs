//! Finding a city by its name.

use crate::labels::project::Source;
use crate::sorting::sort_by_key;

/// The letters that someone may well type without their accents, each after its plain form.
const ACCENTED: &str =
    "aàáâãäåāăą cçćč dďđ eèéêëēėęě gğ iìíîïīı lł nñńň oòóôõöøōő rř sśşšș tťţț uùúûüūůű yýÿ zźżž";

#[derive(Default)]
pub struct Search {
    query: String,
    /// The indices of the cities whose names have the query in them, the shortest names first.
    found: Vec<usize>,
}

impl Search {
    pub fn query(&self) -> &str {
        &self.query
    }

    pub fn found(&self) -> &[usize] {
        &self.found
    }

    pub(super) fn ask(&mut self, query: String, source: &Source) {
        self.query = query;
        self.refresh(source);
    }

    pub(super) fn refresh(&mut self, source: &Source) {
        let wanted = plain(self.query.trim());
        let is_match =
            |&city: &usize| !wanted.is_empty() && plain(source.name_of(city)).contains(&wanted);
        self.found = (0..source.city_count()).filter(is_match).collect();
        sort_by_key(&mut self.found, |&city| source.name_of(city).len());
    }
}

fn plain(text: &str) -> String {
    let without_accent = |letter: char| match letter {
        _ if letter.is_ascii() => Some(letter),
        _ => ACCENTED
            .split(' ')
            .find(|forms| forms.contains(letter))?
            .chars()
            .next(),
    };
    text.to_lowercase()
        .chars()
        .map(|letter| without_accent(letter).unwrap_or(letter))
        .collect()
}
