# Reads the samples, then bench/rows. Prints an SVG with a panel of bars for each race.
# Its colours suit light and dark pages alike.

BEGIN {
    PANEL_WIDTH = 420; PANEL_HEIGHT = 112; TOP = 34
    NAME_WIDTH = 84; LONGEST_BAR = 250; PITCH = 18
}

function text(x, y, words, more) {
    body = body sprintf("<text x=\"%d\" y=\"%d\"%s>%s</text>\n", x, y, more, words)
}

function bar(x, y, contestant, key, unit, slowest,    width, style) {
    width = LONGEST_BAR * figure(key, unit) / slowest
    width = width < 1.5 ? 1.5 : width
    style = contestant == "flarewick" ? " class=\"ours\"" : ""
    text(x, y + 10, names[contestant], style)
    body = body sprintf("<rect x=\"%d\" y=\"%d\" width=\"%.1f\" height=\"12\"%s/>\n", x + NAME_WIDTH, y, width, style)
    text(x + NAME_WIDTH + width + 6, y + 10, written(key, unit), style)
}

function panel(ours, workload, unit, title,    x, y, i, slowest) {
    x = panels % 2 * PANEL_WIDTH
    y = TOP + int(panels / 2) * PANEL_HEIGHT
    panels++
    slowest = figure(ours, unit)
    for (i = 1; i <= peer_count; i++) {
        if (figure(peers[i] " " workload, unit) > slowest) {
            slowest = figure(peers[i] " " workload, unit)
        }
    }
    if (sub(/;/, "<tspan font-weight=\"400\">;", title)) {
        title = title "</tspan>"
    }
    text(x, y + 12, toupper(substr(title, 1, 1)) substr(title, 2), " class=\"title\"")
    bar(x, y + 22, "flarewick", ours, unit, slowest)
    for (i = 1; i <= peer_count; i++) {
        bar(x, y + 22 + i * PITCH, peers[i], peers[i] " " workload, unit, slowest)
    }
}

count["flarewick " $1] && $2 != "" {
    panel("flarewick " $1, $2, $3, $6)
}

END {
    text(0, 14, "Shorter is faster. Each panel has its own scale. " machine ", drawing with llvmpipe.", "")
    size = sprintf("%d %d", 2 * PANEL_WIDTH, TOP + int((panels + 1) / 2) * PANEL_HEIGHT - 10)
    print "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"" 2 * PANEL_WIDTH "\" viewBox=\"0 0 " size "\">"
    print "<style>text { font: 12px system-ui, sans-serif; fill: #78828e } rect { fill: #8b949e; opacity: 0.55 }"
    print ".title, .ours { font-weight: 600 } .ours { fill: #e2600f; opacity: 1 }</style>"
    print body "</svg>"
}
