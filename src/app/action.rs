//! Everything that can happen to a model.

use super::live::LiveAction;
use super::storage::{StorageReply, Tab};
use super::viewport::Point;
use super::{
    BoardInput, CameraMove, Dialog, FileAction, LibraryAction, PointerAction, ScreenAction, Timer,
    Travel,
};
use crate::text::{Language, Texts};
use crate::worker::protocol::SearchReply;

/// `A` is the type of the page's own actions.
pub enum Action<A> {
    /// The page has loaded. This comes first.
    Start(Tab),
    /// The tab is hidden, and may never be shown again.
    Hide,
    ShowAgain,
    /// Does about a millisecond of whatever is outstanding.
    Work,
    Timer(Timer),
    Storage(StorageReply),
    Search(SearchReply),
    Live(LiveAction),
    /// With the file's text, unless it could not be fetched.
    Fetched {
        path: &'static str,
        text: Option<String>,
    },
    /// With what it has told the others.
    OtherTab(String),

    Page(A),
    Board(BoardInput),
    Pointer(PointerAction),
    Camera(CameraMove),
    Screen(ScreenAction),
    Travel(Travel),
    Library(LibraryAction),
    File(FileAction),
    /// Ends whatever is running.
    Stop,

    /// Makes the keyboard's cursor appear, and gives the board the focus.
    FocusBoard,
    ShowCursor,
    /// By some cells, in a direction on the screen.
    MoveCursor {
        direction: Point,
        cells: i64,
    },
    Deselect,
    Fit,

    ChooseLanguage(Language),
    /// `None` if they could not be fetched.
    TextsFetched(Option<Texts>),
}

impl<A> From<LiveAction> for Action<A> {
    fn from(action: LiveAction) -> Self {
        Self::Live(action)
    }
}

impl<A> From<BoardInput> for Action<A> {
    fn from(action: BoardInput) -> Self {
        Self::Board(action)
    }
}

impl<A> From<PointerAction> for Action<A> {
    fn from(action: PointerAction) -> Self {
        Self::Pointer(action)
    }
}

impl<A> From<CameraMove> for Action<A> {
    fn from(action: CameraMove) -> Self {
        Self::Camera(action)
    }
}

impl<A> From<ScreenAction> for Action<A> {
    fn from(action: ScreenAction) -> Self {
        Self::Screen(action)
    }
}

impl<A> From<Travel> for Action<A> {
    fn from(action: Travel) -> Self {
        Self::Travel(action)
    }
}

impl<A> From<LibraryAction> for Action<A> {
    fn from(action: LibraryAction) -> Self {
        Self::Library(action)
    }
}

impl<A> From<FileAction> for Action<A> {
    fn from(action: FileAction) -> Self {
        Self::File(action)
    }
}

impl<A> From<Dialog> for Action<A> {
    fn from(dialog: Dialog) -> Self {
        Self::Screen(ScreenAction::OpenDialog(dialog))
    }
}
