//! The values that the functions of a module return.

use foldhash::HashMap;
use pyrowan::{
    node,
    semantic::{Scope, ScopeKind, Scopes, Symbol},
    token,
};

use super::{value::Value, value_builder::ValueBuilder};

/// Returns the results of each global that one `def` binds, unless one of them is unknown.
pub(super) fn summarize_results<'t>(scopes: Scopes<'t>) -> HashMap<Box<str>, Box<[Value]>> {
    let summarize_symbol = |symbol: Symbol<'t>| {
        let mut bindings = symbol.bindings();
        let function = bindings.next()?.definition().filter(|_| bindings.len() == 0)?;
        let results = convert_results(scopes, function)?;
        (!results.is_empty()).then(|| (symbol.name().into(), results.into()))
    };
    scopes.module().symbols().filter_map(summarize_symbol).collect()
}

/// Returns the values that a call of `function` returns, apart from `None`.
fn convert_results<'t>(scopes: Scopes<'t>, function: Scope<'t>) -> Option<Vec<Value>> {
    if function.kind() != ScopeKind::Function
        || function.decorated().is_some()
        || function.is_async()
        || function.is_generator()
    {
        return None;
    }
    let (tree, mut builder, mut values) = (scopes.tree(), ValueBuilder::new(scopes), Vec::new());
    let is_return = |&index: &usize| tree.tokens().kind(index) == token::RETURN_KW;
    for token_index in function.node().token_indices().filter(is_return) {
        let statement =
            tree.elements_at(token_index).find(|element| element.kind() == node::RETURN_STMT)?;
        let expression =
            statement.child_nodes().next().filter(|expression| expression.text() != "None");
        if let Some(expression) = expression
            && scopes.find_scope(statement) == function
        {
            match builder.convert_expression(expression) {
                Value::Unknown => return None,
                value => values.push(value),
            }
        }
    }
    Some(values)
}
