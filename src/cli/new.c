/* Copies an example into a folder. What it uses of other examples goes into folders inside that. */
#include "base/diagnostics.h"
#include "base/text.h"
#include "cli/examples.h"
#include "cli/messages.h"
#include "cli/options.h"
#include "cli/overwrite.h"
#include "cli/signals.h"
#include "cli/verbs.h"
#include "media/output.h"
#include "media/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef const flwk_example_file example_file;

typedef struct copying {
    flwk_arena arena;
    const char *name, *folder;
    FLWK_ARRAY(example_file *) files;
    FLWK_ARRAY(const char *) made; /* files and folders, to take back after a failure */
    int status;
} copying;

static const char *example_of(copying *job, example_file *file) {
    return flwk_arena_string(&job->arena, file->path, strcspn(file->path, "/"));
}

static bool is_main_file(copying *job, example_file *file) {
    const char *name = example_of(job, file);
    return !strcmp(file->path, flwk_arena_format(&job->arena, "%s/%s.flwk", name, name));
}

static bool is_own(copying *job, example_file *file) {
    return !strcmp(example_of(job, file), job->name);
}

static bool holds_paths(example_file *file) {
    return flwk_has_extension(file->path, ".flwk") || flwk_has_extension(file->path, ".gltf");
}

static void list_examples(copying *job) {
    int width = 0;
    for (example_file *file = flwk_example_files; file->path; file++) {
        int length = (int)strlen(example_of(job, file));
        width = length > width ? length : width;
    }
    for (example_file *file = flwk_example_files; file->path; file++) {
        if (is_main_file(job, file)) {
            const char *comment = strstr((const char *)file->bytes, "//");
            comment = comment ? comment + strspn(comment, "/ ") : "";
            printf("%-*s  %.*s\n", width, example_of(job, file), (int)strcspn(comment, "\n"),
                   comment);
        }
    }
}

/* ---- What to copy ---- */

static bool names(copying *job, example_file *user, example_file *file) {
    const char *text = (const char *)user->bytes;
    bool beside = !strcmp(example_of(job, user), example_of(job, file));
    return strstr(text, flwk_arena_format(&job->arena, "\"../%s\"", file->path)) ||
           (beside &&
            strstr(text, flwk_arena_format(&job->arena, "\"%s\"", strchr(file->path, '/') + 1)));
}

static void choose(copying *job, example_file *user) {
    for (size_t i = 0; i < job->files.count; i++) {
        if (job->files.items[i] == user) {
            return;
        }
    }
    FLWK_PUSH(&job->arena, job->files, user);
    for (example_file *file = flwk_example_files; file->path && holds_paths(user); file++) {
        if (names(job, user, file)) {
            choose(job, file);
        }
    }
}

static const char *destination_of(copying *job, example_file *file) {
    bool has_slash = job->folder[strlen(job->folder) - 1] == '/';
    return flwk_arena_format(&job->arena, "%s%s%s", job->folder, has_slash ? "" : "/",
                             is_own(job, file) ? strchr(file->path, '/') + 1 : file->path);
}

/* The example's own files move up a folder, so the paths from them and to them change. */
static flwk_text content_of(copying *job, example_file *file) {
    flwk_text text = {.arena = &job->arena};
    const char *rest = (const char *)file->bytes, *end = rest + file->size;
    const char *to_own = flwk_arena_format(&job->arena, "\"../%s/", job->name);
    for (const char *path; holds_paths(file) && (path = strstr(rest, "\"../"));) {
        bool leads_to_own = !strncmp(path, to_own, strlen(to_own));
        flwk_text_add_bytes(&text, rest, (size_t)(path - rest));
        flwk_text_add(&text, is_own(job, file) ? "\"" : "\"../");
        rest = path + strlen(leads_to_own ? to_own : "\"../");
    }
    flwk_text_add_bytes(&text, rest, (size_t)(end - rest));
    return text;
}

/* ---- Copying ---- */

/* Makes a folder, or an empty file. It is listed first, as listing may run out of memory. */
static bool make(copying *job, const char *path, bool is_folder) {
    FLWK_PUSH(&job->arena, job->made, path);
    int result = is_folder ? mkdir(path, 0777) : open(path, O_WRONLY | O_CREAT | O_EXCL, 0666);
    if (result < 0) {
        job->made.count--;
    } else if (!is_folder) {
        close(result);
    }
    return result >= 0;
}

static bool make_folders(copying *job, const char *path, flwk_failure *failure) {
    for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        const char *folder = flwk_arena_string(&job->arena, path, (size_t)(slash - path));
        if (!make(job, folder, true) && errno != EEXIST) {
            return flwk_fail_writing(failure, folder, errno);
        }
    }
    return true;
}

/* Creating it empty first settles that the name is free, whatever else is running. */
static bool copy_file(copying *job, example_file *file, flwk_failure *failure) {
    const char *path = destination_of(job, file);
    if (!make_folders(job, path, failure)) {
        return false;
    }
    if (!make(job, path, false)) {
        return errno == EEXIST
                   ? flwk_fail(failure,
                               "%s already exists, so nothing was copied: name another folder",
                               path)
                   : flwk_fail_writing(failure, path, errno);
    }
    flwk_text content = content_of(job, file);
    return flwk_write_file(path, flwk_text_string(&content), content.length);
}

static int copy_example(copying *job) {
    example_file *main_file = NULL;
    flwk_near_miss miss = {.typed = job->name};
    for (example_file *file = flwk_example_files; file->path; file++) {
        if (is_main_file(job, file)) {
            flwk_near_miss_offer(&miss, example_of(job, file));
            main_file = is_own(job, file) ? file : main_file;
        }
        if (is_own(job, file)) {
            choose(job, file);
        }
    }
    if (!main_file) {
        return flwk_reject_name("new", "example", job->name, miss.best);
    }
    flwk_defer_signals();
    flwk_failure failure = {{0}};
    for (size_t i = 0; i < job->files.count; i++) {
        if (!copy_file(job, job->files.items[i], &failure)) {
            flwk_print_failure(&failure);
            return FLWK_EXIT_FAILED;
        }
    }
    puts(destination_of(job, main_file));
    return FLWK_EXIT_OK;
}

static void run(void *user) {
    copying *job = user;
    if (job->name) {
        job->status = copy_example(job);
    } else {
        list_examples(job);
    }
}

int flwk_verb_new(int argc, char **argv) {
    const flwk_command command = {
        .name = "new",
        .usage = "[TEMPLATE [DIR]]",
        .about =
            "Copies an example, with all that it uses, into DIR (default: a folder of its name),\n"
            "and prints the path of its main file. With no arguments, lists the examples.",
        .examples = "  flarewick new\n  flarewick new fire effects/torch\n",
        .takes_many_files = true,
        .needs_no_file = true,
    };
    flwk_strings words = flwk_parse_command(&command, argc, argv);
    if (words.count > 2 || (words.count == 2 && !words.items[1][0])) {
        return flwk_reject_usage(command.name, "name one example, and at most one folder");
    }
    copying job = {0};
    if (words.count > 0) {
        job.name = words.items[0];
        job.folder = words.items[words.count - 1];
    }
    if (!flwk_arena_run(&job.arena, run, &job)) {
        flwk_succeeded(command.name, FLWK_ERROR_MEMORY, NULL);
        job.status = FLWK_EXIT_FAILED;
    }
    while (job.status != FLWK_EXIT_OK && job.made.count > 0) {
        remove(job.made.items[--job.made.count]);
    }
    flwk_arena_free(&job.arena);
    return job.status;
}
