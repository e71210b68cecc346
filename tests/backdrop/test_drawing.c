/* The closed form and every painter, against a model that steps frame by frame as the game does. */
#include "earthbound/painter.h"
#include "support/dice.h"
#include "support/test.h"

#include <string.h>

enum { SIZE = FLWK_BACKDROP_PICTURE_SIZE, HEIGHT = FLWK_BACKDROP_HEIGHT };

typedef struct countdown {
    int left, firings;
} countdown;

typedef struct model {
    const flwk_backdrop_layer *layer;
    countdown cycle, scroll, distortion;
    uint16_t shown[FLWK_BACKDROP_COLORS];
    flwk_backdrop_scroll move;
    uint16_t position[2];
    flwk_backdrop_distortion wave;
    int table[HEIGHT];
} model;

static model start_model(const flwk_backdrop_layer *layer) {
    model state = {.layer = layer, .cycle.left = 1, .scroll.left = 1, .distortion.left = 1};
    memcpy(state.shown, layer->palette, sizeof state.shown);
    return state;
}

static bool fires(countdown *timer) {
    return timer->left > 0 && --timer->left == 0;
}

static void update_palette(model *state) {
    const flwk_backdrop_layer *layer = state->layer;
    int k = state->cycle.firings++;
    state->cycle.left = layer->cycle_every;
    for (int c = 0; c < layer->cycle_count; c++) {
        int first = layer->cycles[c].first, n = layer->cycles[c].last - first + 1;
        for (int i = 0; i < n; i++) {
            int j = ((i - k) % n + n) % n;
            if (layer->cycles[c].kind == FLWK_CYCLE_BOUNCE) {
                j = (i + k) % (2 * n);
                j = j >= n ? 2 * n - 1 - j : j;
            }
            state->shown[first + i] = layer->palette[first + j];
        }
    }
}

static int floor_256(int value) {
    return (int)floor(value / 256.0);
}

static void build_table(model *state) {
    flwk_backdrop_distortion wave = state->wave;
    int type = wave.kind, sx = state->position[0] >> 8, sy = state->position[1] >> 8;
    for (int r = 0; r < HEIGHT; r++) {
        int p = wave.phase + (type <= 2 ? sy : 0);
        int sine = (int)(128 * sin(2 * M_PI * ((p * 256 + r * wave.frequency) >> 8 & 255) / 256));
        sine = sine > 127 ? 127 : sine < -127 ? -127 : sine;
        int w = floor_256((wave.amplitude >> 8) * sine);
        w = r % 2 && (type == 2 || type >= 4) ? -w : w;
        state->table[r] = w + (type <= 2 ? sx : floor_256(sy * 256 + (r + 1) * wave.slope));
    }
}

static void update(model *state, int frame) {
    const flwk_backdrop_layer *layer = state->layer;
    if (fires(&state->cycle)) {
        update_palette(state);
    }
    if (fires(&state->scroll) && layer->scroll_count > 0) {
        state->move = layer->scrolls[state->scroll.firings++ % layer->scroll_count];
        state->scroll.left = state->move.frames;
    }
    for (int axis = 0; axis < 2; axis++) {
        state->move.speed[axis] += state->move.acceleration[axis];
        state->position[axis] += state->move.speed[axis];
    }
    flwk_backdrop_distortion *wave = &state->wave;
    if (fires(&state->distortion) && layer->distortion_count > 0) {
        *wave = layer->distortions[state->distortion.firings++ % layer->distortion_count];
        state->distortion.left = wave->frames;
    }
    if (wave->kind != FLWK_DISTORTION_STILL) {
        wave->frequency += wave->frequency_change;
        wave->amplitude += wave->amplitude_change;
        wave->phase += wave->speed;
        wave->slope += wave->slope_change;
        if (frame == 0 || layer->distort_on == FLWK_DISTORT_ON_ALL ||
            layer->distort_on == (frame % 2 ? FLWK_DISTORT_ON_ODD : FLWK_DISTORT_ON_EVEN)) {
            build_table(state);
        }
    }
}

static int index_at(const model *state, int column, int row) {
    int h = state->position[0] >> 8, v = state->position[1] >> 8;
    if (state->wave.kind != FLWK_DISTORTION_STILL) {
        *(state->wave.kind == FLWK_DISTORTION_VERTICAL ? &v : &h) = state->table[row];
    }
    return state->layer->picture[((row + 1 + v) & 255) * SIZE + ((column + h) & 255)];
}

