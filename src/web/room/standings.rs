//! The standings, and a finished tournament's podium.

use yew::prelude::*;

use super::Scene;
use crate::app::room::{Action, Row, Tab};
use crate::text;
use crate::web::browser;
use crate::web::widgets::{Choice, Select};

const PODIUM_PLACES: usize = 3;
const NAMES_ON_A_STEP: usize = 4;
/// In the list of standings to choose from.
const ALL_TIME: u64 = 0;

pub fn view(scene: Scene) -> Html {
    let Scene { visit, room, .. } = scene;
    if room.games == 0 {
        return Html::default();
    }
    let tournament = visit.shown_tournament();
    html! {
        <section>
            <header>
                <h3>{ text::standings() }</h3>
                { choice(scene) }
            </header>
            { table(&visit.standings()) }
            if let Some(tournament) = tournament {
                <p class="soft about">
                    { format!("{}. {}", browser::date_and_time(tournament.started_at as f64), text::about_opposition()) }
                </p>
            }
        </section>
    }
}

fn choice(Scene { page, visit, room }: Scene) -> Html {
    let Some(latest) = room.tournament.as_ref().map(|latest| latest.number) else {
        return Html::default();
    };
    let mut choices = vec![Choice::new(ALL_TIME, text::all_time())];
    choices.extend(
        (1..=latest)
            .rev()
            .map(|number| Choice::new(number, text::tournament(number))),
    );
    let value = visit
        .shown_tournament()
        .map_or(ALL_TIME, |shown| shown.number.into());
    let onchoose = page.send.reform(move |chosen: u64| {
        Action::ShowStandings(match chosen {
            ALL_TIME => Tab::AllTime,
            _ if chosen == u64::from(latest) => Tab::LatestTournament,
            _ => Tab::Tournament(chosen as u32),
        })
    });
    html! { <Select {choices} {value} {onchoose} label={Some(AttrValue::from(text::standings()))} /> }
}

pub fn table(rows: &[Row]) -> Html {
    let has_opposition = rows.iter().any(|row| row.opposition.is_some());
    html! {
        <table class="standings">
            <thead>
                <tr>
                    <th><span class="unseen">{ text::place_column() }</span></th>
                    <th>{ text::name_column() }</th>
                    <th class="detail">{ text::games() }</th>
                    if has_opposition {
                        <th class="detail">{ text::opposition_column() }</th>
                    }
                    <th>{ text::points_column() }</th>
                </tr>
            </thead>
            <tbody>
                for row in rows {
                    <tr aria-current={row.is_own.then_some("true")}>
                        <td>{ row.place }</td>
                        <th scope="row"><bdi>{ &row.name }</bdi></th>
                        <td class="detail">{ row.games }</td>
                        if let Some(opposition) = row.opposition {
                            <td class="detail">{ opposition }</td>
                        }
                        <td>{ row.points }</td>
                    </tr>
                }
            </tbody>
        </table>
    }
}

/// It is empty unless the tournament that is shown is over. Those who tie share a step.
pub fn podium(Scene { visit, .. }: Scene) -> Html {
    let mut rows = visit.standings();
    let is_split_by_opposition = rows.array_windows().any(|[better, worse]| {
        better.place <= PODIUM_PLACES && better.place < worse.place && better.points == worse.points
    });
    rows.retain(|row| row.place <= PODIUM_PLACES);
    if rows.is_empty() || !visit.shown_tournament().is_some_and(|shown| shown.over) {
        return Html::default();
    }
    let step = |tied: &[Row]| {
        let Row {
            place,
            points,
            opposition,
            ..
        } = tied[0];
        html! {
            <li data-place={place.to_string()}>
                for row in tied.iter().take(NAMES_ON_A_STEP) {
                    <p><bdi>{ &row.name }</bdi></p>
                }
                if tied.len() > NAMES_ON_A_STEP {
                    <small>{ text::and_more(tied.len() - NAMES_ON_A_STEP) }</small>
                }
                <div>
                    <b>{ text::place(place as u64) }</b>
                    { format!("{points} {}", text::word_for_points(points.into())) }
                    if is_split_by_opposition && let Some(opposition) = opposition {
                        <small>{ format!("{} {opposition}", text::opposition_column()) }</small>
                    }
                </div>
            </li>
        }
    };
    html! {
        <section>
            <ol class="winners" aria-label={text::podium()}>
                { for rows.chunk_by(|one, other| one.place == other.place).map(step) }
            </ol>
            if is_split_by_opposition {
                <p class="soft about">{ text::about_opposition() }</p>
            }
        </section>
    }
}
