//! The comments that belong to a node.

use pyrowan_tokenizer::{Kind, TextRange, TextSize};

use super::node::Node;

impl Node<'_> {
    /// Returns the comments on lines of their own directly above this element, with no blank line
    /// in between.
    pub fn leading_comments(self) -> Vec<TextRange> {
        let tree = self.tree();
        let first_index = self.first_token_index() as usize;
        // An indent is empty, and follows the comments above its block's first line.
        let token_index =
            first_index - usize::from(tree.tokens.kind_before(first_index) == Kind::INDENT);
        let gap = tree.get_gap_before(token_index);
        // A comment that matches a grammar's own pattern can contain a blank line.
        let searched_text =
            if tree.tables.token_patterns.is_empty() { &tree.text[gap] } else { "" };
        let start = gap.start() + find_last_blank_line_end(searched_text);
        let mut is_own_line =
            start > gap.start() || tree.tokens.kind_before(token_index).is_layout();
        let mut is_blank_line = true;
        let mut comments = Vec::new();
        for (kind, range) in tree.split_trivia(TextRange::new(start, gap.end())) {
            match kind {
                Kind::COMMENT if is_own_line => {
                    comments.push(range);
                    is_blank_line = false;
                }
                Kind::NL => {
                    if is_blank_line {
                        comments.clear();
                    }
                    (is_own_line, is_blank_line) = (true, true);
                }
                _ => {}
            }
        }
        comments
    }

    /// Returns the comment that ends this element's last line, if at most a separator is between them.
    pub fn trailing_comment(self) -> Option<TextRange> {
        let tree = self.tree();
        let last_index =
            self.token_indices().rfind(|&index| !tree.tokens.kind(index).is_layout())?;
        let find_comment_before = |token_index: usize| {
            let mut same_line_trivia =
                tree.trivia_before(token_index).take_while(|(kind, _)| *kind != Kind::NL);
            same_line_trivia.find(|(kind, _)| *kind == Kind::COMMENT).map(|(_, range)| range)
        };
        let next_token = tree.tokens.ranges().get(last_index + 1)?;
        let is_separator = matches!(&tree.text[*next_token], "," | ";" | ":")
            && last_index + 2 < tree.tokens.len();
        find_comment_before(last_index + 1)
            .or_else(|| is_separator.then(|| find_comment_before(last_index + 2)).flatten())
    }
}

/// Returns the offset in `gap` after its last blank line, or 0. No earlier comment can be a leading
/// one, and skipping them keeps the cost proportional to the result.
fn find_last_blank_line_end(gap: &str) -> TextSize {
    let mut unsearched = gap;
    while let Some(line_end) = unsearched.rfind(['\n', '\r']) {
        let through_line_end = &unsearched[..=line_end];
        unsearched = through_line_end.trim_suffix('\n').trim_suffix('\r');
        if unsearched.trim_end_matches([' ', '\t', '\x0c']).ends_with(['\n', '\r']) {
            return TextSize::of(through_line_end);
        }
    }
    TextSize::new(0)
}
