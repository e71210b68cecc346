# The manual's C example, for a test to include.
set(page ${PROJECT_SOURCE_DIR}/docs/c-api.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
file(READ ${page} text)
string(REGEX MATCH "```c\n([^`]*)```" block "${text}")
file(CONFIGURE OUTPUT c_api_example.inc CONTENT "${CMAKE_MATCH_1}" @ONLY)
include_directories(${CMAKE_CURRENT_BINARY_DIR})

flwk_add_tests(flarewick_bake flarewick_files)
