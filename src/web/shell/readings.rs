//! The choices of how to read a record: which of a file's games, on what board, and under what rule.

use yew::prelude::*;

use crate::app::Readings;
use crate::filotto::RowRule;
use crate::notation::Reading;
use crate::text;
use crate::web::browser;
use crate::web::widgets::{Choice, Select};

pub fn choices(readings: &Readings, reread: &Callback<Reading>) -> Html {
    let reading = readings.reading;
    let select = |label: &'static str,
                  choices: Vec<Choice>,
                  value: u64,
                  with: fn(Reading, u64) -> Reading| {
        let onchoose = reread.reform(move |chosen| with(reading, chosen));
        html! { <Select {label} {choices} {value} {onchoose} /> }
    };
    let mut fields = Vec::new();
    let number = reading.game as u64 + 1;
    if readings.games.players.len() > 1 {
        let choice = |(number, [black, white]): (u64, &[String; 2])| {
            Choice::new(number, title(number, black, white))
        };
        let choices = Vec::from_iter((1..).zip(&readings.games.players).map(choice));
        fields.push(select(text::game_in_file(), choices, number, with_game));
    } else if readings.games.count > 1 {
        let onchange = reread.reform(move |event: Event| {
            with_game(reading, browser::value_of(&event).parse().unwrap_or(number))
        });
        fields.push(html! {
            <input
                inputmode="numeric"
                aria-label={text::game_in_file()}
                value={number.to_string()}
                {onchange}
            />
        });
    }
    if let Some(size) = reading.size {
        let choices = readings
            .sizes
            .clone()
            .map(|size| Choice::new(size, format!("{size} × {size}")));
        fields.push(select(
            text::board_size(),
            choices.collect(),
            size,
            |reading, size| Reading {
                size: Some(size),
                ..reading
            },
        ));
    }
    if let Some(row_rule) = reading.row_rule {
        let choices = RowRule::ALL
            .map(|rule| Choice::new(rule.gomocup_number(), text::filotto::row_rule(rule)));
        let with_rule = |reading, number| Reading {
            row_rule: RowRule::with_gomocup_number(number),
            ..reading
        };
        fields.push(select(
            text::rule(),
            choices.into(),
            row_rule.gomocup_number(),
            with_rule,
        ));
    }
    Html::from_iter(fields)
}

fn title(number: u64, black: &str, white: &str) -> String {
    if black.is_empty() && white.is_empty() {
        return number.to_string();
    }
    format!("{number}. {black} – {white}")
}

/// The number is from 1. Another game may give its own size and rule.
fn with_game(_: Reading, number: u64) -> Reading {
    Reading {
        game: number.saturating_sub(1) as usize,
        ..Reading::default()
    }
}
