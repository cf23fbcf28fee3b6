// What the platform's devices share: the numbers of interrupt sources, and ways to read a request.
package device_pkg;
  import system_pkg::*;

  localparam int unsigned InterruptPins     = 8;  // Sources 1 to 8.
  localparam int unsigned AcceleratorSource = 9;
  localparam int unsigned UartSource        = 10;
  localparam int unsigned MatrixSource      = 11;
  localparam int unsigned Sources           = 12;  // With source 0, which means none.

  typedef logic [Sources-1:0] sources_t;

  // verilator lint_off UNUSEDSIGNAL
  // Each of these looks at only part of a request.

  // `old`, with the bytes that the request writes laid over it.
  function automatic word_t overlay(word_t old, device_request_t request);
    for (int i = 0; i < 8; i++) overlay[8*i+:8] = request.mask[i] ? request.data[8*i+:8] : old[8*i+:8];
  endfunction

  function automatic logic [31:0] addressed_half(device_request_t request);
    return request.address[2] ? request.data[63:32] : request.data[31:0];
  endfunction

  function automatic logic [7:0] addressed_byte(device_request_t request);
    return request.data[8*request.address[2:0]+:8];
  endfunction
  // verilator lint_on UNUSEDSIGNAL
endpackage
