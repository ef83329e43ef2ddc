//! The toolkit, through the crate that users depend on.

mod arguments;
mod dialects;
mod extensions;
mod fold;
mod grammar_diagnostics;
mod grammars;
mod lowering;
mod navigation;
mod random_grammars;
mod recovered_ast;
#[cfg(feature = "regex-tokens")]
mod token_patterns;
mod views;

use pyrowan::Node;

/// Formats the tree under `node` on one line, without its layout tokens: `add(1 + 2)`.
fn format_tree(node: Node) -> String {
    if node.is_token() {
        return node.text().to_owned();
    }
    let children = node.children().filter(|child| !child.kind().is_layout());
    format!("{}({})", node.name(), children.map(format_tree).collect::<Vec<_>>().join(" "))
}
