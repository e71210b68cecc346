# Reads what bench/waits prints, and prints the medians as Markdown.

# Adds an item to the list that `owner` has, unless it is there.
function note(owner, item) {
    if (!((owner, item) in noted)) {
        noted[owner, item]
        lists[owner, ++lengths[owner]] = item
    }
}

function print_table(table,    columns, rows, column, row, line, rule) {
    columns = "columns" table
    rows = "rows" table
    line = "\n| " table
    rule = "| ---"
    for (column = 1; column <= lengths[columns]; column++) {
        line = line " | " lists[columns, column]
        rule = rule " | --:"
    }
    print line " |\n" rule " |"
    for (row = 1; row <= lengths[rows]; row++) {
        line = "| " lists[rows, row]
        for (column = 1; column <= lengths[columns]; column++) {
            line = line " | " digits(median(table SUBSEP lists[rows, row] SUBSEP lists[columns, column]))
        }
        print line " |"
    }
}

{
    note("tables", $1)
    note("rows" $1, $2)
    note("columns" $1, $3)
    add_sample($1 SUBSEP $2 SUBSEP $3, $4)
}

END {
    if (NR > 0) {
        print "\n### What users wait for\n\nIn milliseconds. " in_rounds()
    }
    for (t = 1; t <= lengths["tables"]; t++) {
        print_table(lists["tables", t])
    }
}
