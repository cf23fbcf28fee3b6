# Lists every single fault that `make mutate` may plant, as FILE, LINE, KIND and the new line, with tabs between.
# Assertions, probes, comments and whatever is settled at elaboration are left alone.

function offer(kind, before, middle, after) { print FILENAME "\t" FNR "\t" kind "\t" before middle after }

# Offers the code with each match of `pattern` replaced in turn.
function replace_each(kind, pattern, replacement,    done, rest) {
    for (rest = code; match(rest, pattern); rest = substr(rest, RSTART + RLENGTH)) {
        offer(kind, done substr(rest, 1, RSTART - 1), replacement, substr(rest, RSTART + RLENGTH))
        done = done substr(rest, 1, RSTART + RLENGTH - 1)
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
        offer("inverted condition", substr(code, 1, start - 1), "!(" substr(code, start, end - start) ")",
              substr(code, end))
}

FNR == 1 { observing = 0 }
/^ *`(ifndef SYNTHESIS|ifdef FLYNN_CHECKED)/ { observing = 1 }
/^ *`endif/ { observing = 0 }
observing || /param|genvar|typedef|^  if \(|for \(/ { next }

{
    code = $0
    sub(/ *\/\/.*/, "", code)
    invert_condition()
    replace_each("dropped stall", " && ![a-z_][a-z_0-9.]*;", ";")
    replace_each("dropped stall", " && ![a-z_][a-z_0-9.]*\\)", ")")
    replace_each("dropped stall", " && ![a-z_][a-z_0-9.]* &&", " &&")
    replace_each("dropped stall", " && [a-z_0-9]*ready\\)", ")")
    replace_each("dropped stall", " && [a-z_0-9]*ready;", ";")
    replace_each("off by one", " < ", " <= ")
    replace_each("off by one", " > ", " >= ")
    replace_each("off by one", " >= ", " > ")
    replace_each("off by one", " [-+] ([0-9]+'[bd])?1;", ";")
}
