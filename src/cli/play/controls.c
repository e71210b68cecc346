/* What the keys and the mouse do. */
#include "cli/play/player.h"

const char *const flwk_player_keys[][2] = {
    {"Space", "pause or play"},
    {"Left, Right", "step a frame; with Shift, ten"},
    {"Page Up, Page Down", "previous or next marker"},
    {"Up, Down", "faster, slower"},
    {"R, Home", "restart"},
    {"N", "next seed; with Shift, previous"},
    {"drag", "orbit; on the bar, scrub"},
    {"right or Shift drag", "pan"},
    {"wheel", "zoom"},
    {"C", "the file's own camera"},
    {"B", "dark, daylight or checker"},
    {"G", "grid, and a ball 1 m across"},
    {"O", "overdraw"},
    {"Tab", "hide the bar"},
    {"H, F1", "this help"},
    {"Q, Esc", "quit"},
    {NULL, NULL},
};

static void change_scenery(flwk_player *player) {
    static const char *const names[FLWK_SCENERIES] = {"Dark", "Daylight", "Checker"};
    player->scenery = (player->scenery + 1) % FLWK_SCENERIES;
    flwk_player_notify(player, "%s", names[player->scenery]);
}

static void press_once(flwk_player *player, SDL_Keycode key) {
    switch (key) {
    case SDLK_SPACE: player->paused = !player->paused; break;
    case SDLK_HOME:
    case SDLK_r: flwk_player_seek(player, 0); break;
    case SDLK_c:
        player->orbit = (flwk_orbit){.right = player->orbit.right, .up = player->orbit.up};
        break;
    case SDLK_b: change_scenery(player); break;
    case SDLK_g: player->shows_guides = !player->shows_guides; break;
    case SDLK_o: player->shows_overdraw = !player->shows_overdraw; break;
    case SDLK_TAB: player->hides_bar = !player->hides_bar; break;
    case SDLK_F1:
    case SDLK_h: player->shows_help = !player->shows_help; break;
    case SDLK_q: player->quits = true; break;
    case SDLK_ESCAPE:
        player->quits = !player->shows_help;
        player->shows_help = false;
        break;
    default: break;
    }
}

static void press(flwk_player *player, const SDL_KeyboardEvent *event) {
    bool shifted = event->keysym.mod & KMOD_SHIFT;
    switch (event->keysym.sym) {
    case SDLK_LEFT: flwk_player_step(player, shifted ? -10 : -1); break;
    case SDLK_RIGHT: flwk_player_step(player, shifted ? 10 : 1); break;
    case SDLK_PAGEUP: flwk_player_go_to_marker(player, -1); break;
    case SDLK_PAGEDOWN: flwk_player_go_to_marker(player, 1); break;
    case SDLK_UP: flwk_player_change_speed(player, 1); break;
    case SDLK_DOWN: flwk_player_change_speed(player, -1); break;
    case SDLK_n:
        player->variation.seed += shifted ? -(uint64_t)(player->variation.seed > 0) : 1;
        player->reload_wanted = true;
        break;
    default:
        /* Alt-Tab and its kin belong to the desktop. */
        if (!event->repeat && !(event->keysym.mod & (KMOD_ALT | KMOD_GUI))) {
            press_once(player, event->keysym.sym);
        }
    }
}

static void scrub(flwk_player *player, double x) {
    flwk_rectangle track = flwk_player_track(player);
    flwk_player_seek(player, fmin((x - track.x) / track.width, 1) * player->span);
}

static void click(flwk_player *player, const SDL_MouseButtonEvent *event) {
    double x = event->x * player->window.mouse_units, y = event->y * player->window.mouse_units;
    if (event->button != SDL_BUTTON_LEFT) {
        player->drag = FLWK_DRAG_PAN;
    } else if (player->hides_bar || y < flwk_player_bar(player).y) {
        player->drag = flwk_sdl.GetModState() & KMOD_SHIFT ? FLWK_DRAG_PAN : FLWK_DRAG_TURN;
    } else if (x < flwk_player_track(player).x - 8) {
        player->paused = !player->paused;
    } else {
        player->drag = FLWK_DRAG_SCRUB;
        scrub(player, x);
    }
}

static void drag(flwk_player *player, const SDL_MouseMotionEvent *event) {
    double heights = player->window.mouse_units / player->window.height;
    if (player->drag == FLWK_DRAG_SCRUB) {
        scrub(player, event->x * player->window.mouse_units);
    } else {
        (player->drag == FLWK_DRAG_PAN ? flwk_orbit_pan : flwk_orbit_turn)(
            &player->orbit, event->xrel * heights, event->yrel * heights);
    }
}

void flwk_player_handle(flwk_player *player, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT: player->quits = true; break;
    case SDL_WINDOWEVENT: flwk_window_measure(&player->window); break;
    case SDL_KEYDOWN: press(player, &event->key); break;
    case SDL_MOUSEWHEEL: flwk_orbit_zoom(&player->orbit, event->wheel.preciseY); break;
    case SDL_MOUSEBUTTONDOWN: click(player, &event->button); break;
    case SDL_MOUSEBUTTONUP: player->drag = FLWK_DRAG_NONE; break;
    case SDL_MOUSEMOTION:
        if (player->drag == FLWK_DRAG_NONE) {
            return;
        }
        drag(player, &event->motion);
        break;
    default: return;
    }
    player->needs_drawing = true;
}
