# What the reports share: samples, their medians, and how a figure is written.

BEGIN {
    peer_count = split("love godot quarks", peers, " ")
    names["flarewick"] = "flarewick"
    names["love"] = "LÖVE"
    names["godot"] = "Godot 3"
    names["quarks"] = "three.quarks"
}

# Keeps a key's samples in order.
function add_sample(key, value,    i) {
    for (i = ++count[key]; i > 1 && samples[key, i - 1] > value + 0; i--) {
        samples[key, i] = samples[key, i - 1]
    }
    samples[key, i] = value + 0
}

function median(key,    n) {
    n = count[key]
    return (samples[key, int((n + 1) / 2)] + samples[key, int(n / 2) + 1]) / 2
}

# Three significant digits, and never an exponent.
function digits(x,    places) {
    for (places = 0; x > 0 && x * 10 ^ places < 99.95; places++) {}
    return sprintf("%." places "f", x)
}

# A time in "ns" is for one particle.
function figure(key, unit) {
    return unit == "ns" ? median(key) * 1e6 / live[key] : median(key)
}

function with_unit(number, unit) {
    return number (unit ~ /^[a-z]/ ? " " : "") unit
}

function written(key, unit) {
    return with_unit(unit == "" ? median(key) : digits(figure(key, unit)), unit)
}

function in_rounds() {
    return "Medians of " rounds (rounds == 1 ? " round." : " rounds.")
}

# Lines of "CONTESTANT WORKLOAD KIND VALUE".
FILENAME ~ /samples[.]txt$/ {
    key = $1 " " $2
    if ($3 == "sample") {
        add_sample(key, $4)
    } else if ($3 == "live") {
        live[key] = $4
    } else if (sub(/.*skipped[ \t]+/, "")) {
        skipped[key] = $0
    } else {
        sub(/.*renderer[ \t]+/, "")
        renderer[key] = $0
        if (key ~ /^flarewick/ && !index(drivers, $0)) {
            drivers = drivers "; " $0
        }
    }
    next
}
