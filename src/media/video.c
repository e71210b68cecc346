/* Raw frames down a pipe: to standard output, or to the ffmpeg program for MP4 and WebM. */
#include "media/encoder.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define MAX_ARGUMENTS 64
#define USUAL_QUALITY 80

/* Writes `step` bytes at most each time that there is room, so that a reader who has stalled cannot
 * keep the movie from being abandoned. Gives an `errno`, or 0. */
static int send_frame(flwk_encoding *job, int descriptor, flwk_image frame, size_t step) {
    size_t size = flwk_frame_bytes(frame.width, frame.height);
    for (size_t done = 0; done < size;) {
        if (job->stopping) {
            return ECANCELED;
        }
        if (poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, 100) == 0) {
            continue;
        }
        ssize_t count =
            write(descriptor, frame.pixels + done, size - done < step ? size - done : step);
        if (count >= 0) {
            done += (size_t)count;
        } else if (errno != EAGAIN) {
            return errno;
        }
    }
    return 0;
}

/* ---- Standard output ---- */

static bool start_raw(flwk_encoding *job) {
    return !isatty(STDOUT_FILENO) ||
           flwk_fail(&job->failure, "raw frames would fill the terminal: pipe them to a program, "
                                    "or redirect them to a file");
}

static bool add_raw(flwk_encoding *job, int index, flwk_image frame) {
    (void)index;
    /* Others share this descriptor, so it stays blocking; PIPE_BUF bytes are sure to fit. */
    int error = send_frame(job, STDOUT_FILENO, frame, PIPE_BUF);
    return !error || flwk_fail_writing(&job->failure, "standard output", error);
}

const flwk_encoder flwk_raw_encoder = {.start = start_raw, .add = add_raw};

/* ---- ffmpeg ---- */

typedef struct ffmpeg {
    pid_t process; /* 0 when none is running */
    FILE *input;
    FILE *log;
} ffmpeg;

#define TO_BT709 "scale=out_color_matrix=bt709:out_range=tv:flags=area+accurate_rnd+full_chroma_inp"

/* A fixed number of threads and the bitexact flags keep the bytes the same from run to run. */
static const char common_options[] =
    "-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv -threads 4 "
    "-fflags +bitexact -flags:v +bitexact -y";

static int spawn(ffmpeg *self, char *const arguments[], int input) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(self->log), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(self->log), STDERR_FILENO);
    /* In a group of its own it misses Ctrl-C, on which it would end the file early. */
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    pid_t process;
    int error = posix_spawnp(&process, arguments[0], &actions, &attributes, arguments, environ);
    self->process = error ? 0 : process;
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

/* Gives an `errno`, or 0. */
static int spawn_on_pipe(ffmpeg *self, char *const arguments[]) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return errno;
    }
    fcntl(ends[1], F_SETFL, O_NONBLOCK);
    self->input = fdopen(ends[1], "w");
    int error = self->input ? spawn(self, arguments, ends[0]) : errno;
    if (!self->input) {
        close(ends[1]);
    }
    close(ends[0]);
    return error;
}

static bool start_ffmpeg(flwk_encoding *job, const char *format_options) {
    const flwk_movie_desc *desc = &job->desc;
    ffmpeg *self = job->state;
    const flwk_output *output = flwk_encoding_open(job, desc->path);
    self->log = output ? flwk_output_scratch(output, &job->failure) : NULL;
    if (!self->log) {
        return false;
    }
    char words[1024];
    snprintf(words, sizeof words,
             "ffmpeg -loglevel error -xerror -f rawvideo -pixel_format rgba -video_size %dx%d "
             "-framerate %.9g -i pipe:0 %s %s",
             desc->width, desc->height, desc->fps, format_options, common_options);
    char *arguments[MAX_ARGUMENTS] = {0}, *rest = words;
    int count = 0;
    while (rest) {
        arguments[count++] = strsep(&rest, " ");
    }
    /* Without "file:", a path could pass for an option or an address. */
    if (asprintf(&arguments[count], "file:%s", flwk_output_draft_path(output)) < 0) {
        return flwk_fail_memory(&job->failure);
    }
    int error = spawn_on_pipe(self, arguments);
    free(arguments[count]);
    if (error == ENOENT) {
        return flwk_fail(&job->failure,
                         "%s needs the ffmpeg program: install the package ffmpeg "
                         "(sudo apt install ffmpeg), or write .gif, .apng or .webp",
                         desc->path);
    }
    flwk_failure reason;
    return !error ||
           flwk_fail(&job->failure, "cannot start ffmpeg: %s", flwk_system_reason(error, &reason));
}

