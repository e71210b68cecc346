/* A damaged file can make assimp crash, spin or take all memory, so a child process reads it. */
#include "media/meshes/import.h"
#include "media/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define MAX_SECONDS 120
#define MAX_MEMORY_BYTES ((rlim_t)8 << 30)

/* The memory that both processes see. */
typedef struct exchange {
    flwk_triangles mesh;
    flwk_failure failure;
    bool succeeded;
} exchange;

static bool choose_format(flwk_import *job, flwk_failure *failure) {
    static const char *const formats[][2] = {[FLWK_MESH_GLTF] = {".gltf", "glTF"},
                                             [FLWK_MESH_GLB] = {".glb", "GLB"},
                                             [FLWK_MESH_OBJ] = {".obj", "OBJ"},
                                             [FLWK_MESH_FBX] = {".fbx", "FBX"}};
    for (size_t i = 0; i < FLWK_COUNT(formats); i++) {
        if (flwk_has_extension(job->path, formats[i][0])) {
            job->format = (flwk_mesh_format)i;
            job->format_name = formats[i][1];
            return true;
        }
    }
    return flwk_fail(failure, "a mesh must be a .gltf, .glb, .obj or .fbx file");
}

static void limit_memory(void) {
    char pages[32] = "";
    int statm = open("/proc/self/statm", O_RDONLY);
    if (statm >= 0 && read(statm, pages, sizeof pages - 1) > 0) {
        rlim_t limit = strtoull(pages, NULL, 10) * (rlim_t)getpagesize() + MAX_MEMORY_BYTES;
        setrlimit(RLIMIT_AS, &(struct rlimit){limit, limit});
    }
    close(statm);
}

static void confine_child(void) {
    static const int endings[] = {SIGSEGV, SIGBUS,  SIGILL, SIGFPE,
                                  SIGABRT, SIGALRM, SIGINT, SIGTERM};
    for (size_t i = 0; i < FLWK_COUNT(endings); i++) {
        signal(endings[i], SIG_DFL);
    }
    alarm(MAX_SECONDS);
    limit_memory();
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    /* A failed assertion would print itself. */
    dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
}

static bool import_in_child(flwk_import *job, exchange *shared, flwk_failure *failure) {
    pid_t child = fork();
    if (child < 0) {
        flwk_failure reason;
        return flwk_fail(failure, "%s", flwk_system_reason(errno, &reason));
    }
    if (child == 0) {
        confine_child();
        shared->succeeded = flwk_import_mesh(job);
        _exit(0);
    }
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM) {
        return flwk_fail(failure, "reading it passed the limit of %d seconds", MAX_SECONDS);
    }
    if (shared->succeeded) {
        return true;
    }
    if (shared->failure.message[0]) {
        return flwk_fail(failure, "%.1000s", shared->failure.message);
    }
    return flwk_fail(failure, "the %s is damaged", job->format_name);
}

flwk_triangles *flwk_read_mesh(const char *path, flwk_failure *failure) {
    flwk_import job = {.path = path};
    if (!choose_format(&job, failure)) {
        return NULL;
    }
    exchange *shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE,
                            MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (shared == MAP_FAILED) {
        flwk_fail_memory(failure);
        return NULL;
    }
    job.mesh = &shared->mesh;
    job.failure = &shared->failure;
    if (!import_in_child(&job, shared, failure)) {
        flwk_release_mesh(&shared->mesh);
        return NULL;
    }
    return &shared->mesh;
}

void flwk_release_mesh(flwk_triangles *mesh) {
    munmap(mesh, sizeof(exchange));
}

void flwk_load_mesh_file(const char *path, flwk_asset *asset, void *user) {
    (void)user;
    flwk_failure failure = {0};
    flwk_triangles *mesh = flwk_read_mesh(path, &failure);
    if (!mesh) {
        flwk_asset_fail(asset, failure.message);
        return;
    }
    uint32_t *indices;
    flwk_vertex *vertices =
        flwk_asset_mesh(asset, mesh->vertex_count, mesh->triangle_count, &indices);
    if (vertices) {
        memcpy(vertices, mesh->vertices, mesh->vertex_count * sizeof *vertices);
        memcpy(indices, mesh->indices, mesh->triangle_count * sizeof *mesh->indices);
    }
    flwk_release_mesh(mesh);
}
