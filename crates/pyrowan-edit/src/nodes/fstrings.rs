//! What an edit inside a replacement field of an f-string has to preserve.

use pyrowan_parser::{Kind, Node, TextRange, TextSize};
use pyrowan_syntax::node;

use super::slot::Slot;
use crate::{error::EditError, layout::Layout, source::EditableSource, splice::Splice};

/// Returns the quotes of each f-string and t-string around `node`.
fn find_enclosing_quotes<'a>(layout: &Layout<'a>, node: Node) -> Vec<&'a str> {
    let is_fstring = |ancestor: &Node| matches!(ancestor.kind(), node::FSTRING | node::TSTRING);
    let openings = node.ancestors().skip(1).filter(is_fstring).map(Node::first_token_range);
    openings.map(|range| layout.text[range].trim_start_matches(char::is_alphabetic)).collect()
}

/// Returns `code` with the other kind of quote on each string that has the quote of an enclosing
/// f-string, as Python before 3.12 requires. Returns `None` if no string can change.
pub(super) fn avoid_enclosing_quotes(
    source: &dyn EditableSource,
    slot: Slot,
    code: &str,
) -> Option<String> {
    if !code.contains(['"', '\'']) {
        return None;
    }
    let enclosing = find_enclosing_quotes(&slot.layout, slot.node);
    let (old_quote, new_quote) = match (enclosing.contains(&"\""), enclosing.contains(&"'")) {
        (true, false) => ("\"", "'"),
        (false, true) => ("'", "\""),
        _ => return None,
    };
    let mut requoted = code.to_owned();
    for (_, range) in source.tokenize(code).iter().filter(|&(kind, _)| kind == Kind::STRING) {
        let literal = &code[range];
        if literal.matches(old_quote).count() == 2 && !literal.contains(new_quote) {
            requoted.replace_range(
                std::ops::Range::<usize>::from(range),
                &literal.replace(old_quote, new_quote),
            );
        }
    }
    (requoted != code).then_some(requoted)
}

/// Returns the splices that keep the printed text of each `{value=}` field in `bounds` whose value
/// contains `changed_node`: `{old(x)=}` becomes `old(x)={new(x)!r}`.
pub(crate) fn preserve_debug_labels(
    layout: &Layout,
    edit_index: usize,
    changed_node: Node,
    bounds: TextRange,
) -> Result<Vec<Splice>, EditError> {
    let mut splices = Vec::new();
    let changed_range = changed_node.code_range();
    let Some(fstring) = layout.find_enclosing_fstring(changed_range) else { return Ok(splices) };
    let is_in_scope =
        |node: &Node| [bounds, fstring].iter().all(|range| range.contains_range(node.range()));
    for field in changed_node.ancestors().skip(1).take_while(is_in_scope) {
        let equals = field.field("equals").filter(|_| field.kind() == node::FIELD);
        let Some(equals) = equals.filter(|equals| changed_range.end() <= equals.range().start())
        else {
            continue;
        };
        let Some(next) = equals.next_sibling() else { continue };
        let start = field.range().start();
        let label = &layout.text[TextRange::new(start + TextSize::of('{'), next.range().start())];
        let quotes = find_enclosing_quotes(layout, field);
        if label.contains(['\\', '\n', '\r']) || quotes.iter().any(|quote| label.contains(quote)) {
            return Err(EditError::DebugField);
        }
        let conversion = if next.kind() == Kind::RIGHT_BRACE { "!r" } else { "" };
        let label = label.replace('{', "{{").replace('}', "}}");
        splices.push(Splice::replace(edit_index, field.first_token_range(), label + "{"));
        splices.push(Splice::replace(
            edit_index,
            equals.range().cover_offset(next.range().start()),
            conversion,
        ));
    }
    splices.iter_mut().for_each(|splice| splice.is_shared = true);
    Ok(splices)
}
