# Builds the installed samples, and plays them on an X server of the test's own.
. "$ROOT/tests/install/common.sh"

cmake --install "$BUILD" --prefix "$work/prefix" >/dev/null
cmake -S prefix/share/flarewick/samples -B build -DCMAKE_PREFIX_PATH="$work/prefix" --log-level=WARNING
cmake --build build

. "$ROOT/tests/install/desktop.sh"

quit() {
    xdotool mousemove 200 200 key Escape
    wait $running
    running=
}

build/first_effect &
running=$!
await "the explosion" shows 'r > 240 && g > 100 && b < 100'
quit

build/barrels &
running=$!
await "the game" xdotool search --name 'Barrels: 0\.'
green='g > 200 && r < 120 && b < 120'
! shows "$green" || fail "the game is green before any edit"
echo 'object sign { scale = 4; position = vec3(0, 3, 0); color = #00ff00 }' \
    >>prefix/share/flarewick/examples/fire/fire.flwk
await "the reloaded effect" shows "$green"
# The beam's marker bursts the middle barrel, and each explosion's marker the next in the row.
xdotool mousemove 480 270 click 1
await "the chain of explosions" xdotool search --name 'Barrels: 4\.'
quit
