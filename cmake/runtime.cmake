# The runtime: C11 on libc and libm alone.
file(GLOB runtime_sources CONFIGURE_DEPENDS
     src/base/*.c src/syntax/*.c src/graph/*.c src/vm/*.c src/shader/*.c src/effect/*.c
     src/world/*.c src/export/*.c src/gl/*.c src/earthbound/*.c)

file(GLOB std_files CONFIGURE_DEPENDS std/*.flwk)
set(embedded_std ${PROJECT_BINARY_DIR}/generated/std.c)
add_custom_command(
  OUTPUT ${embedded_std}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/std -DOUTPUT=${embedded_std}
          -DBARE=${FLWK_BARE_STD} -P ${PROJECT_SOURCE_DIR}/cmake/embed_std.cmake
  DEPENDS ${std_files} cmake/embed_std.cmake
  VERBATIM)

add_library(flarewick STATIC ${runtime_sources} ${embedded_std})
add_library(flarewick::flarewick ALIAS flarewick)
target_include_directories(flarewick PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE src)
target_link_libraries(flarewick PUBLIC m)

# The same objects go into the shared library, or into a host's own.
if(NOT EMSCRIPTEN)
  set_target_properties(flarewick PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(flarewick PRIVATE -fno-semantic-interposition)
endif()

# The same kernels again for wider vectors, chosen at run time.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  target_sources(flarewick PRIVATE src/vm/x86/run_avx2.c src/vm/x86/run_avx512.c)
  target_compile_definitions(flarewick PRIVATE FLWK_X86_KERNELS)
  set_source_files_properties(src/vm/x86/run_avx2.c PROPERTIES COMPILE_OPTIONS -mavx2)
  set_source_files_properties(src/vm/x86/run_avx512.c PROPERTIES COMPILE_OPTIONS
                              "-mavx512f;-mavx512dq")
  foreach(set ssse3 avx2)
    target_sources(flarewick PRIVATE src/earthbound/x86/paint_${set}.c)
    set_source_files_properties(src/earthbound/x86/paint_${set}.c PROPERTIES COMPILE_OPTIONS -m${set})
  endforeach()
  # On Windows GCC cannot align the stack for wide vectors. Unoptimised, it stops at them; otherwise
  # it would spill them with aligned moves.
  if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL GNU)
    file(GLOB wide_sources src/*/x86/*.c)
    set_property(SOURCE ${wide_sources} APPEND PROPERTY COMPILE_OPTIONS
                 -O2 -Wa,-muse-unaligned-vector-move)
  endif()
endif()
