/* An input is lines of requests, with tabs between their words, then a vertical tab and a bundle.
 * `$N` is the Nth id in the text's outline. Every answer must be JSON, and an edit leads on to the
 * text that it gives. */
#include "effects.h"

#include "editing/editing.h"

#include <jansson.h>
#include <stdio.h>

enum { MOST_WORDS = 8, MOST_REQUESTS = 4 };

static void add_requests_on(const void *text, size_t size) {
    static const char *const requests[] = {
        "errors\ntokens\nhover\t40\ncompletions\t70",
        "at\t90\nexpression\t$5\nliteral\tcolor\t1\t2\t3\nplaces\t0.5",
        "graph\t$3\nthumbnails\t2\t1\t0.5\t$3\t$8\nplot\t$6\t0\t1\t4",
        "format\nhide\tsolo\t$2\nset\t$2\tsize\t2\nunset\t$2\tcolor",
        "add\temitter\tspark\nremove\t$4\nduplicate\t$2\nmove\t$2\t$0",
        "rename\t$0\tzebra\nrange\t$0\t0\t2\nretime\t$3\t0.5\t1\nnudge\t$3\t1\t0\t2",
        "replace\t$7\tuv.x\nnumbers\t$9\t0.5\nshift\t$9\t2\nsetArgument\t$11\tx\t1",
        "unsetArgument\t$9\tx\ninsertArgument\t$9\t1\t2\nremoveArgument\t$9\t1",
        "addKey\t$9\t0.5\t1\nmoveKey\t$9\t1\t0.2\neasing\t$9\t1\tsmooth\nremoveKey\t$9\t1",
        "addNode\t$2\tnoise()\nconnect\t$9\tx\t$7\ndisconnect\t$9\tx\nsetSocket\t$9\tx\t1",
        "deleteNode\t$9\nnameNode\t$7\tzebra\nschema",
        "addInput\t$1\theat\tfloat\nrenameInput\t$1\theat\tglow\nremoveInput\t$1\tglow"};
    static size_t next;
    char *seed;
    int length = asprintf(&seed, "%s\v%.*s", requests[next++ % FLWK_COUNT(requests)], (int)size,
                          (const char *)text);
    add_seed(seed, (size_t)length);
    free(seed);
}

void add_seeds(void) {
    for_each_small_effect(add_requests_on);
}

static json_t *ask(flwk_document *document, const char *const *words, size_t count) {
    json_t *answer =
        json_loads(flwk_document_ask(document, words, count).json, JSON_DECODE_INT_AS_REAL, NULL);
    require(json_is_object(answer));
    return answer;
}

static void collect_ids(json_t *json, json_t *ids) {
    const char *key;
    json_t *item;
    json_object_foreach(json, key, item) {
        if (strcmp(key, "id") == 0 && json_is_string(item)) {
            json_array_append(ids, item);
        }
        collect_ids(item, ids);
    }
    for (size_t i = 0; i < json_array_size(json); i++) {
        collect_ids(json_array_get(json, i), ids);
    }
}

static json_t *answer_line(flwk_document *document, char *line) {
    json_t *outline = ask(document, (const char *[]){"outline"}, 1), *ids = json_array();
    collect_ids(outline, ids);
    const char *words[MOST_WORDS];
    size_t count = 0;
    for (const char *word; count < MOST_WORDS && (word = strsep(&line, "\t"));) {
        if (word[0] == '$' && json_array_size(ids) > 0) {
            size_t index = strtoul(word + 1, NULL, 10) % json_array_size(ids);
            word = json_string_value(json_array_get(ids, index));
        }
        words[count++] = word;
    }
    json_t *answer = ask(document, words, count);
    json_decref(outline);
    json_decref(ids);
    return answer;
}

void try_input(const uint8_t *bytes, size_t size) {
    const char *start = (const char *)bytes, *mark = memchr(start, '\v', size);
    if (!mark) {
        return;
    }
    bundle files = {mark + 1, size - (size_t)(mark + 1 - start)};
    flwk_effect_desc desc = describe_bundle(&files);
    flwk_document *document = flwk_document_open(&desc, NULL);
    char *lines = strndup(start, (size_t)(mark - start)), *rest = lines;
    for (int i = 0; document && rest && i < MOST_REQUESTS; i++) {
        json_t *answer = answer_line(document, strsep(&rest, "\n"));
        if (json_object_get(answer, "changes")) {
            desc.text = json_string_value(json_object_get(answer, "text"));
            desc.text_size = 0;
            require(desc.text);
            flwk_document *next = flwk_document_open(&desc, document);
            flwk_document_close(document);
            document = next;
        }
        json_decref(answer);
    }
    flwk_document_close(document);
    free(lines);
}
