// Simulation models of the iCE40 cells that the gateware instantiates.
// The bench drives the oscillator pin at the PLL's output rate, so a PLL is a wire.

module SB_PLL40_CORE #(
    parameter FEEDBACK_PATH = "SIMPLE", DIVR = 0, DIVF = 0, DIVQ = 0, FILTER_RANGE = 0
) (
    input REFERENCECLK, RESETB, BYPASS,
    output PLLOUTGLOBAL, LOCK
);
    assign PLLOUTGLOBAL = REFERENCECLK;
    assign LOCK = RESETB && !BYPASS;
endmodule

module SB_PLL40_PAD #(
    parameter FEEDBACK_PATH = "SIMPLE", DIVR = 0, DIVF = 0, DIVQ = 0, FILTER_RANGE = 0
) (
    input PACKAGEPIN, RESETB, BYPASS,
    output PLLOUTGLOBAL, LOCK
);
    assign PLLOUTGLOBAL = PACKAGEPIN;
    assign LOCK = RESETB && !BYPASS;
endmodule

module SB_SPRAM256KA (
    input CLOCK, WREN, CHIPSELECT, STANDBY, SLEEP, POWEROFF,
    input [13:0] ADDRESS,
    input [15:0] DATAIN,
    input [3:0] MASKWREN,
    output reg [15:0] DATAOUT
);
    // Public, so that the harness can fill it and read it back.
    reg [15:0] spram_words [0:16383] /*verilator public*/;
    wire [15:0] mask = {{4{MASKWREN[3]}}, {4{MASKWREN[2]}}, {4{MASKWREN[1]}}, {4{MASKWREN[0]}}};

    always @(posedge CLOCK)
        if (CHIPSELECT && POWEROFF && !STANDBY && !SLEEP) begin
            if (WREN) spram_words[ADDRESS] <= spram_words[ADDRESS] & ~mask | DATAIN & mask;
            DATAOUT <= WREN ? 16'hffff : spram_words[ADDRESS];
        end
endmodule

// A lit LED pulls its pin low; otherwise the supply, through the LED, leaves it high.
module SB_RGBA_DRV #(
    parameter CURRENT_MODE = "", RGB0_CURRENT = "", RGB1_CURRENT = "", RGB2_CURRENT = ""
) (
    input CURREN, RGBLEDEN, RGB0PWM, RGB1PWM, RGB2PWM,
    output RGB0, RGB1, RGB2
);
    assign {RGB0, RGB1, RGB2} = ~({RGB0PWM, RGB1PWM, RGB2PWM} & {3{CURREN && RGBLEDEN}});
endmodule

// Only as an output that can be released, to a pin that nothing else drives.
module SB_IO #(
    parameter PIN_TYPE = 6'b1010_01, PULLUP = 1'b0
) (
    input OUTPUT_ENABLE, D_OUT_0,
    output PACKAGE_PIN
);
    assign PACKAGE_PIN = OUTPUT_ENABLE ? D_OUT_0 : PULLUP;
endmodule
