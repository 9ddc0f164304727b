//! Stored games. Each is a head, which holds its record without the script, and the script's chunks.

use js_sys::JsString;
use serde::{Deserialize, Serialize};

use crate::game::record::{OpenError, Record};
use crate::web::filotto::action::GameAction;
use crate::web::filotto::state::{Arrival, Document, Errand, Listed, Stamp, Summary};
use crate::web::filotto::store::Store;
use crate::web::filotto::text;
use crate::web::storage::{Result, Shelf, Transaction, Unavailable, part_key};
use crate::web::{browser, files};

#[derive(Serialize, Deserialize)]
struct Head {
    revision: u64,
    summary: Summary,
    /// JSON of its own, so that its version is checked as a file's is.
    record: String,
}

impl Head {
    fn read(json: &str) -> std::result::Result<Self, OpenError> {
        serde_json::from_str(json).map_err(|error| OpenError::Json(error.to_string()))
    }

    async fn write(&self, transaction: &Transaction, id: &str) -> Result<()> {
        transaction.put(Shelf::Games, id.into(), serde_json::to_string(self).map_err(|_| Unavailable)?.into()).await
    }
}

/// Saves one game or runs one errand, and returns whether there was one.
pub async fn do_next(store: &Store) -> bool {
    let unsaved = {
        let mut state = store.state_mut();
        let in_flux = state.is_running_script().then(|| state.document.stamp.id.clone());
        let ready =
            |document: &&mut Document| document.game.is_settled() && Some(&document.stamp.id) != in_flux.as_ref();
        state.documents().filter(ready).find(|document| document.tried != document.changes).map(|document| {
            document.tried = document.changes;
            document.stamp.id.clone()
        })
    };
    if let Some(mut id) = unsaved {
        let saved = save(store, &mut id).await;
        if saved != Ok(true) {
            with_document(store, &id, |document| document.game.log.set_stored(false));
        }
        let mut state = store.state_mut();
        state.library.failing = saved.is_err();
        state.library.parked.retain(|parked| parked.saved != parked.changes);
        return true;
    }
    let Some(errand) = store.state().library.errands.front().cloned() else { return false };
    let opened = run(store, &errand).await;
    store.state_mut().library.errands.pop_front();
    match opened {
        Ok(Some(open)) => store.dispatch(open),
        Ok(None) => {}
        Err(Unavailable) => store.state_mut().library.failing = true,
    }
    if matches!(errand, Errand::List | Errand::Rename(..) | Errand::Delete(_)) {
        list(store).await;
    }
    true
}

fn with_document<T>(store: &Store, id: &str, use_it: impl FnOnce(&mut Document) -> T) -> Option<T> {
    store.state_mut().documents().find(|document| document.stamp.id == id).map(use_it)
}

/// Returns false if the game went away, or began to move through its history, while it was being written.
async fn save(store: &Store, id: &mut String) -> Result<bool> {
    let transaction = store.keeper().begin()?;
    let stored = transaction
        .get(Shelf::Games, id.as_str().into())
        .await?
        .map(|json| Head::read(&String::from(json)).map(|head| head.revision));
    let Some(known) = with_document(store, id, |document| document.stamp.revision) else { return Ok(false) };
    if stored != Some(Ok(known)) {
        // Another tab has changed or deleted it. Its version stays, and ours becomes a game of its own.
        let old_id = std::mem::replace(id, if stored.is_some() { browser::fresh_id() } else { id.clone() });
        with_document(store, &old_id, |document| {
            document.stamp.id = id.clone();
            document.game.log.set_stored(false);
        });
        if stored.is_some() {
            store.state_mut().renamed(&old_id, id);
        }
    }
    // The game may change between two writes. The head is taken at a moment when no chunk is left to write.
    let next_chunk = |document: &mut Document| {
        document.game.log.take_unstored_chunk().map(|chunk| (chunk, document.game.log.chunk_text(chunk)))
    };
    while let Some((chunk, lines)) = with_document(store, id, next_chunk).flatten() {
        transaction.put(Shelf::Chunks, part_key(id, chunk), lines.into()).await?;
    }
    let snapshot = with_document(store, id, |document| {
        let head = Head {
            revision: known + 1,
            summary: document.summary(),
            record: Record::outline(&document.game).to_json(),
        };
        document.tried = if document.game.is_settled() { document.changes } else { document.saved };
        document.game.is_settled().then_some((head, document.game.log.chunk_count(), document.changes))
    });
    let Some((head, chunks, changes)) = snapshot.flatten() else { return Ok(false) };
    transaction.delete_parts(Shelf::Chunks, id, chunks).await?;
    head.write(&transaction, id).await?;
    transaction.commit().await?;
    with_document(store, id, |document| (document.stamp.revision, document.saved) = (head.revision, changes));
    Ok(true)
}

