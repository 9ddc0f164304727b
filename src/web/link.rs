//! A text in the fragment of a URL: zlib-compressed by the browser, then in URL-safe base64.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use js_sys::{Reflect, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{ReadableStreamDefaultReader, ReadableWritablePair};

use super::{browser, files};

pub const MAX_LINK_LENGTH: usize = 8_000;
const MAX_UNPACKED_BYTES: usize = 1 << 20;
const PREFIX: &str = "#game=";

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

#[derive(Clone, Copy, Debug)]
pub enum Fault {
    Damaged,
    TooLarge,
}

/// What a stream makes of some bytes. It stops reading past `MAX_UNPACKED_BYTES`.
async fn through(stream: ReadableWritablePair, bytes: &[u8]) -> Result<Vec<u8>, Fault> {
    let source = files::blob([bytes], "").ok_or(Fault::Damaged)?.stream();
    let (reader, mut all) = (
        source
            .pipe_through(&stream)
            .get_reader()
            .unchecked_into::<ReadableStreamDefaultReader>(),
        Vec::new(),
    );
    while all.len() <= MAX_UNPACKED_BYTES {
        let read = JsFuture::from(reader.read())
            .await
            .and_then(|read| Reflect::get(&read, &"value".into()));
        match read.map_err(|_| Fault::Damaged)?.dyn_into::<Uint8Array>() {
            Ok(bytes) => all.extend(bytes.to_vec()),
            Err(_) => return Ok(all),
        }
    }
    Err(Fault::TooLarge)
}

fn page_url() -> String {
    let url = browser::window().location().href().unwrap_or_default();
    url.split('#').next().unwrap_or_default().into()
}

/// This page's URL with `text` in it, or `None` if that would be too long.
pub async fn make(text: &str) -> Option<String> {
    let text = Some(text.as_bytes()).filter(|text| text.len() <= MAX_UNPACKED_BYTES)?;
    let packed = through(CompressionStream::new("deflate").into(), text)
        .await
        .ok()?;
    Some(format!(
        "{}{PREFIX}{}",
        page_url(),
        URL_SAFE_NO_PAD.encode(packed)
    ))
    .filter(|link| link.len() <= MAX_LINK_LENGTH)
}

/// The text in this page's URL, if it has one. It is taken out, or a reload would open it again over the moves made since.
pub async fn take() -> Option<Result<String, Fault>> {
    let (window, fragment) = (browser::window(), browser::window().location().hash().ok()?);
    // A link at the end of a sentence often takes the punctuation with it.
    let packed = URL_SAFE_NO_PAD.decode(
        fragment
            .strip_prefix(PREFIX)?
            .trim_end_matches(['.', ',', ')', '!']),
    );
    let _ = window
        .history()
        .and_then(|history| history.replace_state_with_url(&JsValue::NULL, "", Some(&page_url())));
    let Ok(packed) = packed else {
        return Some(Err(Fault::Damaged));
    };
    Some(
        through(DecompressionStream::new("deflate").into(), &packed)
            .await
            .map(|text| String::from_utf8_lossy(&text).into()),
    )
}
