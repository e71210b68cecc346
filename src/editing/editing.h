/* What an editor needs to know about an effect's text, and the edits that it can make to it.
 * web/editor/src/engine/types.ts describes every request and its answer. */
#ifndef FLWK_EDITING_EDITING_H
#define FLWK_EDITING_EDITING_H

#include <flarewick/effect.h>

/* One version of a text, parsed and checked as far as its errors allow. One thread at a time. */
typedef struct flwk_document flwk_document;

/* Takes `path`, `text`, `loader` and `allocator` from `desc`; the loader must outlive the document.
 * `previous` (optional) is an earlier version, which hands on its nodes' keys and its painted
 * textures, and may then be closed. NULL only where memory ran out. */
flwk_document *flwk_document_open(const flwk_effect_desc *desc, const flwk_document *previous);
void flwk_document_close(flwk_document *document);

/* The text as a tunable effect, at no further cost, or NULL where it has errors. It lasts as long
 * as the document, and flwk_effect_destroy does nothing to it. */
flwk_effect *flwk_document_effect(flwk_document *document);

/* Valid until the document's next request. */
typedef struct flwk_answer {
    const char *json;      /* {"refused": why} where the request cannot be met */
    const uint8_t *pixels; /* of thumbnails, as RGBA bytes, one after another; otherwise NULL */
} flwk_answer;

/* `words` are a request's name, then its arguments. No request changes the document: an edit
 * answers with the changes to make to its text. */
flwk_answer flwk_document_ask(flwk_document *document, const char *const *words, size_t count);

#endif
