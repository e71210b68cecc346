/* Paints the timeline, the help and errors. */
#include "cli/clock.h"
#include "cli/json.h"
#include "cli/play/player.h"

#include <inttypes.h>

enum { BAR_HEIGHT = 56, MARGIN = 16, LINE = 18, ERROR_LINES = 9, MOST_MARKERS = 500 };

#define NOTICE_SECONDS 1.5

/* As 0xRRGGBBAA. */
#define PANEL 0x0c0d12e6u
#define TEXT 0xe8eaf0ffu
#define FAINT 0x8a90a0ffu
#define GROOVE 0x3a3e4cffu
#define ACCENT 0xff9a3cffu
#define MARKER 0x6cd0ffffu
#define ALARM 0x5a1018f0u

static void set_color(cairo_t *pen, uint32_t color) {
    flwk_cairo.set_source_rgba(pen, (color >> 24) / 255.0, (color >> 16 & 255) / 255.0,
                               (color >> 8 & 255) / 255.0, (color & 255) / 255.0);
}

static void fill(cairo_t *pen, uint32_t color) {
    set_color(pen, color);
    flwk_cairo.fill(pen);
}

static void fill_box(cairo_t *pen, flwk_rectangle box, double radius, uint32_t color) {
    flwk_cairo.new_path(pen);
    for (int corner = 0; corner < 4; corner++) {
        double x = corner == 0 || corner == 3 ? box.width - radius : radius,
               y = corner < 2 ? box.height - radius : radius;
        flwk_cairo.arc(pen, box.x + x, box.y + y, radius, corner * M_PI_2, (corner + 1) * M_PI_2);
    }
    fill(pen, color);
}

static void fill_triangle(cairo_t *pen, const double corners[3][2], uint32_t color) {
    flwk_cairo.new_path(pen);
    for (int i = 0; i < 3; i++) {
        flwk_cairo.line_to(pen, corners[i][0], corners[i][1]);
    }
    fill(pen, color);
}

static void set_font(cairo_t *pen, const char *family, double size) {
    flwk_cairo.select_font_face(pen, family, CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_NORMAL);
    flwk_cairo.set_font_size(pen, size);
}

static double width_of(cairo_t *pen, const char *text) {
    cairo_text_extents_t extents = {0};
    flwk_cairo.text_extents(pen, text, &extents);
    return extents.x_advance;
}

/* Gives where the text ends. */
static double put_text(cairo_t *pen, double x, double y, uint32_t color, const char *text) {
    set_color(pen, color);
    flwk_cairo.move_to(pen, round(x), y);
    flwk_cairo.show_text(pen, text);
    return x + width_of(pen, text);
}

/* ---- The bar ---- */

flwk_rectangle flwk_player_bar(const flwk_player *player) {
    return (flwk_rectangle){0, player->window.height - BAR_HEIGHT, player->window.width,
                            BAR_HEIGHT};
}

flwk_rectangle flwk_player_track(const flwk_player *player) {
    return (flwk_rectangle){BAR_HEIGHT, 23, fmax(player->window.width - BAR_HEIGHT - MARGIN, 1), 4};
}

static double place_of(const flwk_player *player, double time) {
    flwk_rectangle track = flwk_player_track(player);
    return track.x + track.width * fmin(time / player->span, 1);
}

static void paint_markers(cairo_t *pen, const flwk_player *player) {
    double free_from = 0;
    set_font(pen, "sans-serif", 11);
    const flwk_stage *surveyed = player->replaced.effect ? &player->replaced : &player->shown;
    for (size_t i = 0; i < surveyed->markers.count && i < MOST_MARKERS; i++) {
        const flwk_event *marker = &surveyed->markers.items[i];
        if (marker->time > player->span) {
            break;
        }
        double x = place_of(player, marker->time), width = width_of(pen, marker->name);
        double left = fmin(x + 7, player->window.width - width - 2);
        fill_triangle(pen, (const double[3][2]){{x - 4, 15}, {x + 4, 15}, {x, 22}}, MARKER);
        if (left >= free_from) {
            free_from = put_text(pen, left, 14, MARKER, marker->name) + 6;
        }
    }
}

static void paint_status(cairo_t *pen, const flwk_player *player) {
    enum { BASELINE = 47, GAP = 20 };
    char text[64];
    set_font(pen, "monospace", 12);
    snprintf(text, sizeof text, "%.3f", player->time);
    double x = put_text(pen, flwk_player_track(player).x, BASELINE, TEXT, text);
    snprintf(text, sizeof text, isfinite(player->shown.length) ? " / %.2f s" : " s",
             player->shown.length);
    x = put_text(pen, x, BASELINE, FAINT, text);
    snprintf(text, sizeof text, "%g\u00d7", player->speed);
    x = put_text(pen, x + GAP, BASELINE, player->speed == 1 ? FAINT : ACCENT, text);
    snprintf(text, sizeof text, "seed %" PRIu64, player->variation.seed);
    x = put_text(pen, x + GAP, BASELINE, FAINT, text);
    if (player->shows_overdraw) {
        x = put_text(pen, x + GAP, BASELINE, ACCENT, "overdraw");
    }
    const char *hint = player->notice[0] ? player->notice : "H for help";
    double left = player->window.width - MARGIN - width_of(pen, hint);
    if (left > x + GAP) {
        put_text(pen, left, BASELINE, player->notice[0] ? TEXT : FAINT, hint);
    }
}

