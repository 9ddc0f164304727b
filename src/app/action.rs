//! Everything that can happen to a model.

use super::live::LiveAction;
use super::records::SizeGuess;
use super::storage::{StorageReply, Tab};
use super::viewport::Point;
use super::{FactsOf, FileAction, LibraryAction, Page, Sharing, Travel};
use crate::Cell;
use crate::text::{self, Language, Texts};
use crate::worker::protocol::{SearchId, SearchReply};

pub enum Action<P: Page> {
    /// The page has loaded. This comes first.
    Start(Tab),
    /// The tab is hidden, and may never be shown again.
    Hide,
    ShowAgain,
    /// Does about a millisecond of whatever is outstanding.
    Work,
    Timer(Timer),
    Storage(StorageReply<FactsOf<P>>),
    Search(SearchReply),
    Live(LiveAction),
    /// With the file's text, unless it could not be fetched.
    Fetched {
        path: &'static str,
        text: Option<String>,
    },

    /// One of the page's own.
    Page(P::Action),
    Board(BoardInput),
    Camera(CameraMove),
    Travel(Travel),
    Library(LibraryAction),
    File(FileAction),
    /// Ends whatever is running.
    Stop,
    Hover(Option<Cell>),
    /// A pointer has come down on the board, and may be aiming.
    PressBoard {
        aim: Option<Point>,
    },
    Aim(Point),
    /// Activates the cell that is aimed at.
    EndAim,
    CancelGesture,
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
    /// Opens a panel of the sheet on a phone, or closes it if it is open.
    TogglePanel(Panel),
    OpenDialog(Dialog),
    /// A letter for the dialog that is opening.
    TypeAhead(char),
    CloseDialog,
    Notify(Notice),
    DismissNotice,
    ChooseLanguage(Language),
    /// `None` if they could not be fetched.
    TextsFetched(Option<Texts>),
}

/// What someone does on the board itself.
#[derive(Clone)]
pub enum BoardInput {
    /// A click, a tap or Enter. An imprecise one came from a finger that is larger than the cell.
    Activate {
        cell: Cell,
        is_imprecise: bool,
    },
    /// The cells that a drag has just crossed.
    Stroke {
        cells: Vec<Cell>,
        is_first: bool,
    },
    EndStroke,
    /// A second finger or the browser has interrupted a stroke.
    CancelStroke,
    Erase(Cell),
}

#[derive(Clone, Copy)]
pub enum CameraMove {
    /// The viewport has this width and height now.
    Resize(Point),
    Pan(Point),
    /// At a point, or else at the middle.
    Zoom {
        at: Option<Point>,
        factor: f64,
    },
    Pinch {
        pan: Point,
        at: Point,
        factor: f64,
    },
    /// Comes close to what is at a point, from too far away to aim at a cell.
    CloseIn(Point),
}

impl CameraMove {
    const ZOOM_STEP: f64 = 1.5;

    pub fn zoom_in(at: Option<Point>) -> Self {
        let factor = Self::ZOOM_STEP;
        Self::Zoom { at, factor }
    }

    pub fn zoom_out(at: Option<Point>) -> Self {
        let factor = 1.0 / Self::ZOOM_STEP;
        Self::Zoom { at, factor }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timer {
    /// This search has lasted long enough for its result to be shown.
    SearchMayEnd(SearchId),
    /// This search was cancelled, and should have ended by now.
    SearchOverdue(SearchId),
    /// A game's clock shows another second. Such timers are numbered.
    ClockTick(u64),
    LiveTick,
    RetrySaving,
    SessionPauseOver,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// Goes with the next move.
    Remark(String),
    /// Stays until it is dismissed.
    Problem(String),
    /// Stays too, and offers the other sizes.
    SizeGuess(SizeGuess),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Dialog {
    Welcome,
    New,
    Library,
    Share(Sharing),
    Help,
    GoTo,
    Compare,
    EarlierScripts,
    /// The seats and the invitation of a live game.
    Table,
    /// The preview of a spreadsheet, in which its columns are chosen.
    Columns,
}

/// A phone shows one at a time, in its bottom sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Panel {
    Players,
    Highlights,
    Inspector,
    Moves,
    Review,
    Console,
    Answer,
    Map,
    City,
    Point,
    History,
}

impl Panel {
    pub fn name(self) -> &'static str {
        match self {
            Self::Players => text::players(),
            Self::Highlights => text::highlights(),
            Self::Inspector => text::inspector(),
            Self::Moves => text::moves(),
            Self::Review => text::review(),
            Self::Console => text::console(),
            Self::Answer => text::answer(),
            Self::Map => text::map(),
            Self::City => text::city(),
            Self::Point => text::point(),
            Self::History => text::move_list(),
        }
    }
}

impl<P: Page> From<BoardInput> for Action<P> {
    fn from(input: BoardInput) -> Self {
        Self::Board(input)
    }
}

impl<P: Page> From<CameraMove> for Action<P> {
    fn from(camera_move: CameraMove) -> Self {
        Self::Camera(camera_move)
    }
}

impl<P: Page> From<Travel> for Action<P> {
    fn from(travel: Travel) -> Self {
        Self::Travel(travel)
    }
}

impl<P: Page> From<LibraryAction> for Action<P> {
    fn from(action: LibraryAction) -> Self {
        Self::Library(action)
    }
}

impl<P: Page> From<FileAction> for Action<P> {
    fn from(action: FileAction) -> Self {
        Self::File(action)
    }
}

impl<P: Page> From<Dialog> for Action<P> {
    fn from(dialog: Dialog) -> Self {
        Self::OpenDialog(dialog)
    }
}
