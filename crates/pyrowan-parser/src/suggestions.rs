//! Suggests the names that a misspelled one may stand for.

/// Longer names are not compared, because a comparison takes quadratic time.
const MAX_NAME_LEN: usize = 100;
const MIN_SIMILARITY: f64 = 0.8;

/// Returns up to three of `candidates` that are similar to `name`, most similar first.
///
/// Case is ignored. A candidate that is one edit away comes before one that only has a high
/// Jaro-Winkler similarity, as `expr` has to `expression`.
pub fn find_similar_names<'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Vec<&'a str> {
    if name.len() > MAX_NAME_LEN {
        return Vec::new();
    }
    let name = name.to_lowercase();
    let compute_score = |candidate: &'a str| {
        let lower_case = candidate.to_lowercase();
        let similarity = strsim::jaro_winkler(&name, &lower_case);
        (f64::from(is_one_edit_away(&name, &lower_case)) + similarity, candidate)
    };
    let candidates = candidates.into_iter().filter(|candidate| candidate.len() <= MAX_NAME_LEN);
    let mut scored: Vec<_> =
        candidates.map(compute_score).filter(|&(score, _)| score > MIN_SIMILARITY).collect();
    scored.sort_by(|(first, _), (second, _)| second.total_cmp(first));
    scored.into_iter().take(3).map(|(_, candidate)| candidate).collect()
}

/// Whether one insertion, deletion, substitution or transposition turns `name` into `candidate`.
pub fn is_one_edit_away(name: &str, candidate: &str) -> bool {
    // One edit turns a name of one letter into any other.
    name.len() > 1
        && name.len().abs_diff(candidate.len()) <= 1
        && strsim::osa_distance(name, candidate) == 1
}
