# Drawing with no display. Only EGL's and OpenGL's headers are needed: libEGL is loaded at run time.
pkg_check_modules(egl REQUIRED egl)
file(GLOB bake_sources CONFIGURE_DEPENDS src/bake/*.c)
add_library(flarewick_bake STATIC ${bake_sources})
target_include_directories(flarewick_bake PUBLIC src PRIVATE ${egl_INCLUDE_DIRS})
target_compile_definitions(flarewick_bake PRIVATE _GNU_SOURCE)
target_link_libraries(flarewick_bake PUBLIC flarewick PRIVATE ${CMAKE_DL_LIBS})
