//! `filotto-server` as a process, on SQLite, on PostgreSQL, and as two servers that share it.

/// Makes three tests of each function that takes a [`harness::Kind`].
macro_rules! on_every_deployment {
    ($($test:ident),+ $(,)?) => {$(
        mod $test {
            use crate::harness::Kind;

            #[test]
            fn sqlite() {
                super::$test(Kind::Sqlite);
            }

            #[test]
            fn postgres() {
                super::$test(Kind::Postgres);
            }

            #[test]
            fn two_servers() {
                super::$test(Kind::TwoServers);
            }
        }
    )+};
}

mod admin;
mod automatic;
mod backups;
mod connections;
mod faults;
mod formats;
mod harness;
mod hosting;
mod interface;
mod limits;
mod monitoring;
mod offers;
mod room_hosts;
mod room_tokens;
mod rooms;
mod teams;
