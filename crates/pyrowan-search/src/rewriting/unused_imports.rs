//! Finds the imports whose last use a rewrite has removed.

use std::collections::HashSet;

use pyrowan_parser::{Kind, Node};
use pyrowan_semantic::{NameContext, Scopes, Symbol};

use crate::names::FileNames;

/// Returns the items of the imports in `file` that it uses and `new_text` does not.
pub(super) fn find_newly_unused_imports<'t>(file: &FileNames<'t>, new_text: &str) -> Vec<Node<'t>> {
    let mut unused = HashSet::new();
    file.source.inspect_new_scopes(new_text, &mut |scopes| unused = collect_unused_imports(scopes));
    if unused.is_empty() {
        return Vec::new();
    }
    let scopes = file.source.get_scopes();
    let is_newly_unused = |item: Node<'t>| {
        let name =
            item.field("alias").or_else(|| item.descendants().find(|child| child.is_token()));
        let symbol =
            name.and_then(|name| scopes.resolve(name)).map(|occurrence| occurrence.symbol());
        symbol.is_some_and(|symbol| is_used(symbol) && unused.contains(&symbol.qualname()))
    };
    // `import a as a` exports the name.
    let imports =
        file.get_imports().iter().filter(|(import, _)| import.alias.as_ref() != Some(&import.name));
    imports.map(|&(_, item)| item).filter(|&item| is_newly_unused(item)).collect()
}

fn is_used(symbol: Symbol) -> bool {
    symbol
        .occurrences()
        .any(|occurrence| matches!(occurrence.context(), NameContext::Load | NameContext::Delete))
}

/// Returns the qualified names of the imported symbols that are not used.
fn collect_unused_imports(scopes: Scopes) -> HashSet<String> {
    let is_imported = |symbol: &Symbol| symbol.bindings().any(|binding| binding.import().is_some());
    let (used, mut unused): (Vec<_>, Vec<_>) =
        scopes.symbols().filter(is_imported).partition(|&symbol| is_used(symbol));
    if unused.is_empty() {
        return HashSet::new();
    }
    // A string without spaces between its words can be an annotation, or an entry of `__all__`.
    let tree = scopes.tree();
    let strings = tree
        .tokens()
        .indices_of(Kind::STRING)
        .map(|index| &tree.text()[tree.tokens().range(index)]);
    let is_word_character = |character: char| character.is_alphanumeric() || character == '_';
    let is_code =
        |string: &&str| !string.replace(", ", ",").replace(" | ", "|").contains([' ', '\n']);
    let words: HashSet<&str> = strings
        .filter(is_code)
        .flat_map(|string| string.split(|character| !is_word_character(character)))
        .collect();
    unused.retain(|symbol| !words.contains(symbol.name()));
    // Two definitions can have the same qualified name.
    let used: HashSet<_> = used.into_iter().map(Symbol::qualname).collect();
    unused.into_iter().map(Symbol::qualname).filter(|name| !used.contains(name)).collect()
}
