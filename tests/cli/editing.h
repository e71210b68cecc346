/* Runs `flarewick edit`, and talks to the port that it opened. */
#ifndef FLWK_TESTS_CLI_EDITING_H
#define FLWK_TESTS_CLI_EDITING_H

#include "program.h"

#include "base/memory.h"

#include <arpa/inet.h>
#include <sys/stat.h>
#include <sys/wait.h>

#define CARD "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"

static struct {
    process running;
    int port;
    char address[100];
    const char *prefix; /* "/TOKEN/" */
} editor;

/* It lasts until the next request. */
typedef struct answer {
    int status; /* 0 where it hung up */
    const char *head;
    bytes body;
    char version[32];
} answer;

/* False if it ends before it has printed its address. */
static inline bool try_editor(launch how, const char *const words[]) {
    how.program = WITH_PAGE;
    editor.running = start(how, words);
    memset(editor.address, 0, sizeof editor.address);
    for (int tries = 0; tries < 6000 && !strchr(editor.address, '\n'); tries++) {
        usleep(5000);
        siginfo_t ended = {0};
        waitid(P_PID, (id_t)editor.running.id, &ended, WEXITED | WNOHANG | WNOWAIT);
        if (ended.si_pid) {
            return false;
        }
        assert_true(pread(editor.running.out, editor.address, sizeof editor.address - 1, 0) >= 0);
    }
    assert_memory_equal(editor.address, "http://127.0.0.1:", 17);
    editor.address[strcspn(editor.address, "\n")] = '\0';
    char *rest = NULL;
    editor.port = (int)strtol(editor.address + 17, &rest, 10);
    editor.prefix = rest;
    return true;
}

#define start_editor(...) assert_true(try_editor(__VA_ARGS__))

static inline void edit(const char *path) {
    start_editor((launch){0}, WORDS("edit", path, "--no-browser"));
}

static inline outcome stop_editor(void) {
    process running = editor.running;
    editor.running.id = 0;
    kill(running.id, SIGINT);
    return wait_for(running);
}

static inline int leave_editor(void **state) {
    if (editor.running.id) {
        expect_success(stop_editor());
    }
    return leave_folder(state);
}

#define EDITING(test) cmocka_unit_test_setup_teardown(test, enter_folder, leave_editor)

/* `head` is the request line and any headers, each with its line end. */
static inline answer exchange(const char *head, bytes body) {
    static char received[1 << 22];
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)editor.port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int line = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(connect(line, (struct sockaddr *)&address, sizeof address), 0);
    dprintf(line, "%sConnection: close\r\n\r\n", head);
    send(line, body.text, body.size, MSG_NOSIGNAL);
    size_t size = 0;
    for (ssize_t count; (count = read(line, received + size, sizeof received - 1 - size)) > 0;) {
        size += (size_t)count;
    }
    close(line);
    received[size] = '\0';
    if (size == 0) {
        return (answer){0, "", .body = {"", 0}};
    }
    expect_within(received, "\r\n\r\n");
    char *content = strstr(received, "\r\n\r\n") + 4;
    content[-1] = '\0';
    answer got = {(int)strtol(received + strlen("HTTP/1.1"), NULL, 10), received,
                  .body = {content, size - (size_t)(content - received)}};
    const char *version = strstr(received, "File-Version: ");
    if (version) {
        sscanf(version, "%*s %31s", got.version);
    }
    return got;
}

FLWK_PRINTF(3, 4)
static inline answer ask(const char *method, bytes body, const char *format, ...) {
    char target[8192], head[9000];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(target, sizeof target, format, arguments);
    va_end(arguments);
    snprintf(head, sizeof head, "%s %s%s HTTP/1.1\r\nHost: 127.0.0.1:%d\r\nContent-Length: %zu\r\n",
             method, editor.prefix, target, editor.port, body.size);
    return exchange(head, body);
}

static inline bytes text_of(const char *text) {
    return (bytes){text, strlen(text)};
}

#define get(...) ask("GET", text_of(""), __VA_ARGS__)

static inline answer expect_status(answer got, int status) {
    if (got.status != status) {
        fail_msg("status %d, not %d: %.300s", got.status, status, got.body.text);
    }
    return got;
}

static inline void expect_refusal(answer got, int status, const char *reason) {
    expect_within(expect_status(got, status).body.text, reason);
}

static inline json_t *json_of(answer got) {
    return parse_json(expect_status(got, 200).body);
}

static inline const char *string_at(json_t *root, const char *path) {
    return json_string_value(json_at(root, path));
}

static inline answer save(const char *path, const char *version, const char *text) {
    return ask("PUT", text_of(text), "api/file?path=%s&version=%s", path, version);
}

static inline void make_folder(const char *path) {
    assert_int_equal(mkdir(path, 0777), 0);
}

static inline void make_link(const char *path, const char *target) {
    assert_int_equal(symlink(target, path), 0);
}

/* `rest` is the order's other members, as JSON. */
static inline answer order_job(const char *text, const char *rest) {
    char body[4096];
    json_t *string = json_string(text);
    char *quoted = json_dumps(string, JSON_ENCODE_ANY);
    snprintf(body, sizeof body, "{\"text\": %s, %s}", quoted, rest);
    free(quoted);
    json_decref(string);
    return ask("POST", text_of(body), "api/job");
}

#define ORDER(verb, output, options, replace)                                    \
    "\"verb\": \"" verb "\", \"output\": \"" output "\", \"options\": [" options \
    "], \"replace\": " replace

static inline json_t *job_status(json_t *job) {
    usleep(10000);
    return json_of(get("api/job?id=%d", (int)number_at(job, "id")));
}

static inline json_t *await_job(json_t *job, const char *state) {
    while (!strcmp(string_at(job, "state"), "running")) {
        job = job_status(job);
    }
    if (strcmp(string_at(job, "state"), state) != 0) {
        fail_msg("the job is %s: %s", string_at(job, "state"), string_at(job, "messages"));
    }
    return job;
}

static inline json_t *run_job(const char *text, const char *rest, const char *state) {
    return await_job(json_of(order_job(text, rest)), state);
}

#endif
