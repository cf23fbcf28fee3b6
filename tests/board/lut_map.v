// Turns each LUT into an expression. As modules, every distinct truth table would be compiled apart.
(* techmap_celltype = "LUT1 LUT2 LUT3 LUT4 LUT5 LUT6" *)
module lut_as_expression #(parameter INIT = 0) (input I0, I1, I2, I3, I4, I5, output O);
  localparam Inputs = $clog2($bits(INIT));
  wire [5:0] index = {I5, I4, I3, I2, I1, I0};
  \$lut #(.WIDTH(Inputs), .LUT(INIT)) _TECHMAP_REPLACE_ (.A(index[Inputs-1:0]), .Y(O));
endmodule
