#include "support.h"

#define ASSERT_NULL_REJECTED(call) ASSERT_STATUS(NULL_ARGUMENT, call)

static void test_null_objects(void) {
    PyrowanNode node = {0};
    PyrowanGrammar *grammar;
    PyrowanTree *tree;
    PyrowanCursor *cursor;
    PyrowanRecords *records;
    PyrowanKind kind;
    PyrowanBuffer buffer;
    PyrowanValue value;
    const char *text;
    size_t count;
    ASSERT_NULL_REJECTED(pyrowan_grammar_new(NULL, &grammar));
    ASSERT_NULL_REJECTED(pyrowan_grammar_get_warnings(NULL, &text));
    ASSERT_NULL_REJECTED(pyrowan_parser_find_kind(NULL, "call", &kind));
    ASSERT_NULL_REJECTED(pyrowan_parser_get_kind_name(NULL, 0, &text));
    ASSERT_NULL_REJECTED(pyrowan_parse(NULL, "", 0, &tree));
    ASSERT_ERROR_CONTAINS("parser is NULL");
    ASSERT_NULL_REJECTED(pyrowan_parse_fold(NULL, "", 0, NULL, &value));
    ASSERT_NULL_REJECTED(pyrowan_tree_get_text(NULL, &(PyrowanString){0}));
    ASSERT_NULL_REJECTED(pyrowan_tree_get_position(NULL, 0, &(PyrowanPosition){0}));
    ASSERT_NULL_REJECTED(pyrowan_tree_check(NULL, &(PyrowanCheckResult){0}));
    ASSERT_NULL_REJECTED(pyrowan_tree_get_error(NULL, 0, &(PyrowanError){0}));
    ASSERT_NULL_REJECTED(pyrowan_tree_dump_ast(NULL, false, &buffer));
    ASSERT_NULL_REJECTED(pyrowan_tree_get_root(NULL, &node));
    ASSERT_NULL_REJECTED(pyrowan_tree_find_node_at(NULL, 0, &node));
    ASSERT_NULL_REJECTED(pyrowan_tree_find_token_at(NULL, 0, &node));
    ASSERT_NULL_REJECTED(pyrowan_node_get_span(node, &(PyrowanSpan){0}));
    ASSERT_NULL_REJECTED(pyrowan_node_get_parent(node, &node));
    ASSERT_NULL_REJECTED(pyrowan_cursor_new(node, &cursor));
    ASSERT_NULL_REJECTED(pyrowan_cursor_advance(NULL, &(PyrowanCursorEvent){0}));
    ASSERT_NULL_REJECTED(pyrowan_cursor_skip_subtree(NULL));
    ASSERT_NULL_REJECTED(pyrowan_extract(NULL, NULL, &records));
    ASSERT_NULL_REJECTED(pyrowan_records_open_stream(NULL, 0, NULL));
    ASSERT_NULL_REJECTED(pyrowan_records_get_notice_count(NULL, &count));
    ASSERT_NULL_REJECTED(pyrowan_records_get_notice(NULL, 0, &(PyrowanNotice){0}));
    pyrowan_buffer_free(NULL);
    pyrowan_cursor_free(NULL);
    pyrowan_grammar_free(NULL);
    pyrowan_parser_free(NULL);
    pyrowan_records_free(NULL);
    pyrowan_tree_free(NULL);
}

