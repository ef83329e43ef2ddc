// Evaluates an expression of a custom grammar: over its tree, and during the parse.

#include <pyrowan.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char GRAMMAR[] = "~sum: product | left=sum '+' right=product -> add\n"
                              "~product: atom | left=product '*' right=atom -> multiply\n"
                              "~atom: NUMBER -> number | '(' sum ')'\n";

typedef struct {
    PyrowanKind add;
    PyrowanKind multiply;
} Kinds;

static void check_status(PyrowanStatus status) {
    if (status != PYROWAN_STATUS_OK) {
        fprintf(stderr, "error: %s\n", pyrowan_get_last_error().message);
        exit(EXIT_FAILURE);
    }
}

// Operators and brackets are omitted, so every token is a number.
static int fold_token(void *context, const PyrowanSpan *span, PyrowanValue *value) {
    char digits[64], *end;
    (void)context;
    snprintf(digits, sizeof digits, "%.*s", (int)span->text.length, span->text.data);
    value->real = strtod(digits, &end);
    bool is_complete = (size_t)(end - digits) == span->text.length;
    return is_complete ? PYROWAN_FOLD_ACTION_KEEP : PYROWAN_FOLD_ACTION_STOP;
}

static int fold_node(void *context, const PyrowanSpan *span, const PyrowanValue *children,
                     size_t child_count, PyrowanValue *value) {
    const Kinds *kinds = context;
    (void)child_count;
    if (span->kind == kinds->add) {
        value->real = children[0].real + children[1].real;
    } else if (span->kind == kinds->multiply) {
        value->real = children[0].real * children[1].real;
    } else {
        *value = children[0];
    }
    return PYROWAN_FOLD_ACTION_KEEP;
}

int main(void) {
    const char *source = "((2 + 3)) * 4";
    PyrowanGrammar *grammar;
    PyrowanParser *parser;
    Kinds kinds;
    check_status(pyrowan_grammar_new(GRAMMAR, &grammar));
    check_status(pyrowan_parser_new(&(PyrowanParserOptions){.grammar = grammar}, &parser));
    pyrowan_grammar_free(grammar);
    check_status(pyrowan_parser_find_kind(parser, "add", &kinds.add));
    check_status(pyrowan_parser_find_kind(parser, "multiply", &kinds.multiply));
    PyrowanFolder folder = {.context = &kinds, .fold_token = fold_token, .fold_node = fold_node};

    PyrowanTree *tree;
    PyrowanNode root;
    PyrowanValue over_tree;
    check_status(pyrowan_parse(parser, source, strlen(source), &tree));
    check_status(pyrowan_tree_get_root(tree, &root));
    check_status(pyrowan_node_fold(root, &folder, &over_tree));
    pyrowan_tree_free(tree);
    printf("over the tree: %g\n", over_tree.real);

    PyrowanValue during_parse;
    check_status(pyrowan_parse_fold(parser, source, strlen(source), &folder, &during_parse));
    pyrowan_parser_free(parser);
    printf("during the parse: %g\n", during_parse.real);

    return over_tree.real == 20 && during_parse.real == 20 ? EXIT_SUCCESS : EXIT_FAILURE;
}
