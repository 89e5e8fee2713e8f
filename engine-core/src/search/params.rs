//! The tunable numbers of the search: constants normally, UCI options under the `tune` feature.
//!
//! Margins are in evaluation units, reductions in 1/1024 ply, and time and tree factors in percent.

#[cfg(feature = "tune")]
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

/// The declaration of one tunable number.
#[cfg(any(feature = "tune", feature = "internals"))]
#[allow(missing_docs)]
pub struct Parameter {
    pub name: &'static str,
    pub default: i32,
    pub min: i32,
    pub max: i32,
    /// A change large enough to matter, which SPSA probes with.
    pub step: i32,
    #[cfg(feature = "tune")]
    pub(crate) value: &'static AtomicI32,
}

macro_rules! parameters {
    ($($name:ident = $default:literal, $min:literal..=$max:literal, $step:literal;)*) => {
        $(
            #[inline(always)]
            pub(crate) fn $name() -> i32 {
                #[cfg(feature = "tune")]
                return values::$name.load(Relaxed);
                #[cfg(not(feature = "tune"))]
                return $default;
            }
        )*

        #[cfg(feature = "tune")]
        #[allow(non_upper_case_globals)]
        mod values {
            $(pub(super) static $name: super::AtomicI32 = super::AtomicI32::new($default);)*
        }

        /// Every tunable number.
        #[cfg(any(feature = "tune", feature = "internals"))]
        pub static PARAMETERS: &[Parameter] = &[$(Parameter {
            name: stringify!($name),
            default: $default,
            min: $min,
            max: $max,
            step: $step,
            #[cfg(feature = "tune")]
            value: &values::$name,
        }),*];
    };
}

parameters! {
    aspiration_window = 21, 4..=60, 3;
    aspiration_growth = 42, 15..=150, 10;

    reverse_futility_depth = 10, 0..=16, 1;
    reverse_futility_margin = 55, 25..=160, 10;
    reverse_futility_improving = 42, 0..=160, 15;
    reverse_futility_correction = 8, 0..=20, 3;
    reverse_futility_prior = 5, -10..=40, 4;
    reverse_futility_all_node = 40, 0..=150, 20;
    reverse_futility_after_capture = 13, -40..=100, 15;
    reverse_futility_table_move = 45, 0..=150, 20;
    razor_depth = 4, 1..=8, 1;
    razor_base = 263, 50..=2000, 40;
    razor_margin = 220, 50..=600, 30;
    null_depth = 3, 1..=8, 1;
    null_margin = 0, -100..=2000, 20;
    null_base = 4650, 2048..=7168, 350;
    null_per_depth = 338, 128..=640, 35;
    null_lead_divisor = 230, 60..=500, 25;
    probcut_depth = 5, 4..=10, 1;
    probcut_margin = 217, 80..=4000, 20;
    table_probcut_margin = 380, 150..=800, 40;
    hindsight_margin = 90, 0..=300, 20;
    internal_reduction_depth = 5, 2..=128, 1;

    odds_base = 327, -800..=1200, 110;
    odds_per_depth = 311, 100..=700, 45;
    odds_pv = 221, -200..=1000, 150;
    odds_cut_node = 81, -400..=800, 130;
    odds_improving = 56, 0..=600, 100;
    odds_in_check = 497, -200..=1500, 200;
    odds_table_move = 203, -200..=800, 130;
    odds_shortfall = 75, 20..=200, 18;
    odds_number = 329, 50..=600, 45;
    odds_prior = 188, 0..=400, 35;
    odds_history = 14, 0..=50, 5;
    odds_killer = 224, 0..=1500, 200;
    odds_check = 421, 0..=1000, 150;
    odds_check_shortfall = 96, 0..=160, 25;
    odds_sacrifice = 601, 0..=3000, 220;
    quiet_exchange_margin = 150, 0..=400, 60;
    noisy_exchange_margin = 115, 30..=1000, 10;
    noisy_futility_depth = 8, 2..=14, 2;
    noisy_futility_margin = 145, 50..=4000, 20;
    delta_margin = 135, 30..=4000, 20;
    quiescence_exchange = -15, -200..=0, 20;

    singular_depth = 5, 4..=128, 1;
    singular_margin = 20, 6..=48, 2;
    shallow_singular_margin = 25, 0..=120, 10;
    double_extension_margin = 14, 0..=100, 4;
    triple_extension_margin = 90, 30..=400, 15;

    reduction_base = 880, 0..=1800, 180;
    reduction_scale = 376, 200..=700, 45;
    reduction_noisy = 1035, 0..=2200, 130;
    reduction_off_pv = 705, 0..=2000, 140;
    reduction_was_pv = 1006, 0..=2000, 140;
    reduction_cut_node = 1700, 0..=2800, 160;
    reduction_no_table_move = 800, 0..=1800, 140;
    reduction_not_improving = 470, 0..=1600, 130;
    reduction_check = 750, 0..=2000, 140;
    reduction_table_capture = 839, 0..=2000, 140;
    reduction_table_fail_low = 500, 0..=1600, 130;
    reduction_per_move = 40, 0..=120, 12;
    reduction_many_cutoffs = 640, 0..=2000, 140;
    reduction_shortfall = 34, -50..=200, 25;
    reduction_lead_limit = 107, 0..=200, 40;
    reduction_shortfall_limit = 213, 0..=400, 60;
    reduction_killer = -132, -500..=2000, 350;
    reduction_history = 109, 20..=300, 22;
    reduction_correction = 6, 0..=20, 2;
    deeper_margin = 39, 10..=150, 8;

    prior_centre = 1162, 600..=2000, 140;
    prior_floor = 966, 300..=2500, 250;
    prior_order = 4675, 0..=16000, 1200;
    prior_reduction = 293, 0..=900, 80;
    prior_bonus = 5, -16..=24, 7;
    prior_reply_bonus = 5, -16..=24, 7;
    prior_null_margin = 4, -20..=40, 10;

    history_plain = 62, 0..=160, 14;
    history_two_back = 55, 0..=128, 14;
    history_four_back = 20, 0..=128, 14;
    bonus_per_depth = 280, 60..=450, 22;
    bonus_limit = 1971, 600..=4000, 200;
    malus_per_depth = 205, 60..=600, 25;
    malus_decay = 13, 0..=60, 8;
    malus_limit = 1593, 600..=4000, 200;
    capture_reply_bonus = 600, 0..=2000, 130;
    escape_bonus = 7487, 0..=20000, 2400;
    check_bonus = 7055, 0..=20000, 2400;

    pawn_correction = 35, 0..=130, 7;
    minor_correction = 25, 0..=130, 7;
    piece_correction = 43, 0..=130, 7;
    move_correction = 44, 0..=130, 7;

    time_moves_left = 22, 12..=45, 2;
    time_soft = 78, 40..=130, 6;
    time_hard = 420, 200..=700, 40;
    time_node_base = 230, 160..=330, 12;
    time_node_slope = 165, 60..=200, 12;
    time_unstable = 135, 100..=220, 9;
    time_stable_step = 7, 0..=12, 1;
    time_drop = 60, 0..=200, 14;

    tree_exploration = 100, 5..=400, 15;
    tree_untried_penalty = 15, 0..=100, 4;
    tree_temperature = 130, 60..=300, 12;
}

/// A term of a sum that counts only under `condition`, without a branch.
#[inline(always)]
pub(super) fn when(condition: bool, amount: i32) -> i32 {
    i32::from(condition) * amount
}
