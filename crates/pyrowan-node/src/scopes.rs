//! Scopes, symbols, occurrences and bindings, as the rows that `lib/scopes.ts` links together.

use napi::{Env, Result, bindgen_prelude::External};
use napi_derive::napi;
use pyrowan::semantic::{Binding, Occurrence, Scope, ScopeId, Symbol, SymbolId};
use pyrowan_bindings::resolve_first_name;

use crate::{errors::to_js_error, tree::NativeTree};

/// An estimate of the memory of a scope table, for each occurrence of a name.
const BYTES_PER_OCCURRENCE: usize = 64;

/// Returns four arrays of rows as JSON, which V8 reads faster than Node-API builds arrays.
#[napi(catch_unwind)]
pub fn encode_scopes(env: &Env, tree: &External<NativeTree>) -> Result<String> {
    let scopes = tree.parsed().scopes();
    tree.report_growth(env, scopes.occurrences().len() * BYTES_PER_OCCURRENCE)?;
    let encode_scope = |scope: Scope<'_>| {
        let parent = scope.parent().map(|parent| parent.id().index());
        (scope.kind().as_str(), scope.name().into_owned(), tree.find_index(scope.node()), parent)
    };
    let encode_symbol =
        |symbol: Symbol<'_>| (symbol.name().to_owned(), symbol.scope().id().index());
    let encode_occurrence = |occurrence: Occurrence<'_>| {
        (
            tree.find_index(occurrence.node()),
            occurrence.name().into_owned(),
            occurrence.context().as_str(),
            occurrence.resolution().as_str(),
            occurrence.scope().id().index(),
            occurrence.symbol().id().index(),
        )
    };
    let encode_binding = |binding: Binding<'_>| {
        (
            binding.occurrence().index(),
            binding.kind().as_str(),
            tree.find_index(binding.statement()),
            binding.value().map(|node| tree.find_index(node)),
            binding.annotation().map(|node| tree.find_index(node)),
        )
    };
    let rows = (
        Vec::from_iter(scopes.iter().map(encode_scope)),
        Vec::from_iter(scopes.symbols().map(encode_symbol)),
        Vec::from_iter(scopes.occurrences().map(encode_occurrence)),
        Vec::from_iter(scopes.bindings().map(encode_binding)),
    );
    serde_json::to_string(&rows).map_err(to_js_error)
}

#[napi(catch_unwind)]
pub fn get_scope_qualname(tree: &External<NativeTree>, id: u32) -> Option<String> {
    tree.parsed().scopes().get_scope(ScopeId::new(id as usize)).map(Scope::qualname)
}

#[napi(catch_unwind)]
pub fn get_symbol_qualname(tree: &External<NativeTree>, id: u32) -> Option<String> {
    tree.parsed().scopes().get_symbol(SymbolId::new(id as usize)).map(Symbol::qualname)
}

#[napi(catch_unwind)]
pub fn find_scope(tree: &External<NativeTree>, index: u32) -> Result<u32> {
    Ok(tree.parsed().scopes().find_scope(tree.get_element(index)?).id().index() as u32)
}

#[napi(catch_unwind)]
pub fn resolve_name(tree: &External<NativeTree>, index: u32) -> Result<Option<u32>> {
    let occurrence = resolve_first_name(tree.parsed().scopes(), tree.get_element(index)?);
    Ok(occurrence.map(|occurrence| occurrence.index() as u32))
}

#[napi(catch_unwind)]
pub fn qualify_name(tree: &External<NativeTree>, index: u32) -> Result<Option<String>> {
    Ok(tree.parsed().scopes().qualify(tree.get_element(index)?).map(|name| name.name))
}
