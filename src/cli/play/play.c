/* The verb, and the loop that serves its window. */
#include "cli/clock.h"
#include "cli/messages.h"
#include "cli/options.h"
#include "cli/play/player.h"
#include "cli/verbs.h"
#include "media/paths.h"

/* After a stall, such as a compile or a suspend, time goes on from where it was. */
#define LONGEST_FRAME 0.25

static void show_frame(flwk_player *player) {
    bool is_new = player->saved > 0;
    if (is_new) {
        flwk_player_notify(player, "Reloaded");
    }
    flwk_player_draw(player);
    flwk_player_draw_hud(player);
    flwk_sdl.GL_SwapWindow(player->window.handle);
    if (is_new && player->canvas) {
        flwk_canvas_finish(player->canvas);
        fprintf(stderr, "Reloaded %s, %.0f ms after the save.\n", player->path,
                1000 * (flwk_now() - player->saved));
    }
    player->saved = 0;
    player->needs_drawing = false;
    flwk_player_finish_reload(player);
}

static void handle_events(flwk_player *player, double seconds_to_wait) {
    SDL_Event event;
    int milliseconds = (int)fmax(ceil(1000 * seconds_to_wait), 0);
    for (; flwk_sdl.WaitEventTimeout(&event, milliseconds); milliseconds = 0) {
        flwk_player_handle(player, &event);
    }
}

static void serve(flwk_player *player) {
    double last_frame = flwk_now(), last_advance = last_frame;
    while (!player->quits) {
        double wait = flwk_player_watch(player), now = flwk_now();
        if (player->notice[0] && now > player->notice_ends) {
            player->notice[0] = '\0';
            player->needs_drawing = true;
        }
        bool runs = flwk_player_is_running(player);
        last_advance = runs ? last_advance : now;
        bool is_hidden = flwk_sdl.GetWindowFlags(player->window.handle) & SDL_WINDOW_MINIMIZED;
        if ((runs || player->needs_drawing) && !player->reload_wanted && !is_hidden) {
            /* A little early, so that a screen that paces the frames is never missed. */
            double early = last_frame + 0.9 * player->window.frame_seconds - now;
            wait = fmin(wait, early);
            if (early <= 0) {
                if (runs) {
                    flwk_player_advance(player, fmin(now - last_advance, LONGEST_FRAME));
                }
                last_frame = last_advance = now;
                show_frame(player);
            }
        }
        handle_events(player, wait);
        flwk_player_collect_errors(player, 0);
    }
}

static bool open_and_serve(flwk_player *player, flwk_size size) {
    char title[256];
    snprintf(title, sizeof title, "%.200s - flarewick", flwk_file_name(player->path));
    if (!flwk_window_open(&player->window, title, size)) {
        return false;
    }
    player->messages = fmemopen(player->message_text, sizeof player->message_text, "w");
    if (!player->messages) {
        return flwk_succeeded(player->path, FLWK_ERROR_MEMORY, NULL);
    }
    flwk_divert_messages(player->messages);
    flwk_player_load(player);
    /* No edit can mend a mistyped --set. */
    bool ok = !player->shown.effect || player->shown.settings_fit;
    if (ok) {
        serve(player);
    } else {
        fputs(player->error, stderr);
    }
    flwk_divert_messages(NULL);
    fclose(player->messages);
    return ok;
}

int flwk_verb_play(int argc, char **argv) {
    flwk_player player = {.variation = {.prewarm = true, .previewed = true},
                          .time = -1,
                          .speed = 1,
                          .span = 1,
                          .antialiasing = -1};
    flwk_size size = {960, 600};
    const flwk_option options[] = {
        {"--size", "WxH", "of the window (default 960x600)", &size, .read = flwk_value_size},
        FLWK_TIME_OPTION("--time", "T", "start paused at T seconds", &player.time),
        {"--antialias", "MODE", "off, edges or full (default edges; off with no GPU)",
         &player.antialiasing, .read = flwk_value_antialiasing},
        FLWK_VARIATION_OPTIONS(player.variation),
    };
    const flwk_command command = {
        .name = "play",
        .usage = "FILE [OPTIONS]",
        .about = "Plays an effect in a window, and reloads it whenever one of its files is saved.\n"
                 "Press H there for the keys.",
        .examples = "  flarewick play explosion.flwk\n"
                    "  flarewick play explosion.flwk --time 0.2 --seed 7\n",
        .options = options,
        .option_count = FLWK_COUNT(options),
    };
    player.path = flwk_parse_command(&command, argc, argv).items[0];
    player.paused = player.time >= 0;
    player.time = fmax(player.time, 0);

    bool ok = open_and_serve(&player, size);
    flwk_stage_close(&player.shown);
    flwk_stage_close(&player.failed);
    flwk_stage_close(&player.replaced);
    flwk_player_close_view(&player);
    flwk_window_close(&player.window);
    return ok ? FLWK_EXIT_OK : FLWK_EXIT_FAILED;
}
