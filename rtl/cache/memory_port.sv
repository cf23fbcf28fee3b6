// The AXI4 master through which all homes reach memory, apart from the networks.
//
// Each burst is one line, with its home and slot as its ID, so memory may answer in any order.
// Timing: no AXI output depends on an AXI input; a beat a cycle in each direction.
// No instruction can be blamed for an error response: the burst ends as usual, and `memory_error` rises.
module memory_port
  import config_pkg::*, system_pkg::*, coherence_pkg::*, fabric_pkg::*, axi_pkg::*;
(
  input  logic         clk,
  input  logic         rst,
  output logic         busy,           // The clock must run.
  output logic         memory_error,   // Until reset.

  input  tile_set_t    fetch_valid,
  output tile_set_t    fetch_ready,
  input  memory_job_t  fetch [Tiles],
  output tile_set_t    fill_valid,
  input  tile_set_t    fill_ready,
  output slot_t        fill_slot,
  output flit_t        fill_data,

  input  tile_set_t    spill_valid,    // Stays up from a line's first flit to its last.
  output tile_set_t    spill_ready,
  input  memory_job_t  spill [Tiles],
  input  flit_t        spill_data [Tiles],
  output tile_set_t    spilled_valid,  // Never stalled.
  output slot_t        spilled_slot,

  output logic         memory_ar_valid,
  input  logic         memory_ar_ready,
  output axi_address_t memory_ar,
  input  logic         memory_r_valid,
  output logic         memory_r_ready,
  // verilator lint_off UNUSEDSIGNAL
  input  axi_r_t       memory_r,       // Homes count the beats, and have no use for `last`.
  // verilator lint_on UNUSEDSIGNAL
  input  flit_t        memory_r_data,
  output logic         memory_aw_valid,
  input  logic         memory_aw_ready,
  output axi_address_t memory_aw,
  output logic         memory_w_valid,
  input  logic         memory_w_ready,
  output flit_t        memory_w_data,
  output logic         memory_w_last,
  input  logic         memory_b_valid,
  output logic         memory_b_ready,
  input  axi_b_t       memory_b
);
  typedef logic [TileBits-1:0] tile_t;

  function automatic axi_address_t burst_for(tile_t tile, memory_job_t job);
    return '{axi_id_t'({tile, job.slot}), job.address, 8'(LineFlits - 1), 3'($clog2(FlitBytes)), AXI_INCR};
  endfunction

  function automatic tile_set_t tile_of(axi_id_t id);
    return only_tile(hart_id_t'(id >> $bits(slot_t)));
  endfunction

  // ---- Reads ----

  tile_t fetcher;
  logic  fetch_room;

  arbiter #(.Count(Tiles)) fetch_arbiter (.clk, .rst, .requests(fetch_valid), .winner(fetcher), .taken(fetch_room));

  assign fetch_ready = tile_set_t'(fetch_room) << fetcher;

  fifo #(.payload_t(axi_address_t)) ar_queue (
    .clk, .rst, .in_valid(fetch_valid != '0), .in_ready(fetch_room), .in_payload(burst_for(fetcher, fetch[fetcher])),
    .out_valid(memory_ar_valid), .out_ready(memory_ar_ready), .out_payload(memory_ar)
  );

  // The register empties into the home unless an answer has the RAM, so readiness waits for no pin.
  assign memory_r_ready = (fill_valid & ~fill_ready) == '0;

  always_ff @(posedge clk) begin
    if (memory_r_ready) fill_valid <= memory_r_valid ? tile_of(memory_r.id) : '0;
    if (memory_r_ready && memory_r_valid) begin
      fill_slot <= slot_t'(memory_r.id);
      fill_data <= memory_r_data;
    end
    if (rst) fill_valid <= '0;
  end

  // ---- Writes ----

  tile_t spiller;
  beat_t beat_q, sent_q;  // The next beat into the data queue, and out of it.
  logic  address_room, data_room, spill_room, take;

  assign spill_room  = data_room && (beat_q != '0 || address_room);
  assign take        = spill_valid != '0 && spill_room;
  assign spill_ready = tile_set_t'(spill_room) << spiller;

  arbiter #(.Count(Tiles)) spill_arbiter (
    .clk, .rst, .requests(spill_valid), .winner(spiller), .taken(take && is_last_beat(beat_q))
  );

  fifo #(.payload_t(axi_address_t)) aw_queue (
    .clk, .rst, .in_valid(take && beat_q == '0), .in_ready(address_room),
    .in_payload(burst_for(spiller, spill[spiller])),
    .out_valid(memory_aw_valid), .out_ready(memory_aw_ready), .out_payload(memory_aw)
  );

  fifo #(.payload_t(flit_t)) w_queue (
    .clk, .rst, .in_valid(take), .in_ready(data_room), .in_payload(spill_data[spiller]),
    .out_valid(memory_w_valid), .out_ready(memory_w_ready), .out_payload(memory_w_data)
  );

  assign memory_w_last = is_last_beat(sent_q);

  always_ff @(posedge clk) begin
    if (take)                             beat_q <= next_beat(beat_q);
    if (memory_w_valid && memory_w_ready) sent_q <= next_beat(sent_q);
    spilled_valid <= memory_b_valid ? tile_of(memory_b.id) : '0;
    spilled_slot  <= slot_t'(memory_b.id);
    if (rst) {beat_q, sent_q, spilled_valid} <= '0;
  end

  assign memory_b_ready = 1'b1;

  assign busy = (fetch_valid | spill_valid | fill_valid | spilled_valid) != '0 ||
                memory_ar_valid || memory_aw_valid || memory_w_valid || memory_r_valid || memory_b_valid;

  always_ff @(posedge clk) begin
    if (memory_r_valid && memory_r.resp != AXI_OKAY || memory_b_valid && memory_b.resp != AXI_OKAY)
      memory_error <= 1'b1;
    if (rst) memory_error <= 1'b0;
  end
endmodule
