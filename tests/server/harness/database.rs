//! A connection to a deployment's database, beside the servers' own.

use sqlx::{AnyConnection, AssertSqlSafe, Connection, Executor};
use tokio::runtime::Runtime;

pub struct Database {
    connection: AnyConnection,
    runtime: Runtime,
}

impl Database {
    pub fn connect(url: &str) -> Self {
        sqlx::any::install_default_drivers();
        let runtime = Runtime::new().unwrap();
        let connection = runtime.block_on(AnyConnection::connect(url)).unwrap();
        Self {
            connection,
            runtime,
        }
    }

    pub fn run(&mut self, sql: &str) {
        let running = self.connection.execute(AssertSqlSafe(sql));
        self.runtime.block_on(running).unwrap();
    }

    pub fn number(&mut self, sql: &str) -> i64 {
        let query = sqlx::query_scalar(AssertSqlSafe(sql));
        let fetching = query.fetch_one(&mut self.connection);
        self.runtime.block_on(fetching).unwrap()
    }

    /// Asking a server would count as looking at the game.
    pub fn count_moves(&mut self) -> i64 {
        self.number(r#"SELECT count(*) FROM events WHERE body LIKE '%"move"%'"#)
    }
}
