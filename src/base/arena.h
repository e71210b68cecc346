/* Memory that is freed all at once. Running out jumps back to flwk_arena_run, so the compiler
 * checks no allocation and still leaks nothing. */
#ifndef FLWK_BASE_ARENA_H
#define FLWK_BASE_ARENA_H

#include "base/memory.h"

#include <setjmp.h>
#include <stdarg.h>

typedef struct flwk_arena {
    flwk_allocator allocator;
    struct flwk_arena_chunk *chunks;
    char *next;
    size_t left;
    jmp_buf *on_failure;
    struct flwk_arena *temporary;
} flwk_arena;

/* Runs `job`, the only place where the arena may be used. Gives false if memory ran out. */
bool flwk_arena_run(flwk_arena *arena, void (*job)(void *user), void *user);
void flwk_arena_free(flwk_arena *arena);

/* An arena for what the running job needs only for a while. It fails as `arena` does, and is freed
 * with it if its user has not freed it sooner. */
flwk_arena *flwk_arena_temporary(flwk_arena *arena);

/* Abandons the running job, as if memory had run out. */
_Noreturn void flwk_arena_fail(flwk_arena *arena);

/* Zeroed memory. The `try` form gives NULL in place of the jump, for use under a host's frames. */
void *flwk_arena_take(flwk_arena *arena, size_t size);
void *flwk_arena_try(flwk_arena *arena, size_t size);
void *flwk_arena_copy(flwk_arena *arena, const void *bytes, size_t size);

#define FLWK_NEW(arena, type) ((type *)flwk_arena_take((arena), sizeof(type)))
#define FLWK_NEW_ARRAY(arena, type, count) \
    ((type *)flwk_arena_take((arena), sizeof(type) * (size_t)(count)))

/* Appends to a FLWK_ARRAY that lives in the arena. The item must not touch the same array. */
#define FLWK_PUSH(arena, array, ...)                                                           \
    ((array).items = flwk_arena_grow((arena), (array).items, (array).count, &(array).capacity, \
                                     sizeof(*(array).items)), /* NOLINT(bugprone-sizeof-*) */  \
     (array).items[(array).count] = (__VA_ARGS__), (void)(array).count++)

void *flwk_arena_double(flwk_arena *arena, void *items, size_t count, size_t *capacity,
                        size_t item_size);

static inline void *flwk_arena_grow(flwk_arena *arena, void *items, size_t count, size_t *capacity,
                                    size_t item_size) {
    return count < *capacity ? items : flwk_arena_double(arena, items, count, capacity, item_size);
}

/* NUL-terminated strings. */
char *flwk_arena_string(flwk_arena *arena, const char *text, size_t length);
char *flwk_arena_format(flwk_arena *arena, const char *format, ...) FLWK_PRINTF(2, 3);
char *flwk_arena_vformat(flwk_arena *arena, const char *format, va_list arguments)
    FLWK_PRINTF(2, 0);

/* Strings one after another: many times faster than formatting them. */
#define FLWK_JOIN(arena, ...) flwk_arena_join((arena), (const char *const[]){__VA_ARGS__, NULL})
char *flwk_arena_join(flwk_arena *arena, const char *const *strings);
const char *flwk_arena_decimal(flwk_arena *arena, unsigned number);

#endif
