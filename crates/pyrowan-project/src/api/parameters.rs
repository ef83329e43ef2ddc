//! Compares two parameter lists. A change breaks if it affects a call that the old list accepts.

use foldhash::HashMap;

use super::changes::{ApiChange, ChangeKind};
use crate::summary::{Parameter, ParameterKind};

/// Returns the changes from `old` to `new`, which are the parameters of `function_name`.
pub(super) fn compare_parameters(
    function_name: &str,
    old: &[Parameter],
    new: &[Parameter],
) -> Vec<ApiChange> {
    let mut changes = Vec::new();
    if old == new {
        return changes;
    }
    let mut report = |change, is_breaking, parameter: &Parameter, description: &str| {
        let message = format!("parameter '{}' {description}", parameter.display_name());
        changes.push(ApiChange::new(function_name, change, is_breaking, message));
    };
    let find_index_by_kind = |parameters: &[Parameter], kind| {
        parameters.iter().position(|parameter| parameter.kind == kind)
    };
    let new_variadic_positional_index = find_index_by_kind(new, ParameterKind::VariadicPositional);
    let new_variadic_keyword_index = find_index_by_kind(new, ParameterKind::VariadicKeyword);
    let named = new.iter().enumerate().filter(|(_, parameter)| !parameter.kind.is_variadic());
    let new_indices: HashMap<&str, usize> =
        named.map(|(index, parameter)| (&*parameter.name, index)).collect();
    let new_positional_count =
        new.iter().filter(|parameter| parameter.kind.is_positional()).count();

    let mut is_matched = vec![false; new.len()];
    for (old_index, old_parameter) in old.iter().enumerate() {
        let new_index = match old_parameter.kind {
            ParameterKind::VariadicPositional => new_variadic_positional_index,
            ParameterKind::VariadicKeyword => new_variadic_keyword_index,
            // No caller knows the name of a positional-only parameter.
            ParameterKind::PositionalOnly => new_indices
                .get(&*old_parameter.name)
                .copied()
                .or((old_index < new_positional_count).then_some(old_index)),
            _ => new_indices.get(&*old_parameter.name).copied(),
        };
        let Some(new_index) = new_index else {
            // `*args` and `**kwargs` accept the same argument, unless another parameter has the position.
            let accepts_position =
                new_variadic_positional_index.is_some() && old_index >= new_positional_count;
            let is_accepted_by_variadic = !old_parameter.kind.is_variadic()
                && (accepts_position || !old_parameter.kind.is_positional())
                && (new_variadic_keyword_index.is_some() || !old_parameter.kind.accepts_keyword());
            report(
                ChangeKind::ParameterRemoved,
                !is_accepted_by_variadic,
                old_parameter,
                "was removed",
            );
            continue;
        };
        is_matched[new_index] = true;
        let new_parameter = &new[new_index];
        let (old_kind, new_kind) = (old_parameter.kind, new_parameter.kind);
        if old_kind != new_kind {
            let description =
                format!("was {}, and is now {}", old_kind.as_str(), new_kind.as_str());
            let is_breaking = new_kind != ParameterKind::PositionalOrKeyword;
            report(ChangeKind::ParameterKindChanged, is_breaking, old_parameter, &description);
        }
        if old_kind.is_positional() && new_kind.is_positional() && old_index != new_index {
            let description = format!("moved from position {} to {}", old_index + 1, new_index + 1);
            report(ChangeKind::ParameterMoved, true, old_parameter, &description);
        }
        match (&old_parameter.default, &new_parameter.default) {
            (Some(_), None) => {
                report(ChangeKind::ParameterRequired, true, old_parameter, "is now required")
            }
            (None, Some(_)) => {
                report(ChangeKind::ParameterOptional, false, old_parameter, "is now optional")
            }
            (Some(old_default), Some(new_default)) if old_default != new_default => {
                let description = format!(
                    "has the default {} in place of {}",
                    new_default.text, old_default.text
                );
                let is_breaking = old_default.is_literal && new_default.is_literal;
                report(ChangeKind::DefaultChanged, is_breaking, old_parameter, &description);
            }
            _ => {}
        }
    }

    let added = new.iter().zip(is_matched).filter(|(_, is_matched)| !is_matched);
    for (parameter, _) in added {
        let is_required = parameter.default.is_none() && !parameter.kind.is_variadic();
        let description = if is_required { "was added, and is required" } else { "was added" };
        report(ChangeKind::ParameterAdded, is_required, parameter, description);
    }
    changes
}