static void draw_model(const model layers[2], int letterbox, uint8_t *rgba) {
    for (int row = 0; row < HEIGHT; row++) {
        bool barred = letterbox > 0 && (row <= letterbox - 2 || row >= HEIGHT - letterbox);
        for (int column = 0; column < FLWK_BACKDROP_WIDTH; column++, rgba += 4) {
            int front = index_at(&layers[0], column, row);
            int sub = layers[1].layer->picture ? index_at(&layers[1], column, row) : 0;
            for (int c = 0; c < 3; c++) {
                int level = front ? layers[0].shown[front] >> 5 * c & 31 : 0;
                level = sub ? (level + (layers[1].shown[sub] >> 5 * c & 31)) >> 1 : level;
                rgba[c] = barred ? 0 : (uint8_t)(level << 3 | level >> 2);
            }
            rgba[3] = 255;
        }
    }
}

static uint16_t random_frames(dice *d) {
    return (uint16_t)(roll(d, 12) == 0 ? 0 : 1 + roll(d, roll(d, 2) ? 2 : 9));
}

static flwk_backdrop_layer random_layer(dice *d, const uint8_t *picture) {
    flwk_backdrop_layer layer;
    for (size_t i = 0; i < sizeof layer; i++) {
        ((uint8_t *)&layer)[i] = (uint8_t)roll(d, 256);
    }
    layer.picture = picture;
    layer.cycle_count = roll(d, FLWK_BACKDROP_MAX_CYCLES + 1);
    layer.cycle_every = (uint16_t)roll(d, 5);
    for (int i = 0; i < layer.cycle_count; i++) {
        layer.cycles[i].kind = roll(d, 2);
        layer.cycles[i].last = (uint8_t)roll(d, 16);
        layer.cycles[i].first = (uint8_t)roll(d, layer.cycles[i].last + 1);
    }
    layer.scroll_count = roll(d, roll(d, 4) ? 4 : FLWK_BACKDROP_MAX_STEPS + 1);
    layer.distortion_count = roll(d, roll(d, 4) ? 5 : FLWK_BACKDROP_MAX_STEPS + 1);
    for (int i = 0; i < FLWK_BACKDROP_MAX_STEPS; i++) {
        layer.scrolls[i].frames = random_frames(d);
        layer.distortions[i].frames = random_frames(d);
        layer.distortions[i].kind = roll(d, 3) ? roll(d, 5) : FLWK_DISTORTION_STILL;
    }
    layer.distort_on = roll(d, 3);
    return layer;
}

static uint8_t pictures[2][SIZE * SIZE];
static uint8_t expected[FLWK_BACKDROP_BYTES], drawn[FLWK_BACKDROP_BYTES + 1];

static int paint_pictures(void **state) {
    (void)state;
    dice d = {1};
    for (int i = 0; i < 2 * SIZE * SIZE; i++) {
        pictures[i % 2][i / 2] = (uint8_t)(roll(&d, 4) ? roll(&d, 16) : 0);
    }
    return 0;
}

static void expect_pose(const model *state, int seed, int frame) {
    flwk_layer_pose pose;
    flwk_layer_pose_at(state->layer, (uint64_t)frame, &pose);
    bool same = true;
    for (int i = 0; i < FLWK_BACKDROP_COLORS; i++) {
        same = same && state->layer->palette[pose.order[i]] == state->shown[i];
    }
    for (int row = 0; row < HEIGHT; row++) {
        same = same && index_at(state, 0, row) ==
                           state->layer->picture[pose.line[row] * SIZE + pose.column[row]];
    }
    if (!same) {
        fail_msg("seed %d differs on frame %d", seed, frame);
    }
}

TEST(seeking_gives_what_stepping_gives) {
    for (int seed = 0; seed < 400; seed++) {
        dice d = {(uint64_t)seed};
        flwk_backdrop_layer layer = random_layer(&d, pictures[0]);
        /* A few stay in one step until every sum has wrapped many times. */
        bool runs_long = seed < 8;
        if (runs_long) {
            layer.scroll_count = layer.distortion_count = 2;
            layer.scrolls[1].frames = layer.distortions[1].frames = seed % 2 ? 0 : 700;
        }
        model stepped = start_model(&layer);
        for (int frame = 0; frame < (runs_long ? 1500 : 60); frame++) {
            update(&stepped, frame);
            expect_pose(&stepped, seed, frame);
        }
    }
}

