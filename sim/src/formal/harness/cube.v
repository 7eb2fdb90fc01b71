// The cube machine under any commands and resets, with load_i low.
// The geometry here is written from the net, so it owes nothing to the machine's move tables.
module top (
    input         clk_i,
    input         rst_i,
    input  [3:0]  cmd_i,
    input  [71:0] state_i,
    output [71:0] state_o,
    output        done_o,

    output assert_cube_corners, assert_cube_colours, assert_cube_twists,
    output assert_cube_anchor, assert_cube_done, assert_cube_hold,
    output cover_twisted, cover_solved_again, cover_held
);
    cube machine (
        .clk_i(clk_i), .rst_i(rst_i), .cmd_i(cmd_i), .load_i(1'b0),
        .state_i(state_i), .state_o(state_o), .done_o(done_o)
    );

    localparam [2:0] U = 0, F = 1, R = 2, D = 3, B = 4, L = 5;
    `define STICKER(face, n) state_o[12 * face + 3 * (n) +: 3]

    // Each corner's stickers, clockwise from the one on U or D.
    wire [8:0] dbl = {`STICKER(D, 2), `STICKER(B, 3), `STICKER(L, 2)};
    wire [71:0] corners = {
        `STICKER(U, 3), `STICKER(R, 0), `STICKER(F, 1),
        `STICKER(U, 2), `STICKER(F, 0), `STICKER(L, 1),
        `STICKER(U, 0), `STICKER(L, 0), `STICKER(B, 1),
        `STICKER(U, 1), `STICKER(B, 0), `STICKER(R, 1),
        `STICKER(D, 1), `STICKER(F, 3), `STICKER(R, 2),
        `STICKER(D, 0), `STICKER(L, 3), `STICKER(F, 2),
        `STICKER(D, 3), `STICKER(R, 3), `STICKER(B, 2),
        dbl
    };

    // Sums are one-hot, which SAT solvers follow far better than binary adders.
    reg [2:0] a, b, c, twist, twists;
    reg [4:0] count;
    reg distinct, oriented, on_four_corners, plain_faces;
    integer i, colour;
    always @* begin
        distinct = 1;
        oriented = 1;
        twists = 1;
        for (i = 0; i < 8; i = i + 1) begin
            {a, b, c} = corners[9 * i +: 9];
            if (a == b || b == c || c == a) distinct = 0;
            // A corner's twist is the place of its U or D colour.
            twist = {c == U || c == D, b == U || b == D, a == U || a == D};
            if (twist != 1 && twist != 2 && twist != 4) oriented = 0;
            if (twist[1]) twists = {twists[1:0], twists[2]};
            else if (twist[2]) twists = {twists[0], twists[2:1]};
        end

        on_four_corners = 1;
        plain_faces = 1;
        for (colour = 0; colour < 6; colour = colour + 1) begin
            count = 1;
            for (i = 0; i < 8; i = i + 1) begin
                {a, b, c} = corners[9 * i +: 9];
                if (a == colour || b == colour || c == colour) count = count << 1;
            end
            if (!count[4]) on_four_corners = 0;
            for (i = 1; i < 4; i = i + 1)
                if (`STICKER(colour, i) != `STICKER(colour, 0)) plain_faces = 0;
        end
    end

    wire [7:0] genuine;
    piece pieces [7:0] (.colours(corners), .genuine(genuine));

    wire is_turn = cmd_i[3:2] != 0 && cmd_i[1:0] != 0;
    reg [71:0] previous = 0;
    reg holding = 0, was_scrambled = 0;
    always @(posedge clk_i) begin
        previous <= state_o;
        holding <= !rst_i && !is_turn;
        was_scrambled <= !rst_i && !done_o;
    end

    assign assert_cube_corners = distinct;
    // Counting corners is counting stickers, as no corner has a colour twice. It proves far faster.
    assign assert_cube_colours = distinct && on_four_corners;
    assign assert_cube_twists = oriented && twists[0];
    assign assert_cube_anchor = dbl == {D, B, L};
    // Only with genuine pieces does the DBL corner decide which colour each plain face has.
    assign assert_cube_done = &genuine && assert_cube_anchor && done_o == plain_faces;
    assign assert_cube_hold = !holding || state_o == previous;

    assign cover_twisted = `STICKER(U, 3) != U && `STICKER(U, 3) != D;
    assign cover_solved_again = was_scrambled && done_o;
    assign cover_held = holding && !done_o;
endmodule

// Whether three colours, read clockwise, are those of one of the eight pieces.
module piece (input [8:0] colours, output genuine);
    function named(input [8:0] from_u_or_d);
        case (from_u_or_d)
            9'o021, 9'o015, 9'o054, 9'o042, 9'o312, 9'o351, 9'o324, 9'o345: named = 1;
            default: named = 0;
        endcase
    endfunction
    assign genuine = named(colours)
        || named({colours[5:0], colours[8:6]})
        || named({colours[2:0], colours[8:3]});
endmodule
