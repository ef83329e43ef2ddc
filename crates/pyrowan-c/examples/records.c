// Extracts the definitions of a file, and reads them through the Arrow C stream interface.

#define _POSIX_C_SOURCE 200809L

#include <pyrowan.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// The Arrow specification defines these types. Arrow C++, nanoarrow and DuckDB declare them too.
struct ArrowSchema;

struct ArrowArray {
    int64_t length, null_count, offset, n_buffers, n_children;
    const void **buffers;
    struct ArrowArray **children, *dictionary;
    void (*release)(struct ArrowArray *);
    void *private_data;
};

struct ArrowArrayStream {
    int (*get_schema)(struct ArrowArrayStream *, struct ArrowSchema *);
    int (*get_next)(struct ArrowArrayStream *, struct ArrowArray *);
    const char *(*get_last_error)(struct ArrowArrayStream *);
    void (*release)(struct ArrowArrayStream *);
    void *private_data;
};

static void check_status(PyrowanStatus status) {
    if (status != PYROWAN_STATUS_OK) {
        fprintf(stderr, "error: %s\n", pyrowan_get_last_error().message);
        exit(EXIT_FAILURE);
    }
}

// Prints a column of Arrow's type utf8 that has no nulls.
static void print_strings(const struct ArrowArray *column) {
    const int32_t *offsets = (const int32_t *)column->buffers[1] + column->offset;
    const char *data = column->buffers[2];
    for (int64_t row = 0; row < column->length; row++) {
        printf("%.*s\n", offsets[row + 1] - offsets[row], data + offsets[row]);
    }
}

int main(void) {
    char path[] = "/tmp/pyrowan-example-XXXXXX";
    FILE *file = fdopen(mkstemp(path), "w");
    if (!file || fputs("class Cart:\n    def total(self): ...\n", file) < 0 || fclose(file)) {
        perror(path);
        return EXIT_FAILURE;
    }

    PyrowanExtractOptions options = {.columns = (const char *[]){"qualname", NULL}};
    PyrowanRecords *records;
    struct ArrowArrayStream stream;
    check_status(pyrowan_extract((const char *[]){path, NULL}, &options, &records));
    check_status(pyrowan_records_open_stream(records, 0, &stream));

    struct ArrowArray batch;
    int64_t row_count = 0;
    int error_number;
    while ((error_number = stream.get_next(&stream, &batch)) == 0 && batch.release) {
        print_strings(batch.children[0]);
        row_count += batch.length;
        batch.release(&batch);
    }
    if (error_number) {
        fprintf(stderr, "error: %s\n", stream.get_last_error(&stream));
    }

    stream.release(&stream);
    pyrowan_records_free(records);
    unlink(path);
    return row_count == 2 ? EXIT_SUCCESS : EXIT_FAILURE;
}
