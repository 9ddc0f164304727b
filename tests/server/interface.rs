//! What `docs/reference/server-interface.md` promises of each route.

use serde_json::{Value, json};

use crate::harness::{Deployment, Game, Kind, request};

on_every_deployment!(
    a_game_is_played_to_its_end,
    a_refusal_names_its_cause_and_changes_nothing,
    hex_is_played_with_a_swap,
    a_host_fills_the_table,
    a_withdrawn_move_cannot_be_replayed,
    a_rematch_keeps_the_tokens,
    a_seat_is_lent_until_its_owner_returns,
    a_game_over_days_is_claimed_and_never_lent,
    the_host_gives_a_lost_seat_back,
);

const WIN: [(u64, u64); 5] = [(0, 0), (0, 1), (1, 0), (1, 1), (2, 0)];

fn win(game: &Game) {
    for (number, (x, y)) in (1..).zip(WIN) {
        game.play(number, x, y).expect(200);
    }
}

fn a_game_is_played_to_its_end(kind: Kind) {
    let site = Deployment::start(kind, &[]);
    request(&site, "GET /api/health", &[], "").expect(200);
    let game = Game::tic_tac_toe(&site);
    let mut watchers = [game.watch(4), game.watch(4), game.watch(99)];
    win(&game);
    game.play(5, 2, 0).expect(200);
    game.play(2, 0, 1).expect(200);
    game.play(6, 2, 2).expect_refusal(409, "over");

    let state = game.state();
    assert_eq!(state["winners"], json!([1]));
    assert_eq!(state["moves"][3], json!({"player": 2, "x": 1, "y": 1}));
    assert_eq!(game.moves().len(), 5);
    for watcher in &mut watchers {
        for (index, (x, y)) in WIN.into_iter().enumerate() {
            let player = index % 2 + 1;
            let event = json!({"seq": index + 5, "type": "move", "player": player, "x": x, "y": y});
            assert_eq!(watcher.event(), event);
        }
    }

    let far = u64::MAX - 1;
    let setup = json!({"game": "filotto", "n": u64::MAX, "k": 16, "h": far});
    let vast = Game::new(&site, setup, 16);
    vast.play(1, far, far).expect(200);
    site.restart_all();
    assert_eq!(game.state(), state);
    assert_eq!(vast.moves(), [json!({"player": 1, "x": far, "y": far})]);
}

fn a_refusal_names_its_cause_and_changes_nothing(kind: Kind) {
    let site = Deployment::start(kind, &[]);
    let game = Game::tic_tac_toe(&site);
    game.play(1, 1, 1).expect(200);
    let before = game.state();

    let next = json!({"number": 2, "x": 0, "y": 0});
    let moves = format!("POST /api/games/{}/moves", game.id);
    request(&site, &moves, &[], &next.to_string()).expect_refusal(401, "Authorization");
    for token in ["guess", &game.host] {
        let answer = game.send(token, "POST moves", next.clone());
        answer.expect_refusal(401, "no seat");
    }
    let answer = game.send_as(1, "POST moves", next);
    answer.expect_refusal(409, "turn of seat 2");
    game.play(4, 0, 0).expect_refusal(409, "number 2");
    game.play(1, 0, 0).expect_refusal(409, "number 2");
    game.play(2, 1, 1).expect_refusal(422, "taken");
    game.play(2, 3, 0).expect_refusal(422, "3");
    for (body, cause) in [
        (json!({"number": 2, "x": -1, "y": 0}), "x"),
        (json!({"number": 2, "x": 0.5, "y": 0}), "x"),
        (json!({"number": 2, "x": 0}), "x and y"),
        (json!({"number": 2, "swap": true}), "Hex"),
        (json!({"x": 0, "y": 0}), "number"),
    ] {
        let answer = game.send_as(2, "POST moves", body);
        answer.expect_refusal(422, cause);
    }
    let answer = game.join(json!({"name": "Late"}));
    answer.expect_refusal(409, "taken");
    let answer = game.join(json!({"name": "x".repeat(5000)}));
    answer.expect_refusal(413, "4096");
    for id in ["0123456789abcdef01234567", "%00", "%ff"] {
        let answer = request(&site, &format!("GET /api/games/{id}"), &[], "");
        answer.expect_refusal(404, "no such game");
    }
    request(&site, "GET /api/other", &[], "").expect_refusal(404, "route");
    request(&site, "PUT /api/games", &[], "").expect_refusal(405, "method");
    request(&site, "POST /api/games", &[], "{").expect_refusal(400, "line 1");
    for (setup, cause) in [
        (json!({"game": "go", "n": 9}), "game"),
        (json!({"game": "filotto", "n": 9}), "k and h"),
        (json!({"game": "filotto", "n": 9, "k": 17, "h": 4}), "16"),
        (json!({"game": "filotto", "n": 0, "k": 2, "h": 4}), "n"),
        (json!({"game": "hex", "n": 1000}), "1000"),
    ] {
        let answer = request(&site, "POST /api/games", &[], &setup.to_string());
        answer.expect_refusal(422, cause);
    }
    assert_eq!(game.state(), before);
}

