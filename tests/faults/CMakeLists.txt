# Only the sanitizers would see most of what can go wrong here.
if(NOT CMAKE_C_FLAGS MATCHES "sanitize=address")
  # This is not built, but clang-tidy finds its flags there.
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
  add_library(faults_to_lint OBJECT EXCLUDE_FROM_ALL ${sources})
  target_include_directories(faults_to_lint PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(faults_to_lint PRIVATE _GNU_SOURCE FLWK_ROOT="" FAULTY_PROGRAM="" WITH_PAGE="")
  target_link_libraries(faults_to_lint PRIVATE runs_the_program flarewick_earthbound flarewick_media
                        PkgConfig::jansson test_framework)
  return()
endif()

# The program again, linked so that its own calls for memory and disk space can be made to fail.
flwk_add_program_with_page(faulty_program tests/cli/page)
target_sources(faulty_program PRIVATE injector/injector.c)
target_include_directories(faulty_program PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(faulty_program PRIVATE _GNU_SOURCE)
foreach(name malloc calloc realloc strdup strndup asprintf open_memstream fdopen
             open mkdir pwrite fwrite fsync)
  target_link_options(faulty_program PRIVATE -Wl,--wrap=${name})
endforeach()

add_library(runs_the_faulty_program INTERFACE)
add_dependencies(runs_the_faulty_program faulty_program)
target_sources(runs_the_faulty_program INTERFACE ../cli/program.c ../earthbound/cartridge.c
               ../earthbound/pack.c)
target_compile_definitions(runs_the_faulty_program INTERFACE
                           FAULTY_PROGRAM="$<TARGET_FILE:faulty_program>" WITH_PAGE=FAULTY_PROGRAM)
flwk_add_tests(runs_the_faulty_program runs_the_program flarewick_earthbound flarewick_media
               PkgConfig::jansson)
