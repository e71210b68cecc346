/* Reads an object's placement from another block, as in `rock.position`. */
#include "base/hash.h"
#include "effect/blocks.h"
#include "effect/expressions.h"

#include <string.h>

flwk_node *flwk_read_object(flwk_compiler *c, flwk_cursor *at, flwk_declaration *object,
                            flwk_name property) {
    const char *name = object->statement->name.text;
    flwk_near_miss miss = {.typed = property.text};
    flwk_property_id id = FLWK_PROPERTY_POSITION;
    for (; id <= FLWK_PROPERTY_SCALE && strcmp(flwk_properties[id].name, property.text) != 0;
         id++) {
        flwk_near_miss_offer(&miss, flwk_properties[id].name);
    }
    const flwk_context *reader = at->scope->context;
    const flwk_play *play = flwk_play_of(c, reader);
    if (object->module != play->module && flwk_may_change(c, at, property.span, name, "may move")) {
        flwk_reject(c, at, property.span, NULL,
                    "'%s' is in an imported file, which places nothing: share the value with 'let'",
                    name);
        return NULL;
    }
    if (object->kind != FLWK_DECLARES_OBJECT || id > FLWK_PROPERTY_SCALE) {
        flwk_reject(c, at, property.span, id > FLWK_PROPERTY_SCALE ? miss.best : NULL,
                    "of another block, only an object's position, rotation and scale can be read");
        return NULL;
    }
    if (!flwk_may_change(c, at, property.span, name, "may move")) {
        return NULL;
    }
    flwk_draft *draft = flwk_find_draft(c, play, object);
    if (draft->busy[id]) {
        flwk_reject(c, at, property.span, NULL, "'%s.%s' depends on itself", name, property.text);
        return NULL;
    }
    bool per_frame = reader->phase > FLWK_PHASE_FRAME && reader->phase != FLWK_PHASE_CHECK;
    flwk_phase phase = per_frame ? FLWK_PHASE_FRAME : reader->phase;
    bool borrowed = reader->draft != draft || reader->borrowed;
    /* Worked out once for each way to read it, or a chain of objects would multiply the reads. */
    const int way[] = {
        id, phase, reader->clock_rate, borrowed, c->effect->color_space, c->stand_ins != NULL};
    uint64_t key = flwk_hash_bytes(flwk_hash_pointer(draft), way, sizeof way);
    flwk_node *node = flwk_map_get(&c->lets, key);
    if (node) {
        return node;
    }
    flwk_scope *scope = flwk_draft_scope(c, draft, phase, reader->clock_rate);
    scope->context->borrowed = borrowed;
    draft->busy[id] = true;
    node = flwk_property_node(c, scope, id);
    draft->busy[id] = false;
    if (!c->muted) {
        flwk_map_put(c->arena, &c->lets, key, node);
    }
    return node;
}