static void paint_bar(cairo_t *pen, flwk_rectangle box, const void *user) {
    const flwk_player *player = user;
    fill_box(pen, (flwk_rectangle){0, 0, box.width, box.height}, 0, PANEL);
    if (player->paused) {
        fill_triangle(pen, (const double[3][2]){{20, 19}, {36, 28}, {20, 37}}, TEXT);
    } else {
        fill_box(pen, (flwk_rectangle){19, 20, 5, 16}, 1, TEXT);
        fill_box(pen, (flwk_rectangle){29, 20, 5, 16}, 1, TEXT);
    }
    flwk_rectangle track = flwk_player_track(player);
    double now = place_of(player, player->time);
    fill_box(pen, track, 2, GROOVE);
    fill_box(pen, (flwk_rectangle){track.x, track.y, fmax(now - track.x, 4), track.height}, 2,
             ACCENT);
    paint_markers(pen, player);
    fill_box(pen, (flwk_rectangle){now - 6, track.y - 4, 12, 12}, 6, TEXT);
    paint_status(pen, player);
}

/* ---- Over the picture ---- */

static void paint_help(cairo_t *pen, flwk_rectangle box, const void *user) {
    (void)user;
    fill_box(pen, (flwk_rectangle){0, 0, box.width, box.height}, 8, PANEL);
    set_font(pen, "sans-serif", 12);
    for (int i = 0; flwk_player_keys[i][0]; i++) {
        double y = MARGIN + 13 + i * LINE;
        put_text(pen, 150 - width_of(pen, flwk_player_keys[i][0]), y, ACCENT,
                 flwk_player_keys[i][0]);
        put_text(pen, 164, y, TEXT, flwk_player_keys[i][1]);
    }
}

typedef struct error_lines {
    char text[ERROR_LINES][1024];
    int count;
} error_lines;

/* Wraps at `columns`. cairo gives up at a byte that is no UTF-8, which a JSON string never has. */
static void wrap_error(const char *error, int columns, error_lines *lines) {
    json_t *valid = flwk_json_text(error);
    for (const char *at = json_string_value(valid); at && *at && lines->count < ERROR_LINES;
         at += *at == '\n') {
        char *line = lines->text[lines->count++];
        size_t length = 0;
        for (int used = 0; *at && *at != '\n' && length + 1 < sizeof lines->text[0]; at++) {
            used += (*at & 0xc0) != 0x80;
            if (used > columns) {
                break;
            }
            line[length++] = (char)(*at == '\t' ? ' ' : *at);
        }
    }
    json_decref(valid);
}

static void paint_error(cairo_t *pen, flwk_rectangle box, const void *user) {
    const error_lines *lines = user;
    fill_box(pen, (flwk_rectangle){0, 0, box.width, box.height}, 0, ALARM);
    set_font(pen, "monospace", 12);
    for (int i = 0; i < lines->count; i++) {
        put_text(pen, MARGIN, 22 + i * LINE, TEXT, lines->text[i]);
    }
}

static void draw_error(const flwk_player *player) {
    const double letter_width = 7.3;
    error_lines lines = {0};
    wrap_error(player->error,
               (int)fmin(fmax((player->window.width - 2 * MARGIN) / letter_width, 1), 250), &lines);
    flwk_draw_panel(&player->window,
                    (flwk_rectangle){0, 0, player->window.width, lines.count * LINE + 18},
                    paint_error, &lines);
}

static void draw_help(const flwk_player *player) {
    flwk_rectangle box = {.width = 380, .height = 2 * MARGIN};
    for (int i = 0; flwk_player_keys[i][0]; i++) {
        box.height += LINE;
    }
    box.x = fmax(player->window.width - box.width - MARGIN, 0);
    box.y = fmax(flwk_player_bar(player).y - box.height - MARGIN, 0);
    flwk_draw_panel(&player->window, box, paint_help, NULL);
}

void flwk_player_draw_hud(const flwk_player *player) {
    if (!player->hides_bar && player->shown.effect) {
        flwk_draw_panel(&player->window, flwk_player_bar(player), paint_bar, player);
    }
    if (flwk_player_shows_error(player)) {
        draw_error(player);
    }
    if (player->shows_help) {
        draw_help(player);
    }
}

void flwk_player_notify(flwk_player *player, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(player->notice, sizeof player->notice, format, arguments);
    va_end(arguments);
    player->notice_ends = flwk_now() + NOTICE_SECONDS;
}
