//! Finds the variable that a node refers to, for a binding's `node.resolve()`.

use pyrowan::{
    Node, node,
    semantic::{Occurrence, Scopes},
};

/// Returns the occurrence of the name in `node`, which is a name, the first name of a dotted name
/// such as `os.path.join`, or the name that a definition, parameter or import binds.
pub fn resolve_first_name<'t>(scopes: Scopes<'t>, node: Node<'t>) -> Option<Occurrence<'t>> {
    let name = match node.kind() {
        _ if node.is_token() => node,
        node::NAME | node::ATTRIBUTE | node::GROUP => {
            let mut operand = node;
            while matches!(operand.kind(), node::ATTRIBUTE | node::GROUP) {
                operand = operand.field("value")?;
            }
            Some(operand).filter(|operand| operand.kind() == node::NAME)?
        }
        _ => {
            let name = node.field("alias").or_else(|| node.field("name"))?;
            name.field("names").unwrap_or(name)
        }
    };
    scopes.resolve(name)
}
