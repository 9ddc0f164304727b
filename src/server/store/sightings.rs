//! When the members of rooms were last seen. The database's clock decides, so servers agree.

use std::collections::HashMap;
use std::time::Duration;

use sqlx::{AnyConnection, AssertSqlSafe};

use super::dialect::Dialect;
use super::{LONGEST_LIST, Store, Unavailable, attempt, placeholders};
use crate::live::referee::TokenHash;
use crate::room::{MemberNumber, State};

/// How long ago each member was seen.
pub type Absences = HashMap<MemberNumber, Duration>;

impl Store {
    pub async fn absences(&self, room: &str) -> Result<Absences, Unavailable> {
        let now = self.dialect.now;
        let sql = format!("SELECT member, {now} - seen_at FROM sightings WHERE room = $1");
        let query = sqlx::query_as(AssertSqlSafe(sql)).bind(room);
        let rows: Vec<(i64, i64)> = attempt("absences", query.fetch_all(&self.pool)).await?;
        let absence = |(member, ago): (i64, i64)| {
            (
                member as MemberNumber,
                Duration::from_millis(ago.max(0) as u64),
            )
        };
        Ok(rows.into_iter().map(absence).collect())
    }

    /// The holders of these tokens have just been seen.
    pub async fn note_sightings(&self, tokens: &[TokenHash]) -> Result<(), Unavailable> {
        let Dialect {
            now, skip_locked, ..
        } = self.dialect;
        for some in tokens.chunks(LONGEST_LIST) {
            let list = placeholders(1, some.len());
            let sql = format!(
                "UPDATE sightings SET seen_at = {now} WHERE token_hash IN \
                    (SELECT token_hash FROM sightings WHERE token_hash IN ({list}) {skip_locked})"
            );
            let query = sqlx::query(AssertSqlSafe(sql));
            let query = some.iter().fold(query, |query, token| query.bind(&token.0));
            attempt("note_sightings", query.execute(&self.pool)).await?;
        }
        Ok(())
    }
}

/// Keeps a row for each member, with their token. Joining counts as being seen.
pub(super) async fn follow_members(
    connection: &mut AnyConnection,
    dialect: &Dialect,
    room: &str,
    before: &State,
    after: &State,
) -> sqlx::Result<()> {
    for member in &after.members {
        if before
            .member(member.number)
            .is_some_and(|old| old.token == member.token)
        {
            continue;
        }
        let sql = format!(
            "INSERT INTO sightings (room, member, token_hash, seen_at) VALUES ($1, $2, $3, {}) \
                ON CONFLICT (room, member) DO UPDATE SET token_hash = $3",
            dialect.now
        );
        let query = sqlx::query(AssertSqlSafe(sql))
            .bind(room)
            .bind(i64::from(member.number))
            .bind(&member.token.0);
        query.execute(&mut *connection).await?;
    }
    for member in before
        .members
        .iter()
        .filter(|member| after.member(member.number).is_none())
    {
        let query = sqlx::query("DELETE FROM sightings WHERE room = $1 AND member = $2");
        query
            .bind(room)
            .bind(i64::from(member.number))
            .execute(&mut *connection)
            .await?;
    }
    Ok(())
}
