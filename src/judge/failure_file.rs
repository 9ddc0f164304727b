//! A solution's failure as one file, which the judge writes and the page opens.

use serde::{Deserialize, Serialize};

use crate::play::history::record::{Unreadable, from_json, has_format, version_of};

const FORMAT: &str = "filotto-failure";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct FailureFile {
    /// The judge's, as a sentence.
    pub verdict: String,
    /// Whether the comparison was exact.
    pub strict: bool,
    pub script: String,
    /// The right output, for whoever reads the file. The page works it out again.
    #[serde(default)]
    pub expected: String,
    pub output: String,
}

impl FailureFile {
    /// Whether some JSON is meant as one, even if it is damaged.
    pub fn is_meant_by(json: &str) -> bool {
        has_format(json, FORMAT)
    }

    pub fn read(json: &str) -> Result<Self, Unreadable> {
        match version_of(json, FORMAT)? {
            VERSION => from_json(json),
            newer => Err(Unreadable::Newer(newer)),
        }
    }

    pub fn to_json(&self) -> String {
        #[derive(Serialize)]
        struct WithHeader<'a> {
            format: &'a str,
            version: u32,
            #[serde(flatten)]
            failure: &'a FailureFile,
        }
        let file = WithHeader {
            format: FORMAT,
            version: VERSION,
            failure: self,
        };
        serde_json::to_string_pretty(&file).expect("it holds only strings and numbers") + "\n"
    }
}
