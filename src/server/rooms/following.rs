//! Keeps a room up to date while it has sockets.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use tokio::time::timeout;

use super::HostedRoom;
use crate::server::Server;

/// Nothing announces a game's end or a sighting to a room, so it looks this often.
const LOOKING_PERIOD: Duration = Duration::from_millis(800);

impl Server {
    /// Starts a task for the room, if it has sockets and no task yet.
    pub fn follow_room(self: &Arc<Self>, room: &Arc<HostedRoom>) {
        if room.sockets() > 0 && !room.is_followed.swap(true, Ordering::SeqCst) {
            self.spawn_until_stopped(self.clone().follow(room.clone()));
        }
    }

    async fn follow(self: Arc<Self>, room: Arc<HostedRoom>) {
        while room.sockets() > 0 {
            let _ = timeout(LOOKING_PERIOD, room.has_changed.notified()).await;
            // A failure has been logged, and the next look may work.
            drop(self.refresh_room(&room).await);
        }
        room.is_followed.store(false, Ordering::SeqCst);
        // A socket may have come just as this task ended.
        self.follow_room(&room);
    }
}
