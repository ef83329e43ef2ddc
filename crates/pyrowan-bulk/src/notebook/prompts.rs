//! The prompts of a pasted session, which IPython removes.

/// The interpreter that printed the prompts.
#[derive(Clone, Copy)]
pub(super) enum PromptStyle {
    /// `>>>` and `...`
    Python,
    /// `In [1]:` and `...:`
    IPython,
}

impl PromptStyle {
    /// Returns the style whose primary prompt starts `code`. A continuation prompt alone does not
    /// count, since `...` is an expression.
    pub(super) fn detect(code: &str) -> Option<PromptStyle> {
        [PromptStyle::Python, PromptStyle::IPython]
            .into_iter()
            .find(|style| style.strip_primary_prompt(code).is_some())
    }

    /// Returns `cell` with whitespace in place of each prompt from the offset `start` on. The
    /// whitespace ends in a form feed, which resets the indentation to 0.
    pub(super) fn mask_prompts(self, cell: &str, start: usize) -> String {
        let mut masked = cell[..start].to_owned();
        for line in cell[start..].split_inclusive(['\r', '\n']) {
            let code = line.trim_start_matches([' ', '\t']);
            match self.strip_primary_prompt(code).or_else(|| self.strip_continuation_prompt(code)) {
                Some(rest) => {
                    let rest = rest.strip_prefix([' ', '\t']).unwrap_or(rest);
                    masked.extend([&" ".repeat(line.len() - rest.len() - 1), "\x0c", rest]);
                }
                None => masked.push_str(line),
            }
        }
        masked
    }

    fn strip_primary_prompt(self, code: &str) -> Option<&str> {
        match self {
            PromptStyle::Python => code.strip_prefix(">>>"),
            PromptStyle::IPython => (code.strip_prefix("In [")?)
                .trim_start_matches(|character: char| character.is_ascii_digit())
                .strip_prefix("]:"),
        }
    }

    fn strip_continuation_prompt(self, code: &str) -> Option<&str> {
        let rest = code.strip_prefix("...")?;
        match self {
            PromptStyle::Python => Some(rest),
            PromptStyle::IPython => rest.trim_start_matches('.').strip_prefix(':'),
        }
    }
}
