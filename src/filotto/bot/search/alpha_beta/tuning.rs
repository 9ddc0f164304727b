//! The search's margins and reductions, which `filotto-train tune` fits by self-play.
//!
//! Depths are in sixteenths of a move, and so are shares. Margins are scores, but for `pruning_margin`.

/// Each knob has its value, and a step by which a change of it starts to show in games.
macro_rules! knobs {
    ($($(#[$doc:meta])* $name:ident: $value:literal by $step:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Tuning {
            $($(#[$doc])* pub(super) $name: i32,)*
        }

        impl Tuning {
            pub const BUILT_IN: Self = Self { $($name: $value,)* };

            #[cfg(feature = "train")]
            pub fn knobs(&mut self) -> Vec<Knob<'_>> {
                vec![$(Knob { name: stringify!($name), value: &mut self.$name, step: $step },)*]
            }
        }
    };
}

/// Its value is never negative.
#[cfg(feature = "train")]
pub struct Knob<'a> {
    pub name: &'static str,
    pub value: &'a mut i32,
    pub step: i32,
}

knobs! {
    /// The best move is first searched for a score within this of its last one.
    aspiration_window: 91 by 20,
    /// The share of a reduction that counts at the root.
    root_reduction_share: 5 by 3,

    /// An evaluation this far above beta is taken for the score.
    reverse_futility_base: 20 by 25,
    /// For each move of depth left, it must be this much further above.
    reverse_futility_margin: 23 by 15,
    /// It must be this much further above when the mover faces an open three.
    threatened_margin: 620 by 150,
    /// And this much when the opponent could make a double threat.
    pressure_margin: 63 by 50,
    /// The score is then taken to be this share of the way from the evaluation to beta.
    caution_share: 4 by 4,
    /// The share of the way from the evaluation to the table's bound, where that knows better.
    bound_share: 10 by 6,
    /// For each move of depth left, how far below alpha an evaluation is given up.
    futility_margin: 216 by 35,
    /// That counts only with less depth than this.
    futility_depth: 73 by 20,
    /// The search after a pass is this much less deep.
    null_move_reduction: 47 by 10,
    /// From this depth on, a node that has no move in the table is searched less deeply.
    unordered_depth: 62 by 20,
    unordered_reduction: 9 by 6,
    /// A move is not tried at all if its reduction is this much more than the depth that is left.
    pruning_margin: 9 by 8,

    /// The depth that a move uses up if it answers an open three.
    defence_cost: 2 by 4,
    /// The same if it answers the prospect of a double threat, or if it does nothing of these.
    pressure_cost: 14 by 4,
    quiet_cost: 24 by 4,
    /// The first move uses this much less for each logit that it is ahead of the second.
    lead_relief: 3 by 3,
    /// The depth that it uses up if it makes an open three, or a four, or a four that only delays an open three.
    three_cost: 19 by 4,
    four_cost: 12 by 4,
    delay_cost: 6 by 4,
    /// A three or a four is reduced this much less.
    three_relief: 20 by 6,
    four_relief: 12 by 6,
    /// The share of a reduction that counts against an open three, and on the principal variation.
    defence_reduction_share: 13 by 3,
    pv_reduction_share: 14 by 3,
    /// Moves are reduced this much more where one of them is expected to beat beta.
    cut_node_reduction: 1 by 6,
    /// And by this much for each logit that the evaluation is below alpha.
    deficit_reduction: 11 by 6,
    /// A move is reduced by this much for each logit that it is behind the best.
    policy_reduction: 14 by 3,
    /// And by this share for each unit of its lateness in the order.
    lateness_share: 10 by 3,

    /// The most that history adds to a move's policy, or takes from it.
    history_weight: 90 by 30,
    /// What the last refutation of the opponent's move adds to its policy.
    countermove_bonus: 39 by 30,
    /// The same for the last refutation of any move at this distance from the root.
    killer_bonus: 20 by 30,
    /// The most fours after the first, in a win by fours.
    most_fours: 18 by 4,
}
