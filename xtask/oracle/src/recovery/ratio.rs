//! A count of successes among trials.

use std::fmt;

#[derive(Clone, Copy, Default)]
pub(super) struct Ratio {
    success_count: usize,
    pub(super) total_count: usize,
}

impl Ratio {
    /// Counts one trial, and returns `is_success`.
    pub(super) fn add(&mut self, is_success: bool) -> bool {
        self.success_count += usize::from(is_success);
        self.total_count += 1;
        is_success
    }

    /// Not a number if there was no trial, so that every comparison with a target fails.
    pub(super) fn to_percent(self) -> f64 {
        crate::compute_percentage(self.success_count, self.total_count)
    }
}

impl fmt::Display for Ratio {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let failure_count = self.total_count - self.success_count;
        write!(
            formatter,
            "{:.3}% (all but {failure_count} of {})",
            self.to_percent(),
            self.total_count
        )
    }
}
