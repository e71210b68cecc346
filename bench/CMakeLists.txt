add_executable(flarewick_bench backdrop.c calls.c load.c main.c scene.c screen.c)
target_compile_definitions(flarewick_bench PRIVATE _GNU_SOURCE)
target_link_libraries(flarewick_bench PRIVATE flarewick_bake flarewick_files flarewick_media)
