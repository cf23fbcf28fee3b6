// Lets a DMA engine read and write whole lines coherently, with many of each in flight.
//
// A read is a READ_ONCE, whose grant goes straight to the engine. A write waits in a ring of line
// buffers until its home pulls it; homes pull in any order, and buffers are freed in theirs.
// Timing: a flit a cycle in each direction. Readies come from registers.
// Promise: writes to one line keep their order, and `dma_write_idle` means that every cache sees them all.
module dma_port
  import system_pkg::*, coherence_pkg::*, fabric_pkg::*;
(
  input  logic         clk,
  input  logic         rst,
  output logic         busy,  // The clock must run.

  input  logic         dma_read_valid,
  output logic         dma_read_ready,
  input  paddr_t       dma_read_address,
  input  request_tag_t dma_read_tag,
  output logic         dma_reply_valid,  // Never stalled. Lines come in any order.

  input  logic         dma_write_valid,  // Every flit of a line, in order.
  output logic         dma_write_ready,
  input  paddr_t       dma_write_address,
  input  flit_mask_t   dma_write_mask,
  input  flit_t        dma_write_data,
  output logic         dma_write_idle,

  output logic         request_valid,
  input  logic         request_ready,
  output request_t     request,
  input  logic         grant_valid,
  // verilator lint_off UNUSEDSIGNAL
  input  grant_t       grant,  // Only a PULL is read here.
  // verilator lint_on UNUSEDSIGNAL
  output logic         answer_valid,
  input  logic         answer_ready,
  output answer_t      answer,
  output flit_mask_t   answer_mask,
  output flit_t        answer_data
);
  localparam int unsigned Lines    = 2 ** $bits(request_tag_t);
  localparam int unsigned Flits    = Lines * LineFlits;
  localparam int unsigned FlitBits = $clog2(Flits);

  typedef struct packed {
    request_tag_t line;
    ticket_t      ticket;
  } pull_t;

  function automatic logic [FlitBits-1:0] flit_index(request_tag_t line, beat_t beat);
    return FlitBits'(32'(line) * LineFlits + 32'(beat));
  endfunction

  // ---- Fill a buffer, then ask its home ----

  logic [Lines-1:0] full_q;
  request_tag_t     tail_q;
  beat_t            fill_beat_q;
  logic             whole_q;  // No byte of the line has been masked out so far.
  logic             take, whole, write_room, write_valid, read_valid, writes;
  request_t         write_request, read_request;

  assign dma_write_ready = !full_q[tail_q] && write_room;
  assign take            = dma_write_valid && dma_write_ready;
  assign whole           = dma_write_mask == '1 && (whole_q || fill_beat_q == '0);

  fifo #(.payload_t(request_t)) write_queue (
    .clk, .rst, .in_valid(take && is_last_beat(fill_beat_q)), .in_ready(write_room),
    .in_payload(request_t'{whole ? WRITE_LINE : WRITE_PART, tail_q, dma_write_address}),
    .out_valid(write_valid), .out_ready(request_ready && writes), .out_payload(write_request)
  );

  fifo #(.payload_t(request_t)) read_queue (
    .clk, .rst, .in_valid(dma_read_valid), .in_ready(dma_read_ready),
    .in_payload(request_t'{READ_ONCE, dma_read_tag, dma_read_address}),
    .out_valid(read_valid), .out_ready(request_ready && !writes), .out_payload(read_request)
  );

  arbiter request_arbiter (.clk, .rst, .requests({write_valid, read_valid}), .winner(writes), .taken(request_ready));

  assign request_valid   = write_valid || read_valid;
  assign request         = writes ? write_request : read_request;
  assign dma_reply_valid = grant_valid && grant.kind == DATA;

  // ---- Send a buffer when its home pulls it ----

  pull_t pull;
  beat_t send_beat_q;
  logic  pulled, send;

  assign send = pulled && (!answer_valid || answer_ready);

  // verilator lint_off PINCONNECTEMPTY
  // There is a place for every buffer's pull.
  fifo #(.payload_t(pull_t), .Depth(Lines)) pulls (
    .clk, .rst, .in_valid(grant_valid && grant.kind == PULL), .in_ready(), .in_payload({grant.tag, grant.ticket}),
    .out_valid(pulled), .out_ready(send && is_last_beat(send_beat_q)), .out_payload(pull)
  );
  // verilator lint_on PINCONNECTEMPTY

  ram #(.Words(Flits), .Bits(FlitBytes + $bits(flit_t))) buffers (
    .clk, .read_enable(send), .read_address(flit_index(pull.line, send_beat_q)), .read_data({answer_mask, answer_data}),
    .write_enable(take), .write_address(flit_index(tail_q, fill_beat_q)), .write_data({dma_write_mask, dma_write_data})
  );

  always_ff @(posedge clk) begin
    if (take) begin
      whole_q     <= whole;
      fill_beat_q <= next_beat(fill_beat_q);
      if (is_last_beat(fill_beat_q)) {full_q[tail_q], tail_q} <= {1'b1, tail_q + 1'b1};
    end
    if (answer_ready) answer_valid <= 1'b0;
    if (send) begin
      answer_valid <= 1'b1;
      answer       <= '{WRITE_DATA, INVALID, pull.ticket, send_beat_q, is_last_beat(send_beat_q)};
      send_beat_q  <= next_beat(send_beat_q);
      if (is_last_beat(send_beat_q)) full_q[pull.line] <= 1'b0;
    end
    if (rst) {full_q, tail_q, fill_beat_q, send_beat_q, answer_valid} <= '0;
  end

  // A home keeps a line locked from its pull until the data arrives, so a write that has left is seen.
  assign dma_write_idle = full_q == '0 && fill_beat_q == '0 && !answer_valid;
  assign busy           = dma_read_valid || dma_write_valid || request_valid || !dma_write_idle;
endmodule
