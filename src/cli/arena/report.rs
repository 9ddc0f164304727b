//! The standings as a table, as CSV and as JSON.

use serde_json::{Value, json};

use crate::Rules;
use crate::arena::{Estimate, GameResult, Standing, Summary};
use crate::cli::terminal::{aligned, printable};
use crate::escape::spreadsheet::as_text;
use crate::play::Ending;

pub fn table(summary: &Summary, names: &[String]) -> String {
    let headings = [
        "player", "games", "points", "score", "wins", "won", "faults",
    ];
    let mut rows = vec![headings.map(String::from).into()];
    for standing in &summary.standings {
        rows.push(vec![
            printable(&distinct_name(names, standing.player)),
            standing.games.to_string(),
            standing.points.to_string(),
            standing.score.to_string(),
            standing.wins.to_string(),
            standing.win_rate.to_string(),
            standing.faults.len().to_string(),
        ]);
    }
    let shares = Vec::from_iter(summary.shares().iter().map(|share| format!("{share:.2}")));
    let mut text = format!(
        "{}\nA score is the share of opponents beaten, with its 95% interval.\n\
         Games: {}, and {} with no single winner. Half ended within {} moves, and 95% within {}.\n\
         Each colour's wins, as a multiple of its share: {}.\n",
        aligned(&rows),
        summary.games,
        summary.undecided(),
        summary.moves_within(50),
        summary.moves_within(95),
        shares.join(", "),
    );
    if 2 * summary.different_games <= summary.games {
        text += &format!(
            "Only {} of the games differ, and the intervals count no others. --openings varies them.\n",
            summary.different_games
        );
    }
    for standing in &summary.standings {
        if let Some(fault) = first_fault(standing) {
            text += &printable(&format!(
                "{}: {fault}",
                distinct_name(names, standing.player)
            ));
            text += "\n";
        }
    }
    text
}

/// A name that several players have gets the player's place among the arguments after it.
pub fn distinct_name(names: &[String], player: usize) -> String {
    let name = &names[player];
    match names.iter().filter(|other| *other == name).count() {
        1 => name.clone(),
        _ => format!("{name} #{}", player + 1),
    }
}

fn first_fault(standing: &Standing) -> Option<String> {
    let (number, fault) = standing.faults.first()?;
    Some(format!("in game {number}, {fault}"))
}

pub fn csv(summary: &Summary, names: &[String]) -> Result<String, Box<dyn std::error::Error>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let headings = "player,name,games,points,score,score_low,score_high,wins,won,won_low,won_high,faults,first_fault";
    writer.write_record(headings.split(','))?;
    let ends = |Estimate { mean, low, high }| [mean, low, high].map(|share| format!("{share:.4}"));
    for standing in &summary.standings {
        let mut fields = vec![
            standing.player.to_string(),
            as_text(names[standing.player].clone()),
            standing.games.to_string(),
            standing.points.to_string(),
        ];
        fields.extend(ends(standing.score));
        fields.push(standing.wins.to_string());
        fields.extend(ends(standing.win_rate));
        fields.push(standing.faults.len().to_string());
        fields.push(as_text(first_fault(standing).unwrap_or_default()));
        writer.write_record(fields)?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}

pub fn json(shape: Rules, results: &[GameResult], summary: &Summary, names: &[String]) -> Value {
    let of_standing = |standing: &Standing| {
        json!({
            "player": standing.player,
            "name": names[standing.player],
            "games": standing.games,
            "points": standing.points,
            "score": standing.score,
            "wins": standing.wins,
            "won": standing.win_rate,
            "faults": standing.faults.len(),
        })
    };
    json!({
        "n": shape.size(),
        "k": shape.players(),
        "h": shape.win_length(),
        "games": Vec::from_iter(results.iter().map(game_json)),
        "standings": Vec::from_iter(summary.standings.iter().map(of_standing)),
    })
}

fn game_json(result: &GameResult) -> Value {
    let faults = result.faults.iter();
    let faults = faults.map(|(seat, fault)| json!({ "seat": seat, "why": fault.to_string() }));
    let ending = match result.ending {
        Ending::Stones => "row",
        Ending::Points => "points",
        Ending::Exit(..) => "fault",
        Ending::FullBoard => "full_board",
        Ending::Declared => "too_long",
    };
    let opening = result
        .opening
        .iter()
        .map(|(colour, cell)| json!({ "colour": colour + 1, "cell": [cell.x, cell.y] }));
    let mut game = json!({
        "number": result.number,
        "seats": result.seats,
        "opening": Vec::from_iter(opening),
        "moves": Vec::from_iter(result.moves.iter().map(|(_, cell)| [cell.x, cell.y])),
        "movers": Vec::from_iter(result.moves.iter().map(|(seat, _)| seat)),
        "places": Vec::from_iter((0..result.seats.len()).map(|seat| result.place_of(seat))),
        "ending": ending,
        "faults": Vec::from_iter(faults),
    });
    if result.has_teams() {
        game["teams"] = json!(result.colours);
    }
    game
}
