/* For the fuzzers that read a ROM or a CoilSnake project. */
#ifndef FLWK_TESTS_FUZZ_GAMES_H
#define FLWK_TESTS_FUZZ_GAMES_H

#include "driver.h"

#include "earthbound/cartridge.h"

/* A refusal must say why, and whatever is read must be fit to draw. */
static inline void try_battle(flwk_game *game, flwk_game_battle battle) {
    static flwk_game_scene scene;
    static uint8_t frame[FLWK_BACKDROP_BYTES];
    flwk_failure failure = {{0}};
    bool was_read = flwk_game_read_scene(game, battle, &scene, &failure);
    require(was_read == !failure.message[0]);
    if (was_read) {
        require(!flwk_backdrop_problem(&scene.backdrop));
        flwk_backdrop_draw(&scene.backdrop, 1234, frame);
    }
}

/* Shows the first layer, and with `with_groups` the first group. */
static inline void try_game(const char *path, bool with_groups) {
    flwk_failure failure = {{0}};
    flwk_game *game = flwk_game_open(path, &failure);
    require((game != NULL) == !failure.message[0]);
    if (game && with_groups) {
        const flwk_game_battle *groups = flwk_game_groups(game, &failure);
        require((groups != NULL) == !failure.message[0]);
        try_battle(game, groups ? groups[0] : (flwk_game_battle){0});
    } else if (game) {
        try_battle(game, (flwk_game_battle){0});
    }
    flwk_game_close(game);
}

#endif
