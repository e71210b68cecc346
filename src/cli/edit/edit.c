/* Serves the editor's page, and the files that it edits. */
#include "cli/edit/editor.h"
#include "cli/edit/page.h"
#include "cli/json.h"
#include "cli/messages.h"
#include "cli/options.h"
#include "cli/signals.h"
#include "cli/verbs.h"
#include "media/input.h"
#include "media/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define MIB ((size_t)1 << 20)
#define ADDRESS "http://127.0.0.1:%d%s"

static void answer_workspace(flwk_call *call) {
    flwk_reply_json(call, json_pack("{soso}", "folder", flwk_json_text(call->editor->access.root),
                                    "effect", flwk_json_text(call->editor->effect)));
}

/* web/editor/src/files/server.ts is the other end. Any query may have `effect`, the file in the
 * folder that the page has open. A refusal is plain text. An answer about a file has its version in
 * the header File-Version, and a save must quote that: else it gets 409, with an effect's text. */
static const flwk_route routes[] = {
    {"GET", "api/workspace", answer_workspace, 0},
    {"GET", "api/files", flwk_answer_listing, 0},
    {"GET", "api/text", flwk_answer_text, 0},       /* path */
    {"GET", "api/picture", flwk_answer_picture, 0}, /* path */
    {"GET", "api/mesh", flwk_answer_mesh, 0},       /* path */
    {"POST", "api/versions", flwk_answer_versions, MIB},
    {"PUT", "api/file", flwk_answer_save, 256 * MIB},          /* path, version */
    {"PUT", "api/texels", flwk_answer_save_texels, 512 * MIB}, /* those, width, height, bits */
    {"GET", "api/draft", flwk_answer_draft, 0},                /* path */
    {"PUT", "api/draft", flwk_answer_keep_draft, FLWK_MAX_DRAFT_BYTES}, /* path */
    {"DELETE", "api/draft", flwk_answer_drop_draft, 0},                 /* path */
    {"GET", "api/examples", flwk_answer_examples, 0},
    {"POST", "api/examples", flwk_answer_copy_example, 0}, /* name, path */
    {"POST", "api/job", flwk_answer_start_job, 16 * MIB},
    {"GET", "api/job", flwk_answer_job, 0},           /* id */
    {"DELETE", "api/job", flwk_answer_cancel_job, 0}, /* id */
    {"GET", "api/result", flwk_answer_result, 0},     /* path */
    {0},
};

static void choose_effect(flwk_call *call) {
    const char *effect = flwk_query(call, "effect");
    call->editor->access.effect = *effect ? effect : call->editor->effect;
}

/* Sets `root` as flwk_locate takes it. */
static bool enter_folder(const char *path, char root[PATH_MAX]) {
    snprintf(root, PATH_MAX, "%s", path);
    if (chdir(dirname(root)) != 0 || !getcwd(root, PATH_MAX - 1)) {
        return flwk_complain("%s: cannot open its folder: %s", path, strerror(errno));
    }
    memcpy(root + (root[1] ? strlen(root) : 0), "/", sizeof "/");

    flwk_failure failure = {{0}};
    flwk_place place;
    size_t size = 0;
    if (flwk_locate_inside(root, flwk_file_name(path), &place, &failure) &&
        access(place.real, F_OK) == 0) {
        free(flwk_read_file(place.real, FLWK_MAX_TEXT_BYTES, &size, &failure));
    }
    return !failure.message[0] || flwk_complain("%s: %s", path, failure.message);
}

static void note_no_browser(void) {
    flwk_note("no browser opened: open the address above in one");
}

/* In a session of its own, so that Ctrl-C here closes no browser. Gives its process, or 0. */
static pid_t open_browser(const flwk_server *server) {
    char address[96];
    snprintf(address, sizeof address, ADDRESS, server->port, server->ticket);
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        posix_spawn_file_actions_addopen(&streams, stream, "/dev/null", O_RDWR, 0);
    }
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    pid_t process = 0;
    if (posix_spawnp(&process, "xdg-open", &streams, &attributes,
                     (char *[]){"xdg-open", address, NULL}, environ) != 0) {
        note_no_browser();
    }
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&streams);
    return process;
}

static void serve(flwk_server *server, bool opens_browser) {
    flwk_defer_signals();
    printf(ADDRESS "\n", server->port, server->prefix);
    fflush(stdout);
    if (isatty(STDERR_FILENO)) {
        flwk_note("editing %s; Ctrl-C ends it", server->editor->effect);
    }
    pid_t opener = opens_browser ? open_browser(server) : 0;
    while (!flwk_deferred_signal) {
        flwk_server_step(server);
        flwk_tend_job(server->editor);
        int status = 0;
        if (opener && waitpid(opener, &status, WNOHANG) == opener) {
            opener = 0;
            if (status != 0) {
                note_no_browser();
            }
        }
    }
    flwk_close_job(server->editor);
    flwk_server_stop(server);
    /* It is the usual way to end, and no failure. */
    flwk_deferred_signal = 0;
}

int flwk_verb_edit(int argc, char **argv) {
    flwk_editor editor = {0};
    flwk_server server = {.editor = &editor, .routes = routes, .prepare = choose_effect};
    bool no_browser = false;
    const flwk_option options[] = {
        {"--no-browser", NULL, "only print the address", .place = &no_browser},
        {"--port", "N", "listen on this port (default: any free one)", &server.port,
         flwk_value_count, .high = 65535},
    };
    const flwk_command command = {
        .name = "edit",
        .usage = "FILE [OPTIONS]",
        .about =
            "Opens an effect in the editor, in your browser, and prints its address, which works\n"
            "only on this computer. A new FILE is created when you first save. Ctrl-C ends it.",
        .examples = "  flarewick edit explosion.flwk\n"
                    "  flarewick edit idea.flwk --no-browser --port 8123\n",
        .options = options,
        .option_count = FLWK_COUNT(options),
    };
    const char *path = flwk_parse_command(&command, argc, argv).items[0];
    if (flwk_file_kind_of(path) != FLWK_FILE_EFFECT) {
        return flwk_reject_usage(command.name, "edit takes a .flwk file, not '%s'", path);
    }
    if (!flwk_page_files[0].path) {
        flwk_complain("this flarewick was built without the editor's page. To add it, run in the "
                      "source folder:\n    make editor");
        return FLWK_EXIT_FAILED;
    }
    char root[PATH_MAX];
    flwk_failure failure = {{0}};
    if (!enter_folder(path, root) ||
        !(flwk_server_start(&server, &failure) || flwk_complain("%s", failure.message))) {
        return FLWK_EXIT_FAILED;
    }
    editor.effect = flwk_file_name(path);
    editor.access = flwk_access_open(root);
    serve(&server, !no_browser);
    flwk_access_close(&editor.access);
    return FLWK_EXIT_OK;
}
