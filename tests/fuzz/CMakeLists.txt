file(GLOB programs CONFIGURE_DEPENDS fuzz_*.c)
add_library(fuzzing STATIC EXCLUDE_FROM_ALL driver.c effects.c ../earthbound/cartridge.c ../earthbound/pack.c)
target_include_directories(fuzzing PUBLIC ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(fuzzing PUBLIC _GNU_SOURCE FLWK_ROOT="${PROJECT_SOURCE_DIR}")
target_link_libraries(fuzzing PUBLIC flarewick_earthbound flarewick_editing flarewick_media
                      PkgConfig::jansson test_framework)

add_custom_target(fuzzers)
foreach(source ${programs})
  get_filename_component(name ${source} NAME_WE)
  # Other presets do not build it, but clang-tidy finds its flags there.
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  # Clang 14's AddressSanitizer can collide with a program at a random address.
  target_link_libraries(${name} PRIVATE fuzzing -fsanitize=fuzzer -no-pie)
  add_dependencies(fuzzers ${name})
  if(FLWK_FUZZERS)
    set(runs 2000)
    if(name MATCHES "language|editing|coilsnake") # which take ten times as long
      set(runs 250)
    endif()
    # With no hints from comparisons, which see addresses, every run tries the same inputs.
    add_test(NAME ${name} COMMAND ${name} -seed=1 -runs=${runs} -use_cmp=0)
  endif()
endforeach()
target_link_libraries(fuzz_mesh PRIVATE flarewick_meshes)
