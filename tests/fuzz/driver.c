#include "driver.h"

#include "media/input.h"

#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>

int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static char *folder;
static FILE *seed_list;

_Noreturn void report_broken(const char *claim, const char *source, int line) {
    fprintf(stderr, "%s:%d: not %s\n", source, line, claim);
    abort();
}

const char *scratch_path(const char *name) {
    static char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return path;
}

const char *save_scratch(const char *name, const void *bytes, size_t size) {
    const char *path = scratch_path(name);
    remove(path); /* some file systems flush a file that is truncated and written again */
    FILE *file = fopen(path, "wb");
    require(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
    return path;
}

char *read_whole(const char *path, size_t *size) {
    char *bytes = flwk_read_file(path, SIZE_MAX, size, &(flwk_failure){{0}});
    require(bytes);
    return bytes;
}

void add_seed(const void *bytes, size_t size) {
    static int count;
    char name[32];
    snprintf(name, sizeof name, "seed%d", count++);
    fprintf(seed_list, "%s%s", count > 1 ? "," : "", save_scratch(name, bytes, size));
}

void try_picture(const char *path) {
    flwk_failure failure = {{0}};
    flwk_picture picture;
    bool was_read = flwk_read_picture(path, &picture, &failure);
    require(was_read == !failure.message[0] && was_read == (picture.pixels != NULL));
    for (size_t i = 0; was_read && picture.indices && i < (size_t)picture.width * picture.height;
         i++) {
        const uint8_t *pixel = (const uint8_t *)picture.pixels + 4 * i;
        require(picture.indices[i] < picture.color_count);
        require(memcmp(pixel, picture.palette[picture.indices[i]], 4) == 0);
    }
    free(picture.pixels);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

/* Adds the seeds to libFuzzer's arguments. */
int LLVMFuzzerInitialize(int *count, char ***arguments) {
    static char **longer, *option;
    require(asprintf(&folder, "%s.files", (*arguments)[0]) > 0);
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    require(mkdir(folder, 0700) == 0);
    require(asprintf(&option, "-seed_inputs=@%s", scratch_path("seeds")) > 0);
    seed_list = fopen(scratch_path("seeds"), "w");
    require(seed_list);
    add_seeds();
    fclose(seed_list);
    longer = calloc((size_t)*count + 2, sizeof *longer);
    require(longer);
    memcpy(longer, *arguments, (size_t)*count * sizeof *longer);
    longer[(*count)++] = option;
    *arguments = longer;
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    try_input(bytes, size);
    return 0;
}
