/* What may be typed at a position. The text is unfinished there, so this goes by tokens. */
#include "editing/edits.h"
#include "editing/meanings.h"

#include "base/hash.h"

typedef struct completion {
    flwk_query *q;
    const flwk_token *first, *before; /* `before` the word being typed; NULL at the very start */
    const flwk_site *block;           /* the top statement that it is in, or else the file */
    const flwk_property *property;
    flwk_meanings options;
    flwk_map offered;
} completion;

static const char *spelling(const completion *k, const flwk_token *token) {
    return flwk_span_text(k->q, (flwk_span){&k->q->document->source, token->start, token->end});
}

/* The nearest of two namesakes is offered first, and hides the other. */
static void offer(completion *k, flwk_meaning meaning) {
    uint64_t key =
        flwk_hash_string(meaning.callable + 2u * flwk_same(meaning.kind, "label"), meaning.name);
    if (!flwk_map_get(&k->offered, key)) {
        flwk_map_put(k->q->arena, &k->offered, key, k);
        FLWK_PUSH(k->q->arena, k->options, meaning);
    }
}

static void offer_words(completion *k, const char *kind, const char *words) {
    flwk_words list = flwk_split_words(k->q->arena, words);
    for (size_t i = 0; i < list.count; i++) {
        offer(k, (flwk_meaning){.kind = kind, .name = list.items[i]});
    }
}

static bool is_value(const flwk_meaning *meaning) {
    return !meaning->declaration || meaning->declaration->kind <= FLWK_DECLARES_FUNCTION ||
           meaning->declaration->kind == FLWK_DECLARES_OBJECT;
}

static bool is_mesh(const flwk_meaning *meaning) {
    return flwk_makes_mesh(meaning) || flwk_same(meaning->kind, "mesh");
}

static void offer_fitting(completion *k, bool (*fits)(const flwk_meaning *)) {
    flwk_meanings all = {0};
    flwk_list_declared(k->q, k->q->c->main, &all);
    flwk_list_standard(k->q, &all);
    flwk_list_builtin_functions(k->q, &all);
    for (size_t i = 0; i < all.count; i++) {
        if (fits(&all.items[i])) {
            offer(k, all.items[i]);
        }
    }
}

/* A NULL kind takes all. */
static void offer_declared(completion *k, flwk_module *module, const char *kind) {
    flwk_meanings all = {0};
    flwk_list_declared(k->q, module, &all);
    for (size_t i = 0; i < all.count; i++) {
        if (!kind || flwk_same(all.items[i].kind, kind)) {
            offer(k, all.items[i]);
        }
    }
}

static void offer_statements(completion *k) {
    for (size_t id = 0; id < FLWK_PROPERTY_TOTAL; id++) {
        const flwk_property *property = &flwk_properties[id];
        if (property->owners & flwk_owner_of(k->block) &&
            !flwk_find_property(k->q, k->block, property->name)) {
            offer(k, flwk_property_meaning(property));
        }
    }
    flwk_module *settable = flwk_settable_module(k->q, k->block);
    if (settable) {
        offer_declared(k, settable, "param");
    }
    size_t count;
    const flwk_starter *starters = flwk_starters(&count);
    for (size_t i = 0; !k->block->parent && i < count; i++) {
        offer(k,
              (flwk_meaning){.kind = "keyword", .name = starters[i].kind, .doc = starters[i].doc});
    }
    offer_words(k, "keyword",
                k->block->statement->kind == FLWK_STATEMENT_FUNCTION ? "let return" : "let");
}

static void offer_members(completion *k) {
    flwk_compiler *c = k->q->c;
    const flwk_token *owner = k->before - 1;
    flwk_name name = {.text = spelling(k, owner)};
    const flwk_declaration *alias = flwk_find(c, c->main, FLWK_VALUES, name),
                           *block = flwk_find(c, c->main, FLWK_BLOCKS, name);
    const flwk_builtin_value *builtin = flwk_find_builtin_value(name.text);
    const char *type = builtin ? flwk_type_name(builtin->type) : NULL;
    for (size_t i = 0; i < k->q->document->sites.count; i++) {
        const flwk_site *site = flwk_site_at(k->q, i);
        bool names_it = site->statement->kind == FLWK_STATEMENT_LET &&
                        site->expr == site->statement->value && site->top == k->block &&
                        flwk_same(site->statement->name.text, name.text);
        if (site->expr && (names_it || site->expr->span.end == owner->end) && flwk_type_of(site)) {
            type = flwk_type_of(site);
        }
    }
    if (alias && alias->aliased) {
        offer_declared(k, alias->aliased, NULL);
    } else if (block && block->kind == FLWK_DECLARES_OBJECT) {
        offer_words(k, "property", "position rotation scale");
    } else if (flwk_same(name.text, "parent")) {
        offer_words(k, "property", "position velocity direction speed age progress life index");
    } else {
        offer_words(k, "swizzle", "x y xy yx r g");
        offer_words(k, "swizzle", flwk_same(type, "vec2") ? "" : "z xz yz xyz b rgb");
        offer_words(k, "swizzle",
                    flwk_same(type, "vec2") || flwk_same(type, "vec3") ? "" : "w zw a");
    }
}

