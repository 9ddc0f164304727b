//! Brings a room up to date, and carries its commands out.
//!
//! A room learns of a game's end by looking, and a game gets its orders from the room's stored state.
//! So whichever server next uses the room finishes what another has left half done.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use futures_util::future::try_join_all;
use jiff::Timestamp;
use tokio::sync::{MappedMutexGuard, MutexGuard};
use tokio::task::block_in_place;
use tokio::time::timeout;

use super::{HostedRoom, RoomFeed};
use crate::live::referee::{self, Referee};
use crate::room::description::{Description, Presence};
use crate::room::{Change, Command, Context, Room, RunningGame, SeatResult};
use crate::server::activity::{report_phase, report_round};
use crate::server::any_rules::AnyRules;
use crate::server::commands::new_game;
use crate::server::failure::Failure;
use crate::server::hosted_game::replay;
use crate::server::reading::LONGEST_WAIT;
use crate::server::store::{
    Absences, Renaming, RoomWrite, Store, StoredRoom, Unavailable, entries_of,
};
use crate::server::{Server, secret};

type Slot = Option<StoredRoom>;

impl Server {
    /// Settles the room, tells its sockets, and returns it. Nothing changes it here until the guard
    /// is dropped.
    pub async fn refresh_room<'a>(
        self: &Arc<Self>,
        hosted: &'a HostedRoom,
    ) -> Result<MappedMutexGuard<'a, Room>, Failure> {
        let mut slot = lock(hosted).await?;
        self.settle(hosted, &mut slot).await?;
        self.publish_room(hosted, slot).await
    }

    /// Returns once what the command changes is committed, with what `answer` makes of the room
    /// then. A caller who goes away does not stop it.
    pub async fn submit_to_room<T: Send + 'static>(
        self: &Arc<Self>,
        hosted: &Arc<HostedRoom>,
        command: Command,
        answer: impl FnOnce(&Room) -> T + Send + 'static,
    ) -> Result<T, Failure> {
        let server = self.clone();
        let hosted = hosted.clone();
        self.see_through(async move {
            let mut slot = lock(&hosted).await?;
            while !server.try_command(&hosted, &mut slot, &command).await? {}
            server.settle(&hosted, &mut slot).await?;
            let room = server.publish_room(&hosted, slot).await?;
            Ok(answer(&room))
        })
        .await
    }

    pub async fn delete_room(self: &Arc<Self>, hosted: &Arc<HostedRoom>) -> Result<(), Failure> {
        let server = self.clone();
        let hosted = hosted.clone();
        self.see_through(async move {
            let mut slot = lock(&hosted).await?;
            *slot = None;
            server
                .store
                .delete_room(&hosted.id, |game| server.games.close(game))
                .await?;
            tracing::info!(id = &*hosted.id, "a room is deleted");
            hosted.feed.send_modify(|feed| feed.is_gone = true);
            Ok(())
        })
        .await
    }

    /// Returns `false` if another server has written first.
    async fn try_command(
        self: &Arc<Self>,
        hosted: &HostedRoom,
        slot: &mut Slot,
        command: &Command,
    ) -> Result<bool, Failure> {
        self.settle(hosted, slot).await?;
        let stored = slot.as_mut().ok_or(Failure::NoSuchRoom)?;
        let absences = self.absences(hosted).await?;
        let is_present =
            |member: &_| self.sightings.presence(absences.get(member)) != Presence::Away;
        let context = Context {
            now: Timestamp::now().as_millisecond() as u64,
            present: absences.keys().copied().filter(is_present).collect(),
            seed: getrandom::u64().unwrap_or_default(),
            new_id: secret::new_id,
        };
        // Pairing takes a while, which the thread's other requests need not wait out.
        let change = block_in_place(|| stored.room.decide(command, &context));
        self.commit_change(
            hosted,
            stored,
            change.map_err(Failure::Refused)?,
            context.seed,
        )
        .await
    }

    /// Reads the room, gives its games their orders, and counts those that have ended.
    async fn settle(self: &Arc<Self>, hosted: &HostedRoom, slot: &mut Slot) -> Result<(), Failure> {
        loop {
            *slot = self.store.read_room(&hosted.id, slot.take()).await?;
            let Some(stored) = slot else {
                hosted.feed.send_modify(|feed| feed.is_gone = true);
                return Err(Failure::NoSuchRoom);
            };
            let running = stored.room.state.running.iter();
            let with_orders = running.filter(|game| !game.orders.is_empty());
            let damaged = try_join_all(with_orders.map(|game| self.give_orders(game))).await?;
            let mut ended = ended_games(&self.store, &hosted.id, &stored.room).await?;
            ended.extend(damaged.into_iter().flatten().map(|id| (id, Vec::new())));
            let change = stored.room.count(ended);
            if self.commit_change(hosted, stored, change, 0).await? {
                return Ok(());
            }
        }
    }

    /// Returns the game's id if it is damaged. It then counts as ended, or it would hold up the room.
    async fn give_orders(
        self: &Arc<Self>,
        running: &RunningGame,
    ) -> Result<Option<String>, Unavailable> {
        let giving = async {
            let game = self.game(&running.seating.game).await?;
            for order in &running.orders {
                self.submit(&game, referee::Command::FromRoom(order.clone()))
                    .await?;
            }
            Ok(())
        };
        match giving.await {
            Err(Failure::Unavailable) => Err(Unavailable),
            Err(Failure::Damaged) => Ok(Some(running.seating.game.clone())),
            // A game that is gone needs none.
            _ => Ok(None),
        }
    }

    /// Returns `false` if the database has another state by now. Every new game has the opening
    /// that the seed chooses.
    async fn commit_change(
        self: &Arc<Self>,
        hosted: &HostedRoom,
        stored: &mut StoredRoom,
        mut change: Change,
        seed: u64,
    ) -> Result<bool, Failure> {
        if change.state == stored.room.state {
            return Ok(true);
        }
        let mut appends = Vec::new();
        let mut referees = Vec::new();
        for game in std::mem::take(&mut change.new_games) {
            let entries = Referee::<AnyRules>::entries_in_room(
                &game.setup,
                game.entrants,
                seed,
                self.uptime.estimate(),
            );
            let (append, referee) = new_game(&game.id, &entries.map_err(Failure::Refused)?)?;
            appends.push(append);
            referees.push(referee);
        }
        let renaming = renaming_of(&stored.room, &change);
        let write = RoomWrite {
            id: &hosted.id,
            before: stored,
            state: &change.state,
            results: &change.results,
            new_games: &appends,
            renaming: &renaming,
        };
        let written = self.store.write_room(&write).await;
        // A write that has failed may still have been committed.
        if change.renamed.is_some() {
            self.forget_old_name(&renaming).await;
        }
        if !written? {
            return Ok(false);
        }

        if change.state.last_round > stored.room.state.last_round {
            report_round(&hosted.id, change.state.last_round, appends.len());
        }
        for (append, referee) in appends.iter().zip(&referees) {
            report_phase(&append.id, &referee.table);
        }
        self.open_games
            .fetch_add(appends.len() as u64, Ordering::Relaxed);
        stored.room.apply(change);
        stored.revision += 1;
        Ok(true)
    }

    async fn forget_old_name(self: &Arc<Self>, renaming: &Renaming) {
        for game in renaming
            .seats
            .iter()
            .filter_map(|(id, _)| self.games.get(id))
        {
            // If it fails, the game is read again soon.
            let _ = self.read_again(&game).await;
        }
        self.store.purge().await;
    }

    async fn absences(&self, hosted: &HostedRoom) -> Result<Absences, Unavailable> {
        self.sightings.write(&self.store).await?;
        self.store.absences(&hosted.id).await
    }

    /// Hands a room that has just been settled to its sockets.
    async fn publish_room<'a>(
        &self,
        hosted: &HostedRoom,
        slot: MutexGuard<'a, Slot>,
    ) -> Result<MappedMutexGuard<'a, Room>, Failure> {
        let absences = self.absences(hosted).await?;
        let room = MutexGuard::try_map(slot, |slot| Some(&mut slot.as_mut()?.room));
        let room = room.or(Err(Failure::NoSuchRoom))?;
        let description = Description {
            public_url: self.options.public_url.clone(),
            ..room.describe(|member| self.sightings.presence(absences.get(&member)))
        };
        hosted.publish(RoomFeed::new(&room.state, description));
        Ok(room)
    }
}

