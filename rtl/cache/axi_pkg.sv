// The AXI4 channels of the memory port (a 256-bit master) and the host port (a 64-bit slave).
//
// Data and strobes travel beside these structs. Signals that AXI4 makes optional are left out.
package axi_pkg;
  import system_pkg::*;

  typedef logic [7:0] axi_id_t;

  typedef enum logic [1:0] {AXI_FIXED, AXI_INCR, AXI_WRAP} axi_burst_e;
  typedef enum logic [1:0] {AXI_OKAY, AXI_EXOKAY, AXI_SLVERR, AXI_DECERR} axi_resp_e;

  // The AR and AW channels.
  typedef struct packed {
    axi_id_t    id;
    paddr_t     addr;
    logic [7:0] len;   // Beats, less one.
    logic [2:0] size;  // Log2 of the bytes in a beat.
    axi_burst_e burst;
  } axi_address_t;

  typedef struct packed {
    axi_id_t   id;
    axi_resp_e resp;
    logic      last;
  } axi_r_t;

  typedef struct packed {
    axi_id_t   id;
    axi_resp_e resp;
  } axi_b_t;

  // Where the beat after the one at `addr` lies in its 4 KiB page, which no burst leaves (AXI4, A3.4.1).
  // verilator lint_off UNUSEDSIGNAL
  function automatic logic [11:0] next_offset(axi_address_t beat);
    // verilator lint_on UNUSEDSIGNAL
    logic [11:0] within_beat = (12'd1 << beat.size) - 1'b1;
    logic [11:0] moving      = beat.burst == AXI_WRAP ? 12'(beat.len) << beat.size | within_beat : '1;
    if (beat.burst == AXI_FIXED) moving = '0;
    return beat.addr[11:0] & ~moving | ((beat.addr[11:0] | within_beat) + 1'b1) & moving;
  endfunction
endpackage
