//! The members in the order of their points.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{GameResult, MemberNumber, Room};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    /// From 1. Those who tie share one.
    pub place: usize,
    pub member: MemberNumber,
    pub games: u32,
    pub points: u32,
    /// In a tournament, the points of all whom they have met. It breaks ties, as Buchholz's does.
    pub opposition: u32,
}

impl Room {
    /// Of one tournament, or else of all time. They have the members who have finished a game in it.
    pub fn standings(&self, tournament: Option<u32>) -> Vec<Standing> {
        let counts = |result: &&GameResult| {
            let is_within = tournament.is_none_or(|number| result.seating.is_of_tournament(number));
            is_within && !result.seats.is_empty()
        };
        let results = self.results.iter().filter(counts);
        let mut by_member = totals(results.clone());
        if tournament.is_some() {
            add_opposition(&mut by_member, results);
        }
        by_member.retain(|&member, _| self.state.member(member).is_some());
        ranked(by_member.into_values().collect())
    }
}

type ByMember = BTreeMap<MemberNumber, Standing>;

fn totals<'a>(results: impl Iterator<Item = &'a GameResult>) -> ByMember {
    let mut by_member = ByMember::new();
    for result in results {
        for (member, seat) in result.seating.members.iter().zip(&result.seats) {
            if let Some(member) = *member {
                let standing = by_member.entry(member).or_default();
                standing.member = member;
                standing.games += 1;
                standing.points += seat.points;
            }
        }
    }
    by_member
}

fn add_opposition<'a>(by_member: &mut ByMember, results: impl Iterator<Item = &'a GameResult>) {
    for result in results {
        let people = result.seating.people();
        let at_table: u32 = people.clone().map(|member| by_member[&member].points).sum();
        for member in people {
            by_member
                .entry(member)
                .and_modify(|own| own.opposition += at_table - own.points);
        }
    }
}

fn ranked(mut standings: Vec<Standing>) -> Vec<Standing> {
    let rank = |standing: &Standing| Reverse((standing.points, standing.opposition));
    standings.sort_by_key(rank);
    let mut place = 1;
    for tied in standings.chunk_by_mut(|one, other| rank(one) == rank(other)) {
        tied.iter_mut().for_each(|standing| standing.place = place);
        place += tied.len();
    }
    standings
}
