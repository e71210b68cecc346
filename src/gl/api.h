/* The part of OpenGL that the renderer uses, so that it needs no GL header or library to build. */
#ifndef FLWK_GL_API_H
#define FLWK_GL_API_H

#include <flarewick/gl.h>

/* X(result, name, parameters) */
/* clang-format off */
#define FLWK_GL_FUNCTIONS(X) \
    X(void, ActiveTexture, (uint32_t)) \
    X(void, AttachShader, (uint32_t, uint32_t)) \
    X(void, BindBuffer, (uint32_t, uint32_t)) \
    X(void, BindFramebuffer, (uint32_t, uint32_t)) \
    X(void, BindSampler, (uint32_t, uint32_t)) \
    X(void, BindTexture, (uint32_t, uint32_t)) \
    X(void, BindVertexArray, (uint32_t)) \
    X(void, BlendColor, (float, float, float, float)) \
    X(void, BlendEquationSeparate, (uint32_t, uint32_t)) \
    X(void, BlendFuncSeparate, (uint32_t, uint32_t, uint32_t, uint32_t)) \
    X(void, BlitFramebuffer, (int, int, int, int, int, int, int, int, uint32_t, uint32_t)) \
    X(void, BufferData, (uint32_t, ptrdiff_t, const void *, uint32_t)) \
    X(uint32_t, CheckFramebufferStatus, (uint32_t)) \
    X(void, ClearBufferfv, (uint32_t, int, const float *)) \
    X(void, ColorMask, (uint8_t, uint8_t, uint8_t, uint8_t)) \
    X(void, CompileShader, (uint32_t)) \
    X(uint32_t, CreateProgram, (void)) \
    X(uint32_t, CreateShader, (uint32_t)) \
    X(void, DeleteBuffers, (int, const uint32_t *)) \
    X(void, DeleteFramebuffers, (int, const uint32_t *)) \
    X(void, DeleteProgram, (uint32_t)) \
    X(void, DeleteSamplers, (int, const uint32_t *)) \
    X(void, DeleteShader, (uint32_t)) \
    X(void, DeleteTextures, (int, const uint32_t *)) \
    X(void, DeleteVertexArrays, (int, const uint32_t *)) \
    X(void, DepthFunc, (uint32_t)) \
    X(void, DepthMask, (uint8_t)) \
    X(void, Disable, (uint32_t)) \
    X(void, DrawArrays, (uint32_t, int, int)) \
    X(void, DrawElementsInstanced, (uint32_t, int, uint32_t, const void *, int)) \
    X(void, Enable, (uint32_t)) \
    X(void, EnableVertexAttribArray, (uint32_t)) \
    X(void, FramebufferTexture2D, (uint32_t, uint32_t, uint32_t, uint32_t, int)) \
    X(void, FrontFace, (uint32_t)) \
    X(void, GenBuffers, (int, uint32_t *)) \
    X(void, GenFramebuffers, (int, uint32_t *)) \
    X(void, GenSamplers, (int, uint32_t *)) \
    X(void, GenTextures, (int, uint32_t *)) \
    X(void, GenVertexArrays, (int, uint32_t *)) \
    X(uint32_t, GetError, (void)) \
    X(void, GetFloatv, (uint32_t, float *)) \
    X(void, GetFramebufferAttachmentParameteriv, (uint32_t, uint32_t, uint32_t, int *)) \
    X(void, GetIntegerv, (uint32_t, int *)) \
    X(void, GetProgramInfoLog, (uint32_t, int, int *, char *)) \
    X(void, GetProgramiv, (uint32_t, uint32_t, int *)) \
    X(void, GetShaderInfoLog, (uint32_t, int, int *, char *)) \
    X(void, GetShaderiv, (uint32_t, uint32_t, int *)) \
    X(const uint8_t *, GetString, (uint32_t)) \
    X(int, GetUniformLocation, (uint32_t, const char *)) \
    X(uint8_t, IsProgram, (uint32_t)) \
    X(void, LinkProgram, (uint32_t)) \
    X(void, PixelStorei, (uint32_t, int)) \
    X(void, SamplerParameteri, (uint32_t, uint32_t, int)) \
    X(void, ShaderSource, (uint32_t, int, const char *const *, const int *)) \
    X(void, TexImage2D, (uint32_t, int, int, int, int, int, uint32_t, uint32_t, const void *)) \
    X(void, TexParameteri, (uint32_t, uint32_t, int)) \
    X(void, TexSubImage2D, (uint32_t, int, int, int, int, int, uint32_t, uint32_t, const void *)) \
    X(void, Uniform1i, (int, int)) \
    X(void, Uniform2i, (int, int, int)) \
    X(void, Uniform4fv, (int, int, const float *)) \
    X(void, UseProgram, (uint32_t)) \
    X(void, VertexAttribPointer, (uint32_t, int, uint32_t, uint8_t, int, const void *)) \
    X(void, Viewport, (int, int, int, int))
