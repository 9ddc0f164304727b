//! Connections that send too little, and crowds of sockets.

use std::io::{ErrorKind, Read, Write};
use std::net::TcpStream;
use std::thread::scope;

use crate::harness::{Deployment, Game, Kind, PATIENCE, Socket, request};

fn connect(site: &Deployment, sent: &str) -> TcpStream {
    let mut stream = TcpStream::connect(site.next_address()).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.write_all(sent.as_bytes()).unwrap();
    stream
}

#[track_caller]
fn expect_closing(mut stream: TcpStream) {
    if let Err(error) = stream.read_to_end(&mut Vec::new()) {
        assert_eq!(error.kind(), ErrorKind::ConnectionReset);
    }
}

#[test]
fn a_connection_that_sends_no_request_is_closed() {
    let site = Deployment::start(Kind::Sqlite, &[]);
    let whole = "GET /api/health HTTP/1.1\r\nHost: x\r\n\r\n";
    let streams = ["", &whole[..30], whole].map(|sent| connect(&site, sent));
    streams.into_iter().for_each(expect_closing);
}

/// They are a dozen times as many as fit, so their time-outs alone would outlast the test's wait.
#[test]
fn silent_connections_make_way_for_a_player() {
    let site = Deployment::start(Kind::Sqlite, &[]);
    site.restart_after("ulimit -n 256");
    let _silent: Vec<TcpStream> = (0..600).map(|_| connect(&site, "")).collect();
    Game::tic_tac_toe(&site).play(1, 0, 0).expect(200);
}

#[test]
fn sockets_leave_files_for_requests() {
    let site = Deployment::start(Kind::Sqlite, &[]);
    site.restart_after("ulimit -n 256");
    let game = Game::tic_tac_toe(&site);
    let sockets: Vec<Socket> = (0..300).map_while(|_| game.try_to_watch(0).ok()).collect();
    assert!((100..200).contains(&sockets.len()), "{}", sockets.len());
    request(&site, "GET /api/health", &[], "").expect(200);
}

#[test]
fn a_game_is_loaded_once_however_many_ask_for_it() {
    let site = Deployment::start(Kind::Sqlite, &["--log=debug"]);
    let game = Game::tic_tac_toe(&site);
    site.restart_all();
    scope(|scope| {
        for _ in 0..100 {
            scope.spawn(|| assert_eq!(game.watch(0).event()["type"], "created"));
        }
    });
    let (_, log) = site.server(0).terminate();
    assert_eq!(log.matches("loaded").count(), 1, "{log}");
}
