/* Bakes, packs and exports the page's text, by running this program again. */
#include "cli/edit/editor.h"

#include "base/text.h"
#include "cli/inputs.h"
#include "cli/json.h"
#include "cli/messages.h"
#include "media/input.h"
#include "media/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <pty.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_OPTIONS = 256 };

typedef struct order {
    const char *verb, *text, *output;
    json_t *options; /* such as "--size=64x64" */
    int replaces;
} order;

/* ---- Starting ---- */

/* None of these names a file. */
static bool is_allowed_option(const char *option) {
    static const char *const names[] = {
        "--size",      "--time",     "--times",   "--from",          "--to",
        "--fps",       "--seed",     "--set",     "--background",    "--premultiplied",
        "--antialias", "--overdraw", "--scale",   "--sheet",         "--columns",
        "--padding",   "--once",     "--quality", "--sprite-frames", "--material",
        "--2d"};
    char name[32];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(option, "="), option);
    return flwk_is_among(name, names, FLWK_COUNT(names));
}

static bool read_order(flwk_call *call, json_t *body, order *asked) {
    static const char *const verbs[] = {"render", "pack", "export"};
    if (json_unpack(body, "{sssssssosb}", "verb", &asked->verb, "text", &asked->text, "output",
                    &asked->output, "options", &asked->options, "replace", &asked->replaces) != 0 ||
        !flwk_is_among(asked->verb, verbs, FLWK_COUNT(verbs)) || !json_is_array(asked->options) ||
        json_array_size(asked->options) > MAX_OPTIONS) {
        return flwk_refuse(call, MHD_HTTP_BAD_REQUEST, "that is no render, pack or export job");
    }
    for (size_t i = 0; i < json_array_size(asked->options); i++) {
        const char *option = json_string_value(json_array_get(asked->options, i));
        if (!option || !is_allowed_option(option)) {
            flwk_fail(&call->failure, "the editor has no option '%.100s'", option ? option : "");
            return flwk_refuse(call, MHD_HTTP_BAD_REQUEST, NULL);
        }
    }
    return true;
}

static bool admit_order(flwk_call *call, const order *asked, flwk_place *output) {
    const flwk_access *files = &call->editor->access;
    flwk_place effect;
    if (!flwk_locate_inside(files->root, files->effect, &effect, &call->failure) ||
        !flwk_locate_inside(files->root, asked->output, output, &call->failure) ||
        (output->kind != FLWK_FILE_PICTURE && output->kind != FLWK_FILE_RESULT)) {
        return flwk_refuse(call, MHD_HTTP_FORBIDDEN,
                           "a job writes only pictures, movies, packs and shaders");
    }
    if (!asked->replaces && access(output->real, F_OK) == 0) {
        return flwk_refuse(call, MHD_HTTP_CONFLICT, "it already exists");
    }
    return !call->editor->job.process ||
           flwk_refuse(call, MHD_HTTP_LOCKED, "another job is running");
}

/* As a file in memory, which has a size, unlike a pipe. */
static bool put_on_standard_input(const char *text) {
    int file = memfd_create("text", 0);
    return dprintf(file, "%s", text) >= 0 && dup2(file, STDIN_FILENO) == STDIN_FILENO &&
           setenv(FLWK_TEXT_ON_STDIN, "1", 1) == 0;
}

_Noreturn static void become_verb(flwk_editor *editor, const order *asked, const flwk_place *output,
                                  int terminal) {
    signal(SIGINT, SIG_DFL);
    signal(SIGTERM, SIG_DFL);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    dup2(terminal, STDOUT_FILENO);
    dup2(terminal, STDERR_FILENO);
    closefrom(STDERR_FILENO + 1);

    char staged[PATH_MAX];
    snprintf(staged, sizeof staged, "%s/%s", editor->job.staging.folder,
             flwk_file_name(asked->output));
    const char *words[MAX_OPTIONS + 7] = {"flarewick", asked->verb, "-o", staged};
    size_t count = 4;
    for (size_t i = 0; i < json_array_size(asked->options); i++) {
        words[count++] = json_string_value(json_array_get(asked->options, i));
    }
    words[count++] = "--";
    words[count] = editor->access.effect;
    /* A verb reads whatever the text names, and quotes it in errors. */
    if (flwk_may_run(&editor->access, asked->text, output)) {
        if (put_on_standard_input(asked->text)) {
            execv(FLWK_THIS_PROGRAM, (char **)words);
        }
        flwk_complain("cannot run the job: %s", strerror(errno));
    }
    _exit(FLWK_EXIT_FAILED);
}

/* It prints to a terminal, because only there do the verbs show their progress. */
static bool launch(flwk_editor *editor, const order *asked, const flwk_place *output,
                   flwk_failure *failure) {
    flwk_job *job = &editor->job;
    int far_end = -1;
    pid_t process =
        openpty(&job->terminal, &far_end, NULL, &(struct termios){.c_cflag = CS8}, NULL) == 0
            ? fork()
            : -1;
    if (process == 0) {
        become_verb(editor, asked, output, far_end);
    }
    int error = errno;
    close(far_end);
    if (process < 0) {
        close(job->terminal);
        return flwk_fail(failure, "cannot run the job: %s", strerror(error));
    }
    fcntl(job->terminal, F_SETFL, O_NONBLOCK);
    job->process = process;
    job->state = "running";
    return true;
}

static json_t *describe(const flwk_job *job) {
    return json_pack("{sisssbsisisoso}", "id", job->number, "state", job->state, "blocked",
                     job->staging.blocked, "done", job->frames_done, "total", job->frame_count,
                     "messages", flwk_json_text(job->process ? "" : job->messages), "files",
                     job->files ? json_incref(job->files) : json_array());
}

