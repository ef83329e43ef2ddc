/* Generated from crates/pyrowan-c by `cargo xtask codegen`. Do not edit. */

#ifndef PYROWAN_H
#define PYROWAN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// pyrowan parses Python 2.7 and 3.0 to 3.15, and users' grammars, into lossless trees.
//
// Status. A function that can fail returns a PyrowanStatus, and writes its results through its
// last parameters only if that is PYROWAN_STATUS_OK. pyrowan_get_last_error has the message.
//
// Pointers. A NULL argument gives PYROWAN_STATUS_NULL_ARGUMENT unless the function allows it. Any
// other pointer must be valid for its type. A `const char *` without a length is NUL-terminated
// UTF-8. No function keeps an argument after it returns, unless its "Ownership" says so.
//
// Threads. "Any" means that calls may run concurrently on the same objects. No object is tied to
// the thread that created it.
//
// Positions. Offsets and columns count bytes of the decoded UTF-8 text from 0. Lines count from 1.

// https://arrow.apache.org/docs/format/CStreamInterface.html defines this type.
struct ArrowArrayStream;

// The result of a call.
typedef enum PyrowanStatus {
  // The call succeeded.
  PYROWAN_STATUS_OK = 0,
  // There is no such element or value, as for the root's parent or a cursor at its end. This
  // is not an error, and leaves the last error unchanged.
  PYROWAN_STATUS_NONE = 1,
  // A required pointer is NULL.
  PYROWAN_STATUS_NULL_ARGUMENT = 2,
  // An index, offset, kind or node is outside its valid range.
  PYROWAN_STATUS_OUT_OF_RANGE = 3,
  // An argument is invalid, such as an unknown version, rule, kind or label.
  PYROWAN_STATUS_INVALID_ARGUMENT = 4,
  // The source has a syntax error.
  PYROWAN_STATUS_SYNTAX_ERROR = 5,
  // The text is not a grammar, or has conflicts.
  PYROWAN_STATUS_GRAMMAR_ERROR = 6,
  // A pattern, a constraint or a replacement is invalid.
  PYROWAN_STATUS_PATTERN_ERROR = 7,
  // The rewritten text cannot be stored in the file's encoding.
  PYROWAN_STATUS_REWRITE_ERROR = 8,
  // An extraction rejected its inputs, or could not finish.
  PYROWAN_STATUS_EXTRACTION_ERROR = 9,
  // A callback stopped the call.
  PYROWAN_STATUS_STOPPED = 10,
  // The library panicked. Its objects can still be freed.
  PYROWAN_STATUS_PANIC = 11,
} PyrowanStatus;

// CPython's class for an error.
typedef enum PyrowanErrorCategory {
  // The error is not a syntax error.
  PYROWAN_ERROR_CATEGORY_OTHER = 0,
  // `SyntaxError`.
  PYROWAN_ERROR_CATEGORY_SYNTAX = 1,
  // `IndentationError`.
  PYROWAN_ERROR_CATEGORY_INDENTATION = 2,
  // `TabError`.
  PYROWAN_ERROR_CATEGORY_TAB = 3,
} PyrowanErrorCategory;

// What the callbacks of a `PyrowanFolder` return.
typedef enum PyrowanFoldAction {
  // Pass `*value` to the parent.
  PYROWAN_FOLD_ACTION_KEEP = 0,
  // Omit the element from its parent's children.
  PYROWAN_FOLD_ACTION_DISCARD = 1,
  // End the fold with PYROWAN_STATUS_STOPPED. Any undefined number does so too.
  PYROWAN_FOLD_ACTION_STOP = 2,
} PyrowanFoldAction;

// A walk that enters and leaves each node and token of a subtree, in source order.
typedef struct PyrowanCursor PyrowanCursor;

// A compiled grammar. It is immutable.
typedef struct PyrowanGrammar PyrowanGrammar;

// The result of a search. It is immutable.
typedef struct PyrowanMatches PyrowanMatches;

// A grammar, a start rule and a version. It is immutable.
typedef struct PyrowanParser PyrowanParser;

// Python code with metavariables: `$X` matches one node, and `$$$X` any number.
typedef struct PyrowanPattern PyrowanPattern;

// The tables of an extraction. At most 32 MiB of their records are held in memory.
typedef struct PyrowanRecords PyrowanRecords;

