//! How much one address may ask for.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex, Once};
use std::time::Duration;

use axum::extract::{ConnectInfo, Request, State};
use axum::http::HeaderMap;
use axum::middleware::Next;
use axum::response::Response;
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use super::{ApiError, Shared};
use crate::server::address::{ClientAddress, FORWARDED_FOR};
use crate::server::capacity::Capacity;
use crate::server::options::Options;

const BURST_SECONDS: NonZeroU32 = NonZeroU32::new(10).unwrap();
/// Once the server is nearly full of games, an address gets so few that it cannot fill the rest
/// before they expire.
const SCARCE_GAMES: Quota =
    Quota::per_hour(NonZeroU32::new(10).unwrap()).allow_burst(NonZeroU32::new(200).unwrap());
pub const WAIT_FOR_A_SOCKET: Duration = Duration::from_secs(10);

#[derive(Default)]
struct SocketCounts {
    all: usize,
    by_address: HashMap<ClientAddress, usize>,
}

pub struct Limits {
    requests: DefaultKeyedRateLimiter<ClientAddress>,
    games: DefaultKeyedRateLimiter<ClientAddress>,
    scarce_games: DefaultKeyedRateLimiter<ClientAddress>,
    sockets: Arc<Mutex<SocketCounts>>,
    capacity: Capacity,
}

/// Counts as one of an address's sockets until it is dropped.
pub struct SocketPermit {
    counts: Arc<Mutex<SocketCounts>>,
    client: ClientAddress,
}

impl Drop for SocketPermit {
    fn drop(&mut self) {
        let mut counts = self.counts.lock().expect("nothing panics with it locked");
        counts.all -= 1;
        let own = counts.by_address.entry(self.client);
        own.and_modify(|count| *count -= 1);
    }
}

impl Limits {
    pub fn new(options: &Options, capacity: Capacity) -> Self {
        let rate = options.requests_per_second;
        let requests = Quota::per_second(rate).allow_burst(rate.saturating_mul(BURST_SECONDS));
        Self {
            requests: RateLimiter::keyed(requests),
            games: RateLimiter::keyed(Quota::per_hour(options.games_per_hour)),
            scarce_games: RateLimiter::keyed(SCARCE_GAMES),
            sockets: Arc::default(),
            capacity,
        }
    }

    /// A request that is more work than most counts as several.
    pub fn admit_requests(&self, client: ClientAddress, count: usize) -> Result<(), ApiError> {
        let cause = "this address has sent too many requests";
        (0..count).try_for_each(|_| admit(&self.requests, client, cause))
    }

    pub fn admit_game(&self, client: ClientAddress, is_nearly_full: bool) -> Result<(), ApiError> {
        let cause = "this address has made too many games";
        admit(&self.games, client, cause)?;
        if is_nearly_full {
            admit(&self.scarce_games, client, cause)?;
        }
        Ok(())
    }

    pub fn admit_socket(&self, client: ClientAddress) -> Result<SocketPermit, ApiError> {
        let refuse = |cause| Err(ApiError::too_many(cause, WAIT_FOR_A_SOCKET));
        let mut counts = self.sockets.lock().expect("nothing panics with it locked");
        if counts.all >= self.capacity.sockets {
            return refuse("the server has too many sockets");
        }
        let own = counts.by_address.entry(client).or_default();
        if *own >= self.capacity.sockets_per_address {
            return refuse("this address has too many sockets");
        }
        *own += 1;
        counts.all += 1;
        let counts = self.sockets.clone();
        Ok(SocketPermit { counts, client })
    }

    pub fn socket_count(&self) -> usize {
        let counts = self.sockets.lock().expect("nothing panics with it locked");
        counts.all
    }

    pub fn forget_quiet_addresses(&self) {
        self.requests.retain_recent();
        self.games.retain_recent();
        self.scarce_games.retain_recent();
        let mut counts = self.sockets.lock().expect("nothing panics with it locked");
        counts.by_address.retain(|_, count| *count > 0);
    }
}

fn admit(
    limiter: &DefaultKeyedRateLimiter<ClientAddress>,
    client: ClientAddress,
    cause: &str,
) -> Result<(), ApiError> {
    limiter.check_key(&client).map_err(|until| {
        let wait = until.wait_time_from(limiter.clock().now());
        ApiError::too_many(cause, wait)
    })
}

/// It also gives the request its [`ClientAddress`].
pub async fn limit_requests(
    State(server): Shared,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    mut request: Request,
    next: Next,
) -> Result<Response, ApiError> {
    let forwarded = trusted_forwarded(request.headers(), server.options.trust_proxy);
    let client = forwarded.unwrap_or(ClientAddress::new(peer.ip()));
    server.limits.admit_requests(client, 1)?;
    request.extensions_mut().insert(client);
    Ok(next.run(request).await)
}

/// A header that goes unused puts all visitors under the proxy's limits, which the log says once.
fn trusted_forwarded(headers: &HeaderMap, trust_proxy: bool) -> Option<ClientAddress> {
    static WARNING: Once = Once::new();
    let forwarded = ClientAddress::forwarded(headers).filter(|_| trust_proxy);
    if forwarded.is_none() && headers.contains_key(FORWARDED_FOR) {
        let cause = if trust_proxy {
            "does not end in an address"
        } else {
            "is ignored without --trust-proxy"
        };
        WARNING.call_once(|| {
            tracing::warn!("X-Forwarded-For {cause}, so a proxy's visitors count as one address");
        });
    }
    forwarded
}
