// The matrix unit with plain pins for C, in place of its structs.
module matrix_bench
  import system_pkg::*, coherence_pkg::*;
(
  input  logic         clk,
  input  logic         rst,
  input  logic         clock_gating,

  input  logic         access_valid,
  input  logic         access_write,
  input  logic [7:0]   access_register,
  input  logic [7:0]   access_mask,
  input  word_t        access_data,
  output logic         reply_valid,
  output logic         reply_error,
  output word_t        reply_data,
  output logic         interrupting,

  output logic         read_valid,
  input  logic         read_ready,
  output paddr_t       read_address,
  output request_tag_t read_tag,
  input  logic         line_valid,
  input  request_tag_t line_tag,
  input  beat_t        line_beat,
  input  flit_t        line_data,

  output logic         write_valid,
  input  logic         write_ready,
  output paddr_t       write_address,
  output flit_mask_t   write_mask,
  output flit_t        write_data,
  input  logic         write_idle
);
  matrix_unit matrix (
    .clk, .rst, .clock_gating, .device_valid(access_valid),
    .device_request({access_write, paddr_t'({access_register, 3'b0}), access_mask, access_data}),
    .device_reply_valid(reply_valid), .device_reply({reply_error, reply_data}), .interrupt(interrupting),
    .dma_read_valid(read_valid), .dma_read_ready(read_ready), .dma_read_address(read_address), .dma_read_tag(read_tag),
    .dma_reply_valid(line_valid), .dma_reply_data(line_data),
    .dma_reply(grant_t'{tag: line_tag, beat: line_beat, last: fabric_pkg::is_last_beat(line_beat), kind: DATA,
                        state: INVALID, ticket: '0}),
    .dma_write_valid(write_valid), .dma_write_ready(write_ready), .dma_write_address(write_address),
    .dma_write_mask(write_mask), .dma_write_data(write_data), .dma_write_idle(write_idle)
  );
endmodule
