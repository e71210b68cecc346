# For the compiler's warnings and the linter. The tests build these again, from outside.
add_subdirectory(${PROJECT_SOURCE_DIR}/samples samples EXCLUDE_FROM_ALL)
add_executable(install_game EXCLUDE_FROM_ALL game/main.c)
target_link_libraries(install_game PRIVATE flarewick EGL GL)

if(FLWK_INSTALL)
  foreach(name packages samples tutorial fetch windows)
    add_test(NAME install_${name} COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh)
    set_tests_properties(install_${name} PROPERTIES
                         ENVIRONMENT "ROOT=${PROJECT_SOURCE_DIR};BUILD=${PROJECT_BINARY_DIR}")
  endforeach()
  # Both write install_manifest.txt.
  set_tests_properties(install_packages install_samples PROPERTIES RESOURCE_LOCK installing)
endif()