// A source with its lossless tree. It is immutable.
typedef struct PyrowanTree PyrowanTree;

// Bytes that the caller owns, and frees with `pyrowan_buffer_free`.
typedef struct PyrowanBuffer {
  // The bytes, followed by a NUL.
  char *data;
  // The number of bytes, without that NUL. The caller must not change it.
  size_t length;
} PyrowanBuffer;

// A kind of node or token. Its number depends on the grammar and on the version of the library,
// so get it from `pyrowan_parser_find_kind`.
typedef uint16_t PyrowanKind;

// A node or token. It is a value that needs no freeing, and is valid until its tree is freed.
// Two nodes are the same if they have the same `tree` and `id`.
typedef struct PyrowanNode {
  // The tree that it belongs to.
  const struct PyrowanTree *tree;
  // Its opaque identifier within `tree`.
  uint64_t id;
  // Its kind.
  PyrowanKind kind;
} PyrowanNode;

// One step of a cursor.
typedef struct PyrowanCursorEvent {
  // The node or token.
  struct PyrowanNode node;
  // The distance from the node that the cursor was created at.
  size_t depth;
  // Whether the cursor enters `node`, or leaves it after its children.
  bool is_entering;
} PyrowanCursorEvent;

// Borrowed UTF-8 text, which is not NUL-terminated. Print it with `%.*s`.
typedef struct PyrowanString {
  // The first byte.
  const char *data;
  // The number of bytes.
  size_t length;
} PyrowanString;

// The name, range and text of a node or token. A statement ends with its code, before any comment
// and line end. The root covers the whole text.
typedef struct PyrowanSpan {
  // The name of `kind`, such as "funcdef", "NAME" or "+".
  const char *name;
  // The text from `start` to `end`.
  struct PyrowanString text;
  // The offset of the first byte.
  uint32_t start;
  // The offset after the last byte.
  uint32_t end;
  // The kind.
  PyrowanKind kind;
  // Whether `kind` is a token's.
  bool is_token;
} PyrowanSpan;

// The value of a token or node in a fold. The library never interprets it.
typedef union PyrowanValue {
  // The value as a pointer.
  void *pointer;
  // The value as an integer.
  int64_t integer;
  // The value as a floating-point number.
  double real;
} PyrowanValue;

// The callbacks of a bottom-up fold. They run on the calling thread, may call this library, and
// must return normally: no `longjmp` and no exception. `span` is valid during the callback.
typedef struct PyrowanFolder {
  // The first argument of each callback.
  void *context;
  // Computes the value of a name, number, string or other meaningful token, and returns a
  // `PyrowanFoldAction`. If this is NULL, tokens are discarded.
  int (*fold_token)(void *context, const struct PyrowanSpan *span, union PyrowanValue *value);
  // Computes the value of a node, and returns a `PyrowanFoldAction`. It owns the values in
  // `children`, whatever it returns.
  int (*fold_node)(void *context,
                   const struct PyrowanSpan *span,
                   const union PyrowanValue *children,
                   size_t child_count,
                   union PyrowanValue *value);
  // Frees each value that has not reached `fold_node` when the fold fails. It may be NULL.
  void (*drop_value)(void *context, union PyrowanValue value);
  // The value for each child of an absent `[optional]`, so that the other children keep their
  // indices. It never goes to `drop_value`.
  union PyrowanValue absent_value;
  // Whether `fold_token` gets punctuation, keywords and layout tokens too.
  bool keep_all_tokens;
  // Whether `pyrowan_node_fold` passes "error" nodes to `fold_node` instead of failing.
  bool accepts_errors;
} PyrowanFolder;

// The options of a parser. A field that is zero or NULL has its default.
typedef struct PyrowanParserOptions {
  // The versions to parse as: "auto" (the default), "2.7", "3", or "3.6" to "3.15".
  const char *python;
  // The start rule, such as "expr". The default is the grammar's first.
  const char *rule;
  // The grammar. The default is Python's.
  const struct PyrowanGrammar *grammar;
  // Whether sources are UTF-8 text whose coding line is to be ignored, as in an editor. By
  // default a source is a file's bytes, which are decoded as CPython decodes them.
  bool is_decoded;
  // Whether a tree refers to the caller's source instead of a copy. The source must then stay
  // valid and unchanged until the tree is freed.
  bool borrows_source;
} PyrowanParserOptions;

