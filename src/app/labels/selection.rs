//! The selected city, and what the next tap or drag does.

use crate::Cell;
use crate::labels::{Offset, Position};

#[derive(Default)]
pub struct Selection {
    /// With the city's index.
    city: Option<(usize, Grip)>,
    is_adding: bool,
    name_drag: Option<NameDrag>,
}

/// A name that is being dragged.
#[derive(Clone, Copy)]
pub struct NameDrag {
    pub city: usize,
    /// From the pointer to the middle of the name.
    pub(super) grip: Offset,
    pub position: Position,
}

#[derive(Clone, Copy, PartialEq)]
enum Grip {
    /// A drag pans, until someone has chosen to move this city.
    Fixed,
    Movable,
    DraggedTo(Cell),
}

impl Selection {
    pub fn city(&self) -> Option<usize> {
        Some(self.city?.0)
    }

    /// The selected city, if a drag moves it.
    pub fn movable(&self) -> Option<usize> {
        let (city, grip) = self.city?;
        (grip != Grip::Fixed).then_some(city)
    }

    pub fn dragged_to(&self) -> Option<Cell> {
        match self.city? {
            (_, Grip::DraggedTo(cell)) => Some(cell),
            _ => None,
        }
    }

    pub fn name_drag(&self) -> Option<NameDrag> {
        self.name_drag
    }

    /// `None` ends a drag. Returns it as it was.
    pub(super) fn drag_name(&mut self, drag: Option<NameDrag>) -> Option<NameDrag> {
        std::mem::replace(&mut self.name_drag, drag)
    }

    /// Whether the next tap adds a city.
    pub fn is_adding(&self) -> bool {
        self.is_adding
    }

    pub(super) fn set_adding(&mut self, is_adding: bool) {
        self.is_adding = is_adding;
    }

    pub(super) fn select(&mut self, city: Option<usize>) {
        if city != self.city() {
            self.city = city.map(|city| (city, Grip::Fixed));
        }
    }

    pub(super) fn toggle_moving(&mut self) {
        self.city = self.city.map(|(city, grip)| match grip {
            Grip::Fixed => (city, Grip::Movable),
            _ => (city, Grip::Fixed),
        });
    }

    /// `None` ends a drag. Returns the movable city, and where it had been dragged to.
    pub(super) fn drag(&mut self, to: Option<Cell>) -> Option<(usize, Cell)> {
        let city = self.movable()?;
        let before = self.dragged_to();
        self.city = Some((city, to.map_or(Grip::Movable, Grip::DraggedTo)));
        Some((city, before?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drag_never_passes_to_another_city() {
        let cell = Cell::new(3, 4);
        let mut selection = Selection::default();
        selection.select(Some(0));
        selection.toggle_moving();
        selection.drag(Some(cell));
        assert_eq!(selection.drag(Some(cell)), Some((0, cell)));
        selection.select(Some(1));
        assert_eq!((selection.dragged_to(), selection.drag(None)), (None, None));
    }
}
