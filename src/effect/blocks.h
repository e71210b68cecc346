/* Compiles layers, objects and emitters. */
#ifndef FLWK_EFFECT_BLOCKS_H
#define FLWK_EFFECT_BLOCKS_H

#include "effect/compiler.h"

/* The words of `faces`. */
typedef enum flwk_faces { FLWK_FACES_BOTH, FLWK_FACES_FRONT, FLWK_FACES_BACK } flwk_faces;

/* A play's transform, and what its file sees through it. All NULL where it moves nothing. */
typedef struct flwk_space {
    flwk_node *outward[3], *inward[3]; /* rows of the matrices to its parent's space, and back */
    flwk_node *scale;
    flwk_node *inputs[FLWK_INPUT_COUNT];
} flwk_space;

/* A file being compiled: the main one, or one as a `play` places it. */
typedef struct flwk_play {
    flwk_module *module;
    flwk_timeline *timeline;
    flwk_color_space color_space;
    struct flwk_play *parent;
    struct flwk_draft *draft; /* the `play` block, in the parent */
    flwk_scope *scopes[2];    /* of that block, for a frame and for a birth */
    flwk_space *spaces[2];
} flwk_play;

/* What `draw` asks for. From FLWK_SHAPE_TRAIL on they are bands. */
typedef enum flwk_shape {
    FLWK_SHAPE_MESH,
    FLWK_SHAPE_BILLBOARD,
    FLWK_SHAPE_STRETCHED,
    FLWK_SHAPE_UPRIGHT,
    FLWK_SHAPE_FLAT,
    FLWK_SHAPE_TRAIL,
    FLWK_SHAPE_RIBBON,
    FLWK_SHAPE_STRIP
} flwk_shape;

/* A value that a record holds, though no birth formula says all of it. */
typedef struct flwk_state {
    flwk_node *stored, *initial, *next; /* as it is read, at birth, and after a step */
} flwk_state;

typedef struct flwk_launch {
    flwk_node *origin, *velocity, *gravity, *drag;
} flwk_launch;

/* Every vertex is at `point`, within `radius` of `centre`, and is then displaced. */
typedef struct flwk_hull {
    flwk_node *centre, *radius, *point, *displace;
} flwk_hull;

/* A block being compiled. */
typedef struct flwk_draft {
    flwk_declaration *declaration;
    flwk_play *play;   /* its file */
    flwk_block *block; /* NULL for a play, which has: */
    flwk_play *played;
    double start, duration, order;
    flwk_ticks end;
    int copies;
    double index_bound;
    flwk_scope *scopes[FLWK_PHASE_COUNT];
    flwk_node *births[FLWK_PROPERTY_TOTAL];
    bool busy[FLWK_PROPERTY_TOTAL];
    bool compiled, staged;
    flwk_node *whole_depth;
    flwk_hull hull;
    flwk_substitution *loosening; /* for its bounds */

    /* The rest is an emitter's. */
    flwk_shape shape;
    bool facing;
    flwk_launch launch;
    flwk_node *age, *offset, *position, *motion; /* `motion` is the present velocity */
    flwk_node *clock_age; /* which, unlike `age`, runs on while a trail outlives its particle */
    flwk_node *lifespan;  /* its `life`, unless a collision cuts that short */
    flwk_node *unmoved;   /* its position before the offset */
    flwk_node *shown_position; /* to a host that asks */
    flwk_node *scale;          /* of the world's space, where it is born into that */
    flwk_node *alive, *depth;

    FLWK_ARRAY(flwk_state) states; /* they lead its record */
    bool is_stepped;
    flwk_node *force, *surface, *bounce, *step_end; /* `surface` is the one near `step_end` */
    flwk_node *since_hit, *fatal;

    flwk_node *trail_seconds, *path; /* `path` is the position that the trail follows */
    flwk_nodes places;               /* that a stepped trail keeps */
    flwk_node *place_age;
    double place_interval;
    flwk_node *thread; /* of a ribbon */

    struct flwk_draft *parent;
    flwk_substitution *heritage;
    FLWK_ARRAY(flwk_state) inherited; /* each `initial` is the parent's node */
    FLWK_ARRAY(flwk_state) heirlooms; /* likewise, for the whole formulas that it asked for */
    flwk_nodes bequests;              /* that its children read from its record */
} flwk_draft;

