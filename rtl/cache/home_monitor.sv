// Watches a home, through which every coherence message passes: counts the messages by kind and, in
// the checked model, reports them to the testbench. Nothing in the design depends on it.
module home_monitor
  import config_pkg::*, system_pkg::*, coherence_pkg::*, fabric_pkg::*;
(
  // verilator lint_off UNUSEDSIGNAL
  // The fast model counts, and has no use for addresses or data.
  input logic             clk,
  input logic             rst,
  input hart_id_t         tile_id,

  input logic             refused,
  input logic             planned,
  input slot_t            planned_slot,
  input routed_request_t  request,
  input logic             hit,
  input logic             replaces,
  input logic             occupied,
  input directory_entry_t found,

  input logic             probed,
  input tile_set_t        probe_targets,
  input probe_t           probe,

  input logic             granted,
  input hart_id_t         grant_target,
  input unit_e            grant_unit,
  input grant_t           grant,

  input logic             answer_valid,
  input hart_id_t         answer_source,
  input answer_t          answer,
  input flit_mask_t       answer_mask,
  input flit_t            answer_data,

  input logic             spilled,
  input logic             fetched,

  input logic             closed,
  input slot_t            closed_slot,
  input directory_entry_t closed_entry
  // verilator lint_on UNUSEDSIGNAL
);
  localparam int unsigned Messages = 32'(DONE);

  // The counters of messages are listed in the order of `message_e`.
  function automatic logic [Messages-1:0] count_one(logic valid, message_e kind);
    return valid ? Messages'(1) << (kind - 1'b1) : '0;
  endfunction

  logic [Messages-1:0]    messages;
  logic [L2_COUNTERS-1:0] events;

  assign messages = count_one(planned, request.request.kind) | count_one(probed, probe.kind) |
                    count_one(granted && grant.last, grant.kind) | count_one(answer_valid && answer.last, answer.kind);

  always_comb begin
    events                 = '0;
    events[L2_HITS]        = planned && hit && !(request.request.kind inside {PUT_CLEAN, PUT_DIRTY});
    events[L2_MISSES]      = replaces;
    events[L2_EVICTIONS]   = replaces && occupied;
    events[L2_RECALLS]     = replaces && found.holders != '0;
    events[L2_FETCHES]     = fetched;
    events[L2_SPILLS]      = spilled;
    events[L2_MULTICASTS]  = probed && (probe_targets & (probe_targets - 1'b1)) != '0;
    events[L2_WAIT_CYCLES] = refused;
  end

  event_counters #(.Count(MESSAGES_COUNTERS)) messages_counters (.clk, .rst, .steps(messages));
  event_counters #(.Count(L2_COUNTERS))       l2_counters       (.clk, .rst, .steps(events));

`ifdef FLYNN_CHECKED
  // A transaction is named by its home and slot from its opening to its closing.
  import "DPI-C" function void probe_transaction_opened(
    input int unsigned home, input int unsigned slot, input int unsigned kind, input int unsigned source,
    input int unsigned unit, input int unsigned address, input bit hit);
  // `address` is given for a probe, which may be for the line that is being replaced.
  import "DPI-C" function void probe_transaction_message(
    input int unsigned home, input int unsigned slot, input int unsigned kind, input int unsigned tiles,
    input int unsigned state, input int unsigned address);
  import "DPI-C" function void probe_transaction_closed(
    input int unsigned home, input int unsigned slot, input int unsigned state, input int unsigned holders);

  localparam int unsigned HostAgent = 16, MatrixAgent = 17, DmaKind = 4;

  routed_request_t opened_q [2**$bits(slot_t)];

  // For waveforms.
  // verilator lint_off UNUSEDSIGNAL
  message_e         request_seen, probe_seen, grant_seen, answer_seen;
  paddr_t           last_address;
  directory_entry_t last_entry;
  // verilator lint_on UNUSEDSIGNAL

  assign request_seen = planned ? request.request.kind : NO_MESSAGE;
  assign probe_seen   = probed ? probe.kind : NO_MESSAGE;
  assign grant_seen   = granted ? grant.kind : NO_MESSAGE;
  assign answer_seen  = answer_valid ? answer.kind : NO_MESSAGE;

  always_ff @(posedge clk)
    if (rst)         {last_address, last_entry} <= '0;
    else if (closed) {last_address, last_entry} <= {opened_q[closed_slot].request.address, closed_entry};

  function automatic void report(slot_t slot, message_e kind, tile_set_t tiles, line_state_e state, paddr_t address);
    probe_transaction_message(32'(tile_id), 32'(slot), 32'(kind), 32'(tiles), 32'(state), address);
  endfunction

  always_ff @(posedge clk) if (!rst) begin
    if (probed) report(probe.ticket.slot, probe.kind, probe_targets, INVALID, probe.address);
    if (granted && grant.last) report(grant.ticket.slot, grant.kind, only_tile(grant_target), grant.state, '0);
    if (answer_valid && answer.last) report(answer.ticket.slot, answer.kind, only_tile(answer_source), answer.state, 0);
    if (closed)
      probe_transaction_closed(32'(tile_id), 32'(closed_slot), 32'(closed_entry.state), 32'(closed_entry.holders));
    if (planned) begin
      opened_q[planned_slot] <= request;
      probe_transaction_opened(32'(tile_id), 32'(planned_slot), 32'(request.request.kind), 32'(request.source),
                               32'(request.unit), request.request.address, hit);
    end
    if (answer_valid && answer.kind == WRITE_DATA)
      for (int i = 0; i < FlitBytes; i += 8)
        if (answer_mask[i+:8] != '0)
          probe_pkg::probe_store_performed(
            opened_q[answer.ticket.slot].unit == UNIT_HOST ? HostAgent : MatrixAgent, DmaKind,
            (opened_q[answer.ticket.slot].request.address & ~(LineBytes - 1)) + answer.beat * FlitBytes + i,
            answer_mask[i+:8], answer_data[8*i+:64]);
  end
`endif
endmodule