// The options of `pyrowan extract`. Each list ends with NULL. A field that is zero or NULL has
// its default.
typedef struct PyrowanExtractOptions {
  // The kinds of record, such as "calls", each of which gives one table. The default is
  // "definitions".
  const char *const *records;
  // The columns of the tables.
  const char *const *columns;
  // Globs, of which a file in a directory or archive must match one.
  const char *const *include;
  // Globs for the paths to exclude from directories and archives.
  const char *const *exclude;
  // The columns of a dataset to copy to its records.
  const char *const *keep;
  // The column of a dataset that holds the source.
  const char *text_column;
  // What that column holds: "python" or "markdown".
  const char *text_format;
  // The column of a dataset whose equal values make rows one project.
  const char *project_column;
  // The column of a dataset that holds the path of each source within its project.
  const char *path_column;
  // The format of streams, and of files whose names have no known suffix.
  const char *input_format;
  // The git revision in which to read each path.
  const char *rev;
  // The versions to parse as.
  const char *python;
  // The maximum size of a chunk.
  size_t chunk_size;
  // How much of the end of each chunk the next chunk repeats.
  size_t chunk_overlap;
  // The size in bytes above which a source is rejected.
  size_t max_size;
  // The number of threads. The default is one for each core.
  size_t threads;
  // Whether to keep every column of a dataset.
  bool keep_all;
  // Whether to disregard ignore files, and to enter virtual environments and caches.
  bool no_ignore;
  // Whether to follow links to directories, and to files outside the input directory.
  bool follow_links;
} PyrowanExtractOptions;

// An input that is broken, was skipped or could not be read.
typedef struct PyrowanNotice {
  // The input's path, as in the tables.
  const char *path;
  // "broken", "skipped" or "failed".
  const char *status;
  // The first syntax error, or the reason that the input has no source.
  const char *message;
} PyrowanNotice;

// The options of a rewrite. A field that is zero or NULL has its default.
typedef struct PyrowanRewriteOptions {
  // A NULL-terminated list of import statements, which are added if a match is rewritten.
  const char *const *add_imports;
  // Whether to remove the imports that were used before the rewrite, and are not after it.
  bool remove_unused_imports;
} PyrowanRewriteOptions;

// The result of a rewrite.
typedef struct PyrowanRewriteResult {
  // The new source, in the encoding of the old one.
  struct PyrowanBuffer source;
  // A line "LINE: REASON" for each match that could not be rewritten, and was left unchanged.
  struct PyrowanBuffer skipped_matches;
  // The number of matches that were rewritten.
  size_t rewritten_count;
} PyrowanRewriteResult;

// Code that matches a pattern.
typedef struct PyrowanMatch {
  // The node that matches, or the first of several statements.
  struct PyrowanNode node;
  // The code from `start` to `end`.
  struct PyrowanString text;
  // The offset of the first byte.
  uint32_t start;
  // The offset after the last byte.
  uint32_t end;
} PyrowanMatch;

// The code that one metavariable matched.
typedef struct PyrowanCapture {
  // The code, with the separators between the nodes of a `$$$` metavariable.
  struct PyrowanString text;
  // The nodes.
  const struct PyrowanNode *nodes;
  // The number of `nodes`.
  size_t node_count;
} PyrowanCapture;

// An error. Its offsets and position are 0 unless it is a syntax error.
typedef struct PyrowanError {
  // The message, without the position. It is never NULL.
  const char *message;
  // The stable name of the kind of a syntax error, or else "".
  const char *kind;
  // The class of the error.
  enum PyrowanErrorCategory category;
  // The offset of its first byte.
  uint32_t start;
  // The offset after its last byte.
  uint32_t end;
  // The line of `start`.
  uint32_t line;
  // The column of `start`.
  uint32_t column;
} PyrowanError;

// A line and a column.
typedef struct PyrowanPosition {
  // The line, from 1.
  uint32_t line;
  // The column in bytes, from 0.
  uint32_t column;
} PyrowanPosition;

// The result of validating a tree.
typedef struct PyrowanCheckResult {
  // The number of errors that `pyrowan_tree_get_error` has: the first 1,000. It is 0 if valid.
  size_t error_count;
  // The version that the source was parsed as, such as "3.15" or "2.7".
  const char *version;
  // The oldest version of Python 3 that accepts the source, or NULL.
  const char *minimum_version;
} PyrowanCheckResult;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Frees the data of `buffer`, and sets its fields to zero. `buffer` and its data may be NULL.
//
// Ownership: takes the data, which must come from this library.
// Threads: no other call may be using `buffer`.
void pyrowan_buffer_free(struct PyrowanBuffer *buffer);

