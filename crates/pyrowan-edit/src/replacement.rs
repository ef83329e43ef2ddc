//! The new code of an edit: text, and nodes of the source.

use std::borrow::Cow;

use pyrowan_parser::{EditTarget, Node, TextRange};

/// The new code of an edit. It converts from a string, and from an array or vector of
/// [`Fragment`]s.
#[derive(Clone, Debug, Default)]
pub struct Replacement(pub(crate) Vec<Fragment>);

/// Text, or a node or range of the source. It converts from a string, a [`Node`] and a
/// [`TextRange`].
///
/// Edits inside a node or range apply to its copy. A node gets parentheses and indentation where
/// the text around it needs them.
#[derive(Clone, Debug)]
pub struct Fragment(pub(crate) FragmentKind);

#[derive(Clone, Debug)]
pub(crate) enum FragmentKind {
    Text(String),
    Source(TargetRef),
}

/// An [`EditTarget`] without the reference to its tree.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TargetRef {
    pub(crate) range: TextRange,
    pub(crate) nesting_depth: u32,
    pub(crate) is_node: bool,
}

impl TargetRef {
    pub(crate) fn new(target: &impl EditTarget) -> TargetRef {
        TargetRef {
            range: target.edit_range(),
            nesting_depth: target.nesting_depth(),
            is_node: target.is_node(),
        }
    }
}

/// Consecutive children of one node as one [`EditTarget`], such as several statements of a block.
#[derive(Clone, Copy, Debug)]
pub struct Siblings<'t> {
    /// The first child.
    pub first: Node<'t>,
    /// The last child, which may be `first`.
    pub last: Node<'t>,
}

impl EditTarget for Siblings<'_> {
    fn edit_range(&self) -> TextRange {
        self.first.code_range().cover(self.last.code_range())
    }

    fn nesting_depth(&self) -> u32 {
        if self.first == self.last { self.first.nesting_depth() } else { 0 }
    }

    fn is_node(&self) -> bool {
        true
    }
}

impl Fragment {
    /// A copy of `target`: a range, or a node, token or view of either tree.
    pub fn from_source(target: &impl EditTarget) -> Fragment {
        Fragment(FragmentKind::Source(TargetRef::new(target)))
    }
}

impl From<Node<'_>> for Fragment {
    fn from(node: Node<'_>) -> Fragment {
        Fragment::from_source(&node)
    }
}

impl From<TextRange> for Fragment {
    fn from(range: TextRange) -> Fragment {
        Fragment::from_source(&range)
    }
}

macro_rules! impl_from_text {
    ($($text:ty),*) => {$(
        impl From<$text> for Fragment {
            fn from(text: $text) -> Fragment {
                Fragment(FragmentKind::Text(text.into()))
            }
        }

        impl From<$text> for Replacement {
            fn from(text: $text) -> Replacement {
                Replacement(vec![text.into()])
            }
        }
    )*};
}

impl_from_text!(&str, &mut str, String, &String, Box<str>, Cow<'_, str>, char);

impl From<Node<'_>> for Replacement {
    fn from(node: Node<'_>) -> Replacement {
        Replacement(vec![node.into()])
    }
}

impl From<Vec<Fragment>> for Replacement {
    fn from(fragments: Vec<Fragment>) -> Replacement {
        Replacement(fragments)
    }
}

impl<const N: usize> From<[Fragment; N]> for Replacement {
    fn from(fragments: [Fragment; N]) -> Replacement {
        Replacement(fragments.into())
    }
}

/// Returns the text of `fragments` if they are a single text, or none at all.
pub(crate) fn get_plain_text(fragments: &[Fragment]) -> Option<&str> {
    match fragments {
        [] => Some(""),
        [Fragment(FragmentKind::Text(text))] => Some(text),
        _ => None,
    }
}

/// Whether `fragments` are only whitespace.
pub(crate) fn is_blank(fragments: &[Fragment]) -> bool {
    fragments
        .iter()
        .all(|fragment| matches!(&fragment.0, FragmentKind::Text(text) if text.trim().is_empty()))
}
