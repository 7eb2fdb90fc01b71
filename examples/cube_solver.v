// The 2x2x2 solver inside a Verilog testbench. It offers four cubes, and prints each answer.
//
//     permafrost verilog cube-solver > solver.v
//     iverilog -o cube_solver examples/cube_solver.v solver.v && vvp cube_solver
module cube_solver_bench;
    localparam CUBES = 4;
    reg [31:0] cubes [0:CUBES - 1];
    initial begin
        cubes[0] = 32'h0a418820;  // solved
        cubes[1] = 32'h19340835;  // R
        cubes[2] = 32'h2d30d654;  // R U2 F'
        cubes[3] = 32'h0a418821;  // no cube: a piece is there twice
    end

    reg clock = 0, answer_ready = 0;
    integer offered = 0, answered = 0;
    wire cube_ready, answer_valid;
    wire [31:0] answer;

    cube_solver solver (
        .clk_i(clock),
        .cube_i(cubes[offered]), .cube_valid_i(offered < CUBES), .cube_ready_o(cube_ready),
        .answer_o(answer), .answer_valid_o(answer_valid), .answer_ready_i(answer_ready)
    );

    // Prints the turns in a word, which holds the last of them in its lowest base-6 digit.
    task automatic spell(input [31:0] word, output integer face);
        integer amount;
        begin
            if (word < 18) begin
                face = (word - 9) / 3;
                amount = word % 3;
            end else begin
                spell(word / 6, face);
                face = (face + 1 + word % 2) % 3;
                amount = word % 6 / 2;
            end
            $write(" %s", face == 0 ? "U" : face == 1 ? "R" : "F");
            if (amount != 0) $write("%s", amount == 1 ? "2" : "'");
        end
    endtask

    integer last_face;
    always #1 clock = !clock;
    always @(posedge clock) begin
        if (offered < CUBES && cube_ready) offered <= offered + 1;
        // The solver waits for a reader that is not ready.
        answer_ready <= answer_valid && !answer_ready;
        if (answer_valid && answer_ready) begin
            $write("%h:", cubes[answered]);
            if (answer == 0) $write(" solved");
            else if (answer == 1) $write(" impossible");
            else spell(answer, last_face);
            $display;
            answered = answered + 1;
            if (answered == CUBES) $finish;
        end
    end
endmodule