static void offer_values(completion *k) {
    const flwk_declaration *owner = k->block->parent ? k->block->declaration : NULL;
    for (; owner; owner = owner->base) {
        const flwk_statement *statement = owner->statement;
        for (size_t i = 0; i < statement->body.count; i++) {
            const flwk_statement *inner = &statement->body.items[i];
            if (inner->kind == FLWK_STATEMENT_LET) {
                offer(k, flwk_declared_meaning(
                             k->q, flwk_find_own(k->q->c, owner, FLWK_VALUES, inner->name.text)));
            }
        }
        for (size_t i = 0; i < statement->parameters.count; i++) {
            const flwk_parameter *parameter = &statement->parameters.items[i];
            offer(k, (flwk_meaning){.kind = "argument",
                                    .name = parameter->name.text,
                                    .type = parameter->type.text});
        }
    }
    offer_fitting(k, is_value);
    size_t count;
    const flwk_builtin_value *values = flwk_builtin_values(&count);
    unsigned drawn = flwk_owner_of(k->block) & FLWK_IN_BLOCKS;
    for (size_t i = 0; i < count; i++) {
        if ((!k->property || values[i].phases >> k->property->phase & 1) &&
            (!drawn || !values[i].owners || values[i].owners & drawn)) {
            offer(k, flwk_value_meaning(&values[i]));
        }
    }
}

static flwk_meanings choices_of(const completion *k) {
    flwk_meanings choices = {0};
    if (k->property) {
        flwk_list_choices(k->q, k->property, &choices);
    }
    return choices;
}

static void offer_whole_value(completion *k) {
    flwk_meanings choices = choices_of(k);
    const char *takes = k->property->takes;
    for (size_t i = 0; i < choices.count; i++) {
        offer(k, choices.items[i]);
    }
    if (flwk_same(takes, "mesh") || flwk_same(takes, "shape")) {
        offer_fitting(k, is_mesh);
    } else if (flwk_same(takes, "material") || flwk_same(takes, "emitter") ||
               flwk_same(takes, "backdrop")) {
        offer_declared(k, k->q->c->main, takes);
        offer_declared(k, k->q->c->main, "import");
    } else if (!choices.count) {
        offer_values(k);
    }
}

static void offer_in_call(completion *k, const flwk_token *paren) {
    flwk_query *q = k->q;
    flwk_name name = {.text = spelling(k, paren - 1)};
    flwk_meanings choices = choices_of(k);
    flwk_meaning callee = flwk_pick_meaning(&choices, name.text);
    const flwk_declaration *alias =
        paren - k->first >= 3 && paren[-2].kind == FLWK_TOKEN_DOT
            ? flwk_find(q->c, q->c->main, FLWK_VALUES, (flwk_name){.text = spelling(k, paren - 3)})
            : NULL;
    if (alias && alias->aliased) {
        callee = flwk_declared_meaning(q, flwk_find(q->c, alias->aliased, FLWK_CALLABLES, name));
    } else if (!callee.kind) {
        callee = flwk_callable_named(q, name.text);
    }
    if (callee.kind) {
        flwk_put_object(q->json, "call");
        flwk_put_meaning(q, &callee);
        flwk_end_object(q->json);
    }
    bool keyed = flwk_same(name.text, "curve") || flwk_same(name.text, "gradient");
    if (flwk_token_ends_value(k->before)) {
        if (keyed) {
            offer_words(k, "easing", "smooth");
            offer_fitting(k, flwk_is_easing);
        }
        return;
    }
    bool takes_names = !keyed && !flwk_is_type_name(name.text) &&
                       (k->before == paren || k->before->kind == FLWK_TOKEN_COMMA);
    for (size_t i = 0; takes_names && i < callee.inputs.count; i++) {
        const flwk_call_input *input = &callee.inputs.items[i];
        offer(k, (flwk_meaning){.kind = "label", .name = input->name, .type = input->type});
    }
    if (flwk_same(callee.kind, "steps")) {
        offer_whole_value(k);
    } else {
        offer_values(k);
    }
}

