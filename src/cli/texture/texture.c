#include "cli/texture/texture.h"

#include "cli/group.h"
#include "cli/messages.h"
#include "cli/signals.h"
#include "cli/verbs.h"
#include "media/paths.h"

#include <string.h>
#include <unistd.h>

/* ---- Values ---- */

static bool take_suffix(char *text, const char *suffix) {
    char *colon = strrchr(text, ':');
    if (!colon || colon == text || strcmp(colon + 1, suffix) != 0 || access(text, F_OK) == 0) {
        return false;
    }
    *colon = '\0';
    return true;
}

bool flwk_value_channel_source(const flwk_option *option, const char *text,
                               flwk_failure *expected) {
    static const char *const names[][2] = {[FLWK_PICK_RED] = {"r", "red"},
                                           [FLWK_PICK_GREEN] = {"g", "green"},
                                           [FLWK_PICK_BLUE] = {"b", "blue"},
                                           [FLWK_PICK_ALPHA] = {"a", "alpha"},
                                           [FLWK_PICK_GREY] = {"grey", "gray"}};
    flwk_channel_source *source = option->place;
    if (!*text || strlen(text) >= sizeof source->path) {
        return flwk_fail(expected, "a picture's name");
    }
    *source = (flwk_channel_source){0};
    memcpy(source->path, text, strlen(text));
    source->inverts = take_suffix(source->path, "invert");
    for (size_t i = 0; i < FLWK_COUNT(names) && !source->has_pick; i++) {
        source->pick = (flwk_pick)i;
        source->has_pick =
            take_suffix(source->path, names[i][0]) || take_suffix(source->path, names[i][1]);
    }
    return true;
}

bool flwk_value_png_name(const flwk_option *option, const char *text, flwk_failure *expected) {
    *(const char **)option->place = text;
    return flwk_has_extension(text, ".png") || flwk_fail(expected, "a name that ends in .png");
}

bool flwk_value_bits(const flwk_option *option, const char *text, flwk_failure *expected) {
    *(int *)option->place = strcmp(text, "8") == 0 ? 8 : 16;
    return strcmp(text, "8") == 0 || strcmp(text, "16") == 0 || flwk_fail(expected, "8 or 16");
}

/* ---- Files ---- */

bool flwk_read_input(const char *path, flwk_picture *picture, flwk_failure *failure) {
    flwk_failure reason = {0};
    return flwk_read_picture(path, picture, &reason) ||
           flwk_fail(failure, "%s: %.1000s", path, reason.message);
}

bool flwk_sizes_match(const char *path, const flwk_picture *picture, const char *other_path,
                      flwk_size size, flwk_failure *failure) {
    return ((int)picture->width == size.width && (int)picture->height == size.height) ||
           flwk_fail(failure, "%s is %ux%u, but %s is %dx%d: they must be one size", path,
                     picture->width, picture->height, other_path, size.width, size.height);
}

uint16_t *flwk_take_source(const flwk_channel_source *source, const flwk_picture *picture,
                           flwk_failure *failure) {
    flwk_pick pick = source->pick;
    if (!source->has_pick) {
        pick = flwk_has_transparency(picture) ? FLWK_PICK_ALPHA : FLWK_PICK_BRIGHTEST;
        if (pick == FLWK_PICK_ALPHA && flwk_has_shading(picture)) {
            flwk_note("%s has both transparency and shading, and its alpha is used; write %s:grey "
                      "for the shading",
                      source->path, source->path);
        }
    }
    return flwk_take_plane(picture, pick, source->inverts, failure);
}

bool flwk_write_textures(int count, const char *const paths[], const flwk_png pngs[],
                         flwk_failure *failure) {
    flwk_defer_signals();
    flwk_output *outputs[2] = {0};
    bool sound = true;
    for (int i = 0; sound && i < count; i++) {
        outputs[i] = flwk_output_open(paths[i], failure);
        sound = outputs[i] != NULL;
    }
    if (sound && count == 2 && flwk_outputs_collide(outputs[0], outputs[1])) {
        sound = flwk_fail(failure, "%s and %s are the same file", paths[0], paths[1]);
    }
    for (int i = 0; sound && i < count; i++) {
        sound = flwk_output_png(outputs[i], &pngs[i], failure);
    }
    sound = sound && !flwk_deferred_signal && flwk_outputs_commit(outputs, (size_t)count, failure);
    flwk_output_abandon(outputs[0]);
    flwk_output_abandon(outputs[1]);
    return sound;
}

int flwk_texture_status(bool succeeded, const flwk_failure *failure) {
    flwk_print_failure(failure);
    return succeeded ? FLWK_EXIT_OK : FLWK_EXIT_FAILED;
}

int flwk_verb_texture(int argc, char **argv) {
    static const flwk_verb verbs[] = {
        {"split", flwk_verb_texture_split, "turn a picture into a grey index map and a palette"},
        {"channels", flwk_verb_texture_channels, "pack masks into red, green, blue and alpha"},
        {"time", flwk_verb_texture_time, "build a painted-time map"},
    };
    static const flwk_verb_group group = {
        .name = "texture",
        .about = "Prepares textures for palette cycling, parallax cards and painted time.",
        .examples = "  flarewick texture split waves.png --indices map.png --palette colors.png\n"
                    "  flarewick texture channels --red middle.png --green front.png -o tree.png\n"
                    "  flarewick texture time --mask veins.png --start 128,250 -o veins_time.png\n",
        .verbs = verbs,
        .verb_count = FLWK_COUNT(verbs),
    };
    return flwk_run_group(&group, argc, argv);
}
