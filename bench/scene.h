/* A world that plays one of the benchmark's effects, and the screen that shows it. */
#ifndef FLWK_BENCH_SCENE_H
#define FLWK_BENCH_SCENE_H

#include "screen.h"

/* Each field that is not zero changes what the file says. */
typedef struct flwk_scene_desc {
    const char *path;
    const char *rate, *size; /* the fountain's whole statements, as "rate = 25" */
    int height;              /* of the screen, in place of 720 */
    bool depth_sorted, stepped;
    bool has_depth;
    int grid_count; /* instances at half size, in rows of 40 */
} flwk_scene_desc;

typedef struct flwk_scene {
    flwk_effect *effect;
    flwk_world *world;
    flwk_instance *instances;
    int instance_count;
    flwk_camera camera;
    flwk_draw_list *list;
    flwk_screen screen;
    size_t allocations; /* by the effect, the world and the renderer */
} flwk_scene;

/* The scene must stay where it is until it is closed. */
void flwk_scene_open(flwk_scene *scene, const flwk_scene_desc *desc);
void flwk_scene_close(flwk_scene *scene);

/* Each of these ends by building the draw list. */
void flwk_scene_step(flwk_scene *scene);
void flwk_scene_seek(flwk_scene *scene, double time);

void flwk_scene_draw(flwk_scene *scene);
size_t flwk_scene_live(flwk_scene *scene);

#endif
