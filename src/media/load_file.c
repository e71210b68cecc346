#include <flarewick/files.h>

#include <stdio.h>

static void print_diagnostic(const flwk_diagnostic *diagnostic, void *user) {
    (void)user;
    fprintf(stderr, "%s\n", diagnostic->text);
}

flwk_effect_desc flwk_file_defaults(const char *path) {
    flwk_effect_desc desc = flwk_effect_defaults();
    desc.path = path;
    desc.loader = flwk_file_loader();
    desc.report = desc.warn = print_diagnostic;
    return desc;
}

flwk_effect *flwk_load_file(const char *path) {
    flwk_effect_desc desc = flwk_file_defaults(path);
    flwk_effect *effect;
    flwk_result result = flwk_effect_load(&desc, &effect);
    if (result != FLWK_OK && result != FLWK_ERROR_SOURCE) {
        fprintf(stderr, "cannot load '%s': %s\n", path ? path : "", flwk_result_message(result));
    }
    return effect;
}
