# The runtime: C11 on libc and libm alone.
file(GLOB runtime_sources CONFIGURE_DEPENDS
     src/base/*.c src/syntax/*.c src/graph/*.c src/vm/*.c src/shader/*.c src/effect/*.c
     src/world/*.c src/gl/*.c)
add_library(flarewick STATIC ${runtime_sources})
target_include_directories(flarewick PUBLIC include PRIVATE src)
target_link_libraries(flarewick PUBLIC m)
