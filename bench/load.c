#include "load.h"

#include "media/input.h"
#include "require.h"

#include <flarewick/files.h>

#include <string.h>

char *flwk_bench_read(const char *path) {
    flwk_failure failure = {0};
    size_t size;
    char *text = flwk_read_file(path, FLWK_MAX_TEXT_BYTES, &size, &failure);
    require(text != NULL, failure.message);
    return text;
}

static void print_diagnostic(const flwk_diagnostic *diagnostic, void *stream) {
    fputs(diagnostic->text, stream);
}

flwk_effect_desc flwk_bench_file(const char *path) {
    flwk_effect_desc desc = flwk_effect_defaults();
    desc.path = path;
    desc.loader = flwk_file_loader();
    desc.report = print_diagnostic;
    desc.report_user = stderr;
    return desc;
}

/* Overwrites the first `size` after each declaration that starts with `opening`. */
static void shrink_textures(char *text, const char *opening) {
    static const char property[] = "size = ";
    while ((text = strstr(text, opening)) && (text = strstr(text, property))) {
        text += strlen(property);
        memset(text, ' ', strcspn(text, ";}\n"));
        *text = '1';
    }
}

void flwk_bench_load_unpainted(const char *path, flwk_asset *asset, void *user) {
    (void)user;
    char *text = flwk_bench_read(path);
    shrink_textures(text, "\nimage ");
    shrink_textures(text, "\nmap ");
    size_t size = strlen(text);
    void *copy = flwk_asset_text(asset, size);
    if (copy) {
        memcpy(copy, text, size); /* NOLINT(bugprone-not-null-terminated-result) */
    }
    free(text);
}
