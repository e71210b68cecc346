# Drawing with no display. Only EGL's and OpenGL's headers are needed: libEGL is loaded at run time.
pkg_check_modules(egl REQUIRED egl)
file(GLOB bake_sources CONFIGURE_DEPENDS src/bake/*.c)
add_library(flarewick_bake STATIC ${bake_sources})
target_include_directories(flarewick_bake PUBLIC src PRIVATE ${egl_INCLUDE_DIRS})
target_compile_definitions(flarewick_bake PRIVATE _GNU_SOURCE)
target_link_libraries(flarewick_bake PUBLIC flarewick PRIVATE ${CMAKE_DL_LIBS})

pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.c)
add_executable(flarewick_cli ${cli_sources})
set_target_properties(flarewick_cli PROPERTIES OUTPUT_NAME flarewick
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(flarewick_cli PRIVATE _GNU_SOURCE)
target_link_libraries(flarewick_cli PRIVATE flarewick_bake flarewick_files flarewick_media
                      flarewick_meshes flarewick_earthbound PkgConfig::jansson)

# Linking this builds the program first, and names it as FLWK_PROGRAM.
add_library(runs_the_program INTERFACE)
add_dependencies(runs_the_program flarewick_cli)
target_compile_definitions(runs_the_program INTERFACE FLWK_PROGRAM="$<TARGET_FILE:flarewick_cli>")
