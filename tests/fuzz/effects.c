#include "effects.h"

#include "generator/generator.h"
#include "media/output.h"
#include "support/playing.h"

#include <glob.h>
#include <malloc.h>

enum { MOST_AT_ONCE = 1 << 20, MOST_HELD = 16 << 20, RANDOM_SEEDS = 12 };

/* ---- Loading ---- */

static void *resize_sparingly(void *memory, size_t size, void *user) {
    static size_t held;
    (void)user;
    if (size > MOST_AT_ONCE || (size > 0 && held > MOST_HELD)) {
        return NULL;
    }
    held += size - malloc_usable_size(memory); /* which AddressSanitizer makes exact */
    if (size == 0) {
        free(memory);
        return NULL;
    }
    return realloc(memory, size);
}

static size_t size_of_text(const char *text, const bundle *files) {
    const char *end = files->bytes + files->size, *feed = memchr(text, '\f', (size_t)(end - text));
    return (size_t)((feed ? feed : end) - text);
}

static void load_text(const char *path, flwk_asset *asset, void *user) {
    const bundle *files = user;
    const char *heading = text_of("\f%s\n", flwk_file_name(path));
    const char *text = memmem(files->bytes, files->size, heading, strlen(heading));
    if (!text) {
        flwk_asset_fail(asset, "no such file");
        return;
    }
    text += strlen(heading);
    void *memory = flwk_asset_text(asset, size_of_text(text, files));
    if (memory) {
        memcpy(memory, text, size_of_text(text, files));
    }
}

flwk_effect_desc describe_bundle(bundle *files) {
    size_t size = size_of_text(files->bytes, files);
    flwk_loader loader = loader_of(NULL);
    loader.text = load_text;
    loader.user = files;
    return (flwk_effect_desc){.path = "main.flwk",
                              .text = size ? files->bytes : "",
                              .text_size = size,
                              .loader = loader,
                              .allocator = {resize_sparingly, NULL}};
}

/* ---- Seeds ---- */

static void take_blocks_of(const char *page, void (*take)(const void *bytes, size_t size)) {
    for (const char *block = page; (block = strstr(block, "```flwk\n"));) {
        block += strlen("```flwk\n");
        take(block, (size_t)(strstr(block, "```") - block));
    }
}

void for_each_small_effect(void (*take)(const void *bytes, size_t size)) {
    glob_t pages;
    require(glob(FLWK_ROOT "/docs/*.md", 0, NULL, &pages) == 0);
    for (size_t i = 0, size; i < pages.gl_pathc; i++) {
        char *page = read_whole(pages.gl_pathv[i], &size);
        take_blocks_of(page, take);
        free(page);
    }
    globfree(&pages);
    for (long seed = 0; seed < RANDOM_SEEDS; seed++) {
        static sources s;
        dice d = dice_of(seed);
        (seed % 2 ? write_anything : write_motion)(&s, &d);
        char *text;
        int size =
            asprintf(&text, "%s\f1.flwk\n%s\f2.flwk\n%s", s.texts[0], s.texts[1], s.texts[2]);
        require(size > 0);
        take(text, (size_t)size);
        free(text);
    }
}

static void take_example(const glob_t *all, const char *path,
                         void (*take)(const void *bytes, size_t size)) {
    char *joined;
    size_t size, joined_size;
    FILE *out = open_memstream(&joined, &joined_size);
    char *main_text = read_whole(path, &size);
    fputs(main_text, out);
    for (char **other = all->gl_pathv; *other; other++) {
        if (strstr(main_text, text_of("%s\"", flwk_file_name(*other)))) {
            char *text = read_whole(*other, &size);
            fprintf(out, "\f%s\n%s", flwk_file_name(*other), text);
            free(text);
        }
    }
    fclose(out);
    take(joined, joined_size);
    free(joined);
    free(main_text);
}

void for_each_example(void (*take)(const void *bytes, size_t size)) {
    glob_t paths;
    require(glob(FLWK_ROOT "/examples/*/*.flwk", 0, NULL, &paths) == 0);
    for (size_t i = 0; i < paths.gl_pathc; i++) {
        take_example(&paths, paths.gl_pathv[i], take);
    }
    globfree(&paths);
}

/* ---- Playing ---- */

static void count_error(const flwk_diagnostic *error, void *count) {
    require(error->path && error->message[0] && strlen(error->text) >= strlen(error->message));
    require(error->line >= 0 && error->end_line >= error->line);
    ++*(int *)count;
}

static void check_shaders(const char *vertex, const char *fragment, void *user) {
    (void)user;
    require(strstr(vertex, "main") && strstr(fragment, "main"));
}

static bool went_on(flwk_result result) {
    require(result == FLWK_OK || result == FLWK_ERROR_MEMORY || result == FLWK_ERROR_LIMIT);
    return result == FLWK_OK;
}

static void look_at(player p) {
    flwk_camera camera;
    flwk_draw_list *list;
    flwk_bounds bounds;
    if (went_on(flwk_instance_camera(p.world, p.instance, 64, 48, &camera))) {
        /* A file may describe a camera that sees nothing. */
        flwk_result result = flwk_world_draw_list(p.world, &camera, &list);
        went_on(result == FLWK_ERROR_ARGUMENT ? FLWK_OK : result);
    }
    went_on(flwk_instance_bounds(p.world, p.instance, &bounds));
}

static void play_a_little(flwk_effect *effect, flwk_allocator allocator) {
    player p = {effect, NULL, {0}};
    flwk_spawn_desc spawn = flwk_spawn_defaults(effect);
    if (went_on(flwk_world_create(&(flwk_world_desc){.allocator = allocator}, &p.world)) &&
        went_on(flwk_world_spawn(p.world, &spawn, &p.instance))) {
        for (int frame = 0; frame < 3; frame++) {
            went_on(flwk_world_advance(p.world, 0.02 + 0.2 * frame));
            look_at(p);
        }
        went_on(flwk_instance_seek(p.world, p.instance, 2.5));
        look_at(p);
        went_on(flwk_instance_length(p.world, p.instance, &(double){0}));
    }
    flwk_world_destroy(p.world);
}

bool try_effect(flwk_effect_desc desc) {
    int errors = 0;
    desc.report = count_error;
    desc.report_user = &errors;
    desc.tunable = desc.text_size % 4 == 0;
    flwk_effect *effect;
    flwk_result result = flwk_effect_load(&desc, &effect);
    require(result == FLWK_ERROR_MEMORY || result == (errors ? FLWK_ERROR_SOURCE : FLWK_OK));
    require((effect != NULL) == (result == FLWK_OK));
    if (!effect) {
        return false;
    }
    for (int block = 0; block < flwk_effect_describe(effect).block_count; block++) {
        require(flwk_effect_block(effect, block).name[0]);
        went_on(flwk_effect_shaders(effect, block, (flwk_dialect)(desc.text_size % 2),
                                    FLWK_COLOR_SRGB, check_shaders, NULL));
    }
    play_a_little(effect, desc.allocator);
    flwk_effect_destroy(effect);
    return true;
}
