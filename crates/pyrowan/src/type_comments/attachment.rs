//! Finds each type comment of a tree, and the node that it annotates.

use pyrowan_parser::{Kind, Node, TextRange, Tree};
use pyrowan_syntax::node;

/// The type comments of one tree, in source order.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TypeComments<'t> {
    /// The comments that annotate a node.
    pub comments: Vec<TypeComment<'t>>,
    /// The `# type: ignore` comments.
    pub ignores: Vec<TypeIgnore<'t>>,
    /// The comments at positions where CPython rejects them.
    pub misplaced: Vec<MisplacedTypeComment>,
}

/// A comment such as `# type: List[int]`.
#[derive(Clone, Copy, Debug)]
pub struct TypeComment<'t> {
    /// The annotated node: a `funcdef`, `assign`, `for_stmt`, `with_stmt` or parameter.
    pub owner: Node<'t>,
    /// The text after `type:` and its spaces.
    pub text: &'t str,
    /// The range of the whole comment.
    pub range: TextRange,
}

/// A comment such as `# type: ignore[misc]`.
#[derive(Clone, Copy, Debug)]
pub struct TypeIgnore<'t> {
    /// The text after `ignore`.
    pub tag: &'t str,
    /// The range of the whole comment.
    pub range: TextRange,
    /// Whether the comment is alone on its line.
    pub is_own_line: bool,
}

/// A type comment that annotates no node.
#[derive(Clone, Copy, Debug)]
pub struct MisplacedTypeComment {
    /// Why CPython rejects it.
    pub error: TypeCommentError,
    /// The range of the whole comment.
    pub range: TextRange,
}

/// Why a type comment is misplaced. The messages are CPython's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TypeCommentError {
    /// `pass  # type: int`
    #[error("invalid syntax: a type comment is not allowed here")]
    NoOwner,
    /// A function has one comment after its colon and another on the next line.
    #[error("Cannot have two type comments on def")]
    SecondSignature,
    /// `def f(*,  # type: int`
    #[error("bare * has associated type comment")]
    BareStar,
}

/// Returns the type comments of `tree`, which must be of Python's grammar or a dialect's.
pub fn find_type_comments<'t>(tree: &'t Tree) -> TypeComments<'t> {
    let mut result = TypeComments::default();
    if !tree.text().contains("type:") {
        return result;
    }
    for next_index in 0..tree.tokens().len() {
        let mut is_own_line = next_index == 0 || tree.tokens().kind(next_index - 1).is_layout();
        let mut has_earlier_comment = false;
        for (kind, range) in tree.trivia_before(next_index) {
            is_own_line |= kind == Kind::NL;
            let comment = (kind == Kind::COMMENT).then(|| &tree.text()[range]);
            let Some(text) = comment.and_then(strip_type_prefix) else { continue };
            if let Some(tag) = strip_ignore(text) {
                result.ignores.push(TypeIgnore { tag, range, is_own_line });
                continue;
            }
            let owner = match find_owner(tree, next_index) {
                _ if has_earlier_comment => Err(TypeCommentError::NoOwner),
                Ok(owner) if result.comments.last().is_some_and(|last| last.owner == owner) => {
                    Err(TypeCommentError::SecondSignature)
                }
                owner => owner,
            };
            match owner {
                Ok(owner) => result.comments.push(TypeComment { owner, text, range }),
                Err(error) => result.misplaced.push(MisplacedTypeComment { error, range }),
            }
            has_earlier_comment = true;
        }
    }
    result
}

fn strip_type_prefix(comment: &str) -> Option<&str> {
    const WHITESPACE: [char; 2] = [' ', '\t'];
    let text = comment.strip_prefix('#')?.trim_start_matches(WHITESPACE).strip_prefix("type:")?;
    Some(text.trim_start_matches(WHITESPACE))
}

/// `ignore[x]` has the tag `[x]`, but `ignored` is a type.
fn strip_ignore(text: &str) -> Option<&str> {
    let continues_word =
        |character: char| !character.is_ascii() || character.is_ascii_alphanumeric();
    text.strip_prefix("ignore").filter(|tag| !tag.starts_with(continues_word))
}

/// Returns the node that a type comment annotates if it precedes the token at `next_index`.
fn find_owner<'t>(tree: &'t Tree, next_index: usize) -> Result<Node<'t>, TypeCommentError> {
    let get_token = |index| tree.elements_at(index).last().ok_or(TypeCommentError::NoOwner);
    let previous = get_token(next_index.checked_sub(1).ok_or(TypeCommentError::NoOwner)?)?;
    let next_kind = tree.tokens().kind(next_index);
    // The elements that end at the comment, innermost first.
    let mut preceding =
        previous.ancestors().take_while(|element| element.token_indices().end == next_index);
    let has_kind = |kinds: &'static [Kind]| move |element: &Node| kinds.contains(&element.kind());
    let owner = match (previous.name(), tree.tables().name(next_kind)) {
        (":", Some("NEWLINE")) => {
            previous.parent().filter(has_kind(&[node::FUNCDEF, node::FOR_STMT, node::WITH_STMT]))
        }
        ("NEWLINE", Some("INDENT")) => {
            previous.ancestors().nth(2).filter(has_kind(&[node::FUNCDEF]))
        }
        (_, Some("NEWLINE")) => preceding.find(has_kind(&[node::ASSIGN])),
        (",", _) => previous.previous_sibling().filter(is_function_parameter),
        (_, Some(")")) => preceding.find(is_function_parameter),
        _ => None,
    };
    match owner.ok_or(TypeCommentError::NoOwner)? {
        star if star.kind() == node::STAR_PARAM && star.field("name").is_none() => {
            Err(TypeCommentError::BareStar)
        }
        owner => Ok(owner),
    }
}

fn is_function_parameter(element: &Node) -> bool {
    matches!(element.kind(), node::PARAM | node::STAR_PARAM | node::DOUBLE_STAR_PARAM)
        && element.ancestors().nth(2).is_some_and(|owner| owner.kind() == node::FUNCDEF)
}
