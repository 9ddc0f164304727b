//! Line icons on a 20 × 20 grid.

use yew::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Icon {
    Back,
    Board,
    Bulb,
    Clock,
    Close,
    Copy,
    Down,
    Download,
    Eraser,
    First,
    Fit,
    Flag,
    Folder,
    Forward,
    Globe,
    Help,
    Last,
    List,
    Minus,
    New,
    People,
    Pin,
    Plus,
    Redo,
    Run,
    Share,
    Sliders,
    Step,
    Stop,
    Talk,
    Trash,

    Undo,
    Up,
}

impl Icon {
    fn path(self) -> &'static str {
        match self {
            Self::Back => "M12 5l-5 5 5 5",
            Self::Board => "M3 3h14v14H3zM3 10h14M10 3v14",
            Self::Bulb => "M7.5 14c0-2.5-2.5-3-2.5-6.5a5 5 0 0110 0c0 3.5-2.5 4-2.5 6.5zM8.5 17h3",
            Self::Clock => "M2 10a8 8 0 1016 0 8 8 0 10-16 0M10 5.5V10l3 2",
            Self::Close => "M5 5l10 10M15 5L5 15",
            Self::Copy => "M7 7h10v10H7zM13 4V3H3v10h1",
            Self::Down => "M5 8l5 5 5-5",
            Self::Download => "M10 3v10M6 9l4 4 4-4M4 17h12",
            Self::Eraser => "M7 16l-4-4 9-9 5 5-8 8zM7 8l5 5M9 16h8",
            Self::First => "M14 5l-5 5 5 5M6 5v10",
            Self::Fit => "M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4M9 10a1 1 0 102 0 1 1 0 10-2 0",
            Self::Flag => "M5 18V3M5 4h11l-2.5 3.5L16 11H5",
            Self::Folder => "M3 16V4h5l2 2h7v10z",
            Self::Forward => "M8 5l5 5-5 5",
            Self::Help => {
                "M2 10a8 8 0 1016 0 8 8 0 10-16 0M7.8 8a2.2 2.2 0 114 1.2c-.8.8-1.8 1-1.8 2.3M10 14.2v.1"
            }
            Self::Last => "M6 5l5 5-5 5M14 5v10",
            Self::List => "M7 5h10M7 10h10M7 15h10M3.5 5h.1M3.5 10h.1M3.5 15h.1",
            Self::Minus => "M4 10h12",
            Self::New => "M3 3h14v14H3zM7 10h6M10 7v6",
            Self::People => {
                "M4.5 6.5a3 3 0 106 0 3 3 0 10-6 0M2 17c0-6 11-6 11 0M13 3.6a3 3 0 010 5.8M15 12.6c2 .7 3 2.2 3 4.4"
            }
            Self::Pin => {
                "M10 18s-5.5-5.5-5.5-10a5.5 5.5 0 0111 0c0 4.5-5.5 10-5.5 10zM8.5 8a1.5 1.5 0 103 0 1.5 1.5 0 10-3 0"
            }
            Self::Plus => "M4 10h12M10 4v12",
            Self::Redo => "M13 4l4 4-4 4M17 8H7a4 4 0 000 8h4",
            Self::Run => "M6 4l10 6-10 6z",
            Self::Share => "M10 13V3M6 7l4-4 4 4M4 11v6h12v-6",
            Self::Sliders => "M3 6h14M3 14h14M7 3v6M13 11v6",
            Self::Step => {
                "M3 11a7 7 0 0113-2M16.5 4.5v5h-5M8.5 15a1.5 1.5 0 103 0 1.5 1.5 0 10-3 0"
            }
            Self::Stop => "M5 5h10v10H5z",
            Self::Talk => "M3 4h14v10H9l-4 3v-3H3z",
            Self::Globe => {
                "M2 10a8 8 0 1016 0 8 8 0 10-16 0M2 10h16M10 2c-5 4-5 12 0 16M10 2c5 4 5 12 0 16"
            }
            Self::Trash => "M3 6h14M8 6V3h4v3M5 6l1 11h8l1-11",
            Self::Undo => "M7 4L3 8l4 4M3 8h10a4 4 0 010 8H9",
            Self::Up => "M5 12l5-5 5 5",
        }
    }

    pub fn svg(self) -> Html {
        html! {
            <svg class="icon" viewBox="0 0 20 20" aria-hidden="true">
                <path d={self.path()} />
            </svg>
        }
    }
}
