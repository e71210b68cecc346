#include "cli/edit/peers.h"

#include <linux/inet_diag.h>
#include <linux/netlink.h>
#include <linux/sock_diag.h>
#include <unistd.h>

bool flwk_is_own_peer(const struct sockaddr_in *peer, int port) {
    const struct {
        struct nlmsghdr header;
        struct inet_diag_req_v2 body;
    } question = {{sizeof question, SOCK_DIAG_BY_FAMILY, .nlmsg_flags = NLM_F_REQUEST},
                  {AF_INET, IPPROTO_TCP, .idiag_states = ~0u,
                   .id = {.idiag_sport = peer->sin_port,
                          .idiag_dport = htons((uint16_t)port),
                          .idiag_src = {peer->sin_addr.s_addr},
                          .idiag_dst = {htonl(INADDR_LOOPBACK)},
                          .idiag_cookie = {INET_DIAG_NOCOOKIE, INET_DIAG_NOCOOKIE}}}};
    struct {
        struct nlmsghdr header;
        struct inet_diag_msg body;
    } answer = {0};
    int kernel = socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC, NETLINK_SOCK_DIAG);
    if (kernel < 0) {
        return false;
    }
    bool found = write(kernel, &question, sizeof question) == sizeof question &&
                 read(kernel, &answer, sizeof answer) == sizeof answer &&
                 answer.header.nlmsg_type == SOCK_DIAG_BY_FAMILY;
    close(kernel);
    /* A socket that has been closed is told of as root's, with no inode. */
    return found && answer.body.idiag_inode != 0 &&
           (answer.body.idiag_uid == geteuid() || answer.body.idiag_uid == 0);
}
