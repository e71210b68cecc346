# The `threads` preset runs these under ThreadSanitizer.
flwk_add_tests(runs_the_program flarewick_files flarewick_media PkgConfig::jansson)
target_sources(threads_bakes PRIVATE ../cli/program.c)
