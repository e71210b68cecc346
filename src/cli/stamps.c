#include "cli/stamps.h"

#include "base/hash.h"
#include "cli/clock.h"

#include <math.h>
#include <sys/stat.h>

flwk_stamp flwk_take_stamp(const char *path) {
    struct stat file;
    if (stat(path, &file) != 0) {
        return (flwk_stamp){.path = path};
    }
    const int64_t facts[] = {(int64_t)file.st_ino, file.st_size,        file.st_mtim.tv_sec,
                             file.st_mtim.tv_nsec, file.st_ctim.tv_sec, file.st_ctim.tv_nsec};
    return (flwk_stamp){path, flwk_hash_bytes(0, facts, sizeof facts),
                        flwk_seconds_of(file.st_ctim)};
}

bool flwk_renew_stamps(flwk_stamps *stamps, double *saved) {
    double latest = -1;
    for (size_t i = 0; i < stamps->count; i++) {
        flwk_stamp now = flwk_take_stamp(stamps->items[i].path);
        latest = now.version != stamps->items[i].version ? fmax(latest, now.changed) : latest;
        stamps->items[i] = now;
    }
    if (latest < 0) {
        return false;
    }
    struct timespec calendar;
    clock_gettime(CLOCK_REALTIME, &calendar);
    double age = flwk_seconds_of(calendar) - latest;
    /* A missing file has no date, and a server's clock may be wrong. */
    *saved = flwk_now() - (age > 0 && age < 1 ? age : 0);
    return true;
}
