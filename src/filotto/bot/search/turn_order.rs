//! Whose turn it is inside a search, and what each seat has won. A prize is from 0 to 1.

/// It is added to chances that are compared, since two of them may be next to nothing.
const TINY: f32 = 0.01;

/// For each seat.
pub type Prizes<const SEATS: usize> = [f32; SEATS];

#[derive(Clone, Copy)]
pub struct TurnOrder<const SEATS: usize> {
    /// At most `SEATS`.
    seats: usize,
    is_for_places: bool,
    mover: usize,
    /// For each seat that plays, the one that moves after it.
    next: [usize; SEATS],
    /// For each seat that has won, how many won before it.
    ranks: [Option<usize>; SEATS],
    winners: usize,
}

impl<const SEATS: usize> TurnOrder<SEATS> {
    /// Seat 0 is to move.
    pub fn new(seats: usize, is_for_places: bool) -> Self {
        Self {
            seats,
            is_for_places: is_for_places && seats > 1,
            mover: 0,
            next: std::array::from_fn(|seat| (seat + 1) % seats),
            ranks: [None; SEATS],
            winners: 0,
        }
    }

    pub fn is_for_places(&self) -> bool {
        self.is_for_places
    }

    pub fn mover(&self) -> usize {
        self.mover
    }

    pub fn pass_turn(&mut self) {
        self.mover = self.next[self.mover];
    }

    /// The seats that play, from the mover on.
    #[inline]
    pub fn in_turn(&self) -> impl Iterator<Item = usize> {
        let endless = std::iter::successors(Some(self.mover), |&seat| Some(self.next[seat]));
        endless.take(self.seats - self.winners)
    }

    pub fn retire_mover_as_winner(&mut self) {
        let winner = self.mover;
        if let Some(previous) = self.in_turn().last() {
            self.next[previous] = self.next[winner];
        }
        self.ranks[winner] = Some(self.winners);
        self.winners += 1;
        self.pass_turn();
    }

    /// Whether a seat's prize can still change.
    pub fn is_open_for(&self, seat: usize) -> bool {
        if self.is_for_places {
            self.ranks[seat].is_none() && self.winners + 1 < self.seats
        } else {
            self.winners == 0
        }
    }

    /// The prizes if the game ends here.
    pub fn prizes(&self) -> Prizes<SEATS> {
        let mut prizes = [0.0; SEATS];
        for (seat, prize) in prizes[..self.seats].iter_mut().enumerate() {
            *prize = self.prize_of(seat);
        }
        prizes
    }

    /// The prizes to expect, given the chance of each seat that plays to win next, from the mover
    /// on. For places, one seat is taken to finish ahead of another in proportion to those chances.
    pub fn expected_prizes(&self, chances: &[f32]) -> Prizes<SEATS> {
        let mut prizes = self.prizes();
        for (seat, &chance) in self.in_turn().zip(chances) {
            prizes[seat] = if self.is_for_places {
                let ahead_of = |&other: &f32| (chance + TINY) / (chance + other + 2.0 * TINY);
                let beaten = chances.iter().map(ahead_of).sum::<f32>() - ahead_of(&chance);
                beaten / (self.seats - 1) as f32
            } else {
                chance
            };
        }
        prizes
    }

    /// The seats that have not won share the prizes that are left.
    pub fn prize_of(&self, seat: usize) -> f32 {
        if let Some(rank) = self.ranks[seat] {
            return self.prize_at(rank);
        }
        let ranks_left = self.winners..self.seats;
        let count = ranks_left.len() as f32;
        ranks_left.map(|rank| self.prize_at(rank)).sum::<f32>() / count
    }

    /// For places it is the share of the others that are beaten, as in a match's score.
    fn prize_at(&self, rank: usize) -> f32 {
        if self.is_for_places {
            1.0 - rank as f32 / (self.seats - 1) as f32
        } else {
            f32::from(rank == 0)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn for_places_the_others_play_on_for_the_lesser_prizes() {
        let mut turns = TurnOrder::<8>::new(5, true);
        turns.pass_turn();
        turns.retire_mover_as_winner();
        assert_eq!(Vec::from_iter(turns.in_turn()), [2, 3, 4, 0]);
        assert!(turns.is_open_for(0) && !turns.is_open_for(1));
        turns.retire_mover_as_winner();
        assert_eq!(
            [0, 1, 2].map(|seat| turns.prize_of(seat)),
            [0.25, 1.0, 0.75]
        );
    }

    #[test]
    fn otherwise_the_first_winner_takes_all() {
        let mut turns = TurnOrder::<4>::new(4, false);
        assert_eq!(turns.prize_of(2), 0.25);
        turns.retire_mover_as_winner();
        assert_eq!([0, 1].map(|seat| turns.prize_of(seat)), [1.0, 0.0]);
        assert!(!turns.is_open_for(1));
    }
}
