//! Measures what survives one damaged token or one shifted line.

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use fastrand::Rng;
use pyrowan::{Parsed, TextRange, TextSize};

use super::{
    damage::{Damage, Edit},
    outline::{Call, collect_calls, collect_definitions, collect_peer_calls},
    ratio::Ratio,
    statements::compare_statements,
};

#[derive(Default)]
pub(super) struct MutationReport {
    definitions: Ratio,
    statements: Ratio,
    single_errors: Ratio,
    /// For pyrowan and for tree-sitter.
    calls: [CallSurvival; 2],
    valid_time: Duration,
    damaged_time: Duration,
}

#[derive(Default)]
struct CallSurvival {
    /// A call still has the same opening bracket.
    as_call: Ratio,
    /// Its callee also has the same start.
    with_callee: Ratio,
}

impl MutationReport {
    /// Damages `original` `trial_count` times, and passes each failure to `report_failure`.
    pub(super) fn measure(
        &mut self,
        original: &Parsed,
        damage: Damage,
        trial_count: usize,
        rng: &mut Rng,
        report_failure: &dyn Fn(&str, &Parsed, TextSize),
    ) {
        let (tokens, original_ast) = (original.tree().tokens(), original.recovered_ast());
        let definitions = collect_definitions(original, &Edit::default());
        let (calls, candidates) = (collect_calls(original), damage.find_candidates(original));
        for _ in 0..trial_count {
            let edit = damage.draw_edit(original, &candidates, rng);
            let text = edit.apply(original.text());
            let damaged = pyrowan::parse(&text);
            // An edit that leaves the file valid has made another program of it.
            if damaged.errors().is_empty() {
                continue;
            }
            self.valid_time += time_parse(original.text());
            self.damaged_time += time_parse(&text);
            let report = |failure: &str| {
                report_failure(&format!("{failure}, {edit}"), &damaged, edit.removed.start())
            };
            if !self.single_errors.add(damaged.errors().len() == 1) {
                report("several errors");
            }

            let line = tokens.logical_line_range(edit.token_index);
            let line_range = tokens.range(line.start).cover(tokens.range(line.end - 1));
            let surviving = collect_definitions(&damaged, &edit);
            let damage_offset = tokens.range(edit.token_index).start();
            for definition in
                definitions.iter().filter(|definition| !definition.range.contains(damage_offset))
            {
                if !self.definitions.add(surviving.contains(definition)) {
                    report("lost definition");
                }
            }

            let recovered_ast = damaged.recovered_ast();
            let results =
                compare_statements(original_ast.root(), recovered_ast.root(), line_range, &edit);
            if results.into_iter().filter(|&is_equal| !self.statements.add(is_equal)).count() > 0 {
                report("changed statement");
            }

            let is_counted = |call: &Call| {
                let callee_and_bracket =
                    TextRange::new(call.callee_start, call.bracket_offset + TextSize::new(1));
                line_range.contains(call.bracket_offset) && !edit.is_in(callee_and_bracket)
            };
            let expected: Vec<Call> = calls.iter().copied().filter(is_counted).collect();
            if !expected.is_empty() {
                if !self.calls[0].add(&expected, &collect_calls(&damaged), &edit) {
                    report("lost call");
                }
                if let Some(peer_calls) = collect_peer_calls(&text) {
                    self.calls[1].add(&expected, &peer_calls, &edit);
                }
            }
        }
    }

    /// Prints the figures, and returns whether they meet the targets for `damage`.
    pub(super) fn print(&self, damage: Damage) -> bool {
        let [pyrowan, peer] = &self.calls;
        println!("  other definitions survive: {}", self.definitions);
        println!("  other statements are equal: {}", self.statements);
        println!("  exactly one error: {}", self.single_errors);
        for (name, calls) in [("pyrowan", pyrowan), ("tree-sitter", peer)] {
            if calls.as_call.total_count > 0 {
                println!(
                    "  other calls survive in {name}: {}; with the same callee: {}",
                    calls.as_call, calls.with_callee
                );
            }
        }
        let relative_speed = self.valid_time.div_duration_f64(self.damaged_time);
        println!("  speed, relative to the valid file: {relative_speed:.2}");
        let calls_percent = pyrowan.as_call.to_percent();
        self.definitions.to_percent() >= if damage == Damage::Indent { 99.97 } else { 99.99 }
            && self.single_errors.to_percent() >= 99.0
            && calls_percent >= 96.0
            && (peer.as_call.total_count == 0 || calls_percent >= peer.as_call.to_percent())
    }
}

impl CallSurvival {
    /// Counts each of `expected` that is among `actual`, the calls after `edit`. Returns whether
    /// all are.
    fn add(&mut self, expected: &[Call], actual: &[Call], edit: &Edit) -> bool {
        let mut has_all = true;
        for call in expected {
            let survivor = actual
                .iter()
                .find(|other| edit.to_original(other.bracket_offset) == Some(call.bracket_offset));
            has_all &= self.as_call.add(survivor.is_some());
            self.with_callee.add(
                survivor.and_then(|other| edit.to_original(other.callee_start))
                    == Some(call.callee_start),
            );
        }
        has_all
    }
}

/// The shortest of three times to parse `text`, which discounts other load on the machine.
fn time_parse(text: &str) -> Duration {
    let time_once = |_| {
        let start = Instant::now();
        black_box(pyrowan::parse(black_box(text)));
        start.elapsed()
    };
    (0..3).map(time_once).min().unwrap_or_default()
}
