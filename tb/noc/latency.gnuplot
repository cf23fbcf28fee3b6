# Latency against load, from a sweep: as text on the terminal, and as a picture. Takes `name`.
set xlabel 'offered load (flits per port per cycle)'
set title 'latency (cycles), ' . name noenhanced
set xrange [0:*]
set yrange [0:*]
set key top left

set terminal dumb size 79, 22
plot 'latency.dat' using 1:2 with linespoints pointtype '*' title 'mean'

set terminal svg size 720, 480 background 'white'
set output 'latency.svg'
set grid
plot 'latency.dat' using 1:2 with linespoints title 'mean', '' using 1:3 with linespoints title '99th percentile'
