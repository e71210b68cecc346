/* The token is the first step of every address. So it survives a reload, needs no cookie (which
 * other local ports would be sent), and covers the page's own files and downloads. */
#include "cli/edit/http.h"

#include "cli/edit/page.h"
#include "cli/edit/peers.h"
#include "cli/json.h"
#include "cli/values.h"
#include "media/paths.h"

#include <arpa/inet.h>
#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_CONNECTIONS = 128, IDLE_SECONDS = 60, STEP_MILLISECONDS = 100 };

/* ---- libmicrohttpd brings a TLS library with it, so only `edit` loads it ---- */

/* clang-format off */
#define FUNCTIONS(X) \
    X(add_response_header) X(create_response_from_buffer) X(create_response_from_fd) \
    X(destroy_response) X(get_connection_info) X(lookup_connection_value) \
    X(queue_response) X(run_wait) X(start_daemon) X(stop_daemon)
/* clang-format on */

#define FIELD(name) __typeof__(MHD_##name) *name; /* NOLINT(bugprone-macro-parentheses) */
static struct { FUNCTIONS(FIELD) } mhd;

static bool load_library(flwk_failure *failure) {
    void *library = dlopen("libmicrohttpd.so.12", RTLD_LAZY);
    bool found = library != NULL;
#define FIND(name)                                                                        \
    found = found && (mhd.name = __extension__(__typeof__(mhd.name)) dlsym(library, "MHD" \
                                                                                    "_" #name));
    FUNCTIONS(FIND)
    return found || flwk_fail(failure,
                              "edit needs libmicrohttpd: %s\nOn Debian or Ubuntu:\n"
                              "    sudo apt install libmicrohttpd12",
                              dlerror());
}

/* ---- Answers ---- */

const char *flwk_query(const flwk_call *call, const char *name) {
    const char *value = mhd.lookup_connection_value(call->connection, MHD_GET_ARGUMENT_KIND, name);
    return value ? value : "";
}

bool flwk_refuse(flwk_call *call, unsigned status, const char *reason) {
    call->status = status;
    return reason && flwk_fail(&call->failure, "%s", reason);
}

static void reply(flwk_call *call, const char *type, struct MHD_Response *response) {
    call->reply = response;
    if (response) {
        mhd.add_response_header(response, "Content-Type", type);
    }
}

static void reply_with_own(flwk_call *call, const char *type, void *bytes, size_t size) {
    if (bytes) {
        reply(call, type, mhd.create_response_from_buffer(size, bytes, MHD_RESPMEM_MUST_FREE));
    }
}

void flwk_reply_bytes(flwk_call *call, void *bytes, size_t size) {
    reply_with_own(call, "application/octet-stream", bytes, size);
}

void flwk_reply_json(flwk_call *call, json_t *value) {
    char *text = json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY);
    json_decref(value);
    reply_with_own(call, "application/json", text, text ? strlen(text) : 0);
}

void flwk_reply_file(flwk_call *call, int descriptor, size_t size) {
    reply(call, "application/octet-stream", mhd.create_response_from_fd(size, descriptor));
}

static const char *type_of(const char *path) {
    static const char *const types[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".js", "text/javascript"},
        {".mjs", "text/javascript"},
        {".css", "text/css"},
        {".wasm", "application/wasm"},
        {".json", "application/json"},
        {".svg", "image/svg+xml"},
        {".png", "image/png"},
        {".webp", "image/webp"},
        {".gif", "image/gif"},
        {".jpg", "image/jpeg"},
        {".woff2", "font/woff2"},
    };
    for (size_t i = 0; i < FLWK_COUNT(types); i++) {
        if (flwk_has_extension(path, types[i][0])) {
            return types[i][1];
        }
    }
    return "application/octet-stream";
}

static void reply_with_page(flwk_call *call, const char *path) {
    for (const flwk_page_file *file = flwk_page_files; file->path; file++) {
        if (!strcmp(file->path, *path ? path : "index.html")) {
            reply(call, type_of(file->path),
                  mhd.create_response_from_buffer((size_t)(file->end - file->start),
                                                  (void *)file->start, MHD_RESPMEM_PERSISTENT));
            return;
        }
    }
    flwk_refuse(call, MHD_HTTP_NOT_FOUND, "there is no such address");
}

