# The runtime: C11 on libc and libm alone.
file(GLOB runtime_sources CONFIGURE_DEPENDS
     src/base/*.c src/syntax/*.c src/graph/*.c src/vm/*.c src/shader/*.c src/effect/*.c
     src/world/*.c src/gl/*.c src/earthbound/*.c)

file(GLOB std_files CONFIGURE_DEPENDS std/*.flwk)
set(embedded_std ${PROJECT_BINARY_DIR}/generated/std.c)
add_custom_command(
  OUTPUT ${embedded_std}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/std -DOUTPUT=${embedded_std}
          -P ${PROJECT_SOURCE_DIR}/cmake/embed_std.cmake
  DEPENDS ${std_files} cmake/embed_std.cmake
  VERBATIM)

add_library(flarewick STATIC ${runtime_sources} ${embedded_std})
target_include_directories(flarewick PUBLIC include PRIVATE src)
target_link_libraries(flarewick PUBLIC m)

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
endif()
