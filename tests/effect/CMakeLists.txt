flwk_add_tests(flarewick_files PkgConfig::decoders)
