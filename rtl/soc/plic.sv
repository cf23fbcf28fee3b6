// The platform-level interrupt controller: level-triggered sources with priorities 0 to 7, and two
// contexts for each hart, machine then supervisor. Its registers take 32-bit accesses.
//
// Timing: `read_data` follows `request` combinationally. An interrupt follows its source by two cycles.
// Priorities are kept as bit planes, so that all the sources are compared at once, a plane at a time.
module plic
  import config_pkg::*;
  import system_pkg::*;
  import device_pkg::*;
#(
  localparam int unsigned Contexts = 2 * Tiles
) (
  input  logic                clk,
  input  logic                rst,

  input  logic                selected,  // For one cycle, in which the access happens.
  input  device_request_t     request,
  output logic [31:0]         read_data,

  input  sources_t            levels,
  output logic [Contexts-1:0] interrupts,
  output logic                busy       // Its state is about to change, or just has.
);
  localparam int unsigned PriorityBits = 3;
  localparam int unsigned SourceBits   = $clog2(Sources);
  localparam int unsigned ContextBits  = $clog2(Contexts);

  typedef logic [PriorityBits-1:0]     priority_t;
  typedef sources_t [PriorityBits-1:0] planes_t;
  typedef enum logic [2:0] {NOTHING, PRIORITY, PENDING, ENABLE, THRESHOLD, CLAIM} register_e;

  planes_t   planes_q;
  sources_t  pending_q, claimed_q;
  sources_t  enabled_q   [Contexts];
  priority_t threshold_q [Contexts];
  logic      changed_q;

  function automatic sources_t above(planes_t planes, priority_t threshold);
    above = '0;
    for (int b = 0; b < PriorityBits; b++) above = threshold[b] ? above & planes[b] : above | planes[b];
  endfunction

  // The candidate of the highest priority, and of those the lowest number; 0 if there is none.
  function automatic logic [SourceBits-1:0] most_urgent(planes_t planes, sources_t candidates);
    sources_t best = candidates & above(planes, '0);
    for (int b = PriorityBits - 1; b >= 0; b--) if ((best & planes[b]) != '0) best &= planes[b];
    most_urgent = '0;
    for (int source = Sources - 1; source > 0; source--) if (best[source]) most_urgent = SourceBits'(source);
  endfunction

  // ---- Which register is addressed ----

  logic [21:0]            offset;
  register_e              register;
  logic [ContextBits-1:0] target;
  logic [SourceBits-1:0]  source;

  assign offset = request.address[21:0];
  assign source = offset[2+:SourceBits];
  assign target = offset[21] ? offset[12+:ContextBits] : offset[7+:ContextBits];

  always_comb begin
    register = NOTHING;
    if (selected) begin
      if (offset[21:2] inside {[20'd1:20'(Sources - 1)]})                         register = PRIORITY;
      if (offset == 22'h1000)                                                     register = PENDING;
      if (offset[21:13] == 9'd1 && offset[12:7] < 6'(Contexts) && offset[6:0] == '0) register = ENABLE;
      if (offset[21] && offset[20:12] < 9'(Contexts) && offset[11:3] == '0) register = offset[2] ? CLAIM : THRESHOLD;
    end
  end

  always_comb begin
    read_data = '0;
    case (register)
      PRIORITY:  for (int b = 0; b < PriorityBits; b++) read_data[b] = planes_q[b][source];
      PENDING:   read_data = 32'(pending_q);
      ENABLE:    read_data = 32'(enabled_q[target]);
      THRESHOLD: read_data = 32'(threshold_q[target]);
      CLAIM:     read_data = 32'(most_urgent(planes_q, pending_q & enabled_q[target]));
      default:   ;
    endcase
  end

  // ---- State ----

  sources_t    arriving;  // A source asks again only once its last request is complete.
  logic [31:0] written;

  assign arriving = levels & ~pending_q & ~claimed_q;
  assign written  = addressed_half(request);
  assign busy     = arriving != '0 || changed_q;

  always_ff @(posedge clk) begin
    pending_q <= pending_q | arriving;
    changed_q <= arriving != '0 || selected;
    if (changed_q)
      for (int c = 0; c < Contexts; c++)
        interrupts[c] <= (pending_q & enabled_q[c] & above(planes_q, threshold_q[c])) != '0;

    if (request.write) begin
      case (register)
        PRIORITY:  for (int b = 0; b < PriorityBits; b++) planes_q[b][source] <= written[b];
        ENABLE:    enabled_q[target] <= {written[Sources-1:1], 1'b0};
        THRESHOLD: threshold_q[target] <= priority_t'(written);
        CLAIM:     if (written < Sources) claimed_q <= claimed_q & ~(enabled_q[target] & sources_t'(1) << written[3:0]);
        default:   ;
      endcase
    end else if (register == CLAIM && read_data != '0) begin
      pending_q[read_data[SourceBits-1:0]] <= 1'b0;
      claimed_q[read_data[SourceBits-1:0]] <= 1'b1;
    end

    if (rst) begin
      planes_q   <= '0;
      pending_q  <= '0;
      claimed_q  <= '0;
      interrupts <= '0;
      for (int c = 0; c < Contexts; c++) begin
        enabled_q[c]   <= '0;
        threshold_q[c] <= '0;
      end
    end
  end
endmodule
