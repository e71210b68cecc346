pkg_check_modules(checkers REQUIRED IMPORTED_TARGET jansson libpng libturbojpeg libwebp libwebpdemux)
flwk_add_tests(flarewick_media flarewick_meshes GIF::GIF PkgConfig::checkers)
