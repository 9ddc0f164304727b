//! Text and pictures on their way in and out: files, downloads and the clipboard.

use js_sys::{Array, JsString, Promise, Uint8Array};
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, BlobPropertyBag, File, FileReader, HtmlAnchorElement, HtmlCanvasElement, Url};

use super::browser;

/// A file's text, decoded by its byte-order mark. It stays a JavaScript string, since copying a large one takes long.
pub async fn read_text(file: &File) -> Option<JsString> {
    let reader = FileReader::new().ok()?;
    let done = Promise::new(&mut |resolve, _| reader.set_onloadend(Some(&resolve)));
    reader.read_as_text(file).ok()?;
    JsFuture::from(done).await.ok()?;
    reader.result().ok()?.dyn_into().ok()
}

/// One of the site's own files.
pub async fn fetch_text(path: &str) -> Option<String> {
    let response: web_sys::Response = JsFuture::from(browser::window().fetch_with_str(path))
        .await
        .ok()?
        .unchecked_into();
    JsFuture::from(response.text().ok().filter(|_| response.ok())?)
        .await
        .ok()?
        .as_string()
}

pub fn blob(parts: impl IntoIterator<Item = impl AsRef<[u8]>>, media_type: &str) -> Option<Blob> {
    let options = BlobPropertyBag::new();
    options.set_type(media_type);
    let parts: Array = parts
        .into_iter()
        .map(|part| Uint8Array::from(part.as_ref()))
        .collect();
    Blob::new_with_u8_array_sequence_and_options(&parts, &options).ok()
}

pub fn download(name: &str, contents: Option<Blob>) -> Option<()> {
    let (link, url) = (
        browser::create::<HtmlAnchorElement>("a")?,
        Url::create_object_url_with_blob(&contents?).ok()?,
    );
    link.set_href(&url);
    link.set_download(name);
    link.click();
    gloo_timers::callback::Timeout::new(60_000, move || _ = Url::revoke_object_url(&url)).forget();
    Some(())
}

pub fn download_picture(name: String, canvas: &HtmlCanvasElement) {
    let save = Closure::once_into_js(move |picture: Option<Blob>| _ = download(&name, picture));
    let _ = canvas.to_blob(save.unchecked_ref());
}

/// Starts copying at once, as browsers require, and tells later whether it was allowed.
pub fn copy(text: &str) -> impl Future<Output = bool> + use<> {
    let clipboard = Some(browser::window().navigator().clipboard())
        .filter(|clipboard| !clipboard.is_undefined());
    let written = clipboard.map(|clipboard| clipboard.write_text(text));
    async move {
        match written {
            Some(promise) => JsFuture::from(promise).await.is_ok(),
            None => false,
        }
    }
}
