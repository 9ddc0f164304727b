//! A tab's desk: which game it has open, its view, and the page's own settings and texts. Each tab has its own.

use std::cell::RefCell;

use js_sys::JsString;
use serde::{Deserialize, Serialize};

use crate::web::browser;
use crate::web::shell::{Arrival, Errand, Page, Store};
use crate::web::storage::{Result, Shelf, Transaction, part_key};
use crate::web::viewport::Outlook;

/// The desks of closed tabs are cleared away beyond this many.
const DESKS_KEPT: usize = 20;
/// A long text is stored in parts of this length, one a task.
const TEXT_PART: u32 = 1 << 20;
const TAB_KEY: &str = "filotto-desk";

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Desk<Own> {
    saved_at: f64,
    game: Option<String>,
    trail: Vec<String>,
    ahead: Vec<(String, usize)>,
    outlook: Option<Outlook>,
    page: Own,
}

#[derive(Default)]
pub struct DeskKeeper<Own> {
    id: RefCell<String>,
    /// As last stored, without its time.
    stored: RefCell<Desk<Own>>,
    /// For each of the page's texts, its count of changes when it was last stored.
    stored_changes: RefCell<Vec<u64>>,
}

/// The id that this tab keeps across reloads.
fn tab_id() -> String {
    let session = browser::window().session_storage().ok().flatten();
    let id = session
        .as_ref()
        .and_then(|session| session.get_item(TAB_KEY).ok()?)
        .unwrap_or_else(browser::fresh_id);
    session.map(|session| session.set_item(TAB_KEY, &id));
    id
}

fn text_id(tab: &str, name: &str) -> String {
    format!("{tab} {name}")
}

async fn read_text(transaction: &Transaction, id: &str) -> Result<Option<JsString>> {
    Ok(transaction
        .parts(Shelf::Texts, id)
        .await?
        .into_iter()
        .reduce(|text, part| text.concat(&part)))
}

pub async fn restore<P: Page>(store: &Store<P>) -> Result<()> {
    let (keeper, id) = (&store.keeper().desk, tab_id());
    keeper.id.replace(id.clone());
    keeper.stored_changes.replace(vec![0; P::TEXTS.len()]);
    let transaction = store.keeper().begin()?;
    let stored = transaction.all(Shelf::Desks).await?.into_iter();
    let desks: Vec<(String, Desk<P::Desk>)> = stored
        .filter_map(|(key, json)| Some((key, serde_json::from_str(&json).ok()?)))
        .collect();
    let rank = |(key, desk): &(String, Desk<P::Desk>)| (*key == id, desk.saved_at as u64);
    if desks.len() > DESKS_KEPT
        && let Some((oldest, _)) = desks.iter().min_by_key(|desk| rank(desk))
    {
        transaction.delete(Shelf::Desks, oldest).await?;
        for name in P::TEXTS {
            transaction
                .delete_parts(Shelf::Texts, &text_id(oldest, name), 0)
                .await?;
        }
    }
    let (Some((key, mut desk)), mut texts) = (desks.into_iter().max_by_key(rank), Vec::new())
    else {
        return Ok(());
    };
    for name in P::TEXTS {
        texts.push(read_text(&transaction, &text_id(&key, name)).await?);
    }
    // A game that a script was still making, or that was never touched, was not stored.
    while let Some(game) = &desk.game
        && transaction.get(Shelf::Games, game.into()).await?.is_none()
    {
        desk.game = desk.trail.pop();
    }
    let _ = transaction.commit().await;

    let mut state = store.state_mut();
    state.page.restore(desk.page, texts);
    // Texts taken over from another tab's desk are stored again, as this tab's.
    let changes = |index| {
        if key == id {
            state.page.text_changes(index)
        } else {
            u64::MAX
        }
    };
    keeper
        .stored_changes
        .replace((0..P::TEXTS.len()).map(changes).collect());
    (state.library.trail, state.library.ahead) = (desk.trail, desk.ahead);
    match desk.game {
        Some(game) => state
            .library
            .errands
            .push_back(Errand::Fetch(game, Arrival::Instead(desk.outlook))),
        None => _ = desk.outlook.map(|outlook| state.view.restore(outlook)),
    }
    Ok(())
}

/// Returns whether there was anything to store.
pub async fn store_if_changed<P: Page>(store: &Store<P>) -> bool {
    let keeper = &store.keeper().desk;
    let id = keeper.id.borrow().clone();
    let (desk, texts) = {
        let state = store.state();
        let mut desk = Desk {
            saved_at: 0.0,
            game: Some(state.document.stamp.id.clone()),
            trail: state.library.trail.clone(),
            ahead: state.library.ahead.clone(),
            outlook: Some(state.view.outlook()),
            page: state.page.desk(),
        };
        // The empty board that stands in for a game being restored must not take its place.
        if let Some((id, outlook)) = state.game_being_restored() {
            (desk.game, desk.outlook) = (Some(id), outlook);
        }
        let mut texts = Vec::new();
        for (index, stored) in keeper.stored_changes.borrow_mut().iter_mut().enumerate() {
            if std::mem::replace(stored, state.page.text_changes(index)) != *stored {
                texts.push((text_id(&id, P::TEXTS[index]), state.page.text(index)));
            }
        }
        (desk, texts)
    };
    if keeper.stored.replace(desk.clone()) == desk && texts.is_empty() {
        return false;
    }
    let json = serde_json::to_string(&Desk {
        saved_at: js_sys::Date::now(),
        ..desk
    })
    .unwrap_or_default();
    // Apart, so that a text too large for the room that is left does not cost the desk.
    let mut stored = store_desk(store, &id, json).await;
    for (id, text) in texts {
        stored = stored.and(store_text(store, &id, text).await);
    }
    if stored.is_err() && !std::mem::replace(&mut store.state_mut().library.failing, true) {
        store.changed();
    }
    true
}

async fn store_desk<P: Page>(store: &Store<P>, id: &str, json: String) -> Result<()> {
    let transaction = store.keeper().begin()?;
    transaction
        .put(Shelf::Desks, id.into(), json.into())
        .await?;
    transaction.commit().await
}

async fn store_text<P: Page>(store: &Store<P>, id: &str, text: JsString) -> Result<()> {
    let (transaction, parts) = (store.keeper().begin()?, text.length().div_ceil(TEXT_PART));
    for part in 0..parts {
        let slice = text.slice(part * TEXT_PART, (part + 1) * TEXT_PART);
        transaction
            .put(Shelf::Texts, part_key(id, part as usize), slice)
            .await?;
    }
    transaction
        .delete_parts(Shelf::Texts, id, parts as usize)
        .await?;
    transaction.commit().await
}
