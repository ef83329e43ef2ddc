//! Computes the lexer overrides for invalid source, and tokenizes it with them.

use std::ops::Range;

use pyrowan_parser::{Kind, RecoveryMode, TextRange, TextSize, tables::Tables};
use pyrowan_tokenizer::{
    LexerOverrides, LineOverrides, MAX_SOURCE_LEN, Options, TokenError, Tokenized, Tokens,
    scan::find_line_start, tokenize_with_overrides,
};

use super::{
    blocks::{assign_blocks, collect_statements, convert_mixed_indentation},
    brackets::compute_imbalance,
    cascading_errors::keep_one_error_per_line,
    classifier::LineClassifier,
    inline_text::{has_template_tag, merge_inline_text},
    logical_lines::join_logical_lines,
    non_python::{NonPythonText, find_non_python_text, is_between_tags},
    physical_lines::{PhysicalLine, split_physical_lines},
    region::RecoveryRegion,
    strings::{find_truncated_string_range, find_unterminated_string},
    truncated_string::TruncatedString,
};
use crate::GrammarKind;

/// Repairs the tokens of one source.
pub(crate) struct TokenRepairer<'a> {
    text: &'a str,
    classifier: LineClassifier<'a>,
    options: Options,
}

impl<'a> TokenRepairer<'a> {
    pub(crate) fn new(
        text: &'a str,
        tables: &'a Tables,
        grammar_kind: GrammarKind,
        options: Options,
        mode: RecoveryMode,
    ) -> TokenRepairer<'a> {
        TokenRepairer {
            text,
            classifier: LineClassifier::new(text, tables, grammar_kind, mode),
            options,
        }
    }

    /// Whether the parser's error at `token_index` may come from damage that
    /// [`TokenRepairer::repair`] undoes. If no error may, and there is no lexical error, `tokens`
    /// are already right.
    pub(crate) fn may_need_repair(&self, tokens: &Tokens, token_index: usize) -> bool {
        let indices = tokens.logical_line_range(token_index);
        if token_index == indices.start || compute_imbalance(tokens, indices.clone()) != [0; 3] {
            return true;
        }
        let has_block = tokens.kind(indices.end + 1) == Kind::INDENT;
        let Some(lines) = self.collect_lines(tokens, indices) else { return false };
        let mut errors = Vec::new();
        join_logical_lines(self.text, tokens, &lines, &mut errors);
        // The parser would treat any line before an indent as a header.
        let may_be_header =
            |line: &PhysicalLine| line.class.starts_header || line.ends_with_colon();
        has_block && !lines.iter().any(may_be_header)
            || !errors.is_empty()
            || !self.find_non_python_text(&lines).is_empty()
            || self.merges_inline_text() && lines.iter().any(|line| has_template_tag(line.code))
    }

    /// Tokenizes the source again, given `tokenized`, its tokens without overrides.
    ///
    /// Within `region`, an unclosed bracket or string then ends with its statement, a merge marker
    /// or template tag is trivia, a misindented line is in its block, and each has one error.
    /// `truncated_string` is the string that the source ends in, if the source is valid before it.
    ///
    /// Also returns the start of each line whose indentation was corrected. Returns `None` if
    /// `region` starts in a block, and has damage whose analysis needs the lines before it.
    pub(crate) fn repair(
        &self,
        mut tokenized: Tokenized,
        mut region: RecoveryRegion,
        truncated_string: Option<TruncatedString>,
    ) -> Option<(Tokenized, Box<[TextSize]>)> {
        if self.text.len() > MAX_SOURCE_LEN {
            return Some((tokenized, Box::default()));
        }
        let unterminated_string = self.find_unterminated_string(&tokenized, truncated_string);
        let mut overrides = LexerOverrides { unterminated_string, lines: None };
        if unterminated_string.is_some() {
            region = RecoveryRegion::WHOLE_SOURCE;
            self.retokenize(&mut tokenized, &overrides, 0);
        }
        let non_python_errors = self.repair_lines(&mut tokenized, region, &mut overrides);
        let has_changed_blocks = overrides.lines.as_ref().is_some_and(|lines| {
            !(lines.indent_widths.is_empty() && lines.skipped_text.is_empty())
        });
        if region.starts_in_block() && has_changed_blocks {
            return None;
        }
        if self.merges_inline_text() {
            let end = overrides.lines.as_ref().map_or(0, |lines| lines.range.end);
            merge_inline_text(self.text, &mut tokenized, region.first_token_index, end);
        }
        keep_one_error_per_line(self.text, &mut tokenized);
        tokenized.errors.extend(non_python_errors.into_iter().flatten());
        tokenized.errors.sort_by_key(|error| error.range.start());
        let indent_widths = overrides.lines.into_iter().flat_map(|lines| lines.indent_widths);
        Some((tokenized, indent_widths.map(|(offset, _)| TextSize::new(offset as u32)).collect()))
    }

    fn merges_inline_text(&self) -> bool {
        self.classifier.has_all_repairs && self.classifier.has_python_kinds
    }

    fn find_unterminated_string(
        &self,
        tokenized: &Tokenized,
        truncated_string: Option<TruncatedString>,
    ) -> Option<TextRange> {
        let source_len = self.text.len();
        match truncated_string {
            _ if !self.classifier.has_all_repairs => {
                let last_line_start = find_line_start(self.text.as_bytes(), source_len);
                find_unterminated_string(&self.classifier, tokenized, last_line_start)
            }
            Some(string) => Some(find_truncated_string_range(&self.classifier, string)),
            None => find_unterminated_string(&self.classifier, tokenized, source_len),
        }
    }

    /// Corrects the line ends and indentation in `region`. Returns the errors for non-Python text,
    /// or `None` if the region has too many lines to analyze.
    fn repair_lines(
        &self,
        tokenized: &mut Tokenized,
        region: RecoveryRegion,
        overrides: &mut LexerOverrides,
    ) -> Option<Vec<TokenError>> {
        let end = region.end.unwrap_or(self.text.len());
        let mut lines =
            self.collect_lines(&tokenized.tokens, region.get_token_indices(&tokenized.tokens))?;
        let (skipped_text, non_python_errors): (Vec<_>, Vec<_>) = self
            .find_non_python_text(&lines)
            .into_iter()
            .map(|text| (text.skipped, text.error))
            .unzip();
        let has_non_python_text = !skipped_text.is_empty();
        if has_non_python_text && region.end.is_some() {
            return self.repair_lines(tokenized, RecoveryRegion { end: None, ..region }, overrides);
        }
        let range = region.start..end;
        overrides.lines = Some(LineOverrides { range, skipped_text, ..LineOverrides::default() });
        if has_non_python_text {
            // A tag may have hidden the code after it, or have had brackets and quotes of its own.
            self.retokenize(tokenized, overrides, 0);
            let indices = region.first_token_index..tokenized.tokens.len();
            lines.clear();
            lines.extend(split_physical_lines(&self.classifier, &tokenized.tokens, indices));
            for line in &mut lines {
                line.indent_width =
                    overrides.find_indent_width(line.start()).unwrap_or(line.indent_width);
            }
        }

        let mut errors = Vec::new();
        let logical_lines = join_logical_lines(self.text, &tokenized.tokens, &lines, &mut errors);
        let mut statements = collect_statements(
            &self.classifier,
            &tokenized.tokens,
            &logical_lines,
            region.starts_in_block(),
        );
        let converted_widths = if self.classifier.has_all_repairs {
            convert_mixed_indentation(&mut statements, &mut errors)
        } else {
            Vec::new()
        };
        let mut indent_widths = assign_blocks(self.text, &statements, &mut errors);
        indent_widths.extend(converted_widths);
        indent_widths.sort_by_key(|&(offset, _)| offset);
        indent_widths.dedup_by_key(|&mut (offset, _)| offset);
        if let Some(line_overrides) = &mut overrides.lines
            && (has_non_python_text || !errors.is_empty())
        {
            let line_ends = logical_lines.iter().map(|line| line.last.range.end().into());
            line_overrides.logical_line_ends = line_ends.collect();
            // The dedents before the region stay only if its first line stays at column 0.
            let first_line =
                lines.first().filter(|line| line.column() == 0 || region.starts_in_block());
            let first_start = first_line.map(PhysicalLine::start);
            let keeps_first_line = !has_non_python_text
                && first_start.is_some_and(|start| {
                    indent_widths.first().is_none_or(|&(offset, _)| offset > start)
                });
            line_overrides.indent_widths = indent_widths;
            self.retokenize(
                tokenized,
                overrides,
                if keeps_first_line { region.top_level_token_index } else { 0 },
            );
            tokenized.errors.extend(errors);
        }
        Some(non_python_errors)
    }

    /// The physical lines of the `indices` in `tokens`, unless there are too many.
    ///
    /// The analysis takes about 250 bytes for each line. The limit keeps that proportional to the
    /// source, and only a huge file of very short lines exceeds it. A line of template tags is
    /// skipped before most of the analysis, and counts as half a line.
    fn collect_lines(
        &self,
        tokens: &Tokens,
        indices: Range<usize>,
    ) -> Option<Vec<PhysicalLine<'a>>> {
        let max_line_count = 200_000 + self.text.len() / 16;
        let mut remaining_half_lines = 2 * max_line_count;
        if indices.len() > remaining_half_lines
            && tokens.count_kind(Kind::NEWLINE, indices.clone()) > remaining_half_lines
        {
            return None;
        }
        let mut lines = Vec::with_capacity(max_line_count.min(indices.len() / 5));
        for line in split_physical_lines(&self.classifier, tokens, indices) {
            let half_line_count = if is_between_tags(line.code) { 1 } else { 2 };
            remaining_half_lines = remaining_half_lines.checked_sub(half_line_count)?;
            lines.push(line);
        }
        Some(lines)
    }

    fn find_non_python_text(&self, lines: &[PhysicalLine]) -> Vec<NonPythonText> {
        if self.classifier.has_python_kinds {
            find_non_python_text(self.text, lines)
        } else {
            Vec::new()
        }
    }

    /// Tokenizes the source again with `overrides`. The tokens before `start_index`, the start of a
    /// region, are reused.
    fn retokenize(
        &self,
        tokenized: &mut Tokenized,
        overrides: &LexerOverrides,
        start_index: usize,
    ) {
        let mut previous = std::mem::take(tokenized);
        let prefix = if start_index > 0 {
            let tokens = &previous.tokens;
            let dedents = (start_index..).take_while(|&index| tokens.kind(index) == Kind::DEDENT);
            previous.truncate_after(start_index + dedents.count());
            Some(previous)
        } else {
            drop(previous);
            None
        };
        let lexicon = self.classifier.tables.lexicon();
        *tokenized = tokenize_with_overrides(self.text, lexicon, self.options, overrides, prefix);
    }
}