// Creates a cursor whose first event enters `node`, and whose last event leaves it.
//
// Ownership: free `*cursor` with `pyrowan_cursor_free`, before the tree is freed.
// Threads: any.
enum PyrowanStatus pyrowan_cursor_new(struct PyrowanNode node, struct PyrowanCursor **cursor);

// Advances `cursor` by one event. The status is PYROWAN_STATUS_NONE after the last.
//
// Ownership: the node of `*event` is valid until the tree is freed.
// Threads: no other call may be using `cursor`.
enum PyrowanStatus pyrowan_cursor_advance(struct PyrowanCursor *cursor,
                                          struct PyrowanCursorEvent *event);

// Skips the remaining children of the innermost node that `cursor` has entered and not left.
//
// Ownership: nothing to free.
// Threads: no other call may be using `cursor`.
enum PyrowanStatus pyrowan_cursor_skip_subtree(struct PyrowanCursor *cursor);

// Frees `cursor`, which may be NULL.
//
// Ownership: takes `cursor`.
// Threads: no other call may be using `cursor`.
void pyrowan_cursor_free(struct PyrowanCursor *cursor);

// Folds the subtree of `node` bottom-up, without recursion. The status is PYROWAN_STATUS_NONE if
// the value of `node` is discarded, and PYROWAN_STATUS_SYNTAX_ERROR if the subtree is broken.
//
// Ownership: the caller owns `*value`. On failure, pending values go to `drop_value`.
// Threads: any.
enum PyrowanStatus pyrowan_node_fold(struct PyrowanNode node,
                                     const struct PyrowanFolder *folder,
                                     union PyrowanValue *value);

// Folds the `length` bytes of `source` while they are parsed, and builds no tree. For valid
// source, the calls and the result are those of `pyrowan_node_fold` on the root.
//
// Ownership: the caller owns `*value`. On failure, pending values go to `drop_value`.
// Threads: any.
enum PyrowanStatus pyrowan_parse_fold(const struct PyrowanParser *parser,
                                      const char *source,
                                      size_t length,
                                      const struct PyrowanFolder *folder,
                                      union PyrowanValue *value);

// Compiles the grammar `text`. PYROWAN_STATUS_GRAMMAR_ERROR means that it is invalid.
//
// Ownership: free `*grammar` with `pyrowan_grammar_free`.
// Threads: any.
enum PyrowanStatus pyrowan_grammar_new(const char *text, struct PyrowanGrammar **grammar);

// Gets a line for each construct of `grammar` that is legal but probably unintended.
//
// Ownership: `*warnings` is valid until `grammar` is freed.
// Threads: any.
enum PyrowanStatus pyrowan_grammar_get_warnings(const struct PyrowanGrammar *grammar,
                                                const char **warnings);

// Frees `grammar`, which may be NULL. Parsers that were created with it remain valid.
//
// Ownership: takes `grammar`.
// Threads: no other call may be using `grammar`.
void pyrowan_grammar_free(struct PyrowanGrammar *grammar);

// Gets the first child of `node` that has `label`, such as the "function" of a call. The status
// is PYROWAN_STATUS_NONE if that child is absent, and PYROWAN_STATUS_INVALID_ARGUMENT if the kind
// of `node` has no such label.
//
// Ownership: `*child` is valid until the tree is freed.
// Threads: any.
enum PyrowanStatus pyrowan_node_get_field(struct PyrowanNode node,
                                          const char *label,
                                          struct PyrowanNode *child);

// Gets every child of `node` that has `label`. The other parameters are as in
// `pyrowan_node_get_children`.
//
// Ownership: the nodes are valid until the tree is freed.
// Threads: any.
enum PyrowanStatus pyrowan_node_get_fields(struct PyrowanNode node,
                                           const char *label,
                                           struct PyrowanNode *nodes,
                                           size_t capacity,
                                           size_t *count);

// Gets the number of labels that the kind of `node` has.
//
// Ownership: nothing to free.
// Threads: any.
enum PyrowanStatus pyrowan_node_get_label_count(struct PyrowanNode node, size_t *count);

