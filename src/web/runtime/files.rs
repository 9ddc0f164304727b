//! Text and pictures on their way in and out: files, downloads and the clipboard.

use gloo_timers::callback::Timeout;
use js_sys::{Array, JsString, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    Blob, BlobPropertyBag, Element, File, FileReader, HtmlAnchorElement, HtmlCanvasElement,
    HtmlElement, HtmlTextAreaElement, Response, Url,
};

use crate::app::Download;
use crate::web::browser;

/// A download must have started by then.
const URL_LIFETIME_MS: u32 = 60_000;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = document, js_name = execCommand)]
    fn exec_command(command: &str) -> bool;
}

/// A file's text, decoded by its byte-order mark or else in this encoding.
pub async fn read_text(file: &File, encoding: &str) -> Option<JsString> {
    let reader = FileReader::new().ok()?;
    let done = Promise::new(&mut |resolve, _| reader.set_onloadend(Some(&resolve)));
    reader.read_as_text_with_label(file, encoding).ok()?;
    JsFuture::from(done).await.ok()?;
    reader.result().ok()?.dyn_into().ok()
}

pub async fn is_utf8(file: &File) -> bool {
    let bytes = JsFuture::from(file.array_buffer()).await;
    bytes.is_ok_and(|bytes| str::from_utf8(&Uint8Array::new(&bytes).to_vec()).is_ok())
}

/// One of the site's own files.
pub async fn fetch_text(path: &str) -> Option<String> {
    let fetched = JsFuture::from(browser::window().fetch_with_str(path)).await;
    let response: Response = fetched.ok()?.unchecked_into();
    if !response.ok() {
        return None;
    }
    JsFuture::from(response.text().ok()?)
        .await
        .ok()?
        .as_string()
}

pub fn blob(parts: &[impl AsRef<[u8]>], media_type: &str) -> Option<Blob> {
    let options = BlobPropertyBag::new();
    options.set_type(media_type);
    let parts: Array = parts
        .iter()
        .map(|part| Uint8Array::from(part.as_ref()))
        .collect();
    Blob::new_with_u8_array_sequence_and_options(&parts, &options).ok()
}

pub fn download(download: &Download) {
    if let Some(contents) = blob(&download.parts, download.media_type) {
        download_blob(&download.name, &contents);
    }
}

pub fn download_picture(name: String, canvas: &HtmlCanvasElement) {
    let save = Closure::once_into_js(move |picture: Option<Blob>| {
        if let Some(picture) = picture {
            download_blob(&name, &picture);
        }
    });
    let _ = canvas.to_blob(save.unchecked_ref());
}

fn download_blob(name: &str, contents: &Blob) {
    if let Some(link) = browser::create::<HtmlAnchorElement>("a")
        && let Ok(url) = Url::create_object_url_with_blob(contents)
    {
        link.set_href(&url);
        link.set_download(name);
        link.click();
        Timeout::new(URL_LIFETIME_MS, move || drop(Url::revoke_object_url(&url))).forget();
    }
}

/// Starts copying at once, as browsers require, and tells later whether it was allowed.
pub fn copy(text: &str) -> impl Future<Output = bool> + use<> {
    // A page that is not a secure context, as over plain `http://`, has no clipboard.
    let clipboard = browser::window().navigator().clipboard();
    let written = (!clipboard.is_undefined()).then(|| clipboard.write_text(text));
    let was_copied = written.is_none() && copy_as_selection(text) == Some(true);
    async move {
        match written {
            Some(promise) => JsFuture::from(promise).await.is_ok(),
            None => was_copied,
        }
    }
}

/// Selects the text in a field that nobody sees, and has the browser copy that.
fn copy_as_selection(text: &str) -> Option<bool> {
    let field: HtmlTextAreaElement = browser::create("textarea")?;
    field.set_class_name("unseen");
    // A phone then shows no keyboard.
    field.set_read_only(true);
    field.set_value(text);
    // Nothing outside an open dialog can be selected.
    let parent: Element = browser::find("dialog[open]").or_else(|| browser::find("body"))?;
    let focused: Option<HtmlElement> = browser::find(":focus");
    parent.append_child(&field).ok()?;
    let _ = field.focus();
    let _ = field.set_selection_range(0, u32::MAX);
    let was_copied = exec_command("copy");
    field.remove();
    if let Some(focused) = focused {
        let _ = focused.focus();
    }
    Some(was_copied)
}
