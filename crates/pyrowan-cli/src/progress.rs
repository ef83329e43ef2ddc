//! The progress bar of an extraction.

use std::{thread, time::Duration};

use indicatif::{DecimalBytes, ProgressBar, ProgressStyle};
use pyrowan_bulk::{Extraction, Progress};

use crate::terminal::print_message;

const TEMPLATE_WITHOUT_TOTAL: &str = "{spinner} {pos}, {msg}, {elapsed}";
const TEMPLATE_WITH_TOTAL: &str = "{spinner} {wide_bar} {pos}/{len}, {msg}, {elapsed}";
const TICK_INTERVAL: Duration = Duration::from_millis(100);

/// A bar on standard error, if that is a terminal. It is cleared when it is dropped.
pub(crate) struct ProgressDisplay(Option<ProgressBar>);

impl ProgressDisplay {
    pub(crate) fn new(extraction: &Extraction, is_enabled: bool) -> ProgressDisplay {
        let bar = is_enabled.then(ProgressBar::no_length).filter(|bar| !bar.is_hidden());
        if let Some(bar) = &bar {
            let create_style =
                |template| ProgressStyle::with_template(template).expect("the template is valid");
            bar.set_style(create_style(TEMPLATE_WITHOUT_TOTAL));
            bar.enable_steady_tick(TICK_INTERVAL);
            // The run does not wait for the total.
            let (count_files, weak_bar) = (extraction.create_progress_counter(), bar.downgrade());
            thread::spawn(move || {
                let total = count_files();
                if let Some(bar) = weak_bar.upgrade() {
                    bar.set_length(total);
                    bar.set_style(create_style(TEMPLATE_WITH_TOTAL));
                }
            });
        }
        ProgressDisplay(bar)
    }

    /// Shows `progress`, with `messages` above it.
    pub(crate) fn update(&self, progress: Progress, messages: &str) {
        match &self.0 {
            _ if messages.is_empty() => {}
            Some(bar) => bar.suspend(|| print_message(messages)),
            None => print_message(messages),
        }
        let Some(bar) = &self.0 else { return };
        bar.set_position(progress.files);
        let (sources, bytes) = (progress.summary.sources(), DecimalBytes(progress.summary.bytes));
        bar.set_message(format!("{sources} sources, {bytes}"));
    }
}

impl Drop for ProgressDisplay {
    fn drop(&mut self) {
        self.0.iter().for_each(ProgressBar::finish_and_clear);
    }
}
