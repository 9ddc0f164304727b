//! Accepts connections, and sees to it that none is held for nothing.
//!
//! When there are too many, the oldest of whoever has the most is closed. Refusing the new one
//! instead would let anyone lock the others out by sending nothing.

use std::collections::{BTreeMap, HashMap};
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use axum::Router;
use axum::extract::ConnectInfo;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{Instant, timeout_at};
use tokio_io_timeout::TimeoutStream;
use tokio_util::sync::CancellationToken;

use super::Server;
use super::address::ClientAddress;
use super::capacity::Capacity;

/// The wait for a request's head, on a new connection or between requests.
const TIME_FOR_HEAD: Duration = Duration::from_secs(10);
/// In bytes.
const LARGEST_HEAD: usize = 32 << 10;
/// No connection is closed for another's sake before it has had this long to be served.
const GRACE: Duration = Duration::from_millis(200);

struct Connection {
    opened_at: Instant,
    closing: CancellationToken,
}

/// Each address's connections by their numbers, and so the oldest first.
#[derive(Clone, Default)]
struct Register(Arc<Mutex<HashMap<ClientAddress, BTreeMap<u64, Connection>>>>);

impl Register {
    fn lock(&self) -> MutexGuard<'_, HashMap<ClientAddress, BTreeMap<u64, Connection>>> {
        self.0.lock().expect("nothing panics with it locked")
    }

    /// The address's oldest is closed if it then has more than `most`.
    fn add(&self, peer: ClientAddress, number: u64, most: usize) -> CancellationToken {
        let closing = CancellationToken::new();
        let connection = Connection {
            opened_at: Instant::now(),
            closing: closing.clone(),
        };
        let mut register = self.lock();
        let own = register.entry(peer).or_default();
        own.insert(number, connection);
        if own.len() > most
            && let Some((_, oldest)) = own.pop_first()
        {
            oldest.closing.cancel();
        }
        closing
    }

    fn remove(&self, peer: ClientAddress, number: u64) {
        let mut register = self.lock();
        let own = register.entry(peer).or_default();
        own.remove(&number);
        if own.is_empty() {
            register.remove(&peer);
        }
    }

    /// The next to give way: when it may be closed, and what closes it.
    fn oldest_of_the_greediest(&self) -> Option<(Instant, CancellationToken)> {
        let register = self.lock();
        let (_, oldest) = register
            .values()
            .max_by_key(|own| own.len())?
            .first_key_value()?;
        Some((oldest.opened_at + GRACE, oldest.closing.clone()))
    }
}

/// A connection's place, which is given up when this is dropped.
struct Place {
    register: Register,
    peer: ClientAddress,
    number: u64,
    _permit: OwnedSemaphorePermit,
}

impl Drop for Place {
    fn drop(&mut self) {
        self.register.remove(self.peer, self.number);
    }
}

/// A round brings a whole room at once, and whoever finds the queue full waits a second to try again.
pub fn listen(address: std::net::SocketAddr) -> std::io::Result<TcpListener> {
    const BACKLOG: u32 = 4096;

    let socket = if address.is_ipv4() {
        TcpSocket::new_v4()?
    } else {
        TcpSocket::new_v6()?
    };
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// It never ends by itself.
pub async fn accept(
    server: Arc<Server>,
    mut listener: TcpListener,
    routes: Router,
    capacity: Capacity,
) {
    let places = Arc::new(Semaphore::new(capacity.connections));
    let register = Register::default();
    // A proxy's connections are everyone's.
    let per_address = if server.options.trust_proxy {
        usize::MAX
    } else {
        capacity.connections_per_address
    };
    for number in 0.. {
        let (stream, address) = Listener::accept(&mut listener).await;
        let peer = ClientAddress::new(address.ip());
        let place = Place {
            _permit: make_room(&places, &register).await,
            register: register.clone(),
            peer,
            number,
        };
        let closing = register.add(peer, number, per_address);
        let serving = serve(server.clone(), stream, address, routes.clone());
        server.tasks.spawn(async move {
            closing.run_until_cancelled(serving).await;
            drop(place);
        });
    }
}

async fn make_room(places: &Arc<Semaphore>, register: &Register) -> OwnedSemaphorePermit {
    let mut freed = pin!(async {
        let permit = places.clone().acquire_owned().await;
        permit.expect("it is never closed")
    });
    if places.available_permits() == 0
        && let Some((from, closing)) = register.oldest_of_the_greediest()
    {
        if let Ok(permit) = timeout_at(from, &mut freed).await {
            return permit;
        }
        closing.cancel();
    }
    freed.await
}

async fn serve(server: Arc<Server>, stream: TcpStream, address: SocketAddr, routes: Router) {
    let _ = stream.set_nodelay(true);
    let mut stream = TimeoutStream::new(stream);
    stream.set_write_timeout(Some(server.options.silence()));
    let routes = TowerToHyperService::new(routes);
    let service = service_fn(move |mut request| {
        request.extensions_mut().insert(ConnectInfo(address));
        routes.call(request)
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(TIME_FOR_HEAD)
        .max_buf_size(LARGEST_HEAD)
        .serve_connection(TokioIo::new(Box::pin(stream)), service)
        .with_upgrades();
    let mut connection = pin!(connection);
    let ended = server.stopping.run_until_cancelled(&mut connection).await;
    if ended.is_none() {
        connection.as_mut().graceful_shutdown();
        let _ = connection.await;
    }
}
