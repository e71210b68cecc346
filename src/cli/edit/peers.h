/* Who is at the other end of a connection on this machine. */
#ifndef FLWK_CLI_EDIT_PEERS_H
#define FLWK_CLI_EDIT_PEERS_H

#include <netinet/in.h>
#include <stdbool.h>

/* Whether the socket from `peer` to our loopback `port` is this user's, or root's. */
bool flwk_is_own_peer(const struct sockaddr_in *peer, int port);

#endif