static enum MHD_Result send_answer(flwk_call *call) {
    static const char *const headers[][2] = {
        /* CodeMirror writes its styles into the page. */
        {"Content-Security-Policy",
         "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; "
         "style-src 'self' 'unsafe-inline'; img-src 'self' blob: data:; media-src 'self' blob:; "
         "font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
         "frame-ancestors 'none'"},
        {"Referrer-Policy", "no-referrer"},
        {"Cross-Origin-Opener-Policy", "same-origin"},
        {"Cross-Origin-Resource-Policy", "same-origin"},
        {"X-Content-Type-Options", "nosniff"},
        {"Cache-Control", "no-store"},
    };
    if (!flwk_json_had_memory()) {
        mhd.destroy_response(call->reply);
        call->reply = NULL;
        call->failure = (flwk_failure){{0}};
        call->status = MHD_HTTP_INTERNAL_SERVER_ERROR;
    }
    if (!call->reply) {
        flwk_fail_memory(&call->failure);
        call->status = call->status == MHD_HTTP_OK ? MHD_HTTP_UNPROCESSABLE_CONTENT : call->status;
        reply_with_own(call, "text/plain; charset=utf-8", strdup(call->failure.message),
                       strlen(call->failure.message));
    }
    if (!call->reply) {
        return MHD_NO;
    }
    for (size_t i = 0; i < FLWK_COUNT(headers); i++) {
        mhd.add_response_header(call->reply, headers[i][0], headers[i][1]);
    }
    if (call->version[0]) {
        mhd.add_response_header(call->reply, "File-Version", call->version);
    }
    enum MHD_Result result = mhd.queue_response(call->connection, call->status, call->reply);
    mhd.destroy_response(call->reply);
    return result;
}

/* ---- Requests ---- */

static const char *header(const flwk_call *call, const char *name) {
    return mhd.lookup_connection_value(call->connection, MHD_HEADER_KIND, name);
}

/* Another name for this address is another site's, by DNS rebinding. */
static bool is_from_our_page(const flwk_server *server, const flwk_call *call) {
    const char *host = header(call, "Host"), *origin = header(call, "Origin");
    static const char *const names[] = {"127.0.0.1", "localhost"};
    for (size_t i = 0; host && i < FLWK_COUNT(names); i++) {
        char ours[32];
        snprintf(ours, sizeof ours, "http://%s:%d", names[i], server->port);
        if (!strcmp(host, ours + strlen("http://"))) {
            return !origin || !strcmp(origin, ours);
        }
    }
    return false;
}

/* It takes as long wherever the first wrong letter is. */
static bool has_token(const char *prefix, const char *url) {
    size_t length = strlen(prefix);
    if (length == 0 || strlen(url) < length) {
        return false;
    }
    volatile int difference = 0;
    for (size_t i = 0; i < length; i++) {
        difference |= url[i] ^ prefix[i];
    }
    return difference == 0;
}

static bool is_from_this_user(const flwk_server *server, const flwk_call *call) {
    const union MHD_ConnectionInfo *info =
        mhd.get_connection_info(call->connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS);
    return info && flwk_is_own_peer((const struct sockaddr_in *)info->client_addr, server->port);
}

/* Gives false, as a refusal does. */
static bool redirect(flwk_call *call, const char *address) {
    reply_with_own(call, "text/plain", strdup(""), 0);
    if (call->reply) {
        mhd.add_response_header(call->reply, "Location", address);
    }
    return flwk_refuse(call, MHD_HTTP_SEE_OTHER, NULL);
}

static bool expect_body(flwk_call *call) {
    const char *length = header(call, "Content-Length");
    size_t limit = call->route ? call->route->max_body : 0;
    uint64_t size = 0;
    if (header(call, "Transfer-Encoding")) {
        return flwk_refuse(call, MHD_HTTP_LENGTH_REQUIRED, "a request must state its length");
    }
    if (length && !flwk_scan_whole(length, 0, limit, &size)) {
        flwk_fail(&call->failure, "it is larger than the limit of %zu MiB", limit >> 20);
        return flwk_refuse(call, MHD_HTTP_CONTENT_TOO_LARGE, NULL);
    }
    call->size = size;
    call->body = calloc(size + 1, 1);
    return call->body != NULL;
}

