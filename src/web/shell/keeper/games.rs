//! Stored games. Each is a head, which holds its record and the chunks of a large one.

use js_sys::JsString;
use serde::{Deserialize, Serialize};

use crate::history::record::Unreadable;
use crate::web::shell::document::{Stamp, Summary};
use crate::web::shell::library::Listed;
use crate::web::shell::{Action, Arrival, Document, Errand, Origin, Page, Saved, Store, text};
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
    fn read(json: &str) -> std::result::Result<Self, Unreadable> {
        Ok(serde_json::from_str(json)?)
    }

    async fn write(&self, transaction: &Transaction, id: &str) -> Result<()> {
        transaction
            .put(
                Shelf::Games,
                id.into(),
                serde_json::to_string(self).map_err(|_| Unavailable)?.into(),
            )
            .await
    }
}

/// Saves one game or runs one errand, and returns whether there was one.
pub async fn do_next<P: Page>(store: &Store<P>) -> bool {
    let unsaved = {
        let mut state = store.state_mut();
        let in_flux = state
            .page
            .is_changing()
            .then(|| state.document.stamp.id.clone());
        let ready = |document: &&mut Document<P::Game>| {
            document.game.is_settled() && Some(&document.stamp.id) != in_flux.as_ref()
        };
        state
            .documents()
            .filter(ready)
            .find(|document| document.tried != document.changes)
            .map(|document| {
                document.tried = document.changes;
                document.stamp.id.clone()
            })
    };
    if let Some(mut id) = unsaved {
        let saved = save(store, &mut id).await;
        let mut state = store.state_mut();
        state.library.failing = saved.is_err();
        state
            .library
            .parked
            .retain(|parked| parked.saved != parked.changes);
        return true;
    }
    let Some(errand) = store.state().library.errands.front().cloned() else {
        return false;
    };
    let opened = run(store, &errand).await;
    store.state_mut().library.errands.pop_front();
    match opened {
        Ok(Some(open)) => store.dispatch(open),
        Ok(None) => {}
        Err(Unavailable) => store.state_mut().library.failing = true,
    }
    if matches!(
        errand,
        Errand::List | Errand::Rename(..) | Errand::Delete(_)
    ) {
        list(store).await;
    }
    true
}

fn with_document<P: Page, T>(
    store: &Store<P>,
    id: &str,
    use_it: impl FnOnce(&mut Document<P::Game>) -> T,
) -> Option<T> {
    store
        .state_mut()
        .documents()
        .find(|document| document.stamp.id == id)
        .map(use_it)
}

/// Returns false if the game went away, or began to move through its history, while it was being written.
async fn save<P: Page>(store: &Store<P>, id: &mut String) -> Result<bool> {
    let transaction = store.keeper().begin()?;
    let stored = transaction
        .get(Shelf::Games, id.as_str().into())
        .await?
        .map(|json| Head::read(&String::from(json)).map(|head| head.revision));
    let Some(known) = with_document(store, id, |document| document.stamp.revision) else {
        return Ok(false);
    };
    if stored != Some(Ok(known)) {
        // Another tab has changed or deleted it. Its version stays, and ours becomes a game of its own.
        let old_id = std::mem::replace(
            id,
            if stored.is_some() {
                browser::fresh_id()
            } else {
                id.clone()
            },
        );
        with_document(store, &old_id, |document| {
            document.stamp.id = id.clone();
        });
        if stored.is_some() {
            store.state_mut().renamed(&old_id, id);
        }
    }
    let snapshot = with_document(store, id, |document| {
        let (record, chunks) = document.game.outline();
        let head = Head {
            revision: known + 1,
            summary: document.summary(),
            record,
        };
        document.tried = if document.game.is_settled() {
            document.changes
        } else {
            document.saved
        };
        document
            .game
            .is_settled()
            .then_some((head, chunks, document.changes))
    });
    let Some((head, chunks, changes)) = snapshot.flatten() else {
        return Ok(false);
    };
    for (index, chunk) in chunks.iter().enumerate() {
        transaction
            .put(Shelf::Chunks, part_key(id, index), chunk.to_string().into())
            .await?;
    }
    transaction
        .delete_parts(Shelf::Chunks, id, chunks.len())
        .await?;
    head.write(&transaction, id).await?;
    transaction.commit().await?;
    with_document(store, id, |document| {
        (document.stamp.revision, document.saved) = (head.revision, changes)
    });
    Ok(true)
}

