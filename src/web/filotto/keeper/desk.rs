//! A tab's desk: which game it has open, its view, its settings and its script. Each tab has its own.

use std::cell::{Cell, RefCell};

use js_sys::JsString;
use serde::{Deserialize, Serialize};

use crate::script::Transcript;
use crate::web::browser;
use crate::web::filotto::state::{Arrival, Errand, Script, Settings};
use crate::web::filotto::store::Store;
use crate::web::language::Language;
use crate::web::storage::{Result, Shelf, Transaction, part_key};
use crate::web::viewport::Outlook;

/// The desks of closed tabs are cleared away beyond this many.
const DESKS_KEPT: usize = 20;
/// A script is stored in parts of this length, one a task.
const SCRIPT_PART: u32 = 1 << 20;
/// A longer output is not stored. Running the script again is quicker than that.
const MAX_OUTPUT_BYTES: usize = 2_000_000;
const TAB_KEY: &str = "filotto-desk";

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Desk {
    saved_at: f64,
    game: Option<String>,
    trail: Vec<String>,
    ahead: Vec<(String, usize)>,
    outlook: Option<Outlook>,
    settings: Settings,
    prompts: Vec<String>,
    script_name: Option<String>,
}

#[derive(Default)]
pub struct DeskKeeper {
    id: RefCell<String>,
    /// As last stored, without its time.
    stored: RefCell<Desk>,
    stored_script_changes: Cell<u64>,
    stored_output_changes: Cell<u64>,
}

/// The id that this tab keeps across reloads.
fn tab_id() -> String {
    let session = browser::window().session_storage().ok().flatten();
    let id = session.as_ref().and_then(|session| session.get_item(TAB_KEY).ok()?).unwrap_or_else(browser::fresh_id);
    session.map(|session| session.set_item(TAB_KEY, &id));
    id
}

fn output_id(tab: &str) -> String {
    format!("{tab} output")
}

async fn read_text(transaction: &Transaction, id: &str) -> Result<Option<JsString>> {
    Ok(transaction.parts(Shelf::Scripts, id).await?.into_iter().reduce(|text, part| text.concat(&part)))
}

pub async fn restore(store: &Store) -> Result<()> {
    let (keeper, id) = (&store.keeper().desk, tab_id());
    keeper.id.replace(id.clone());
    Language::preferred().speak();
    let transaction = store.keeper().begin()?;
    let stored = transaction.all(Shelf::Desks).await?.into_iter();
    let desks: Vec<(String, Desk)> =
        stored.filter_map(|(key, json)| Some((key, serde_json::from_str(&json).ok()?))).collect();
    let rank = |(key, desk): &(String, Desk)| (*key == id, desk.saved_at as u64);
    if desks.len() > DESKS_KEPT
        && let Some((oldest, _)) = desks.iter().min_by_key(|desk| rank(desk))
    {
        transaction.delete(Shelf::Desks, oldest).await?;
        transaction.delete_parts(Shelf::Scripts, oldest, 0).await?;
        transaction.delete_parts(Shelf::Scripts, &output_id(oldest), 0).await?;
    }
    let Some((key, mut desk)) = desks.into_iter().max_by_key(rank) else { return Ok(()) };
    desk.settings.language.inspect(|language| language.speak());
    let (script, output) = (read_text(&transaction, &key).await?, read_text(&transaction, &output_id(&key)).await?);
    // A game that a script was still making, or that was never touched, was not stored.
    while let Some(game) = &desk.game
        && transaction.get(Shelf::Games, game.into()).await?.is_none()
    {
        desk.game = desk.trail.pop();
    }
    let _ = transaction.commit().await;

    let mut state = store.state_mut();
    if let Some(text) = script {
        state.console.load(Script::new(text, desk.script_name));
        keeper.stored_script_changes.set(if key == id { state.console.script_changes } else { 0 });
    }
    if let Some(output) = output.filter(|output| output.ends_with("\n", output.length() as i32)) {
        state.console.transcript.replace(Transcript::holding(browser::utf8(&output)));
        state.console.output_changes = (key != id).into();
    }
    (state.settings, state.console.prompts, state.library.trail, state.library.ahead) =
        (desk.settings, desk.prompts, desk.trail, desk.ahead);
    match desk.game {
        Some(game) => state.library.errands.push_back(Errand::Fetch(game, Arrival::Instead(desk.outlook))),
        None => _ = desk.outlook.map(|outlook| state.view.restore(outlook)),
    }
    Ok(())
}

/// Returns whether there was anything to store.
pub async fn store_if_changed(store: &Store) -> bool {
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
            settings: state.settings.clone(),
            prompts: state.console.prompts.clone(),
            script_name: state.console.script.name.clone(),
        };
        // The empty board that stands in for a game being restored must not take its place.
        if let Some((id, outlook)) = state.game_being_restored() {
            (desk.game, desk.outlook) = (Some(id), outlook);
        }
        let (console, mut texts) = (&state.console, Vec::new());
        if keeper.stored_script_changes.replace(console.script_changes) != console.script_changes {
            texts.push((id.clone(), console.script.text.clone()));
        }
        if keeper.stored_output_changes.replace(console.output_changes) != console.output_changes {
            let transcript = console.transcript.borrow();
            let output = if transcript.byte_count() <= MAX_OUTPUT_BYTES { transcript.text() } else { String::new() };
            texts.push((output_id(&id), output.into()));
        }
        (desk, texts)
    };
    if keeper.stored.replace(desk.clone()) == desk && texts.is_empty() {
        return false;
    }
    let json = serde_json::to_string(&Desk { saved_at: js_sys::Date::now(), ..desk }).unwrap_or_default();
    // Apart, so that a script too large for the room that is left does not cost the desk.
    let mut stored = store_desk(store, &id, json).await;
    for (id, text) in texts {
        stored = stored.and(store_text(store, &id, text).await);
    }
    if stored.is_err() && !std::mem::replace(&mut store.state_mut().library.failing, true) {
        store.changed();
    }
    true
}

async fn store_desk(store: &Store, id: &str, json: String) -> Result<()> {
    let transaction = store.keeper().begin()?;
    transaction.put(Shelf::Desks, id.into(), json.into()).await?;
    transaction.commit().await
}

async fn store_text(store: &Store, id: &str, text: JsString) -> Result<()> {
    let (transaction, parts) = (store.keeper().begin()?, text.length().div_ceil(SCRIPT_PART));
    for part in 0..parts {
        let slice = text.slice(part * SCRIPT_PART, (part + 1) * SCRIPT_PART);
        transaction.put(Shelf::Scripts, part_key(id, part as usize), slice).await?;
    }
    transaction.delete_parts(Shelf::Scripts, id, parts as usize).await?;
    transaction.commit().await
}
