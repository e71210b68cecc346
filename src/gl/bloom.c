/* Spreads a picture's brightest light into a glow.
 *
 * The light is shrunk down a chain of levels, and blurred back up it. The levels that make the glow
 * have fixed heights, so it looks the same at any size of picture. Each step keeps the sum of the
 * light, so a spark does not flicker as it crosses pixels. */
#include "gl/renderer.h"

enum { TIGHTEST_HEIGHT = 128, GLOWING_LEVELS = 6, WIDEST_ENLARGEMENT = 1024 };

/* What is past the threshold, with a soft knee above it, at half size. */
static const char bright_glsl[] =
    "const float knee = 0.5, most = 1000.0;\n"
    "void main() {\n"
    "    float exposure = settings[0].x, threshold = settings[0].y;\n"
    "    ivec2 corner = ivec2(gl_FragCoord.xy) * 2, last = ivec2(settings[0].zw) - 1;\n"
    "    vec3 sum = vec3(0.0);\n"
    "    for (int i = 0; i < 4; i++) {\n"
    "        for (int n = 0; n < SAMPLES; n++) {\n"
    "            vec3 light = fetch(min(corner + ivec2(i & 1, i >> 1), last), n).rgb * exposure;\n"
    "            float peak = peak_of(light), excess = clamp(peak - threshold, 0.0, most);\n"
    "            float eased = min(excess, knee);\n"
    "            sum += light * ((excess - eased + eased * eased * 0.5 / knee) / max(peak, "
    "1e-6));\n"
    "        }\n"
    "    }\n"
    "    result = vec4(sum / float(4 * SAMPLES), 0.0);\n"
    "}\n";

/* A tent filter, to any size from a half upward. Each read blends two texels by two. */
static const char shrink_glsl[] =
    "void main() {\n"
    "    vec2 size = settings[0].xy, reach = settings[0].zw;\n"
    "    vec2 centre = uv * size - 0.5, first_texel = floor(centre) - 1.0;\n"
    "    vec4 texels = first_texel.xyxy + vec4(0.0, 0.0, 2.0, 2.0);\n"
    "    vec4 near = max(1.0 - abs(texels - centre.xyxy) / reach.xyxy, 0.0);\n"
    "    vec4 next = max(1.0 - abs(texels + 1.0 - centre.xyxy) / reach.xyxy, 0.0);\n"
    "    vec4 at = (texels + 0.5 + next / max(near + next, 1e-6)) / size.xyxy;\n"
    "    vec4 weight = (near + next) / reach.xyxy;\n"
    "    result = weight.y * (weight.x * texture(first, at.xy) + weight.z * texture(first, at.zy)) "
    "+\n"
    "             weight.w * (weight.x * texture(first, at.xw) + weight.z * texture(first, "
    "at.zw));\n"
    "}\n";

/* A level's own light, and the glow of the level below, each with its weight. */
static const char spread_glsl[] =
    "vec4 blur(sampler2D level, vec2 reach) {\n"
    "    vec4 at = uv.xyxy + vec4(-reach, reach);\n"
    "    return 0.25 * (texture(level, at.xy) + texture(level, at.zy) +\n"
    "                   texture(level, at.xw) + texture(level, at.zw));\n"
    "}\n"
    "void main() {\n"
    "    vec2 texel = settings[0].xy, weights = settings[0].zw;\n"
    "    result = weights.x * blur(first, 0.5 * texel) + weights.y * blur(second, texel);\n"
    "}\n";

static int half_of(int side) {
    return (side + 1) / 2;
}

static flwk_result run_into(flwk_gl *renderer, const flwk_gl_pass *pass, flwk_gl_target *target,
                            int width, int height) {
    flwk_result result = flwk_gl_aim_at_halves(renderer, target, width, height);
    return result == FLWK_OK ? flwk_gl_run_pass(renderer, pass) : result;
}

/* Fills `light`, and sets *count to the levels that it took. */
static flwk_result shrink(flwk_gl *renderer, int *count) {
    flwk_gl_bloom *bloom = &renderer->bloom;
    const flwk_gl_target *from = &bloom->bright;
    int height = TIGHTEST_HEIGHT;
    for (*count = GLOWING_LEVELS; 2 * height < from->height; ++*count) {
        height *= 2;
    }
    int width = (int)fmin(ceil((double)from->width * height / from->height),
                          fmax(from->width, WIDEST_ENLARGEMENT));
    flwk_result result = FLWK_OK;
    for (int level = 0; result == FLWK_OK && level < *count; level++) {
        float across = (float)from->width, down = (float)from->height;
        flwk_gl_pass pass = {FLWK_GL_PASS_SHRINK,
                             shrink_glsl,
                             {from->texture},
                             .settings = {{across, down, fmaxf(across / (float)width, 1),
                                           fmaxf(down / (float)height, 1)}}};
        result = run_into(renderer, &pass, &bloom->light[level], width, height);
        from = &bloom->light[level];
        width = half_of(width);
        height /= 2;
    }
    return result;
}

/* The weights of the glowing levels add up to 1, and each is a fixed multiple of the tighter. */
static flwk_result spread(flwk_gl *renderer, int count, float radius) {
    flwk_gl_bloom *bloom = &renderer->bloom;
    float ratio = 0.2f + 1.3f * radius, total = 0;
    for (int i = 0; i < GLOWING_LEVELS; i++) {
        total += powf(ratio, (float)i);
    }
    flwk_result result = FLWK_OK;
    for (int level = count - 1; result == FLWK_OK && level >= 0; level--) {
        const flwk_gl_target *light = &bloom->light[level];
        int rank = level - (count - GLOWING_LEVELS);
        bool has_below = level + 1 < count;
        flwk_gl_pass pass = {
            FLWK_GL_PASS_SPREAD,
            spread_glsl,
            {light->texture, has_below ? bloom->glow[level + 1].texture : light->texture},
            .settings = {{1 / (float)light->width, 1 / (float)light->height,
                          rank < 0 ? 0 : powf(ratio, (float)rank) / total, has_below}}};
        result = run_into(renderer, &pass, &bloom->glow[level], light->width, light->height);
    }
    return result;
}

flwk_result flwk_gl_make_glow(flwk_gl *renderer, const flwk_post *post,
                              const flwk_gl_picture *picture) {
    flwk_gl_pass pass = {
        FLWK_GL_PASS_BRIGHT,
        bright_glsl,
        {picture->texture},
        picture->samples,
        {{post->exposure, post->bloom_threshold, (float)picture->width, (float)picture->height}}};
    flwk_result result = run_into(renderer, &pass, &renderer->bloom.bright, half_of(picture->width),
                                  half_of(picture->height));
    int count = 0;
    result = result == FLWK_OK ? shrink(renderer, &count) : result;
    return result == FLWK_OK ? spread(renderer, count, post->bloom_radius) : result;
}

void flwk_gl_free_bloom(flwk_gl *renderer) {
    flwk_gl_free_target(&renderer->gl, &renderer->bloom.bright);
    for (int level = 0; level < FLWK_BLOOM_LEVELS; level++) {
        flwk_gl_free_target(&renderer->gl, &renderer->bloom.light[level]);
        flwk_gl_free_target(&renderer->gl, &renderer->bloom.glow[level]);
    }
}
