// Assertions and set-up that the tests share.

#include <assert.h>
#include <pyrowan.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ASSERT_STATUS(expected, call) assert_status(PYROWAN_STATUS_##expected, call, #call, __LINE__)
#define ASSERT_OK(call) ASSERT_STATUS(OK, call)
#define ASSERT_ERROR_CONTAINS(text) assert(strstr(pyrowan_get_last_error().message, text))

static inline void assert_status(PyrowanStatus expected, PyrowanStatus actual, const char *call,
                                 int line) {
    if (actual != expected) {
        fprintf(stderr, "line %d: %s returned %d, expected %d; last error: %s\n", line, call,
                actual, expected, pyrowan_get_last_error().message);
        abort();
    }
}

static inline PyrowanParser *create_parser(PyrowanParserOptions options) {
    PyrowanParser *parser;
    ASSERT_OK(pyrowan_parser_new(&options, &parser));
    return parser;
}

// Frees the parser first, which a tree must survive.
static inline PyrowanTree *parse_source(const char *source) {
    PyrowanParser *parser = create_parser((PyrowanParserOptions){0});
    PyrowanTree *tree;
    ASSERT_OK(pyrowan_parse(parser, source, strlen(source), &tree));
    pyrowan_parser_free(parser);
    return tree;
}

static inline PyrowanNode get_root(const PyrowanTree *tree) {
    PyrowanNode root;
    ASSERT_OK(pyrowan_tree_get_root(tree, &root));
    return root;
}

static inline PyrowanSpan get_span(PyrowanNode node) {
    PyrowanSpan span;
    ASSERT_OK(pyrowan_node_get_span(node, &span));
    return span;
}

static inline bool is_equal_text(PyrowanString actual, const char *expected) {
    return actual.length == strlen(expected) && memcmp(actual.data, expected, actual.length) == 0;
}

static inline bool has_text(PyrowanNode node, const char *expected) {
    return is_equal_text(get_span(node).text, expected);
}

// Returns the contents of `path`, with a NUL after them.
static inline char *read_file(const char *path, size_t *length) {
    FILE *file = fopen(path, "rb");
    assert(file);
    fseek(file, 0, SEEK_END);
    *length = (size_t)ftell(file);
    rewind(file);
    char *contents = calloc(*length + 1, 1);
    size_t read_length = fread(contents, 1, *length, file);
    assert(read_length == *length);
    fclose(file);
    return contents;
}
