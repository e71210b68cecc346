#include "earthbound/motion.h"

#include <string.h>

/* 128 sin(2 pi i / 256), truncated toward zero and kept within 127. */
static const int8_t sine[256] = {
    0,    3,    6,    9,    12,   15,   18,   21,   24,   28,   31,   34,   37,   40,   43,   46,
    48,   51,   54,   57,   60,   63,   65,   68,   71,   73,   76,   78,   81,   83,   85,   88,
    90,   92,   94,   96,   98,   100,  102,  104,  106,  108,  109,  111,  112,  114,  115,  117,
    118,  119,  120,  121,  122,  123,  124,  124,  125,  126,  126,  127,  127,  127,  127,  127,
    127,  127,  127,  127,  127,  127,  126,  126,  125,  124,  124,  123,  122,  121,  120,  119,
    118,  117,  115,  114,  112,  111,  109,  108,  106,  104,  102,  100,  98,   96,   94,   92,
    90,   88,   85,   83,   81,   78,   76,   73,   71,   68,   65,   63,   60,   57,   54,   51,
    48,   46,   43,   40,   37,   34,   31,   28,   24,   21,   18,   15,   12,   9,    6,    3,
    0,    -3,   -6,   -9,   -12,  -15,  -18,  -21,  -24,  -28,  -31,  -34,  -37,  -40,  -43,  -46,
    -48,  -51,  -54,  -57,  -60,  -63,  -65,  -68,  -71,  -73,  -76,  -78,  -81,  -83,  -85,  -88,
    -90,  -92,  -94,  -96,  -98,  -100, -102, -104, -106, -108, -109, -111, -112, -114, -115, -117,
    -118, -119, -120, -121, -122, -123, -124, -124, -125, -126, -126, -127, -127, -127, -127, -127,
    -127, -127, -127, -127, -127, -127, -126, -126, -125, -124, -124, -123, -122, -121, -120, -119,
    -118, -117, -115, -114, -112, -111, -109, -108, -106, -104, -102, -100, -98,  -96,  -94,  -92,
    -90,  -88,  -85,  -83,  -81,  -78,  -76,  -73,  -71,  -68,  -65,  -63,  -60,  -57,  -54,  -51,
    -48,  -46,  -43,  -40,  -37,  -34,  -31,  -28,  -24,  -21,  -18,  -15,  -12,  -9,   -6,   -3};

/* The lengths of a sequence's steps. */
typedef struct timeline {
    uint16_t frames[FLWK_BACKDROP_MAX_STEPS];
    int count;
} timeline;

typedef struct moment {
    uint64_t laps; /* times that the whole sequence has played */
    int step;
    uint64_t age; /* frames since the step began */
} moment;

static moment find_moment(const timeline *steps, uint64_t frame) {
    uint64_t lap = 0;
    bool repeats = true;
    for (int i = 0; i < steps->count; i++) {
        lap += steps->frames[i];
        repeats = repeats && steps->frames[i] != 0;
    }
    moment now = {.age = frame};
    if (repeats && lap > 0) {
        now = (moment){.laps = frame / lap, .age = frame % lap};
    }
    while (steps->frames[now.step] != 0 && now.age >= steps->frames[now.step]) {
        now.age -= steps->frames[now.step++];
    }
    return now;
}

/* How far a step goes in its first frames. Overflow spoils only bits above the 16 that count. */
static uint64_t travel(const flwk_backdrop_scroll *step, int axis, uint64_t frames) {
    return frames * (uint64_t)step->speed[axis] +
           frames * (frames + 1) / 2 * (uint64_t)step->acceleration[axis];
}

flwk_scroll_position flwk_scroll_at(const flwk_backdrop_layer *layer, uint64_t frame) {
    timeline steps = {.count = layer->scroll_count};
    for (int i = 0; i < steps.count; i++) {
        steps.frames[i] = layer->scrolls[i].frames;
    }
    moment now = find_moment(&steps, frame);
    uint64_t position[2] = {0, 0};
    for (int i = 0; i < steps.count; i++) {
        const flwk_backdrop_scroll *step = &layer->scrolls[i];
        for (int axis = 0; axis < 2; axis++) {
            position[axis] += (now.laps + (i < now.step)) * travel(step, axis, step->frames);
            position[axis] += i == now.step ? travel(step, axis, now.age + 1) : 0;
        }
    }
    return (flwk_scroll_position){(uint16_t)position[0], (uint16_t)position[1]};
}

static moment distortion_moment(const flwk_backdrop_layer *layer, uint64_t frame) {
    timeline steps = {.count = layer->distortion_count};
    for (int i = 0; i < steps.count; i++) {
        steps.frames[i] = layer->distortions[i].frames;
    }
    return find_moment(&steps, frame);
}

