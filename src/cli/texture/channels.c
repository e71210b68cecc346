#include "cli/messages.h"
#include "cli/options.h"
#include "cli/overwrite.h"
#include "cli/texture/texture.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct channel {
    flwk_channel_source source;
    double constant; /* where the source has no path */
    uint16_t *plane;
} channel;

typedef struct packing {
    channel channels[4];
    const char *output;
    int bits; /* 0 follows the inputs */
    flwk_size size;
} packing;

static bool read_channel(const flwk_option *option, const char *text, flwk_failure *expected) {
    channel *place = option->place;
    if (text[strspn(text, "0123456789+-.")] != '\0') {
        return flwk_value_channel_source(&(flwk_option){.place = &place->source}, text, expected);
    }
    place->source.path[0] = '\0';
    flwk_failure ignored = {0};
    return flwk_value_number(&(flwk_option){.place = &place->constant, .high = 1}, text,
                             &ignored) ||
           flwk_fail(expected, "a picture, or a number from 0 to 1");
}

/* Holds one picture at a time, which serves each neighbouring channel that names it. */
static bool read_planes(packing *job, flwk_failure *failure) {
    flwk_picture picture = {0};
    const char *held = NULL;
    int most_bits = 8;
    bool sound = true;
    for (channel *next = job->channels; sound && next < job->channels + 4; next++) {
        const char *path = next->source.path;
        if (path[0] && (!held || strcmp(held, path) != 0)) {
            free(picture.pixels);
            sound = flwk_read_input(path, &picture, failure) &&
                    (!held || flwk_sizes_match(path, &picture, held, job->size, failure));
            job->size = (flwk_size){(int)picture.width, (int)picture.height};
            most_bits = picture.bits > most_bits ? picture.bits : most_bits;
            held = path;
        }
        if (path[0] && sound) {
            next->plane = flwk_take_source(&next->source, &picture, failure);
            sound = next->plane != NULL;
        }
    }
    free(picture.pixels);
    job->bits = job->bits ? job->bits : most_bits;
    return sound;
}

static bool write_packed(const packing *job, flwk_failure *failure) {
    size_t count = (size_t)job->size.width * (size_t)job->size.height;
    void *samples = malloc(count * (size_t)(job->bits / 2));
    if (!samples) {
        return flwk_fail_memory(failure);
    }
    for (int i = 0; i < 4; i++) {
        const channel *own = &job->channels[i];
        flwk_put_plane(own->plane, (uint16_t)lround(own->constant * FLWK_FULL), count, i, job->bits,
                       samples);
    }
    flwk_png png = {FLWK_PNG_RGBA, job->size.width, job->size.height, job->bits,
                    .samples = samples};
    bool written = flwk_write_textures(1, &job->output, &png, failure);
    free(samples);
    return written;
}

int flwk_verb_texture_channels(int argc, char **argv) {
    packing job = {.channels[FLWK_PICK_ALPHA].constant = 1};
    const flwk_option options[] = {
        {"--red", "F", "what goes in red (default 0)", &job.channels[0], .read = read_channel},
        {"--green", "F", "in green (default 0)", &job.channels[1], .read = read_channel},
        {"--blue", "F", "in blue (default 0)", &job.channels[2], .read = read_channel},
        {"--alpha", "F", "in alpha (default 1)", &job.channels[3], .read = read_channel},
        {"--output", "OUT.png", "where to write", &job.output, flwk_value_png_name, .letter = 'o'},
        {"--bits", "N", "8 or 16 (default: the most that an input has)", &job.bits,
         .read = flwk_value_bits},
    };
    const flwk_command command = {
        .name = "texture channels",
        .usage = "[--red F] [--green F] [--blue F] [--alpha F] -o OUT.png",
        .about =
            "Packs masks into the channels of one picture. Each F is one of:\n"
            "  FILE         its alpha if it has any transparency, and otherwise its brightness\n"
            "  FILE:r       one channel: r, g, b, a or grey\n"
            "  FILE:invert  either of those, turned over; also FILE:a:invert\n"
            "  0.5          a constant, from 0 to 1",
        .examples =
            "  flarewick texture channels --blue back.png --red middle.png --green front.png "
            "-o tree.png\n"
            "  flarewick texture channels --red flow.png:r --green flow.png:g --blue 0.5 "
            "-o out.png\n",
        .takes_many_files = true,
        .needs_no_file = true,
        .options = options,
        .option_count = FLWK_COUNT(options),
    };
    flwk_strings files = flwk_parse_command(&command, argc, argv);
    char *paths[4];
    flwk_strings inputs = {paths, 0};
    for (int i = 0; i < 4; i++) {
        paths[inputs.count] = job.channels[i].source.path;
        inputs.count += job.channels[i].source.path[0] != '\0';
    }
    if (files.count > 0 || inputs.count == 0) {
        return flwk_reject_usage(command.name,
                                 "name each picture with --red, --green, --blue or --alpha");
    }
    if (!job.output) {
        return flwk_reject_usage(command.name, "name the output with -o, as in -o packed.png");
    }

    flwk_failure failure = {0};
    bool done = flwk_is_no_input(inputs, job.output) && read_planes(&job, &failure) &&
                write_packed(&job, &failure);
    for (int i = 0; i < 4; i++) {
        free(job.channels[i].plane);
    }
    return flwk_texture_status(done, &failure);
}
