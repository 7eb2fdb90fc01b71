// The cube as a piece and a twist at each of URF, UFL, ULB, UBR, DFR, DLF and DRB. Twist 3 never
// occurs. It would look like 0, and then turn wrongly.
module corners (clk_i, rst_i, cmd_i, load_i, state_i, state_o, done_o);
    input clk_i, rst_i, load_i;
    input [3:0] cmd_i;
    input [71:0] state_i;
    output reg [71:0] state_o;
    output done_o;

    // Each position's stickers, clockwise from U or D. A sticker's number over 4 is its face.
    localparam [104:0] STICKERS = {
        5'd18, 5'd11, 5'd15,  5'd6, 5'd23, 5'd12,  5'd10, 5'd7, 5'd13,  5'd9, 5'd16, 5'd1,
        5'd17, 5'd20, 5'd0,  5'd21, 5'd4, 5'd2,  5'd5, 5'd8, 5'd3};
    localparam [34:0] SOLVED = {5'd6, 5'd5, 5'd4, 5'd3, 5'd2, 5'd1, 5'd0};
    `define AT(position, side) 3 * STICKERS[15 * (position) + 5 * ((side) % 3) +: 5] +: 3
    `define COLOUR(piece, side) STICKERS[15 * (piece) + 5 * (side) + 2 +: 3]

    reg [34:0] cube, loaded;
    wire [34:0] once, twice, thrice;
    quarter first (cmd_i[3:2], cube, once), second (cmd_i[3:2], once, twice), third (cmd_i[3:2], twice, thrice);

    integer at, piece, bit;
    always @* begin
        state_o = 72'o5555_4444_3333_2222_1111_0000;
        loaded = 0;
        for (at = 0; at < 7; at = at + 1)
            for (piece = 0; piece < 7; piece = piece + 1)
                for (bit = 0; bit < 3; bit = bit + 1) begin
                    if (cube[5 * at +: 3] == piece && (cube[5 * at + 3 +: 2] == bit || bit == 0))
                        {state_o[`AT(at, bit)], state_o[`AT(at, bit + 1)], state_o[`AT(at, bit + 2)]} =
                            {`COLOUR(piece, 0), `COLOUR(piece, 1), `COLOUR(piece, 2)};
                    if (state_i[`AT(at, bit)] == `COLOUR(piece, 0) && state_i[`AT(at, bit + 1)] == `COLOUR(piece, 1))
                        loaded[5 * at +: 5] = 8 * bit + piece;
                end
    end

    always @(posedge clk_i)
        if (rst_i) cube <= SOLVED;
        else if (load_i) cube <= loaded;
        else cube <= cmd_i[1] ? (cmd_i[0] ? thrice : twice) : (cmd_i[0] ? once : cube);

    // When six corners are home, so is the seventh.
    assign done_o = cube[29:0] == SOLVED[29:0];
endmodule

module quarter (input [1:0] face, input [34:0] from, output [34:0] to);
    wire [4:0] urf, ufl, ulb, ubr, dfr, dlf, drb;
    assign {drb, dlf, dfr, ubr, ulb, ufl, urf} = from;

    function [4:0] plus(input [4:0] corner);
        plus = {corner[4:3] == 2'd2 ? 2'd0 : corner[4:3] + 2'd1, corner[2:0]};
    endfunction

    assign to = face == 1 ? {drb, plus(dfr), plus(plus(urf)), ubr, ulb, plus(plus(dlf)), plus(ufl)}
        : face == 2 ? {plus(plus(ubr)), dlf, plus(drb), plus(urf), ulb, ufl, plus(plus(dfr))}
        : face == 3 ? {drb, dlf, dfr, ulb, ufl, urf, ubr}
        : from;
endmodule
