#ifndef FLWK_BASE_HEAP_SORT_H
#define FLWK_BASE_HEAP_SORT_H

#include <stddef.h>

/* As qsort, which may take memory from outside the host's allocator. */
void flwk_heap_sort(void *items, size_t count, size_t size,
                    int (*compare)(const void *, const void *));

#endif
