// Lists the calls in a source, and then its syntax errors.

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

static void print_call(const PyrowanTree *tree, PyrowanNode call) {
    PyrowanNode function;
    PyrowanSpan span;
    PyrowanPosition position;
    size_t argument_count;
    check_status(pyrowan_node_get_field(call, "function", &function));
    check_status(pyrowan_node_get_fields(call, "arguments", NULL, 0, &argument_count));
    check_status(pyrowan_node_get_span(function, &span));
    check_status(pyrowan_tree_get_position(tree, span.start, &position));
    printf("line %u: %.*s has %zu arguments\n", position.line, (int)span.text.length,
           span.text.data, argument_count);
}

int main(void) {
    const char *source = "def greet(name):\n    print('hi', name.title())\n\nx = = 1\n";
    PyrowanParser *parser;
    PyrowanTree *tree;
    PyrowanKind call_kind;
    check_status(pyrowan_parser_new(NULL, &parser));
    check_status(pyrowan_parser_find_kind(parser, "call", &call_kind));
    check_status(pyrowan_parse(parser, source, strlen(source), &tree));

    PyrowanNode root;
    PyrowanCursor *cursor;
    PyrowanCursorEvent event;
    check_status(pyrowan_tree_get_root(tree, &root));
    check_status(pyrowan_cursor_new(root, &cursor));
    while (pyrowan_cursor_advance(cursor, &event) == PYROWAN_STATUS_OK) {
        if (event.is_entering && event.node.kind == call_kind) {
            print_call(tree, event.node);
        }
    }
    pyrowan_cursor_free(cursor);

    PyrowanCheckResult result;
    check_status(pyrowan_tree_check(tree, &result));
    for (size_t index = 0; index < result.error_count; index++) {
        PyrowanError error;
        check_status(pyrowan_tree_get_error(tree, index, &error));
        printf("line %u: %s\n", error.line, error.message);
    }

    pyrowan_tree_free(tree);
    pyrowan_parser_free(parser);
    return EXIT_SUCCESS;
}
