# The .deb and the tarball, unpacked in a place that they were not made for.
. "$ROOT/tests/install/common.sh"

cpack --config "$BUILD/CPackConfig.cmake" -B packages
dpkg-deb --extract packages/*.deb deb
usr=$work/deb/usr
source=$usr/share/flarewick/examples/explosion/explosion.flwk

needs=$(dpkg-deb --field packages/*.deb Depends Recommends)
for package in libc6 libimagequant0 libassimp libegl1 libsdl2-2.0-0 libcairo2 libmicrohttpd12 ffmpeg; do
    echo "$needs" | grep -q " $package" || fail "the .deb does not ask for $package"
done
grep -q libimagequant "$usr/share/doc/flarewick/copyright" || fail "the licences are missing"

echo "== the program"
tar -xzf packages/*.tar.gz
for prefix in "$usr" flarewick-*; do
    "$prefix/bin/flarewick" check "$prefix/share/flarewick/examples/explosion/explosion.flwk"
done

echo "== the libraries export the functions of the headers, and the runtime needs only libc"
printf '#include <flarewick/%s.h>\n' flarewick files >all.c
cc -I"$usr/include" -fsyntax-only -aux-info declared all.c
sed -n 's/.* extern [^(]*\(flwk_[a-z0-9_]*\) (.*/\1/p' declared | sort >public
nm -D --defined-only --format=just-symbols "$usr"/lib/libflarewick*.so | grep -v ':$' | grep . |
    sort | diff public -
readelf -d "$usr/lib/libflarewick.so" >dynamic
grep -q 'SONAME.*libflarewick\.so\.[0-9]' dynamic || fail "the soname has no version"
! grep NEEDED dynamic | grep -v 'lib[cm]\.so\|ld-linux' || fail "the runtime needs more"
! nm -D --undefined-only "$usr/lib/libflarewick.so" | grep -w qsort ||
    fail "qsort may allocate outside the host's allocator"

echo "== CMake"
cp -R "$ROOT/tests/install/game" .
cmake -S game -B build -DCMAKE_PREFIX_PATH="$usr" --log-level=WARNING
cmake --build build
"$usr/bin/flarewick" pack "$source" -o explosion.flwkpack
expect_explosion build/game explosion.flwkpack
expect_explosion build/static_game "$source"
! readelf -d build/static_game | grep libflarewick || fail "the static game is not"

echo "== pkg-config"
export PKG_CONFIG_PATH="$usr/lib/pkgconfig"
# shellcheck disable=SC2046
cc game/main.c -o shared -DWITH_FILES $(pkg-config --cflags --libs flarewick-files egl gl) \
    -Wl,-rpath,"$usr/lib"
expect_explosion ./shared "$source"
rm "$usr"/lib/*.so*
# shellcheck disable=SC2046
cc game/main.c -o static -DWITH_FILES $(pkg-config --static --cflags --libs flarewick-files) -lEGL -lGL
expect_explosion ./static "$source"

echo "== the man page and the completions"
gzip -dc "$usr/share/man/man1/flarewick.1.gz" | groff -man -ww -Tascii -P-cbou >page 2>warnings
[ ! -s warnings ] || fail "$(cat warnings)"
grep -q -- '--bleed N' page || fail "the man page lacks an option of 'texture time'"

in_bash() {
    bash -c '. "$0"; COMP_WORDS=($1); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _flarewick
        echo "${COMPREPLY[@]}"' "$usr/share/bash-completion/completions/flarewick" "$1"
}
in_fish() {
    HOME=$work fish --no-config -c 'source $argv[1]; complete -C $argv[2]' \
        "$usr/share/fish/vendor_completions.d/flarewick.fish" "$1" | cut -f1
}
# zsh completes only at a terminal.
in_zsh() {
    HOME=$work timeout 60 zsh -f -s "$usr/share/zsh/vendor-completions" "$1" <<'END'
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell "fpath=($1 \$fpath); autoload compinit; compinit -u -D; flarewick() { echo \$@[-1] >typed; exit }"
zpty -w shell "$2"$'\t'
zpty -r shell >/dev/null
cat typed
END
}
for shell in bash fish zsh; do
    [ "$(in_$shell 'flarewick ren')" = render ] || fail "$shell does not complete a command"
    [ "$(in_$shell 'flarewick texture spl')" = split ] || fail "$shell does not complete in a group"
    [ "$(in_$shell 'flarewick texture time a.png --ble')" = --bleed ] ||
        fail "$shell does not complete an option"
done