/* clang-format on */

typedef struct flwk_gl_api {
#define FLWK_GL_POINTER(result, name, parameters) \
    result(*name) parameters; /* NOLINT(bugprone-macro-parentheses) */
    FLWK_GL_FUNCTIONS(FLWK_GL_POINTER)
#undef FLWK_GL_POINTER
    void (*PolygonMode)(uint32_t, uint32_t); /* NULL on OpenGL ES */
    void (*Flush)(void);                     /* NULL but in software */
} flwk_gl_api;

enum {
    GL_POINTS = 0,
    GL_ZERO = 0,
    GL_ONE = 1,
    GL_TRIANGLES = 4,
    GL_DEPTH_BUFFER_BIT = 0x0100,
    GL_LEQUAL = 0x0203,
    GL_GEQUAL = 0x0206,
    GL_SRC_COLOR = 0x0300,
    GL_ONE_MINUS_SRC_ALPHA = 0x0303,
    GL_BACK_LEFT = 0x0402,
    GL_BACK = 0x0405,
    GL_CCW = 0x0901,
    GL_CULL_FACE = 0x0b44,
    GL_FRONT_FACE = 0x0b46,
    GL_DEPTH_TEST = 0x0b71,
    GL_DEPTH_WRITEMASK = 0x0b72,
    GL_DEPTH_FUNC = 0x0b74,
    GL_VIEWPORT = 0x0ba2,
    GL_BLEND = 0x0be2,
    GL_SCISSOR_TEST = 0x0c11,
    GL_COLOR_WRITEMASK = 0x0c23,
    GL_UNPACK_ROW_LENGTH = 0x0cf2,
    GL_UNPACK_SKIP_ROWS = 0x0cf3,
    GL_UNPACK_SKIP_PIXELS = 0x0cf4,
    GL_UNPACK_ALIGNMENT = 0x0cf5,
    GL_MAX_TEXTURE_SIZE = 0x0d33,
    GL_TEXTURE_2D = 0x0de1,
    GL_UNSIGNED_BYTE = 0x1401,
    GL_UNSIGNED_SHORT = 0x1403,
    GL_INT = 0x1404,
    GL_UNSIGNED_INT = 0x1405,
    GL_FLOAT = 0x1406,
    GL_HALF_FLOAT = 0x140b,
    GL_COLOR = 0x1800,
    GL_DEPTH = 0x1801,
    GL_STENCIL = 0x1802,
    GL_DEPTH_COMPONENT = 0x1902,
    GL_RED = 0x1903,
    GL_RGB = 0x1907,
    GL_RGBA = 0x1908,
    GL_RENDERER = 0x1f01,
    GL_VERSION = 0x1f02,
    GL_NEAREST = 0x2600,
    GL_LINEAR = 0x2601,
    GL_TEXTURE_MAG_FILTER = 0x2800,
    GL_TEXTURE_MIN_FILTER = 0x2801,
    GL_TEXTURE_WRAP_S = 0x2802,
    GL_TEXTURE_WRAP_T = 0x2803,
    GL_REPEAT = 0x2901,
    GL_COLOR_BUFFER_BIT = 0x4000,
    GL_CONSTANT_COLOR = 0x8001,
    GL_BLEND_COLOR = 0x8005,
    GL_FUNC_ADD = 0x8006,
    GL_BLEND_EQUATION_RGB = 0x8009,
    GL_RGB8 = 0x8051,
    GL_RGBA8 = 0x8058,
    GL_RGBA16 = 0x805b,
    GL_TEXTURE_BINDING_2D = 0x8069,
    GL_BLEND_DST_RGB = 0x80c8,
    GL_BLEND_SRC_RGB = 0x80c9,
    GL_BLEND_DST_ALPHA = 0x80ca,
    GL_BLEND_SRC_ALPHA = 0x80cb,
    GL_CLAMP_TO_EDGE = 0x812f,
    GL_DEPTH_COMPONENT16 = 0x81a5,
    GL_DEPTH_COMPONENT24 = 0x81a6,
    GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING = 0x8210,
    GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE = 0x8211,
    GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE = 0x8215,
    GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE = 0x8216,
    GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE = 0x8217,
    GL_DEPTH_STENCIL_ATTACHMENT = 0x821a,
    GL_RG_INTEGER = 0x8228,
    GL_R32F = 0x822e,
    GL_RG32I = 0x823b,
    GL_MIRRORED_REPEAT = 0x8370,
    GL_TEXTURE0 = 0x84c0,
    GL_ACTIVE_TEXTURE = 0x84e0,
    GL_DEPTH_STENCIL = 0x84f9,
    GL_UNSIGNED_INT_24_8 = 0x84fa,
    GL_VERTEX_ARRAY_BINDING = 0x85b5,
    GL_RGBA32F = 0x8814,
    GL_RGBA16F = 0x881a,
    GL_BLEND_EQUATION_ALPHA = 0x883d,
    GL_ARRAY_BUFFER = 0x8892,
    GL_ELEMENT_ARRAY_BUFFER = 0x8893,
    GL_ARRAY_BUFFER_BINDING = 0x8894,
    GL_STATIC_DRAW = 0x88e4,
    GL_PIXEL_UNPACK_BUFFER = 0x88ec,
    GL_PIXEL_UNPACK_BUFFER_BINDING = 0x88ef,
    GL_DEPTH24_STENCIL8 = 0x88f0,
    GL_SAMPLER_BINDING = 0x8919,
    GL_FRAGMENT_SHADER = 0x8b30,
    GL_VERTEX_SHADER = 0x8b31,
    GL_COMPILE_STATUS = 0x8b81,
    GL_LINK_STATUS = 0x8b82,
    GL_CURRENT_PROGRAM = 0x8b8d,
    GL_UNSIGNED_NORMALIZED = 0x8c17,
    GL_SRGB = 0x8c40,
    GL_SRGB8_ALPHA8 = 0x8c43,
    GL_DRAW_FRAMEBUFFER_BINDING = 0x8ca6,
    GL_READ_FRAMEBUFFER = 0x8ca8,
    GL_DRAW_FRAMEBUFFER = 0x8ca9,
    GL_READ_FRAMEBUFFER_BINDING = 0x8caa,
    GL_DEPTH_COMPONENT32F = 0x8cac,
    GL_DEPTH32F_STENCIL8 = 0x8cad,
    GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE = 0x8cd0,
    GL_FRAMEBUFFER_COMPLETE = 0x8cd5,
    GL_COLOR_ATTACHMENT0 = 0x8ce0,
    GL_DEPTH_ATTACHMENT = 0x8d00,
    GL_RGBA16UI = 0x8d76,
    GL_RGBA_INTEGER = 0x8d99,
    GL_FLOAT_32_UNSIGNED_INT_24_8_REV = 0x8dad,
    GL_TEXTURE_2D_MULTISAMPLE = 0x9100,
    GL_TEXTURE_BINDING_2D_MULTISAMPLE = 0x9104
};

#endif
