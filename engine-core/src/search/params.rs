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
    aspiration_window = 16, 4..=60, 3;
    aspiration_growth = 51, 15..=150, 10;

    reverse_futility_depth = 10, 0..=16, 1;
    reverse_futility_margin = 53, 25..=160, 10;
    reverse_futility_improving = 37, 0..=160, 15;
    reverse_futility_correction = 8, 0..=20, 3;
    reverse_futility_prior = 2, -10..=40, 4;
    reverse_futility_all_node = 47, 0..=150, 20;
    reverse_futility_after_capture = 6, -40..=100, 15;
    reverse_futility_table_move = 42, 0..=150, 20;
    reverse_futility_imbalance = 11, -20..=100, 14;
    reverse_futility_trust = 38, 8..=64, 9;
    razor_depth = 4, 1..=8, 1;
    razor_base = 261, 50..=2000, 40;
    razor_margin = 193, 50..=600, 30;
    null_depth = 4, 1..=8, 1;
    null_margin = 16, -100..=2000, 20;
    null_base = 5249, 2048..=7168, 350;
    null_per_depth = 350, 128..=640, 35;
    null_lead_divisor = 256, 60..=500, 25;
    probcut_depth = 5, 4..=10, 1;
    probcut_margin = 216, 80..=4000, 20;
    table_probcut_margin = 352, 150..=800, 40;
    hindsight_margin = 107, 0..=300, 20;
    internal_reduction_depth = 5, 2..=128, 1;

    odds_base = 254, -800..=1200, 110;
    odds_per_depth = 330, 100..=700, 45;
    odds_pv = 184, -200..=1000, 150;
    odds_cut_node = -274, -800..=800, 130;
    odds_improving = 121, 0..=600, 100;
    odds_in_check = 590, -200..=1500, 200;
    odds_table_move = 130, -200..=800, 130;
    odds_shortfall = 74, 20..=200, 18;
    odds_number = 379, 50..=600, 45;
    odds_prior = 201, 0..=400, 35;
    odds_history = 23, 0..=50, 5;
    odds_killer = 387, 0..=1500, 200;
    odds_check = 342, 0..=1000, 150;
    odds_check_shortfall = 83, 0..=160, 25;
    odds_sacrifice = 660, 0..=3000, 220;
    quiet_exchange_margin = 165, 0..=400, 60;
    noisy_exchange_margin = 111, 30..=1000, 10;
    noisy_futility_depth = 10, 2..=14, 2;
    noisy_futility_margin = 141, 50..=4000, 20;
    delta_margin = 139, 30..=4000, 20;
    quiescence_exchange = -16, -200..=0, 20;

    singular_depth = 5, 4..=128, 1;
    singular_margin = 17, 6..=48, 2;
    shallow_singular_margin = 15, 0..=120, 10;
    double_extension_margin = 10, 0..=100, 4;
    triple_extension_margin = 62, 30..=400, 15;

    reduction_base = 689, 0..=1800, 180;
    reduction_scale = 349, 200..=700, 45;
    reduction_noisy = 1162, 0..=2200, 130;
    reduction_off_pv = 582, 0..=2000, 140;
    reduction_was_pv = 1179, 0..=2000, 140;
    reduction_was_good_pv = 500, 0..=1600, 140;
    reduction_cut_node = 1922, 0..=2800, 160;
    reduction_no_table_move = 789, 0..=1800, 140;
    reduction_not_improving = 495, 0..=1600, 130;
    reduction_check = 530, 0..=2000, 140;
    reduction_table_capture = 759, 0..=2000, 140;
    reduction_table_fail_low = 586, 0..=1600, 130;
    reduction_per_move = 37, 0..=120, 12;
    reduction_many_cutoffs = 602, 0..=2000, 140;
    reduction_shortfall = 21, -50..=200, 25;
    reduction_lead_limit = 26, 0..=200, 40;
    reduction_shortfall_limit = 189, 0..=400, 60;
    reduction_killer = -417, -1200..=2000, 350;
    reduction_history = 103, 20..=300, 22;
    reduction_correction = 7, 0..=20, 2;
    deeper_margin = 38, 10..=150, 8;

    prior_centre = 1315, 600..=2000, 140;
    prior_floor = 907, 300..=2500, 250;
    prior_order = 5599, 0..=16000, 1200;
    prior_reduction = 235, 0..=900, 80;
    prior_bonus = 8, -16..=24, 7;
    prior_reply_bonus = 7, -16..=24, 7;
    prior_null_margin = -8, -20..=40, 10;

    history_plain = 75, 0..=160, 14;
    history_two_back = 61, 0..=128, 14;
    history_four_back = 22, 0..=128, 14;
    bonus_per_depth = 270, 60..=450, 22;
    bonus_limit = 1929, 600..=4000, 200;
    malus_per_depth = 220, 60..=600, 25;
    malus_decay = 23, 0..=60, 8;
    malus_limit = 1663, 600..=4000, 200;
    capture_reply_bonus = 355, 0..=2000, 130;
    eval_gain_bonus = 50, 0..=160, 16;
    continuation_bonus = 28, 8..=48, 6;
    counter_bonus = 4813, 0..=16000, 2000;
    capture_order = 2346, 800..=6000, 550;
    good_capture_margin = 11, -50..=150, 30;
    escape_bonus = 5771, 0..=20000, 2400;
    check_bonus = 7777, 0..=20000, 2400;

    fifty_move_fade = 21, 4..=36, 5;
    correction_rate = 27, 8..=80, 8;
    pawn_correction = 30, 0..=130, 7;
    minor_correction = 24, 0..=130, 7;
    piece_correction = 42, 0..=130, 7;
    move_correction = 49, 0..=130, 7;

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
