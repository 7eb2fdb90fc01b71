// The cube as an array of stickers with no initial values. A turn is up to three quarter turns in
// a row, and the cube is solved when each face has one colour.
module stickers (
    input  logic        clk_i, rst_i, load_i,
    input  logic [3:0]  cmd_i,
    input  logic [71:0] state_i,
    output logic [71:0] state_o,
    output logic        done_o
);
    localparam u = 0, f = 4, r = 8, d = 12, b = 16, l = 20;
    logic [2:0] sticker [24];

    function automatic [71:0] cycle(input [71:0] s, input integer w, x, y, z);
        cycle = s;
        cycle[3 * x +: 3] = s[3 * w +: 3];
        cycle[3 * y +: 3] = s[3 * x +: 3];
        cycle[3 * z +: 3] = s[3 * y +: 3];
        cycle[3 * w +: 3] = s[3 * z +: 3];
    endfunction

    logic [3:0]  code;
    logic [71:0] turned, next;
    assign code = cmd_i;
    always_comb begin
        turned = state_o;
        for (int quarter = 1; quarter < 4; quarter++)
            turned = code[1:0] < quarter || code[3:2] == 0 ? turned
                : code[3:2] == 1 ? cycle(cycle(cycle(turned, f, f+1, f+3, f+2), u+2, r, d+1, l+3), u+3, r+2, d, l+1)
                : code[3:2] == 2 ? cycle(cycle(cycle(turned, r, r+1, r+3, r+2), f+1, u+1, b+2, d+1), f+3, u+3, b, d+3)
                : cycle(cycle(cycle(turned, u, u+1, u+3, u+2), f, l, b, r), f+1, l+1, b+1, r+1);
    end
    assign next = load_i ? state_i : turned;

    logic [23:0] matches_face;
    for (genvar i = 0; i < 24; i++) begin : each
        always_ff @(posedge clk_i) sticker[i] <= rst_i ? i / 4 : next[3 * i +: 3];
        assign state_o[3 * i +: 3] = sticker[i];
        assign matches_face[i] = sticker[i] == sticker[i / 4 * 4];
    end
    assign done_o = &matches_face;
endmodule
