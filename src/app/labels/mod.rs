//! The model of the Labels page.

mod board;
mod document;
mod edits;
mod exports;
mod maps;
mod open_map;
mod opening;
mod page;
mod picture;
mod preview;
mod scene;
mod search;
mod selection;
mod selection_words;
mod solver;
mod typed_map;

pub use edits::Edit;
pub use exports::ExportKind;
pub use maps::BuiltIn;
pub use open_map::OpenMap;
pub use picture::ShownAnswer;
pub use preview::{Choice, ENCODINGS, Outcome, TablePreview};
pub use scene::cell_of;

use super::TextFile;
use crate::labels::chart::Style;
use crate::labels::contest::check::Fault;
use crate::labels::project::Project;

pub type Model = super::Model<Labels>;
pub type Action = super::ActionOf<Labels>;
type Shell = super::Shell<Project>;

#[derive(Default)]
pub struct Labels {
    pub scene: scene::Scene,
    pub solver: solver::Solver,
    pub picture: picture::Picture,
    pub selection: selection::Selection,
    pub typed_map: typed_map::TypedMap,
    pub search: search::Search,
    /// The spreadsheet whose columns are being chosen.
    pub preview: Option<TablePreview>,
    /// A download that waits for the solver's first answer, or for the outlines.
    waiting_export: Option<ExportKind>,
}

pub enum LabelsAction {
    OpenBuiltIn(BuiltIn),
    TypeMap(String),
    OpenTypedMap,
    SetMapSize(Option<u32>),
    OpenAnswer(TextFile),
    ShowAnswer(ShownAnswer),
    SetSeconds(u32),
    Solve,

    /// Previews the open chart's own table.
    ChooseColumns,
    /// Answers a question of the spreadsheet's preview.
    Choose(Choice),
    /// The previewed file, as the encoding that was chosen reads it.
    Reread(TextFile),
    OpenPreviewed,
    Restyle(Style),

    Edit(Edit),
    Search(String),
    Select(usize),
    ShowFault(Fault),
    SelectPrevious,
    SelectNext,
    ToggleAdding,
    ToggleMoving,

    Export(ExportKind),
}

impl From<LabelsAction> for Action {
    fn from(action: LabelsAction) -> Self {
        Self::Page(action)
    }
}

impl From<Edit> for Action {
    fn from(edit: Edit) -> Self {
        LabelsAction::Edit(edit).into()
    }
}

impl Model {
    pub fn open_map(&self) -> OpenMap<'_> {
        OpenMap::of(&self.page, &self.shell)
    }
}