static inline bool flwk_is_emitter(const flwk_draft *draft) {
    return draft && draft->declaration->kind == FLWK_DECLARES_EMITTER;
}

static inline flwk_node *flwk_particle_progress(flwk_compiler *c, const flwk_draft *emitter) {
    return flwk_over(&c->graph, emitter->age, emitter->births[FLWK_PROPERTY_LIFE]);
}

/* plays.c: makes a draft of each block of a file, and of the files that it plays. */
void flwk_begin_file(flwk_compiler *c, flwk_play *play);
void flwk_enter_play(flwk_compiler *c, const flwk_play *play);
void flwk_check_play(flwk_compiler *c, flwk_play *play);
flwk_play *flwk_play_of(flwk_compiler *c, const flwk_context *context);
flwk_scope *flwk_play_scope(flwk_compiler *c, flwk_play *play, flwk_rate clock_rate);
flwk_draft *flwk_find_draft(flwk_compiler *c, const flwk_play *play,
                            const flwk_declaration *declaration);
const char *flwk_name_within(flwk_compiler *c, const flwk_play *play, const char *name);

/* plays.c: false where the play leaves the param at its default. */
bool flwk_read_played_param(flwk_compiler *c, const flwk_context *context,
                            const flwk_declaration *param, flwk_node **value);

/* timelines.c */
void flwk_begin_timeline(flwk_compiler *c, flwk_play *play);
void flwk_add_marker(flwk_compiler *c, flwk_play *play, flwk_declaration *marker);
void flwk_finish_timelines(flwk_compiler *c);

/* spaces.c */
flwk_space *flwk_space_of(flwk_compiler *c, flwk_play *play, flwk_rate rate);
flwk_node *flwk_space_input(flwk_compiler *c, const flwk_context *context, flwk_input_id input);
flwk_node *flwk_to_main_space(flwk_compiler *c, flwk_play *play, flwk_node *vector, double w);

/* drafts.c */
void flwk_begin_block(flwk_compiler *c, flwk_draft *draft);
flwk_scope *flwk_draft_scope(flwk_compiler *c, flwk_draft *draft, flwk_phase phase,
                             flwk_rate clock_rate);
flwk_scope *flwk_block_scope(flwk_compiler *c, flwk_draft *draft, flwk_phase phase);
flwk_node *flwk_block_value(flwk_compiler *c, flwk_draft *draft, flwk_property_id id);
flwk_span flwk_span_of(const flwk_draft *draft, flwk_property_id id);

/* blocks.c */
void flwk_compile_block(flwk_compiler *c, flwk_draft *draft);
flwk_declaration *flwk_material_of(flwk_compiler *c, flwk_draft *draft); /* or NULL */

/* object_reads.c */
flwk_node *flwk_read_object(flwk_compiler *c, flwk_cursor *at, flwk_declaration *object,
                            flwk_name property);

/* emitters.c */
void flwk_compile_emitter(flwk_compiler *c, flwk_draft *draft);
flwk_node *flwk_birth_value(flwk_compiler *c, flwk_draft *draft, flwk_property_id id,
                            flwk_span use);

/* motion.c */
void flwk_compile_motion(flwk_compiler *c, flwk_draft *draft);
flwk_launch flwk_coast(flwk_compiler *c, flwk_scope *scope, flwk_launch from, flwk_node *seconds);
flwk_node *flwk_emitter_anchor(flwk_compiler *c, flwk_draft *draft);
flwk_node *flwk_emitter_velocity(flwk_compiler *c, flwk_draft *draft, flwk_rate rate,
                                 bool in_world);

