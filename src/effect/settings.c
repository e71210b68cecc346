/* Reads "name=value" for a param, as people type it. */
#include "effect/expressions.h"
#include "effect/modules.h"
#include "effect/params.h"

#include <string.h>

typedef struct setting_job {
    const flwk_effect *effect;
    const char *text;
    int *param;
    double *value;
} setting_job;

/* "name=1,2,3" becomes "name=vec3(1,2,3)". */
static const char *with_constructor(flwk_compiler *c, const char *text, size_t value_at, int size) {
    const char *value = text + value_at;
    if (size == 1 || !strchr(value, ',') || strchr(value, '(')) {
        return text;
    }
    return flwk_arena_format(c->arena, "%.*svec%d(%s)", (int)value_at, text, size, value);
}

static void read_setting(flwk_compiler *c, const void *user) {
    const setting_job *job = user;
    c->effect->color_space = job->effect->color_space;
    flwk_module *module = flwk_add_module(c, (flwk_source){"setting", "", 0}, 0);
    flwk_source *source = &module->source;
    *source = (flwk_source){"setting", job->text, strlen(job->text)};

    size_t indent = strspn(job->text, " "), name_length = strcspn(job->text + indent, " =");
    const char *name = flwk_arena_string(c->arena, job->text + indent, name_length),
               *equals = strchr(job->text, '=');
    flwk_span name_span = {source, (uint32_t)indent, (uint32_t)(indent + name_length)};
    *job->param = flwk_effect_find_param(job->effect, name);
    if (*job->param < 0 || !equals) {
        flwk_near_miss miss = {.typed = name};
        for (size_t i = 0; equals && i < job->effect->params.count; i++) {
            flwk_near_miss_offer(&miss, job->effect->params.items[i].name);
        }
        flwk_reject(c, NULL, name_span, miss.best,
                    equals ? "the effect has no param '%s'" : "write this as %s=value", name);
        return;
    }
    const flwk_param_info *param = &job->effect->params.items[*job->param];
    size_t value_at = (size_t)(equals + 1 - job->text);
    source->text = with_constructor(c, job->text, value_at, param->size);
    source->size = strlen(source->text);

    c->property = name;
    flwk_cursor at = {.scope = flwk_file_scope(c, module, &c->setup)};
    const flwk_expr *expr =
        flwk_parse_expression(c->arena, source, (uint32_t)value_at, &c->diagnostics);
    const flwk_node *value =
        flwk_fit_to_param(c, &at, expr, param->is_bool ? FLWK_BOOL : (flwk_type)param->size);
    if (!value || !flwk_check_range(c, param, value, expr->span)) {
        return;
    }
    for (int i = 0; i < 4; i++) {
        job->value[i] = i < param->size ? flwk_value_of(value, i) : 0;
    }
}

flwk_result flwk_effect_read_setting(const flwk_effect *effect, const char *setting,
                                     flwk_report_fn *report, void *user, int *param,
                                     double value[4]) {
    flwk_arena arena = {.allocator = effect->arena.allocator};
    flwk_compiler c = {.arena = &arena};
    flwk_result result = flwk_run_compiler(
        &c, read_setting, &(setting_job){effect, setting, param, value}, report, user);
    flwk_arena_free(&arena);
    return result;
}
