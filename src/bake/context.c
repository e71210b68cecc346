#include "bake/context.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DEVICES = 32 };

#define EGL_FUNCTIONS(X)                                \
    X(PFNEGLBINDAPIPROC, BindAPI)                       \
    X(PFNEGLCREATECONTEXTPROC, CreateContext)           \
    X(PFNEGLDESTROYCONTEXTPROC, DestroyContext)         \
    X(PFNEGLGETCURRENTCONTEXTPROC, GetCurrentContext)   \
    X(PFNEGLGETPLATFORMDISPLAYPROC, GetPlatformDisplay) \
    X(PFNEGLINITIALIZEPROC, Initialize)                 \
    X(PFNEGLMAKECURRENTPROC, MakeCurrent)               \
    X(PFNEGLQUERYDEVICESEXTPROC, QueryDevicesEXT)       \
    X(PFNEGLQUERYDEVICESTRINGEXTPROC, QueryDeviceStringEXT)

struct flwk_context {
    flwk_function_finder *find;
    struct {
#define FIELD(type, name) type name;
        EGL_FUNCTIONS(FIELD)
#undef FIELD
    } egl;
    flwk_dialect dialect;
    EGLDisplay display;
    EGLContext handle;
};

static bool load_egl(flwk_context *context) {
    /* Mesa warns of each GPU that it cannot open, though going on without one is normal here. */
    setenv("EGL_LOG_LEVEL", "fatal", 0);

    /* Never closed: drivers leave threads and exit handlers behind. */
    void *library = dlopen("libEGL.so.1", RTLD_NOW | RTLD_LOCAL);
    void *finder = library ? dlsym(library, "eglGetProcAddress") : NULL;
    if (!finder) {
        return false;
    }
    memcpy((void *)&context->find, (void *)&finder, sizeof finder);

    bool complete = true;
#define LOAD(type, name)                                  \
    context->egl.name = (type)context->find("egl" #name); \
    complete = complete && context->egl.name;
    EGL_FUNCTIONS(LOAD)
#undef LOAD
    return complete;
}

bool flwk_context_make_current(flwk_context *context) {
    return context->egl.MakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE,
                                    context->handle);
}

static bool open_on(flwk_context *context, EGLenum platform, void *device) {
    static const EGLint desktop[] = {EGL_CONTEXT_MAJOR_VERSION,
                                     3,
                                     EGL_CONTEXT_MINOR_VERSION,
                                     3,
                                     EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                     EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                     EGL_NONE};
    static const EGLint embedded[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    bool is_desktop = context->dialect == FLWK_GLSL_330;

    /* Never terminated: a display is shared by all the contexts of the process. */
    context->display = context->egl.GetPlatformDisplay(platform, device, NULL);
    if (!context->display || !context->egl.Initialize(context->display, NULL, NULL) ||
        !context->egl.BindAPI(is_desktop ? EGL_OPENGL_API : EGL_OPENGL_ES_API)) {
        return false;
    }
    context->handle = context->egl.CreateContext(context->display, EGL_NO_CONFIG_KHR,
                                                 EGL_NO_CONTEXT, is_desktop ? desktop : embedded);
    if (context->handle && !flwk_context_make_current(context)) {
        context->egl.DestroyContext(context->display, context->handle);
        context->handle = EGL_NO_CONTEXT;
    }
    return context->handle != EGL_NO_CONTEXT;
}

static bool open_on_a_device(flwk_context *context, bool software) {
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (!context->egl.QueryDevicesEXT(MAX_DEVICES, devices, &count)) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        const char *extensions = context->egl.QueryDeviceStringEXT(devices[i], EGL_EXTENSIONS);
        bool is_software = extensions && strstr(extensions, "EGL_MESA_device_software");
        if (is_software == software && open_on(context, EGL_PLATFORM_DEVICE_EXT, devices[i])) {
            return true;
        }
    }
    return false;
}

static bool open_on_the_best_device(flwk_context *context) {
    const char *setting = getenv("LIBGL_ALWAYS_SOFTWARE");
    bool software_only = setting && (strcmp(setting, "1") == 0 || strcmp(setting, "true") == 0);
    return (!software_only && open_on_a_device(context, false)) ||
           open_on_a_device(context, true) ||
           open_on(context, EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY);
}

flwk_context *flwk_context_create(flwk_dialect dialect, flwk_failure *failure) {
    flwk_context *context = calloc(1, sizeof *context);
    if (!context) {
        flwk_fail_memory(failure);
        return NULL;
    }
    context->dialect = dialect;
    if (load_egl(context) && open_on_the_best_device(context)) {
        return context;
    }
    flwk_fail(failure,
              "drawing needs %s, but %s\n"
              "No GPU is required. On Debian or Ubuntu, install Mesa:\n"
              "    sudo apt install libegl1 libegl-mesa0 libgl1-mesa-dri",
              dialect == FLWK_GLSL_330 ? "OpenGL 3.3" : "OpenGL ES 3.0",
              context->find ? "no EGL driver offers it" : "libEGL.so.1 cannot be loaded");
    free(context);
    return NULL;
}

void flwk_context_destroy(flwk_context *context) {
    if (!context) {
        return;
    }
    if (context->egl.GetCurrentContext() == context->handle) {
        context->egl.MakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    }
    context->egl.DestroyContext(context->display, context->handle);
    free(context);
}

flwk_function_finder *flwk_context_finder(const flwk_context *context) {
    return context->find;
}

const char *flwk_context_renderer(const flwk_context *context) {
    PFNGLGETSTRINGPROC get_string = (PFNGLGETSTRINGPROC)context->find("glGetString");
    const char *name = (const char *)get_string(GL_RENDERER);
    return name ? name : "unknown";
}
