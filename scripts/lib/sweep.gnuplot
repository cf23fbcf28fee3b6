# Draws sweep.dat, a label and a count of cycles on each line, as bars in sweep.svg.
set datafile separator tab
stats "sweep.dat" skip 1 using 2 nooutput
set terminal svg size 900,(110 + 26 * STATS_records) noenhanced background "white"
set output "sweep.svg"
set key above left Left reverse autotitle columnheader
set xlabel "cycles"
set xrange [0:1.12 * STATS_max + 1]
set yrange [STATS_records - 0.4:-0.6]
set ytics scale 0
set grid xtics
set style fill solid 0.8 noborder
plot "sweep.dat" using 2:0:(0):2:($0 - 0.35):($0 + 0.35):ytic(1) with boxxyerror lc "#3465a4" title columnheader(2), \
     "" using 2:0:2 with labels left offset 0.5,0 notitle
