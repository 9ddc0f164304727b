//! The requests that are sent only once.

use super::{Session, fail};
use crate::app::game::PageRules;
use crate::app::live::messages::Purpose;
use crate::app::live::{ApiRequest, TableRequest};
use crate::app::{Dialog, Outbox, ScreenAction};
use crate::live::request::{EndVote, React, Reissue, SetTeams, TakebackVote};
use crate::live::{Setup, Table};
use crate::play::Teams;
use crate::text;

impl<R: PageRules> Session<R> {
    /// Under the seat's token.
    pub(super) fn request(
        &self,
        method: &'static str,
        route: &str,
        purpose: Purpose,
    ) -> ApiRequest {
        ApiRequest::new(method, &self.id, route, purpose)
            .with_token(self.credentials.token.as_ref())
    }

    /// Under the host's token, if this browser has it.
    pub(super) fn request_as_host(
        &self,
        method: &'static str,
        route: &str,
        purpose: Purpose,
    ) -> ApiRequest {
        let token = self
            .credentials
            .host_token
            .as_ref()
            .or(self.credentials.token.as_ref());
        self.request(method, route, purpose).with_token(token)
    }

    pub(super) fn ask(&mut self, asked: TableRequest, out: &mut Outbox) {
        out.show(ScreenAction::ClearFault);
        let Some(table) = &self.table else {
            return;
        };
        let request = match asked {
            TableRequest::Unseat(seat) => {
                self.is_leaving |= self.credentials.seat == Some(seat);
                self.request_as_host("DELETE", &format!("/seats/{seat}"), Purpose::Asked)
            }
            TableRequest::Reissue(seat) => {
                let request =
                    self.request_as_host("POST", &format!("/seats/{seat}/token"), Purpose::Reissue);
                request.with_body(&Reissue { key: None })
            }
            TableRequest::Start => self.request_as_host("POST", "/start", Purpose::Asked),
            TableRequest::Resign => self.request("POST", "/resign", Purpose::Asked),
            TableRequest::Takeback { agree } if let Some(open) = &table.takeback_request => {
                self.vote(open.number, agree)
            }
            TableRequest::Takeback { .. } => return,
            TableRequest::End { end, agree } => {
                out.show(ScreenAction::CloseIfOpen(Dialog::Talk));
                self.request("POST", "/end", Purpose::Asked)
                    .with_body(&EndVote {
                        end,
                        agree,
                        is_answer: table.end_offer.is_some(),
                    })
            }
            TableRequest::React(phrase) => {
                out.show(ScreenAction::CloseIfOpen(Dialog::Talk));
                self.request("POST", "/react", Purpose::Asked)
                    .with_body(&React { phrase })
            }
            TableRequest::Lend(seat) => {
                self.request("POST", &format!("/seats/{seat}/lend"), Purpose::Asked)
            }
            TableRequest::Claim(seat) => {
                self.request("POST", &format!("/seats/{seat}/claim"), Purpose::Asked)
            }
            TableRequest::MoveToTeam(seat, team) => match table
                .game
                .teams()
                .and_then(|teams| teams.with_member(seat, team))
            {
                Some(teams) => self.set_teams(teams),
                None => return fail(text::team_needs_a_member(), out),
            },
            TableRequest::ShuffleTeams if let Some(teams) = table.game.teams() => {
                self.set_teams(teams.shuffled(out.random.u64(..)))
            }
            TableRequest::ShuffleTeams => return,
            TableRequest::Rematch { shuffle } if table.rematch.is_none() => {
                let route = if shuffle {
                    "/rematch?shuffle=true"
                } else {
                    "/rematch"
                };
                self.request_as_host("POST", route, Purpose::Asked)
            }
            TableRequest::Rematch { .. } => return self.table_to_go_to.clone_from(&table.rematch),
        };
        request.send(out);
    }

    pub(in crate::app::live) fn change_game(&self, setup: &Setup, out: &mut Outbox) {
        self.request_as_host("POST", "/change", Purpose::Asked)
            .with_body(setup)
            .send(out);
    }

    pub(super) fn ask_for_takeback(&self, out: &mut Outbox) {
        if let Some(number) = self.move_to_take_back() {
            self.vote(number, true).send(out);
        }
    }

    fn set_teams(&self, teams: Teams) -> ApiRequest {
        self.request_as_host("POST", "/teams", Purpose::Asked)
            .with_body(&SetTeams { teams })
    }

    fn vote(&self, number: usize, agree: bool) -> ApiRequest {
        let takebacks = self.table().map_or(0, Table::takebacks);
        self.request("POST", "/takebacks", Purpose::Asked)
            .with_body(&TakebackVote {
                number,
                takebacks,
                agree,
            })
    }
}
