//! What whoever runs a server meets: pages, the log, and stopping.

use std::fs;

use serde_json::json;

use crate::harness::{Deployment, Game, Kind, command, request};

#[test]
fn pages_are_compressed_and_only_a_build_is_cached_for_good() {
    let site = Deployment::start(Kind::Sqlite, &[]);
    let text = "filotto ".repeat(1000);
    fs::create_dir_all(site.file("dist/123")).unwrap();
    for name in ["dist/index.html", "dist/123/app_bg.wasm"] {
        fs::write(site.file(name), &text).unwrap();
    }
    let gzip = [("accept-encoding", "gzip")];
    let wasm = request(&site, "GET /123/app_bg.wasm", &gzip, "");
    assert_eq!(wasm.headers["content-type"], "application/wasm");
    assert_eq!(wasm.headers["content-encoding"], "gzip");
    assert!(wasm.bytes.len() < text.len() / 10);
    let caching = "public, max-age=31536000, immutable";
    assert_eq!(wasm.headers["cache-control"], caching);

    let page = request(&site, "GET /", &[], "");
    assert_eq!(page.bytes, text.as_bytes());
    assert_eq!(page.headers["cache-control"], "no-cache");
    for path in ["/123/missing.js", "/games.db", "/%2e%2e/games.db"] {
        let missing = request(&site, &format!("GET {path}"), &[], "");
        assert_eq!(missing.status, 404);
        assert_eq!(missing.headers["cache-control"], "no-cache");
    }
    let framing = &page.headers["content-security-policy"];
    assert_eq!(framing, "frame-ancestors 'self'");
}

#[test]
fn the_builds_brotli_is_sent_only_where_it_is_accepted() {
    let site = Deployment::start(Kind::Sqlite, &[]);
    fs::create_dir(site.file("dist")).unwrap();
    for name in ["index.html", "index.html.br", "index.html.gz"] {
        fs::write(site.file("dist").join(name), name).unwrap();
    }
    for (accepted, encoding, file) in [
        ("gzip, deflate, br, zstd", Some("br"), "index.html.br"),
        ("gzip, deflate", Some("gzip"), "index.html.gz"),
        ("br;q=0, gzip", Some("gzip"), "index.html.gz"),
        ("identity", None, "index.html"),
    ] {
        let page = request(&site, "GET /", &[("accept-encoding", accepted)], "");
        let header = |name| page.headers.get(name).map(|value| value.to_str().unwrap());
        assert_eq!(page.bytes, file.as_bytes());
        assert_eq!(header("content-encoding"), encoding);
        assert!(header("content-type").unwrap().starts_with("text/html"));
    }
}

#[test]
fn a_wrong_path_says_so_and_leads_home() {
    let site = Deployment::start(Kind::Sqlite, &[]);
    let missing = request(&site, "GET /play/hex", &[], "");
    let page = String::from_utf8(missing.bytes).unwrap();
    assert_eq!(missing.status, 404);
    assert!(page.contains("no such page") && page.contains(r#"href="./../""#));
}

#[test]
fn another_site_cannot_post_through_its_visitors() {
    let site = Deployment::start(Kind::Sqlite, &[]);
    let create = |origin: &str, media_type: &str| {
        let headers = [("origin", origin), ("content-type", media_type)];
        let setup = r#"{"game": "hex", "n": 5}"#;
        request(&site, "POST /api/games", &headers, setup)
    };
    for origin in ["https://example.org", "null"] {
        for media_type in ["text/plain", "text/plain; application/json"] {
            create(origin, media_type).expect_refusal(403, "another site");
        }
    }
    create(&format!("http://{}", site.next_address()), "text/plain").expect(201);
    create("http://proxy.example", "application/json").expect(201);
}

#[test]
fn under_nohup_it_outlasts_a_hang_up() {
    let site = Deployment::start(Kind::Sqlite, &[]);
    site.restart_after("trap '' HUP");
    site.server(0).signal("HUP");
    Game::tic_tac_toe(&site).play(1, 0, 0).expect(200);
}

#[test]
fn it_stops_cleanly_and_has_kept_no_token() {
    let site = Deployment::start(Kind::Sqlite, &["--log=debug"]);
    let game = Game::tic_tac_toe(&site);
    let mut socket = game.connect_as(1);
    game.play(1, 0, 0).expect(200);
    let answers = format!("{} {}", game.state(), json!(game.events()));

    let (status, log) = site.server(0).terminate();
    assert!(status.success() && log.ends_with("stopped"), "{log}");
    assert!(!log.contains("did not end"), "{log}");
    assert_eq!(socket.reason_for_closing(), "connect again");
    let database = fs::read(site.file("games.db")).unwrap();
    let database = String::from_utf8_lossy(&database);
    assert!(database.contains("Person 1"));
    for token in game.tokens.iter().chain([&game.host]) {
        for text in [&log, &answers, &*database] {
            assert!(!text.contains(token));
        }
    }
}

#[test]
fn invitations_use_the_public_url() {
    let site = Deployment::start(Kind::Sqlite, &["--public-url=https://example.org/play"]);
    let game = Game::tic_tac_toe(&site);
    assert_eq!(game.state()["public_url"], "https://example.org/play/");
}

#[test]
fn a_database_that_cannot_be_opened_is_named_without_its_password() {
    let folder = tempfile::tempdir().unwrap();
    let missing = folder.path().join("missing").display().to_string();
    for (url, cause) in [
        (format!("sqlite://{missing}/games.db"), "missing/games.db"),
        (
            format!("postgres://ada:secret@localhost/games?host={missing}"),
            "PostgreSQL at localhost/games",
        ),
        ("games.db".into(), "sqlite://FILE"),
    ] {
        let output = command()
            .args(["--port=0", "--database", &url])
            .output()
            .unwrap();
        let errors = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(
            errors.contains(cause) && !errors.contains("secret"),
            "{errors}"
        );
    }
}
