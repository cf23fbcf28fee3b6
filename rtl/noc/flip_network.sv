// The multistage cube under stage control: one bit sets every switch of a stage to straight (0) or
// exchange (1), so the word at port x leaves at port x XOR `control`.
//
// Timing: combinational.
module flip_network #(
  parameter  type         payload_t = logic,
  parameter  int unsigned Ports     = 8,     // A power of two, from 2.
  localparam int unsigned Stages    = $clog2(Ports)
) (
  input  logic [Stages-1:0] control,
  input  payload_t          in_payload  [Ports],
  output payload_t          out_payload [Ports]
);
  for (genvar s = 0; s < Stages; s++) begin : stages
    payload_t entering [Ports], leaving [Ports];

    if (s == 0) begin : first
      assign entering = in_payload;
    end else begin : later
      assign entering = stages[s-1].leaving;
    end

    for (genvar line = 0; line < Ports; line++) begin : lines
      localparam int Partner = noc_pkg::cube(line, s);
      assign leaving[line] = control[s] ? entering[Partner] : entering[line];
    end
  end

  assign out_payload = stages[Stages-1].leaving;
endmodule
