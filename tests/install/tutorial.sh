# Follows docs/tutorial.md, with its own listings and commands. web/tests has its web page.
. "$ROOT/tests/install/common.sh"
. "$ROOT/tests/install/desktop.sh"

listing() {
    "$ROOT/scripts/listing" tutorial "$@"
}

# A checkout that is built already.
mkdir checkout
ln -s "$ROOT/include" checkout/include
ln -s "$BUILD" checkout/build
cd checkout
make() { :; }
export HOME="$work"
eval "$(listing sh 1)"

# Usage: save STEP WHAT CONDITION
save() {
    listing flwk "$1" >wisp.flwk
    flarewick fmt --check wisp.flwk
    [ -n "$running" ] || { eval "$(listing sh 2)"; running=$!; }
    await "$2" shows "$3"
}
save 1 "the squares" 'r + g + b == 3 * 255'
save 2 "the flame" 'r < 60 && g < 120 && b == 255'
save 3 "its middle" 'r < 130 && g > 200 && b == 255'
save 4 "the stars" 'r == 255 && g > 200 && b < 130'
kill $running
wait $running || true

eval "$(listing sh 3)"
[ "$(grep -c '"frame":' wisp.json)" = 16 ] && [ -s wisp.png ] && [ -s wisp.gif ] || fail "the bakes are missing"

listing c 1 >game.c
eval "$(listing sh 4 | sed '$s/$/ \&/')"
running=$!
await "the game" xdotool search --onlyvisible --name Wisps
await "the wisp" shows 'r < 60 && g < 120 && b == 255'
xdotool mousemove 100 300 click 1
await "an orange wisp at the left" shows 'r == 255 && g < 100 && b < 40 && x < 200'
