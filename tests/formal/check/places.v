// The 1D Rubik the other way round: each number keeps its own place, one-hot.
module places (
    input clk_i, rst_i, load_i,
    input [1:0] cmd_i,
    input [17:0] state_i,
    output reg [17:0] state_o,
    output done_o
);
    reg [35:0] place, moved, loaded;
    localparam [35:0] SORTED = {6'd32, 6'd16, 6'd8, 6'd4, 6'd2, 6'd1};

    integer n, p;
    always @* begin
        state_o = 0;
        moved = place;
        for (n = 0; n < 6; n = n + 1) begin
            for (p = 0; p < 6; p = p + 1) begin
                if (place[6 * n + p]) state_o[3 * p +: 3] = n + 1;
                loaded[6 * n + p] = state_i[3 * p +: 3] == n + 1;
            end
            for (p = 0; p < 4; p = p + 1)
                case (cmd_i)
                    0: moved[6 * n + p] = place[6 * n + 3 - p];
                    1: moved[6 * n + p + 1] = place[6 * n + 4 - p];
                    2: moved[6 * n + p + 2] = place[6 * n + 5 - p];
                endcase
        end
    end

    always @(posedge clk_i) place <= rst_i ? SORTED : load_i ? loaded : moved;
    assign done_o = place == SORTED;
endmodule
