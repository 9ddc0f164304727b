//! Draws by agreement, abandoned games, reactions, and a rematch at another game.

use serde_json::json;

use crate::harness::{Deployment, Game, Kind};

on_every_deployment!(
    a_draw_by_agreement_outlasts_a_restart,
    everyone_sees_a_reaction_and_it_is_not_stored
);

fn started(site: &Deployment) -> Game<'_> {
    Game::new(site, json!({"game": "filotto", "n": 9, "k": 2, "h": 3}), 2)
}

fn a_draw_by_agreement_outlasts_a_restart(kind: Kind) {
    let site = Deployment::start(kind, &[]);
    let game = started(&site);
    let vote = |seat, end| game.send_as(seat, "POST end", json!({"end": end, "agree": true}));
    vote(1, "draw").expect(200);
    vote(2, "abandon").expect_refusal(409, "another offer");
    site.restart_all();
    assert_eq!(game.state()["awaited_voters"], json!([2]));
    vote(2, "draw").expect(200);
    vote(2, "draw").expect(200);
    site.restart_all();
    assert_eq!(
        (&game.state()["phase"], &game.state()["winners"]),
        (&json!("over"), &json!([]))
    );
}

fn everyone_sees_a_reaction_and_it_is_not_stored(kind: Kind) {
    let site = Deployment::start(kind, &[]);
    let game = started(&site);
    let mut watcher = game.watch(0);
    watcher.event_of_type("status");
    let react = |phrase| game.send_as(2, "POST react", json!({"phrase": phrase}));
    react("free text").expect_refusal(422, "unknown variant");
    react("good_game").expect(200);
    assert_eq!(
        watcher.event_of_type("reaction"),
        json!({"type": "reaction", "player": 2, "phrase": "good_game"})
    );
    assert!(
        game.events()
            .iter()
            .all(|event| event["type"] != "reaction")
    );
}

#[test]
fn an_abandoned_game_is_followed_by_another_for_the_same_people() {
    let site = Deployment::start(Kind::Sqlite, &[]);
    let game = started(&site);
    let change = |k| {
        game.send_as(
            2,
            "POST change",
            json!({"game": "filotto", "n": 15, "k": k, "h": 5}),
        )
    };
    change(2).expect_refusal(409, "not over");
    for seat in [1, 2] {
        game.send_as(seat, "POST end", json!({"end": "abandon", "agree": true}))
            .expect(200);
    }
    game.play(1, 0, 0).expect_refusal(409, "over");
    change(3).expect_refusal(422, "with 2 seats");
    change(2).expect(200);

    let mut next = game.clone();
    next.id = game.state()["rematch"].as_str().unwrap().into();
    next.play(1, 14, 14).expect(200);
}
