// Prints the report that xtask/src/bindings/shared_cases.rs describes, for the cases on stdin.

#include "support.h"

static const char *const CLASS_NAMES[] = {"", "SyntaxError", "IndentationError", "TabError"};

static void print_error(PyrowanError error) {
    printf("%s at line %u: %s\n", CLASS_NAMES[error.category], error.line, error.message);
}

static void print_label(PyrowanNode node, const char *label) {
    size_t count;
    ASSERT_OK(pyrowan_node_get_fields(node, label, NULL, 0, &count));
    PyrowanNode *children = malloc((count + 1) * sizeof *children);
    ASSERT_OK(pyrowan_node_get_fields(node, label, children, count, &count));
    for (size_t index = 0; index < count; index++) {
        printf(" %s@%u", label, get_span(children[index]).start);
    }
    free(children);
}

static void print_tree(PyrowanNode root) {
    PyrowanCursor *cursor;
    PyrowanCursorEvent event;
    ASSERT_OK(pyrowan_cursor_new(root, &cursor));
    while (pyrowan_cursor_advance(cursor, &event) == PYROWAN_STATUS_OK) {
        if (!event.is_entering) {
            continue;
        }
        PyrowanSpan span = get_span(event.node);
        size_t label_count;
        printf("%zu %s@%u..%u", event.depth, span.name, span.start, span.end);
        ASSERT_OK(pyrowan_node_get_label_count(event.node, &label_count));
        for (size_t index = 0; index < label_count; index++) {
            const char *label;
            ASSERT_OK(pyrowan_node_get_label(event.node, index, &label));
            print_label(event.node, label);
        }
        putchar('\n');
    }
    pyrowan_cursor_free(cursor);
}

// The absent value is NULL.
static const char *get_text(PyrowanValue value) {
    return value.pointer ? value.pointer : "None";
}

static int format_token(void *context, const PyrowanSpan *span, PyrowanValue *value) {
    (void)context;
    value->pointer = malloc(strlen(span->name) + 32);
    sprintf(value->pointer, "%s@%u..%u", span->name, span->start, span->end);
    return PYROWAN_FOLD_ACTION_KEEP;
}

static int format_node(void *context, const PyrowanSpan *span, const PyrowanValue *children,
                       size_t child_count, PyrowanValue *value) {
    size_t capacity = strlen(span->name) + 32;
    (void)context;
    for (size_t index = 0; index < child_count; index++) {
        capacity += strlen(get_text(children[index])) + 1;
    }
    char *end = value->pointer = malloc(capacity);
    end += sprintf(end, "(%s@%u..%u", span->name, span->start, span->end);
    for (size_t index = 0; index < child_count; index++) {
        end += sprintf(end, " %s", get_text(children[index]));
        free(children[index].pointer);
    }
    strcpy(end, ")");
    return PYROWAN_FOLD_ACTION_KEEP;
}

static void drop_value(void *context, PyrowanValue value) {
    (void)context;
    free(value.pointer);
}

static void print_fold(PyrowanStatus status, const PyrowanValue *value) {
    if (status == PYROWAN_STATUS_SYNTAX_ERROR) {
        print_error(pyrowan_get_last_error());
    } else {
        ASSERT_OK(status);
        puts(get_text(*value));
        free(value->pointer);
    }
}

static void report_case(const char *path, PyrowanParserOptions options) {
    size_t length;
    char *source = read_file(path, &length);
    PyrowanParser *parser = create_parser(options);
    PyrowanTree *tree;
    PyrowanCheckResult result;
    ASSERT_OK(pyrowan_parse(parser, source, length, &tree));
    ASSERT_OK(pyrowan_tree_check(tree, &result));
    printf("# %s\nPython %s\n", path, result.version);
    print_tree(get_root(tree));
    for (size_t index = 0; index < result.error_count; index++) {
        PyrowanError error;
        ASSERT_OK(pyrowan_tree_get_error(tree, index, &error));
        print_error(error);
    }

    PyrowanFolder folder = {
        .fold_token = format_token, .fold_node = format_node, .drop_value = drop_value};
    PyrowanValue value;
    print_fold(pyrowan_node_fold(get_root(tree), &folder, &value), &value);
    print_fold(pyrowan_parse_fold(parser, source, length, &folder, &value), &value);
    pyrowan_tree_free(tree);
    pyrowan_parser_free(parser);
    free(source);
}

int main(void) {
    char path[256], python[256], rule[256], grammar_path[256];
    while (scanf("%255s %255s %255s %255s", path, python, rule, grammar_path) == 4) {
        PyrowanGrammar *grammar = NULL;
        if (strcmp(grammar_path, "-") != 0) {
            size_t length;
            char *text = read_file(grammar_path, &length);
            ASSERT_OK(pyrowan_grammar_new(text, &grammar));
            free(text);
        }
        report_case(path, (PyrowanParserOptions){.python = python,
                                                 .rule = strcmp(rule, "-") ? rule : NULL,
                                                 .grammar = grammar});
        pyrowan_grammar_free(grammar);
    }
}
