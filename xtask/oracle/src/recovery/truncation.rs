//! Measures what a prefix of a function keeps and invents.

use std::collections::HashSet;

use fastrand::Rng;
use pyrowan::{Node, Parsed, TextSize, node};

use super::{
    outline::{collect_calls, collect_peer_calls, is_definition},
    ratio::Ratio,
};

#[derive(Default)]
pub(super) struct TruncationReport {
    keeps_function: Ratio,
    invents_no_definition: Ratio,
    invents_no_call: Ratio,
    peer_invents_no_call: Ratio,
    is_incomplete: Ratio,
    single_errors: Ratio,
}

impl TruncationReport {
    /// Cuts `original` off `trial_count` times, each in a random function, and passes each failure
    /// to `report_failure`.
    pub(super) fn measure(
        &mut self,
        original: &Parsed,
        trial_count: usize,
        rng: &mut Rng,
        report_failure: &dyn Fn(&str, &Parsed, TextSize),
    ) {
        let functions: Vec<Node> = original.root().find_all(node::FUNCDEF).collect();
        let definition_starts: HashSet<_> = find_definition_starts(original).collect();
        let calls: HashSet<_> =
            collect_calls(original).into_iter().map(|call| call.bracket_offset).collect();
        for _ in 0..trial_count {
            let Some(function) = rng.choice(&functions) else { return };
            let parameters = function.field("parameters").expect("the function is valid");
            let cuts =
                usize::from(parameters.range().start()) + 1..=function.code_range().end().into();
            let text = &original.text()[..original.text().ceil_char_boundary(rng.usize(cuts))];
            let prefix = pyrowan::parse(text);
            let check = |ratio: &mut Ratio, is_success: bool, failure: &str| {
                if !ratio.add(is_success) {
                    report_failure(failure, &prefix, TextSize::of(text));
                }
            };
            let get_name_range = |function: Node| function.field("name").map(Node::range);
            let mut names = prefix.root().find_all(node::FUNCDEF).map(get_name_range);
            check(
                &mut self.keeps_function,
                names.any(|name| name == get_name_range(*function)),
                "lost function",
            );
            let has_known_definitions =
                find_definition_starts(&prefix).all(|start| definition_starts.contains(&start));
            check(&mut self.invents_no_definition, has_known_definitions, "invented definition");
            // A call whose bracket was inserted is not collected, so the number is compared too.
            let prefix_calls = collect_calls(&prefix);
            let has_known_calls =
                prefix_calls.iter().all(|call| calls.contains(&call.bracket_offset))
                    && prefix_calls.len() == prefix.root().find_all(node::CALL).count();
            check(&mut self.invents_no_call, has_known_calls, "invented call");
            if let Some(peer_calls) = collect_peer_calls(text) {
                self.peer_invents_no_call
                    .add(peer_calls.iter().all(|call| calls.contains(&call.bracket_offset)));
            }
            if !prefix.errors().is_empty() {
                check(&mut self.is_incomplete, prefix.is_incomplete(), "not incomplete");
                check(&mut self.single_errors, prefix.errors().len() == 1, "several errors");
            }
        }
    }

    /// Prints the figures, and returns whether they meet the targets.
    pub(super) fn print(&self) -> bool {
        println!("  keeps the function: {}", self.keeps_function);
        println!("  invents no definition: {}", self.invents_no_definition);
        println!("  invents no call: {}", self.invents_no_call);
        if self.peer_invents_no_call.total_count > 0 {
            println!("  invents no call in tree-sitter: {}", self.peer_invents_no_call);
        }
        println!("  invalid prefixes that are incomplete: {}", self.is_incomplete);
        println!("  invalid prefixes with exactly one error: {}", self.single_errors);
        self.keeps_function.to_percent() == 100.0
            && self.invents_no_call.to_percent() == 100.0
            && self.is_incomplete.to_percent() >= 99.0
    }
}

fn find_definition_starts<'a>(parsed: &'a Parsed) -> impl Iterator<Item = TextSize> + 'a {
    parsed.root().descendants().filter(is_definition).map(|definition| definition.range().start())
}