fn hex_is_played_with_a_swap(kind: Kind) {
    let site = Deployment::start(kind, &[]);
    let swap = json!({"number": 2, "swap": true});
    let plain = Game::new(&site, json!({"game": "hex", "n": 2}), 2);
    plain.play(1, 0, 0).expect(200);
    let answer = plain.send_as(2, "POST moves", swap.clone());
    answer.expect_refusal(422, "swap rule");

    let game = Game::new(&site, json!({"game": "hex", "n": 2, "swap": true}), 2);
    game.play(1, 0, 1).expect(200);
    for _ in 0..2 {
        game.send_as(2, "POST moves", swap.clone()).expect(200);
    }
    // The swap has mirrored the stone.
    game.play(3, 1, 0).expect_refusal(422, "taken by player 2");
    game.play(3, 0, 0).expect(200);
    game.play(4, 0, 1).expect(200);
    assert_eq!(game.moves()[1], json!({"player": 2, "swap": true}));
    assert_eq!(game.state()["winners"], json!([2]));
}

fn a_host_fills_the_table(kind: Kind) {
    let site = Deployment::start(kind, &[]);
    let setup = json!({"game": "filotto", "n": 9, "k": 3, "h": 4, "wait_for_host": true});
    let game = Game::new(&site, setup, 1);
    let name = "<b>'); DROP TABLE games; --</b> 🙂";
    let join = json!({"name": name, "key": "a key that is long enough"});
    let joined = game.join(join.clone()).expect(201);
    assert_eq!(game.join(join).expect(201), joined);
    assert_eq!(game.state()["seats"][1]["name"], name);

    let bot = json!({"level": 1, "seat": 3});
    let answer = game.send_as(1, "POST bots", bot.clone());
    answer.expect_refusal(401, "host");
    for _ in 0..2 {
        game.send(&game.host, "POST bots", bot.clone()).expect(200);
    }
    game.play(1, 0, 0).expect_refusal(409, "not started");

    let answer = game.send_as(1, "DELETE seats", Value::Null);
    answer.expect_refusal(401, "host");
    let mut removed = game.connect_as(1);
    let answer = game.send(&game.host, "DELETE seats/1", Value::Null);
    answer.expect(200);
    removed.find(|message| message["token_refused"] == true);
    let answer = game.send(&game.host, "POST start", Value::Null);
    answer.expect_refusal(409, "seat 1");
    assert_eq!(game.join(json!({"name": "Eva"})).expect(201)["seat"], 1);
    game.send(&game.host, "POST start", Value::Null).expect(200);
    game.play(1, 0, 0).expect_refusal(401, "no seat");
    assert_eq!(game.state()["turn"], 1);
}

