// Finds the calls of assertEqual, and rewrites them as assert statements.

#include <pyrowan.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void check_status(PyrowanStatus status) {
    if (status != PYROWAN_STATUS_OK) {
        fprintf(stderr, "error: %s\n", pyrowan_get_last_error().message);
        exit(EXIT_FAILURE);
    }
}

int main(void) {
    const char *source = "self.assertEqual(1 in [1], True)  # why\n";
    PyrowanParser *parser;
    PyrowanTree *tree;
    PyrowanPattern *pattern;
    check_status(pyrowan_parser_new(NULL, &parser));
    check_status(pyrowan_parse(parser, source, strlen(source), &tree));
    check_status(pyrowan_pattern_new("self.assertEqual($A, $B)", &pattern));

    PyrowanMatches *matches;
    size_t match_count;
    check_status(pyrowan_tree_search(tree, pattern, &matches));
    check_status(pyrowan_matches_get_count(matches, &match_count));
    for (size_t index = 0; index < match_count; index++) {
        PyrowanCapture capture;
        check_status(pyrowan_matches_get_capture(matches, index, "A", &capture));
        printf("$A is %.*s\n", (int)capture.text.length, capture.text.data);
    }
    pyrowan_matches_free(matches);

    PyrowanRewriteResult result;
    check_status(pyrowan_tree_rewrite(tree, pattern, "assert $A == $B", NULL, &result));
    fputs(result.source.data, stdout);
    fputs(result.skipped_matches.data, stderr);
    bool is_expected = strcmp(result.source.data, "assert (1 in [1]) == True  # why\n") == 0;

    pyrowan_buffer_free(&result.source);
    pyrowan_buffer_free(&result.skipped_matches);
    pyrowan_pattern_free(pattern);
    pyrowan_tree_free(tree);
    pyrowan_parser_free(parser);
    return is_expected ? EXIT_SUCCESS : EXIT_FAILURE;
}
