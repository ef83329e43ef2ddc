//! Bounds the work on one grammar. A few lines can require exponentially many states, and rules
//! that are each within their own limit can still multiply.

use std::cell::Cell;

use crate::error::{GrammarDiagnosticKind, GrammarResult, Span};

/// Python's grammar takes less than a tenth of this.
const MAX_STEPS: usize = 5_000_000;

#[derive(Default)]
pub(crate) struct Budget {
    used_steps: Cell<usize>,
}

impl Budget {
    /// Counts `step_count` steps, and reports at `span` if the total exceeds [`MAX_STEPS`].
    pub(crate) fn consume_steps(&self, step_count: usize, span: Span) -> GrammarResult<()> {
        self.used_steps.update(|used_steps| used_steps.saturating_add(step_count));
        if self.used_steps.get() > MAX_STEPS {
            let kind = GrammarDiagnosticKind::TooLarge {
                resource: "steps in its analysis",
                limit: MAX_STEPS,
            };
            return Err(vec![span.to_diagnostic(kind)]);
        }
        Ok(())
    }
}
