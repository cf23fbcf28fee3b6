# Sums Verilator's coverage points over instances and configurations, prints each folder's share of
# lines and of points reached, and lists the rest in unreached.txt.
#
# A record is  C '<\1 key \2 value>...' count.  A point is a block of lines, or one arm of an `if`,
# written or not. A line is reached if every point that holds it is.
BEGIN { FS = "\001" }

/^C .*' [0-9]+$/ {
    count = $NF
    sub(/.*' /, "", count)
    sub(/' [0-9]+$/, "", $NF)
    delete value
    for (i = 2; i <= NF; i++) if (split($i, pair, "\002") == 2) value[pair[1]] = pair[2]
    if (value["f"] !~ /^rtl\//) next
    if (value["n"] > 200) {
        returns[value["f"], value["l"]] += count
        next
    }
    point = value["f"] ":" value["l"] ":" value["n"] ": " value["o"]
    hits[point] += count
    lines[point] = value["S"]
}

function source_line(file, line,    text, count) {
    if (!((file, 1) in source)) while ((getline text <(root "/" file)) > 0) source[file, ++count] = text
    return source[file, line]
}

function indent_of(file, line) { return match(source_line(file, line), /[^ ]/) }

# A case's arm has been reached if any return within it has.
function arm_returned(file, first,    line, count) {
    for (line = first; line == first || indent_of(file, line) > indent_of(file, first); line++)
        if ((file, line) in returns) count += returns[file, line]
    return count
}

# A block that ends in `return` has been reached if the return has. An unwritten `else` holds none.
function returned(point,    place, bounds, last) {
    split(point, place, ":")
    if (place[4] == " case") return arm_returned(place[1], place[2] + 0)
    last = split(lines[point], bounds, /[,-]/)
    last = bounds[last] + 0
    if (place[4] == " else" && source_line(place[1], last) !~ /else/ && last == place[2]) return 0
    while (last > place[2] + 0 && !((place[1], last) in returns) && source_line(place[1], last - 1) !~ /;/) last--
    return (place[1], last) in returns ? returns[place[1], last] : 0
}

END {
    printf "" >"unreached.txt"
    for (point in hits) {
        split(point, part, /[\/:]/)
        folder = part[1] "/" part[2]
        points[folder]++
        if (hits[point] == 0) hits[point] = returned(point)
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