// Gets the label at `index` among those that the kind of `node` has.
//
// Ownership: `*label` is valid until the tree is freed.
// Threads: any.
enum PyrowanStatus pyrowan_node_get_label(struct PyrowanNode node,
                                          size_t index,
                                          const char **label);

// Gets the parent of `node`. The status is PYROWAN_STATUS_NONE for the root.
//
// Ownership: `*parent` is valid until the tree is freed.
// Threads: any.
enum PyrowanStatus pyrowan_node_get_parent(struct PyrowanNode node, struct PyrowanNode *parent);

// Gets the child after `node` in its parent. The status is PYROWAN_STATUS_NONE for the last.
//
// Ownership: `*sibling` is valid until the tree is freed.
// Threads: any.
enum PyrowanStatus pyrowan_node_get_next_sibling(struct PyrowanNode node,
                                                 struct PyrowanNode *sibling);

// Gets the child before `node` in its parent. The status is PYROWAN_STATUS_NONE for the first.
//
// Ownership: `*sibling` is valid until the tree is freed.
// Threads: any.
enum PyrowanStatus pyrowan_node_get_previous_sibling(struct PyrowanNode node,
                                                     struct PyrowanNode *sibling);

// Gets the child of `node` at `index`, in time proportional to `index`. Tokens are children, and
// comments and whitespace are not.
//
// Ownership: `*child` is valid until the tree is freed.
// Threads: any.
enum PyrowanStatus pyrowan_node_get_child(struct PyrowanNode node,
                                          size_t index,
                                          struct PyrowanNode *child);

// Writes the first `capacity` children of `node` to `nodes`, and the number of all its children
// to `*count`. `nodes` may be NULL if `capacity` is 0.
//
// Ownership: the nodes are valid until the tree is freed.
// Threads: any.
enum PyrowanStatus pyrowan_node_get_children(struct PyrowanNode node,
                                             struct PyrowanNode *nodes,
                                             size_t capacity,
                                             size_t *count);

// Finds the elements of `kind` at or under `node`, in source order. The other parameters are as
// in `pyrowan_node_get_children`.
//
// Ownership: the nodes are valid until the tree is freed.
// Threads: any.
enum PyrowanStatus pyrowan_node_find_all(struct PyrowanNode node,
                                         PyrowanKind kind,
                                         struct PyrowanNode *nodes,
                                         size_t capacity,
                                         size_t *count);

// Finds the innermost node, never a token, that covers the byte at `offset`. The status is
// PYROWAN_STATUS_NONE at the end of the text.
//
// Ownership: `*node` is valid until `tree` is freed.
// Threads: any.
enum PyrowanStatus pyrowan_tree_find_node_at(const struct PyrowanTree *tree,
                                             uint32_t offset,
                                             struct PyrowanNode *node);

// Finds the token that covers the byte at `offset`. The status is PYROWAN_STATUS_NONE in a
// comment, in whitespace and at the end of the text.
//
// Ownership: `*token` is valid until `tree` is freed.
// Threads: any.
enum PyrowanStatus pyrowan_tree_find_token_at(const struct PyrowanTree *tree,
                                              uint32_t offset,
                                              struct PyrowanNode *token);

// Gets the node that covers the whole text of `tree`.
//
// Ownership: `*root` is valid until `tree` is freed.
// Threads: any.
enum PyrowanStatus pyrowan_tree_get_root(const struct PyrowanTree *tree, struct PyrowanNode *root);

// Gets the name, range and text of `node`.
//
// Ownership: the strings of `*span` are valid until the tree is freed.
// Threads: any.
enum PyrowanStatus pyrowan_node_get_span(struct PyrowanNode node, struct PyrowanSpan *span);

// Prints the subtree of `node` with one element on each line, comments and whitespace included.
//
// Ownership: free `*dump` with `pyrowan_buffer_free`.
// Threads: any.
enum PyrowanStatus pyrowan_node_dump(struct PyrowanNode node, struct PyrowanBuffer *dump);

// Creates a parser. `options` may be NULL, for whole files of any version of Python.
//
// Ownership: free `*parser` with `pyrowan_parser_free`.
// Threads: any.
enum PyrowanStatus pyrowan_parser_new(const struct PyrowanParserOptions *options,
                                      struct PyrowanParser **parser);