TEST(every_painter_gives_the_models_pixels) {
    const flwk_painter *painters;
    int painter_count = flwk_painters(&painters);
    for (int seed = 0; seed < 40; seed++) {
        static const int letterboxes[] = {0, 0, 1, 2, 48, 68, FLWK_BACKDROP_MAX_LETTERBOX};
        dice d = {(uint64_t)seed + 1000};
        flwk_backdrop backdrop = {.letterbox = letterboxes[seed % 7]};
        backdrop.main = random_layer(&d, pictures[0]);
        backdrop.second = random_layer(&d, seed % 3 ? pictures[1] : NULL);
        assert_null(flwk_backdrop_problem(&backdrop));
        model layers[] = {start_model(&backdrop.main), start_model(&backdrop.second)};
        for (int frame = 0; frame <= seed; frame++) {
            update(&layers[0], frame);
            update(&layers[1], frame);
        }
        draw_model(layers, backdrop.letterbox, expected);
        for (int i = 0; i < painter_count; i++) {
            memset(drawn, 1, sizeof drawn);
            /* At an odd address, which no instruction may mind. */
            flwk_backdrop_draw_with(&painters[i], &backdrop, (uint64_t)seed, drawn + 1);
            if (memcmp(drawn + 1, expected, sizeof expected) != 0) {
                fail_msg("%s differs with seed %d", painters[i].name, seed);
            }
        }
    }
}

/* Speeds wrap at 2^16 frames and their sums at 2^17, so with steps of 3 and 5 frames and a bounce
 * of three colours every 7, everything repeats after 2^20 x 21 frames. */
TEST(the_last_frames_repeat_the_first) {
    const uint64_t period = (1U << 20) * 21;
    for (int seed = 0; seed < 8; seed++) {
        dice d = {(uint64_t)seed};
        flwk_backdrop backdrop = {.main = random_layer(&d, pictures[0])};
        flwk_backdrop_layer *layer = &backdrop.main;
        layer->cycles[0] = (flwk_backdrop_cycle){FLWK_CYCLE_BOUNCE, 2, 4};
        layer->cycle_count = 1;
        layer->cycle_every = 7;
        layer->scroll_count = layer->distortion_count = 2;
        layer->scrolls[0].frames = layer->distortions[0].frames = 3;
        layer->scrolls[1].frames = layer->distortions[1].frames = seed % 2 ? 5 : 0;
        uint64_t late = UINT64_MAX - (uint64_t)seed / 2;
        flwk_backdrop_draw(&backdrop, period + late % period, expected);
        flwk_backdrop_draw(&backdrop, late, drawn);
        assert_memory_equal(drawn, expected, sizeof expected);
    }
}

#define expect_problem(change, word)                                                    \
    do {                                                                                \
        flwk_backdrop b = {.main.picture = pictures[0], .second.picture = pictures[1]}; \
        change;                                                                         \
        const char *problem = flwk_backdrop_problem(&b);                                \
        assert_true(problem &&strstr(problem, (word)));                                 \
    } while (0)

TEST(unsound_descriptions_are_named) {
    static uint8_t loud[SIZE * SIZE] = {[SIZE * SIZE - 1] = 16};
    expect_problem(b.main.picture = NULL, "no picture");
    expect_problem(b.second.picture = loud, "0 to 15");
    expect_problem(b.letterbox = -1, "letterbox");
    expect_problem(b.letterbox = 113, "letterbox");
    expect_problem(b.main.cycle_count = 3, "2 colour cycles");
    expect_problem(b.main.scroll_count = 17, "16 steps");
    expect_problem(b.second.distortion_count = -1, "16 steps");
    expect_problem((b.main.cycle_count = 1, b.main.cycles[0].first = 1), "upward");
    expect_problem((b.main.cycle_count = 1, b.main.cycles[0].last = 16), "upward");
    expect_problem((b.main.cycle_count = 1, b.main.cycles[0].kind = 2), "kind");
    expect_problem((b.main.distortion_count = 1, b.main.distortions[0].kind = 5), "kind");
    expect_problem(b.main.distort_on = 3, "even or odd");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seeking_gives_what_stepping_gives),
        cmocka_unit_test(every_painter_gives_the_models_pixels),
        cmocka_unit_test(the_last_frames_repeat_the_first),
        cmocka_unit_test(unsound_descriptions_are_named),
    };
    return cmocka_run_group_tests(tests, paint_pictures, NULL);
}
