/* What the editor's server holds, and its answers to the page. edit.c lists their addresses. */
#ifndef FLWK_CLI_EDIT_EDITOR_H
#define FLWK_CLI_EDIT_EDITOR_H

#include "cli/edit/access.h"
#include "cli/edit/http.h"
#include "cli/edit/staging.h"

#include <sys/types.h>

/* Even if it has been rebuilt meanwhile. */
#define FLWK_THIS_PROGRAM "/proc/self/exe"

/* A run of one of the program's own verbs. Only the latest is kept. */
typedef struct flwk_job {
    int number;        /* from 1 */
    const char *state; /* "running", "done", "failed" or "cancelled" */
    pid_t process;     /* 0 once it has ended */
    bool cancelled, replaces;
    int terminal; /* what it prints to */
    int frames_done, frame_count;
    char messages[1 << 16];
    size_t message_size;
    flwk_staging staging;
    char output[PATH_MAX];
    json_t *files; /* the paths that it wrote */
} flwk_job;

typedef struct flwk_editor {
    const char *effect; /* the name of the file on the command line */
    flwk_access access;
    flwk_job job;
} flwk_editor;

/* files.c: admits the query's `path`, and sets the call's version to that file's. */
bool flwk_admit_call(flwk_call *call, flwk_place *place);

/* files.c */
void flwk_answer_text(flwk_call *call);
void flwk_answer_versions(flwk_call *call);
void flwk_answer_save(flwk_call *call);
void flwk_answer_save_texels(flwk_call *call);

/* drafts.c */
enum { FLWK_MAX_DRAFT_BYTES = 64 << 20 };
void flwk_answer_draft(flwk_call *call);
void flwk_answer_keep_draft(flwk_call *call);
void flwk_answer_drop_draft(flwk_call *call);

/* assets.c */
void flwk_answer_picture(flwk_call *call);
void flwk_answer_mesh(flwk_call *call);

/* listing.c */
void flwk_answer_listing(flwk_call *call);

/* gallery.c */
void flwk_answer_examples(flwk_call *call);
void flwk_answer_copy_example(flwk_call *call);

/* jobs.c */
void flwk_answer_start_job(flwk_call *call);
void flwk_answer_job(flwk_call *call);
void flwk_answer_cancel_job(flwk_call *call);
void flwk_answer_result(flwk_call *call);

/* jobs.c: takes in what a running job has printed, and finishes one that has ended. */
void flwk_tend_job(flwk_editor *editor);
void flwk_close_job(flwk_editor *editor);

#endif