/* stepping.c */
bool flwk_is_stepped(flwk_compiler *c, const flwk_draft *draft);
void flwk_compile_steps(flwk_compiler *c, flwk_draft *draft, flwk_launch launch);
flwk_node *flwk_add_state(flwk_compiler *c, flwk_draft *draft, const char *name,
                          flwk_node *initial);
flwk_node *flwk_past_place(flwk_compiler *c, flwk_draft *draft, flwk_node *ago);

/* descent.c */
void flwk_link_parent(flwk_compiler *c, flwk_draft *draft);
void flwk_begin_descent(flwk_compiler *c, flwk_draft *draft);
flwk_node *flwk_inherit(flwk_compiler *c, flwk_draft *child, flwk_node *of_parent);
bool flwk_names_parent(flwk_compiler *c, flwk_scope *scope, flwk_name name);
flwk_node *flwk_read_parent(flwk_compiler *c, flwk_cursor *at, flwk_span span, flwk_name name);

/* geometry.c: places a block's vertices, before `displace`. */
typedef struct flwk_geometry {
    flwk_surface surface;
    flwk_node *mirrored; /* -1 where the block's own transform flips its faces, else 1 */
    flwk_sprite sprite;  /* has its attributes where the mesh is the unit quad */
} flwk_geometry;

flwk_geometry flwk_compile_geometry(flwk_compiler *c, flwk_draft *draft);

/* geometry.c: how a mesh is carried into the effect's space: scaled, rotated, maybe aimed and
 * turned, then moved. */
typedef struct flwk_placement {
    flwk_node *centre, *scale, *rotation, *aim;
    flwk_node *stretch; /* the k of a stretched billboard */
    flwk_node *axis;    /* that an upright billboard stands on */
    double base;        /* the Z of the mesh that lies on the centre */
    bool turned;        /* to face the camera */
    bool flat;          /* a billboard, whose normal is known */
    flwk_node *corner;  /* in place of the scaled and rotated mesh point, where it is set */
} flwk_placement;

flwk_placement flwk_read_placement(flwk_compiler *c, flwk_scope *scope, flwk_property_id scale);
flwk_node *flwk_orient(flwk_compiler *c, flwk_scope *scope, const flwk_placement *p,
                       flwk_node *vector);
flwk_node *flwk_axis(flwk_compiler *c, int which);
flwk_node *flwk_turn(flwk_compiler *c, flwk_scope *scope, bool turned, flwk_node *vector);
flwk_shape flwk_read_shape(flwk_compiler *c, flwk_draft *draft);

/* bands.c */
void flwk_begin_band(flwk_compiler *c, flwk_draft *draft);
void flwk_hold_at_death(flwk_compiler *c, flwk_draft *draft);
flwk_geometry flwk_place_band(flwk_compiler *c, flwk_draft *draft, const flwk_placement *p,
                              bool facing);

/* stages.c: splits finished graphs by rate, into programs. */
flwk_program flwk_make_program(flwk_compiler *c, flwk_precision precision, const flwk_nodes *inputs,
                               const flwk_nodes *outputs);
flwk_clock_stage flwk_make_clock_stage(flwk_compiler *c, const flwk_nodes *outputs);
bool flwk_stage_reads(const flwk_clock_stage *stage, flwk_input_id first, flwk_input_id last);
bool flwk_reads_other_clocks(const flwk_clock_stage *stage, const flwk_timeline *timeline);
void flwk_make_stages(flwk_compiler *c, flwk_draft *draft);

/* stages.c: for a stage whose results outlast the frame. */
void flwk_note_use_of_transform(flwk_compiler *c, const flwk_clock_stage *stage);

/* bounds.c */
void flwk_compile_bounds(flwk_compiler *c, flwk_draft *draft);

/* viewing.c: the main file's camera and post. */
void flwk_compile_viewing(flwk_compiler *c);

/* mingles.c */
void flwk_make_mingles(flwk_compiler *c);

#endif