async fn run(store: &Store, errand: &Errand) -> Result<Option<GameAction>> {
    let transaction = store.keeper().begin()?;
    match errand {
        Errand::List => {}
        Errand::Fetch(id, arrival) => return fetch(store, &transaction, id, *arrival).await,
        Errand::Rename(id, title) => {
            let head =
                transaction.get(Shelf::Games, id.into()).await?.and_then(|json| Head::read(&String::from(json)).ok());
            if let Some(mut head) = head
                && let Ok(mut record) = Record::from_json(&head.record)
            {
                (record.title, head.summary.title) = (title.clone(), title.clone());
                Head { revision: head.revision + 1, record: record.to_json(), ..head }.write(&transaction, id).await?;
            }
        }
        Errand::Delete(id) => {
            transaction.delete(Shelf::Games, id).await?;
            transaction.delete_parts(Shelf::Chunks, id, 0).await?;
        }
        Errand::Rescue(id) => {
            let head = transaction.get(Shelf::Games, id.into()).await?.map(|head| head.concat(&JsString::from("\n")));
            let parts = head.into_iter().chain(transaction.parts(Shelf::Chunks, id).await?);
            files::download("filotto-save.txt", files::blob(parts.map(String::from), "text/plain"));
        }
    }
    transaction.commit().await.map(|()| None)
}

async fn fetch(store: &Store, transaction: &Transaction, id: &str, arrival: Arrival) -> Result<Option<GameAction>> {
    let Some(json) = transaction.get(Shelf::Games, id.into()).await? else {
        store.state_mut().forget_game(id);
        store.state_mut().report(text::game_is_gone());
        return Ok(None);
    };
    let stamp = |revision| Some(Stamp { id: id.into(), revision });
    match Head::read(&String::from(json)).and_then(|head| Ok((head.revision, Record::from_json(&head.record)?))) {
        Ok((revision, mut record)) => {
            // One chunk a task, so that a large game does not freeze the page.
            while let Some(chunk) = transaction.get(Shelf::Chunks, part_key(id, record.script.len())).await? {
                record.script.push(chunk.into());
            }
            Ok(Some(GameAction::Open { record: Box::new(record), stamp: stamp(revision), arrival }))
        }
        Err(error) => {
            store.state_mut().fail_to_open(stamp(0), &error);
            Ok(None)
        }
    }
}

/// Lists the stored games and those that are only in memory, newest first.
async fn list(store: &Store) {
    let stored = async { store.keeper().begin()?.all(Shelf::Games).await }.await.unwrap_or_default();
    let read = |(id, json): (String, String)| Listed { id, summary: Head::read(&json).ok().map(|head| head.summary) };
    let (mut listing, mut state): (Vec<Listed>, _) = (stored.into_iter().map(read).collect(), store.state_mut());
    for document in state.documents().filter(|document| document.saved != document.changes) {
        listing.retain(|listed| listed.id != document.stamp.id);
        listing.push(Listed { id: document.stamp.id.clone(), summary: Some(document.summary()) });
    }
    // An untouched board is stored only so that Undo can return to it.
    listing
        .retain(|listed| listed.summary.as_ref().is_none_or(|summary| summary.edits > 1 || !summary.title.is_empty()));
    let (age, sorted) =
        (|listed: &Listed| listed.summary.as_ref().map(|summary| -summary.saved_at), &mut state.library.listing);
    sorted.clear();
    for listed in listing {
        sorted.insert(sorted.partition_point(|newer| age(newer) <= age(&listed)), listed);
    }
}
