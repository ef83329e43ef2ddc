//! Search and rewriting by pattern, on a parse result.

use pyrowan_search::{Match, NewCode, Pattern, PatternError, Rewritten, Rule, SearchableSource};
use pyrowan_semantic::Scopes;
use pyrowan_tokenizer::EncodingInfo;

use crate::parsed::Parsed;

impl Parsed<'_> {
    /// Returns the matches of `pattern`, by position, each before the matches inside it.
    pub fn search<'t>(&'t self, pattern: &'t Pattern) -> Vec<Match<'t>> {
        pyrowan_search::search(self, pattern)
    }

    /// Replaces each match of `pattern` with `replacement`, which is Python with the pattern's
    /// metavariables. A match that cannot be rewritten is left unchanged, and listed in the result.
    ///
    /// ```
    /// let pattern = pyrowan::Pattern::new("self.assertEqual($A, $B)")?;
    /// let parsed = pyrowan::parse("self.assertEqual(1 in [1], True)  # why\n");
    /// let rewritten = parsed.rewrite_matches(&pattern, "assert $A == $B")?;
    /// assert_eq!(rewritten.text(), "assert (1 in [1]) == True  # why\n");
    /// # Ok::<(), pyrowan::PatternError>(())
    /// ```
    ///
    /// # Errors
    /// If `replacement` is not Python, or has a metavariable that `pattern` does not capture.
    pub fn rewrite_matches(
        &self,
        pattern: &Pattern,
        replacement: &str,
    ) -> Result<Rewritten<'_>, PatternError> {
        Ok(self.apply_rules(&[Rule::new(pattern.clone(), replacement)?]))
    }

    /// As [`Parsed::rewrite_matches`], with the replacement that `choose_code` returns for each
    /// match. `None` leaves a match unchanged.
    ///
    /// ```
    /// let pattern = pyrowan::Pattern::new("getattr($OBJECT, $NAME)")?.with_kind("NAME", "string")?;
    /// let parsed = pyrowan::parse("getattr(a or b, 'size')\n");
    /// let rewritten = parsed.rewrite_matches_with(&pattern, |pattern_match| {
    ///     Some(format!("$OBJECT.{}", pattern_match.get("NAME")?.text().trim_matches('\'')))
    /// });
    /// assert_eq!(rewritten.text(), "(a or b).size\n");
    /// # Ok::<(), pyrowan::PatternError>(())
    /// ```
    pub fn rewrite_matches_with<Code: Into<NewCode>>(
        &self,
        pattern: &Pattern,
        mut choose_code: impl FnMut(&Match<'_>) -> Option<Code>,
    ) -> Rewritten<'_> {
        self.apply_rules_with(&[pattern.clone().into()], |pattern_match| {
            choose_code(pattern_match).map(Code::into)
        })
    }

    /// Applies all `rules` in one pass. Where several match one node, the first one applies.
    pub fn apply_rules(&self, rules: &[Rule]) -> Rewritten<'_> {
        self.apply_rules_with(rules, |_| Some(NewCode::FromRule))
    }

    /// As [`Parsed::apply_rules`], with the code that `choose_code` returns for each match.
    pub fn apply_rules_with(
        &self,
        rules: &[Rule],
        choose_code: impl FnMut(&Match<'_>) -> Option<NewCode>,
    ) -> Rewritten<'_> {
        pyrowan_search::rewrite(self, rules, choose_code)
    }
}

impl SearchableSource for Parsed<'_> {
    fn get_scopes(&self) -> Scopes<'_> {
        self.scopes()
    }

    fn get_encoding_info(&self) -> &EncodingInfo<'_> {
        &self.encoding_info
    }

    fn inspect_new_scopes(&self, new_text: &str, inspect: &mut dyn FnMut(Scopes<'_>)) {
        inspect(self.build_parser().parse(new_text).scopes());
    }
}
