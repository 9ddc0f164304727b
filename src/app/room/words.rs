//! A room in words, with what its host should do next.

use super::Visit;
use crate::app::Facts;
use crate::app::filotto::Choice;
use crate::app::game::{GameChoice, PageRules};
use crate::filotto::{Preset, Variant};
use crate::hex::Hex;
use crate::live::Setup;
use crate::room::description::{Description, MemberDescription, Presence, TournamentDescription};
use crate::room::{MemberNumber, Seating, TableNumber};
use crate::{Player, text};

const EVENING_MS: f64 = 4.0 * 3600.0 * 1000.0;

/// What a new room starts with.
pub fn usual_setup() -> Setup {
    Choice::setup(Preset::Gomoku.rules(), Player::FIRST)
}

/// The game's name, its board and its clock.
pub fn describe_setup(setup: &Setup) -> String {
    fn describe<R: PageRules>(setup: &Setup) -> Option<String> {
        let game = setup.first_game::<R>()?;
        let description = R::describe(&game);
        // A group's game is named by its size, which the description has.
        let title = R::facts(&game).default_title();
        Some(match game.seat_count() {
            2 if !description.contains(title) => format!("{title} · {description}"),
            _ => description,
        })
    }
    let game = describe::<Variant>(setup).or_else(|| describe::<Hex>(setup));
    let parts = game.into_iter().chain(setup.clock.map(text::time_control));
    Vec::from_iter(parts).join(" · ")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HostStep {
    AwaitPeople,
    NewTournament,
    /// With the round's number in the room, and in its tournament.
    StartRound {
        number: u32,
        in_tournament: u32,
    },
    /// With its number in the room.
    EndRound(u32),
}

/// A line of the standings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub place: usize,
    pub name: String,
    pub games: u32,
    pub points: u32,
    pub opposition: Option<u32>,
    pub is_own: bool,
}

impl Description {
    /// A name that a bot or another member has too gets the member's number after it. `None` is a bot.
    pub fn name_of(&self, member: Option<MemberNumber>) -> String {
        let Some(number) = member else {
            return text::a_bot().into();
        };
        let Some(MemberDescription { name, .. }) = self.member(number) else {
            return text::former_member().into();
        };
        match self
            .members
            .iter()
            .filter(|other| other.name == *name)
            .count()
        {
            1 if name != text::a_bot() => name.clone(),
            _ => format!("{name} #{number}"),
        }
    }

    /// How many a round would seat.
    pub fn ready_count(&self) -> usize {
        let is_ready =
            |member: &&MemberDescription| member.presence != Presence::Away && !member.sits_out;
        self.members.iter().filter(is_ready).count()
    }

    pub fn tournament_in_progress(&self) -> Option<&TournamentDescription> {
        self.tournament
            .as_ref()
            .filter(|tournament| !tournament.over)
    }

    fn round_games_on(&self) -> usize {
        self.playing
            .iter()
            .filter(|seating| seating.round.is_some())
            .count()
    }

    /// Of the latest round, as its tournament counts it.
    pub fn round_title(&self) -> String {
        let title = |tournament: &TournamentDescription| match tournament.rounds {
            Some(rounds) => text::round_of(tournament.rounds_started, rounds),
            None => text::round(tournament.rounds_started),
        };
        self.tournament.as_ref().map(title).unwrap_or_default()
    }

    /// How the tournament stands, and what is awaited.
    pub fn headline(&self) -> (String, String) {
        if self.tournament_in_progress().is_none() {
            let ready = text::members_ready(self.ready_count() as u64);
            return match self.tournament {
                Some(_) => (text::tournament_is_over().into(), ready),
                None => (text::no_tournament_yet().into(), ready),
            };
        }
        let round = self.round_title();
        match self.round_games_on() {
            0 => (round, text::round_is_over(self.ready_count() as u64)),
            count => (round, text::games_are_on(count as u64)),
        }
    }

    /// Whether a wall should show the podium: that evening, and until someone starts another game.
    pub fn is_celebrating(&self, now: f64) -> bool {
        let of_rounds = self.boards().filter(|seating| seating.round.is_some());
        let Some(last_round) = of_rounds.map(|seating| seating.started_at).max() else {
            return false;
        };
        self.tournament_in_progress().is_none()
            && now - (last_round as f64) < EVENING_MS
            && self
                .playing
                .iter()
                .all(|seating| seating.started_at <= last_round)
    }

    pub fn host_step(&self) -> HostStep {
        match self.tournament_in_progress() {
            _ if self.round_games_on() > 0 => HostStep::EndRound(self.round),
            _ if self.ready_count() == 0 => HostStep::AwaitPeople,
            Some(tournament) => HostStep::StartRound {
                number: self.round + 1,
                in_tournament: tournament.rounds_started + 1,
            },
            None => HostStep::NewTournament,
        }
    }

    /// A round's tables are counted from 1.
    pub fn title_of(&self, seating: &Seating) -> String {
        let of_round = self
            .boards()
            .filter(|other| other.round.is_some() && other.round == seating.round);
        match of_round.map(|other| other.table).min() {
            Some(first) => text::table_number(seating.table - first + 1),
            None => text::friendly_game().into(),
        }
    }
}

impl Visit {
    /// Of the tournament that is shown, or else of all time.
    pub fn standings(&self) -> Vec<Row> {
        let Some(room) = self.room() else {
            return Vec::new();
        };
        let row = |member, place, games, points, opposition| Row {
            place,
            name: room.name_of(Some(member)),
            games,
            points,
            opposition,
            is_own: self.you() == Some(member),
        };
        if let Some(tournament) = self.shown_tournament() {
            let standings = tournament.standings.iter();
            return standings
                .map(|own| {
                    row(
                        own.member,
                        own.place,
                        own.games,
                        own.points,
                        Some(own.opposition),
                    )
                })
                .collect();
        }
        let of_member = |own: &MemberDescription| {
            Some(row(own.member, own.place?, own.games, own.points, None))
        };
        let mut rows = Vec::from_iter(room.members.iter().filter_map(of_member));
        rows.sort_by_key(|row| row.place);
        rows
    }

    /// How this member stands in the tournament that is shown.
    pub fn own_standing(&self) -> Option<String> {
        let you = self.you()?;
        let own = self
            .shown_tournament()?
            .standings
            .iter()
            .find(|own| own.member == you)?;
        Some(text::your_standing(
            text::place(own.place as u64),
            own.points.into(),
        ))
    }

    /// The table that this member waits at.
    pub fn own_waiting_table(&self) -> Option<TableNumber> {
        let you = self.you()?;
        let own = self
            .room()?
            .waiting
            .iter()
            .find(|table| table.members.contains(&you));
        own.map(|table| table.table)
    }

    /// The latest that is on.
    pub fn own_game(&self) -> Option<&Seating> {
        let you = self.you()?;
        self.room()?
            .playing
            .iter()
            .rfind(|seating| seating.seat_of(you).is_some())
    }

    /// Whether this is a member who is in no game.
    pub fn may_sit(&self) -> bool {
        self.you().is_some() && self.own_game().is_none()
    }
}
