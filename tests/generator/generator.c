/* The files of a random effect, their clocks, and how their particles move. */
#include "generator/pen.h"

#include "base/hash.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void put_founder(pen *p) {
    p->place = IN_EMISSION;
    maybe(p, 3, "start = ", "0.25|0.1|0.37");
    maybe(p, 3, "duration = ", "0.25|0.5|0.41");
    if (maybe(p, 2, "burst = ", "1|3|1 + many")) {
        maybe(p, 3, "burst_every = ", "0.25|0.13");
        maybe(p, 4, "rate = ", "7|12");
    } else {
        maybe(
            p, 1, "rate = ",
            "4|12|9.3|6 * power|curve(time, 0: 0, 0.3: 20, 0.6: 2)|8 + real_time|clamp($1, 2, 30)");
    }
    p->place = AT_BIRTH;
    if (maybe(p, 2, "origin = ", "vec3(polar(time * 3, 1), 0) + in_sphere(0.2)|vec3(time, 1, 0)")) {
        maybe(p, 3, "per_metre = ", "3");
        maybe(p, 3, "inherit = ", "0.5");
    } else {
        maybe(p, 2, "origin = ", "on_sphere(0.5)|vec3(power, 0, 0)|to_local(vec3(0, 1, 0))|$3|$3");
    }
    maybe(p, 3, "", "space = world|space = world|facing = camera");
}

static void put_child(pen *p, int parent, bool parent_collides) {
    p->place = AT_BIRTH;
    put(p, "parent = e%d\n", parent);
    if ((parent_collides && maybe(p, 2, "on = ", "collision")) || maybe(p, 2, "on = ", "death")) {
        maybe(p, 1, "burst = ", "1|2");
    } else {
        maybe(p, 1, "", "burst = 2|rate = 5|rate = 2 * many|burst = 1; burst_every = 0.2");
        maybe(p, 3, "", "start = 0.1|duration = 0.25");
    }
    maybe(p, 3, "inherit = ", "0.3");
    maybe(
        p, 2, "origin = ",
        "parent.direction|vec3(parent.luck, parent.age, parent.size.x)|vec3(time)|parent.velocity "
        "* $1");
}

/* Gives whether it collides. */
static bool put_motion(pen *p) {
    maybe(p, 1, "life = ",
          "0.25|0.5|random(0.1, 0.7)|0.1 + 0.2 * power|index > 1 ? 0.3 : 0|$1; max_life = 0.$d");
    maybe(p, 1, "velocity = ", "on_sphere(3)|vec3(1, -4, 0)|in_cone(angle: 1) * power|vec3(0)|$3");
    maybe(p, 2, "gravity = ", "vec3(0, -9.8, 0)|vec3(luck, -30, 0)|$3");
    maybe(p, 3, "drag = ", "2|luck|-0.5|$1");
    p->place = ON_PARTICLE;
    maybe(p, 4, "offset = ",
          "vec3(sin(age * 9), 0, 0)|vec3(0, time, power)|to_world(vec3(1))|vec3(progress)|$3|$3");
    p->place = IN_STEP;
    maybe(p, 4, "force = ",
          "curl_noise(1.5) * 4|attract(to_local(vec3(0)), 5)|vec3(sin(time), power, 0)|$3|$3");
    bool collides = maybe(p, 3, "collide = ",
                          "plane(vec3(0, -0.5, 0))|-ball(vec3(0), 1)|plane(vec3(0, time - 1, 0))|"
                          "either(plane(), ball(vec3(0, power, 0), 0.5))|$4");
    if (collides) {
        maybe(p, 2, "", "bounce = 0.9|bounce = 0|friction = 0.3|bounce = $1; friction = $1");
        maybe(p, 2, "max_bounces = ", "0|1");
    }
    return collides;
}

static void put_wild_shape(pen *p) {
    maybe_wild(p, 1, ON_PARTICLE, "size = ", "0.$d|0.$d|$1|$2|$3");
    maybe(p, 1, "draw = ",
          "billboard|billboard; rotation = $1|stretched($1)|stretched(0.$d, turn: false)|"
          "upright($3)|flat($3)|orb; rotation = $3|orb; aim = $3|cone(segments: 4); "
          "reach = $3|"
          "trail(0.$d, segments: $d)|trail(0.2, across: $3)|ribbon()|ribbon($3)|"
          "strip(position + $3 * uv.x, width: uv.x)|strip(lightning($3))");
    maybe(p, 3, "", "sort = age|sort = depth|visible = lit && power > 0.$d|order = 1");
    put_look(p, AT_PARTICLE_VERTEX, AT_PARTICLE_PIXEL);
}

