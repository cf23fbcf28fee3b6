# Builds flynn.bit in the folder that `make image` wrote: vivado -mode batch -source vivado.tcl
cd [file dirname [file normalize [info script]]]

set list [open flynn.f]
read_verilog -sv [split [string trim [read $list]] "\n"]
close $list
read_mem {boot.hex image.hex}
read_xdc nexys_video.xdc

synth_design -top nexys_video -part xc7a200tsbg484-1 -verilog_define SYNTHESIS
opt_design
place_design
phys_opt_design
route_design
report_utilization -hierarchical -file utilization.txt
report_timing_summary -file timing.txt

if {[get_property SLACK [get_timing_paths -delay_type max]] < 0} {
    error "the design misses its clock: see timing.txt"
}
write_bitstream -force flynn.bit
