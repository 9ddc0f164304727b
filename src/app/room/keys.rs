//! What a browser keeps of a room. A field is never renamed, and a new one needs a default.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Keys {
    /// The room's, for the list of rooms.
    pub name: String,
    pub token: Option<String>,
    pub host_token: Option<String>,
    /// Of a request to join that has had no answer. It may have worked, so it outlasts a reload.
    pub join_key: Option<String>,
    /// The same, for taking the room over.
    pub host_key: Option<String>,
}

impl Keys {
    pub fn opens_anything(&self) -> bool {
        self.token.is_some() || self.host_token.is_some()
    }
}
