/* A sprite sheet, and beside it the "JSON (Hash)" of TexturePacker and maybe a Godot SpriteFrames.
 */
#include "media/encoder.h"
#include "media/paths.h"

#include <errno.h>
#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct sheet {
    flwk_output *output;
    int columns, rows;
    int cell_width, cell_height; /* with the padding */
    int width, height;
    uint8_t *pixels;
} sheet;

static bool lay_out(flwk_encoding *job) {
    const flwk_movie_desc *desc = &job->desc;
    sheet *self = job->state;
    if (desc->sheet.padding < 0 || desc->sheet.padding > FLWK_MAX_PADDING) {
        return flwk_fail(&job->failure, "a sheet's padding is from 0 to %d pixels",
                         FLWK_MAX_PADDING);
    }
    if (desc->sheet.columns < 0) {
        return flwk_fail(&job->failure, "a sheet cannot have %d columns", desc->sheet.columns);
    }
    self->cell_width = desc->width + 2 * desc->sheet.padding;
    self->cell_height = desc->height + 2 * desc->sheet.padding;
    self->columns = desc->sheet.columns;
    if (self->columns == 0) {
        double square = sqrt((double)desc->frame_count * self->cell_height / self->cell_width);
        int fitting = job->max_side / self->cell_width;
        self->columns = (int)fmax(1, fmin(ceil(square), fmin(desc->frame_count, fitting)));
    }
    self->rows = (desc->frame_count - 1) / self->columns + 1;

    long long width = (long long)self->columns * self->cell_width;
    long long height = (long long)self->rows * self->cell_height;
    if (width > job->max_side || height > job->max_side) {
        return flwk_fail(&job->failure,
                         "the sheet would be %lldx%lld pixels, and the limit is %d on a side: use "
                         "smaller or fewer frames",
                         width, height, job->max_side);
    }
    self->width = (int)width;
    self->height = (int)height;
    return true;
}

/* Where a frame's top left pixel is. */
static flwk_patch place_of(const flwk_encoding *job, int index) {
    const sheet *self = job->state;
    return (flwk_patch){.x = index % self->columns * self->cell_width + job->desc.sheet.padding,
                        .y = index / self->columns * self->cell_height + job->desc.sheet.padding};
}

/* ---- JSON ---- */

static json_t *describe_frame(const flwk_encoding *job, int index) {
    const flwk_movie_desc *desc = &job->desc;
    flwk_patch place = place_of(job, index);
    int x = place.x, y = place.y, w = desc->width, h = desc->height;
    flwk_cadence milliseconds = {desc->fps, desc->frame_count, 1000, 1};
    /* PixiJS reads "anchor", where TexturePacker's plain format says "pivot". */
    // clang-format off
    return json_pack("{s{sisisisi} sb sb s{sisisisi} s{sisi} s{sfsf} s{sfsf} si}",
                     "frame", "x", x, "y", y, "w", w, "h", h,
                     "rotated", false,
                     "trimmed", false,
                     "spriteSourceSize", "x", 0, "y", 0, "w", w, "h", h,
                     "sourceSize", "w", w, "h", h,
                     "pivot", "x", 0.5, "y", 0.5,
                     "anchor", "x", 0.5, "y", 0.5,
                     "duration", flwk_cadence_ticks(milliseconds, index));
    // clang-format on
}

static json_t *describe_picture(const flwk_encoding *job) {
    const flwk_movie_desc *desc = &job->desc;
    const sheet *self = job->state;
    // clang-format off
    return json_pack("{ss ss ss ss s{sisi} ss sb sf si si si}",
                     "app", "flarewick",
                     "version", FLWK_VERSION,
                     "image", flwk_file_name(desc->path),
                     "format", "RGBA8888",
                     "size", "w", self->width, "h", self->height,
                     "scale", "1",
                     "premultipliedAlpha", desc->premultiplied,
                     "fps", desc->fps,
                     "columns", self->columns,
                     "rows", self->rows,
                     "padding", desc->sheet.padding);
    // clang-format on
}

/* NULL without memory, or where `stem` is not UTF-8. */
static json_t *describe_sheet(const flwk_encoding *job, const char *stem) {
    json_t *frames = json_object(), *order = json_array();
    bool whole = true;
    for (int index = 0; whole && index < job->desc.frame_count; index++) {
        json_t *name = json_sprintf("%s_%04d", stem, index);
        whole = json_array_append_new(order, name) == 0 &&
                !json_object_set_new(frames, json_string_value(name), describe_frame(job, index));
    }
    json_t *root = whole ? json_pack("{sO s{sO} so}", "frames", frames, "animations", stem, order,
                                     "meta", describe_picture(job))
                         : NULL;
    json_decref(frames);
    json_decref(order);
    return root;
}

