/* An HTTP server for one user's browser: on loopback, with every address under a random token.
 * It has one thread, so requests are answered one at a time. */
#ifndef FLWK_CLI_EDIT_HTTP_H
#define FLWK_CLI_EDIT_HTTP_H

#include "base/failure.h"

#include <jansson.h>
#include <microhttpd.h>

enum { FLWK_VERSION_SIZE = 17, FLWK_TOKEN_BYTES = 16 };

typedef struct flwk_call flwk_call;

typedef struct flwk_route {
    const char *method, *path;
    void (*answer)(flwk_call *call);
    size_t max_body;
} flwk_route;

/* A request and its answer. With no reply given, the answer is `failure`, as text. */
struct flwk_call {
    struct flwk_editor *editor;
    struct MHD_Connection *connection;
    const flwk_route *route;
    char *body; /* with a NUL after it */
    size_t size, received;
    unsigned status;
    flwk_failure failure;
    struct MHD_Response *reply;
    char version[FLWK_VERSION_SIZE]; /* if set, a header of the answer */
};

/* A value from the address's query; "" where there is none. */
const char *flwk_query(const flwk_call *call, const char *name);

/* Gives false. A NULL `reason` keeps the call's failure. */
bool flwk_refuse(flwk_call *call, unsigned status, const char *reason);

/* Each takes over what it is given. Where that is NULL, the call's failure stands. */
void flwk_reply_bytes(flwk_call *call, void *bytes, size_t size);
void flwk_reply_json(flwk_call *call, json_t *value);
void flwk_reply_file(flwk_call *call, int descriptor, size_t size);

typedef struct flwk_server {
    struct flwk_editor *editor;
    const flwk_route *routes;              /* the last is all zero */
    void (*prepare)(flwk_call *call);      /* runs before each route */
    int port;                              /* 0 asks for any; then the one that was opened */
    char prefix[2 * FLWK_TOKEN_BYTES + 3]; /* "/TOKEN/" */

    /* Like the prefix, but fit for a command line, which other users can read: it leads a browser
     * of this user's to the prefix, once. */
    char ticket[2 * FLWK_TOKEN_BYTES + 3];
    struct MHD_Daemon *daemon;
} flwk_server;

bool flwk_server_start(flwk_server *server, flwk_failure *failure);

/* Answers what has come, or waits for up to a tenth of a second. */
void flwk_server_step(flwk_server *server);
void flwk_server_stop(flwk_server *server);

#endif
