add_test(NAME layout_includes COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-includes)
