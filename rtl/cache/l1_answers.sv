// Sends the data cache's answers: replies to probes, and the DONE that ends each miss.
//
// A dirty line that is evicted or probed is first copied, a flit a cycle, into a slot of a small RAM,
// so that its way is free at once and a slow network never holds the cache's read port.
// Replies queue, and each has a place for a probed line, so dirty lines leave as fast as flits can.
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
  localparam int unsigned Replies  = 4;
  localparam int unsigned Places   = VictimSlots + Replies;
  localparam int unsigned FlitBits = $clog2(Places * LineFlits);
  localparam beat_t       LastBeat = beat_t'(LineFlits - 1);

  typedef logic [$clog2(Places)-1:0]  place_t;
  typedef logic [$clog2(Replies)-1:0] turn_t;

  // The last slot stands for a probed line, and those take the extra places in turn.
  function automatic place_t place_of(victim_slot_t slot, turn_t turn);
    return slot == '1 ? place_t'(VictimSlots) + place_t'(turn) : place_t'(slot);
  endfunction

  line_t        read_line_q;
  way_t         read_way_q;
  place_t       read_place_q, copying_place_q, send_place;
  turn_t        copy_turn_q, send_turn_q;
  beat_t        read_beat_q, copying_beat_q, send_beat_q;
  reply_t       oldest;
  logic         replying, has_data, copied, room, sends, last;

  assign busy         = reading || copying || replying;
  assign copy_ready   = !reading || read_beat_q == LastBeat;
  assign read_address = {read_line_q, OffsetBits'(32'(read_beat_q) * FlitBytes)};

  assign room        = !answer_valid || answer_ready;
  assign done_ready  = room && send_beat_q == '0;
  assign freed_slot  = oldest.slot;

  fifo #(.payload_t(reply_t), .Depth(Replies)) replies (
    .clk, .rst, .in_valid(reply_valid), .in_ready(reply_ready), .in_payload(reply),
    .out_valid(replying), .out_ready(sends && last), .out_payload(oldest)
  );

  always_comb begin
    {has_data, send_place, copied, sends, last, freed_valid} = '0;
    if (replying) begin
      has_data    = carries_line(oldest.step.send);
      send_place  = place_of(oldest.slot, send_turn_q);
      copied      = !(reading && read_place_q == send_place) && !(copying && copying_place_q == send_place);
      sends       = room && copied && !(done_valid && done_ready);
      last        = !has_data || send_beat_q == LastBeat;
      freed_valid = sends && last && oldest.frees;
    end
  end

  ram #(.Words(Places * LineFlits), .Bits($bits(flit_t))) lines (
    .clk, .read_enable(sends && has_data), .read_address(FlitBits'(32'(send_place) * LineFlits + 32'(send_beat_q))),
    .read_data(answer_data),
    .write_enable(copying), .write_address(FlitBits'(32'(copying_place_q) * LineFlits + 32'(copying_beat_q))),
    .write_data(block[8*(32'(copying_beat_q)*FlitBytes%BlockBytes)+:$bits(flit_t)])
  );

  always_ff @(posedge clk) begin
    copying <= reading;
    if (reading) begin
      {copying_way, copying_place_q, copying_beat_q} <= {read_way_q, read_place_q, read_beat_q};
      read_beat_q <= read_beat_q + 1'b1;
      reading     <= read_beat_q != LastBeat;
    end
    if (copy_valid) begin
      {read_line_q, read_way_q, read_place_q} <= {copy_line, copy_way, place_of(copy_slot, copy_turn_q)};
      if (copy_slot == '1) copy_turn_q <= copy_turn_q + 1'b1;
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
      answer       <= '{oldest.step.send, oldest.step.next, oldest.ticket, send_beat_q, last};
      send_beat_q  <= last ? '0 : send_beat_q + 1'b1;
      if (last && has_data && oldest.slot == '1) send_turn_q <= send_turn_q + 1'b1;
    end

    if (rst) {reading, answer_valid, send_beat_q, copy_turn_q, send_turn_q} <= '0;
  end
endmodule
