// A Yosys techmap rule. In `x % 3` the unsized 3 makes a 32-bit divider, which Yosys's `wreduce`
// leaves alone, and which takes seconds to turn into gates. This drops the bits that only extend
// both operands.
(* techmap_celltype = "$div $mod" *)
module narrow_divider (A, B, Y);
    parameter A_SIGNED = 0, B_SIGNED = 0, A_WIDTH = 1, B_WIDTH = 1, Y_WIDTH = 1;
    parameter _TECHMAP_CELLTYPE_ = "";
    // A number of ID bits for each bit of a port. Bits of one signal share it, and 0 is a constant 0.
    parameter _TECHMAP_BITS_CONNMAP_ = 1, _TECHMAP_CONNMAP_A_ = 0, _TECHMAP_CONNMAP_B_ = 0;
    localparam ID = _TECHMAP_BITS_CONNMAP_, SIGNED = A_SIGNED && B_SIGNED;
    localparam WIDEST = A_WIDTH > B_WIDTH ? A_WIDTH : B_WIDTH;

    // The bits below those that repeat the sign, or that are 0.
    function integer significant(input [WIDEST*ID-1:0] ids, input integer width);
        integer i;
        begin
            significant = 0;
            for (i = 0; i < width; i = i + 1)
                if (ids[i*ID+:ID] != (SIGNED ? ids[(width-1)*ID+:ID] : 0)) significant = i + 1;
        end
    endfunction
    localparam A_BITS = significant(_TECHMAP_CONNMAP_A_, A_WIDTH);
    localparam B_BITS = significant(_TECHMAP_CONNMAP_B_, B_WIDTH);
    // Room for the sign, and for the least number divided by -1.
    localparam WIDTH = (A_BITS > B_BITS ? A_BITS : B_BITS) + (SIGNED ? 2 : 0);

    input [A_WIDTH-1:0] A;
    input [B_WIDTH-1:0] B;
    output [Y_WIDTH-1:0] Y;
    wire _TECHMAP_FAIL_ = WIDTH == 0 || (WIDTH >= WIDEST && WIDTH >= Y_WIDTH);

    if (SIGNED) begin
        wire signed [WIDTH-1:0] a = $signed(A), b = $signed(B);
        wire signed [WIDTH-1:0] y = _TECHMAP_CELLTYPE_ == "$div" ? a / b : a % b;
        assign Y = y;
    end else begin
        wire [WIDTH-1:0] a = A, b = B;
        wire [WIDTH-1:0] y = _TECHMAP_CELLTYPE_ == "$div" ? a / b : a % b;
        assign Y = y;
    end
endmodule