static bool write_json(flwk_encoding *job, char *path) {
    char *dot = strrchr(path, '.');
    *dot = '\0';
    errno = 0;
    json_t *root = describe_sheet(job, flwk_file_name(path));
    *dot = '.';
    char *text = json_dumps(root, JSON_INDENT(1) | JSON_REAL_PRECISION(12));
    json_decref(root);
    /* jansson may give a text that lacks a piece for which it had no memory. */
    if (errno == ENOMEM) {
        free(text);
        return flwk_fail_memory(&job->failure);
    }
    if (!text) {
        return flwk_fail(&job->failure, "cannot describe %s in JSON: is its name valid UTF-8?",
                         job->desc.path);
    }
    flwk_output *output = flwk_encoding_open(job, path);
    bool written = output && flwk_output_write(output, text, strlen(text), &job->failure) &&
                   flwk_output_write(output, "\n", 1, &job->failure);
    free(text);
    return written;
}

/* ---- Godot ---- */

/* The picture's path is relative, so the two files may be moved about together. */
static void print_sprite_frames(const flwk_encoding *job, FILE *text) {
    const flwk_movie_desc *desc = &job->desc;
    bool is_4 = desc->sheet.godot == 4;
    const char *quote = is_4 ? "\"" : "";
    fprintf(text,
            "[gd_resource type=\"SpriteFrames\" load_steps=%d format=%d]\n\n[ext_resource "
            "type=\"%s\" path=\"",
            desc->frame_count + 2, is_4 ? 3 : 2, is_4 ? "Texture2D" : "Texture");
    for (const char *at = flwk_file_name(desc->path); *at; at++) {
        fprintf(text, "%s%c", *at == '"' || *at == '\\' ? "\\" : "", *at);
    }
    fprintf(text, "\" id=%s1%s]\n\n", quote, quote);
    for (int i = 0; i < desc->frame_count; i++) {
        flwk_patch place = place_of(job, i);
        fprintf(text,
                "[sub_resource type=\"AtlasTexture\" id=%s%d%s]\natlas = ExtResource(%s1%s)\n"
                "region = Rect2(%d, %d, %d, %d)\n\n",
                quote, i + 1, quote, quote, quote, place.x, place.y, desc->width, desc->height);
    }
    fputs("[resource]\nanimations = [{\n\"frames\": [", text);
    for (int i = 0; i < desc->frame_count; i++) {
        fprintf(text,
                is_4 ? "%s\n{\"duration\": 1.0, \"texture\": SubResource(\"%d\")}"
                     : "%s\nSubResource(%d)",
                i ? "," : "", i + 1);
    }
    fprintf(text, "\n],\n\"loop\": %s,\n\"name\": %s\"default\",\n\"speed\": %.6f\n}]\n",
            desc->play_once ? "false" : "true", is_4 ? "&" : "", desc->fps);
}

static bool write_sprite_frames(flwk_encoding *job) {
    char *path = flwk_movie_file(&job->desc, 2), *bytes = NULL;
    size_t size = 0;
    FILE *text = path ? open_memstream(&bytes, &size) : NULL;
    bool printed = false;
    if (text) {
        print_sprite_frames(job, text);
        printed = !ferror(text);
        printed = fclose(text) == 0 && printed;
    }
    flwk_output *output =
        printed || flwk_fail_memory(&job->failure) ? flwk_encoding_open(job, path) : NULL;
    bool written = output && flwk_output_write(output, bytes, size, &job->failure);
    free(bytes);
    free(path);
    return written;
}

/* ---- Pixels ---- */

static bool start_sheet(flwk_encoding *job) {
    sheet *self = job->state;
    if (!lay_out(job)) {
        return false;
    }
    self->output = flwk_encoding_open(job, job->desc.path);
    self->pixels = flwk_encoding_allocate(job, flwk_frame_bytes(self->width, self->height));
    char *json_path = flwk_movie_file(&job->desc, 1);
    bool started = self->output && self->pixels &&
                   (json_path ? write_json(job, json_path) : flwk_fail_memory(&job->failure));
    free(json_path);
    return started && (!job->desc.sheet.godot || write_sprite_frames(job));
}

static bool add_cell(flwk_encoding *job, int index, flwk_image frame) {
    const sheet *self = job->state;
    int padding = job->desc.sheet.padding;
    size_t stride = flwk_frame_bytes(self->width, 1), row_size = flwk_frame_bytes(frame.width, 1);
    uint8_t *cell = self->pixels + (size_t)(index / self->columns) * self->cell_height * stride +
                    (size_t)(index % self->columns) * self->cell_width * 4;
    for (int y = 0; y < self->cell_height; y++) {
        size_t nearest = (size_t)fmin(fmax(y - padding, 0), frame.height - 1);
        const uint8_t *from = frame.pixels + nearest * frame.stride;
        uint8_t *to = cell + (size_t)y * stride + (size_t)padding * 4;
        memcpy(to, from, row_size);
        for (size_t x = 0; x < (size_t)padding; x++) {
            memcpy(to - (x + 1) * 4, from, 4);
            memcpy(to + row_size + x * 4, from + row_size - 4, 4);
        }
    }
    return true;
}

static bool finish_sheet(flwk_encoding *job) {
    const sheet *self = job->state;
    flwk_image image = {self->pixels, self->width, self->height, flwk_frame_bytes(self->width, 1)};
    return job->write_still(self->output, image, &job->failure);
}

static void release_sheet(flwk_encoding *job) {
    const sheet *self = job->state;
    free(self->pixels);
}

const flwk_encoder flwk_sheet_encoder = {sizeof(sheet), start_sheet, add_cell, finish_sheet,
                                         release_sheet};
