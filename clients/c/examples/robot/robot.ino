// Type a cube's 54 stickers into the serial monitor, and the FPGA on Serial1 solves it.
// Flash the FPGA with `--puzzle 3x3x3 --baud 250000`. Its pins take 3.3 V at most.

#include <permafrost.h>

// An AVR makes this rate exactly, at 8 and at 16 MHz. It misses 115,200 by more than a UART allows.
const unsigned long FPGA_BAUD = 250000;

// RX goes to the FPGA's tx, and TX to its rx. Join the grounds too.
#if defined(ARDUINO_ARCH_ESP32)
// On a classic ESP32, Serial1's default pins may be those of its flash.
const int RX_PIN = 4, TX_PIN = 5;
#else
// The pins are fixed: RX 19 and TX 18 on a Mega, RX 0 and TX 1 on a Leonardo, and RX GP1 and TX GP0
// on a Raspberry Pi Pico.
#endif

const pf_port uart = {
    [](void *) -> int { return Serial1.read(); },
    [](void *, uint8_t byte) { Serial1.write(byte); },
    [](void *) -> uint32_t { return millis(); },
    nullptr,
    50,
};

void setup()
{
    Serial.begin(115200);
#if defined(ARDUINO_ARCH_ESP32)
    Serial1.begin(FPGA_BAUD, SERIAL_8N1, RX_PIN, TX_PIN);
#else
    Serial1.begin(FPGA_BAUD);
#endif
}

void loop()
{
    if (!Serial.available())
        return;
    char stickers[80], solution[PF_SOLUTION_SIZE];
    stickers[Serial.readBytesUntil('\n', stickers, sizeof stickers - 1)] = '\0';

    pf_chip chip;
    pf_status status = pf_connect(&chip, &uart);
    if (status == PF_OK)
        status = pf_solve_3x3x3(&chip, stickers, 21, PF_USUAL_BUDGET, solution);
    Serial.println(status == PF_OK ? solution : pf_explain(status));
}
