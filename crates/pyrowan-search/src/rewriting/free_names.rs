//! Checks that the modules and builtins that a template names mean the same at a match.

use pyrowan_edit::ImportedName;
use pyrowan_semantic::Binding;
use pyrowan_syntax::token;

use super::{
    expand::Substitution,
    template::{FreeName, Template},
};
use crate::{
    error::SkipReason,
    matching::Match,
    names::{FileNames, get_import_target, strip_dotted_prefix},
};

/// Appends a substitution for each name that the file imports under an alias only.
pub(super) fn resolve_free_names<'t>(
    file: &FileNames<'t>,
    template: &Template,
    new_imports: &[ImportedName],
    pattern_match: &Match<'t>,
    substitutions: &mut Vec<Substitution>,
) -> Result<(), SkipReason> {
    for name in &template.free_names {
        let root = name.text.split('.').next().unwrap_or_default();
        let new_import = new_imports.iter().find(|import| import.get_bound_name() == root);
        let in_pattern =
            pattern_match.pattern.dotted_names.iter().find(|dotted| dotted.segments[0] == root);
        let expected_target = match new_import {
            Some(import) => get_import_target(import),
            // The pattern's own name means at the match what it meant to the pattern.
            None if in_pattern.is_some_and(|dotted| dotted.segments.len() == 1) => continue,
            None if name.is_builtin => format!("builtins.{root}"),
            None if name.is_standard_module || in_pattern.is_some() => root.into(),
            None => continue,
        };
        let is_in_match = in_pattern.is_some() && has_name(pattern_match, root);
        if new_import.is_none() && is_in_match {
            continue;
        }
        let is_shadowed = |binding: &Binding| {
            let target = get_binding_target(file, binding);
            !binding.is_placeholder()
                && target.is_none_or(|target| {
                    !is_same_target(&target, &expected_target, new_import.is_some())
                })
        };
        let is_resolvable = new_import.is_some()
            || name.is_builtin
            || in_pattern.is_some()
            || file.is_imported(root);
        if is_resolvable
            && file.may_be_rebound(root)
            && file.find_bindings(root, pattern_match.node()).iter().any(is_shadowed)
        {
            return Err(SkipReason::ShadowedName(root.into()));
        }
        if new_import.is_none()
            && !name.is_builtin
            && in_pattern.is_some()
            && file.find_bindings(root, pattern_match.node()).is_empty()
        {
            let spelling = find_alias_spelling(file, name, pattern_match)
                .ok_or_else(|| SkipReason::MissingImport(root.into()))?;
            substitutions.push((name.range, vec![spelling.into()]));
        }
    }
    Ok(())
}

fn has_name(pattern_match: &Match, name: &str) -> bool {
    let tree = pattern_match.node().tree();
    let mut indices =
        pattern_match.node().token_indices().start..pattern_match.last_node().token_indices().end;
    indices.any(|index| {
        tree.text()[tree.tokens().range(index)] == *name
            && tree.tokens().kind_before(index) != token::DOT
    })
}

/// Without a new import, `datetime.now` may mean the class that was imported from the module.
fn is_same_target(target: &str, expected_target: &str, is_exact: bool) -> bool {
    strip_dotted_prefix(target, expected_target).is_some_and(|rest| rest.is_empty() || !is_exact)
}

/// Returns the dotted name that `binding` imports, or `None` if it is not an import.
fn get_binding_target(file: &FileNames, binding: &Binding) -> Option<String> {
    let range = binding.occurrence().node().range();
    let (import, _) =
        file.get_imports().iter().find(|(_, item)| item.range().contains_range(range))?;
    Some(get_import_target(import))
}

/// Returns `p.isfile` for `os.path.isfile`, if `import os.path as p` is in effect at
/// `pattern_match`.
fn find_alias_spelling<'t>(
    file: &FileNames<'t>,
    name: &FreeName,
    pattern_match: &Match<'t>,
) -> Option<String> {
    file.get_imports().iter().find_map(|(import, _)| {
        let (alias, target) = (import.get_bound_name(), get_import_target(import));
        let rest = strip_dotted_prefix(&name.text, &target)?;
        let bindings = file.find_bindings(alias, pattern_match.node());
        let is_import =
            |binding: &Binding| get_binding_target(file, binding).as_ref() == Some(&target);
        (!bindings.is_empty() && bindings.iter().all(is_import)).then(|| format!("{alias}{rest}"))
    })
}
