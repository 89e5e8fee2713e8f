//! Sorting short lists.

/// A stable insertion sort. Each use of the standard sort adds 5 KB to the site's first download.
pub(crate) fn sort_few<T, K: PartialOrd>(items: &mut [T], key: impl Fn(&T) -> K) {
    for end in 1..items.len() {
        let place = items[..end].partition_point(|earlier| key(earlier) <= key(&items[end]));
        (place..end).rev().for_each(|index| items.swap(index, index + 1));
    }
}

#[cfg(test)]
mod tests {
    use proptest::test_runner::{Config, RngSeed};

    proptest::proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]
        #[test]
        fn agrees_with_the_standard_sort(mut items: Vec<(u8, u8)>) {
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0 / 16);
            super::sort_few(&mut items, |item| item.0 / 16);
            assert_eq!(items, expected);
        }
    }
}
