# Drawing with no display. Only EGL's and OpenGL's headers are needed: libEGL is loaded at run time.
pkg_check_modules(egl REQUIRED egl)
file(GLOB bake_sources CONFIGURE_DEPENDS src/bake/*.c)
add_library(flarewick_bake STATIC ${bake_sources})
target_include_directories(flarewick_bake PUBLIC src PRIVATE ${egl_INCLUDE_DIRS})
target_compile_definitions(flarewick_bake PRIVATE _GNU_SOURCE)
target_link_libraries(flarewick_bake PUBLIC flarewick PRIVATE ${CMAKE_DL_LIBS})

pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.c src/cli/play/*.c src/cli/texture/*.c src/cli/earthbound/*.c)

# `new` carries the examples with it.
file(GLOB_RECURSE example_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/examples examples/*)
set(example_list ${PROJECT_BINARY_DIR}/generated/examples.txt)
file(CONFIGURE OUTPUT ${example_list} CONTENT "${example_files}")
list(TRANSFORM example_files PREPEND ${PROJECT_SOURCE_DIR}/examples/)
set(embedded_examples ${PROJECT_BINARY_DIR}/generated/examples.c)
add_custom_command(
  OUTPUT ${embedded_examples}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/examples -DLIST=${example_list}
          -DOUTPUT=${embedded_examples} -P ${PROJECT_SOURCE_DIR}/cmake/embed_examples.cmake
  DEPENDS ${example_files} ${example_list} cmake/embed_examples.cmake
  VERBATIM)

add_executable(flarewick_cli ${cli_sources} ${embedded_examples})
# Only their headers are needed: `play` loads them as it starts, so no other verb waits for them.
pkg_check_modules(windowing REQUIRED sdl2 cairo)
target_include_directories(flarewick_cli SYSTEM PRIVATE ${windowing_INCLUDE_DIRS})
set_target_properties(flarewick_cli PROPERTIES OUTPUT_NAME flarewick
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(flarewick_cli PRIVATE _GNU_SOURCE)
target_link_libraries(flarewick_cli PRIVATE flarewick_bake flarewick_files flarewick_media
                      flarewick_meshes flarewick_earthbound PkgConfig::jansson)

# Linking this builds the program first, and names it as FLWK_PROGRAM.
add_library(runs_the_program INTERFACE)
add_dependencies(runs_the_program flarewick_cli)
target_compile_definitions(runs_the_program INTERFACE FLWK_PROGRAM="$<TARGET_FILE:flarewick_cli>")