/* From `worst` at a quality of 0 to 10, where the eye sees no loss, at 100. */
static int rate_factor(const flwk_encoding *job, int worst) {
    int quality = job->desc.quality ? job->desc.quality : USUAL_QUALITY;
    return worst - (worst - 10) * quality / 100;
}

/* H.264 at 4:2:0 needs even sides, so an odd one repeats its last pixels. */
static bool start_mp4(flwk_encoding *job) {
    int right = job->desc.width % 2, bottom = job->desc.height % 2;
    char padding[128] = "", options[512];
    if (right || bottom) {
        snprintf(padding, sizeof padding,
                 "format=gbrp,pad=iw+%d:ih+%d,fillborders=right=%d:bottom=%d:mode=smear,", right,
                 bottom, right, bottom);
    }
    snprintf(options, sizeof options,
             "-vf %s" TO_BT709 " -pix_fmt yuv420p -c:v libx264 -preset fast -crf %d "
             "-movflags +faststart -f mp4",
             padding, rate_factor(job, 40));
    return start_ffmpeg(job, options);
}

/* The real-time search takes a fifth of the time, for files under a tenth larger. */
static bool start_webm(flwk_encoding *job) {
    char options[512];
    snprintf(options, sizeof options,
             "-vf " TO_BT709 " -pix_fmt yuva420p -c:v libvpx-vp9 -crf %d -b:v 0 "
             "-deadline realtime -cpu-used 6 -row-mt 1 -f webm",
             rate_factor(job, 60));
    return start_ffmpeg(job, options);
}

/* Ends ffmpeg's input and waits for it. Gives whether it succeeded. */
static bool wait_for_ffmpeg(ffmpeg *self) {
    if (self->input) {
        fclose(self->input);
        self->input = NULL;
    }
    int status = -1;
    while (self->process && waitpid(self->process, &status, 0) < 0 && errno == EINTR) {
    }
    self->process = 0;
    return status == 0;
}

static bool fail_with_log(flwk_encoding *job) {
    const ffmpeg *self = job->state;
    char log[1024];
    ssize_t length = pread(fileno(self->log), log, sizeof log, 0);
    while (length > 0 && log[length - 1] == '\n') {
        length--;
    }
    if (length <= 0) {
        return flwk_fail(&job->failure, "ffmpeg stopped before %s was written", job->desc.path);
    }
    return flwk_fail(&job->failure, "ffmpeg could not write %s:\n%.*s", job->desc.path, (int)length,
                     log);
}

static bool add_video(flwk_encoding *job, int index, flwk_image frame) {
    (void)index;
    ffmpeg *self = job->state;
    int error = send_frame(job, fileno(self->input), frame, SSIZE_MAX);
    if (error == EPIPE) {
        wait_for_ffmpeg(self);
    }
    return !error || fail_with_log(job);
}

static bool finish_video(flwk_encoding *job) {
    return wait_for_ffmpeg(job->state) || fail_with_log(job);
}

static void release_video(flwk_encoding *job) {
    ffmpeg *self = job->state;
    if (self->process) {
        kill(self->process, SIGKILL);
    }
    wait_for_ffmpeg(self);
    if (self->log) {
        fclose(self->log);
    }
}

const flwk_encoder flwk_mp4_encoder = {sizeof(ffmpeg), start_mp4, add_video, finish_video,
                                       release_video};
const flwk_encoder flwk_webm_encoder = {sizeof(ffmpeg), start_webm, add_video, finish_video,
                                        release_video};
