flwk_add_tests(runs_the_program program_helpers flarewick_media PkgConfig::jansson PkgConfig::encoders)
