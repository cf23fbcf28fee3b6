# Sums Verilator's coverage points over instances and configurations, prints each folder's share of
# lines and of points reached, and lists the rest in unreached.txt.
#
# A record is  C '<\1 key \2 value>...' count.  A point is a block of lines, or one arm of an `if`,
# written or not. A line is reached if every point that holds it is.
BEGIN { FS = "\001" }

/^C / {
    count = $NF
    sub(/.*' /, "", count)
    sub(/' [0-9]+$/, "", $NF)
    delete value
    for (i = 2; i <= NF; i++) if (split($i, pair, "\002") == 2) value[pair[1]] = pair[2]
    if (value["f"] !~ /^rtl\//) next
    point = value["f"] ":" value["l"] ":" value["n"] ": " value["o"]
    hits[point] += count
    lines[point] = value["S"]
}

END {
    printf "" >"unreached.txt"
    for (point in hits) {
        split(point, part, /[\/:]/)
        folder = part[1] "/" part[2]
        points[folder]++
        if (hits[point] > 0) points_reached[folder]++
        else print point >"unreached.txt"
        for (i = split(lines[point], spans, ","); i > 0; i--) {
            if (split(spans[i], ends, "-") == 1) ends[2] = ends[1]
            for (line = ends[1] + 0; line <= ends[2] + 0; line++) missed[folder, part[3], line] += hits[point] == 0
        }
    }
    for (key in missed) {
        split(key, part, SUBSEP)
        total[part[1]]++
        reached[part[1]] += missed[key] == 0
    }
    for (folder in total)
        printf "%-12s %5.1f%% of %4d lines   %5.1f%% of %4d blocks and branches\n", folder,
            100 * reached[folder] / total[folder], total[folder],
            100 * points_reached[folder] / points[folder], points[folder]
}
