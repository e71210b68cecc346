#include "base/arena.h"

#include <stdalign.h>
#include <stdio.h>
#include <string.h>

enum { CHUNK_BYTES = 32 << 10 };

struct flwk_arena_chunk {
    struct flwk_arena_chunk *previous;
    alignas(max_align_t) char bytes[];
};

bool flwk_arena_run(flwk_arena *arena, void (*job)(void *user), void *user) {
    jmp_buf on_failure;
    arena->on_failure = &on_failure;
    if (setjmp(on_failure)) {
        arena->on_failure = NULL;
        return false;
    }
    job(user);
    arena->on_failure = NULL;
    return true;
}

_Noreturn void flwk_arena_fail(flwk_arena *arena) {
    longjmp(*arena->on_failure, 1);
}

flwk_arena *flwk_arena_temporary(flwk_arena *arena) {
    if (!arena->temporary) {
        arena->temporary = FLWK_NEW(arena, flwk_arena);
        arena->temporary->allocator = arena->allocator;
    }
    arena->temporary->on_failure = arena->on_failure;
    return arena->temporary;
}

void flwk_arena_free(flwk_arena *arena) {
    if (arena->temporary) {
        flwk_arena_free(arena->temporary);
        arena->temporary = NULL;
    }
    while (arena->chunks) {
        struct flwk_arena_chunk *chunk = arena->chunks;
        arena->chunks = chunk->previous;
        flwk_free(&arena->allocator, chunk);
    }
    arena->next = NULL;
    arena->left = 0;
}

static char *add_chunk(flwk_arena *arena, size_t size) {
    struct flwk_arena_chunk *chunk = flwk_allocate(&arena->allocator, sizeof *chunk + size);
    if (!chunk) {
        return NULL;
    }
    chunk->previous = arena->chunks;
    arena->chunks = chunk;
    return chunk->bytes;
}

void *flwk_arena_try(flwk_arena *arena, size_t size) {
    if (size > CHUNK_BYTES / 4) {
        return size < SIZE_MAX / 2 ? add_chunk(arena, size) : NULL;
    }
    size = (size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    if (size > arena->left || !arena->next) {
        char *bytes = add_chunk(arena, CHUNK_BYTES);
        if (!bytes) {
            return NULL;
        }
        arena->next = bytes;
        arena->left = CHUNK_BYTES;
    }
    void *memory = arena->next;
    arena->next += size;
    arena->left -= size;
    return memory;
}

void *flwk_arena_take(flwk_arena *arena, size_t size) {
    void *memory = flwk_arena_try(arena, size);
    if (!memory) {
        flwk_arena_fail(arena);
    }
    return memory;
}

void *flwk_arena_copy(flwk_arena *arena, const void *bytes, size_t size) {
    void *copy = flwk_arena_take(arena, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

void *flwk_arena_double(flwk_arena *arena, void *items, size_t count, size_t *capacity,
                        size_t item_size) {
    size_t doubled = count ? 2 * count : 4;
    void *grown = flwk_arena_take(arena, doubled * item_size);
    *capacity = doubled;
    return count ? memcpy(grown, items, count * item_size) : grown;
}

char *flwk_arena_string(flwk_arena *arena, const char *text, size_t length) {
    return memcpy(flwk_arena_take(arena, length + 1), text, length);
}

char *flwk_arena_vformat(flwk_arena *arena, const char *format, va_list arguments) {
    char short_text[256];
    va_list again;
    va_copy(again, arguments);
    size_t length = (size_t)vsnprintf(short_text, sizeof short_text, format, again);
    va_end(again);
    if (length < sizeof short_text) {
        return flwk_arena_string(arena, short_text, length);
    }
    char *text = flwk_arena_take(arena, length + 1);
    vsnprintf(text, length + 1, format, arguments);
    return text;
}

char *flwk_arena_format(flwk_arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = flwk_arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

char *flwk_arena_join(flwk_arena *arena, const char *const *strings) {
    size_t length = 0;
    for (const char *const *string = strings; *string; string++) {
        length += strlen(*string);
    }
    char *text = flwk_arena_take(arena, length + 1);
    for (char *end = text; *strings; strings++, end += length) {
        length = strlen(*strings);
        memcpy(end, *strings, length);
    }
    return text;
}

const char *flwk_arena_decimal(flwk_arena *arena, unsigned number) {
    enum { MOST_DIGITS = 10 };
    char *digits = (char *)flwk_arena_take(arena, MOST_DIGITS + 1) + MOST_DIGITS;
    do {
        *--digits = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    return digits;
}
