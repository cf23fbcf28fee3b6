# Lists every single fault that `make mutate` may plant, as FILE, LINE, KIND and the new line, with tabs between.
# The new line is faulty when its <on> is 1, and behaves as the old one when that is 0.
# Assertions, probes, comments and whatever is settled at elaboration are left alone.

function offer(kind, before, middle, after) { print FILENAME "\t" FNR "\t" kind "\t" before middle after }

# Offers the code with each match of `pattern` replaced in turn. In the replacement, @ is the match less `skip` characters.
function replace_each(kind, pattern, skip, replacement,    done, rest, parts) {
    split(replacement, parts, "@")
    for (rest = code; match(rest, pattern); rest = substr(rest, RSTART + RLENGTH - 1)) {
        offer(kind, done substr(rest, 1, RSTART - 1), parts[1] substr(rest, RSTART + skip, RLENGTH - skip - 1) parts[2],
              substr(rest, RSTART + RLENGTH - 1))
        done = done substr(rest, 1, RSTART + RLENGTH - 2)
    }
}

function invert_condition(    start, end, depth) {
    if (!match(code, /(^|[^a-z_])if \(/)) return
    start = RSTART + RLENGTH
    depth = 1
    for (end = start; end <= length(code); end++) {
        depth += (substr(code, end, 1) == "(") - (substr(code, end, 1) == ")")
        if (depth == 0) break
    }
    if (depth == 0)
        offer("inverted condition", substr(code, 1, start - 1), "<on> == !(" substr(code, start, end - start) ")",
              substr(code, end))
}

FNR == 1 { observing = 0 }
/^ *`(ifndef SYNTHESIS|ifdef FLYNN_CHECKED)|verilator coverage_off/ { observing = 1 }
/^ *`endif|verilator coverage_on/ { observing = 0 }
observing || /param|genvar|typedef|^  if \(|for \(/ { next }

# Each pattern ends with a character that is kept.
{
    code = $0
    sub(/ *\/\/.*/, "", code)
    invert_condition()
    replace_each("dropped stall", " && (![a-z_][a-z_0-9.]*|[a-z_0-9]*ready)[;) ]", 4, " && (@ || <on>)")
    replace_each("off by one", " (<|>|>=) ", 0, "@ <on> +")
    replace_each("off by one", " [+] ([0-9]+'[bd])?1;", 0, "@ - <on>")
    replace_each("off by one", " - ([0-9]+'[bd])?1;", 0, "@ + <on>")
}