flwk_backdrop_distortion flwk_distortion_at(const flwk_backdrop_layer *layer, uint64_t frame) {
    if (layer->distortion_count == 0) {
        return (flwk_backdrop_distortion){0};
    }
    moment now = distortion_moment(layer, frame);
    flwk_backdrop_distortion wave = layer->distortions[now.step];
    if (wave.kind != FLWK_DISTORTION_STILL) {
        uint64_t changes = now.age + 1;
        wave.amplitude = (uint16_t)(wave.amplitude + changes * (uint64_t)wave.amplitude_change);
        wave.frequency = (uint16_t)(wave.frequency + changes * (uint64_t)wave.frequency_change);
        wave.slope = (int16_t)((uint64_t)wave.slope + changes * (uint64_t)wave.slope_change);
        wave.phase = (uint8_t)(wave.phase + changes * (uint64_t)wave.speed);
    }
    return wave;
}

/* The latest frame that the layer's `distort_on` allows. */
static uint64_t latest_turn(const flwk_backdrop_layer *layer, uint64_t frame) {
    flwk_distort_on skipped = frame % 2 ? FLWK_DISTORT_ON_EVEN : FLWK_DISTORT_ON_ODD;
    return frame > 0 && layer->distort_on == skipped ? frame - 1 : frame;
}

/* The frame whose offsets are still in use. Still steps make none, so the search goes back past
 * them. Two laps hold every pairing of step and parity; beyond them only frame 0 is different. */
static uint64_t frame_of_offsets(const flwk_backdrop_layer *layer, uint64_t frame) {
    for (int passed = 0; passed <= 2 * layer->distortion_count; passed++) {
        frame = latest_turn(layer, frame);
        moment then = distortion_moment(layer, frame);
        if (layer->distortions[then.step].kind != FLWK_DISTORTION_STILL) {
            return frame;
        }
        if (then.age == frame) {
            break;
        }
        frame -= then.age + 1;
    }
    return 0;
}

/* The offset of each row, scrolling included, as made on `frame`. */
static void make_offsets(const flwk_backdrop_layer *layer, uint64_t frame, uint8_t *offsets) {
    flwk_backdrop_distortion wave = flwk_distortion_at(layer, frame);
    if (wave.kind == FLWK_DISTORTION_STILL) {
        memset(offsets, 0, FLWK_BACKDROP_HEIGHT);
        return;
    }
    flwk_scroll_position scroll = flwk_scroll_at(layer, frame);
    bool sloped = wave.kind == FLWK_DISTORTION_VERTICAL || wave.kind == FLWK_DISTORTION_SHEAR;
    bool interlaced = wave.kind == FLWK_DISTORTION_INTERLACED || wave.kind == FLWK_DISTORTION_SHEAR;
    uint16_t angle = (uint16_t)(wave.phase * 256 + (sloped ? 0 : scroll.y & 0xFF00));
    uint16_t base = (sloped ? scroll.y : scroll.x) & 0xFF00;
    for (int row = 0; row < FLWK_BACKDROP_HEIGHT; row++) {
        int swing = (uint16_t)((wave.amplitude >> 8) * sine[angle >> 8]) >> 8;
        base += sloped ? wave.slope : 0;
        offsets[row] = (uint8_t)((base >> 8) + (interlaced && row % 2 ? -swing : swing));
        angle += wave.frequency;
    }
}

static void order_colors(const flwk_backdrop_layer *layer, uint64_t frame, uint8_t *order) {
    for (int i = 0; i < FLWK_BACKDROP_COLORS; i++) {
        order[i] = (uint8_t)i;
    }
    uint64_t moves = layer->cycle_every ? frame / layer->cycle_every : 0;
    for (int c = 0; c < layer->cycle_count; c++) {
        flwk_backdrop_cycle cycle = layer->cycles[c];
        int count = cycle.last - cycle.first + 1;
        int shift = (int)(moves % (uint64_t)(2 * count));
        for (int i = 0; i < count; i++) {
            int rotated = (i + 2 * count - shift) % count;
            int unfolded = (i + shift) % (2 * count);
            int bounced = unfolded < count ? unfolded : 2 * count - 1 - unfolded;
            order[cycle.first + i] =
                (uint8_t)(cycle.first + (cycle.kind == FLWK_CYCLE_ROTATE ? rotated : bounced));
        }
    }
}

void flwk_layer_pose_at(const flwk_backdrop_layer *layer, uint64_t frame, flwk_layer_pose *pose) {
    order_colors(layer, frame, pose->order);
    flwk_scroll_position scroll = flwk_scroll_at(layer, frame);
    memset(pose->column, scroll.x >> 8, sizeof pose->column);
    memset(pose->line, scroll.y >> 8, sizeof pose->line);
    flwk_distortion_kind kind = flwk_distortion_at(layer, frame).kind;
    if (kind != FLWK_DISTORTION_STILL) {
        make_offsets(layer, frame_of_offsets(layer, frame),
                     kind == FLWK_DISTORTION_VERTICAL ? pose->line : pose->column);
    }
    /* The console never shows its line 0. */
    for (int row = 0; row < FLWK_BACKDROP_HEIGHT; row++) {
        pose->line[row] += row + 1;
    }
}
