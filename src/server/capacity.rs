//! How the process's open files are shared out, so that no kind of use can take them all.

/// For the database, and the pages' files as they are sent.
const RESERVED_FILES: usize = 64;
/// Each takes some memory, however many files the system allows.
const MAX_CONNECTIONS: usize = 8192;
/// A browser opens six at once.
const LEAST_CONNECTIONS_PER_ADDRESS: usize = 16;

#[derive(Clone, Copy)]
pub struct Capacity {
    /// Those that speak HTTP. One that becomes a WebSocket counts among the sockets instead.
    pub connections: usize,
    pub connections_per_address: usize,
    pub sockets: usize,
    pub sockets_per_address: usize,
}

impl Capacity {
    pub fn new(open_files: u64, per_address: usize) -> Self {
        let files = usize::try_from(open_files).unwrap_or(usize::MAX);
        let usable = files.saturating_sub(RESERVED_FILES).max(8);
        let sockets = usable / 3 * 2;
        Self {
            connections: (usable / 4).min(MAX_CONNECTIONS),
            connections_per_address: per_address.max(LEAST_CONNECTIONS_PER_ADDRESS),
            sockets,
            // No address gets the last tenth.
            sockets_per_address: per_address.min(sockets - sockets / 10),
        }
    }
}
