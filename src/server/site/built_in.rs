//! Files that are a part of the program. They are served by the same code as a folder's.

use std::borrow::Cow;
use std::future::{Ready, ready};
use std::io::{self, Cursor, SeekFrom};
use std::path::{Component, Path, PathBuf};
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::{Duration, SystemTime};

use rust_embed::{Embed, EmbeddedFile};
use tokio::io::{AsyncRead, AsyncSeek, ReadBuf};
use tower_http::services::fs::{Backend, File, Metadata};

/// It stands in for the file system.
#[derive(Clone)]
pub struct BuiltIn {
    get: fn(&str) -> Option<EmbeddedFile>,
}

#[derive(Clone, Copy)]
pub enum Entry {
    /// The only folder that can be asked for, since no other has a page.
    Root,
    File {
        bytes: u64,
        modified: SystemTime,
    },
}

pub struct OpenFile {
    contents: Cursor<Cow<'static, [u8]>>,
    entry: Entry,
}

impl BuiltIn {
    pub fn of<Folder: Embed>() -> Self {
        Self { get: Folder::get }
    }

    fn find(&self, name: &str) -> io::Result<OpenFile> {
        let file = (self.get)(name).ok_or(io::ErrorKind::NotFound)?;
        let seconds = file.metadata.last_modified().unwrap_or_default();
        let entry = Entry::File {
            bytes: file.data.len() as u64,
            modified: SystemTime::UNIX_EPOCH + Duration::from_secs(seconds),
        };
        let contents = Cursor::new(file.data);
        Ok(OpenFile { contents, entry })
    }
}

/// Embedded files are named with slashes on every system, and with no `./` before them.
fn name_of(path: &Path) -> String {
    let parts = path.components().filter(|&part| part != Component::CurDir);
    Vec::from_iter(parts.map(|part| part.as_os_str().to_string_lossy())).join("/")
}

impl Backend for BuiltIn {
    type File = OpenFile;
    type Metadata = Entry;
    type OpenFuture = Ready<io::Result<OpenFile>>;
    type MetadataFuture = Ready<io::Result<Entry>>;

    fn open(&self, path: PathBuf) -> Self::OpenFuture {
        ready(self.find(&name_of(&path)))
    }

    fn metadata(&self, path: PathBuf) -> Self::MetadataFuture {
        ready(match name_of(&path).as_str() {
            "" => Ok(Entry::Root),
            name => self.find(name).map(|file| file.entry),
        })
    }
}

impl Metadata for Entry {
    fn is_dir(&self) -> bool {
        matches!(self, Self::Root)
    }

    fn modified(&self) -> io::Result<SystemTime> {
        match *self {
            Self::Root => Err(io::ErrorKind::Unsupported.into()),
            Self::File { modified, .. } => Ok(modified),
        }
    }

    fn len(&self) -> u64 {
        match *self {
            Self::Root => 0,
            Self::File { bytes, .. } => bytes,
        }
    }
}

impl File for OpenFile {
    type Metadata = Entry;
    type MetadataFuture<'a> = Ready<io::Result<Entry>>;

    fn metadata(&self) -> Self::MetadataFuture<'_> {
        ready(Ok(self.entry))
    }
}

impl AsyncRead for OpenFile {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.contents).poll_read(context, buffer)
    }
}

impl AsyncSeek for OpenFile {
    fn start_seek(mut self: Pin<&mut Self>, position: SeekFrom) -> io::Result<()> {
        Pin::new(&mut self.contents).start_seek(position)
    }

    fn poll_complete(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<u64>> {
        Pin::new(&mut self.contents).poll_complete(context)
    }
}

#[cfg(test)]
mod tests {
    use axum::body::{Body, to_bytes};
    use axum::http::{HeaderMap, Request};
    use tower_http::services::fs::{DefaultServeDirFallback, ServeDir};

    use super::*;

    #[derive(Embed)]
    #[folder = "styles"]
    struct Styles;

    async fn answer<B: Backend>(
        mut files: ServeDir<DefaultServeDirFallback, B>,
        path: &str,
        range: &str,
    ) -> (u16, HeaderMap, Vec<u8>) {
        let mut request = Request::get(path);
        if !range.is_empty() {
            request = request.header("range", range);
        }
        let Ok(response) = files.try_call(request.body(()).unwrap()).await else {
            return (404, HeaderMap::new(), Vec::new());
        };
        let (mut head, body) = response.into_parts();
        // A file's own time is finer than a second.
        head.headers.remove("etag");
        let bytes = to_bytes(Body::new(body), usize::MAX).await.unwrap();
        (head.status.as_u16(), head.headers, bytes.into())
    }

    #[tokio::test]
    async fn it_answers_as_the_folder_does() {
        for (path, range, status) in [
            ("/index.css", "", 200),
            ("/./index.css", "bytes=5-20", 206),
            ("/missing.css", "", 404),
            ("/../Cargo.toml", "", 404),
            ("/", "", 404),
        ] {
            let built_in = ServeDir::with_backend("", BuiltIn::of::<Styles>());
            let built_in = answer(built_in, path, range).await;
            assert_eq!(built_in.0, status, "{path}");
            assert_eq!(built_in, answer(ServeDir::new("styles"), path, range).await);
        }
    }
}
