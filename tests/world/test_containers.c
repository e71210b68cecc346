/* The store and the sort against simple models. */
#include "base/heap_sort.h"
#include "support/playing.h"
#include "world/sort.h"
#include "world/store.h"

static int by_key_then_value(const void *first, const void *second) {
    const flwk_sort_entry *a = first, *b = second;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key) : (int)a->value - (int)b->value;
}

TEST(the_sort_is_a_stable_sort) {
    enum { MOST = 5000 };
    static flwk_sort_entry entries[MOST], spare[MOST + FLWK_SORT_TABLES], model[MOST];
    static const size_t counts[] = {0, 1, 2, 9, 64, 65, 700, MOST};
    dice d = {5};
    for (size_t i = 0; i < FLWK_COUNT(counts); i++) {
        for (int shift = 0; shift < 32; shift++) {
            uint32_t least = roll_bits(&d);
            for (uint32_t j = 0; j < counts[i]; j++) {
                model[j] = entries[j] = (flwk_sort_entry){least + (roll_bits(&d) >> shift), j};
            }
            qsort(model, counts[i], sizeof *model, by_key_then_value);
            assert_memory_equal((shift % 3 ? flwk_sort : flwk_sort_many)(entries, spare, counts[i]),
                                model, counts[i] * sizeof *model);
        }
    }
}

TEST(the_heap_sort_sorts) {
    flwk_sort_entry entries[99], model[99];
    dice d = {7};
    for (uint32_t count = 0; count < FLWK_COUNT(entries); count++) {
        for (uint32_t i = 0; i < count; i++) {
            model[i] = entries[i] = (flwk_sort_entry){(uint32_t)roll(&d, 20), i};
        }
        qsort(model, count, sizeof *model, by_key_then_value);
        flwk_heap_sort(entries, count, sizeof *entries, by_key_then_value);
        assert_memory_equal(entries, model, count * sizeof *model);
    }
}

TEST(keys_rise_with_their_numbers) {
    static const float rising[] = {-INFINITY, -1e30f, -1,         -1e-40f, 0,
                                   1e-40f,    1,      1.0000001f, INFINITY};
    for (size_t i = 1; i < FLWK_COUNT(rising); i++) {
        assert_true(flwk_sort_key(rising[i - 1]) < flwk_sort_key(rising[i]));
    }
    assert_int_equal(flwk_sort_key(-0.0f), flwk_sort_key(0.0f));
}

TEST(the_store_never_lends_a_texel_twice) {
    enum { HOLDERS = 40, LARGEST = 700 };
    const flwk_allocator heap = {0};
    flwk_store store = {0};
    flwk_extent held[HOLDERS] = {0};
    dice d = {6};
    for (int turn = 0; turn < 3000 + HOLDERS; turn++) {
        int holder = turn < 3000 ? roll(&d, HOLDERS) : turn - 3000;
        flwk_extent *own = &held[holder];
        if (own->count > 0) {
            for (size_t i = own->first; i < own->first + own->count; i++) {
                assert_near(store.texels.items[i].values[0], holder, 0);
            }
            flwk_store_give_back(&store, *own);
            own->count = 0;
        } else if (turn < 3000) {
            own->count = 1 + roll(&d, LARGEST);
            assert_true(flwk_store_take(&store, &heap, own->count, &own->first));
            for (size_t i = own->first; i < own->first + own->count; i++) {
                store.texels.items[i].values[0] = (float)holder;
            }
        }
    }
    assert_true(store.texels.count <= (size_t)HOLDERS * LARGEST);
    size_t all = store.texels.count, first;
    assert_true(flwk_store_take(&store, &heap, all, &first));
    assert_int_equal(store.texels.count, all);
    flwk_store_free(&store, &heap);
}

TEST(the_store_lists_its_changes_in_pages) {
    const size_t page = FLWK_PAGE_TEXELS;
    const flwk_allocator heap = {0};
    flwk_store store = {0};
    size_t first;
    assert_true(flwk_store_take(&store, &heap, 40 * page, &first));
    assert_int_equal(flwk_store_next_change(&store, 0).count, 0);
    flwk_store_mark(&store, (flwk_extent){2 * page - 1, 2});
    flwk_store_mark(&store, (flwk_extent){39 * page, page});
    flwk_extent change = flwk_store_next_change(&store, 0);
    assert_true(change.first == page && change.count == 2 * page);
    change = flwk_store_next_change(&store, 3 * page);
    assert_true(change.first == 39 * page && change.count == page);
    assert_int_equal(flwk_store_next_change(&store, 40 * page).count, 0);
    flwk_store_free(&store, &heap);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sort_is_a_stable_sort),
        cmocka_unit_test(the_heap_sort_sorts),
        cmocka_unit_test(keys_rise_with_their_numbers),
        cmocka_unit_test(the_store_never_lends_a_texel_twice),
        cmocka_unit_test(the_store_lists_its_changes_in_pages),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
