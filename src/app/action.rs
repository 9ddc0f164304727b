//! Everything that can happen to a model.

use derive_more::From;

use super::live::LiveAction;
use super::storage::{LibraryReply, StorageReply, Tab};
use super::viewport::Point;
use super::{
    BoardInput, CameraMove, Dialog, FileAction, LibraryAction, Memo, PointerAction, ScreenAction,
    Timer, Travel,
};
use crate::text::{Language, Texts};
use crate::worker::protocol::SearchReply;

/// `A` is the type of the page's own actions.
#[derive(From)]
pub enum Action<A> {
    /// The page has loaded. This comes first.
    Start(Tab),
    /// The tab is hidden, and may never be shown again.
    Hide,
    /// It is shown again, or its window has got the focus.
    ShowAgain,
    /// Does about a millisecond of whatever is outstanding.
    Work,
    /// Nothing but a setting that the browser keeps has changed, and the views must read it again.
    Render,
    Timer(Timer),
    Storage(StorageReply),
    Search(SearchReply),
    #[from]
    Live(LiveAction),
    /// With the file's text, unless it could not be fetched.
    Fetched {
        path: &'static str,
        text: Option<String>,
    },
    /// With what it has told the others.
    OtherTab(String),
    /// All that there are, at the start and whenever another tab may have left one.
    Memos(Vec<Memo>),
    /// A link has asked for its game to be studied.
    Study,

    Page(A),
    #[from]
    Board(BoardInput),
    #[from]
    Pointer(PointerAction),
    #[from]
    Camera(CameraMove),
    #[from]
    Screen(ScreenAction),
    #[from]
    Travel(Travel),
    #[from]
    Library(LibraryAction),
    #[from]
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

/// Rendering and painting take time, so each is left out where it could show nothing new.
impl<A> Action<A> {
    pub fn may_change_views(&self) -> bool {
        !matches!(self, Self::Camera(_))
    }

    pub fn may_change_canvas(&self) -> bool {
        !matches!(
            self,
            Self::Screen(ScreenAction::OpenDialog(_) | ScreenAction::CloseDialog)
                | Self::Storage(
                    StorageReply::SessionWritten(_)
                        | StorageReply::Library(LibraryReply::Listed(_))
                )
                | Self::Timer(Timer::SessionPauseOver)
        )
    }
}

impl<A> From<Dialog> for Action<A> {
    fn from(dialog: Dialog) -> Self {
        Self::Screen(ScreenAction::OpenDialog(dialog))
    }
}
