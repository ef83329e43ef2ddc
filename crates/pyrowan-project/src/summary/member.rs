//! The summary of a global or a class variable.

use foldhash::HashMap;
use pyrowan::{
    node,
    semantic::{Binding, BindingKind, NameContext, Scope, Scopes, Symbol},
    token,
    toolkit::KindSet,
};

use super::{value::Value, value_builder::ValueBuilder};

/// A global or a class variable.
#[derive(Clone, Debug)]
pub(crate) struct Member {
    pub(crate) value: Value,
    /// The token index of its last binding.
    pub(crate) token_index: u32,
    pub(crate) is_import: bool,
    /// Whether none of its bindings is certain to run.
    pub(crate) is_conditional: bool,
    /// Whether it is imported as `name as name`, which marks a re-export.
    pub(crate) has_redundant_alias: bool,
    /// Whether it is deleted, or bound only in a `__main__` block, so that importers do not see it.
    pub(crate) is_unbound_after_import: bool,
    /// Whether it is bound only as the target of `for`, `with` or `except`.
    pub(crate) is_clause_target: bool,
}

impl Member {
    /// Whether it serves only the code of its own scope.
    pub(crate) fn is_temporary(&self) -> bool {
        self.is_unbound_after_import || self.is_clause_target
    }
}

pub(super) fn summarize_members<'t>(
    scopes: Scopes<'t>,
    scope: Scope<'t>,
) -> HashMap<Box<str>, Member> {
    let has_deletions = scopes.tree().has_any_kind(&KindSet::new(&[node::DEL_STMT]));
    let summarize_symbol = |symbol: Symbol<'t>| {
        let bindings = symbol.find_final_bindings();
        let name = symbol.bindings().next_back()?.occurrence().node();
        let is_deleted = has_deletions && {
            let last_write = symbol
                .occurrences()
                .rfind(|occurrence| occurrence.context() != NameContext::Load)?;
            last_write.context() == NameContext::Delete && last_write.scope() == scope
        };
        let import = bindings.clone().find_map(|binding| binding.import());
        let is_aliased =
            scopes.tree().tokens().kind_before(name.token_indices().start) == token::AS_KW;
        let member = Member {
            is_conditional: bindings.clone().all(Binding::is_conditional),
            value: ValueBuilder::new(scopes).for_summary().convert_bindings(bindings),
            token_index: name.token_indices().start as u32,
            is_import: import.is_some(),
            has_redundant_alias: is_aliased
                && import
                    .is_some_and(|import| import.name.unwrap_or(import.module) == symbol.name()),
            is_unbound_after_import: is_deleted,
            is_clause_target: symbol.bindings().all(|binding| {
                use BindingKind::*;
                matches!(binding.kind(), Iteration | With | Exception)
            }),
        };
        Some((symbol.name().into(), member))
    };
    scope.symbols().filter_map(summarize_symbol).collect()
}
