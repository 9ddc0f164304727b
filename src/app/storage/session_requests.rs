//! Reading and writing tabs' sessions and their texts.

use std::rc::Rc;

use super::database::Result;
use super::session::{SessionDates, choose_session, session_to_clear};
use super::session::{SessionWrite, StoredSession};
use super::{Database, Key, NamedText, Store, Tab, Transaction};
use crate::play::history::record::from_json;

/// A long text is stored in parts of this many bytes, so that no task takes long.
const TEXT_PART_BYTES: usize = 1 << 20;

/// Reads the session that a tab should start from, and clears the oldest away if there are many.
pub(super) async fn read_session(
    database: &impl Database,
    tab: &Tab,
) -> Result<Option<StoredSession>> {
    let mut transaction = database.begin().await?;
    let mut sessions: Vec<(String, SessionDates)> = Vec::new();
    for key in transaction.keys(Store::Sessions).await? {
        let json = transaction.get(Store::Sessions, &key.name).await?;
        if let Some(Ok(dates)) = json.as_deref().map(from_json) {
            sessions.push((key.name, dates));
        }
    }
    let Some(chosen) = choose_session(&sessions, tab) else {
        return Ok(None);
    };
    let session = transaction.get(Store::Sessions, chosen).await?;
    let mut texts = Vec::new();
    for name in text_names(&transaction, chosen).await? {
        let parts = transaction
            .get_parts(Store::Texts, &text_key(chosen, &name))
            .await?;
        let text = Rc::new(parts.concat());
        texts.push(NamedText { name, text });
    }

    if let Some(oldest) = session_to_clear(&sessions, chosen) {
        // What was read is of use even if this fails.
        if delete_session(&mut transaction, oldest).await.is_ok() {
            let _ = transaction.commit().await;
        }
    }
    Ok(session.map(|session| StoredSession {
        tab: chosen.into(),
        session,
        texts,
    }))
}

/// A text is short if it has only one part. Each tab's come in reverse order of their names.
pub(super) async fn read_other_texts(
    database: &impl Database,
    own_tab: &str,
) -> Result<Vec<NamedText>> {
    let transaction = database.begin().await?;
    let keys = transaction.keys(Store::Texts).await?;
    let mut texts = Vec::new();
    for key in keys.iter().rev() {
        let is_short = key.part == Some(0) && !keys.contains(&Key::part(&key.name, 1));
        if let Some((tab, name)) = key.name.split_once(' ')
            && tab != own_tab
            && is_short
        {
            let parts = transaction.get_parts(Store::Texts, &key.name).await?;
            texts.extend(NamedText::unless_empty(name, &Rc::new(parts.concat())));
        }
    }
    Ok(texts)
}

async fn delete_session(transaction: &mut impl Transaction, tab: &str) -> Result<()> {
    for name in text_names(transaction, tab).await? {
        transaction
            .delete_parts(Store::Texts, &text_key(tab, &name), 0)
            .await?;
    }
    transaction.delete(Store::Sessions, tab).await
}

/// The texts have a transaction of their own, so that one too large does not cost the session.
pub(super) async fn write_session(database: &impl Database, write: SessionWrite) -> Result<()> {
    let mut transaction = database.begin().await?;
    transaction
        .put(Store::Sessions, Key::whole(&write.tab), &write.session)
        .await?;
    transaction.commit().await?;

    let mut transaction = database.begin().await?;
    for name in &write.changed_texts {
        transaction
            .delete_parts(Store::Texts, &text_key(&write.tab, name), 0)
            .await?;
    }
    // A text is also missing if another tab took this one for closed, and cleared it away.
    let stored = text_names(&transaction, &write.tab).await?;
    for missing in write
        .texts
        .iter()
        .filter(|text| !stored.contains(&text.name))
    {
        write_text(
            &mut transaction,
            &text_key(&write.tab, &missing.name),
            &missing.text,
        )
        .await?;
    }
    transaction.commit().await
}

async fn write_text(transaction: &mut impl Transaction, key: &str, mut text: &str) -> Result<()> {
    let mut parts_written = 0;
    while !text.is_empty() {
        let (part, rest) = text.split_at(text.floor_char_boundary(TEXT_PART_BYTES));
        transaction
            .put(Store::Texts, Key::part(key, parts_written), part)
            .await?;
        parts_written += 1;
        text = rest;
    }
    Ok(())
}

fn text_key(tab: &str, name: &str) -> String {
    format!("{tab} {name}")
}

async fn text_names(transaction: &impl Transaction, tab: &str) -> Result<Vec<String>> {
    let prefix = text_key(tab, "");
    let keys = transaction.keys(Store::Texts).await?;
    let first_parts = keys.iter().filter(|key| key.part == Some(0));
    let names = first_parts.filter_map(|key| key.name.strip_prefix(&prefix));
    Ok(names.map(String::from).collect())
}
