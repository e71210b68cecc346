/* Fetches a record's and a row's values from the data textures, as a stage first needs each. */
#include "base/hash.h"
#include "shader/printer.h"

/* Where a stored value lies. */
typedef struct address {
    bool of_birth;
    int offset;
} address;

static const char *load_texel(flwk_shader_stage *s, bool of_birth, int texel) {
    static const char *const textures[] = {"frames", "births"};
    flwk_arena *arena = s->loads.arena;
    uint64_t key = flwk_hash_add(of_birth, 2 * (uint64_t)texel);
    const char *name = flwk_map_get(&s->texels, key);
    if (name) {
        return name;
    }
    flwk_need_helper(s->body.unit, FLWK_HELPER_TEXEL_AT);
    if (flwk_first_need(s->body.unit, &textures[of_birth])) {
        FLWK_TEXT_ADD(&s->body.unit->declarations, "uniform sampler2D ", textures[of_birth], ";\n");
    }
    const char *number = flwk_arena_decimal(arena, (unsigned)texel);
    const char *read = FLWK_JOIN(arena, "texelFetch(", textures[of_birth], ", texel_at(item.",
                                 of_birth ? "x + " : "y + ", number, "), 0)");
    name = flwk_declare(&s->body, &s->loads, "vec4",
                        FLWK_JOIN(arena, of_birth ? "birth" : "frame", number), read);
    flwk_map_put(arena, &s->texels, key, name);
    return name;
}

static const char *load_value(flwk_body *body, const flwk_node *node) {
    flwk_shader_stage *s = body->user;
    flwk_arena *arena = s->loads.arena;
    const address *at = flwk_map_get(&s->addresses, flwk_hash_pointer(node));
    const char *type = flwk_type_name(node->type), *letters = "xyzw";
    int size = flwk_type_size(node->type), first = at->offset % 4;
    const char *value = load_texel(s, at->of_birth, at->offset / 4);
    if (first + size > 4) {
        const char *next = load_texel(s, at->of_birth, at->offset / 4 + 1);
        value = flwk_arena_format(arena, "%s(%s.%s, %s.%.*s)", type, value, letters + first, next,
                                  first + size - 4, letters);
    } else if (size < 4) {
        value =
            FLWK_JOIN(arena, value, ".", flwk_arena_string(arena, letters + first, (size_t)size),
                      node->type == FLWK_BOOL ? " != 0.0" : "");
    }
    const char *name = flwk_describe_node(arena, node);
    if (node->op == FLWK_OP_INPUT && at->of_birth && node->input != FLWK_INPUT_INDEX &&
        node->input != FLWK_INPUT_STORED) {
        name = FLWK_JOIN(arena, "birth_", name);
    }
    return flwk_declare(body, &s->loads, type, name, value);
}

static void give_stored(flwk_shader_stage *s, const flwk_nodes *values, bool of_birth) {
    address at = {of_birth, 0};
    for (size_t i = 0; i < values->count; i++) {
        flwk_give(&s->body, values->items[i], NULL);
        flwk_map_put(s->loads.arena, &s->addresses, flwk_hash_pointer(values->items[i]),
                     flwk_arena_copy(s->loads.arena, &at, sizeof at));
        at.offset += flwk_type_size(values->items[i]->type);
    }
}

void flwk_begin_stage(flwk_shader_stage *s, flwk_unit *unit, const flwk_shader_graph *graph) {
    *s = (flwk_shader_stage){.body = flwk_begin_body(unit),
                             .loads = {.arena = unit->printer->arena}};
    s->body.supply = load_value;
    s->body.user = s;
    give_stored(s, &graph->birth_values, true);
    give_stored(s, &graph->frame_values, false);
}
