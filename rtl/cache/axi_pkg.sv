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
endpackage
