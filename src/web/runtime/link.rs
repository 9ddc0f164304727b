//! What a URL's fragment can hold: a table's id, or a text, which is zlib-compressed by the browser
//! and then in URL-safe base64.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use js_sys::{Reflect, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{ReadableStreamDefaultReader, ReadableWritablePair};

use super::files;
use crate::app::LinkFault;
use crate::app::live::{
    Credentials, HOST_PREFIX, LiveAction, SEAT_PREFIX, TABLE_PREFIX, word_after,
};
use crate::play::history::link::{MAX_LINK_LENGTH, MAX_UNPACKED_BYTES};
use crate::web::browser::page_url;

const PREFIX: &str = "#game=";
/// After a game, it asks for the Study layout.
pub const STUDY_SUFFIX: &str = "&study";

// web-sys has these only among its unstable bindings.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(extends = ReadableWritablePair)]
    type CompressionStream;
    #[wasm_bindgen(constructor)]
    fn new(format: &str) -> CompressionStream;

    #[wasm_bindgen(extends = ReadableWritablePair)]
    type DecompressionStream;
    #[wasm_bindgen(constructor)]
    fn new(format: &str) -> DecompressionStream;
}

/// What a stream makes of some bytes. It stops reading past `MAX_UNPACKED_BYTES`.
async fn through(stream: ReadableWritablePair, bytes: &[u8]) -> Result<Vec<u8>, LinkFault> {
    let source = files::blob(&[bytes], "")
        .ok_or(LinkFault::Damaged)?
        .stream();
    let reader: ReadableStreamDefaultReader =
        source.pipe_through(&stream).get_reader().unchecked_into();
    let mut all = Vec::new();
    while all.len() <= MAX_UNPACKED_BYTES {
        let read = JsFuture::from(reader.read()).await;
        let value = read.and_then(|read| Reflect::get(&read, &"value".into()));
        match value.or(Err(LinkFault::Damaged))?.dyn_into::<Uint8Array>() {
            Ok(bytes) => all.extend(bytes.to_vec()),
            // The last read has no value.
            Err(_) => return Ok(all),
        }
    }
    Err(LinkFault::TooLarge)
}

pub fn invitation(page: &str, table: &str) -> String {
    format!("{page}{TABLE_PREFIX}{table}")
}

/// A browser sends no fragment to a server, so the token gets into no log.
pub fn seat_link(page: &str, table: &str, credentials: &Credentials) -> Option<String> {
    let part = |prefix, token: &Option<String>| Some(format!("{prefix}{}", token.as_ref()?));
    let parts = [
        part(HOST_PREFIX, &credentials.host_token),
        part(SEAT_PREFIX, &credentials.token),
    ];
    let tokens: String = parts.into_iter().flatten().collect();
    (!tokens.is_empty()).then(|| invitation(page, table) + &tokens)
}

/// What a fragment asks for, if it is that of an invitation or of a link to a seat.
pub fn read_invitation(fragment: &str) -> Option<LiveAction> {
    let after = |prefix| word_after(prefix, fragment);
    Some(LiveAction::Open {
        table: after(TABLE_PREFIX).filter(|id| !id.is_empty())?,
        offered: Credentials {
            token: after(SEAT_PREFIX),
            host_token: after(HOST_PREFIX),
            ..Credentials::default()
        },
    })
}

/// A fragment with `text` in it, unless that is too long to be unpacked.
pub async fn pack(text: &str) -> Option<String> {
    if text.len() > MAX_UNPACKED_BYTES {
        return None;
    }
    let compressed = through(CompressionStream::new("deflate").into(), text.as_bytes()).await;
    Some(format!(
        "{PREFIX}{}",
        URL_SAFE_NO_PAD.encode(compressed.ok()?)
    ))
}

/// This page's URL with `text` in it, or `None` if that would be too long.
pub async fn make(text: &str) -> Option<String> {
    let link = page_url() + &pack(text).await?;
    (link.len() <= MAX_LINK_LENGTH).then_some(link)
}

/// The text in what follows a link's [`PREFIX`].
pub async fn unpack(packed: &str) -> Result<String, LinkFault> {
    let compressed = URL_SAFE_NO_PAD.decode(packed).or(Err(LinkFault::Damaged))?;
    let text = through(DecompressionStream::new("deflate").into(), &compressed).await?;
    Ok(String::from_utf8_lossy(&text).into())
}
