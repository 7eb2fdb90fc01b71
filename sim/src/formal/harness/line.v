// The 1D Rubik's machine under any commands and resets, with load_i low.
module top (
    input         clk_i,
    input         rst_i,
    input  [1:0]  cmd_i,
    input  [17:0] state_i,
    output [17:0] state_o,
    output        done_o,

    output assert_line_even,
    output cover_ends_exchanged
);
    line machine (
        .clk_i(clk_i), .rst_i(rst_i), .cmd_i(cmd_i), .load_i(1'b0),
        .state_i(state_i), .state_o(state_o), .done_o(done_o)
    );

    // Six places that hold all of 1 to 6 hold a permutation. Its parity is that of its inversions.
    reg [7:0] present;
    reg odd;
    integer i, j;
    always @* begin
        present = 0;
        odd = 0;
        for (i = 0; i < 6; i = i + 1) begin
            present = present | 8'b1 << state_o[3 * i +: 3];
            for (j = i + 1; j < 6; j = j + 1)
                odd = odd ^ (state_o[3 * i +: 3] > state_o[3 * j +: 3]);
        end
    end

    assign assert_line_even = present == 8'b0111_1110 && !odd;
    assign cover_ends_exchanged = state_o[2:0] == 6 && state_o[17:15] == 1;
endmodule
