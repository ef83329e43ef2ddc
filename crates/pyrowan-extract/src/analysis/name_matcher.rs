//! Recognizes a well-known name, such as `TYPE_CHECKING`, mostly without computing scopes.

use pyrowan::{Kind, Node, View, token, view, view_ext::ungroup};

use super::text::SourceText;

/// Tests whether expressions refer to one name of the standard library, directly or by an alias.
pub(crate) struct NameMatcher<'a> {
    text: &'a SourceText<'a>,
    name: &'static str,
    /// Whether the file may bind another name to it. Only then are scopes computed.
    may_have_alias: bool,
}

impl<'a> NameMatcher<'a> {
    /// Returns `None` if `name` does not occur in `text`.
    pub(crate) fn new(text: &'a SourceText<'a>, name: &'static str) -> Option<NameMatcher<'a>> {
        let tokens = text.tree().tokens();
        let mut offsets = memchr::memmem::find_iter(text.original.as_bytes(), name).peekable();
        offsets.peek()?;
        // `import name as alias`, or `alias = module.name`
        let may_have_alias = offsets.any(|offset| {
            let next_index =
                tokens.ranges().partition_point(|range| usize::from(range.start()) <= offset);
            let mut preceding = (0..next_index).rev().take(4).map(|index| tokens.kind(index));
            next_index < tokens.len() && tokens.kind(next_index) == token::AS_KW
                || preceding.find(|&kind| !matches!(kind, Kind::NAME | token::DOT))
                    == Some(token::EQUAL)
        });
        Some(NameMatcher { text, name, may_have_alias })
    }

    pub(crate) fn matches(&self, expression: Node<'a>) -> bool {
        let expression = ungroup(expression);
        let is_alias = || {
            let names = self.text.parsed.scopes().qualify_all(expression);
            names.iter().any(|qualified| qualified.name.rsplit('.').next() == Some(self.name))
        };
        get_last_name(expression) == self.name || self.may_have_alias && is_alias()
    }
}

/// Returns `b` for `a.b`, and the text of any other `expression`.
pub(crate) fn get_last_name(expression: Node<'_>) -> &str {
    view::Attribute::cast(expression)
        .and_then(|attribute| attribute.name())
        .unwrap_or(expression)
        .text()
}