static void test_invalid_node_arguments(void) {
    PyrowanTree *tree = parse_source("f(a)\n");
    PyrowanNode call, child;
    PyrowanValue value;
    const char *label;
    size_t count;
    ASSERT_OK(pyrowan_tree_find_node_at(tree, 1, &call));
    ASSERT_NULL_REJECTED(pyrowan_node_get_span(call, NULL));
    ASSERT_NULL_REJECTED(pyrowan_node_get_field(call, NULL, &child));
    ASSERT_NULL_REJECTED(pyrowan_node_get_children(call, NULL, 1, &count));
    ASSERT_NULL_REJECTED(pyrowan_node_fold(call, NULL, &value));
    ASSERT_NULL_REJECTED(pyrowan_node_fold(call, &(PyrowanFolder){0}, &value));
    ASSERT_STATUS(OUT_OF_RANGE, pyrowan_node_get_child(call, 4, &child));
    ASSERT_ERROR_CONTAINS("index is 4, but the count is 4");
    ASSERT_STATUS(OUT_OF_RANGE, pyrowan_node_get_child(call, SIZE_MAX, &child));
    ASSERT_STATUS(OUT_OF_RANGE, pyrowan_node_get_label(call, 2, &label));
    ASSERT_STATUS(OUT_OF_RANGE, pyrowan_node_find_all(call, UINT16_MAX, NULL, 0, &count));
    ASSERT_STATUS(OUT_OF_RANGE, pyrowan_tree_get_error(tree, 0, &(PyrowanError){0}));
    ASSERT_STATUS(OUT_OF_RANGE, pyrowan_tree_find_node_at(tree, 6, &child));
    ASSERT_STATUS(OUT_OF_RANGE, pyrowan_tree_get_position(tree, 6, &(PyrowanPosition){0}));
    ASSERT_STATUS(INVALID_ARGUMENT, pyrowan_node_get_field(call, "functoin", &child));
    ASSERT_ERROR_CONTAINS("did you mean 'function'");
    call.id = UINT64_MAX;
    ASSERT_STATUS(OUT_OF_RANGE, pyrowan_node_get_parent(call, &child));
    pyrowan_tree_free(tree);
}

static void test_invalid_options(void) {
    PyrowanParser *parser = NULL;
    PyrowanGrammar *grammar;
    PyrowanTree *tree;
    PyrowanKind kind;
    const char *name;
    ASSERT_NULL_REJECTED(pyrowan_parser_new(NULL, NULL));
    ASSERT_STATUS(INVALID_ARGUMENT,
                  pyrowan_parser_new(&(PyrowanParserOptions){.python = "4"}, &parser));
    ASSERT_STATUS(INVALID_ARGUMENT,
                  pyrowan_parser_new(&(PyrowanParserOptions){.rule = "\xff"}, &parser));
    assert(parser == NULL);
    ASSERT_STATUS(GRAMMAR_ERROR, pyrowan_grammar_new("start: missing\n", &grammar));
    ASSERT_ERROR_CONTAINS("missing");

    parser = create_parser((PyrowanParserOptions){0});
    ASSERT_NULL_REJECTED(pyrowan_parse(parser, NULL, 1, &tree));
    ASSERT_STATUS(OUT_OF_RANGE, pyrowan_parse(parser, "", SIZE_MAX, &tree));
    ASSERT_STATUS(INVALID_ARGUMENT, pyrowan_parser_find_kind(parser, "funcdf", &kind));
    ASSERT_ERROR_CONTAINS("did you mean 'funcdef'");
    ASSERT_OK(pyrowan_parser_find_kind(parser, "+", &kind));
    ASSERT_OK(pyrowan_parser_get_kind_name(parser, kind, &name));
    assert(strcmp(name, "+") == 0);
    ASSERT_STATUS(OUT_OF_RANGE, pyrowan_parser_get_kind_name(parser, UINT16_MAX, &name));
    pyrowan_parser_free(parser);
}

// The tests run in the repository's root.
static void test_extraction_errors_and_notices(void) {
    const char *paths[] = {"test-data/err/missing-colon.py", NULL};
    PyrowanExtractOptions options = {.records = (const char *[]){"cals", NULL}};
    PyrowanRecords *records;
    PyrowanNotice notice;
    size_t count;
    ASSERT_STATUS(INVALID_ARGUMENT, pyrowan_extract(paths, &options, &records));
    ASSERT_STATUS(INVALID_ARGUMENT,
                  pyrowan_extract((const char *[]){"missing.py", NULL}, NULL, &records));
    ASSERT_ERROR_CONTAINS("missing.py");

    ASSERT_OK(pyrowan_extract(paths, NULL, &records));
    ASSERT_OK(pyrowan_records_get_notice_count(records, &count));
    ASSERT_OK(pyrowan_records_get_notice(records, 0, &notice));
    assert(count == 1 && !strcmp(notice.path, paths[0]) && !strcmp(notice.status, "broken"));
    ASSERT_STATUS(OUT_OF_RANGE, pyrowan_records_get_notice(records, 1, &notice));
    pyrowan_records_free(records);
}

int main(void) {
    test_null_objects();
    test_invalid_node_arguments();
    test_invalid_options();
    test_extraction_errors_and_notices();
}
