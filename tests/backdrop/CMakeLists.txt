flwk_add_tests(flarewick)
