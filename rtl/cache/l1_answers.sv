// Sends the data cache's answers: replies to probes, and the DONE that ends each miss.
//
// A dirty line that is evicted or probed is first copied, a flit a cycle, into a slot of a small RAM,
// so that its way is free at once and a slow network never holds the cache's read port.
// Timing: a copy starts in the next cycle and is never stalled, so it stays ahead of the way's refill.
module l1_answers
  import system_pkg::*, coherence_pkg::*, l1_pkg::*;
(
  input  logic         clk,
  input  logic         rst,
  output logic         busy,

  input  logic         copy_valid,
  output logic         copy_ready,
  input  line_t        copy_line,
  input  way_t         copy_way,
  input  victim_slot_t copy_slot,

  output logic         reading,       // Takes the data RAM's read port.
  output paddr_t       read_address,
  output logic         copying,       // The cycle after: `block` must come from `copying_way`.
  output way_t         copying_way,
  input  block_t       block,

  input  logic         reply_valid,
  output logic         reply_ready,
  input  reply_t       reply,
  output logic         freed_valid,
  output victim_slot_t freed_slot,

  input  logic         done_valid,
  output logic         done_ready,
  input  ticket_t      done_ticket,

  output logic         answer_valid,
  input  logic         answer_ready,
  output answer_t      answer,
  output flit_t        answer_data
);
  localparam int unsigned FlitBits = $clog2(VictimSlots * LineFlits);
  localparam beat_t       LastBeat = beat_t'(LineFlits - 1);

  line_t        read_line_q;
  way_t         read_way_q;
  victim_slot_t read_slot_q, copying_slot_q;
  beat_t        read_beat_q, copying_beat_q, send_beat_q;
  reply_t       reply_q;
  logic         replying_q, has_data, copied, room, sends, last;

  assign busy         = reading || copying || replying_q;
  assign copy_ready   = !reading || read_beat_q == LastBeat;
  assign read_address = {read_line_q, OffsetBits'(32'(read_beat_q) * FlitBytes)};

  assign reply_ready = !replying_q;
  assign room        = !answer_valid || answer_ready;
  assign done_ready  = room && send_beat_q == '0;
  assign freed_slot  = reply_q.slot;

  always_comb begin
    {has_data, copied, sends, last, freed_valid} = '0;
    if (replying_q) begin
      has_data    = carries_line(reply_q.step.send);
      copied      = !(reading && read_slot_q == reply_q.slot) && !(copying && copying_slot_q == reply_q.slot);
      sends       = room && copied && !(done_valid && done_ready);
      last        = !has_data || send_beat_q == LastBeat;
      freed_valid = sends && last && reply_q.frees;
    end
  end

  ram #(.Words(VictimSlots * LineFlits), .Bits($bits(flit_t))) lines (
    .clk, .read_enable(sends && has_data), .read_address(FlitBits'(32'(reply_q.slot) * LineFlits + 32'(send_beat_q))),
    .read_data(answer_data),
    .write_enable(copying), .write_address(FlitBits'(32'(copying_slot_q) * LineFlits + 32'(copying_beat_q))),
    .write_data(block[8*(32'(copying_beat_q)*FlitBytes%BlockBytes)+:$bits(flit_t)])
  );

  always_ff @(posedge clk) begin
    copying <= reading;
    if (reading) begin
      {copying_way, copying_slot_q, copying_beat_q} <= {read_way_q, read_slot_q, read_beat_q};
      read_beat_q <= read_beat_q + 1'b1;
      reading     <= read_beat_q != LastBeat;
    end
    if (copy_valid) begin
      {read_line_q, read_way_q, read_slot_q} <= {copy_line, copy_way, copy_slot};
      read_beat_q <= '0;
      reading     <= 1'b1;
    end

    if (answer_ready) answer_valid <= 1'b0;
    if (done_valid && done_ready) begin
      answer_valid <= 1'b1;
      answer       <= '{DONE, INVALID, done_ticket, '0, 1'b1};
    end
    if (sends) begin
      answer_valid <= 1'b1;
      answer       <= '{reply_q.step.send, reply_q.step.next, reply_q.ticket, send_beat_q, last};
      send_beat_q  <= last ? '0 : send_beat_q + 1'b1;
      replying_q   <= !last;
    end
    if (reply_valid) {replying_q, reply_q} <= {1'b1, reply};

    if (rst) {reading, replying_q, answer_valid, send_beat_q} <= '0;
  end
endmodule