async fn run<P: Page>(store: &Store<P>, errand: &Errand) -> Result<Option<Action<P::Action>>> {
    let transaction = store.keeper().begin()?;
    match errand {
        Errand::List => {}
        Errand::Fetch(id, arrival) => return fetch(store, &transaction, id, *arrival).await,
        Errand::Rename(id, title) => {
            let head = transaction
                .get(Shelf::Games, id.into())
                .await?
                .and_then(|json| Head::read(&String::from(json)).ok());
            if let Some(mut head) = head {
                (head.summary.title, head.revision) = (title.clone(), head.revision + 1);
                head.write(&transaction, id).await?;
            }
        }
        Errand::Delete(id) => {
            transaction.delete(Shelf::Games, id).await?;
            transaction.delete_parts(Shelf::Chunks, id, 0).await?;
        }
        Errand::Rescue(id) => {
            let head = transaction
                .get(Shelf::Games, id.into())
                .await?
                .map(|head| head.concat(&JsString::from("\n")));
            let parts = head
                .into_iter()
                .chain(transaction.parts(Shelf::Chunks, id).await?);
            files::download(
                "filotto-save.txt",
                files::blob(parts.map(String::from), "text/plain"),
            );
        }
    }
    transaction.commit().await.map(|()| None)
}

async fn fetch<P: Page>(
    store: &Store<P>,
    transaction: &Transaction,
    id: &str,
    arrival: Arrival,
) -> Result<Option<Action<P::Action>>> {
    let Some(json) = transaction.get(Shelf::Games, id.into()).await? else {
        store.state_mut().forget_game(id);
        store.state_mut().report(text::game_is_gone());
        return Ok(None);
    };
    let origin = |revision, title| Origin {
        stored: Some((
            Stamp {
                id: id.into(),
                revision,
            },
            title,
        )),
        arrival,
    };
    match Head::read(&String::from(json)) {
        Ok(Head {
            revision,
            summary,
            record,
        }) => {
            // One chunk a task, so that a large game does not freeze the page.
            let mut chunks = Vec::new();
            while let Some(chunk) = transaction
                .get(Shelf::Chunks, part_key(id, chunks.len()))
                .await?
            {
                chunks.push(chunk.into());
            }
            Ok(Some(Action::Open {
                json: record,
                chunks,
                origin: origin(revision, summary.title),
            }))
        }
        Err(error) => {
            store
                .state_mut()
                .fail_to_open(origin(0, String::new()), &text::unreadable_record(&error));
            Ok(None)
        }
    }
}

/// Lists the stored games and those that are only in memory, newest first.
async fn list<P: Page>(store: &Store<P>) {
    let stored = async { store.keeper().begin()?.all(Shelf::Games).await }
        .await
        .unwrap_or_default();
    let read = |(id, json): (String, String)| Listed {
        id,
        summary: Head::read(&json).ok().map(|head| head.summary),
    };
    let (mut listing, mut state): (Vec<Listed>, _) =
        (stored.into_iter().map(read).collect(), store.state_mut());
    for document in state
        .documents()
        .filter(|document| document.saved != document.changes)
    {
        listing.retain(|listed| listed.id != document.stamp.id);
        listing.push(Listed {
            id: document.stamp.id.clone(),
            summary: Some(document.summary()),
        });
    }
    // An untouched board is stored only so that Undo can return to it.
    listing.retain(|listed| {
        listed
            .summary
            .as_ref()
            .is_none_or(|summary| !summary.blank || !summary.title.is_empty())
    });
    let (age, sorted) = (
        |listed: &Listed| listed.summary.as_ref().map(|summary| -summary.saved_at),
        &mut state.library.listing,
    );
    sorted.clear();
    for listed in listing {
        sorted.insert(
            sorted.partition_point(|newer| age(newer) <= age(&listed)),
            listed,
        );
    }
}
