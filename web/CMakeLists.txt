# The runtime as a WebAssembly file, with none of emscripten's JavaScript. build.js runs this.
cmake_minimum_required(VERSION 3.22)
project(flarewick_web LANGUAGES C)

# The runtime is downloaded by games, and must be small. The editor compiles on every keystroke.
set(FLWK_OPTIMIZATION -Oz CACHE STRING "-Oz for a small module, or -O3 for a fast one")
string(COMPARE EQUAL ${FLWK_OPTIMIZATION} -Oz FLWK_BARE_STD)
add_compile_options(${FLWK_OPTIMIZATION} -msimd128 -mbulk-memory -sSUPPORT_LONGJMP=wasm)
set(FLWK_WERROR ON)
add_subdirectory(.. runtime EXCLUDE_FROM_ALL)

# What runs every frame is always built for speed.
file(GLOB hot_sources CONFIGURE_DEPENDS ../src/vm/run*.c ../src/earthbound/paint*.c)
set_property(SOURCE ${hot_sources} TARGET_DIRECTORY flarewick APPEND PROPERTY COMPILE_OPTIONS -O2 -finline-functions)
if(FLWK_OPTIMIZATION STREQUAL -Oz)
  file(GLOB warm_sources CONFIGURE_DEPENDS ../src/world/*.c)
  set_property(SOURCE ${warm_sources} TARGET_DIRECTORY flarewick APPEND PROPERTY COMPILE_OPTIONS -Os)
endif()

# The canvas takes its types from Khronos's header, which emscripten lacks.
find_path(khronos_headers GL/glcorearb.h PATHS /usr/include /usr/local/include REQUIRED
          NO_CMAKE_FIND_ROOT_PATH)
get_directory_property(runtime_options DIRECTORY .. COMPILE_OPTIONS)

file(GLOB bindings CONFIGURE_DEPENDS native/*.c)
add_library(flarewick_bindings OBJECT ${bindings} ../src/bake/canvas.c ../src/bake/resolve.c
                                      ../src/media/swatches.c)
target_include_directories(flarewick_bindings PUBLIC ../src native)
target_link_libraries(flarewick_bindings PUBLIC flarewick)
target_compile_options(flarewick_bindings PUBLIC ${runtime_options} -idirafter${khronos_headers})

# A module exports what the TypeScript files after its name declare, so a name that the C lacks
# fails the link.
function(flwk_add_module target name)
  add_executable(${target} EXCLUDE_FROM_ALL)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} SUFFIX .wasm)
  target_link_libraries(${target} PRIVATE flarewick_bindings)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  foreach(file ${ARGN})
    file(STRINGS ${file} lines REGEX "^  (flwk_[a-z_0-9]+|malloc|free)\\(")
    list(APPEND declarations "${lines}")
  endforeach()
  string(REGEX MATCHALL "[a-z_0-9]+\\(" exports "${declarations}")
  list(TRANSFORM exports REPLACE "(.+)\\(" "_\\1")
  list(JOIN exports , exports)
  target_link_options(
    ${target} PRIVATE ${FLWK_OPTIMIZATION} -msimd128 -mbulk-memory --no-entry -Wl,--fatal-warnings -sSUPPORT_LONGJMP=wasm -sWASM_BIGINT
    -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=8MB -sTOTAL_STACK=5MB -sERROR_ON_UNDEFINED_SYMBOLS=0
    -sWARN_ON_UNDEFINED_SYMBOLS=0 -sEXPORTED_FUNCTIONS=${exports})
endfunction()

flwk_add_module(flarewick_web flarewick src/exports.ts)

# The editor's module is the same, and more.
file(GLOB editor_bindings CONFIGURE_DEPENDS editor/native/*.c)
file(GLOB_RECURSE editor_exports CONFIGURE_DEPENDS editor/src/exports.ts)
flwk_add_module(flarewick_editor editor src/exports.ts ${editor_exports})
target_sources(flarewick_editor PRIVATE ${editor_bindings} ../src/cli/frames.c ../src/cli/play/orbit.c)
target_link_libraries(flarewick_editor PRIVATE flarewick_editing)
