/* Describes how a layer moves, for `list` and for the effect that `extract` writes. */
#include "cli/earthbound/earthbound.h"

static json_t *describe_distortion(flwk_backdrop_distortion step) {
    static const char *const kinds[] = {"still", "horizontal", "interlaced", "vertical", "shear"};
    return json_pack("{ss si si si si si si si si si}", "kind", kinds[step.kind], "amplitude",
                     step.amplitude, "frequency", step.frequency, "speed", step.speed, "phase",
                     step.phase, "slope", step.slope, "amplitude_change", step.amplitude_change,
                     "frequency_change", step.frequency_change, "slope_change", step.slope_change,
                     "frames", step.frames);
}

static json_t *describe_scroll(flwk_backdrop_scroll step) {
    return json_pack("{ss s[ii] s[ii] si}", "kind", "move", "speed", step.speed[0], step.speed[1],
                     "acceleration", step.acceleration[0], step.acceleration[1], "frames",
                     step.frames);
}

static json_t *describe_cycle(flwk_backdrop_cycle cycle) {
    return json_pack("{ss si si}", "kind", cycle.kind == FLWK_CYCLE_ROTATE ? "rotate" : "bounce",
                     "first", cycle.first, "last", cycle.last);
}

/* Once anything has failed, the list is NULL. */
static json_t *append(json_t *list, json_t *item) {
    if (json_array_append_new(list, item) != 0) {
        json_decref(list);
        return NULL;
    }
    return list;
}

json_t *flwk_describe_animation(const flwk_backdrop_layer *layer) {
    json_t *cycles = json_array(), *scrolls = json_array(), *distortions = json_array();
    for (int i = 0; i < layer->cycle_count; i++) {
        cycles = append(cycles, describe_cycle(layer->cycles[i]));
    }
    for (int i = 0; i < layer->scroll_count; i++) {
        scrolls = append(scrolls, describe_scroll(layer->scrolls[i]));
    }
    for (int i = 0; i < layer->distortion_count; i++) {
        distortions = append(distortions, describe_distortion(layer->distortions[i]));
    }
    return json_pack("{so si so so}", "cycle", cycles, "cycle_every", layer->cycle_every, "scroll",
                     scrolls, "distortion", distortions);
}
