//! Joining and leaving a room, and what a host does about its members and their tokens.

use super::command::{Decided, Decision};
use super::request::MemberEdit;
use super::{MAX_MEMBERS, Member, MemberNumber};
use crate::live::SeatNumber;
use crate::live::referee::{Refusal, RoomOrder, TokenHash, checked_name, conflict};

const REVOKED_TOKENS_KEPT: usize = MAX_MEMBERS;

impl Decision<'_> {
    pub(super) fn join(&mut self, name: &str, token: &TokenHash) -> Decided {
        if self.state.holder_of(token).is_some() {
            return Ok(());
        }
        self.expect_unused(token)?;
        let name = checked_name(name)?;
        if self.state.is_closed {
            return conflict("the room is closed to newcomers");
        }
        if self.state.members.len() >= MAX_MEMBERS {
            return conflict(format!("the room has its limit of {MAX_MEMBERS} members"));
        }
        self.state.last_member += 1;
        self.state.members.push(Member {
            number: self.state.last_member,
            name,
            token: token.clone(),
            sits_out: false,
        });
        Ok(())
    }

    pub(super) fn edit_member(&mut self, number: MemberNumber, edit: &MemberEdit) -> Decided {
        let member = self.member_mut(number)?;
        if let Some(sits_out) = edit.sits_out {
            member.sits_out = sits_out;
        }
        if let Some(name) = &edit.name {
            member.name = checked_name(name)?;
            self.renamed = Some(number);
        }
        Ok(())
    }

    pub(super) fn reissue(&mut self, number: MemberNumber, token: &TokenHash) -> Decided {
        if self.member_mut(number)?.token == *token {
            return Ok(());
        }
        self.expect_unused(token)?;
        let old = std::mem::replace(&mut self.member_mut(number)?.token, token.clone());
        self.revoke(old);
        self.order_games_of(number, |seat| RoomOrder::Reissue(seat, token.clone()));
        Ok(())
    }

    pub(super) fn remove(&mut self, number: MemberNumber) -> Decided {
        if (1..=self.state.last_member).contains(&number) && self.state.member(number).is_none() {
            return Ok(());
        }
        let token = self.member_mut(number)?.token.clone();
        self.revoke(token);
        self.state.members.retain(|member| member.number != number);
        self.leave_waiting_table(number);
        self.order_games_of(number, RoomOrder::Dismiss);
        self.renamed = Some(number);
        Ok(())
    }

    pub(super) fn hand_over(&mut self, token: &TokenHash) -> Decided {
        self.expect_unused(token)?;
        let old = std::mem::replace(&mut self.state.host, token.clone());
        self.revoke(old);
        Ok(())
    }

    fn member_mut(&mut self, number: MemberNumber) -> Result<&mut Member, Refusal> {
        let found = self
            .state
            .members
            .iter_mut()
            .find(|member| member.number == number);
        found.ok_or_else(|| Refusal::Invalid(format!("there is no member {number}")))
    }

    fn expect_unused(&self, token: &TokenHash) -> Decided {
        let state = &self.state;
        if state.host == *token || state.holder_of(token).is_some() || state.revoked.contains(token)
        {
            return conflict("this key has been used before");
        }
        Ok(())
    }

    fn revoke(&mut self, token: TokenHash) {
        self.state.revoked.insert(0, token);
        self.state.revoked.truncate(REVOKED_TOKENS_KEPT);
    }

    fn order_games_of(&mut self, member: MemberNumber, order: impl Fn(SeatNumber) -> RoomOrder) {
        for game in &mut self.state.running {
            game.orders.extend(game.seating.seat_of(member).map(&order));
        }
    }
}