/// It gives up, so that no backlog grows behind a database that hangs.
async fn lock(hosted: &HostedRoom) -> Result<MutexGuard<'_, Slot>, Unavailable> {
    timeout(LONGEST_WAIT, hosted.stored.lock())
        .await
        .or(Err(Unavailable))
}

/// The room's games that have ended and have yet to be counted, by their ids.
pub async fn ended_games(
    store: &Store,
    id: &str,
    room: &Room,
) -> Result<Vec<(String, Vec<SeatResult>)>, Unavailable> {
    let mut ended = Vec::new();
    if room.state.running.is_empty() {
        return Ok(ended);
    }
    let still_on = store.games_on_in(id).await?;
    let games = room.state.running.iter().map(|game| &game.seating.game);
    for game in games.filter(|game| !still_on.contains(game)) {
        // One that is gone or damaged has no result.
        let entries = store.read_rows(game, 0).await?.and_then(entries_of);
        let referee = entries.and_then(|entries| replay::<AnyRules>(&entries).ok());
        let seats = referee.map(|referee| SeatResult::all_at(&referee.table));
        ended.push((game.clone(), seats.unwrap_or_default()));
    }
    Ok(ended)
}

fn renaming_of(room: &Room, change: &Change) -> Renaming {
    let Some(number) = change.renamed else {
        return Renaming::default();
    };
    let seats = room
        .seatings()
        .filter_map(|seating| Some((seating.game.clone(), seating.seat_of(number)?)));
    let member = change.state.member(number);
    Renaming {
        name: member.map(|member| member.name.clone()).unwrap_or_default(),
        seats: seats.collect(),
    }
}
