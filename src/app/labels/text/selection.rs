//! The words for what can be selected. A map has cities, and a scatter plot has points.

use crate::app::Panel;
use crate::app::language::messages;
use crate::labels::project::Source;

messages! {
    city_numbered(number): "City {number}", "Città {number}";
    add_city: "Add a city", "Aggiungi una città";
    adding_city: "Choose where the new city goes", "Scegli dove va la nuova città";
    previous_city: "Previous city", "Città precedente";
    next_city: "Next city", "Città successiva";
    no_city: "Select a city to see its places, pin its label, or move it.",
        "Scegli una città per vedere i suoi posti, fissarne l’etichetta o spostarla.";
    map_of_cities: "Map. The comma and the full stop go from city to city.",
        "Mappa. La virgola e il punto vanno da una città all’altra.";

    point_numbered(number): "Point {number}", "Punto {number}";
    add_point: "Add a point", "Aggiungi un punto";
    adding_point: "Choose where the new point goes", "Scegli dove va il nuovo punto";
    previous_point: "Previous point", "Punto precedente";
    next_point: "Next point", "Punto successivo";
    no_point: "Select a point to see its places, pin its label, or move it.",
        "Scegli un punto per vedere i suoi posti, fissarne l’etichetta o spostarlo.";
    plot_of_points: "Scatter plot. The comma and the full stop go from point to point.",
        "Grafico a dispersione. I tasti virgola e punto scorrono i suoi punti.";
}

pub struct SelectionWords {
    pub panel: Panel,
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
                numbered: point_numbered,
                add: add_point(),
                adding: adding_point(),
                previous: previous_point(),
                next: next_point(),
                none_selected: no_point(),
                viewport: plot_of_points(),
            }
        } else {
            Self {
                panel: Panel::City,
                numbered: city_numbered,
                add: add_city(),
                adding: adding_city(),
                previous: previous_city(),
                next: next_city(),
                none_selected: no_city(),
                viewport: map_of_cities(),
            }
        }
    }
}