/* From the headers alone, before any of the body is taken. */
static bool accept_call(flwk_server *server, flwk_call *call, const char *method, const char *url) {
    if (!is_from_our_page(server, call)) {
        return flwk_refuse(call, MHD_HTTP_FORBIDDEN, "the editor answers only its own page");
    }
    if (has_token(server->ticket, url) && is_from_this_user(server, call)) {
        server->ticket[0] = '\0';
        return redirect(call, server->prefix);
    }
    if (!has_token(server->prefix, url)) {
        return flwk_refuse(call, MHD_HTTP_FORBIDDEN,
                           "open the whole address that 'flarewick edit' printed");
    }
    for (const flwk_route *route = server->routes; route->path; route++) {
        if (!strcmp(route->method, method) && !strcmp(route->path, url + strlen(server->prefix))) {
            call->route = route;
        }
    }
    if (!call->route && strcmp(method, "GET") != 0 && strcmp(method, "HEAD") != 0) {
        return flwk_refuse(call, MHD_HTTP_NOT_FOUND, "there is no such address");
    }
    return expect_body(call);
}

/* Called for the headers, for each piece of the body, and at the end. */
static enum MHD_Result handle(void *user, struct MHD_Connection *connection, const char *url,
                              const char *method, const char *protocol, const char *piece,
                              size_t *piece_size, void **state) {
    (void)protocol;
    flwk_server *server = user;
    flwk_call *call = *state;
    if (!call) {
        call = *state = malloc(sizeof *call);
        if (!call) {
            return MHD_NO;
        }
        *call = (flwk_call){server->editor, connection, .status = MHD_HTTP_OK};
        return accept_call(server, call, method, url) ? MHD_YES : send_answer(call);
    }
    if (!call->body || *piece_size > call->size - call->received) {
        return MHD_NO;
    }
    if (*piece_size > 0) {
        memcpy(call->body + call->received, piece, *piece_size);
        call->received += *piece_size;
        *piece_size = 0;
        return MHD_YES;
    }
    if (call->route) {
        server->prepare(call);
        call->route->answer(call);
    } else {
        reply_with_page(call, url + strlen(server->prefix));
    }
    return send_answer(call);
}

static void forget(void *user, struct MHD_Connection *connection, void **state,
                   enum MHD_RequestTerminationCode why) {
    (void)user, (void)connection, (void)why;
    flwk_call *call = *state;
    if (call) {
        free(call->body);
        free(call);
    }
}

/* ---- Starting and stopping ---- */

static bool draw_token(char *prefix) {
    unsigned char token[FLWK_TOKEN_BYTES];
    if (getentropy(token, sizeof token) != 0) {
        return false;
    }
    char *end = stpcpy(prefix, "/");
    for (size_t i = 0; i < sizeof token; i++) {
        end += sprintf(end, "%02x", token[i]);
    }
    *end = '/';
    return true;
}

bool flwk_server_start(flwk_server *server, flwk_failure *failure) {
    if (!load_library(failure)) {
        return false;
    }
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)server->port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (listener >= 0 && draw_token(server->prefix) && draw_token(server->ticket) &&
        setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
        bind(listener, (struct sockaddr *)&address, size) == 0 &&
        listen(listener, SOMAXCONN) == 0 &&
        getsockname(listener, (struct sockaddr *)&address, &size) == 0) {
        server->port = ntohs(address.sin_port);
        server->daemon =
            mhd.start_daemon(MHD_NO_FLAG, 0, NULL, NULL, handle, server, MHD_OPTION_LISTEN_SOCKET,
                             listener, MHD_OPTION_NOTIFY_COMPLETED, forget, NULL,
                             MHD_OPTION_CONNECTION_LIMIT, (unsigned)MAX_CONNECTIONS,
                             MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS, MHD_OPTION_END);
    }
    flwk_failure reason;
    return server->daemon || flwk_fail(failure, "cannot listen on port %d: %s", server->port,
                                       flwk_system_reason(errno, &reason));
}

void flwk_server_step(flwk_server *server) {
    mhd.run_wait(server->daemon, STEP_MILLISECONDS);
}

void flwk_server_stop(flwk_server *server) {
    mhd.stop_daemon(server->daemon);
}
