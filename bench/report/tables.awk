# Reads the samples, then bench/rows. Prints the medians as Markdown.

function verdict(target, met) {
    return target (met ? ": met" : ": **missed**")
}

function require(holds, otherwise) {
    if (!holds) {
        print otherwise | "cat >&2"
        failed = 1
    }
}

function peer_cells(ours, workload, unit,    i, peer, cells) {
    for (i = 1; i <= peer_count; i++) {
        peer = peers[i] " " workload
        require(renderer[peer] ~ /llvmpipe/ && renderer[ours] ~ /llvmpipe/, peer " or " ours " did not run on llvmpipe")
        require(live[peer] > 0.97 * live[ours] && live[ours] > 0.97 * live[peer],
                peer " has " live[peer] " particles, but " ours " has " live[ours])
        cells = cells " | " written(peer, unit)
    }
    return cells
}

function heading(text) {
    if (text != last_heading) {
        print "\n" text
    }
    last_heading = text
}

function print_race(ours, workload, unit, least, goal, title,    ratio, to_godot) {
    heading("| workload | flarewick | LÖVE | Godot 3 | three.quarks | times as fast as LÖVE | least | goal |\n" \
            "| --- | --: | --: | --: | --: | --: | --- | --- |")
    ratio = figure("love " workload, unit) / figure(ours, unit)
    to_godot = figure("godot " workload, unit) / figure(ours, unit)
    print "| " title " | " written(ours, unit) peer_cells(ours, workload, unit) " | " digits(ratio) "×" \
          " | " (least ~ /godot/ ? verdict(least + 0 "× Godot", to_godot >= least + 0) " at " digits(to_godot) "×" \
                                 : verdict(least "×", ratio >= least)) \
          " | " verdict(goal "×", ratio >= goal) " |"
}

function print_solo(ours, unit, goal, title) {
    heading("| flarewick alone | figure | goal, at most |\n| --- | --: | --- |")
    if (ours in skipped) {
        print "| " title " | skipped " skipped[ours] " | " with_unit(goal, unit) " |"
    } else {
        print "| " title " | " written(ours, unit) " | " verdict(with_unit(goal, unit), median(ours) <= goal) " |"
    }
}

function print_way(ours, unit, title) {
    heading("| a forest of 240 trees as | whole frame | times the first row |\n| --- | --: | --: |")
    first_way = first_way ? first_way : median(ours)
    print "| " title " | " written(ours, unit) " | " digits(median(ours) / first_way) "× |"
}

FNR == 1 {
    print machine drivers ". " in_rounds()
}

count["flarewick " $1] || ("flarewick " $1) in skipped {
    if ($2 != "") {
        print_race("flarewick " $1, $2, $3, $4, $5, $6)
    } else if ($5 == "") {
        print_way("flarewick " $1, $3, $6)
    } else {
        print_solo("flarewick " $1, $3, $5, $6)
    }
}

END {
    exit failed
}
