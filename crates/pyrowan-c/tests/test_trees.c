#include "support.h"

#include <pthread.h>

static void test_navigation(void) {
    PyrowanTree *tree = parse_source("f(a, b)  # call\n");
    PyrowanNode call, child, sibling, parent, arguments[1];
    size_t count;
    ASSERT_OK(pyrowan_tree_find_node_at(tree, 1, &call));
    assert(strcmp(get_span(call).name, "call") == 0);
    ASSERT_OK(pyrowan_node_get_fields(call, "arguments", arguments, 1, &count));
    assert(count == 2 && has_text(arguments[0], "a"));
    ASSERT_OK(pyrowan_node_get_children(call, NULL, 0, &count));
    assert(count == 6);
    ASSERT_OK(pyrowan_node_get_child(call, 0, &child));
    ASSERT_STATUS(NONE, pyrowan_node_get_previous_sibling(child, &sibling));
    ASSERT_OK(pyrowan_node_get_next_sibling(child, &sibling));
    assert(has_text(sibling, "(") && get_span(sibling).is_token);
    ASSERT_OK(pyrowan_node_get_parent(sibling, &parent));
    assert(parent.id == call.id);
    ASSERT_OK(pyrowan_node_get_parent(call, &parent));
    assert(has_text(parent, "f(a, b)"));
    ASSERT_STATUS(NONE, pyrowan_node_get_parent(get_root(tree), &parent));
    ASSERT_OK(pyrowan_node_find_all(call, child.kind, NULL, 0, &count));
    assert(count == 3);
    ASSERT_OK(pyrowan_tree_find_token_at(tree, 5, &child));
    assert(has_text(child, "b"));
    ASSERT_STATUS(NONE, pyrowan_tree_find_token_at(tree, 10, &child));

    PyrowanBuffer dump;
    ASSERT_OK(pyrowan_node_dump(get_root(tree), &dump));
    assert(strstr(dump.data, "# call") && strlen(dump.data) == dump.length);
    pyrowan_buffer_free(&dump);
    pyrowan_buffer_free(&dump);
    pyrowan_tree_free(tree);
}

static void test_cursor_skips_subtree(void) {
    PyrowanTree *tree = parse_source("a.b\nc\n");
    PyrowanCursor *cursor;
    PyrowanCursorEvent event;
    size_t event_count = 0;
    ASSERT_OK(pyrowan_cursor_new(get_root(tree), &cursor));
    while (pyrowan_cursor_advance(cursor, &event) == PYROWAN_STATUS_OK) {
        assert(event.depth <= 1);
        if (event.is_entering && event.depth == 1) {
            ASSERT_OK(pyrowan_cursor_skip_subtree(cursor));
        }
        event_count++;
    }
    size_t child_count;
    ASSERT_OK(pyrowan_node_get_children(get_root(tree), NULL, 0, &child_count));
    assert(event_count == 2 * (1 + child_count));
    ASSERT_STATUS(NONE, pyrowan_cursor_advance(cursor, &event));
    pyrowan_cursor_free(cursor);
    pyrowan_tree_free(tree);
}

static void test_source_options(void) {
    const char *source = "# coding: latin-1\n'\xc3\xa9'\n";
    for (int flags = 0; flags < 4; flags++) {
        PyrowanParserOptions options = {.is_decoded = flags & 1, .borrows_source = flags & 2};
        PyrowanParser *parser = create_parser(options);
        PyrowanTree *tree;
        PyrowanString text;
        ASSERT_OK(pyrowan_parse(parser, source, strlen(source), &tree));
        ASSERT_OK(pyrowan_tree_get_text(tree, &text));
        assert(is_equal_text(text, source) == options.is_decoded);
        assert((text.data == source) == (options.is_decoded && options.borrows_source));
        pyrowan_tree_free(tree);
        if (options.is_decoded) {
            ASSERT_STATUS(INVALID_ARGUMENT, pyrowan_parse(parser, "\xff", 1, &tree));
        }
        ASSERT_OK(pyrowan_parse(parser, NULL, 0, &tree));
        pyrowan_tree_free(tree);
        pyrowan_parser_free(parser);
    }
}

static void test_ast(void) {
    PyrowanTree *tree = parse_source("(n := 1)\n");
    PyrowanCheckResult result;
    PyrowanBuffer json;
    ASSERT_OK(pyrowan_tree_check(tree, &result));
    assert(result.error_count == 0 && strcmp(result.minimum_version, "3.8") == 0);
    ASSERT_OK(pyrowan_tree_dump_ast(tree, true, &json));
    assert(strstr(json.data, "{\"_type\":\"NamedExpr\"") && strstr(json.data, "\"col_offset\":6"));
    pyrowan_buffer_free(&json);
    pyrowan_tree_free(tree);

    tree = parse_source("pass\nf() = 1\n");
    ASSERT_STATUS(SYNTAX_ERROR, pyrowan_tree_dump_ast(tree, false, &json));
    PyrowanError error = pyrowan_get_last_error();
    assert(error.line == 2 && error.column == 0 && error.start == 5 && error.end == 8);
    pyrowan_tree_free(tree);
}

static void *find_token_parent(void *tree) {
    PyrowanNode token, parent;
    PyrowanCheckResult result;
    assert(*pyrowan_get_last_error().message == '\0');
    ASSERT_OK(pyrowan_tree_find_token_at(tree, 2, &token));
    ASSERT_OK(pyrowan_node_get_parent(token, &parent));
    ASSERT_OK(pyrowan_tree_check(tree, &result));
    assert(has_text(parent, "a + b") && result.error_count == 0);
    return NULL;
}

static void test_threads_share_tree(void) {
    PyrowanTree *tree = parse_source("a + b\n");
    pthread_t threads[4];
    ASSERT_STATUS(NULL_ARGUMENT, pyrowan_tree_get_root(tree, NULL));
    for (int index = 0; index < 4; index++) {
        assert(pthread_create(&threads[index], NULL, find_token_parent, tree) == 0);
    }
    for (int index = 0; index < 4; index++) {
        pthread_join(threads[index], NULL);
    }
    pyrowan_tree_free(tree);
}

int main(void) {
    test_navigation();
    test_cursor_skips_subtree();
    test_source_options();
    test_ast();
    test_threads_share_tree();
}
