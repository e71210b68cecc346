/* Textures, meshes and backdrops: from the host's loader, or made by an expression. */
#ifndef FLWK_EFFECT_ASSETS_H
#define FLWK_EFFECT_ASSETS_H

#include "effect/compiler.h"

/* Packs store these numbers. */
typedef enum flwk_asset_kind {
    FLWK_ASSET_TEXT,
    FLWK_ASSET_PICTURE,
    FLWK_ASSET_MESH
} flwk_asset_kind;

/* A request to the loader. On failure `bytes` is NULL and `failure` says why. */
struct flwk_asset {
    flwk_asset_kind kind;
    bool may_be_pack;   /* only the main file may */
    bool only_measures; /* a picture then gives its `size`, and fails */
    flwk_arena *arena;
    void *bytes;
    size_t size;
    int width, height, bits;
    flwk_indexed indexed;
    size_t vertex_count, triangle_count; /* `bytes` holds the vertices, then the indices */
    uint64_t identity;
    const char *earlier_path; /* by which the same text has been read already, or NULL */
    bool out_of_memory;
    char failure[200];
};

/* paths.c */
bool flwk_is_absolute(const char *path);
const char *flwk_resolve_path(flwk_compiler *c, const flwk_module *from, const char *written);

/* paths.c: where the randomness of the file that `written` leads to comes from. */
uint64_t flwk_file_site(flwk_compiler *c, const flwk_module *from, const char *written);

/* assets.c */
flwk_asset flwk_request(flwk_compiler *c, const char *path, flwk_asset_kind kind);
void flwk_ask_loader(flwk_compiler *c, const char *path, flwk_asset *asset);
void *flwk_scratch(flwk_compiler *c, size_t size);

/* spending.c */
void flwk_spend(flwk_compiler *c, flwk_span span, double bytes, double work);

/* load.c: an error in the main file as a whole. */
void flwk_reject_main(flwk_compiler *c, const flwk_effect_desc *desc, const char *reason);

/* textures.c */
flwk_value flwk_make_texture(flwk_compiler *c, flwk_declaration *declaration);
flwk_value flwk_add_texture(flwk_compiler *c, flwk_texture *texture);
void flwk_allocate_texels(flwk_compiler *c, flwk_texture *texture, flwk_span span);

/* textures.c: a property's constant; NULL where it is not set, or wrong. */
const flwk_node *flwk_texture_option(flwk_compiler *c, flwk_declaration *declaration,
                                     flwk_property_id id);

/* painting.c: fills a texture from its `color`. `mixed` is as for flwk_take_picture. */
bool flwk_paint(flwk_compiler *c, flwk_declaration *declaration, flwk_texture *texture, bool mixed);
flwk_scope *flwk_canvas_scope(flwk_compiler *c, flwk_declaration *declaration);
double flwk_canvas_work(flwk_compiler *c, const flwk_program *program, const flwk_nodes *outputs);
flwk_node *flwk_as_rgba(flwk_graph *graph, flwk_node *color);

/* meshes.c */
flwk_value flwk_make_mesh(flwk_compiler *c, flwk_scope *canvas, const flwk_expr *expr);
flwk_value flwk_call_surface(flwk_compiler *c, flwk_cursor *at, const flwk_expr *call);
const flwk_mesh *flwk_quad(flwk_compiler *c);
const flwk_mesh *flwk_band_mesh(flwk_compiler *c, int segments);
flwk_mesh *flwk_new_mesh(flwk_compiler *c, flwk_span span, int vertex_count, int index_count);

/* pictures.c: fills a texture from the file or the atlas that its declaration names. `mixed` says
 * that its texels will be averaged, whatever its filter. */
bool flwk_take_picture(flwk_compiler *c, flwk_declaration *declaration, flwk_texture *texture,
                       bool mixed);

/* texture_reads.c, lotteries.c: built-in functions. */
typedef flwk_value flwk_builtin_call(flwk_compiler *c, flwk_cursor *at, const flwk_expr *call);
flwk_builtin_call flwk_call_read, flwk_call_sample_nearest, flwk_call_texture_fact,
    flwk_call_wrapped_uv, flwk_call_mipmap_level, flwk_call_sample_stored, flwk_call_texel_lottery,
    flwk_call_mesh_table;

/* scene.c: the textures that std/ knows as `_scene_color` and `_scene_depth`. */
flwk_value flwk_read_scene(flwk_compiler *c, flwk_cursor *at, flwk_name name);

enum { FLWK_MAX_STEP_FIELDS = 9 };

/* What a property such as `scroll` is made of: calls whose arguments are whole numbers. */
typedef struct flwk_step_syntax {
    flwk_property_id property;
    const char *list; /* the call that joins several */
    int most;
    const char *kinds; /* in the order of their enum */
    size_t required;
    struct flwk_step_field {
        const char *name;
        flwk_type type;
        double low, high;
    } fields[FLWK_MAX_STEP_FIELDS];
} flwk_step_syntax;

/* backdrops.c */
extern const flwk_step_syntax *const flwk_step_syntaxes[3];
flwk_value flwk_make_backdrop(flwk_compiler *c, flwk_declaration *declaration);

/* backdrop_pictures.c: sets a layer's picture and palette. `palette` may be NULL. */
void flwk_index_picture(flwk_compiler *c, flwk_span span, const flwk_texture *picture,
                        const flwk_texture *palette, flwk_backdrop_layer *layer);

/* mesh_files.c */
flwk_value flwk_load_mesh(flwk_compiler *c, const flwk_module *from, const flwk_expr *written);

#endif
