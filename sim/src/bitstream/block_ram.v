
// A simulation model of the iCE40's block RAM: 256 words of 16 bits.
// Mode M makes it 2^M times as deep. The high address bits then choose one of 2^M interleaved
// lanes of a word, and each group of 2^M bits shares one data pin.

module SB_RAM40_4K #(
    parameter READ_MODE = 0, WRITE_MODE = 0,
    parameter [255:0] INIT_0 = 0, INIT_1 = 0, INIT_2 = 0, INIT_3 = 0,
    parameter [255:0] INIT_4 = 0, INIT_5 = 0, INIT_6 = 0, INIT_7 = 0,
    parameter [255:0] INIT_8 = 0, INIT_9 = 0, INIT_A = 0, INIT_B = 0,
    parameter [255:0] INIT_C = 0, INIT_D = 0, INIT_E = 0, INIT_F = 0
) (
    input RCLK, RCLKE, RE, WCLK, WCLKE, WE,
    input [10:0] RADDR, WADDR,
    input [15:0] WDATA, MASK,
    output reg [15:0] RDATA
);
    // The lowest bit of each group, and the place of its data pin within the group.
    function [15:0] groups(input [1:0] mode);
        groups = mode == 0 ? 16'hffff : mode == 1 ? 16'h5555 : mode == 2 ? 16'h1111 : 16'h0101;
    endfunction
    function [1:0] pin(input [1:0] mode);
        pin = mode == 3 ? 3 : mode == 2 ? 1 : 0;
    endfunction

    reg [15:0] words [0:255];
    integer i;
    // These are not joined into one constant: Verilator 5.006 writes past the end of a very wide
    // one whose top words are zero.
    initial begin
        for (i = 0; i < 16; i = i + 1) begin
            words['h00 + i] = INIT_0[16 * i +: 16];
            words['h10 + i] = INIT_1[16 * i +: 16];
            words['h20 + i] = INIT_2[16 * i +: 16];
            words['h30 + i] = INIT_3[16 * i +: 16];
            words['h40 + i] = INIT_4[16 * i +: 16];
            words['h50 + i] = INIT_5[16 * i +: 16];
            words['h60 + i] = INIT_6[16 * i +: 16];
            words['h70 + i] = INIT_7[16 * i +: 16];
            words['h80 + i] = INIT_8[16 * i +: 16];
            words['h90 + i] = INIT_9[16 * i +: 16];
            words['hA0 + i] = INIT_A[16 * i +: 16];
            words['hB0 + i] = INIT_B[16 * i +: 16];
            words['hC0 + i] = INIT_C[16 * i +: 16];
            words['hD0 + i] = INIT_D[16 * i +: 16];
            words['hE0 + i] = INIT_E[16 * i +: 16];
            words['hF0 + i] = INIT_F[16 * i +: 16];
        end
        RDATA = 0;
    end

    wire [2:0] read_lane = RADDR[10:8] % (1 << READ_MODE);
    wire [2:0] write_lane = WADDR[10:8] % (1 << WRITE_MODE);
    wire [15:0] written = WRITE_MODE == 0 ? ~MASK : groups(WRITE_MODE) << write_lane;
    wire [15:0] data = WDATA >> pin(WRITE_MODE) << write_lane;

    always @(posedge WCLK)
        if (WCLKE && WE) words[WADDR[7:0]] <= words[WADDR[7:0]] & ~written | data & written;

    always @(posedge RCLK)
        if (RCLKE && RE)
            RDATA <= (words[RADDR[7:0]] >> read_lane & groups(READ_MODE)) << pin(READ_MODE);
endmodule