// Finds the kind of node called `name`, such as "call", or else the kind of token, such as
// "NAME" or "+". The error for an unknown name suggests similar ones.
//
// Ownership: nothing to free.
// Threads: any.
enum PyrowanStatus pyrowan_parser_find_kind(const struct PyrowanParser *parser,
                                            const char *name,
                                            PyrowanKind *kind);

// Gets the name of `kind`.
//
// Ownership: `*name` is valid until `parser` and all its trees are freed.
// Threads: any.
enum PyrowanStatus pyrowan_parser_get_kind_name(const struct PyrowanParser *parser,
                                                PyrowanKind kind,
                                                const char **name);

// Frees `parser`, which may be NULL. Its trees remain valid.
//
// Ownership: takes `parser`.
// Threads: no other call may be using `parser`.
void pyrowan_parser_free(struct PyrowanParser *parser);

// Compiles the pattern `text`.
//
// Ownership: free `*pattern` with `pyrowan_pattern_free`.
// Threads: any.
enum PyrowanStatus pyrowan_pattern_new(const char *text, struct PyrowanPattern **pattern);

// Requires the capture of `variable` to have one of `kinds`, such as "string|number".
//
// Ownership: nothing to free.
// Threads: no other call may be using `pattern`.
enum PyrowanStatus pyrowan_pattern_require_kind(struct PyrowanPattern *pattern,
                                                const char *variable,
                                                const char *kinds);

// Requires the text of the capture of `variable` to match `regex`.
//
// Ownership: nothing to free.
// Threads: no other call may be using `pattern`.
enum PyrowanStatus pyrowan_pattern_require_regex(struct PyrowanPattern *pattern,
                                                 const char *variable,
                                                 const char *regex);

// Requires a match to be inside `container`, or if `is_inside` is false, outside every one.
// `container` is the name of a kind, or a pattern.
//
// Ownership: nothing to free.
// Threads: no other call may be using `pattern`.
enum PyrowanStatus pyrowan_pattern_require_container(struct PyrowanPattern *pattern,
                                                     const char *container,
                                                     bool is_inside);

// Frees `pattern`, which may be NULL. Its matches remain valid.
//
// Ownership: takes `pattern`.
// Threads: no other call may be using `pattern`.
void pyrowan_pattern_free(struct PyrowanPattern *pattern);

// Extracts records from `paths`, a NULL-terminated list of files, directories, archives and
// datasets. `options` may be NULL. A path must exist. An unreadable input is only a notice.
//
// Ownership: free `*records` with `pyrowan_records_free`.
// Threads: any. The work runs on threads of the library.
enum PyrowanStatus pyrowan_extract(const char *const *paths,
                                   const struct PyrowanExtractOptions *options,
                                   struct PyrowanRecords **records);

// Opens the table at `index` in the option `records` as an Arrow C stream of record batches. A
// table can be opened any number of times.
//
// Ownership: call the `release` callback of `*stream`, which may outlive `records`.
// Threads: any. No two calls may use one stream concurrently.
enum PyrowanStatus pyrowan_records_open_stream(const struct PyrowanRecords *records,
                                               size_t index,
                                               struct ArrowArrayStream *stream);

// Gets the number of notices. If no stream has been read to its end, this may run the extraction.
//
// Ownership: nothing to free.
// Threads: any.
enum PyrowanStatus pyrowan_records_get_notice_count(const struct PyrowanRecords *records,
                                                    size_t *count);

// Gets the notice at `index`, in the order of the inputs.
//
// Ownership: the strings of `*notice` are valid until `records` is freed.
// Threads: any.
enum PyrowanStatus pyrowan_records_get_notice(const struct PyrowanRecords *records,
                                              size_t index,
                                              struct PyrowanNotice *notice);

// Frees `records`, which may be NULL. Its open streams remain valid.
//
// Ownership: takes `records`.
// Threads: no other call may be using `records`.
void pyrowan_records_free(struct PyrowanRecords *records);

// Replaces each match of `pattern` in `tree` with `replacement`, which is Python with the
// pattern's metavariables. Parentheses are added where needed. `options` may be NULL.
//
// Ownership: free both buffers of `*result` with `pyrowan_buffer_free`.
// Threads: any.
enum PyrowanStatus pyrowan_tree_rewrite(const struct PyrowanTree *tree,
                                        const struct PyrowanPattern *pattern,
                                        const char *replacement,
                                        const struct PyrowanRewriteOptions *options,
                                        struct PyrowanRewriteResult *result);

