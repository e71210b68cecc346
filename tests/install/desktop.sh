# Starts an X server of the test's own. A program that the test leaves in $running is ended with it.

# Usage: await WHAT COMMAND...
await() {
    what=$1 deadline=$(($(date +%s) + 120))
    shift
    until "$@" >/dev/null; do
        [ "$(date +%s)" -lt $deadline ] || fail "$what never came"
        sleep 0.05
    done
}

# Whether 10 of every 16th pixel meet a condition on r, g, b and x. The screen ends Xvfb's file.
shows() {
    tail -c $((960 * 540 * 4)) "$work/Xvfb_screen0" | od -An -v -tu1 -w64 |
        awk "{ b = \$1; g = \$2; r = \$3; x = (NR - 1) * 16 % 960 } $1 { count++ } END { exit count < 10 }"
}

running=
Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 960x540x24 -fbdir . >display &
server=$!
trap 'kill $running $server; wait; rm -rf "$work"' EXIT
await "the X server" test -s display
DISPLAY=:$(cat display)
export DISPLAY SDL_VIDEODRIVER=x11
unset WAYLAND_DISPLAY
