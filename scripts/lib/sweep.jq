# Turns a sweep's points into the $view that sweep.sh asks for: table, csv, plot or passed.

def passed: .stats.exit_code == 0;
def pairs: .point | split("\t") | map(capture("^(?<key>[^=]*)=(?<value>.*)"));
def retired: [.stats.harts[].retired] | add;
def region_cycles($name): [.stats.regions[] | select(.name == $name) | .cycles] | add;
def measured(f): if passed then f else null end;
def verdict:
  (.errors | split("\n") | map(select(. != "")) | last // "" | ltrimstr("flynn: ")) as $reason
  | if passed then "ok"
    elif .stats then "failed with status \(.stats.exit_code)" + (if $reason == "" then "" else ": " + $reason end)
    else "failed: " + (if $reason == "" then "it did not finish" else $reason end) end;

# A spreadsheet would take such a cell for a formula.
def as_text: if type == "string" and test("^[-=+@\t\r]") then "'" + . else . end;
def printable: tostring | gsub("[[:cntrl:]\"]"; " ");
def aligned:
  map(map(. // "-" | printable)) | (transpose | map(map(length) | max)) as $widths
  | .[] | [range(length - 1) as $i | (" " * ($widths[$i] - (.[$i] | length))) + .[$i]] + [last] | join("  ");

(.[0] | pairs | map(.key)) as $keys
| (reduce (.[] | select(passed) | .stats.regions[].name) as $name ([]; if index([$name]) then . else . + [$name] end))
  as $regions
# The table and the plot show the region named, or the last one if every run has it, or the whole run.
| (if $region != "" then $region
   elif $regions != [] and all(.[] | select(passed); region_cycles($regions | last)) then $regions | last
   else null end) as $shown
| if $view == "passed" then map(select(passed)) | length
  elif $view == "csv" then
    $keys + ["result", "cycles", "instructions"] + ($regions | map("cycles of " + .)),
    (.[] | (pairs | map(.value)) + [verdict, measured(.stats.cycles), measured(retired)]
           + [measured(region_cycles($regions[]))])
    | map(as_text) | @csv
  elif $view == "plot" then
    "point\t\($shown // "the whole run" | printable)",
    (.[] | (.point | printable) + (if passed then "" else " (failed)" end) + "\t"
           + (measured(if $shown then region_cycles($shown) else .stats.cycles end) // 0 | tostring))
  else
    [$keys + ["cycles", "instructions", $shown // empty, "result"],
     (.[] | (pairs | map(.value)) + [measured(.stats.cycles), measured(retired), measured(region_cycles($shown))]
            [:if $shown then 3 else 2 end] + [verdict])] | aligned
  end
