#include "media/textures/split.h"
#include "cli/messages.h"
#include "cli/options.h"
#include "cli/overwrite.h"
#include "cli/texture/texture.h"

#include <stdlib.h>

static void explain(const char *path, const flwk_picture *picture, const flwk_split *split,
                    int limit) {
    if (split->quantized) {
        flwk_note("%s has more than %d colours, so it is quantized to %d; --colors N sets how many",
                  path, limit, split->color_count);
    } else if (picture->bits == 16) {
        flwk_note("%s has 16 bits a channel, and its colours are rounded to 8", path);
    }
    if (split->used_count < split->color_count && !split->quantized) {
        flwk_note("%s uses %d of its %d palette entries, and all of them will cycle; "
                  "--by-brightness keeps only those in use",
                  path, split->used_count, split->color_count);
    }
    if (split->has_alpha) {
        flwk_note("%s has transparency, which is now the index map's alpha: cycle_palette gives "
                  "only the colour, so set alpha = sample(indices, uv).a",
                  path);
    }
}

static bool write_split(const char *const paths[2], const flwk_picture *picture,
                        const flwk_split *split, flwk_failure *failure) {
    const flwk_png pngs[] = {
        {split->has_alpha ? FLWK_PNG_GREY_ALPHA : FLWK_PNG_GREY, (int)picture->width,
         (int)picture->height, 8, .samples = split->map},
        {FLWK_PNG_RGBA, split->color_count, 1, 8, .samples = split->palette},
    };
    return flwk_write_textures(2, paths, pngs, failure);
}

int flwk_verb_texture_split(int argc, char **argv) {
    const char *outputs[2] = {0};
    int limit = FLWK_MAX_COLORS;
    bool reorders = false;
    const flwk_option options[] = {
        {"--indices", "OUT.png", "the grey map; white is the first entry", &outputs[0],
         .read = flwk_value_png_name},
        {"--palette", "OUT.png", "the colours, as a strip one pixel high", &outputs[1],
         .read = flwk_value_png_name},
        {"--colors", "N", "quantize to N colours if there are more (default 256)", &limit,
         flwk_value_count, .low = 2, .high = FLWK_MAX_COLORS},
        {"--by-brightness", NULL, "set an indexed file's own palette aside", .place = &reorders},
    };
    const flwk_command command = {
        .name = "texture split",
        .usage = "IN --indices OUT.png --palette OUT.png [OPTIONS]",
        .about =
            "Turns a picture into the index map and the palette that cycle_palette takes.\n"
            "An indexed PNG or a GIF keeps its own order and duplicate entries. Other colours\n"
            "run from bright to dark. Transparency becomes the index map's alpha.",
        .examples =
            "  flarewick texture split waves.png --indices map.png --palette colors.png\n"
            "  flarewick texture split sky.jpg --colors 16 --indices i.png --palette p.png\n",
        .file_kind = "a picture",
        .options = options,
        .option_count = FLWK_COUNT(options),
    };
    flwk_strings files = flwk_parse_command(&command, argc, argv);
    if (!outputs[0] || !outputs[1]) {
        return flwk_reject_usage(command.name, "name both outputs, with --indices and --palette");
    }

    flwk_failure failure = {0};
    flwk_picture picture = {0};
    flwk_split split = {0};
    bool done = flwk_is_no_input(files, outputs[0]) && flwk_is_no_input(files, outputs[1]) &&
                flwk_read_input(files.items[0], &picture, &failure) &&
                flwk_split_picture(&picture, limit, reorders, &split, &failure) &&
                write_split(outputs, &picture, &split, &failure);
    if (done) {
        explain(files.items[0], &picture, &split, limit);
    }
    free(split.map);
    free(picture.pixels);
    return flwk_texture_status(done, &failure);
}