// Finds the matches of `pattern` in `tree`, by position, each before the matches inside it.
//
// Ownership: free `*matches` with `pyrowan_matches_free`. Its nodes and text belong to `tree`.
// Threads: any.
enum PyrowanStatus pyrowan_tree_search(const struct PyrowanTree *tree,
                                       const struct PyrowanPattern *pattern,
                                       struct PyrowanMatches **matches);

// Gets the number of `matches`.
//
// Ownership: nothing to free.
// Threads: any.
enum PyrowanStatus pyrowan_matches_get_count(const struct PyrowanMatches *matches, size_t *count);

// Gets the match at `index`.
//
// Ownership: `*found` is valid until the tree is freed.
// Threads: any.
enum PyrowanStatus pyrowan_matches_get_match(const struct PyrowanMatches *matches,
                                             size_t index,
                                             struct PyrowanMatch *found);

// Gets the capture of `variable`, with or without its `$`, in the match at `index`.
//
// Ownership: `*capture` is valid until `matches` or the tree is freed.
// Threads: any.
enum PyrowanStatus pyrowan_matches_get_capture(const struct PyrowanMatches *matches,
                                               size_t index,
                                               const char *variable,
                                               struct PyrowanCapture *capture);

// Frees `matches`, which may be NULL.
//
// Ownership: takes `matches`.
// Threads: no other call may be using `matches`.
void pyrowan_matches_free(struct PyrowanMatches *matches);

// Returns the error of the last call on this thread that failed. Its message is empty if none has.
//
// Ownership: its strings are valid until the next failure on this thread.
// Threads: any; each has its own last error.
struct PyrowanError pyrowan_get_last_error(void);

// Returns the version of the library, such as "0.1.0".
//
// Ownership: the string is static.
// Threads: any.
const char *pyrowan_get_version(void);

// Parses the `length` bytes of `source`. Broken source gives a tree too: see `pyrowan_tree_check`.
//
// Ownership: free `*tree` with `pyrowan_tree_free`. It has a copy of `source`, unless the parser
// has `borrows_source`.
// Threads: any.
enum PyrowanStatus pyrowan_parse(const struct PyrowanParser *parser,
                                 const char *source,
                                 size_t length,
                                 struct PyrowanTree **tree);

// Gets the decoded text of `tree`, which all offsets refer to.
//
// Ownership: `*text` is valid until `tree` is freed.
// Threads: any.
enum PyrowanStatus pyrowan_tree_get_text(const struct PyrowanTree *tree,
                                         struct PyrowanString *text);

// Converts `offset`, which may be the length of the text, to a line and a column.
//
// Ownership: nothing to free.
// Threads: any.
enum PyrowanStatus pyrowan_tree_get_position(const struct PyrowanTree *tree,
                                             uint32_t offset,
                                             struct PyrowanPosition *position);

// Validates `tree`, once, as CPython's `ast.parse` does. Invalid source is not a failure.
//
// Ownership: the strings of `*result` are valid until `tree` is freed.
// Threads: any.
enum PyrowanStatus pyrowan_tree_check(const struct PyrowanTree *tree,
                                      struct PyrowanCheckResult *result);

// Gets the syntax error at `index`, in source order.
//
// Ownership: the strings of `*error` are valid until `tree` is freed.
// Threads: any.
enum PyrowanStatus pyrowan_tree_get_error(const struct PyrowanTree *tree,
                                          size_t index,
                                          struct PyrowanError *error);

// Writes CPython's abstract tree as one line of JSON, as `pyrowan ast --format json` does. For
// invalid source the status is PYROWAN_STATUS_SYNTAX_ERROR, and the last error is its first.
//
// Ownership: free `*json` with `pyrowan_buffer_free`.
// Threads: any.
enum PyrowanStatus pyrowan_tree_dump_ast(const struct PyrowanTree *tree,
                                         bool includes_positions,
                                         struct PyrowanBuffer *json);

// Frees `tree`, which may be NULL. Its nodes, cursors and strings become invalid.
//
// Ownership: takes `tree`.
// Threads: no other call may be using `tree` or its nodes.
void pyrowan_tree_free(struct PyrowanTree *tree);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* PYROWAN_H */
