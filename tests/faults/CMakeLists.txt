# Only the sanitizers would see most of what can go wrong here.
if(NOT CMAKE_C_FLAGS MATCHES "sanitize=address")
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
