//! The words for what can be selected. A map has cities, and a scatter plot has points.

use crate::app::Panel;
use crate::labels::project::Source;
use crate::text;

pub struct SelectionWords {
    pub panel: Panel,
    /// All the page's panels.
    pub panels: &'static [Panel],
    /// The name of one, from its number.
    pub numbered: fn(usize) -> String,
    pub add: &'static str,
    pub adding: &'static str,
    pub previous: &'static str,
    pub next: &'static str,
    pub none_selected: &'static str,
    /// It is read out for the viewport.
    pub viewport: &'static str,
}

impl SelectionWords {
    pub fn of(source: &Source) -> Self {
        if source.is_scatter_plot() {
            Self {
                panel: Panel::Point,
                panels: &[Panel::Map, Panel::Point, Panel::History],
                numbered: text::point_numbered,
                add: text::add_point(),
                adding: text::adding_point(),
                previous: text::previous_point(),
                next: text::next_point(),
                none_selected: text::no_point(),
                viewport: text::plot_of_points(),
            }
        } else {
            Self {
                panel: Panel::City,
                panels: match source {
                    Source::Contest(_) => &[Panel::Answer, Panel::City, Panel::History],
                    Source::Chart(_) => &[Panel::Map, Panel::City, Panel::History],
                },
                numbered: text::city_numbered,
                add: text::add_city(),
                adding: text::adding_city(),
                previous: text::previous_city(),
                next: text::next_city(),
                none_selected: text::no_city(),
                viewport: text::map_of_cities(),
            }
        }
    }
}
