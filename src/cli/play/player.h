/* What the files of `play` share. Whatever gives false has left a message. */
#ifndef FLWK_CLI_PLAY_PLAYER_H
#define FLWK_CLI_PLAY_PLAYER_H

#include "cli/play/orbit.h"
#include "cli/play/window.h"
#include "cli/stage.h"

typedef enum flwk_scenery {
    FLWK_SCENERY_DARK,
    FLWK_SCENERY_DAYLIGHT,
    FLWK_SCENERY_CHECKER,
    FLWK_SCENERIES
} flwk_scenery;

typedef enum flwk_drag { FLWK_DRAG_NONE, FLWK_DRAG_TURN, FLWK_DRAG_PAN, FLWK_DRAG_SCRUB } flwk_drag;

enum { FLWK_PLAYER_HERTZ = 60 }; /* of a step */

typedef struct flwk_player {
    const char *path;
    flwk_variation variation;
    flwk_window window;
    bool quits, needs_drawing;

    /* reload.c */
    flwk_stage shown;    /* the last good version; its effect is NULL until there is one */
    flwk_stage failed;   /* a later one, kept to watch its files */
    flwk_stage replaced; /* an earlier one, until its successor has been drawn */
    double saved;        /* when the version that is yet to be seen was, or 0 */
    bool reload_wanted;
    FILE *messages;
    char message_text[16384];
    char error[16384];
    double error_due; /* when to report it; 0 once that is done */

    /* transport.c */
    double time, speed;
    double span; /* of the timeline */
    double rest; /* how long a one-shot has been over */
    bool paused;

    /* view.c */
    flwk_canvas *canvas;
    flwk_canvas_desc canvas_desc;
    int antialiasing; /* a flwk_antialiasing, or below 0 for whatever suits */
    flwk_orbit orbit;
    flwk_scenery scenery;
    bool shows_guides, shows_overdraw;
    flwk_effect *guides, *checker;
    flwk_world *checker_world;

    /* controls.c and hud.c */
    flwk_drag drag;
    bool shows_help, hides_bar;
    char notice[64];
    double notice_ends;
} flwk_player;

/* reload.c: loads the file, and shows it if it is sound. */
void flwk_player_load(flwk_player *player);

/* reload.c: what a reload's first frame need not wait for: the timeline's length and markers, and
 * freeing the last version. */
void flwk_player_finish_reload(flwk_player *player);

/* reload.c: reloads once a save has settled, and reports errors. Gives the seconds to the next
 * look. */
double flwk_player_watch(flwk_player *player);

/* reload.c: makes any new messages the error, to be reported after `delay` seconds. */
void flwk_player_collect_errors(flwk_player *player, double delay);

static inline bool flwk_player_shows_error(const flwk_player *player) {
    return player->error[0] && player->error_due == 0;
}

/* transport.c */
void flwk_player_fit_span(flwk_player *player);
void flwk_player_seek(flwk_player *player, double time);
void flwk_player_advance(flwk_player *player, double seconds);
void flwk_player_step(flwk_player *player, int frames);
void flwk_player_go_to_marker(flwk_player *player, int direction);
void flwk_player_change_speed(flwk_player *player, int notches);
bool flwk_player_is_running(const flwk_player *player);

/* view.c: makes what drawing the effect needs. NULL stands for no effect. */
bool flwk_player_prepare(flwk_player *player, const flwk_effect *effect);
bool flwk_player_draw(flwk_player *player);
void flwk_player_close_view(flwk_player *player);

/* controls.c */
void flwk_player_handle(flwk_player *player, const SDL_Event *event);

/* controls.c: what to press, and what it does. The last row is NULLs. */
extern const char *const flwk_player_keys[][2];

/* hud.c */
void flwk_player_draw_hud(const flwk_player *player);
void flwk_player_notify(flwk_player *player, const char *format, ...) FLWK_PRINTF(2, 3);
flwk_rectangle flwk_player_bar(const flwk_player *player);
/* Within the bar, right of the pause button. */
flwk_rectangle flwk_player_track(const flwk_player *player);

#endif
