// Watches the five channels of an AXI4 port, and asserts the protocol's rules on both its sides.
//
// For simulation only. Section numbers are those of Arm's IHI 0022E. It also holds Flynn to a promise
// of its own: no port has two reads, or two writes, open under one ID.
module axi_rules
  import system_pkg::*, axi_pkg::*;
#(
  parameter int unsigned Bytes = 8  // Of the data channels.
) (
  input logic               clk,
  input logic               rst,
  input logic               ar_valid, ar_ready, r_valid, r_ready, aw_valid, aw_ready,
  input logic               w_valid, w_ready, w_last, b_valid, b_ready,
  input axi_address_t       ar, aw,
  input axi_r_t             r,
  input axi_b_t             b,
  input logic [8*Bytes-1:0] r_data, w_data,
  input logic [Bytes-1:0]   w_strb
);
`ifndef SYNTHESIS
  typedef struct packed {
    logic [Bytes-1:0] strobes;
    logic             last;
  } beat_t;

  logic [4:0]         waiting_q;  // For AR, R, AW, W and B, from the top bit down.
  axi_address_t       ar_q, aw_q;
  axi_r_t             r_q;
  axi_b_t             b_q;
  beat_t              w_q;
  logic [8*Bytes-1:0] r_data_q, w_data_q;

  // What is open. Write data may come before its address, so each waits in a queue for the other.
  logic [8:0]   beats_due [2**$bits(axi_id_t)];
  logic [255:0] writing, written;
  axi_address_t addresses [$];
  beat_t        beats [$];
  logic [7:0]   beats_seen;

  function automatic void check_burst(axi_address_t burst);
    int unsigned bytes = 1 << burst.size;
    int unsigned first = 32'(burst.addr[11:0]) & ~(bytes - 1);
    assert (bytes <= Bytes) else $error("AXI A3.4.1: the burst at %h has beats wider than the bus", burst.addr);
    case (burst.burst)
      AXI_FIXED: assert (burst.len < 16) else $error("AXI A3.4.1: a fixed burst has more than 16 beats");
      AXI_INCR:
        assert (first + bytes * (32'(burst.len) + 1) <= 4096)
          else $error("AXI A3.4.1: the burst at %h crosses 4 KiB", burst.addr);
      AXI_WRAP:
        assert (burst.len inside {1, 3, 7, 15} && first == 32'(burst.addr[11:0]))
          else $error("AXI A3.4.1: the wrapping burst at %h is unaligned or has a wrong length", burst.addr);
      default: assert (0) else $error("AXI A3.4.1: the burst at %h has the reserved type", burst.addr);
    endcase
  endfunction

  // verilator lint_off BLKSEQ
  // Nothing outside this block reads the record of what is open.
  function automatic void match_write_beat();
    axi_address_t     burst = addresses[0];
    beat_t            beat  = beats.pop_front();
    int unsigned      lane  = burst.addr % Bytes;
    logic [Bytes-1:0] lanes = {Bytes{1'b1}} << lane & ~({Bytes{1'b1}} << (lane | (1 << burst.size) - 1) << 1);
    assert ((beat.strobes & ~lanes) == '0) else $error("AXI A3.4.3: strobes lie outside the beat at %h", burst.addr);
    assert (beat.last == (beats_seen == burst.len)) else $error("AXI A3.2.2: WLAST is wrong at %h", burst.addr);
    burst.addr[11:0] = next_offset(burst);
    addresses[0]     = burst;
    beats_seen++;
    if (beat.last) begin
      written[burst.id] = 1'b1;
      beats_seen        = '0;
      addresses.delete(0);
    end
  endfunction

  always @(posedge clk) begin
    if (rst) begin
      {writing, written, beats_seen} = '0;
      foreach (beats_due[id]) beats_due[id] = '0;
      addresses.delete();
      beats.delete();
    end else if (ar_valid || r_valid || aw_valid || w_valid || b_valid) begin
      if (r_valid) begin
        read_was_asked_for: assert (beats_due[r.id] != 0 && r.last == (beats_due[r.id] == 1))
          else $error("AXI A3.3.1: a read beat of ID %0d was not asked for, or its RLAST is wrong", r.id);
        if (r_ready) beats_due[r.id]--;
      end
      if (b_valid) begin
        response_follows_data: assert (written[b.id])
          else $error("AXI A3.3.1: the response to ID %0d comes before its address or last beat", b.id);
        if (b_ready) {writing[b.id], written[b.id]} = '0;
      end
      if (ar_valid && ar_ready) begin
        read_id_is_free: assert (beats_due[ar.id] == 0) else $error("two reads are open under ID %0d", ar.id);
        check_burst(ar);
        beats_due[ar.id] = 9'(ar.len) + 1'b1;
      end
      if (aw_valid && aw_ready) begin
        write_id_is_free: assert (!writing[aw.id]) else $error("two writes are open under ID %0d", aw.id);
        check_burst(aw);
        writing[aw.id] = 1'b1;
        addresses.push_back(aw);
      end
      if (w_valid && w_ready) beats.push_back({w_strb, w_last});
      while (addresses.size() != 0 && beats.size() != 0) match_write_beat();
    end
  end
  // verilator lint_on BLKSEQ

  always_ff @(posedge clk) begin
    waiting_q <= rst ? '0 : {ar_valid, r_valid, aw_valid, w_valid, b_valid} &
                            ~{ar_ready, r_ready, aw_ready, w_ready, b_ready};
    if (ar_valid || r_valid || aw_valid || w_valid || b_valid)
      {ar_q, r_q, aw_q, w_q, b_q} <= {ar, r, aw, w_strb, w_last, b};
    if (r_valid && !r_ready) r_data_q <= r_data;
    if (w_valid && !w_ready) w_data_q <= w_data;

    if (waiting_q != '0 && !rst) begin
      ar_holds: assert (!waiting_q[4] || ar_valid && ar == ar_q) else $error("AXI A3.2.1: AR changed while it waited");
      r_holds: assert (!waiting_q[3] || r_valid && r == r_q && r_data == r_data_q)
        else $error("AXI A3.2.1: R changed while it waited");
      aw_holds: assert (!waiting_q[2] || aw_valid && aw == aw_q) else $error("AXI A3.2.1: AW changed while it waited");
      w_holds: assert (!waiting_q[1] || w_valid && {w_strb, w_last} == w_q && w_data == w_data_q)
        else $error("AXI A3.2.1: W changed while it waited");
      b_holds: assert (!waiting_q[0] || b_valid && b == b_q) else $error("AXI A3.2.1: B changed while it waited");
    end
  end
`endif
endmodule
