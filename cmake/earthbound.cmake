# Reads EarthBound's battle backgrounds from a ROM or a CoilSnake project. The runtime draws them.
pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-0.1)
file(GLOB game_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/earthbound/game/*.c)
add_library(flarewick_earthbound STATIC ${game_sources})
target_include_directories(flarewick_earthbound PRIVATE src)
target_compile_definitions(flarewick_earthbound PRIVATE _GNU_SOURCE)
target_link_libraries(flarewick_earthbound PUBLIC flarewick_files PRIVATE flarewick_media PkgConfig::yaml)
