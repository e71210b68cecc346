pkg_check_modules(nettle REQUIRED IMPORTED_TARGET nettle)
add_library(program_helpers INTERFACE)
target_sources(program_helpers INTERFACE ${PROJECT_SOURCE_DIR}/tests/cli/program.c)
flwk_add_tests(runs_the_program program_helpers flarewick_earthbound flarewick_media
               PkgConfig::jansson PkgConfig::nettle)