/* Looks back to the start of the statement. Gives the parenthesis that is open, or NULL. */
static const flwk_token *look_back(completion *k, bool *in_value) {
    const flwk_token *paren = NULL;
    int depth = 0;
    for (const flwk_token *token = k->before; token > k->first; token--) {
        if (token->kind == FLWK_TOKEN_EQUALS) {
            *in_value = true;
            bool is_let =
                token - 1 > k->first && token[-2].kind == FLWK_TOKEN_NAME && !token[-1].starts_line;
            k->property = is_let ? NULL : flwk_property_named(k->block, spelling(k, token - 1));
            break;
        }
        if (token->kind == FLWK_TOKEN_OPEN_BRACE || token->kind == FLWK_TOKEN_CLOSE_BRACE ||
            token->kind == FLWK_TOKEN_SEMICOLON) {
            break;
        }
        *in_value |= flwk_same(spelling(k, token), "return");
        depth += (token->kind == FLWK_TOKEN_CLOSE_PAREN) - (token->kind == FLWK_TOKEN_OPEN_PAREN);
        paren = !paren && depth < 0 ? token : paren;
    }
    return paren;
}

static void find_block(completion *k, uint32_t byte) {
    k->block = flwk_site_at(k->q, 0);
    const flwk_statements *all = &k->block->statement->body;
    for (size_t i = 0; i < all->count && all->items[i].span.start < byte; i++) {
        const flwk_token *brace = flwk_body_brace(k->q, &all->items[i]);
        if (brace && brace->start < byte &&
            (!brace->to_closer || byte <= brace[brace->to_closer].start)) {
            k->block = flwk_site_of(k->q, &all->items[i]);
        }
    }
}

static void offer_options(completion *k, uint32_t start) {
    const flwk_token *before = k->before;
    bool in_value = false;
    const flwk_token *paren = before ? look_back(k, &in_value) : NULL;
    bool on_new_line = before && memchr(k->q->text + before->end, '\n', start - before->end);
    if (!before || before->kind == FLWK_TOKEN_OPEN_BRACE ||
        before->kind == FLWK_TOKEN_CLOSE_BRACE || before->kind == FLWK_TOKEN_SEMICOLON ||
        (!paren && on_new_line && flwk_token_ends_value(before))) {
        offer_statements(k);
    } else if (before->kind == FLWK_TOKEN_DOT && before > k->first) {
        offer_members(k);
    } else if (before->kind == FLWK_TOKEN_COLON && !k->block->parent && !paren &&
               before - k->first >= 2 && flwk_find_starter(spelling(k, before - 2))) {
        offer_declared(k, k->q->c->main, spelling(k, before - 2));
        offer_declared(k, k->q->c->main, "import");
    } else if (paren && !in_value) {
        offer_words(k, "type",
                    before->kind == FLWK_TOKEN_COLON ? "float vec2 vec3 vec4 bool texture mesh"
                                                     : "");
    } else if (paren) {
        offer_in_call(k, paren);
    } else if (before->kind == FLWK_TOKEN_EQUALS && k->property) {
        offer_whole_value(k);
    } else if (!flwk_token_ends_value(before) || flwk_same(spelling(k, before), "return")) {
        offer_values(k);
    }
}

void flwk_ask_completions(flwk_query *q) {
    uint32_t byte = flwk_word_byte(q, 0), start = byte, end = byte;
    const flwk_tokens *tokens = &q->document->tokens;
    const flwk_token *next = flwk_token_from(q, byte);
    completion k = {.q = q, .first = tokens->list.items};
    k.before = next > k.first ? next - 1 : NULL;
    bool silent = false;
    for (uint32_t i = next > k.first ? next[-1].comments_before : 0; i < next->comments_before;
         i++) {
        silent |= tokens->comments.items[i].start < byte && byte <= tokens->comments.items[i].end;
    }
    if (k.before && k.before->end >= byte && k.before->kind == FLWK_TOKEN_NAME) {
        start = k.before->start;
        end = k.before->end;
        k.before = k.before > k.first ? k.before - 1 : NULL;
    } else if (k.before && k.before->end >= byte) {
        silent |= k.before->kind <= FLWK_TOKEN_STRING || k.before->end > byte;
    }
    find_block(&k, start);
    if (!silent) {
        offer_options(&k, start);
    }
    flwk_put_range(q, start, end);
    flwk_put_meanings(q, "options", &k.options);
}
