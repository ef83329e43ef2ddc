//! Parses source that may have errors, and repairs its tokens where an error requires it.

use std::cell::LazyCell;

use pyrowan_parser::{TextRange, UnexpectedToken};
use pyrowan_tokenizer::{Tokenized, Tokens};

use super::{output::ParseOutput, parser::VersionedParser};
use crate::recovery::{RecoveryRegion, TokenRepairer, TruncatedString};

/// After this many errors, one analysis of the source is cheaper than one for each error.
const MAX_LOCAL_ERRORS: usize = 8;

impl VersionedParser<'_> {
    /// Tokenizes and parses `text`, which may have any errors.
    pub fn parse<'s>(&self, text: &'s str) -> ParseOutput<'s> {
        self.parse_with_recovery(text, &mut self.tokenize(text))
    }

    /// Parses `tokenized`, the result of [`VersionedParser::tokenize`] for `text`, and sets
    /// `first_failure_offset`. The tokens move into the tree.
    pub fn parse_with_recovery<'s>(
        &self,
        text: &'s str,
        tokenized: &mut Tokenized,
    ) -> ParseOutput<'s> {
        // A repair applies Python's lexical rules, which a grammar's own patterns replace.
        if !self.tables.token_patterns.is_empty() {
            let recovered = self.run_engine(text, &mut tokenized.tokens, |_, _| true);
            let recovered = recovered.expect("the engine recovers from every error");
            return self.build_output(recovered, tokenized);
        }
        let options = self.get_tokenizer_options();
        let repairer = LazyCell::new(|| {
            TokenRepairer::new(text, self.tables, self.grammar_kind, options, self.recovery_mode)
        });
        let (mut first_error_index, mut first_failure_offset) = (None, None);
        let lexical_errors =
            tokenized.errors.iter().map(|error| TextRange::empty(error.range.start()));
        let region = if let Some(offsets) = lexical_errors.reduce(TextRange::cover) {
            RecoveryRegion::from_lexical_errors(text, &tokenized.tokens, offsets)
        } else {
            // Most errors are local to their line, and need no change to the tokens.
            let mut error_count = 0;
            let is_local = |tokens: &Tokens, error: &UnexpectedToken| {
                let token_index = error.token_index.min(tokens.len() - 1);
                first_error_index.get_or_insert(token_index);
                first_failure_offset.get_or_insert(tokens.range(token_index).start());
                error_count += 1;
                error_count <= MAX_LOCAL_ERRORS && !repairer.may_need_repair(tokens, token_index)
            };
            match self.run_engine(text, &mut tokenized.tokens, is_local) {
                Ok(recovered) => {
                    let output = self.build_output(recovered, tokenized);
                    return ParseOutput { first_failure_offset, ..output };
                }
                Err(last_error) => {
                    let indices = first_error_index.unwrap_or_default()..=last_error.token_index;
                    RecoveryRegion::from_parse_errors(text, &tokenized.tokens, indices)
                }
            }
        };
        let output = self.repair_and_parse(text, &repairer, std::mem::take(tokenized), region);
        ParseOutput { first_failure_offset, ..output }
    }

    /// Repairs `tokenized` within `region`, or else as a whole, and parses it.
    #[cold]
    fn repair_and_parse<'s>(
        &self,
        text: &'s str,
        repairer: &TokenRepairer,
        tokenized: Tokenized,
        region: RecoveryRegion,
    ) -> ParseOutput<'s> {
        let truncated_string = self
            .find_truncated_string(text, &tokenized)
            .filter(|string| !string.is_adjacent_to_previous_string(&tokenized.tokens));
        let parse = |tokenized, region| {
            self.parse_repaired(text, repairer, tokenized, region, truncated_string)
        };
        parse(tokenized, region)
            .or_else(|| parse(self.tokenize(text), RecoveryRegion::WHOLE_SOURCE))
            .expect("WHOLE_SOURCE contains every error")
    }

    /// Repairs `tokenized` within `region`, and parses it. Returns `None` if `region` is too small
    /// for the errors of `text`.
    fn parse_repaired<'s>(
        &self,
        text: &'s str,
        repairer: &TokenRepairer,
        tokenized: Tokenized,
        region: RecoveryRegion,
        truncated_string: Option<TruncatedString>,
    ) -> Option<ParseOutput<'s>> {
        let (mut tokenized, reindented_lines) =
            repairer.repair(tokenized, region, truncated_string)?;
        if !tokenized.errors.iter().all(|error| region.contains(error.range.start())) {
            return None;
        }
        let is_in_region = |tokens: &Tokens, error: &UnexpectedToken| {
            region.contains(tokens.range(error.token_index.min(tokens.len() - 1)).start())
        };
        let recovered = self.run_engine(text, &mut tokenized.tokens, is_in_region).ok()?;
        Some(ParseOutput { reindented_lines, ..self.build_output(recovered, &mut tokenized) })
    }
}