static void put_shape(pen *p) {
    maybe(p, 2,
          "draw = ", "trail(0.2)|ribbon()|stretched(0.1)|sphere|strip(position + vec3(uv.x))");
    maybe(p, 4, "", "blend = add|sort = age|visible = power > 0.5|order = 1");
    put(p, "size = 0.1\n");
}

static void put_emitters(pen *p) {
    bool collides[3];
    for (int i = 0, count = 1 + roll(p->dice, 3); i < count; i++) {
        put(p, "emitter e%d {\nlet luck = random()\n", i);
        int parent = roll(p->dice, i + 1);
        if (parent < i) {
            put_child(p, parent, collides[parent]);
        } else {
            put_founder(p);
        }
        collides[i] = put_motion(p);
        (p->wild ? put_wild_shape : put_shape)(p);
        put(p, "}\n");
    }
    if (roll(p->dice, 6) == 0) {
        put(p, "emitter heir : e0 {\nlet luck = luck * 2\n}\n");
    }
}

static void put_play(pen *p, int number, int played) {
    p->place = IN_FILE;
    put(p, "play p%d = \"%d.flwk\" {\n", number, played);
    maybe(p, 2, "start = ", "0.25|0.5|0.13");
    maybe(p, 3, "duration = ", "0.25|0.61");
    maybe(p, 4, "count = ", "0|2");
    maybe(p, 2, "position = ", "vec3(index, 1, 0)|vec3(time, 0, power)|$3");
    maybe(p, 3, "",
          "rotation = time|scale = vec3(-1, 2, 1)|aim = vec3(1, 2, 0)|scale = 0|rotation = "
          "$3|visible = $b");
    maybe(p, 2, "power = ", "power|2|1 + sin(time * 5)|$1");
    put(p, "}\n");
}

static void write_sources(sources *s, dice *d, bool wild) {
    for (int i = 0; i < FILE_COUNT; i++) {
        pen p = {d, s->texts[i], s->texts[i] + MOST_TEXT, wild, IN_FILE};
        put(&p, "param power = 1 in 0..3\nparam many = 1 in 0..3\n");
        bool loops = roll(d, 5) > 0 && maybe(&p, 1, "duration = ", "0.5|1|0.73") &&
                     maybe(&p, 3, "loop = true", "|; prewarm = true");
        s->loops = i == 0 ? loops : s->loops;
        if (i > 0 || !maybe(&p, 8, "time_scale = ", "0.5 + power")) {
            maybe(&p, 3, "time_scale = ", "0.5|3|curve(time, 0.2: 1, 0.25: 0.2, 0.4: 1.5)");
        }
        while (p.next < s->texts[i] + 200 && maybe(&p, 2, "marker m = ", "0|0.25|0.5|0.31")) {
        }
        maybe(&p, 4, "object o { duration = 0.4; ", "position = vec3(time) }|start = 0.3 }");
        put_emitters(&p);
        for (int j = i + 1; j < FILE_COUNT; j++) {
            if (roll(d, 2 + i + 2 * wild) == 0) {
                put_play(&p, j, j);
            }
        }
        if (wild) {
            put_declarations(&p);
            put_scenery(&p);
        }
        if (i == 0) {
            maybe_wild(&p, 4, AT_BIRTH, "import \"2.flwk\" as lib\n",
                       "emitter guest : lib.e0 { let luck = luck + $1 }|"
                       "object guest { material = lib.ember(lib.warp(time).x) }");
        }
    }
}

void write_motion(sources *s, dice *d) {
    write_sources(s, d, false);
}

static void note_fair_refusal(const flwk_diagnostic *error, void *refused) {
    *(bool *)refused |= strstr(error->message, "by zero") ||
                        strstr(error->message, "must be from") ||
                        strstr(error->message, "outside the range");
}

/* Folding may find a divisor of 0 or a value out of range: errors that no grammar can avoid. */
void write_anything(sources *s, dice *d) {
    for (bool refused = true; refused;) {
        write_sources(s, d, true);
        refused = false;
        flwk_effect_desc desc = {.path = "0.flwk",
                                 .loader = loader_of(s),
                                 .report = note_fair_refusal,
                                 .report_user = &refused};
        flwk_effect *effect;
        flwk_effect_load(&desc, &effect);
        flwk_effect_destroy(effect);
    }
}

void print_sources(const sources *s) {
    for (int i = 0; i < FILE_COUNT; i++) {
        printf("// %d.flwk\n%s", i, s->texts[i]);
    }
}

seeds seeds_to_try(int count) {
    char *text = getenv("FLWK_SEEDS");
    long first = text ? strtol(text, &text, 10) : 0;
    return (seeds){first, text ? strtol(text, NULL, 10) : count};
}

dice dice_of(long seed) {
    return (dice){flwk_hash_add(0, (uint64_t)seed)};
}
