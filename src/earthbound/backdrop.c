/* Checks a backdrop, and draws its frames. */
#include "base/memory.h"
#include "earthbound/painter.h"

#include <string.h>

static const char *layer_problem(const flwk_backdrop_layer *layer) {
    for (int i = 0; i < FLWK_BACKDROP_PICTURE_SIZE * FLWK_BACKDROP_PICTURE_SIZE; i++) {
        if (layer->picture[i] >= FLWK_BACKDROP_COLORS) {
            return "a picture may use only the colours 0 to 15";
        }
    }
    if ((unsigned)layer->cycle_count > FLWK_BACKDROP_MAX_CYCLES) {
        return "a layer has at most 2 colour cycles";
    }
    if ((unsigned)layer->scroll_count > FLWK_BACKDROP_MAX_STEPS ||
        (unsigned)layer->distortion_count > FLWK_BACKDROP_MAX_STEPS) {
        return "a sequence has at most 16 steps";
    }
    for (int i = 0; i < layer->cycle_count; i++) {
        flwk_backdrop_cycle cycle = layer->cycles[i];
        if ((unsigned)cycle.kind > FLWK_CYCLE_BOUNCE) {
            return "a colour cycle is of no known kind";
        }
        if (cycle.first > cycle.last || cycle.last >= FLWK_BACKDROP_COLORS) {
            return "a colour cycle must run upward, within the colours 0 to 15";
        }
    }
    for (int i = 0; i < layer->distortion_count; i++) {
        if ((unsigned)layer->distortions[i].kind > FLWK_DISTORTION_SHEAR) {
            return "a distortion is of no known kind";
        }
    }
    return (unsigned)layer->distort_on > FLWK_DISTORT_ON_ODD
               ? "a layer distorts on all, even or odd frames"
               : NULL;
}

const char *flwk_backdrop_problem(const flwk_backdrop *backdrop) {
    if (!backdrop->main.picture) {
        return "the main layer has no picture";
    }
    if ((unsigned)backdrop->letterbox > FLWK_BACKDROP_MAX_LETTERBOX) {
        return "the letterbox must be from 0 to 112 rows";
    }
    const char *problem = layer_problem(&backdrop->main);
    return problem || !backdrop->second.picture ? problem : layer_problem(&backdrop->second);
}

int flwk_painters(const flwk_painter **painters) {
#ifdef FLWK_X86_KERNELS
    static const flwk_painter all[] = {
        {"AVX2", flwk_paint_avx2}, {"SSSE3", flwk_paint_ssse3}, {"baseline", flwk_paint_baseline}};
    int best = __builtin_cpu_supports("avx2") ? 0 : __builtin_cpu_supports("ssse3") ? 1 : 2;
#else
    static const flwk_painter all[] = {{"baseline", flwk_paint_baseline}};
    int best = 0;
#endif
    *painters = all + best;
    return (int)FLWK_COUNT(all) - best;
}

static void pose_layer(const flwk_backdrop_layer *layer, uint64_t frame, flwk_posed_layer *posed) {
    posed->picture = layer->picture;
    flwk_layer_pose_at(layer, frame, &posed->pose);
    for (int i = 0; i < FLWK_BACKDROP_COLORS; i++) {
        unsigned color = i == 0 ? 0 : layer->palette[posed->pose.order[i]];
        for (int channel = 0; channel < 3; channel++) {
            posed->channels[channel][i] = color >> 5 * channel & 31;
        }
    }
}

static void paint_black(int top, int bottom, uint8_t *rgba) {
    static const uint8_t black[4] = {0, 0, 0, 255};
    for (int i = top * FLWK_BACKDROP_WIDTH; i < bottom * FLWK_BACKDROP_WIDTH; i++) {
        memcpy(rgba + 4 * i, black, 4);
    }
}

void flwk_backdrop_draw_with(const flwk_painter *painter, const flwk_backdrop *backdrop,
                             uint64_t frame, uint8_t *rgba) {
    flwk_posed_layer main_layer, second_layer;
    pose_layer(&backdrop->main, frame, &main_layer);
    if (backdrop->second.picture) {
        pose_layer(&backdrop->second, frame, &second_layer);
    }
    int top = backdrop->letterbox > 0 ? backdrop->letterbox - 1 : 0;
    int bottom = FLWK_BACKDROP_HEIGHT - backdrop->letterbox;
    paint_black(0, top, rgba);
    painter->paint(&main_layer, backdrop->second.picture ? &second_layer : NULL, top, bottom, rgba);
    paint_black(bottom, FLWK_BACKDROP_HEIGHT, rgba);
}

void flwk_backdrop_draw(const flwk_backdrop *backdrop, uint64_t frame, uint8_t *rgba) {
    const flwk_painter *painters;
    flwk_painters(&painters);
    flwk_backdrop_draw_with(&painters[0], backdrop, frame, rgba);
}
