//! The layout of the weight table. Each constant is the index of its group's first term.

macro_rules! terms {
    ($($name:ident: $len:expr,)*) => {
        terms!(@offsets 0; $($name: $len,)*);
        /// The name and length of each group, in order.
        #[cfg(feature = "internals")]
        pub const GROUPS: &[(&str, usize)] = &[$((stringify!($name), $len)),*];
    };
    (@offsets $offset:expr; $name:ident: $len:expr, $($rest:tt)*) => {
        pub(super) const $name: usize = $offset;
        terms!(@offsets $name + $len; $($rest)*);
    };
    (@offsets $offset:expr;) => {
        /// The length of the weight table.
        pub const TERM_COUNT: usize = $offset;
    };
}

terms! {
    MATERIAL: 6, // by kind
    PLACEMENT: 6 * 32, // by kind, rank and distance from the edge file
    TEMPO: 1,
    ISOLATED: 4, // by distance from the edge file
    DOUBLED: 4,
    BACKWARD: 2, // on a closed or a half-open file
    SUPPORTED: 8, // by rank
    PHALANX: 8,
    PASSED: 8,
    PASSED_BLOCKED: 8,
    PASSED_FREE: 8,
    PASSED_OWN_KING: 8, // by rank, for each step of distance
    PASSED_ENEMY_KING: 8,
    PASSED_UNSTOPPABLE: 1,
    KNIGHT_MOBILITY: 9, // by safe squares
    BISHOP_MOBILITY: 14,
    ROOK_MOBILITY: 15,
    QUEEN_MOBILITY: 28,
    OUTPOST: 2, // knight, bishop
    MINOR_BEHIND_PAWN: 1,
    BISHOP_PAIR: 1,
    BISHOP_PAWNS: 1, // for each own pawn on its colour
    ROOK_FILE: 2, // half-open, open
    THREAT_TO_MAKE: 4 * 5, // the mover's, by attacker (pawn to rook) and victim
    THREAT_TO_MEET: 4 * 5, // the waiting side's
    HANGING: 2, // victims of the waiting side, of the mover
    PAWN_PUSH_THREAT: 1,
    SHELTER: 2 * 8, // beside or on the king's file, by ranks to the nearest own pawn
    STORM: 2 * 8, // the same for enemy pawns
    KING_ZONE_ATTACK: 4, // by attacker, knight to queen
    KING_ATTACKERS: 2 * 5, // without or with a queen, by number
    KING_WEAK_SQUARES: 1,
    SAFE_CHECK: 4,
    CASTLING_RIGHT: 1,
}
