//! How much one address may ask for.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::extract::{ConnectInfo, Request, State};
use axum::http::HeaderMap;
use axum::middleware::Next;
use axum::response::Response;
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use super::{ApiError, Shared};
use crate::server::options::Options;

const BURST_SECONDS: NonZeroU32 = NonZeroU32::new(10).unwrap();
pub const WAIT_FOR_A_SOCKET: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ClientAddress(IpAddr);

impl ClientAddress {
    /// With IPv6, one household has all the addresses that share their first half.
    fn new(address: IpAddr) -> Self {
        Self(match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        })
    }
}

type SocketCounts = Arc<Mutex<HashMap<ClientAddress, usize>>>;

pub struct Limits {
    requests: DefaultKeyedRateLimiter<ClientAddress>,
    games: DefaultKeyedRateLimiter<ClientAddress>,
    sockets: SocketCounts,
    sockets_per_address: usize,
}

/// Counts as one of an address's sockets until it is dropped.
pub struct SocketPermit {
    counts: SocketCounts,
    client: ClientAddress,
}

impl Drop for SocketPermit {
    fn drop(&mut self) {
        let mut counts = self.counts.lock().expect("nothing panics with it locked");
        counts.entry(self.client).and_modify(|count| *count -= 1);
    }
}

impl Limits {
    pub fn new(options: &Options) -> Self {
        let rate = options.requests_per_second;
        let requests = Quota::per_second(rate).allow_burst(rate.saturating_mul(BURST_SECONDS));
        Self {
            requests: RateLimiter::keyed(requests),
            games: RateLimiter::keyed(Quota::per_hour(options.games_per_hour)),
            sockets: SocketCounts::default(),
            sockets_per_address: options.sockets_per_address,
        }
    }

    pub fn admit_game(&self, client: ClientAddress) -> Result<(), ApiError> {
        admit(&self.games, client, "this address has made too many games")
    }

    pub fn admit_socket(&self, client: ClientAddress) -> Result<SocketPermit, ApiError> {
        let mut counts = self.sockets.lock().expect("nothing panics with it locked");
        let count = counts.entry(client).or_default();
        if *count >= self.sockets_per_address {
            return Err(ApiError::too_many(
                "this address has too many sockets",
                WAIT_FOR_A_SOCKET,
            ));
        }
        *count += 1;
        let counts = self.sockets.clone();
        Ok(SocketPermit { counts, client })
    }

    pub fn forget_quiet_addresses(&self) {
        self.requests.retain_recent();
        self.games.retain_recent();
        let mut counts = self.sockets.lock().expect("nothing panics with it locked");
        counts.retain(|_, count| *count > 0);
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
    let forwarded = forwarded_address(request.headers()).filter(|_| server.options.trust_proxy);
    let client = ClientAddress::new(forwarded.unwrap_or(peer.ip()));
    admit(
        &server.limits.requests,
        client,
        "this address has sent too many requests",
    )?;
    request.extensions_mut().insert(client);
    Ok(next.run(request).await)
}

/// The last one is the proxy's word. Those before it are the client's own.
fn forwarded_address(headers: &HeaderMap) -> Option<IpAddr> {
    let list = headers.get_all("x-forwarded-for").iter().next_back()?;
    list.to_str().ok()?.rsplit(',').next()?.trim().parse().ok()
}
