//! The routes that change a room. Each hands it one command.

use axum::extract::State;
use axum::http::StatusCode;
use axum::{Extension, Json};
use serde_json::json;

use super::extract::{Body, Maker, NamedRoom, Number, RoomBearer};
use super::games::{Answer, WAIT_WHEN_FULL, admit_new_game, token_for};
use super::{ApiError, Shared};
use crate::live::Setup;
use crate::live::referee::Referee;
use crate::live::request::{Created, Join, Reissue};
use crate::room::request::{
    MemberEdit, MemberToken, NewRoom, NewRound, NewTable, OpenedTable, RoomEdit, RoundTables,
};
use crate::room::{self, Command, MemberNumber, Request, Room, TableNumber};
use crate::server::address::ClientAddress;
use crate::server::any_rules::AnyRules;
use crate::server::failure::Failure;
use crate::server::secret;

type Made<T> = Result<(StatusCode, Json<T>), ApiError>;

fn made<T>(body: T) -> Made<T> {
    Ok((StatusCode::CREATED, Json(body)))
}

fn check(setup: Option<&Setup>) -> Result<(), Failure> {
    setup
        .map_or(Ok(()), Referee::<AnyRules>::check_for_room)
        .map_err(Failure::Refused)
}

impl RoomBearer {
    async fn ask<T: Send + 'static>(
        self,
        request: Request,
        answer: impl FnOnce(&Room) -> T + Send + 'static,
    ) -> Result<T, Failure> {
        let command = Command::By(self.token, request);
        self.server
            .submit_to_room(&self.room, command, answer)
            .await
    }

    async fn submit(self, request: Request) -> Answer {
        self.ask(request, |_| ()).await?;
        Ok(Json(json!({})))
    }
}

pub async fn create(
    _: Maker,
    State(server): Shared,
    Extension(client): Extension<ClientAddress>,
    Body(NewRoom { name, setup, key }): Body<NewRoom>,
) -> Made<Created> {
    check(Some(&setup))?;
    let id = key
        .as_deref()
        .map_or_else(secret::new_id, secret::id_for_key);
    let host_token = token_for(&id, key.as_deref())?;
    let state = room::State::new(&name, setup, secret::hash(&host_token));
    let state = state.map_err(Failure::Refused)?;

    let most = server.options.rooms;
    let count = server.store.count_rooms().await?;
    server.limits.admit_game(client, count >= most - most / 4)?;
    if count >= most {
        let cause = format!("the server has its limit of {most} rooms");
        return Err(ApiError::too_many(cause, WAIT_WHEN_FULL));
    }
    if server.store.create_room(&id, &state).await? {
        tracing::info!(id, "a room is open");
    }
    made(Created { id, host_token })
}

pub async fn edit(host: RoomBearer, Body(edit): Body<RoomEdit>) -> Answer {
    check(edit.setup.as_ref())?;
    host.submit(Request::Edit(edit)).await
}

pub async fn delete(
    RoomBearer {
        server,
        room,
        token,
    }: RoomBearer,
) -> Answer {
    let is_host = server.refresh_room(&room).await?.state.expect_host(&token);
    is_host.map_err(Failure::Refused)?;
    server.delete_room(&room).await?;
    Ok(Json(json!({})))
}

pub async fn hand_over(host: RoomBearer, Body(Reissue { key }): Body<Reissue>) -> Made<Created> {
    let id = host.room.id.to_string();
    let host_token = token_for(&id, key.as_deref())?;
    host.ask(Request::HandOver(secret::hash(&host_token)), |_| ())
        .await?;
    made(Created { id, host_token })
}

pub async fn join(
    State(server): Shared,
    NamedRoom(room): NamedRoom,
    Body(Join { name, key }): Body<Join>,
) -> Made<MemberToken> {
    let token = token_for(&room.id, key.as_deref())?;
    let hash = secret::hash(&token);
    let command = Command::Join {
        name,
        token: hash.clone(),
    };
    let number = move |room: &Room| Some(room.state.holder_of(&hash)?.number);
    let member = server.submit_to_room(&room, command, number).await?;
    let removed = || ApiError::new(StatusCode::CONFLICT, "the host has removed the member");
    made(MemberToken {
        member: member.ok_or_else(removed)?,
        token,
    })
}

pub async fn edit_member(
    bearer: RoomBearer,
    Number(member): Number<MemberNumber>,
    Body(edit): Body<MemberEdit>,
) -> Answer {
    bearer.submit(Request::EditMember(member, edit)).await
}

pub async fn remove(bearer: RoomBearer, Number(member): Number<MemberNumber>) -> Answer {
    bearer.submit(Request::Remove(member)).await
}

pub async fn reissue(
    host: RoomBearer,
    Number(member): Number<MemberNumber>,
    Body(Reissue { key }): Body<Reissue>,
) -> Made<MemberToken> {
    let token = token_for(&host.room.id, key.as_deref())?;
    host.ask(Request::Reissue(member, secret::hash(&token)), |_| ())
        .await?;
    made(MemberToken { member, token })
}

pub async fn start_round(
    Extension(client): Extension<ClientAddress>,
    host: RoomBearer,
    Body(round): Body<NewRound>,
) -> Made<RoundTables> {
    let is_new = round.number > host.server.refresh_room(&host.room).await?.state.last_round;
    if is_new {
        admit_new_game(&host.server, client).await?;
    }
    let tables = move |room: &Room| room.seatings_of_round(round.number);
    let tables = host.ask(Request::StartRound(round), tables).await?;
    made(RoundTables { tables })
}

pub async fn end_round(host: RoomBearer, Number(round): Number<u32>) -> Answer {
    host.submit(Request::EndRound(round)).await
}

pub async fn end_tournament(host: RoomBearer, Number(tournament): Number<u32>) -> Answer {
    host.submit(Request::EndTournament(tournament)).await
}

pub async fn open_table(
    Extension(client): Extension<ClientAddress>,
    member: RoomBearer,
    Body(table): Body<NewTable>,
) -> Made<OpenedTable> {
    check(table.setup.as_ref())?;
    admit_new_game(&member.server, client).await?;
    let token = member.token.clone();
    let own_table = move |room: &Room| {
        room.state
            .own_table_of(room.state.holder_of(&token)?.number)
    };
    let table = member.ask(Request::OpenTable(table), own_table).await?;
    let closed = || ApiError::new(StatusCode::CONFLICT, "the table has closed");
    made(OpenedTable {
        table: table.ok_or_else(closed)?,
    })
}

pub async fn sit(member: RoomBearer, Number(table): Number<TableNumber>) -> Answer {
    member.submit(Request::Sit(table)).await
}

pub async fn stand_up(member: RoomBearer, Number(table): Number<TableNumber>) -> Answer {
    member.submit(Request::StandUp(table)).await
}

pub async fn start_table(member: RoomBearer, Number(table): Number<TableNumber>) -> Answer {
    member.submit(Request::StartTable(table)).await
}

pub async fn end_table(host: RoomBearer, Number(table): Number<TableNumber>) -> Answer {
    host.submit(Request::EndTable(table)).await
}
