#include "support.h"

// Every value is an allocation, so a value that is lost or dropped twice is detected.
typedef struct {
    long live_count;
    long remaining_calls;
} Context;

static void drop_value(void *context, PyrowanValue value) {
    ((Context *)context)->live_count--;
    free(value.pointer);
}

static int fold_token(void *argument, const PyrowanSpan *span, PyrowanValue *value) {
    Context *context = argument;
    (void)span;
    if (context->remaining_calls-- == 0) {
        return PYROWAN_FOLD_ACTION_STOP;
    }
    context->live_count++;
    value->pointer = malloc(1);
    return PYROWAN_FOLD_ACTION_KEEP;
}

static int fold_node(void *context, const PyrowanSpan *span, const PyrowanValue *children,
                     size_t child_count, PyrowanValue *value) {
    for (size_t index = 0; index < child_count; index++) {
        if (children[index].pointer) {
            drop_value(context, children[index]);
        }
    }
    return fold_token(context, span, value);
}

static int discard_node(void *context, const PyrowanSpan *span, const PyrowanValue *children,
                        size_t child_count, PyrowanValue *value) {
    (void)context, (void)span, (void)value;
    for (size_t index = 0; index < child_count; index++) {
        assert(children[index].integer == -1);
    }
    return PYROWAN_FOLD_ACTION_DISCARD;
}

static PyrowanFolder create_folder(Context *context) {
    return (PyrowanFolder){
        .context = context, .fold_token = fold_token, .fold_node = fold_node, .drop_value = drop_value};
}

static void test_stop_at_each_call_drops_pending_values(const PyrowanParser *parser) {
    const char *source = "f(a, [b, c + d], e)\ng = h\n";
    PyrowanTree *tree = parse_source(source);
    for (int is_during_parse = 0; is_during_parse < 2; is_during_parse++) {
        for (long call_count = 0;; call_count++) {
            Context context = {.remaining_calls = call_count};
            PyrowanFolder folder = create_folder(&context);
            PyrowanValue value;
            PyrowanStatus status =
                is_during_parse ? pyrowan_parse_fold(parser, source, strlen(source), &folder, &value)
                                : pyrowan_node_fold(get_root(tree), &folder, &value);
            if (status == PYROWAN_STATUS_OK) {
                assert(context.live_count == 1 && call_count > 20);
                drop_value(&context, value);
                break;
            }
            assert(status == PYROWAN_STATUS_STOPPED && context.live_count == 0);
        }
    }
    pyrowan_tree_free(tree);
}

static void test_syntax_error_drops_pending_values(const PyrowanParser *parser) {
    const char *source = "a = 1\nb = = 2\n";
    Context context = {.remaining_calls = -1};
    PyrowanFolder folder = create_folder(&context);
    PyrowanValue value;
    ASSERT_STATUS(SYNTAX_ERROR, pyrowan_parse_fold(parser, source, strlen(source), &folder, &value));
    assert(context.live_count == 0 && pyrowan_get_last_error().line == 2);

    PyrowanTree *tree = parse_source(source);
    ASSERT_STATUS(SYNTAX_ERROR, pyrowan_node_fold(get_root(tree), &folder, &value));
    folder.accepts_errors = true;
    ASSERT_OK(pyrowan_node_fold(get_root(tree), &folder, &value));
    assert(context.live_count == 1);
    drop_value(&context, value);
    pyrowan_tree_free(tree);
}

static void test_discarded_root(const PyrowanParser *parser) {
    PyrowanFolder folder = {.fold_node = discard_node, .absent_value.integer = -1};
    PyrowanValue value;
    ASSERT_STATUS(NONE, pyrowan_parse_fold(parser, "a[1:]\n", 6, &folder, &value));
}

static void test_deep_chain(const PyrowanParser *parser) {
    enum { DEPTH = 10000 };
    static char source[2 * DEPTH + 1];
    for (size_t index = 0; index < sizeof source; index++) {
        source[index] = index % 2 ? '+' : 'a';
    }
    Context context = {.remaining_calls = -1};
    PyrowanFolder folder = create_folder(&context);
    PyrowanValue value;
    ASSERT_OK(pyrowan_parse_fold(parser, source, sizeof source, &folder, &value));
    assert(context.live_count == 1 && context.remaining_calls < -3 * DEPTH);
    drop_value(&context, value);
}

int main(void) {
    PyrowanParser *parser = create_parser((PyrowanParserOptions){0});
    test_stop_at_each_call_drops_pending_values(parser);
    test_syntax_error_drops_pending_values(parser);
    test_discarded_root(parser);
    test_deep_chain(parser);
    pyrowan_parser_free(parser);
}