fn a_withdrawn_move_cannot_be_replayed(kind: Kind) {
    let site = Deployment::start(kind, &[]);
    let game = Game::tic_tac_toe(&site);
    game.play(1, 0, 0).expect(200);
    let vote = json!({"number": 1, "agree": true});
    game.send_as(1, "POST takebacks", vote.clone()).expect(200);
    assert_eq!(game.moves().len(), 1);
    for seat in [2, 2, 1] {
        let answer = game.send_as(seat, "POST takebacks", vote.clone());
        answer.expect(200);
    }
    assert_eq!(game.moves().len(), 0);

    game.play(1, 0, 0).expect_refusal(409, "takebacks");
    let again = json!({"number": 1, "takebacks": 1, "x": 2, "y": 2});
    game.send_as(1, "POST moves", again).expect(200);
    assert_eq!(game.moves(), [json!({"player": 1, "x": 2, "y": 2})]);
}

fn a_rematch_keeps_the_tokens(kind: Kind) {
    let site = Deployment::start(kind, &[]);
    let game = Game::tic_tac_toe(&site);
    let ask = |seat| game.send_as(seat, "POST rematch", Value::Null);
    ask(1).expect_refusal(409, "not over");
    win(&game);
    let id = ask(2).expect(200)["id"].clone();
    assert_eq!(ask(1).expect(200)["id"], id);
    assert_eq!(game.watch(0).event_of_type("rematch")["id"], id);

    let mut next = game.clone();
    next.id = id.as_str().unwrap().into();
    let first = json!({"number": 1, "x": 1, "y": 1});
    next.send_as(2, "POST moves", first).expect(200);
    assert_eq!(next.state()["seats"][0]["points"], 1);
}

fn a_seat_is_lent_until_its_owner_returns(kind: Kind) {
    let site = Deployment::start(kind, &["--patience=0"]);
    let setup = json!({"game": "filotto", "n": 3, "k": 2, "h": 3, "pace": "now"});
    let game = Game::new(&site, setup, 2);
    let mut stays = game.connect_as(2);
    let leaves = game.connect_as(1);
    stays.find(|message| message["connected"] == json!([1, 2]));
    drop(leaves);
    stays.find(|message| message["connected"] == json!([2]));

    let lend = || game.send_as(2, "POST seats/1/lend", Value::Null);
    lend().expect(200);
    assert_eq!(stays.event_of_type("move")["stand_in"], true);
    assert_eq!(game.moves()[0]["stand_in"], true);
    let _returned = game.connect_as(1);
    assert_eq!(stays.event_of_type("returned")["player"], 1);
    assert_eq!(game.state()["seats"][0]["lent"], false);
}

fn a_game_over_days_is_claimed_and_never_lent(kind: Kind) {
    let site = Deployment::start(kind, &["--patience=0", "--claim-after=0"]);
    let game = Game::new(&site, json!({"game": "hex", "n": 5}), 2);
    assert_eq!(game.state()["pace"], "days");
    let answer = game.send_as(2, "POST seats/1/lend", Value::Null);
    answer.expect_refusal(409, "over days");
    for _ in 0..2 {
        let answer = game.send_as(2, "POST seats/1/claim", Value::Null);
        answer.expect(200);
    }
    assert_eq!(game.state()["winners"], json!([2]));
}

fn the_host_gives_a_lost_seat_back(kind: Kind) {
    let site = Deployment::start(kind, &[]);
    let game = Game::tic_tac_toe(&site);
    let key = json!({"key": "a key that is long enough"});
    let reissue = |token: &str| game.send(token, "POST seats/1/token", key.clone());
    reissue(&game.tokens[1]).expect_refusal(401, "host");
    let given = reissue(&game.host).expect(201);
    assert_eq!(reissue(&game.host).expect(201), given);

    site.restart_all();
    game.play(1, 0, 0).expect_refusal(401, "no seat");
    let first = json!({"number": 1, "x": 0, "y": 0});
    let token = given["token"].as_str().unwrap();
    game.send(token, "POST moves", first).expect(200);
}
