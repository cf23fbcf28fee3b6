// Shares a tile's ports on the request and response networks among its units and its home.
//
// Timing: combinational in both directions; senders take turns, a packet at a time.
// The units are indexed by `unit_e`. Instruction fetch never answers, and only the data cache may
// stall a grant.
module tile_port
  import config_pkg::*, system_pkg::*, coherence_pkg::*, fabric_pkg::*;
(
  input  logic             clk,
  input  logic             rst,
  input  hart_id_t         tile_id,
  input  timestamp_t       now,

  input  logic [3:0]       unit_request_valid,
  output logic [3:0]       unit_request_ready,
  input  request_t         unit_request [4],

  output logic [3:0]       unit_grant_valid,
  input  logic             cache_grant_ready,

  input  logic             cache_answer_valid,
  output logic             cache_answer_ready,
  input  answer_t          cache_answer,
  input  flit_t            cache_answer_data,

  input  logic             guest_answer_valid,  // From the host port or DMA.
  output logic             guest_answer_ready,
  input  answer_t          guest_answer,
  input  flit_mask_t       guest_answer_mask,
  input  flit_t            guest_answer_data,

  input  logic             home_grant_valid,
  output logic             home_grant_ready,
  input  hart_id_t         home_grant_target,
  input  unit_e            home_grant_unit,
  input  grant_t           home_grant,
  input  flit_t            home_grant_data,
  output logic             home_answer_valid,

  output logic             request_in_valid,
  input  logic             request_in_ready,
  output tile_set_t        request_in_targets,
  output routed_request_t  request_in,

  output logic             response_in_valid,
  input  logic             response_in_ready,
  output tile_set_t        response_in_targets,
  output response_flit_t   response_in,

  input  logic             response_out_valid,
  output logic             response_out_ready,
  // verilator lint_off UNUSEDSIGNAL
  input  response_header_t response_out          // The rest of it is for the receiver.
  // verilator lint_on UNUSEDSIGNAL
);
  // ---- Requests ----

  logic [1:0] requester;

  arbiter #(.Count(4)) request_arbiter (
    .clk, .rst, .requests(unit_request_valid), .winner(requester), .taken(request_in_ready)
  );

  assign request_in_valid   = unit_request_valid != '0;
  assign request_in         = '{tile_id, unit_e'(requester), unit_request[requester]};
  assign request_in_targets = only_tile(home_of(request_in.request.address));
  assign unit_request_ready = 4'(request_in_ready) << requester;

  // ---- Responses that leave ----

  typedef enum logic [1:0] {FROM_HOME, FROM_CACHE, FROM_GUEST} sender_e;

  logic [2:0]       offers;
  logic [2:0]       unfinished_q;  // The sender of a packet keeps its turn through gaps between flits.
  logic [1:0]       sender;
  answer_t          answer;
  response_header_t header;

  assign offers = {guest_answer_valid, cache_answer_valid, home_grant_valid};

  arbiter #(.Count(3)) response_arbiter (
    .clk, .rst, .requests(offers | unfinished_q), .winner(sender),
    .taken(response_in_valid && response_in_ready && header.message.last)
  );

  assign response_in_valid = offers[sender];
  assign {guest_answer_ready, cache_answer_ready, home_grant_ready} = 3'(response_in_ready) << sender;

  always_comb begin
    answer = sender == FROM_GUEST ? guest_answer : cache_answer;
    if (sender == FROM_HOME) header = '{1'b0, home_grant_unit, tile_id, home_grant};
    else header = '{1'b1, UNIT_DATA, tile_id,
                    '{answer.kind, answer.state, '0, answer.ticket, answer.beat, answer.last}};
  end

  assign response_in_targets = only_tile(sender == FROM_HOME ? home_grant_target : answer.ticket.home);

  always_comb begin
    response_in.header = header;
    response_in.mask   = sender == FROM_GUEST ? guest_answer_mask : '1;
    case (sender)
      FROM_HOME:  response_in.data = home_grant_data;
      FROM_CACHE: response_in.data = cache_answer_data;
      default:    response_in.data = guest_answer_data;
    endcase
  end

  always_ff @(posedge clk) begin
    if (response_in_valid && response_in_ready) unfinished_q <= 3'(!header.message.last) << sender;
    if (rst) unfinished_q <= '0;
  end

  // ---- Responses that arrive ----

  assign home_answer_valid  = response_out_valid && response_out.to_home;
  assign unit_grant_valid   = 4'(response_out_valid && !response_out.to_home) << response_out.unit;
  assign response_out_ready = !unit_grant_valid[UNIT_DATA] || cache_grant_ready;

  // ---- The data cache's miss latency ----

  timestamp_t                        asked_at_q [2**$bits(request_tag_t)];
  timestamp_t [LATENCY_COUNTERS-1:0] steps_q;

  // DONE follows each grant, so the clock always ticks again to count `steps_q`.
  always_ff @(posedge clk) begin
    steps_q <= '0;
    if (unit_request_valid[UNIT_DATA] && unit_request_ready[UNIT_DATA] &&
        !(request_in.request.kind inside {PUT_CLEAN, PUT_DIRTY}))
      asked_at_q[request_in.request.tag] <= now;
    if (unit_grant_valid[UNIT_DATA] && cache_grant_ready && response_out.message.last && !rst) begin
      automatic timestamp_t took = now - asked_at_q[response_out.message.tag];
      if (response_out.source == tile_id)
        {steps_q[LATENCY_LOCAL_GRANTS], steps_q[LATENCY_LOCAL_CYCLES]} <= {16'd1, took};
      else
        {steps_q[LATENCY_REMOTE_GRANTS], steps_q[LATENCY_REMOTE_CYCLES]} <= {16'd1, took};
    end
  end

  event_counters #(.Count(LATENCY_COUNTERS), .StepBits($bits(timestamp_t))) latency_counters (
    .clk, .rst, .steps(steps_q)
  );
endmodule
