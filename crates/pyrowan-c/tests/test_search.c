#include "support.h"

static PyrowanPattern *create_pattern(const char *text) {
    PyrowanPattern *pattern;
    ASSERT_OK(pyrowan_pattern_new(text, &pattern));
    return pattern;
}

static size_t count_matches(const PyrowanTree *tree, const PyrowanPattern *pattern) {
    PyrowanMatches *matches;
    size_t count;
    ASSERT_OK(pyrowan_tree_search(tree, pattern, &matches));
    ASSERT_OK(pyrowan_matches_get_count(matches, &count));
    pyrowan_matches_free(matches);
    return count;
}

static void test_captures(void) {
    PyrowanTree *tree = parse_source("x = f(a, b)\n");
    PyrowanPattern *pattern = create_pattern("f($$$ARGUMENTS)");
    PyrowanMatches *matches;
    PyrowanMatch match;
    PyrowanCapture capture;
    ASSERT_STATUS(NULL_ARGUMENT, pyrowan_tree_search(tree, NULL, &matches));
    ASSERT_OK(pyrowan_tree_search(tree, pattern, &matches));
    pyrowan_pattern_free(pattern);
    ASSERT_OK(pyrowan_matches_get_match(matches, 0, &match));
    assert(match.start == 4 && is_equal_text(match.text, "f(a, b)"));
    ASSERT_OK(pyrowan_matches_get_capture(matches, 0, "$$$ARGUMENTS", &capture));
    assert(is_equal_text(capture.text, "a, b"));
    assert(capture.node_count == 2 && has_text(capture.nodes[1], "b"));
    ASSERT_STATUS(INVALID_ARGUMENT, pyrowan_matches_get_capture(matches, 0, "X", &capture));
    ASSERT_STATUS(OUT_OF_RANGE, pyrowan_matches_get_match(matches, 1, &match));
    pyrowan_matches_free(matches);
    pyrowan_tree_free(tree);
}

static void test_constraints(void) {
    PyrowanTree *tree = parse_source("f(1)\nf(a)\nf(b)\ndef g():\n    f(a)\n");
    PyrowanPattern *pattern;
    ASSERT_STATUS(PATTERN_ERROR, pyrowan_pattern_new("f(", &pattern));
    pattern = create_pattern("f($X)");
    ASSERT_STATUS(PATTERN_ERROR, pyrowan_pattern_require_kind(pattern, "Y", "name"));
    assert(count_matches(tree, pattern) == 4);
    ASSERT_OK(pyrowan_pattern_require_kind(pattern, "X", "name"));
    assert(count_matches(tree, pattern) == 3);
    ASSERT_OK(pyrowan_pattern_require_regex(pattern, "X", "^a$"));
    assert(count_matches(tree, pattern) == 2);
    ASSERT_OK(pyrowan_pattern_require_container(pattern, "funcdef", false));
    assert(count_matches(tree, pattern) == 1);
    pyrowan_pattern_free(pattern);
    pyrowan_tree_free(tree);
}

static void test_rewrite_keeps_encoding_and_reports_skipped_matches(void) {
    PyrowanTree *tree = parse_source("# coding: latin-1\ncheck('\xe9')\nx = check(1)\n");
    PyrowanPattern *pattern = create_pattern("check($X)");
    PyrowanRewriteOptions options = {.add_imports = (const char *[]){"import re", NULL}};
    PyrowanRewriteResult result;
    ASSERT_STATUS(PATTERN_ERROR, pyrowan_tree_rewrite(tree, pattern, "$Y", NULL, &result));
    ASSERT_OK(pyrowan_tree_rewrite(tree, pattern, "assert re.escape($X)", &options, &result));
    assert(strstr(result.source.data, "import re\n"));
    assert(strstr(result.source.data, "assert re.escape('\xe9')\nx = check(1)\n"));
    assert(result.rewritten_count == 1 && strncmp(result.skipped_matches.data, "3: ", 3) == 0);
    pyrowan_buffer_free(&result.source);
    pyrowan_buffer_free(&result.skipped_matches);
    pyrowan_pattern_free(pattern);
    pyrowan_tree_free(tree);
}

int main(void) {
    test_captures();
    test_constraints();
    test_rewrite_keeps_encoding_and_reports_skipped_matches();
}
