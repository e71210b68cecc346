add_library(draws_on_the_screen INTERFACE)
target_sources(draws_on_the_screen INTERFACE ../render/screen.c)
flwk_add_tests(draws_on_the_screen flarewick_bake flarewick_files)
