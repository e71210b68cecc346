/* What a bake takes of the machine changes nothing in its files. */
#include "cli/program.h"

#include <sched.h>
#include <sys/resource.h>

/* Stepped, sorted and glowing, with more colours than a GIF holds. */
static void write_effect(void) {
    write_text("a.flwk", "post { bloom = 1 }\n"
                         "emitter a {\n"
                         "  rate = 200; life = 0.3; velocity = on_sphere(12); force = -position\n"
                         "  color = hue(random()) * 3 * uv.x\n"
                         "}\n");
}

/* The count is the most that any earlier program took, so this comes first. */
TEST(memory_stays_flat_over_thousands_of_frames) {
    skip_under_a_sanitizer();
    write_text("a.flwk", "emitter a { rate = 200; velocity = on_sphere(4); force = -position }");
    const char *const ends[] = {"5", "5", "100"};
    long kilobytes[FLWK_COUNT(ends)];
    for (size_t i = 0; i < FLWK_COUNT(ends); i++) {
        succeed("render", "a.flwk", "--size", "64x64", "--to", ends[i], "-o", "a.gif");
        struct rusage usage;
        getrusage(RUSAGE_CHILDREN, &usage);
        kilobytes[i] = usage.ru_maxrss;
    }
    enum { RAW_KILOBYTES = 95 * 30 * 64 * 64 * 4 / 1024 };
    assert_true(kilobytes[2] - kilobytes[1] < RAW_KILOBYTES / 8);
}

static bytes bake_on(const cpu_set_t *cores, const char *const format[3]) {
    assert_int_equal(sched_setaffinity(0, sizeof *cores, cores), 0);
    bytes printed =
        succeed("render", "a.flwk", "--size", "160x96", "--to", "0.4", "-o", format[0], format[2]);
    return format[1] ? read_bytes(format[1]) : printed;
}

TEST(one_core_and_many_give_the_same_bytes) {
    cpu_set_t all, one;
    assert_int_equal(sched_getaffinity(0, sizeof all, &all), 0);
    if (CPU_COUNT(&all) < 2) {
        print_message("This machine has only one core.\n");
        skip();
    }
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    /* The output, the file to compare, and an option. */
    const char *const formats[][3] = {
        {"-"},
        {"a.gif", "a.gif"},
        {"a.apng", "a.apng"},
        {"a.webp", "a.webp"},
        {"a.webp", "a.webp", "--quality=70"},
        {"%d.png", "11.png"},
        {"a.png", "a.png", "--sheet"},
        {"a.mp4", "a.mp4"},
        {"a.webm", "a.webm"},
    };
    write_effect();
    for (size_t i = 0; i < FLWK_COUNT(formats); i++) {
        bytes alone = bake_on(&one, formats[i]);
        assert_true(alone.size > 1000);
        expect_same(bake_on(&all, formats[i]), alone);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_FOLDER(memory_stays_flat_over_thousands_of_frames),
        IN_A_FOLDER(one_core_and_many_give_the_same_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
