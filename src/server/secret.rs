//! Ids and tokens that nobody can guess.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use sha2::{Digest, Sha256};

use crate::live::referee::TokenHash;

const ID_BYTES: usize = 12;

fn random_hex<const BYTES: usize>() -> String {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).expect("the system has random numbers");
    bytes.map(|byte| format!("{byte:02x}")).concat()
}

/// It is in hexadecimal, so that a link never ends in punctuation that a chat would cut off.
pub fn new_id() -> String {
    random_hex::<ID_BYTES>()
}

pub fn could_be_id(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// The same key always gives the same id, which tells nothing of the key.
pub fn id_for_key(key: &str) -> String {
    token_for_key("id", key)[..2 * ID_BYTES].into()
}

pub fn new_token() -> String {
    random_hex::<24>()
}

/// The same key always gives the same token, so a join can be retried though no token is stored.
pub fn token_for_key(id: &str, key: &str) -> String {
    let digest = Sha256::digest(format!("seat {id} {key}"));
    digest.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// A token is too long to guess, so its hash needs no salt and need not be slow.
pub fn hash(token: &str) -> TokenHash {
    TokenHash(URL_SAFE_NO_PAD.encode(Sha256::digest(token)))
}
