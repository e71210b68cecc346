/* Tells when files change. Looking them up by name sees every way of saving: in place, by rename,
 * through a link, on a network drive, or into a folder that did not exist. */
#ifndef FLWK_CLI_STAMPS_H
#define FLWK_CLI_STAMPS_H

#include "base/memory.h"

typedef struct flwk_stamp {
    const char *path; /* borrowed */
    uint64_t version; /* 0 for a file that is missing */
    double changed;   /* on the calendar's clock */
} flwk_stamp;

typedef FLWK_ARRAY(flwk_stamp) flwk_stamps;

/* Take it before reading the file, so that a write during the read counts as a change. */
flwk_stamp flwk_take_stamp(const char *path);

/* Takes them all again. Gives whether any differs, and if so when the last was saved, by flwk_now.
 */
bool flwk_renew_stamps(flwk_stamps *stamps, double *saved);

#endif
