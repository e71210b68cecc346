/* Follows an effect's files, and keeps the last version that worked. */
#include "cli/clock.h"
#include "cli/play/player.h"

#include <string.h>

#define LOOK_SECONDS 0.005

/* A save in several steps looks like an error for a moment. */
#define ERROR_DELAY 0.25

void flwk_player_collect_errors(flwk_player *player, double delay) {
    fflush(player->messages);
    int length = (int)ftell(player->messages);
    rewind(player->messages);
    if (length > 0 && !player->error[0]) {
        snprintf(player->error, sizeof player->error, "%.*s", length, player->message_text);
        player->error_due = flwk_now() + delay;
    }
}

static void retire(flwk_player *player, flwk_stage *stage) {
    if (stage->effect && player->canvas) {
        flwk_gl_release(flwk_canvas_renderer(player->canvas), stage->effect);
    }
    flwk_stage_close(stage);
    *stage = (flwk_stage){0};
}

void flwk_player_load(flwk_player *player) {
    flwk_player_finish_reload(player);
    flwk_stage next;
    player->variation.previous = player->shown.effect;
    bool works = flwk_stage_open(&next, player->path, &player->variation, 1) &&
                 (player->shown.effect || flwk_stage_survey(&next)) &&
                 flwk_stage_seek(&next, player->time) && flwk_player_prepare(player, next.effect);
    flwk_stage_close(&player->failed);
    player->failed = works ? (flwk_stage){0} : next;
    if (works) {
        player->replaced = player->shown;
        player->shown = next;
        player->shown.length = player->replaced.effect ? player->replaced.length : next.length;
        flwk_player_fit_span(player);
    } else {
        player->saved = 0;
    }
    player->error[0] = '\0';
    player->error_due = 0;
    flwk_player_collect_errors(player, player->shown.effect ? ERROR_DELAY : 0);
    player->reload_wanted = false;
    player->needs_drawing = true;
}

static bool have_same_timeline(const flwk_stage *a, const flwk_stage *b) {
    bool same = a->length == b->length && a->markers.count == b->markers.count;
    for (size_t i = 0; same && i < a->markers.count; i++) {
        const flwk_event *one = &a->markers.items[i], *other = &b->markers.items[i];
        same = one->time == other->time && !strcmp(one->name, other->name);
    }
    return same;
}

void flwk_player_finish_reload(flwk_player *player) {
    if (player->replaced.effect) {
        flwk_stage_survey(&player->shown);
        flwk_stage_seek(&player->shown, player->time);
        flwk_player_fit_span(player);
        player->needs_drawing |= !have_same_timeline(&player->shown, &player->replaced);
        retire(player, &player->replaced);
    }
}

/* File times move in ticks, so a write within one might not be seen as another. */
static double tick_of_file_times(void) {
    struct timespec tick = {0};
    clock_getres(CLOCK_REALTIME_COARSE, &tick);
    return flwk_seconds_of(tick);
}

double flwk_player_watch(flwk_player *player) {
    flwk_stage *latest = player->failed.path ? &player->failed : &player->shown;
    player->reload_wanted |= flwk_renew_stamps(&latest->inputs.stamps, &player->saved);
    if (player->reload_wanted) {
        double unsettled = player->saved + tick_of_file_times() - flwk_now();
        if (unsettled > 0) {
            return unsettled;
        }
        flwk_player_load(player);
    }
    if (player->error_due > 0 && flwk_now() >= player->error_due) {
        fputs(player->error, stderr);
        player->error_due = 0;
        player->needs_drawing = true;
    }
    return LOOK_SECONDS;
}
