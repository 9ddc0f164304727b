//! Serves the built pages.

#[cfg(any(feature = "built-in-pages", test))]
mod built_in;

use std::path::Path;
use std::sync::Arc;

use axum::Router;
use axum::extract::Request;
use axum::http::{StatusCode, Uri, header};
use axum::middleware::{Next, from_fn, from_fn_with_state};
use axum::response::{Html, IntoResponse};
use axum::routing::any;
use tower_http::compression::CompressionLayer;
use tower_http::services::fs::{Backend, DefaultServeDirFallback, ServeDir};

use super::Server;
use super::api::limit_requests;

/// Without a folder, it serves the pages that are built in, or else those in `dist`.
pub fn routes(server: &Arc<Server>, folder: Option<&Path>) -> Router {
    #[cfg(feature = "built-in-pages")]
    if folder.is_none() {
        #[derive(rust_embed::Embed)]
        #[folder = "dist"]
        // The linter needs no pages.
        #[allow_missing = true]
        struct Pages;

        if Pages::get("index.html").is_none() {
            tracing::warn!("no pages are built in; scripts/pack-server makes a server with them");
        }
        let pages = built_in::BuiltIn::of::<Pages>();
        return routes_for(server, ServeDir::with_backend("", pages));
    }
    let folder = folder.unwrap_or(Path::new("dist"));
    if !folder.join("index.html").exists() {
        tracing::warn!(
            "{} has no pages; scripts/build makes them",
            folder.display()
        );
    }
    routes_for(server, ServeDir::new(folder))
}

fn routes_for<B: Backend>(
    server: &Arc<Server>,
    files: ServeDir<DefaultServeDirFallback, B>,
) -> Router {
    let files = files
        .precompressed_br()
        .precompressed_gzip()
        .not_found_service(any(not_found));
    Router::new()
        .fallback_service(files)
        .layer(CompressionLayer::new())
        .layer(from_fn_with_state(server.clone(), limit_requests))
        .layer(from_fn(add_headers))
}

/// Its link is relative, since a proxy may have put the pages under any path.
async fn not_found(uri: Uri) -> Html<String> {
    let depth = uri.path().matches('/').count().saturating_sub(1);
    let home = format!("./{}", "../".repeat(depth));
    Html(include_str!("not_found.html").replace("{{ home }}", &home))
}

async fn add_headers(request: Request, next: Next) -> impl IntoResponse {
    let is_in_build = is_in_build(request.uri().path());
    let response = next.run(request).await;
    let is_found = response.status().is_success() || response.status() == StatusCode::NOT_MODIFIED;
    let caching = if is_in_build && is_found {
        "public, max-age=31536000, immutable"
    } else {
        "no-cache"
    };
    let headers = [
        (header::CACHE_CONTROL, caching),
        (header::VARY, "accept-encoding"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        // In another site's frame, a page could be made to take clicks that were not meant for it.
        (header::CONTENT_SECURITY_POLICY, "frame-ancestors 'self'"),
    ];
    (headers, response)
}

/// A build's folder is named by its checksum, so nothing in it ever changes.
fn is_in_build(path: &str) -> bool {
    let folder = path.trim_start_matches('/').split_once('/');
    folder.is_some_and(|(name, _)| name.parse::<u64>().is_ok())
}
