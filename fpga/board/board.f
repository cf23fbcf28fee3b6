synchroniser.sv
serial_line.sv
board_memory.sv
board_control.sv
nexys_video.sv