static void start(flwk_call *call, const order *asked, const flwk_place *output) {
    flwk_job *job = &call->editor->job;
    json_decref(job->files);
    *job = (flwk_job){
        .number = job->number + 1, .state = "failed", .replaces = asked->replaces, .terminal = -1};
    snprintf(job->output, sizeof job->output, "%s", asked->output);
    if (!flwk_staging_open(&job->staging, &call->failure)) {
        return;
    }
    if (launch(call->editor, asked, output, &call->failure)) {
        flwk_reply_json(call, describe(job));
    } else {
        flwk_staging_close(&job->staging);
    }
}

void flwk_answer_start_job(flwk_call *call) {
    json_t *body = flwk_json_parse(call->body, call->size, 0);
    order asked = {0};
    flwk_place output;
    if (read_order(call, body, &asked) && admit_order(call, &asked, &output)) {
        start(call, &asked, &output);
    }
    json_decref(body);
}

/* ---- Following ---- */

static char *last_line(flwk_job *job) {
    char *line_end = memrchr(job->messages, '\n', job->message_size);
    return line_end ? line_end + 1 : job->messages;
}

static void drop_ending(flwk_job *job, const char *ending) {
    size_t length = strlen(ending);
    if (job->message_size >= length &&
        !strcmp(job->messages + job->message_size - length, ending)) {
        job->message_size -= length;
        job->messages[job->message_size] = '\0';
    }
}

/* A bar reads "[####  ] 12/60 frames, ...", and a return erases it. */
static void take_letter(flwk_job *job, char letter) {
    if (letter == '\r') {
        job->message_size = (size_t)(last_line(job) - job->messages);
    } else if (letter && job->message_size + 1 < sizeof job->messages) {
        job->messages[job->message_size++] = letter;
    }
    job->messages[job->message_size] = '\0';
    char *counts = letter == ',' && *last_line(job) == '[' ? strchr(last_line(job), ']') : NULL;
    if (counts) {
        job->frames_done = (int)strtol(counts + 1, &counts, 10);
        job->frame_count = (int)strtol(counts + 1, NULL, 10);
    }
    char staged[sizeof job->staging.folder + 1];
    snprintf(staged, sizeof staged, "%s/", job->staging.folder);
    drop_ending(job, "\033[K");
    drop_ending(job, staged);
}

static void take_letters(flwk_job *job, const char *letters, size_t count) {
    for (size_t i = 0; i < count; i++) {
        take_letter(job, letters[i]);
    }
}

static void finish(flwk_editor *editor, int status) {
    flwk_job *job = &editor->job;
    flwk_failure failure = {{0}};
    if (status == 0 && !job->cancelled) {
        job->files = flwk_staging_publish(&job->staging, editor->access.root, job->output,
                                          job->replaces, &failure);
    } else if (WIFSIGNALED(status) && !job->cancelled) {
        flwk_fail(&failure, "the job was ended: %s", strsignal(WTERMSIG(status)));
    }
    take_letter(job, '\r');
    take_letters(job, failure.message, strlen(failure.message));
    job->state = job->files ? "done" : job->cancelled ? "cancelled" : "failed";
    job->process = 0;
    close(job->terminal);
    flwk_staging_close(&job->staging);
}

void flwk_tend_job(flwk_editor *editor) {
    flwk_job *job = &editor->job;
    if (!job->process) {
        return;
    }
    int status = 0;
    bool ended = waitpid(job->process, &status, WNOHANG) == job->process;
    char letters[4096];
    for (ssize_t count; (count = read(job->terminal, letters, sizeof letters)) > 0;) {
        take_letters(job, letters, (size_t)count);
    }
    if (ended) {
        finish(editor, status);
    }
}

static void cancel(flwk_job *job) {
    if (job->process) {
        /* A verb that is asked ends its ffmpeg first. One that is asked twice is stuck. */
        kill(job->process, job->cancelled ? SIGKILL : SIGTERM);
        job->cancelled = true;
    }
}

void flwk_close_job(flwk_editor *editor) {
    for (int hundredths = 0; editor->job.process; hundredths++) {
        if (hundredths % 200 == 0) {
            cancel(&editor->job);
        }
        usleep(10000);
        flwk_tend_job(editor);
    }
    json_decref(editor->job.files);
}

/* ---- Asking ---- */

static flwk_job *job_of(flwk_call *call) {
    flwk_job *job = &call->editor->job;
    bool is_latest = job->number && strtol(flwk_query(call, "id"), NULL, 10) == job->number;
    return is_latest || flwk_refuse(call, MHD_HTTP_NOT_FOUND, "no such job") ? job : NULL;
}

void flwk_answer_job(flwk_call *call) {
    flwk_job *job = job_of(call);
    if (job) {
        flwk_tend_job(call->editor);
        flwk_reply_json(call, describe(job));
    }
}

void flwk_answer_cancel_job(flwk_call *call) {
    flwk_job *job = job_of(call);
    if (job) {
        cancel(job);
        flwk_reply_json(call, json_null());
    }
}

void flwk_answer_result(flwk_call *call) {
    const json_t *files = call->editor->job.files;
    bool was_written = false;
    for (size_t i = 0; i < json_array_size(files); i++) {
        was_written |=
            !strcmp(json_string_value(json_array_get(files, i)), flwk_query(call, "path"));
    }
    flwk_place place;
    flwk_input input;
    if (!was_written) {
        flwk_refuse(call, MHD_HTTP_FORBIDDEN, "it is no result of the latest job");
    } else if (flwk_admit_call(call, &place) &&
               flwk_input_open(&input, place.real, SIZE_MAX, &call->failure)) {
        flwk_reply_file(call, input.descriptor, input.size);
    }
}
