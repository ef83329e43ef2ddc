// Times pyrowan_parse against Parser::parse_bytes on the Python files under the arguments. The
// jobs alternate in one process, with one allocator, and the fastest run of each is reported.

#define _XOPEN_SOURCE 700

#include "../tests/support.h"

#include <ftw.h>
#include <time.h>

enum { MAX_FILE_COUNT = 100000, ROUND_COUNT = 15, JOB_COUNT = 3 };

size_t parse_in_rust(const char *const *sources, const size_t *lengths, size_t count);

static const char *sources[MAX_FILE_COUNT];
static size_t lengths[MAX_FILE_COUNT], file_count, total_length;

static int load_file(const char *path, const struct stat *status, int type) {
    const char *extension = strrchr(path, '.');
    (void)status;
    if (type == FTW_F && extension && strcmp(extension, ".py") == 0) {
        assert(file_count < MAX_FILE_COUNT);
        sources[file_count] = read_file(path, &lengths[file_count]);
        total_length += lengths[file_count++];
    }
    return 0;
}

static size_t parse_in_c(bool borrows_source) {
    PyrowanParser *parser = create_parser((PyrowanParserOptions){.borrows_source = borrows_source});
    size_t checksum = 0;
    for (size_t index = 0; index < file_count; index++) {
        PyrowanTree *tree;
        ASSERT_OK(pyrowan_parse(parser, sources[index], lengths[index], &tree));
        checksum += get_span(get_root(tree)).end;
        pyrowan_tree_free(tree);
    }
    pyrowan_parser_free(parser);
    return checksum;
}

static double get_seconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

int main(int argument_count, char **arguments) {
    for (int index = 1; index < argument_count; index++) {
        if (ftw(arguments[index], load_file, 16) != 0) {
            perror(arguments[index]);
            return EXIT_FAILURE;
        }
    }
    assert(total_length > 0);

    const char *job_names[JOB_COUNT] = {"Rust", "C", "C, borrows_source"};
    double best_seconds[JOB_COUNT] = {1e9, 1e9, 1e9};
    size_t expected_checksum = parse_in_rust(sources, lengths, file_count);
    for (int run_index = 0; run_index < ROUND_COUNT * JOB_COUNT; run_index++) {
        int job = run_index % JOB_COUNT;
        double start = get_seconds();
        size_t checksum = job ? parse_in_c(job == 2) : parse_in_rust(sources, lengths, file_count);
        double seconds = get_seconds() - start;
        assert(checksum == expected_checksum);
        best_seconds[job] = seconds < best_seconds[job] ? seconds : best_seconds[job];
    }
    printf("%zu files, %.1f MB\n", file_count, (double)total_length / 1e6);
    for (int job = 0; job < JOB_COUNT; job++) {
        printf("%-18s %6.1f MB/s  %+5.1f%% time\n", job_names[job],
               (double)total_length / 1e6 / best_seconds[job],
               100 * (best_seconds[job] / best_seconds[0] - 1));
    }
}
