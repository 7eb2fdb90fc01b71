// From a cube's colours to a robot's actions, with an FPGA on Serial1 and no PC.
// The serial monitor stands in for the sensor and the motors: send it 162 numbers.
// Flash the FPGA with `--puzzle 3x3x3 --baud 250000`. Its pins take 3.3 V at most.

#include <permafrost_colours.h>

// For your own robot: permafrost robot export my-robot.toml > my_robot.h
#include "flip_and_spin.h"

const pf_robot &robot = pf_robot_flip_and_spin;

// More solutions give a quicker plan, but each takes the microcontroller time to rank.
#if defined(ARDUINO_ARCH_AVR)
const uint16_t SOLUTIONS = 20;
#else
const uint16_t SOLUTIONS = 100;
#endif

// An AVR makes this rate exactly, at 8 and at 16 MHz. It misses 115,200 by more than a UART allows.
const unsigned long FPGA_BAUD = 250000;

// RX goes to the FPGA's tx, and TX to its rx. Join the grounds too.
#if defined(ARDUINO_ARCH_ESP32)
// On a classic ESP32, Serial1's default pins may be those of its flash.
const int RX_PIN = 4, TX_PIN = 5;
#else
// The pins are fixed: RX 19 and TX 18 on a Mega, and RX GP1 and TX GP0 on a Raspberry Pi Pico.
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

// Red, green and blue for each sticker: the faces U R F D L B, each row by row.
void read_colours(uint8_t rgb[54 * 3])
{
    for (int i = 0; i < 54 * 3; i++)
        rgb[i] = (uint8_t)Serial.parseInt();
}

void perform(const char *action)
{
    Serial.println(action);
}

void loop()
{
    while (Serial.available() && !isdigit(Serial.peek()))
        Serial.read();
    if (!Serial.available())
        return;
    uint8_t rgb[54 * 3];
    char stickers[PF_STICKERS_SIZE];
    read_colours(rgb);
    if (!pf_scan(nullptr, PF_3X3X3, rgb, stickers)) {
        Serial.println("Read the stickers marked ? again:");
        Serial.println(stickers);
        return;
    }

    pf_chip chip;
    pf_plan plan;
    pf_status status = pf_connect(&chip, &uart);
    if (status == PF_OK)
        status = pf_plan_3x3x3(&chip, &robot, stickers, PF_USUAL_BUDGET, SOLUTIONS, &plan);
    if (status != PF_OK) {
        Serial.println(pf_explain(status));
        return;
    }
    for (unsigned i = 0; i < plan.count; i++)
        perform(robot.names[plan.actions[i]]);
}
